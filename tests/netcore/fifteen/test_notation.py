import json
import os
import subprocess
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcore import FormatError, fifteen
from netcore.fifteen import Position
from tests.system import find, needs

EIGHT = Position([[8, 2, 0], [4, 6, 1], [3, 7, 5]])
ID = "3x3:8,2,0,4,6,1,3,7,5"
OTHER = "2x2:3,1,0,2"
FIFTEEN = "4x4:15,14,13,12,11,10,9,8,7,6,5,4,3,2,1,0"


def save_file(states, position, game="Fifteen"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", game),
        ("PARAMS", "3x3"),
        ("CPARAMS", "3x3"),
        ("DESC", ID[4:]),
        ("NSTATES", str(len(states) + 1)),
        ("STATEPOS", str(position)),
        *states,
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


MOVES = [("MOVE", "M0,0"), ("MOVE", "M0,2"), ("MOVE", "M1,2")]


@pytest.mark.parametrize(
    "text",
    [
        ID,
        "3:8,2,0,4,6,1,3,7,5",
        " 3X3: 8, 2, _, 4, 6, 1, 3, 7, 5\r\n",
        "3×3:8 2 0 4 6 1 3 7 5",
        "3x3:8,2,0,4,\n6,1,3,7,5",
        f'"{ID}".',
        f"https://example.org/puzzles/js/fifteen.html#{ID}",
        "sgtpuzzles:fifteen:3x3%3A8%2C2%2C0%2C4%2C6%2C1%2C3%2C7%2C5",
        "8 2 0/4 6 1/3 7 5",
        "8 2 _ / 4 6 1 / 3 7 5 /",
        "\ufeff8\t2\t.\r\n4\t6\t1\r\n\r\n3\t7\t5\r\n",
        "[[8, 2, 0],\n [4, 6, 1],\n [3, 7, 5]]",
        "8 2 0 4 6 1 3 7 5",
    ],
)
def test_every_spelling(text):
    assert Position.parse(text) == EIGHT
    assert fifteen.read_game(text).position == EIGHT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3x3:8,2,0,4,6,1,3,7,7", "7 is repeated; 5 is missing"),
        ("3x3:8,2,0,4,6,1,3,7", "9 cells, but the ID has 8: 5 is missing"),
        ("3x3:8,2,0,4,6,1,3,7,5,5", "has 10: 5 is repeated"),
        ("1 2/3 5", r"5 is not from 0 to 3; the gap \(0\) is missing"),
        ("1 2 3/4 0", "row 2 has 2 numbers, but row 1 has 3"),
        ("1 y/3 0", "'y' is neither"),
        ("1x4:1,2,3,0", "sizes are from 2x2 to 10x10"),
        ("99999x99999:0", "sizes are from"),
        ("4x4#12345", "seed"),
        ("", "no position"),
        ("1 " * 9999, "too many"),
    ],
)
def test_an_error_names_its_cause(text, message):
    with pytest.raises(FormatError, match=message):
        Position.parse(text)


def test_moves_go_the_way_of_the_tile_and_may_be_counted():
    assert EIGHT.play("U") == Position.parse("8 2 1/4 6 0/3 7 5")
    assert EIGHT.play("r2 u2, L") == EIGHT.play("RRUUL")
    assert EIGHT.play("R2U2LDLDRURDLULDRULURDLU").solved


@pytest.mark.parametrize(
    ("moves", "message"),
    [("R3", "move 3 is R"), ("RX", "'X', at place 2"), ("R0", "1 to 9"), ("R99", "1 to 9")],
)
def test_a_bad_move_is_named(moves, message):
    with pytest.raises(FormatError, match=message):
        EIGHT.play(moves)


@pytest.mark.parametrize(
    "text",
    [
        f"{ID}\n{OTHER}",
        f"My puzzles of 2024\r\n\r\n{ID}\r\n# a comment\r\n{OTHER}\r\n",
        f"id\tlength\n{ID}\t26\n{OTHER}\t3\tLU",
        f'n,id,length\n1,"{ID}",26\n2,"{OTHER}",3\n,,\n',
        f"{ID};26\n{OTHER} 3",
        f"{ID},\n{OTHER},",
        f"```text\n{ID}\n{OTHER}\n```",
        f"1. {ID}\n2: {OTHER}",
        f"{ID.replace(',', ';')}\n{OTHER.replace(',', ' ')}",
        "8 2 0/4 6 1/3 7 5\n3 1/0 2",
        "8 2 0/4 6 1/3 7 5\t26\n3 1/0 2\t3",
        "8 2 .\n4 6 1\n3 7 5\n\n3 1\n. 2\n",
        "8,2,0\n\n4,6,1\n\n3,7,5\n\n" + OTHER,
        "8 2 0 4 6 1 3 7 5\n3 1 0 2",
        f"{ID} {OTHER}",
        f"id, length\n{ID}\n{OTHER}",
        f"{ID}, {OTHER}",
        f'"{ID}"\t{ID}\t{OTHER}',
        f"Mine\n{ID}\n{OTHER}",
        "2\n8 2 0\n4 6 1\n3 7 5\n3 1\n0 2",
        "3\n8 2 0\n4 6 1\n3 7 5\n2\n3 1\n0 2",
        "820461375\n3102",
        json.dumps([{"name": "a", "board": [[8, 2, 0], [4, 6, 1], [3, 7, 5]]}, OTHER], indent=1),
        f'{{"id": 1, "state": [8, 2, 0, 4, 6, 1, 3, 7, 5]}}\n{{"id": "{OTHER}"}}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_as_people_keep_them(tmp_path, text, encoding):
    (tmp_path / "list").write_bytes(text.encode(encoding))
    assert [position.id for position in fifteen.load(tmp_path / "list")] == [ID, OTHER]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ID}\n\nwhat\n", "line 3: 'what'"),
        (f"{OTHER},7\n", "line 1: .* has 5"),
        (f"{OTHER}x\n", "line 1: '2x'"),
        (f"{ID}\n1 2\n2 0\n", "line 2: 2 is repeated"),
        ("only words\n", "line 1: 'only'"),
        ("nan,2,0\n4,6,1\n3,7,5\n", "line 1: .nan"),
        ("\n", "no position"),
        ("id,length\n", "no position"),
        ("3x3:8,2,0,4,\n6,1,3,7,5\n", "line 1: .* has 4"),
        ("1 2 3 4\n4 6 7 8\n9 10 11 12\n13 14 15 0", "line 1: 4 is repeated"),
        ("1 2 3\n4 5 6\n6 8 0", "line 1: 6 is repeated"),
        ('{"name": "a"}', 'line 1: .* keys "id", "board"'),
        (f"{ID} 2x2:3,1,0\n", "line 1: .* has 3"),
        ("PK\3\4\0\0\n\0\n", "not a file that we read"),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, message):
    (tmp_path / "list").write_text(text)
    with pytest.raises(FormatError, match=message):
        fifteen.load(tmp_path / "list")


def test_a_game_is_found_in_a_pasted_message():
    assert fifteen.read_game(f"hi\ntry this\n{ID}\nbye").position == EIGHT


def test_the_solvers_take_text_and_rows_too():
    grids = fifteen.deal_many(3, 2, seed=1)
    assert list(fifteen.solve_many(grids)) == [fifteen.solve(Position(grid)) for grid in grids]
    assert fifteen.solve(ID) == fifteen.solve(EIGHT)
    assert list(fifteen.stages(ID)) == list(fifteen.stages(EIGHT))
    with pytest.raises(FormatError, match="rows of whole numbers"):
        fifteen.solve(None)


def test_a_save_file_keeps_its_moves_and_what_can_be_redone(tmp_path):
    (tmp_path / "game.sav").write_text(save_file(MOVES, 3))
    game = fifteen.read_game(tmp_path / "game.sav")
    assert game == fifteen.SavedGame(EIGHT, (0, 6, 7), 2)
    assert fifteen.load(tmp_path / "game.sav") == [game.position] == [EIGHT.play("R2U2")]


def test_restarts_and_his_solver_in_a_save_file():
    restarted = [*MOVES, ("RESTART", ID[4:]), ("MOVE", "M2,1")]
    assert fifteen.read_game(save_file(restarted, 6)) == fifteen.SavedGame(EIGHT, (5,), 1)
    assert fifteen.read_game(save_file(restarted, 2)) == fifteen.SavedGame(EIGHT, (0, 6, 7), 1)
    assert fifteen.read_game(save_file([("SOLVE", "S")], 2)).position.solved


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (save_file([("MOVE", "M1,1")], 2), "line 9: 'M1,1' is not a move"),
        (save_file([("MOVE", "M5,0")], 2), "line 9"),
        (save_file([], 1, game="Net"), "not of Fifteen"),
    ],
)
def test_a_bad_save_file_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        fifteen.read_game(text)


@needs("sgt-fifteen")
@pytest.mark.parametrize("size", ["4x4", "2x2", "5x3", "3x6", "10x10"])
def test_simon_tathams_positions_are_read_and_solvable(size):
    command = [find("sgt-fifteen"), "--generate", "50", size]
    ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert len(ids) == 50
    assert [position.id for position in map(Position.parse, ids) if position.solvable] == ids


PIECES = st.sampled_from([*'0123456789,,,:/x#%_.;\t\n\r "UDLRM²٣\0', "3x3:", "10", ID, OTHER])
SEEDS = st.sampled_from(["", ID, str(EIGHT), "8 2 0/4 6 1/3 7 5", "R2U2", save_file(MOVES, 3)])


@st.composite
def mangled(draw):
    text = draw(SEEDS)
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.lists(PIECES, max_size=8).map("".join) | st.text(max_size=3))
        text = text[:start] + patch + text[start + draw(st.integers(0, 3)) :]
    return text


@settings(max_examples=int(os.environ.get("NETCORE_FUZZ", "300")))
@given(mangled(), st.binary(max_size=4))
def test_only_our_errors_come_out(text, noise):
    for read in (
        Position.parse,
        EIGHT.play,
        lambda text: fifteen.read_game(text).position,
        lambda text: fifteen.read_game(noise + text.encode()).position,
    ):
        with suppress(FormatError):
            position = read(text)
            assert sorted(position.tiles) == list(range(position.width * position.height))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://example.org/fifteen?id=3x3%3A8%2C2%2C0%2C4%2C6%2C1%2C3%2C7%2C5&a=1", ID),
        *((f"8 2 {gap}\n4 6 1\n3 7 5", ID) for gap in "x-*9"),
        ("8 2\n4 6 1\n3 7 5", ID),
        ("  1\n3 2", "2x2:0,1,3,2"),
        ("x 1\n3 2", "2x2:0,1,3,2"),
        (" 1  2  3  4\n 5     6  7\n 8  9 10 11", "4x3:1,2,3,4,5,0,6,7,8,9,10,11"),
        ("1,,2\n3,4,5", "3x2:1,0,2,3,4,5"),
        ("8,2,,4,6,1,3,7,5", ID),
        ("8.0;2.0;0.0\n4.0;6.0;1.0\n3.0;7.0;5.0", ID),
        ("8,0;2,0;0,0\n4,0;6,0;1,0\n3,0;7,0;5,0", ID),
        ("3\n8 2 0\n4 6 1\n3 7 5", ID),
        ("12. 8 2 0 4 6 1 3 7 5", ID),
        ("8 2 4 6 1 3 7 5", "3x3:8,2,4,6,1,3,7,5,0"),
        ("820461375", ID),
        ("820/461/375", ID),
        ("82_\n461\n375", ID),
        ("[[1, 0, 2], [3, 4, 5]]", "3x2:1,0,2,3,4,5"),
        (ID.replace("x", "х"), ID),
        ("3x3:8,2,x,4,6,1,3,7,5", ID),
        ("2x2:3,1,2,_", "2x2:3,1,2,0"),
        ("| 8 | 2 |   |\n| 4 | 6 | 1 |\n| 3 | 7 | 5 |", ID),
        ("123\n450\n786", "3x3:1,2,3,4,5,0,7,8,6"),
        ("3\n820\n461\n375", ID),
        ("31\n02", OTHER),
        ("3 1\n0 2\n4 5", "2x3:3,1,0,2,4,5"),
        ("1 2\n3 4\n5", "2x3:1,2,3,4,5,0"),
        ("1 2 3\n4 5 6\n7 8 0", "3x3:1,2,3,4,5,6,7,8,0"),
        ("013425786", "3x3:0,1,3,4,2,5,7,8,6"),
        ("fedcba9876543210", FIFTEEN),
        ("FEDC/BA98/7654/321", FIFTEEN),
        ("15 14 13 12 / 11 10 9 8 / 7 6 5 4 / 3 2 1", FIFTEEN),
        ("100\n15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0", FIFTEEN),
        ("[15 14 13 12 11 10  9  8  7  6  5  4  3  2  1\n  0]", FIFTEEN),
        (json.dumps(list(range(15, -1, -1)), indent=1), FIFTEEN),
        (json.dumps([[8, 2, None], [4, 6, 1], [3, 7, 5]], indent=1), ID),
        ("((8, 2, None), (4, 6, 1), (3, 7, 5))", ID),
        (repr(np.array([[8, 2, 0], [4, 6, 1], [3, 7, 5]], np.uint8)), ID),
        ("tensor([8, 2, 0, 4, 6, 1, 3, 7, 5])", ID),
    ],
)
def test_other_notations_pasted_and_twice_in_a_file(tmp_path, text, expected):
    assert Position.parse(text).id == fifteen.read_game(text).position.id == expected
    (tmp_path / "list").write_text(f"My positions\n{text}\n\n{text}\n", "utf-8")
    assert [position.id for position in fifteen.load(tmp_path / "list")] == [expected] * 2


def test_a_gap_that_could_be_anywhere_is_not_guessed():
    with pytest.raises(FormatError, match="row 2 has 3 numbers"):
        Position.parse("1 2 3 4\n5 6 7\n8 9 10 11")


@pytest.mark.parametrize(
    "text", ["13425786", "13425786.0", "id,name\n13425786,a", '{"id": "13425786"}', "13\n425\n786"]
)
def test_a_number_that_may_have_lost_its_first_zero_is_ambiguous(text):
    with pytest.raises(FormatError, match=r"13(425786)? is ambiguous.* 013"):
        fifteen.read_game(text)


def test_an_array_of_positions_is_read_as_numpy_prints_it(tmp_path):
    dealt = fifteen.deal_many("4x3", 5, seed=1)
    for printed in (str(dealt), repr(dealt)):
        (tmp_path / "list").write_text(printed)
        assert fifteen.load(tmp_path / "list") == list(map(Position, dealt))


@pytest.mark.parametrize("size", ["2x2", "3x2", "2x3", "3x3", "4x4", "3x5", "10x10"])
@pytest.mark.parametrize(("between", "below"), [("\n", "\n"), ("\n", "\n\n"), ("\n\n", "\n\n")])
def test_grids_are_told_apart_however_they_are_spaced(tmp_path, size, between, below):
    dealt = list(map(Position, fifteen.deal_many(size, 30, seed=1)))
    (tmp_path / "list").write_text(below.join(str(p).replace("\n", between) for p in dealt))
    assert fifteen.load(tmp_path / "list") == dealt


@pytest.mark.parametrize(
    "text",
    ["https://a.org/sixteen.html#2x2:3,1,0,2", "sgtpuzzles:sixteen:2x2:3,1,0,2", "2x2m7:3,1,0,2"],
)
def test_sixteen_is_refused_by_name(text):
    with pytest.raises(FormatError, match="Sixteen") as refusal:
        fifteen.read_game(text)
    assert (refusal.value.code, refusal.value.fields["game"]) == ("other-game", "Sixteen")


@pytest.mark.parametrize(
    "text",
    [
        f"sep=;\nlevel;id\n#1;{ID}\n2;{OTHER}\nTotal;2\n",
        f'note,id\n"see {OTHER}\n2x2:1,2,3,0","{ID}"\n4x4: next,"{OTHER}"\n',
        f"id,length\n{ID},26\n{OTHER},3\n",
        "sep=;\n8;2;0\n4;6;1\n3;7;5\n;;\n3;1\n0;2\n",
        f"id\tposition\n1\t8 2 0/4 6 1/3 7 5\n2\t{OTHER}\n",
    ],
)
def test_tables(tmp_path, text):
    (tmp_path / "table").write_text(text)
    assert [position.id for position in fifteen.load(tmp_path / "table")] == [ID, OTHER]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ([8, 2, None], [4, 6, 1], [3, 7, 5], [], [OTHER]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert [position.id for position in fifteen.load(tmp_path / "a.xlsx")] == [ID, OTHER]
