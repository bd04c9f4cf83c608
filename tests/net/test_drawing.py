import numpy as np

from netcore import Board, Position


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
