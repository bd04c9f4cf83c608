"""Boards from elsewhere."""

import json

import pytest

import netcore
from tests.netapp.boards import made, play_out


def opened(driver):
    driver.wait(lambda: hasattr(driver.screen, "game"))
    return driver.screen.game


def save_file(board, moves, played):
    size, tiles = board.id.split(":")
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")]
    records += [("GAME", "Net"), ("PARAMS", size), ("CPARAMS", size), ("DESC", tiles)]
    records += [("NSTATES", len(moves) + 1), ("STATEPOS", played + 1)]
    records += [("MOVE", move) for move in moves]
    return "".join(f"{key:8}:{len(str(value))}:{value}\n" for key, value in records)


def test_an_id_is_copied_and_pasted_however_a_chat_broke_it(play, monkeypatch):
    d, clipboard = play(), []
    monkeypatch.setattr(d.app.device, "copy", clipboard.append)
    monkeypatch.setattr(d.app.device, "paste", lambda: clipboard[-1])
    d.key("e")
    state = d.screen.game.state
    d.press("More")
    d.press("Copy this board’s ID")
    assert clipboard == [state.board.id]
    clipboard.append(f" {state.board.id[:9].upper()}\n{state.board.id[9:]} ")
    d.key("escape")
    d.press("Free play")
    d.press("Paste an ID")
    assert opened(d).state == state


def test_a_save_file_brings_its_moves_locks_and_redo_history(launch, tmp_path):
    file = tmp_path / "game.sav"
    file.write_text(save_file(made(5), ["C0,0", "L0,0", "A1,0;F2,0", "C3,3"], 3))
    d = launch(str(file), taught=False)
    assert opened(d).state.position == netcore.read_game(file).position
    assert d.screen.game.history.count == 4
    d.press("Redo")
    d.key("e")
    state = d.screen.game.state
    d.restart(str(file))
    assert opened(d).state == state, "the same file again resumes the game"
    assert d.screen.game.repeat


def test_files_come_by_the_picker_and_by_a_drop(launch, tmp_path, monkeypatch):
    d, board, file = launch(), made("4x3"), tmp_path / "поле.json"
    tiles = board.tiles.ravel().tolist()
    file.write_text(
        json.dumps({"grid": "square", "width": 4, "height": 3, "wrap": False, "tiles": tiles})
    )
    monkeypatch.setattr(d.app.device, "pick_file", lambda _title, then, _failed: then(file))
    d.press("Free play")
    d.press("From a file")
    assert opened(d).state.board == board
    d.key("escape")
    d.window_event("on_drop_file", bytes(file), 0, 0)
    assert opened(d).state.board == board


def test_a_pack_opens_as_a_pack(launch, tmp_path):
    netcore.generate(5, 6, seed=1).save(tmp_path / "six.npz", title="Six boards")
    d = launch(str(tmp_path / "six.npz"))
    d.wait(lambda: d.shows("Six boards"))


@pytest.mark.parametrize("solution", ["C0,0;A1,0", "A0,0;C1,0"])
def test_an_ambiguous_board_says_so_and_either_solution_wins(play, solution):
    d = play("2x1w:22")
    assert d.shows("several solutions")
    d.screen.play.move(solution)
    assert d.screen.game.solved


def test_a_board_with_holes_and_a_cross_can_be_played(play):
    d = play("3x3:0101f1010")
    d.tap(d.screen.board.point_of((0, 0)))
    assert not d.screen.game.history.moves
    play_out(d.screen)
    assert d.screen.game.solved


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("2x2:1113", "has no solution"),
        ("5x5:123", "25"),
        ("9x9#12345", "seed"),
        ("no such file.sav", "No such file"),
        ("201x1:" + "1" + "5" * 199 + "4", "sides of up to 200"),
        ("[size=x]\0", "cannot be opened"),
    ],
    ids=["impossible", "short", "seed", "missing", "huge", "markup"],
)
def test_what_cannot_be_played_is_refused_with_the_reason(launch, source, reason):
    d = launch(source)
    d.wait(lambda: d.shows(reason))
    d.press("OK")
    assert d.shows("Daily boards")


def test_a_phone_shares_the_id(play, monkeypatch):
    d, shared = play(), []
    monkeypatch.setattr(d.app.device, "is_phone", True)
    monkeypatch.setattr(d.app.device, "share", lambda text, _title: shared.append(text) or True)
    d.press("More")
    d.press("Share this board")
    assert shared == [d.screen.game.board]
