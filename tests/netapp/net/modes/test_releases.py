"""What a player of an earlier release finds after the update."""

from datetime import date

from netapp.net.modes.chapters import JourneyProgress, stages
from netapp.net.modes.days import Daily, Diary
from netapp.store.records import Records
from netapp.store.saves import Saves
from netapp.store.store import Store
from tests.netapp.boards import play_out


def test_a_day_that_was_played_keeps_its_board_its_record_and_the_streak(released):
    store = Store(released(1))
    saves, days = Saves(store), [Daily(date(2027, 1, n), "large") for n in (5, 6, 7)]
    solved, begun, only_opened = (day.slot(saves) for day in days)
    assert solved.game.board == "7x7:29448c95d1ace8b73eec8726de4524b9ebd676395586828c8"
    assert begun.game.board == "7x7:612431854ae99977976d243ceeb18dbe4b339ceac5183c528"
    assert (only_opened.game.board, only_opened.can_undo) == (days[2].puzzle.id, False)
    solved.restart()
    assert days[0].slot(saves).game.board == solved.game.board
    diary = Diary(Records(store))
    assert (int(diary.first_result(days[0]).seconds), diary.streak(date(2027, 1, 6))) == (88, 2)
    store.close()


def test_records_stay_and_an_imported_board_leaves_its_sizes_table(released):
    store = Store(released(1))
    records = Records(store)
    tables = {name: records.table(name).records for name in records.categories()}
    times = {name: [int(record.seconds) for record in table] for name, table in tables.items()}
    assert times == {"net/5x5": [47], "net/brought": [0, 20], "net/daily": [95, 101, 88]}
    store.close()


def test_every_game_choice_and_pack_is_there(released, launch, on_day):
    released(1)
    on_day(date(2027, 1, 8))
    d = launch()
    assert d.shows("hard · squares")
    d.press("Unfinished games")
    for title in "Board 2", "Net 12 × 13", "Net 7 × 7", "Large daily":
        d.press(title)
        assert d.screen.game.history.count
        d.key("escape")
    d.press("Net 7 × 7")
    d.press("More")
    d.press("New board")
    d.wait(lambda: d.screen.game.category == "net/7x7/hard")
    d.restart()
    d.press("Free play")
    d.press("Packs")
    assert d.shows("1 of 100 solved") and d.shows("caf\udce9")
    d.key("escape", "escape")
    d.press("Records")
    d.press("5 × 5 · any level")
    assert (d.shows("0:47"), d.app.store.troubles) == (True, [])


def test_the_stars_of_the_earlier_journey_count_and_open_as_much_of_this_one(released, launch):
    released(2)
    d = launch(reduced_motion=True)
    progress = JourneyProgress(d.app.records)
    assert (progress.total_stars, len(d.app.records.table("net/journey").records)) == (48, 20)
    assert [progress.is_open(stage) for stage in stages()[:21]] == [True] * 20 + [False]
    assert d.shows("48") and d.shows("Step by step 1")
    d.press("Journey")
    play_out(d.screen)
    d.key("escape")
    d.press("Chapters")
    assert d.shows("51") and d.shows("Your 48 stars from the earlier journey")


def test_the_streak_goes_on_and_each_day_that_was_played_keeps_its_board(released, launch, on_day):
    released(2)
    on_day(date(2026, 12, 30))
    d = launch(reduced_motion=True)
    assert d.shows("4 days in a row")
    d.press("Large daily")
    assert d.screen.game.board == "7x7:9a32b1482e5edc2ce93d97caee1423c5bdc9c9633a11b4161"
    assert d.screen.game.history.count
    play_out(d.screen)
    d.wait(lambda: d.shows("5 days in a row"))
    for name in "Done", "Calendar", "Previous month", "30 November", "Large daily":
        d.press(name)
    assert d.screen.game.board == "7x7:1ad76c1466ab72692e19c4bd7b5123b233414e5993cbb23a1"
    assert d.screen.game.solved


def test_the_games_choices_and_starter_pack_of_release_2_are_there(released, launch):
    released(2)
    d = launch(reduced_motion=True)
    d.press("9 × 9")
    assert d.screen.game.board.startswith("hexagonal-8x10:2120100803280221282a")
    d.key("escape")
    d.press("Unfinished games")
    assert d.texts().count("Net 12 × 13") == 1
    assert sum(button.name == "Discard" for button in d.widgets() if hasattr(button, "action")) == 4
    d.key("escape")
    for name in "Free play", "Packs", "Starter pack":
        d.press(name)
    d.wait(lambda: d.shows("Play board 2"))
    assert (d.shows("1 of 100 solved"), d.app.store.troubles) == (True, [])
