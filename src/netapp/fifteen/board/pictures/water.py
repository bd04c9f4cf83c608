"""Pictures of the sea."""

from netapp.fifteen.board.pictures.props import (
    GOLD,
    INK,
    RED,
    WHITE,
    bird,
    cloud,
    eye,
    glowing,
    sea,
    stars,
)
from netapp.fifteen.board.pictures.shapes import (
    Scene,
    Thing,
    blink,
    blob,
    both_sides,
    box,
    disc,
    drift,
    ground,
    line,
    loop,
    oval,
    placed,
    polygon,
    scattered,
    scene,
    star,
    swing,
)

# A shape is a row of coordinates, which the formatter would set one to a line.
# fmt: off


def sailing() -> Scene:
    boat = (
        line(INK, 0.9, 0, 0, 0, -39),
        blob(WHITE, -1.5, -36, -1.5, -36, -13, -22, -20, -6, -20, -6, -1.5, -6, -1.5, -6),
        polygon(RED, -1.5, -17, -15.7, -17, -17.6, -12.5, -1.5, -12.5),
        blob("FFF1D6", 1.5, -33, 1.5, -33, 11, -21, 17, -6, 17, -6, 1.5, -6, 1.5, -6),
        swing(0.7, polygon(RED, 0, -41.5, -8, -39.3, 0, -37), wider=0.2),
        blob(INK, -22, -3.5, -22, -3.5, 23, -4.5, 23, -4.5, 13, 6, -15, 6),
        (disc(GOLD, x, -0.6, 1.1) for x in (-9, -2, 5, 12)),
    )
    return scene(
        "F9A26C", "FFF0B8",
        glowing(RED, 72, 40, 15),
        cloud(22, 15, 1.1, "FFE9D2"), cloud(84, 11, 0.7, "FFE9D2"),
        bird(52, 14), bird(61, 20, 0.7),
        ground("A5788F", 58, 68, 74, 59, 86, 61, 96, 55, 106, 58),
        sea("7FA3C4", 66, 9, 0.7), sea("5585B5", 72, -7, shift=9),
        placed(38, 76, 1.15, swing(3.6, boat, turn=5, y=0.8)),
        sea("35669F", 81, 5), sea("244C80", 91, -4, shift=14),
    )


def _fish(x: float, y: float, size: float, body: str, trim: str, left: bool = False) -> Thing:
    tail = blob(trim, -8, 0, -8, 0, -15, -6, -13.6, 0, -15, 6)
    parts = (
        swing(0.7, tail, at=(-8, 0), turn=12),
        blob(trim, -5, -4, -3, -9.5, 4, -6),
        oval(body, 0, 0, 10.5, 7),
        line(WHITE, 2, 2, -5.8, 0.8, 0, 2, 5.8), line(WHITE, 1.7, -4.4, -5.3, -5.3, 0, -4.4, 5.3),
        swing(0.9, oval(trim, -1, 3, 2.8, 1.5), at=(1.5, 2.5), turn=20),
        disc(WHITE, 6, -1.6, 2.1), eye(6.3, -1.6, 1.3),
        line(INK, 0.5, 6.8, 2.3, 8.2, 2.7, 9.4, 2),
    )
    swimming = swing(2.5, placed(x, y, size, parts, flip=left), y=1.5)
    return drift(12 + 6 * size, x, swimming, leftwards=left)


def _weed(x: float, size: float, colour: str) -> Thing:
    fronds = (
        line(colour, 2.6, 0, 0, -2, -9, 1.5, -18, -1.5, -27, 0.5, -34),
        line(colour, 2.2, 2, 0, 6, -7, 5, -14, 8, -21),
    )
    return placed(x, 96, size, swing(3 + size, fronds, turn=7))


def reef() -> Scene:
    claw = line(RED, 1.2, 4, -1, 8, -3, 9, -7), oval(RED, 9, -8, 2.6, 2.8, -50, 250)
    crab = both_sides(
        swing(1, claw, at=(4, -1), turn=14),
        line(RED, 0.9, 4, 1, 8, 1.5, 9.5, 4.5), line(RED, 0.9, 3, 2, 6, 3, 6.8, 5.2),
        oval(RED, 0, 0, 6, 4), disc(WHITE, 2.2, -4.4, 1.7), disc(INK, 2.2, -4.4, 0.8),
    ), line(INK, 0.5, -1.8, 0, 0, 1.2, 1.8, 0)
    return scene(
        "5FD0DC", "17639E",
        (
            swing(6, polygon("FFFFFF1C", x, -2, x + 9, -2, x + 34, 100, x + 14, 100), x=3)
            for x in (0, 26, 56)
        ),
        ground("2B7FAE", -5, 76, 18, 68, 44, 78, 74, 70, 105, 77),
        _weed(9, 1.5, "2FAE83"), _weed(21, 0.9, "7BD389"), _weed(88, 1.3, "2FAE83"),
        ground("F4DDA4", -5, 90, 25, 86, 60, 89, 105, 85),
        star("F58B6B", 33, 93, 5, 5), oval("D9BC7C", 84, 95, 5, 2), oval("D9BC7C", 13, 96, 3, 1.3),
        placed(62, 90, 1, swing(5, crab, x=8)),
        _fish(78, 18, 0.75, GOLD, "E89A1C", left=True), _fish(24, 15, 0.5, "F7A8C9", "DB6FA0"),
        _fish(74, 63, 0.65, "A58BE8", "7658C9", left=True), _fish(48, 42, 1.7, "FF8A3D", "E2571E"),
        (
            loop(5 + 4 * k, disc("FFFFFF66", x, y, 0.8 + 1.4 * k), y=-110, phase=(105 - y) / 110)
            for x, y, k in scattered(4, 12, 80)
        ),
    )


def lighthouse() -> Scene:
    def band(colour: str, top: float, bottom: float) -> Thing:
        narrow, wide = 5.5 + top * 0.085, 5.5 + bottom * 0.085
        return polygon(colour, -narrow, top, narrow, top, wide, bottom, -wide, bottom)

    beams = both_sides(
        polygon("FFE9A340", 0, -7, 90, -26, 90, 12), polygon("FFE9A340", 0, -7, 90, -16, 90, 2)
    )
    tower = (
        swing(5, beams, at=(0, -7), turn=16),
        band(WHITE, 0, 46), band(RED, 8, 17), band(RED, 26, 35),
        polygon("1C223022", 2, 0, 5.5, 0, 9.4, 46, 3.5, 46),
        box(INK, -2.2, 38.5, 4.4, 9, 2.2), disc(INK, 0, 21.5, 1.5),
        glowing(GOLD, 0, -7, 4.4, "FFE9A340"), box(GOLD, -4.5, -11, 9, 9), disc(WHITE, 0, -7, 2.3),
        both_sides(line(INK, 0.7, 4.5, -11, 4.5, -2)),
        box(INK, -8, -2.5, 16, 2.6, 1),
        oval(RED, 0, -11, 6.3, 5.5, 180, 360), disc(RED, 0, -17, 1.1),
    )
    cottage = (
        box("F1E4CB", 0, 0, 17, 11), polygon("8E2F35", -2, 0.5, 2, -6, 15, -6, 19, 0.5),
        box(GOLD, 3, 3, 3.5, 3.5), box(GOLD, 10.5, 3, 3.5, 3.5),
    )
    return scene(
        "20285C", "F59A86",
        stars(8, 20, 48), cloud(78, 56, 1, "C98596"), bird(74, 44, 0.9, WHITE),
        sea("5A5A9C", 72, 8, 0.7),
        placed(12, 65, 1, cottage), placed(42, 28, 1, tower),
        ground("2A2F4D", -5, 76, 16, 74, 44, 73, 60, 76, 68, 86, 76, 96),
        line("4C8566", 3, -5, 76, 16, 74.5, 44, 73.8, 58, 75.5),
        sea("3E4585", 86, -5, shift=6), sea("2B3269", 93, 4),
    )


def whale() -> Scene:
    blue, pale = "2F5FA8", "DCEBF7"
    spout = both_sides(
        line(WHITE, 2, 0, 0, 1.5, -10, 6, -15, 10.5, -12.5),
        disc(WHITE, 13, -8.5, 1.2), disc(WHITE, 6, -20, 1), line(WHITE, 2, 0, 0, 0, -19),
    )
    flukes = both_sides(blob(blue, 0, 4, 0, 4, 8, 0, 12, -9, 12, -9, 4, -7, 0, -3, 0, -3))
    body = (
        placed(-13, -19, 1, swing(1.4, spout, wider=0.14, taller=0.18)),
        placed(30, -17, 1, swing(2, flukes, at=(0, 3), turn=12)),
        blob(blue, -34, 2, -28, -14, -10, -19, 8, -12, 20, -4, 26, -7, 28, -16, 32, -16,
             33, -2, 22, 13, 0, 19, -24, 16),
        blob(pale, -33.6, 5, -33.6, 5, -18, 9, 2, 10, 21, 13.6, 21, 13.6, 0, 19.6,
             -24.4, 16.6),
        line(INK, 0.7, -33, 4.6, -25, 7, -17, 6.4, -13.5, 3.6),
        blink(3.5, (-17, -3), eye(-17, -3, 2.1)), oval("F7A8C9AA", -10.5, 0.5, 2.6, 1.6),
        swing(2, blob("244C8A", -4, 8, 4, 7, 9, 17, 1, 15), at=(0, 8), turn=14),
        (disc("5B87C9", x, y, 1) for x, y in [(-4, -12), (1, -9), (-3, -7.5)]),
    )
    return scene(
        "7CC6EE", "EAF8FD",
        glowing(GOLD, 84, 15, 8), cloud(14, 14, 0.8), cloud(62, 27, 0.6), bird(58, 10, 0.8),
        polygon(WHITE, -2, 64, 4, 46, 9, 51, 13, 43, 22, 64),
        sea("8ED8E4", 60, 9, 0.8),
        placed(50, 59, 1.1, swing(4, body, y=2, turn=2.5)),
        sea("3FB2CE88", 74, -6, shift=8), sea("2492BC", 85, 5), sea("1975A6", 94, -4, shift=12),
    )
