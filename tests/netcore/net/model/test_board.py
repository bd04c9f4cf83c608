import pickle
import subprocess
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given, settings

import netcore
from netcore import Board, FormatError
from tests.netcore.net.trees import boards
from tests.netcore.samples import SMALL, plain_id
from tests.system import find, needs

WALLED = "3x3w:1avh39ac6a8h"


@settings(max_examples=150)
@given(boards())
def test_an_id_is_spelt_plainly_and_reads_back(board):
    assert board.id == plain_id(board)
    assert Board.parse(board.id) == board


def test_tiles_and_walls_are_where_the_id_puts_them():
    board = Board.parse("3x2:1v2h4 8c3")
    assert board.tiles.tolist() == [[1, 2, 4], [8, 12, 3]]
    assert board.walls.tolist() == [[1, 4 + 8, 0], [0, 2, 0]]


@pytest.mark.parametrize(
    "pasted",
    [
        WALLED.upper(),
        "3×3w:1avh39ac6a8h",
        "3w:1avh39ac6a8h",
        "3x3wb0.25a:1avh39ac6a8h",
        "3x3wb1e-05:1ahv39ac6a8hh",
        "003x03w:1avh39ac6a8h",
        " 3 x 3 w : 1av h39\r\n> ac6\u200b\u00a0a8h\n",
        f"“{WALLED}”.",
        f"`{WALLED}`",
        f"https://example.org/puzzles/js/net.html#{WALLED}",
        f"<https://example.org:8080/net.html?a=1#{quote(WALLED)}>",
        f"example.org/net#{quote('3×3w:1avh39 ac6a8h')}",
        f"sgtpuzzles:net:{WALLED}",
    ],
)
def test_an_id_reads_however_it_was_pasted(pasted):
    assert Board.parse(pasted).id == WALLED
    assert netcore.read_game(pasted).board.id == WALLED


def test_a_wall_on_the_border_is_dropped_unless_the_board_wraps():
    assert Board.parse("2x2:8hcv1h2vh").id == "2x2:8hc12"
    assert Board.parse("2x2w:8hcv1h2vh").id == "2x2w:8hcv1h2vh"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Net game ID"),
        ("hello", "not a Net game ID"),
        ("٢x٢:8c23", "not a Net game ID"),
        ("2x2:8c1", "has 4 tiles, but this ID has 3"),
        ("2x2:8c122", "has 4 tiles, but this ID has 5"),
        ("2x2:8cg2", "tile 3 is 'g'"),
        ("2x2:v8c23", "tile 1 is 'v'"),
        ("0x2:", "sides are from 1 to 1000"),
        ("1001x1:0", "sides are from 1 to 1000"),
        pytest.param("9" * 5000 + "x2:0", "sides are from 1 to 1000", id="huge"),
        ("9x9#12345", "seed .* Game > Specific"),
        ("https://example.org/net.html#9x9w%2312345", "seed"),
        ("2x2:1,2,3,0", "Fifteen"),
        ("sgtpuzzles:mines:2x2:8c23", "link to Mines"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        Board.parse(text)


def test_the_largest_board_reads_back():
    grids = np.random.default_rng(1).integers(0, 16, (2, 1000, 1000))
    board = Board(grids[0], wrap=True, walls=grids[1])
    assert Board.parse(board.id) == board


@pytest.mark.parametrize("tiles", [[], [1, 2], [[1], [1, 2]], [[16]], [[-1]], [[1.0]], [["1"]]])
def test_a_board_checks_its_tiles(tiles):
    with pytest.raises(FormatError):
        Board(tiles)


def test_a_board_is_immutable_even_after_pickling():
    given_tiles = np.array([[8, 12], [2, 3]])
    board = Board(given_tiles)
    given_tiles[0, 0] = 0
    copy = pickle.loads(pickle.dumps(board))
    assert {board, copy} == {Board.parse(SMALL)}
    assert not copy.tiles.flags.writeable


def test_str_draws_the_board():
    assert len(str(Board.parse(WALLED)).splitlines()) > 3


def test_the_server_is_the_tile_nearest_to_a_hole_in_the_centre():
    assert Board.parse("3x3:000 101 010").server == (0, 1)


@needs("sgt-net")
def test_simon_tathams_net_accepts_our_ids_and_we_accept_his():
    requests = [("5", 0), ("13x11", 0), ("7x7w", 0), ("6x5", 0.5), ("5x6w", 0.3)]
    ours = [
        b.id for size, walls in requests for b in netcore.generate(size, 4, seed=1, walls=walls)
    ]
    command = [find("sgt-net"), "--print", "1x1"]
    printed = subprocess.run(command, input="\n".join(ours) + "\n", text=True, capture_output=True)
    assert (printed.returncode, printed.stderr) == (0, "")
    assert printed.stdout.count("%%Page:") == len(ours)

    command = [find("sgt-net"), "--generate", "5", "7x7wb0.2#1"]
    his = subprocess.run(command, text=True, capture_output=True, check=True).stdout.split()
    assert [Board.parse(game_id).id for game_id in his] == his
