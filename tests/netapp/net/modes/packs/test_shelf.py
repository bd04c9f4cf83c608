import json
from pathlib import Path

import pytest

import netcore
from netapp.net.modes.packs.shelf import DOCUMENT, Progress, Shelf, key_of, progress_of
from netapp.store.records import fingerprint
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
    mine = Progress(key_of(PACK), "/packs/mine.npz", "Моё", 3, 2, {0: "aa", 2: "bb"})
    assert Shelf(store).all()[0] == mine
    assert progress_of(PACK, Path("moved.npz"), "", [mine], set()).place == 2


def test_a_later_releases_shelf_is_left_alone(store):
    store.put(DOCUMENT.key, {"version": 2, "shelves": []})
    shelf = Shelf(store)
    shelf.keep(progress_of(PACK, Path("a.npz"), "", [], set()))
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
    old = progress_of(PACK, Path("a.npz"), "", [], set())
    old.met[0] = "aa"
    shelf.keep(old)
    shelf.keep(progress_of(PACK[::-1], Path("a.npz"), "", shelf.all(), set()))
    assert [progress.met for progress in shelf.all()] == [{}]


def test_the_next_board_is_found_without_reading_a_huge_pack():
    last = 10**8 - 1
    progress = Progress("", "", "", last + 1, met={last: "a", 0: "b", 1: "c"})
    assert progress.next_unsolved({"a", "b"}, last) == 1


@pytest.mark.parametrize("count", [40, 6000])
def test_a_pack_that_gains_a_board_keeps_its_tally(count):
    before = netcore.generate("4x4", count, seed=1)
    solved = {fingerprint(board.id) for board in before[: count // 2]}
    known = Progress(key_of(before), "/packs/a.npz", "a", count, met={0: fingerprint(before[0].id)})
    after = netcore.Pack([PACK[0], *before])
    progress = progress_of(after, Path("/packs/a.npz"), "a", [known], solved)
    assert progress.solved(solved) == set(range(1, count // 2 + 1))
