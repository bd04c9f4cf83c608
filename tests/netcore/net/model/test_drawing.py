import numpy as np
import pytest

import netcore
from netcore import TILINGS, Board, Position


def test_other_tiles_can_be_shown_and_those_joined_to_the_server_are_heavy():
    solution = np.array([[8, 8, 8], [3, 7, 6]], np.uint8)
    assert str(Position(Board.parse("3x2:1249ec"), solution)).splitlines() == [
        "╭───────────╮",
        "│ ■   ■   ■ │",
        "│ ┃ · ┃ · ┃ │",
        "│ ┗━━━◉━━━┛ │",
        "╰───────────╯",
    ]


def test_walls_holes_and_loose_ends_show():
    assert str(Board.parse("4x3:1h5v0c98h2e4f31")).splitlines() == [
        "╭───────────────╮",
        "│ □─────║░░░ ─┐ │",
        "│═══·   · ╻ · │ │",
        "│ ┌─  □   ◉  ─┤ │",
        "│ ╵ ·═╪═· ╷ · ╵ │",
        "│─□  ─┼─  └─  □─│",
        "╰─────┴─────────╯",
    ]


def test_a_wrapping_border_is_dotted_except_at_its_walls():
    assert str(Board.parse("2x2w:24v8h3")).splitlines() == [
        "╭═╤═┄┄┄┄╮",
        "║ □  ─□ ║",
        "┊   · ╻ ┊",
        "┊ □   ◉━┊",
        "╰═╧═┄┄┄┄╯",
    ]


def test_hexagons_are_drawn_with_lines():
    board = Board.parse("hexagonal-3x2:210900062800")
    assert str(board).splitlines() == [
        "╭───────────────────────╮",
        "│                       │",
        "│                       │",
        "│   ●━━━━━◉━━   ░       │",
        "│    ╲                  │",
        "│     ╲ ╱               │",
        "│      ●   ──○     ░    │",
        "│             ╲         │",
        "│                       │",
        "╰───────────────────────╯",
    ]


@pytest.mark.parametrize("tiling", TILINGS[1:])
@pytest.mark.parametrize("size", ["1x1", "1x1w", "2x3", "3x2w"])
def test_cables_on_every_side_stay_inside_the_frame(tiling, size):
    topology = netcore.Topology.of(f"{tiling}-{size}")
    tiles = [sum(topology.sides(cell)) for cell in range(len(topology))]
    top, *rows, _ = str(Board(tiles, size=topology.size)).splitlines()
    assert top.startswith("╭┄┄" if topology.wrap else "╭──")
    assert {(len(row), row[0], row[-1]) for row in rows} == {(len(top), *"│┊"[topology.wrap] * 2)}


def ink(drawing):
    """A grid of dots, two across a character and four down, with characters as solid blocks."""
    codes = np.array([[ord(letter) for letter in line[1:-1]] for line in drawing[1:-1]])
    dots = np.where(codes >> 8 == 0x28, codes & 255, 255 * (codes != ord(" ")))
    bits = np.tile([[1, 8], [2, 16], [4, 32], [64, 128]], codes.shape)
    return dots.repeat(4, 0).repeat(2, 1) & bits != 0


@pytest.mark.parametrize("tiling", TILINGS[1:])
def test_a_solution_can_be_read_from_its_drawing(tiling):
    (board,) = netcore.generate(f"{tiling}-4x3", 1, seed=1)
    topology, solution = board.topology, netcore.solve(board).solution
    drawing = str(Position(board, solution)).splitlines()
    found = {
        (x, y): letter
        for y, line in enumerate(drawing[1:-1])
        for x, letter in enumerate(line[1:-1])
        if letter in "●■◉"
    }
    assert len(found) == len(topology)
    places, centres = np.array(list(found)), topology.centres
    expected = (centres - centres.min(0)) / np.ptp(centres, 0) * np.ptp(places, 0) + places.min(0)
    nodes = np.array([places[abs(places - point).sum(1).argmin()] for point in expected])
    dots, server = ink(drawing), topology.cell(*board.server)
    for cell, tile in enumerate(solution.tolist()):
        letter = "◉" if cell == server else "■" if tile.bit_count() == 1 else "●"
        assert found[tuple(nodes[cell])] == letter
        for way in np.flatnonzero(topology.neighbours[cell] >= 0):
            ends = (nodes[[cell, topology.neighbours[cell, way]]] + 0.5) * (2, 4)
            x, y = ends.mean(0).astype(int)
            assert dots[y - 1 : y + 1, x - 1 : x + 1].any() == bool(tile >> way & 1)


def test_show_colours_only_the_server_and_only_on_a_terminal(cli, monkeypatch):
    plain = cli("show", "3x2:1249ec").out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert cli("show", "3x2:1249ec").out == plain.replace("◉", "\x1b[31m\x1b[1m◉\x1b[0m") != plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert cli("show", "3x2:1249ec").out == plain
