"""No way of opening a game twice loses a move, and progress moves between devices."""

import pytest

import netcore
from netapp.fifteen.rules import RULES as SLIDING
from netapp.net import names
from netapp.net.rules import RULES, turn
from netapp.store.saves import Saves
from netapp.store.store import Store
from tests.netapp.boards import made, play_out, turns_left


@pytest.fixture
def other_window(tmp_path):
    store = Store(tmp_path / "home")
    yield Saves(store)
    store.close()


def exported(driver, monkeypatch, folder):
    files = []

    def save_file(_title, name, content, saved, _failed):
        files.append(folder / name)
        files[0].write_bytes(content)
        saved(name)

    monkeypatch.setattr(driver.app.device, "save_file", save_file)
    driver.app.visit("settings")
    driver.frames()
    driver.press("Export progress")
    assert driver.shows(f"Saved as {files[0].name}")
    return files[0]


def choose_to_import(driver, monkeypatch, file):
    monkeypatch.setattr(driver.app.device, "pick_file", lambda _title, then, _failed: then(file))
    driver.app.visit("settings")
    driver.frames()
    driver.press("Import progress")
    driver.wait(lambda: driver.shows("OK"))


def test_a_pack_that_is_dropped_twice_keeps_every_move(launch, tmp_path, other_window):
    file = tmp_path / "six.npz"
    netcore.generate(5, 6, seed=1).save(file)
    d = launch(reduced_motion=True)
    for moves in 1, 30:
        d.window_event("on_drop_file", bytes(file), 0, 0)
        d.wait(lambda: d.shows("board 1"))
        d.press(next(text for text in d.texts() if "board 1" in text))
        d.wait(lambda: hasattr(d.screen, "game"))
        d.key(*"l" * moves, frames=0)
    key = d.screen.slot.key
    while len(d.app.navigator.stack) > 1:
        d.key("escape")
    assert len(other_window.slot(key, RULES).game.history.moves) == 31


def test_an_idle_window_comes_to_show_the_other_s_moves(play, other_window):
    d = play()
    d.key("e")
    busy = other_window.slot(d.screen.slot.key, RULES)
    for move in "C0,0", "C1,0":
        busy.play(move)
        d.wait(lambda: d.screen.state == busy.game.state)
    d.key("e")
    d.restart(made(5).id)
    d.wait(lambda: hasattr(d.screen, "game"))
    assert d.screen.game.history.moves[1:] == ["C0,0", "C1,0", d.screen.game.history.moves[0]]


@pytest.mark.parametrize("way", ["settings", "drop"])
def test_a_new_phone_gets_the_records_games_and_settings(play, tmp_path, monkeypatch, way):
    d = play(made(4), hold_ms=500)
    play_out(d.screen)
    d.restart(made(5).id)
    d.wait(lambda: hasattr(d.screen, "game"))
    d.key("e", "l")
    state = d.screen.state
    for key, cells in ("fifteen/lesson", "8"), ("fifteen/ahead", "6"):  # won and left, in no list
        slot = d.app.saves.slot(key, SLIDING)
        slot.deal("3x3:1,2,3,4,5,6,7,0,8", "")
        slot.play(cells)
    lesson = d.app.saves.slot(names.LESSON, RULES)
    lesson.deal(made(3).id, "lesson")
    for tile, steps in turns_left(lesson.game.state):
        lesson.play(turn(tile, steps))
    records = d.app.records.in_slots("*")
    assert len(records) == 3
    file = exported(d, monkeypatch, tmp_path)

    monkeypatch.setenv("NETAPP_HOME", str(tmp_path / "new phone"))
    d.restart()
    d.app.change(language="en")
    if way == "drop":
        d.window_event("on_drop_file", bytes(file), 0, 0)
        assert not d.app.records.in_slots("*"), "a file that arrives unasked waits for a yes"
        d.press("Import")
    else:
        choose_to_import(d, monkeypatch, file)
    d.wait(lambda: d.shows("New solved games: 1\nNew unfinished games of Net: 1"))
    assert (d.app.records.in_slots("*"), d.app.settings.hold_ms) == (records, 500)
    assert [game.state for _slot, game in d.app.saves.unfinished("net/*", RULES)] == [state]


def test_a_file_that_holds_no_progress_is_refused(launch, tmp_path, monkeypatch):
    d, file = launch(), tmp_path / "pack.npz"
    netcore.generate(5, 6, seed=1).save(file)
    choose_to_import(d, monkeypatch, file)
    assert d.shows("This file holds no progress")
