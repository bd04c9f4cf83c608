"""Pictures of hills, fields and snow."""

from netapp.fifteen.board.pictures.props import (
    GOLD,
    INK,
    RED,
    WHITE,
    bird,
    cloud,
    eye,
    fir,
    glowing,
    tree,
)
from netapp.fifteen.board.pictures.shapes import (
    Scene,
    Thing,
    blink,
    blob,
    both_sides,
    box,
    disc,
    ground,
    line,
    loop,
    oval,
    placed,
    polygon,
    scattered,
    scene,
    swing,
    turned,
)

# A shape is a row of coordinates, which the formatter would set one to a line.
# fmt: off


def _balloon(x: float, y: float, size: float, first: str, second: str) -> Thing:
    def gore(colour: str, half: float) -> Thing:
        widths = (0.25, 21), (0.25, 21), (0.7, 12), (1, 0), (0.8, -11), (0.4, -16.6)
        right = [(half * share, height) for share, height in widths]
        outline = [*right, (0, -18), *((-across, height) for across, height in right[::-1])]
        return blob(colour, *sum(outline, ()))

    parts = (
        both_sides(line(INK, 0.4, 4, 21, 3, 28)),
        swing(0.4, oval("FF9A3D", 0, 24, 1.1, 2), at=(0, 26), taller=0.3),
        gore(first, 18), gore(second, 12), gore(first, 4.8),
        box(INK, -4.8, 20, 9.6, 1.6, 0.8),
        box("A5703F", -3.8, 28, 7.6, 5.5, 1.4), box("7A4E28", -4.3, 27.4, 8.6, 1.6, 0.8),
    )
    return placed(x, y, size, swing(4 + 2 * size, parts, y=-4, turn=3, phase=x % 2 / 2))


def balloons() -> Scene:
    return scene(
        "6DB9EC", "FDF3D9",
        cloud(76, 12, 0.9), cloud(14, 58, 1), cloud(70, 62, 0.7),
        ground("A9CFA0", -5, 78, 20, 70, 50, 78, 80, 70, 105, 75),
        _balloon(82, 36, 0.58, "2FAE9B", WHITE), _balloon(12, 20, 0.4, "8C6FD6", "F7C4DC"),
        ground("78B86F", -5, 84, 25, 88, 60, 81, 105, 86),
        tree(66, 83, 0.8, "3F8F5A"), tree(74, 84, 1, "357F50"),
        box(WHITE, 80, 80, 9, 6), polygon(RED, 78.5, 80.5, 84.5, 75, 90.5, 80.5),
        box(INK, 83.4, 82.4, 2.2, 3.6),
        ground("4E9C58", -5, 90, 20, 89, 55, 96, 105, 93), tree(12, 92, 1.2, "2C6E48"),
        _balloon(45, 31, 1.25, RED, GOLD),
    )


def _tulip(x: float, y: float, colour: str) -> Thing:
    parts = (
        line("2C6E48", 0.8, 0, 0, 0, -11), blob("2C6E48", 0, -1, 0, -1, 1.4, -5.5, 4, -8, 3, -3.5),
        oval(colour, 0, -13, 2.9, 3.3, 0, 180),
        polygon(colour, -2.9, -12.9, -2.9, -16.5, -1.3, -14.8, 0, -17, 1.3, -14.8, 2.9, -16.5,
                2.9, -12.9),
    )
    return placed(x, y, 1, swing(2.2 + x % 3 / 4, parts, turn=8))


def windmill() -> Scene:
    sail = (
        box(WHITE, 0, -30, 7.5, 23, 0.6),
        *(box("C9B79A", 0, y, 7.5, 0.5) for y in (-25.5, -21, -16.5, -12)),
        box("C9B79A", 3.7, -30, 0.5, 23), line("5B3A26", 1.3, 0, 0, 0, -31),
    )
    mill = (
        polygon("B5533C", -8, 2, 8, 2, 14, 43, -14, 43),
        polygon("98412F", 3, 2, 8, 2, 14, 43, 6, 43),
        oval("3B4258", 0, 3, 9.5, 10, 180, 360),
        box(WHITE, -3.8, 31, 7.6, 14, 3.8), box("3B4258", -2.8, 32, 5.6, 13, 2.8),
        disc(WHITE, 0, 20, 2.8), disc("7CC6EE", 0, 20, 1.9),
        loop(9, (turned(35 + 90 * n, *sail) for n in range(4)), turn=360), disc(GOLD, 0, 0, 2),
    )
    colours = RED, GOLD, "F7A8C9", WHITE
    return scene(
        "8FD0F2", "FFF6DC",
        glowing(GOLD, 14, 15, 7), cloud(86, 18, 0.9), cloud(16, 46, 0.8), bird(84, 46, 0.8),
        ground("B5D89A", -5, 72, 25, 68, 70, 72, 105, 67),
        tree(12, 72, 1.1, "4E9C58"), tree(21, 71, 0.8, "3F8F5A"), tree(88, 72, 1.1, "4E9C58"),
        placed(54, 36, 1, mill),
        ground("8CC474", -5, 80, 50, 77, 105, 80), ground("62AB5E", -5, 90, 50, 88, 105, 91),
        (_tulip(5 + n * 10, 100 + n % 2 * 3, colours[n % 4]) for n in range(10)),
    )


def _wheel(x: float, radius: float) -> Thing:
    spokes = (turned(60 * n, line(WHITE, 0.1, -0.7, 0, 0.7, 0)) for n in range(3))
    parts = disc(INK, 0, 0, 1), disc(RED, 0, 0, 0.78), spokes, disc(GOLD, 0, 0, 0.22)
    return placed(x, -radius, radius, loop(radius / 3, parts, turn=360))


def _carriage(x: float, colour: str) -> Thing:
    parts = (
        box(INK, 0, -6, 27, 1.2), box(colour, 0, -18, 24, 14, 1.5),
        box(INK, -1, -19.5, 26, 2.4, 1.2),
        (box("FFF3C4", 2.5 + 7 * n, -15, 5, 5.5, 1) for n in range(3)),
    )
    return placed(x, 0, 1, swing(0.5, parts, y=0.2), _wheel(5.5, 2.8), _wheel(18.5, 2.8))


def train() -> Scene:
    engine = (
        polygon(INK, 23, -16, 22, -25, 29, -25, 28, -16), box(GOLD, 21.4, -26, 8.2, 1.8, 0.9),
        disc(GOLD, 16.5, -17, 2.6), disc(GOLD, 33, -12, 1.9),
        box("1F7A62", 8, -17, 25, 11, 4), box(GOLD, 19.5, -17, 1, 11), box(GOLD, 27, -17, 1, 11),
        box(RED, 0, -23, 12.5, 18, 1), box("FFF3C4", 2.8, -20, 7, 6.5, 1.2),
        box(INK, -1.5, -25, 15.5, 2.6, 1.3), box(INK, 0, -7, 33, 2.4),
        polygon(RED, 32, -7, 38, -0.6, 32, -0.6),
    )
    steam = (
        placed(79 - 50 * k, 37 - 26 * k, 1, loop(
            2.4, disc("FFFFFFD0", 0, 0, 2.6 + 4 * k), x=-50, y=-26, wider=1, taller=1, phase=k,
        ))
        for k in (0.02, 0.18, 0.34, 0.5, 0.66, 0.82)
    )
    piers = (
        (box("B9785A", x, 68, 6, 34), polygon("B9785A", *_spandrel(x + 6)))
        for x in range(-3, 130, 25)
    )
    return scene(
        "9CCDEB", "FFE7C2",
        glowing("FFF3C4", 88, 13, 6),
        polygon("8E9CC4", -10, 75, 22, 24, 46, 56, 66, 32, 112, 78, 112, 100, -10, 100),
        polygon(WHITE, 22, 24, 30, 34.7, 25, 33, 22, 37, 19, 33, 15.3, 34.7),
        ground("7FB58A", -5, 72, 30, 62, 70, 70, 105, 60),
        ground("5A9E6E", -5, 92, 40, 86, 105, 93),
        loop(4, (fir(x, 96, 1, "2C6E48") for x in range(12, 140, 25)), x=-25),
        loop(1.2, piers, x=-25), box("8F563E", -1, 66, 102, 3),
        steam,
        placed(54, 66, 1, _carriage(-54, GOLD), _carriage(-27, "3C7DD9"),
               swing(0.4, engine, y=0.25), _wheel(6.5, 5), _wheel(18, 3.4), _wheel(26.5, 3.4)),
    )


def _spandrel(x: float) -> tuple[float, ...]:
    """The stone over an arch that starts at `x`."""
    arch = oval("", x + 9.5, 83, 9.5, 10, 180, 360).outline
    return (x - 1, 68, x - 1, 83, *sum(arch, ()), x + 20, 83, x + 20, 68)


def snowman() -> Scene:
    def ball(y: float, radius: float) -> Thing:
        return disc("CBDDF0", 0, y, radius), disc(WHITE, -0.9, y - 0.7, radius - 1.1)

    twig = line("6B4A32", 1.2, 10, -3, 20, -8, 25, -15), line("6B4A32", 1, 20, -8, 27, -8.5)
    head = (
        ball(-19, 10.5), blink(4, (0, -21), both_sides(eye(3.8, -21.5, 1.3))),
        both_sides(disc("F7A8C9AA", 6.3, -17, 1.7)),
        (disc(INK, x, -13.3 - x * x / 9, 0.55) for x in (-3.6, -1.8, 0, 1.8, 3.6)),
        blob("FF8A3D", 0, -19.6, 10, -17.4, 10, -17.4, 0, -16.6, -1, -18),
        turned(-8, box(INK, -3.5, -39, 13, 12, 1.5), box(RED, -3.5, -31, 13, 2.6),
               box(INK, -7.5, -28.6, 21, 2.2, 1.1)),
    )
    figure = (
        swing(1.2, twig, at=(10, -3), turn=16), placed(0, 1, 1, twig, flip=True),
        ball(19, 18), ball(0, 13.5), (disc(INK, 0, y, 1.2) for y in (-1, 5, 14)),
        swing(3, head, at=(0, -10), turn=5),
        swing(1.6, line("B22A22", 4, -6, -8, -8, -2, -7.5, 4), at=(-6, -8), turn=10),
        line(RED, 4, -8.5, -10.5, 0, -8.2, 8.5, -10.5),
    )
    return scene(
        "4F7FC4", "D3E6F7",
        ground("DCE9F6", -5, 66, 25, 60, 65, 68, 105, 60),
        fir(10, 72, 1.7, "2C6E60"), fir(22, 67, 1, "4A8A7C"), fir(90, 74, 2, "2C6E60"),
        fir(78, 69, 1.1, "4A8A7C"),
        ground("F4F8FC", -5, 82, 35, 77, 105, 84), oval("CBDDF0", 53, 92, 22, 3.5),
        placed(50, 55, 1.02, figure),
        (
            loop(7 + 5 * k, swing(3, disc(WHITE, x, y, 0.5 + 0.8 * k), x=2, phase=k), y=106,
                 phase=(y + 3) / 106)
            for x, y, k in scattered(2, 44)
        ),
    )
