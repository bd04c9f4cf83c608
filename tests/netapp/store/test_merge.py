"""Salvage of a damaged store, and the import of another device's."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from netapp.store import database
from netapp.store.documents import Document
from netapp.store.salvage import NotAStoreError, salvage
from netapp.store.settings import Settings
from netapp.store.store import FILE_NAME, Trouble
from tests.netapp.store.counting import RULES, SPEED_RULES
from tests.netapp.store.damage import RECORDS, flipped, kept, well_used
from tests.netapp.store.test_saves import begun, left

GALLERY = Document("gallery", set, merge=lambda ours, theirs: sorted({*ours, *theirs}))


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return well_used(tmp_path_factory.mktemp("used"))


def rows(saves):
    tables = database.tables(database.empty())
    return {table: set(saves.store.read(f"SELECT * FROM {table}")) for table in tables}


def carry(source, target):
    target.take_in(salvage(source.store.image()))


def test_a_flipped_bit_in_a_row_costs_that_row_at_most(image):
    chance = random.Random(1)
    used = [place for place, byte in enumerate(image) if byte]
    for place in chance.sample(used, 60):
        assert kept(flipped(image, place, chance.randrange(8)))[0] >= RECORDS - 1, place


@pytest.mark.parametrize("place", [0, 16, 18, 21, 31, 47, 59, 60, 62, 100, 104])
def test_damage_to_the_first_page_costs_no_record(image, place):
    assert kept(flipped(image, place, 2)) == (RECORDS, 5)


def test_damage_to_the_schema_costs_no_record(image):
    place = image.index(b"TABLE records")
    assert kept(flipped(image, place, 0)) == kept(flipped(image, place + 8, 0)) == (RECORDS, 5)


def test_a_lost_page_costs_only_its_own_rows(image):
    pages = [image[start : start + 4096] for start in range(0, len(image), 4096)]
    of_records = [page for page in pages if b"sumsday/" in page]
    lost = of_records[1]
    assert kept(image.replace(lost, bytes(4096)))[0] == RECORDS - lost.count(b"sumsday/")


def test_moves_in_the_log_are_salvaged_and_the_file_is_kept(window, tmp_path, image):
    (tmp_path / FILE_NAME).write_bytes(image)
    begun(window(), "1", "2")  # and that window is never closed, as after a kill
    damaged = image.replace(b"TABLE records", b"TABLE recorsd")
    (tmp_path / "later").mkdir()
    (tmp_path / "later" / FILE_NAME).write_bytes(damaged)
    log = f"{FILE_NAME}-wal"
    (tmp_path / "later" / log).write_bytes((tmp_path / log).read_bytes())
    saves = window("later")
    assert (saves.store.troubles, saves.store.set_aside.read_bytes()) == (
        [Trouble.DAMAGED],
        damaged,
    )
    assert (left(saves)[0], len(saves.records.in_slots("*"))) == (["1", "2"], RECORDS)


def test_a_new_phone_gets_every_row(window):
    old, new = window("old"), window("new")
    Settings().changed(old.store, theme="dark")
    begun(old, "100", key="speed", rules=SPEED_RULES)
    begun(old, "1")
    begun(old, "2").rest()
    carry(old, new)
    assert rows(new) == rows(old)


def test_an_import_adds_to_what_is_here_and_a_second_one_changes_nothing(window):
    old, new = window("old"), window("new")
    for saves, theme, number in (old, "dark", 1), (new, "light", 2):
        Settings().changed(saves.store, theme=theme)
        GALLERY.write(saves.store, [number])
        begun(saves, str(100 - number), board=str(number))
        slot = begun(saves, str(number))
    carry(old, new)
    assert (Settings.load(new.store).theme, GALLERY.read(new.store)) == ("light", {1, 2})
    assert (slot.game.state, left(new), len(new.records.in_slots("*"))) == (2, [["2"], ["1"]], 2)
    before = rows(new)
    carry(old, new)
    assert (GALLERY.read(new.store), rows(new)) == ({1, 2}, before)


@pytest.mark.parametrize(
    ("there", "here", "unfinished"),
    [("2", "", ["12"]), ("", "3", ["13"]), ("2", "3", ["12", "13"]), (["99"], "", [])],
)
def test_a_game_that_went_on_elsewhere_loses_no_move(window, there, here, unfinished):
    old, new = window("old"), window("new")
    begun(old, "1").rest()
    carry(old, new)
    slots = [saves.slot("sums", RULES) for saves in (old, new)]
    slots[0].mark_helped()
    for slot, moves in zip(slots, (there, here), strict=True):
        for move in moves:
            slot.play(move)
    for _ in range(2):
        carry(old, new)
        assert sorted(map("".join, left(new))) == unfinished
        assert slots[1].game.helped


def test_a_day_that_was_played_elsewhere_takes_the_place_of_one_that_was_only_dealt(window):
    old, new = window("old"), window("new")
    begun(old, "5")
    slot = begun(new, board="50")
    carry(old, new)
    assert slot.game.state == 5


@pytest.mark.parametrize("file", sorted(Path(__file__).with_name("stores").iterdir()), ids=str)
def test_a_store_of_any_release_is_imported_as_it_would_open(window, tmp_path, file):
    (tmp_path / FILE_NAME).write_bytes(file.read_bytes())
    new = window("new")
    new.take_in(salvage(file.read_bytes()))
    assert rows(new) == rows(window())


def test_what_is_no_store_or_a_newer_one_is_refused(image):
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("CREATE TABLE records (title)")
        for content in b"", b"4x4:48225b3556d73a64", bytes(9000), other.serialize():
            with pytest.raises(NotAStoreError):
                salvage(content)
    with pytest.raises(database.NewerError):
        salvage(image[:63] + bytes([database.VERSION + 1]) + image[64:])


def test_a_damaged_import_costs_nothing_that_is_here(window, tmp_path, image):
    (tmp_path / FILE_NAME).write_bytes(image)
    saves, chance = window(), random.Random(3)
    records, used = rows(saves)["records"], [place for place, byte in enumerate(image) if byte]
    for _ in range(20):
        damaged = image
        for place in chance.sample(used, 40):
            damaged = flipped(damaged, place, chance.randrange(8))
        saves.take_in(salvage(damaged))
        assert saves.store.troubles == []
    assert records <= rows(saves)["records"]
    assert left(saves).count(["1", "2", "3"]) >= 5
