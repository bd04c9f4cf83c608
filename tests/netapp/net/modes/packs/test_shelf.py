import json
import subprocess
import sys
from pathlib import Path

import pytest

import netcore
from netapp.net.modes.packs.shelf import DOCUMENT, STARTER, Progress, Shelf
from netapp.store.store import Store, Trouble

HERE = Path(__file__).parent
PACK = netcore.Pack(["2x1:11", "2x1:22", "2x1:88"])


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def test_a_version_1_shelf_opens_whole(store):
    store.put(DOCUMENT.key, json.loads((HERE / "shelf-1.json").read_text("utf-8")))
    mine = Shelf(store).progress_of(PACK, Path("moved.npz"))
    assert (mine.place, mine.met) == (2, {0: "aa", 2: "bb"})
    assert Shelf(store).all()[0] == Progress(mine.key, "/packs/mine.npz", "Моё", 3, 2, mine.met)


def test_a_later_releases_shelf_is_left_alone(store):
    store.put(DOCUMENT.key, {"version": 2, "shelves": []})
    shelf = Shelf(store)
    shelf.keep(shelf.progress_of(PACK, Path("a.npz")))
    assert (store.get(DOCUMENT.key), store.troubles) == ({"version": 2, "shelves": []}, [])


@pytest.mark.parametrize(
    "saved", [[], "x", {"version": "1"}, {"version": 1, "content": [{"count": 0, "place": 0}]}]
)
def test_nonsense_is_set_aside(store, saved):
    store.put(DOCUMENT.key, saved)
    assert Shelf(store).all() == []
    assert store.troubles == [Trouble.DAMAGED]


def test_a_file_written_anew_is_a_new_pack(store):
    shelf = Shelf(store)
    old = shelf.progress_of(PACK, Path("a.npz"))
    old.met[0] = "aa"
    shelf.keep(old)
    shelf.keep(shelf.progress_of(PACK[::-1], Path("a.npz")))
    assert [progress.met for progress in shelf.all()] == [{}]


def test_the_next_board_is_found_without_reading_a_huge_pack():
    last = 10**8 - 1
    progress = Progress("", "", "", last + 1, met={last: "a", 0: "b", 1: "c"})
    assert progress.next_unsolved({"a", "b"}, last) == 1


def outline(path):
    pack = netcore.load(path)
    verdicts = [netcore.solve(board) for board in pack]
    assert verdicts == [pack.verdict(place) for place in range(len(pack))]
    assert len(set(pack)) == 100
    return [(board.id.split(":")[0], one.grade) for board, one in zip(pack, verdicts, strict=True)]


def test_the_starter_pack_rises_as_its_command_makes_it(tmp_path):
    shipped = outline(STARTER)
    assert (shipped[0], shipped[-1]) == (("5x5", "easy"), ("7x7w", "hard"))
    command = HERE.parents[4] / "tools" / "make_starter.py"
    subprocess.run([sys.executable, command, tmp_path / "again.npz"], check=True)
    assert outline(tmp_path / "again.npz") == shipped
