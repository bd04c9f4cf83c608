"""What a player of release 1 finds after the update."""

from datetime import date

from netapp.net.modes.days import Diary, puzzle_of, slot_of
from netapp.store.records import Records
from netapp.store.store import Store


def test_a_day_that_was_played_keeps_its_board_its_record_and_the_streak(release_1):
    store = Store(release_1)
    solved, begun, only_opened = (slot_of(store, date(2027, 1, n)) for n in (5, 6, 7))
    assert solved.game.board == "7x7:29448c95d1ace8b73eec8726de4524b9ebd676395586828c8"
    assert begun.game.board == "7x7:612431854ae99977976d243ceeb18dbe4b339ceac5183c528"
    assert (only_opened.game.board, only_opened.can_undo) == (puzzle_of(date(2027, 1, 7)).id, False)
    solved.restart()
    assert slot_of(store, date(2027, 1, 5)).game.board == solved.game.board
    diary = Diary(Records(store))
    assert (int(diary.result(date(2027, 1, 5)).seconds), diary.streak(date(2027, 1, 6))) == (88, 2)
    store.close()


def test_records_stay_and_an_imported_board_leaves_its_sizes_table(release_1):
    store = Store(release_1)
    records = Records(store)
    tables = {name: records.table(name).records for name in records.categories()}
    times = {name: [int(record.seconds) for record in table] for name, table in tables.items()}
    assert times == {"net/5x5": [47], "net/brought": [0, 20], "net/daily": [95, 101, 88]}
    store.close()


def test_every_game_choice_and_pack_is_there(release_1, launch, on_day):
    on_day(date(2027, 1, 8))
    d = launch()
    assert d.shows("hard · squares")
    d.press("Unfinished games")
    for title in "Board 2", "Net 12 × 13", "Net 7 × 7", "Daily board":
        d.press(title)
        assert d.screen.game.history.count
        d.key("escape")
    d.press("Net 7 × 7")
    d.press("New")
    d.wait(lambda: d.screen.game.category == "net/7x7/hard")
    d.restart()
    d.press("Custom")
    recipe = d.screen.recipe
    assert (recipe.size, recipe.walls, recipe.level) == ("12x13w", 10, "medium")
    d.key("escape")
    d.press("Packs")
    assert d.shows("1 of 100 solved") and d.shows("caf\udce9")
    d.key("escape")
    d.press("Records")
    d.press("5 × 5 · any level")
    assert (d.shows("0:47"), d.app.store.troubles) == (True, [])
