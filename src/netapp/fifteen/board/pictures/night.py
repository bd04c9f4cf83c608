"""Pictures by lamplight and starlight."""

from netapp.fifteen.board.pictures.props import GOLD, INK, RED, WHITE, eye, fir, glowing, stars
from netapp.fifteen.board.pictures.shapes import (
    Scene,
    Thing,
    blink,
    blob,
    both_sides,
    box,
    disc,
    drift,
    line,
    loop,
    oval,
    placed,
    polygon,
    scattered,
    scene,
    star,
    swing,
    turned,
)

# A shape is a row of coordinates, which the formatter would set one to a line.
# fmt: off


def cat() -> Scene:
    fur, stripe, cream = "F2994A", "D0722A", "FFF1D6"
    head = (
        both_sides(
            blob(fur, 4, -11, 4, -11, 13.5, -20, 13.5, -20, 15.5, -4, 15.5, -4),
            polygon("F7A8B0", 8, -11, 12.6, -16, 13.4, -8),
        ),
        oval(fur, 0, 0, 17, 13.5), oval(cream, 0, 6, 7.5, 5.5),
        (line(stripe, 1.4, x, -12.2, x * 0.8, -8) for x in (-3.5, 0, 3.5)),
        blink(3.2, (0, -1), (
            (disc("C8E68A", x, -1, 3.5), eye(x, -1, 2.4)) for x in (-7.3, 7.3)
        )),
        blob("E0667A", -1.8, 2.8, 1.8, 2.8, 0, 5),
        both_sides(
            line(INK, 0.5, 0, 5, 1.2, 7.2, 3.6, 6.8),
            line(WHITE, 0.4, 9, 4.5, 21, 2.5), line(WHITE, 0.4, 9, 6.5, 20.5, 8),
        ),
    )
    sitter = (
        swing(2.4, line(fur, 5, 12, 35, 25, 33, 29, 22, 26, 13), at=(12, 35), turn=14),
        blob(fur, -10, 8, 10, 8, 18, 27, 15, 39, -15, 39, -18, 27), oval(cream, 0, 23, 7, 11),
        both_sides(
            line(stripe, 1.4, 15.5, 22, 12, 23.5), line(stripe, 1.4, 17.2, 28, 13, 29),
            oval(cream, 5.5, 38.5, 4.6, 2.8),
        ),
        line(RED, 2.2, -9, 11.5, 0, 14.3, 9, 11.5), disc(GOLD, 0, 16.3, 2),
        swing(4.8, head, at=(0, 10), turn=6),
    )
    roofs = (0, 62, 15), (15, 70, 14), (66, 66, 15), (81, 57, 19)
    curtain = blob("B5433C", 52, -2, 52, -2, 31, -2, 31, -2, 36, 26, 45, 48, 42, 86, 42, 86,
                   52, 86, 52, 86)
    return scene(
        "1B2559", "7A68B5",
        stars(3, 18, 55), glowing("FFF3C4", 72, 17, 7.5),
        ((box("262C57", x, y, w, 30), box(GOLD, x + 7, y + 5, 3, 4)) for x, y, w in roofs),
        placed(50, 0, 1, both_sides(curtain, line(GOLD, 2, 44.5, 48, 51, 50))),
        box("E8D3AE", -1, 88, 102, 13), box("8F563E", -1, 84, 102, 6),
        placed(47, 46, 1, sitter),
        placed(18, 78.5, 1, line("5CC2C9", 0.6, 0, 5, -7, 5.4, -9, 11, -6, 16), loop(
            5, disc("5CC2C9", 0, 0, 5.5),
            (line("2E8F9B", 0.6, -4, y, 0, y - 1.2, 4, y) for y in (-2, 0.6, 3.2)), turn=360,
        )),
    )


def owl() -> Scene:
    brown, dark, cream = "9A6A47", "74492F", "F6E3C0"
    wing = blob(dark, 15, -4, 22, 6, 20, 20, 14, 26, 14, 26, 12, 10)
    head = (
        both_sides(polygon(brown, 5, -23, 18.5, -30, 17, -14)), oval(brown, 0, -12, 19, 14),
        both_sides(disc(cream, 8, -12, 8.6)),
        blink(3, (0, -12), (
            (disc(GOLD, x, -12, 5.6), swing(5, eye(x, -12, 3.6), x=1.4)) for x in (-8, 8)
        )),
        blob("F28A2E", -2.4, -8, 2.4, -8, 0, -1.5, 0, -1.5),
    )
    feathers = (-5, 8), (0, 9), (5, 8), (-7.5, 14), (-2.5, 15), (2.5, 15), (7.5, 14), (0, 21)
    figure = (
        oval(brown, 0, 8, 19, 22), oval(cream, 0, 13, 12.5, 15),
        (line("C9A171", 0.8, x - 1.5, y, x, y + 1.4, x + 1.5, y) for x, y in feathers),
        both_sides(swing(1.8, wing, at=(15, -3), turn=-11, phase=0.75)),
        swing(5, head, at=(0, -4), turn=10),
        both_sides(line("F28A2E", 1.7, x, 28.5, x, 32) for x in (4, 6, 8)),
    )
    leaf = blob("3F8F6A", 0, 0, 0, 0, 4, -3.4, 11, -3, 11, -3, 6, 1.4)
    leaves = (84, 76, -50), (90, 76, 30), (14, 82, 140), (76, 80, 70), (20, 80, -110)
    return scene(
        "101A3F", "2F6583",
        stars(5, 24, 70), glowing("FFF3C4", 72, 25, 17, "FFFFFF14"),
        disc("F0DFA4", 79, 19, 3), disc("F0DFA4", 83, 29, 1.8), disc("F0DFA4", 70, 13, 1.6),
        (fir(x, 104, 1.2 + k, "16324A") for x, _, k in scattered(1, 9)),
        line("4A3326", 4.6, -4, 83, 25, 80.5, 60, 80.5, 88, 76),
        (placed(x, y, 1, swing(3, turned(way, leaf), turn=9)) for x, y, way in leaves),
        placed(45, 49, 1, figure),
        (
            swing(3 + 3 * k, disc("E8F58A40", x, 55 + y, 2), disc("E8F58A", x, 55 + y, 0.7),
                  x=4, y=6 * k - 3)
            for x, y, k in scattered(7, 8, 42) if abs(x - 45) > 22
        ),
    )


def robot() -> Scene:
    steel, shade, mint = "DDE6EE", "8FA3B8", "7CF0C8"
    arm = (
        line(shade, 3.6, 15, 3, 24, 1, 28, -8), disc(RED, 15.5, 3, 3.4),
        line(RED, 2.2, 24.8, -14.5, 25, -10.5, 28.5, -9, 31.8, -11, 31.6, -15),
    )
    leg = line(shade, 4.4, 7, 22, 7, 33), oval(RED, 8.5, 37, 6.5, 5, 180, 360)
    head = (
        line(shade, 1, 0, -26, 0, -33), glowing(GOLD, 0, -34, 2.2, "FFC94D40"),
        both_sides(box(RED, 13, -20, 5, 8, 2)),
        box(steel, -15, -27, 30, 22, 6), box(INK, -11.5, -23.5, 23, 15, 4),
        blink(2.6, (0, -18), both_sides(box(mint, 3.4, -20.6, 3.6, 5.4, 1.8))),
        line(mint, 1, -3.6, -12.8, 0, -11.2, 3.6, -12.8),
    )
    heart = both_sides(blob(RED, 0, 12.5, 0, 12.5, 4.6, 7.6, 3.2, 4.4, 0, 6, 0, 6))
    dancer = (
        swing(1.2, arm, at=(15, 3), turn=24),
        placed(0, 0, 1, swing(1.2, arm, at=(15, 3), turn=-24), flip=True),
        box(shade, -3.5, -7, 7, 6), box(steel, -14, -2, 28, 26, 5), box(WHITE, -8, 2, 16, 13, 3),
        swing(0.6, heart, at=(0, 8), wider=0.14, taller=0.14),
        (disc(colour, x, 19, 1.6) for colour, x in [(GOLD, -6), ("3C7DD9", 0), ("2FAE9B", 6)]),
        swing(1.2, head, at=(0, -5), turn=-7),
    )
    quaver = oval(GOLD, 0, 0, 2.2, 1.7), line(GOLD, 0.9, 1.8, 0, 1.8, -8, 1.8, -8, 5, -5.6)
    rays = (turned(30 * n, polygon("FFFFFF14", 0, 0, -13, -100, 13, -100)) for n in range(12))
    floor = "F58BB0", GOLD, "5CC2C9", "A58BE8"
    return scene(
        "4B2E8F", "C2579A",
        placed(50, 45, 1, loop(4, rays, turn=30)),
        (
            box(floor[(column + 2 * row) % 4], column * 12.5, 84 + row * 8, 12.6, 8.1)
            for row in range(2) for column in range(8)
        ),
        oval("1C223040", 50, 89, 22, 3),
        placed(50, 52, 1, both_sides(leg), swing(1.2, dancer, at=(0, 24), turn=6)),
        (
            placed(x, y, 1, swing(1.2, quaver, y=2.5, turn=14, phase=x % 2 / 2))
            for x, y in [(11, 24), (84, 19), (10, 68), (87, 66)]
        ),
    )


def rocket() -> Scene:
    def flame(colour: str, size: float) -> Thing:
        return placed(0, 20, size, blob(colour, -5, 0, 5, 0, 5.5, 8, 0, 24, 0, 24, -5.5, 8))

    ship = (
        swing(0.25, flame("FF7A3D", 1), flame(GOLD, 0.7), flame(WHITE, 0.35), at=(0, 20),
              wider=0.12, taller=0.12),
        both_sides(blob(RED, 8, 2, 8, 2, 16, 11, 17, 25, 17, 25, 7, 17, 7, 17)),
        box("8FA3B8", -5.5, 16, 11, 5, 1),
        blob(WHITE, 0, -34, 0, -34, 8, -21, 11, -3, 7.5, 18, 7.5, 18, -7.5, 18, -7.5, 18,
             -11, -3, -8, -21),
        blob(RED, 0, -34.4, 0, -34.4, 4.6, -28, 8.3, -20.6, 8.3, -20.6, -8.3, -20.6, -8.3, -20.6,
             -4.6, -28),
        disc("8FA3B8", 0, -8, 6.6), disc("7CC6EE", 0, -8, 5.2), disc("FFD9B3", 0, -7, 3.6),
        both_sides(disc(INK, 1.4, -7.8, 0.5)), line(INK, 0.4, -1.2, -6, 0, -5.3, 1.2, -6),
        line(RED, 2, 0, 8, 0, 23),
    )
    planet = (
        turned(-18, oval("F6E3C0", 0, 0, 17, 4.4), oval("2A1F63", 0, 0, 13, 2.6)),
        disc("F2994A", 0, 0, 9), turned(-18, line("D0722A", 1.4, -7, -4, 0, -3.4, 7, -4)),
        turned(-18, line("F6E3C0", 1.8, -14.5, 1, -8, 3, 0, 3.6, 8, 3, 14.5, 1)),
    )
    earth = (
        blob("62C27A", -16, -12, -6, -19, 0, -12, -6, -5, -5, 3, -14, 0),
        blob("62C27A", 6, -4, 15, -9, 20, 0, 13, 13, 6, 8), oval("62C27A", -7, 15, 6, 3.5),
    )
    return scene(
        "141245", "5A2F8C",
        stars(9, 34, 100),
        drift(4, 60, line("FFFFFF55", 0.6, 48, 6, 60, 6), star(WHITE, 60, 6, 2)),
        placed(21, 21, 1, swing(6, planet, turn=8)),
        placed(88, 90, 1, glowing("3C8FE0", 0, 0, 23, "7CC6EE1A"), loop(40, earth, turn=360)),
        disc("CFD3E0", 87, 44, 4), disc("A9AEC2", 86, 43, 1.1), disc("A9AEC2", 88.6, 45.6, 0.7),
        placed(50, 47, 1.05, swing(3, turned(32, ship), x=1.5, y=-2.4, turn=2)),
    )
