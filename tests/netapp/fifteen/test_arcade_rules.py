import json
import shutil
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest

from netapp.fifteen.modes.arcade import levels, scores
from netapp.fifteen.modes.arcade.levels import Surprise
from netapp.fifteen.modes.arcade.run import Event, Run
from netapp.fifteen.modes.arcade.saved import Phase
from netapp.fifteen.modes.arcade.scores import League, Score
from netapp.fifteen.rules import RULES
from netapp.store import database
from netapp.store.records import Records
from netapp.store.saves import Saves
from netapp.store.settings import Settings
from netapp.store.store import Store, Trouble
from netcore import fifteen
from netcore.fifteen import Position
from tests.netapp.fifteen.playing import shortest, spend, surprise

SAVED = json.loads(Path(__file__).with_name("arcade-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def play(run, moves):
    return [event for move in moves for event in run.slide(run.position.play(move).gap)]


def at_level(store, level, **options):
    run = Run.begin(Saves(store), level=level, **options)
    run.show_board()
    surprise(run, "none")
    return run


def test_each_level_is_longer_and_has_less_time():
    for before, level in pairwise(levels.TABLE):
        assert level.length > before.length
        assert before.seconds > level.seconds > level.hard_seconds < before.hard_seconds
    assert levels.TABLE[-1].seconds == 40
    assert all(level.hard_seconds < 30 for level in levels.TABLE[-4:])


def test_the_first_level_already_asks_for_a_move_every_two_seconds():
    first = levels.TABLE[0]
    deals = (fifteen.deal(distance=first.length) for _ in range(50))
    assert fmean(len(fifteen.solve(p, method="ahrens").moves) for p in deals) > first.seconds / 2


def test_deals_of_one_length_differ():
    deals = {levels.deal(14) for _ in range(5)}
    assert [len(shortest(position)) for position in deals] == [14] * 5


def test_a_shuffle_that_is_too_short_for_its_level_is_passed_over(monkeypatch):
    shuffles = [fifteen.deal(), Position.goal().play("RD")]
    monkeypatch.setattr(fifteen, "deal", shuffles.pop)
    assert len(shortest(levels.deal(14))) == 14


def test_the_countdown_starts_when_the_board_is_shown(store):
    run = Run.begin(Saves(store))
    run.resume()
    assert play(run, shortest(run.position)[0]) == []
    assert (run.clock.running, run.history.count, run.seconds_left) == (False, 0, 60)
    run.show_board()
    assert run.clock.running


def test_points_are_for_time_left_and_for_moves_near_the_shortest(store):
    run = at_level(store, 3)
    moves = shortest(run.position)
    there_and_back = moves[0] + moves[0].translate(str.maketrans("UDLR", "DURL"))
    run.clock.stop_at(16)
    assert play(run, there_and_back * 10 + moves) == [Event.WON]
    assert run.terms.award == (40 * 10 * 3, round(1000 * len(moves) / (len(moves) + 20)), 0)
    assert (run.standing.score, scores.gallery(store)) == (sum(run.terms.award), {3})


def test_a_whole_run_ends_with_points_for_its_lives(store):
    run = Run.begin(Saves(store), hard=True)
    for number, level in enumerate(levels.TABLE, 1):
        assert (run.standing.level, run.terms.limit) == (number, level.hard_seconds)
        assert len(shortest(run.position)) == run.terms.shortest == level.length
        run.show_board()
        surprise(run, "none")
        play(run, shortest(run.position))
        run.go_on()
    assert (run.phase, run.completed, run.standing.lives) == (Phase.OVER, True, 3)
    assert run.terms.award.lives == 3000
    run.close("Ada")
    assert [(one.name, one.finished) for one in scores.table(store, League.HARD)] == [("Ada", True)]
    assert (scores.table(store, League.USUAL), Run.load(Saves(store))) == ([], None)
    assert len(scores.gallery(store)) == 12


def test_running_out_costs_a_life_and_deals_the_level_again(store):
    run = Run.begin(Saves(store))
    for lives in (2, 1, 0):
        run.show_board()
        board = run.position
        spend(run, 300)
        assert play(run, shortest(board)[0]) == [Event.TIME_UP]
        assert (run.standing.level, run.standing.lives, run.history.count) == (1, lives, 0)
        assert (run.position != board) == bool(lives)
    assert (run.phase, run.place()) == (Phase.OVER, None)


def test_time_never_stops_an_immortal_who_signs_a_table_of_their_own(store):
    for number in range(scores.PLACES):
        scores.add(store, League.IMMORTAL, Score(str(number), "Ada", 9999, 12, "2026-12-25", True))
    run = at_level(store, 12, immortal=True, hard=True)
    board = run.position
    spend(run, 999)
    assert (run.check_time(), run.position, run.standing.lives) == ([], board, 3)
    assert (play(run, shortest(board)), run.terms.award.time) == ([Event.WON], 0)
    run.go_on()
    Run.load(Saves(store)).close("Sam")
    signed = scores.table(store, League.IMMORTAL)
    assert (len(signed), signed[0].name, signed[0].finished) == (scores.PLACES, "Sam", True)
    assert scores.table(store, League.HARD) == scores.table(store, League.USUAL) == []


@pytest.mark.parametrize("level", [1, 2])
def test_coached_and_continued_runs_stay_out_of_the_tables(store, level):
    run = at_level(store, level)
    if level == 1:
        run.mark_coached()
    play(run, shortest(run.position))
    run.give_up()
    Run.load(Saves(store)).close("Ada")
    assert (run.standing.score > 0, scores.reached(store)) == (True, level + 1)
    assert [scores.table(store, league) for league in League] == [[], [], []]


@pytest.mark.parametrize(("take_back", "extra"), [(Run.undo, 40), (Run.restart, 20)])
def test_a_move_that_is_taken_back_still_counts(store, take_back, extra):
    run = at_level(store, 1)
    moves = shortest(run.position)
    for _ in range(20):
        play(run, moves[0])
        take_back(run)
    play(run, moves)
    assert (run.history.count, run.terms.award.moves) == (18 + extra, round(18000 / (18 + extra)))


def test_surprises_differ_in_kind_and_in_their_moment(store):
    drawn = [Run.begin(Saves(store)).terms for _ in range(8)]
    assert len({(terms.surprise, terms.due) for terms in drawn}) > 2
    assert {levels.draw_surprise(60)[0] for _ in range(1000)} == set(Surprise)


def test_a_tile_that_is_astray_is_chosen_when_its_gift_is_due_and_gives_time_once(store):
    run = at_level(store, 2)
    surprise(run, "time")
    assert (run.check_time(), run.gift_tile, run.surprise) == ([], 0, Surprise.NONE)
    run.clock.stop_at(5)
    assert run.check_time() == [Event.GIFT_OFFERED]
    tile, moves = run.gift_tile, shortest(run.position)
    assert run.position.tiles[tile - 1] != tile
    events = play(run, moves[:-1])
    run.restart()
    assert events + play(run, moves) == [Event.TIME_GIVEN, Event.WON]
    assert (run.seconds_left + run.clock.seconds, run.gift_tile) == (pytest.approx(58 + 10), 0)


@pytest.mark.parametrize(("had", "seconds", "lives"), [(3, 5, 4), (3, 20, 3), (5, 5, 5)])
def test_a_spare_life_must_be_fetched_while_it_is_offered(store, had, seconds, lives):
    run = at_level(store, 4)
    surprise(run, "life")
    run.slot.game.details["standing"]["lives"] = had
    run.clock.stop_at(seconds)
    play(run, shortest(run.position))
    assert run.standing.lives == lives


def test_a_second_window_neither_erases_moves_nor_takes_a_second_life(store, tmp_path):
    run = at_level(store, 1)
    with closing(Store(tmp_path)) as other:
        idle = Run.load(Saves(other))
        play(run, shortest(run.position)[:3])
        idle.slot.save()
        assert Run.load(Saves(store)).history.count == 3
        for window in run, idle:
            spend(window, 999)
        assert (run.check_time(), idle.check_time()) == ([Event.TIME_UP], [])
        assert (idle.standing.lives, idle.position) == (2, run.position)


def test_an_import_adds_its_scores_and_pictures(store, tmp_path):
    with closing(Store(tmp_path / "other")) as other:
        for one, name, points in (store, "Ada", 1), (other, "Sam", 2):
            scores.add(one, League.USUAL, Score(name, name, points, 1, "2026-12-25", False))
            scores.add_to_gallery(one, points)
    for _ in range(2):
        with closing(database.in_memory(other.path)) as theirs:
            Saves(store).take_in(theirs)
        assert [score.name for score in scores.table(store, League.USUAL)] == ["Sam", "Ada"]
        assert scores.gallery(store) == {1, 2}


def test_the_table_keeps_the_best_ten_and_each_run_once(store):
    for points in [*range(100, 1300, 100), 1200]:
        scores.add(store, League.USUAL, Score(str(points), "Ada", points, 1, "2026-12-25", False))
    assert [score.points for score in scores.table(store, League.USUAL)] == list(
        range(1200, 200, -100)
    )
    assert [scores.place(store, League.USUAL, n) for n in (1201, 1200, 301, 300)] == [
        1,
        2,
        10,
        None,
    ]
    assert scores.tidy_name("  [b]Ада\0\n Лавлейс, графиня") == "[b]Ада Лавлейс,"


def test_what_the_first_release_saved_opens_whole(store):
    for key, document in SAVED.items():
        store.put(key, document)
    run = Run.load(Saves(store))
    assert (run.standing.level, run.standing.lives, run.standing.score) == (2, 2, 2310)
    assert (run.phase, run.seconds_left, run.terms.gift_taken) == (
        Phase.PLAYING,
        250 + 15 - 12.5,
        True,
    )
    assert run.position == Position.parse(SAVED["fifteen/arcade"]["content"]["board"]).slide(3)
    assert scores.table(store, League.USUAL) == [("a1", "Ada", 6135, 3, "2026-12-25", False)]
    assert scores.table(store, League.HARD) == [("b2", "Noyes", 900, 2, "2026-12-24", False)]
    assert (scores.gallery(store), store.troubles) == ({1, 2}, [])


def test_a_store_of_release_1_opens_whole_and_its_level_keeps_its_terms(tmp_path):
    shutil.copy(Path(__file__).with_name("release-1.sqlite"), tmp_path / "netapp.sqlite")
    store = Store(tmp_path)
    Run.load(Saves(store))
    run = Run.load(Saves(store))
    assert (run.standing.level, run.standing.lives, run.standing.score) == (12, 5, 32750)
    assert run.position.id == "4x4:1,2,3,4,5,6,7,0,9,10,11,8,13,14,15,12"
    assert (run.seconds_left, run.terms.gift_tile, run.history.count) == (28 + 15 - 9.5, 7, 39)
    assert (play(run, "UU"), run.terms.shortest) == ([Event.WON], 41)
    run.go_on()
    run.close("Sam")
    names = [[(one.name, one.finished) for one in scores.table(store, table)] for table in League]
    assert names == [[("Ada", False)], [("Sam", True), ("Ноэс", False)], []]
    assert [one.points for one in scores.table(store, League.USUAL)] == [48950]
    game = Saves(store).slot("fifteen/4x4", RULES).game
    assert game.state.id == "4x4:5,12,4,13,2,10,15,1,9,3,7,14,11,8,0,6"
    assert (game.clock.seconds, game.history.can_redo) == (7.25, True)
    records = Records(store).table("fifteen/4x4").records
    assert [(one.seconds, one.moves, one.par) for one in records] == [
        (41.237, 63, 63),
        (35.5, 49, 49),
    ]
    assert (Settings.load(store).player_name, scores.reached(store), store.troubles) == (
        "Ада",
        12,
        [],
    )
    store.close()


def test_a_store_of_release_2_opens_whole(tmp_path):
    shutil.copy(Path(__file__).with_name("release-2.sqlite"), tmp_path / "netapp.sqlite")
    with closing(Store(tmp_path)) as store:
        Run.load(Saves(store))  # the second load reads it from its slot
        run, records = Run.load(Saves(store)), Records(store)
        assert (run.standing.level, run.standing.score, run.phase) == (4, 9700, Phase.PLAYING)
        assert run.position.id == "4x4:9,5,1,4,2,11,3,8,13,7,0,12,10,6,14,15"
        assert (run.seconds_left, run.history.count, run.ranked) == (149.5, 2, True)
        assert (run.surprise, run.gift_tile, run.terms.until) == (Surprise.LIFE, 10, 90)
        run.resume()
        assert run.clock.running
        assert [one[1:3] for one in scores.table(store, League.HARD)] == [("Ноэс", 2450)]
        game = Saves(store).slot("fifteen/4x4", RULES).game
        assert game.state.id == "4x4:3,14,2,6,9,1,4,8,15,12,13,11,0,10,5,7"
        assert (game.clock.seconds, game.history.can_redo) == (7.25, True)
        assert {c: [r.seconds for r in records.table(c).ranking] for c in records.categories()} == {
            "fifteen/4x4": [35.5, 41.25],
            "fifteen/brought/2x2": [1.5],
            "fifteen/brought/5x5": [200],
        }
        settings = Settings.load(store)
        assert (settings.sounds, settings.arcade_hard, scores.reached(store)) == (False, True, 4)
        assert store.troubles == []


def damaged(content, nonsense):
    """The content with the nonsense in each place in turn."""
    yield nonsense
    for key, value in content.items() if isinstance(content, dict) else ():
        yield from (content | {key: each} for each in damaged(value, nonsense))


def plays_or_is_set_aside(store):
    store.troubles.clear()
    if run := Run.load(Saves(store)):
        play(run, fifteen.solve(run.position, method="ahrens").moves)
        assert run.phase is Phase.WON
        run.slot.clear()
    else:
        assert (store.troubles, store.set_aside.exists()) == ([Trouble.DAMAGED], True)


@pytest.mark.parametrize("nonsense", [None, -1, 1e999, "x", [], [[]], {}, {"a": 1}])
def test_a_damaged_run_is_set_aside_or_else_still_plays(store, nonsense):
    for content in damaged(SAVED["fifteen/arcade"]["content"], nonsense):
        store.put("fifteen/arcade", {"version": 1, "content": content})
        plays_or_is_set_aside(store)
    for details in damaged(at_level(store, 1).slot.game.details, nonsense):
        at_level(store, 1)
        store.execute("UPDATE games SET details = ?", json.dumps(details))
        plays_or_is_set_aside(store)


@pytest.mark.parametrize("board", [Position.goal().id, "2x2:1,2,0,3"])
def test_a_run_on_a_board_that_no_level_deals_is_set_aside(store, board):
    Run.begin(Saves(store))
    store.execute("UPDATE games SET board = ?", board)
    assert (Run.load(Saves(store)), store.troubles) == (None, [Trouble.DAMAGED])
