import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from netapp.fifteen.rules import RULES as FIFTEEN
from netapp.net.rules import RULES as NET
from netapp.store.database import VERSION
from netapp.store.records import Records
from netapp.store.saves import Saves
from netapp.store.settings import Settings
from netapp.store.store import FILE_NAME, Store, Trouble
from tests.netapp.store.counting import RULES, SPEED_RULES

STORES = Path(__file__).with_name("stores")


@pytest.fixture
def opened(tmp_path):
    stores = []

    def open_store(folder=tmp_path):
        stores.append(Store(folder))
        return stores[-1]

    yield open_store
    for store in stores:
        store.close()


@pytest.fixture
def file(tmp_path):
    """A closed store with a setting, a record, and a game at 3 that has a move to redo."""
    store = Store(tmp_path)
    Settings().changed(store, theme="dark")
    slot = Saves(store).slot("sums", RULES)
    slot.deal("99", "sums")
    slot.play("1")
    slot.deal("0", "sums")
    for move in "124":
        slot.play(move)
    slot.undo()
    store.close()
    return tmp_path / FILE_NAME


def edit(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def unfinished(store, pattern):
    return [key for key, _game in Saves(store).unfinished_ids(pattern)]


def plays_on(store):
    slot = Saves(store).slot("sums", RULES)
    Records(store).table("sums")
    Settings.load(store)
    slot.deal("10", "sums")
    slot.play("5")
    return Saves(store).slot("sums", RULES).game.state == 15


def test_every_version_has_a_fixture():
    assert {path.stem for path in STORES.iterdir()} >= {f"v{n + 1}" for n in range(VERSION)}


def test_a_store_of_version_1_opens_whole(tmp_path, opened):
    shutil.copy(STORES / "v1.sqlite", tmp_path / FILE_NAME)
    store = opened()
    assert Settings.load(store) == Settings(theme="dark", language="ru", hold_ms=500, taught=True)
    record = Records(store).table("net/3x3").best
    assert (int(record.seconds), record.moves, record.par) == (31, 1, 1)
    assert record.day == date(2026, 12, 25)
    slot = Saves(store).slot("net/4x4", NET)
    game = slot.game
    assert (game.board, game.par, game.helped) == ("4x4:9d542bc88ab63631", 2, True)
    assert game.history.moves == ["C0,0", "restart", "L1,1", "A2,0;F0,1", "C3,1"]
    assert (game.history.cursor, game.history.count, int(game.clock.seconds)) == (4, 3, 84)
    assert (game.state.position.locks.sum(), game.state.position.tiles[1, 0]) == (1, 8)
    for _ in range(5):
        slot.undo()
    assert slot.game.board == "4x4:9d542bc88ab63632"
    assert store.troubles == []


def test_the_times_of_moves_and_the_view_are_kept_and_a_shown_solution_leaves_no_record(opened):
    store = opened()
    slot = Saves(store).slot("sums", RULES)
    slot.deal("0", "sums", moves=["1"])
    for seconds, move in (5, "2"), (6, "3"), (8, "4"):
        if move == "4":
            slot.undo()
        slot.game.clock.stop_at(seconds)
        slot.play(move)
    slot.game.view = [1.5, 2, 40]
    assert unfinished(store, "sums") == ["sums"]
    slot.game.clock.stop_at(9)
    slot.reveal("93")
    game = Saves(store).slot("sums", RULES).game
    assert (game.move_times, game.view) == ([None, 5, 8, 9], [1.5, 2, 40])
    assert (game.solved, game.revealed, game.helped) == (True, True, True)
    assert (Records(store).table("sums").records, unfinished(store, "sums")) == ([], [])


def test_a_store_of_version_3_opens_whole(tmp_path, opened):
    shutil.copy(STORES / "v3.sqlite", tmp_path / FILE_NAME)
    store = opened()
    assert Settings.load(store) == Settings(theme="dark")
    assert [(one.restarted, one.stars) for one in Records(store).in_slots("c")] == [(True, 2)]
    assert (unfinished(store, "*"), store.troubles) == (["a", "b"], [])


def test_a_store_that_was_played_in_version_3_opens_whole(tmp_path, opened):
    shutil.copy(STORES / "v3-played.sqlite", tmp_path / FILE_NAME)
    saves = Saves(opened())
    assert Settings.load(saves.store) == Settings(theme="dark", sounds=False)
    records = [(one.slot, one.ranked) for one in saves.records.in_slots("*")]
    assert records == [("net/daily/2026-12-29", True), ("fifteen/2x2", True)]
    assert saves.slot("net/daily/2026-12-29", NET).game.board == "2x1:24"
    left = [game.history.moves for _slot, game in saves.unfinished("net/*", NET)]
    assert left == [["A2,2"], ["C0,0", "C1,0"]]
    sliding = saves.slot("fifteen/3x3", FIFTEEN)
    sliding.redo()
    assert Saves(opened()).slot("fifteen/3x3", FIFTEEN).game.state.gap == 0
    shown = saves.slot("net/journey/1", NET)
    shown.restart()
    assert (shown.game.helped, saves.store.troubles) == (True, [])


def test_a_store_of_version_4_opens_whole(tmp_path, opened):
    shutil.copy(STORES / "v4.sqlite", tmp_path / FILE_NAME)
    records = Records(opened())
    abandoned, solved = records.table("speed").records
    assert (abandoned.finished, solved.moves) == (False, 5)
    assert records.solve(solved.game, SPEED_RULES).states == [90, 93, 90, 93, 90, 100]


def test_a_file_that_is_no_store_is_set_aside_untouched(tmp_path, file, opened):
    for number in 1, 2:
        file.write_bytes(b"not a database" * 99 * number)
        store = opened()
        assert store.troubles == [Trouble.DAMAGED]
        assert store.set_aside == tmp_path / f"damaged-{number}.sqlite"
        assert store.set_aside.read_bytes() == b"not a database" * 99 * number
        assert plays_on(store)
        store.close()


def test_no_damage_to_the_bytes_stops_play_or_is_overwritten(tmp_path, file):
    whole, chance = file.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    noticed = 0
    for number in range(300):
        data = bytearray(whole[: chance.randrange(1, len(whole))] if number % 10 == 0 else whole)
        for place in chance.sample(used, 3):
            data[place % len(data)] = chance.randrange(256)
        folder = tmp_path / str(number)
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(data)
        store = Store(folder)
        assert plays_on(store), number
        store.close()
        if Trouble.DAMAGED in store.troubles:
            noticed += 1
            assert store.set_aside.exists()
        shutil.rmtree(folder)
    assert noticed > 150


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'x' WHERE number = 2",
        "DELETE FROM moves WHERE number = 1",
        "UPDATE progress SET cursor = 9",
        "UPDATE progress SET seconds = 'soon'",
        "UPDATE games SET details = '[1'",
    ],
)
def test_a_game_that_makes_no_sense_costs_only_that_game(file, opened, damage):
    edit(file, damage)
    store = opened()
    assert Saves(store).slot("sums", RULES).empty
    assert store.troubles == [Trouble.DAMAGED]
    assert Settings.load(store).theme == "dark"
    assert Records(store).table("sums").best
    with closing(sqlite3.connect(store.set_aside)) as kept:
        assert kept.execute("SELECT board FROM games").fetchall() == [("0",)]


def test_a_setting_that_is_not_known_reads_as_the_default(file, opened):
    store = opened()
    Settings().changed(store, theme="sepia", hold_ms="long")
    assert (Settings.load(store), store.troubles) == (Settings(), [])


def test_the_setting_for_loops_is_read_by_its_name_in_release_1(file, opened):
    store = opened()
    store.put("settings/marks", {"version": 1, "content": "always"})
    assert Settings.load(store).faults == "always"


def test_a_newer_store_is_left_untouched(tmp_path, file, opened):
    edit(file, f"PRAGMA user_version = {VERSION + 1}; DROP TABLE moves")
    before = file.read_bytes()
    store = opened()
    assert plays_on(store)
    store.close()
    assert store.troubles == [Trouble.NEWER]
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]


def test_a_store_that_a_newer_release_takes_over_is_written_no_more(file, opened):
    store = opened()
    edit(file, f"PRAGMA user_version = {VERSION + 1}")
    store.put("late", 1)
    assert (store.troubles, store.get("late")) == ([Trouble.NEWER], 1)
    with closing(sqlite3.connect(file)) as db:
        assert not db.execute("SELECT * FROM documents WHERE key = 'late'").fetchall()


FULL_DISK = """
import resource, signal, sys
from pathlib import Path
from netapp.store.saves import Saves
from netapp.store.store import Store, Trouble
from tests.netapp.store.counting import RULES

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
usual = resource.getrlimit(resource.RLIMIT_FSIZE)
full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
if sys.argv[2] == "from the start":
    full()
store = Store(Path(sys.argv[1]))
slot = Saves(store).slot("sums", RULES)
full()
for _ in range(20):
    slot.play("1")
print(Saves(store).slot("sums", RULES).game.state, *(trouble.name for trouble in store.troubles))
resource.setrlimit(resource.RLIMIT_FSIZE, usual)
slot.play("1")
"""


@pytest.mark.parametrize("when", ["from the start", "in mid-game"])
def test_a_full_disk_is_told_once_and_caught_up_with_later(tmp_path, file, opened, when):
    run = [sys.executable, "-c", FULL_DISK, tmp_path, when]
    told = subprocess.run(run, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[3])
    assert (told.returncode, told.stdout) == (0, "23 UNWRITABLE\n")
    assert Saves(opened()).slot("sums", RULES).game.state == 24


def test_a_folder_that_cannot_be_made_does_not_stop_play(file, opened):
    store = opened(file / "beneath a file")
    assert store.troubles == [Trouble.UNWRITABLE]
    assert plays_on(store)


def test_a_store_that_another_window_holds_is_caught_up_with_in_silence(file, opened):
    store = opened()
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.put("patient", 1)
        assert store.get("patient") == 1
    store.close()
    assert (store.troubles, opened().get("patient")) == ([], 1)
