import json

import pytest

import netcore
from netcore import Action, Board, FormatError, Position
from tests.netcore.samples import SMALL, assorted, hexapipes, save_file

START = Position(Board.parse(SMALL))


def test_moves_locks_and_redo_history_come_along():
    game = netcore.read_game(save_file(SMALL, ["A0,0", "L0,0", "JC1,0;F1,1", "A0,1"], position=4))
    assert (game.board, game.played, game.assisted) == (START.board, 3, False)
    assert game.moves == (
        (Action(0, 0, -1, False),),
        (Action(0, 0, 0, True),),
        (Action(1, 0, 1, False), Action(1, 1, 2, False)),
        (Action(0, 1, -1, False),),
    )
    assert game.position == START.turn(0, 0, -1).lock(0, 0).turn(1, 0, 1).turn(1, 1, 2)


def test_a_restart_is_a_move_that_leads_back_to_the_start():
    states = ["A0,0", "L0,0", "C1,0", "F1,1", ("RESTART", "8c23"), "C0,1"]
    assert netcore.read_game(save_file(SMALL, states, position=6)).position == START
    assert netcore.read_game(save_file(SMALL, states)).position == START.turn(0, 1)


def test_his_solver_marks_the_game_unless_that_was_undone():
    states = ["L0,0", ("SOLVE", "S;A0,0;F0,1;A0,1;C1,1;A1,1")]
    game = netcore.read_game(save_file("2x2:8c92", states))
    assert game.assisted
    assert game.position.tiles.tolist() == [[1, 12], [12, 2]]  # a locked tile turns too
    assert not netcore.read_game(save_file("2x2:8c92", states, position=2)).assisted


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_file_reads_as_an_editor_leaves_it(tmp_path, encoding):
    saved = save_file("3x3wb0.2:1avh39ac6a8h", ["A0,0", "L2,2"])
    path = tmp_path / "game"
    path.write_bytes(("\n" + saved.replace("\n", " \r\n\r\n")).encode(encoding))
    game = netcore.read_game(saved)
    assert netcore.read_game(path) == netcore.read_game(path.read_bytes()) == game
    assert [board.id for board in netcore.load(path)] == ["3x3w:1avh39ac6a8h"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (save_file("2x2:1,2,3,0", game="Fifteen"), "of Fifteen, not of Net"),
        (save_file(SMALL, ["A2,0"]), "line 10: the move A2,0 is off the board"),
        (save_file(SMALL, ["A0,0", "Q0,0"]), "line 11: 'Q0,0' is not a move"),
        (save_file(SMALL, ["A0,0"], position=3), "STATEPOS is 3"),
        (save_file(SMALL, ["A0,0"])[:-3], "line 10: the MOVE record is not 4 characters"),
        (save_file(SMALL, ["A0,0"]).rpartition("MOVE")[0], "should hold 2 states, but has 1"),
        (save_file(SMALL).replace("VERSION :1:1", "VERSION :1:2"), "version '2'"),
        (save_file(SMALL).replace("DESC", "DESK"), "no DESC record"),
        (save_file(SMALL) + "and more", "line 10: 'and more' is not"),
        (save_file("2x2:8c1"), "has 4 tiles"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_bad_save_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        netcore.read_game(text)


def test_any_other_source_gives_its_first_board_and_says_how_many_there_are(tmp_path):
    netcore.Pack(assorted()).save(tmp_path / "a.npz")
    for source in (tmp_path / "a.npz", "\n".join(board.id for board in assorted())):
        game = netcore.read_game(source)
        assert (game.board, game.moves, game.count) == (assorted()[0], (), len(assorted()))
    assert netcore.read_game(json.dumps(hexapipes(START.board), indent=2)).position == START
    assert netcore.read_game(f"Hello!\nTry this one: {SMALL}\nBye").position == START


def test_pasted_text_is_never_taken_for_the_name_of_a_file(tmp_path):
    (tmp_path / "a.txt").write_text(SMALL)
    with pytest.raises(FormatError, match="not a Net game ID"):
        netcore.read_game(str(tmp_path / "a.txt"))
