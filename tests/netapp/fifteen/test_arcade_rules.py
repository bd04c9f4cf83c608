import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from netapp.fifteen.modes.arcade import levels, scores
from netapp.fifteen.modes.arcade.run import Event, Phase, Run
from netapp.fifteen.modes.arcade.scores import League, Score
from netapp.fifteen.rules import RULES
from netapp.store.records import Records
from netapp.store.settings import Settings
from netapp.store.slot import Slot
from netapp.store.store import Store, Trouble
from netcore import fifteen
from netcore.fifteen import Position
from tests.netapp.fifteen.playing import shortest, spend

SAVED = json.loads(Path(__file__).with_name("arcade-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def play(run, moves):
    return [event for move in moves for event in run.slide(run.position.play(move).gap)]


def at_level(store, level, **options):
    run = Run.begin(store, level=level, **options)
    run.show_board()
    run.clock.stop_at(0)
    return run


@pytest.mark.parametrize(("limit", "last"), [("seconds", 40), ("seconds_1996", 28)])
def test_each_level_is_longer_and_has_less_time_even_with_its_gift(limit, last):
    for before, level in pairwise(levels.TABLE):
        assert level.length > before.length
        assert getattr(level, limit) + level.gift_seconds < getattr(before, limit)
    first, final = levels.TABLE[0], levels.TABLE[-1]
    assert (getattr(first, limit), first.length) == (300, 10)
    assert getattr(final, limit) + final.gift_seconds == last


def test_deals_of_one_length_differ():
    deals = {levels.deal(14) for _ in range(5)}
    assert [len(shortest(position)) for position in deals] == [14] * 5


def test_a_shuffle_that_is_too_short_for_its_level_is_passed_over(monkeypatch):
    shuffles = [fifteen.deal(), Position.goal().play("RD")]
    monkeypatch.setattr(fifteen, "deal", shuffles.pop)
    assert len(shortest(levels.deal(14))) == 14


def test_the_countdown_starts_when_the_board_is_shown(store):
    run = Run.begin(store)
    run.resume()
    assert play(run, shortest(run.position)[0]) == []
    assert (run.clock.running, run.history.count, run.seconds_left) == (False, 0, 300)
    run.show_board()
    assert run.clock.running


def test_points_are_for_time_left_and_for_moves_near_the_shortest(store):
    run = at_level(store, 3)
    moves = shortest(run.position)
    there_and_back = moves[0] + moves[0].translate(str.maketrans("UDLR", "DURL"))
    run.clock.stop_at(110)
    assert play(run, there_and_back * 10 + moves) == [Event.WON]
    assert run.award == (100 * 5 * 3, round(1000 * len(moves) / (len(moves) + 20)), 0)
    assert (run.standing.score, scores.gallery(store)) == (sum(run.award), {3})


def test_a_whole_run_ends_with_points_for_its_lives(store):
    run = Run.begin(store, harsh=True)
    for number, level in enumerate(levels.TABLE, 1):
        assert (run.standing.level, run.limit) == (number, level.seconds_1996)
        assert len(shortest(run.position)) == run.deal.shortest == level.length
        run.show_board()
        run.clock.stop()
        play(run, shortest(run.position))
        run.go_on()
    assert (run.phase, run.completed, run.standing.lives) == (Phase.OVER, True, 5)
    assert run.award.lives == 5000
    run.close("Ada")
    assert [(one.name, one.finished) for one in scores.table(store, League.HARSH)] == [
        ("Ada", True)
    ]
    assert (scores.table(store, League.USUAL), Run.load(store)) == ([], None)
    assert len(scores.gallery(store)) == 12


def test_running_out_costs_a_life_and_deals_the_level_again(store):
    run = Run.begin(store)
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
    run = at_level(store, 12, immortal=True, harsh=True)
    board = run.position
    spend(run, 999)
    assert (run.check_time(), run.position, run.standing.lives) == ([], board, 3)
    assert (play(run, shortest(board)), run.award.time) == ([Event.WON], 0)
    run.go_on()
    Run.load(store).close("Sam")
    signed = scores.table(store, League.IMMORTAL)
    assert (len(signed), signed[0].name, signed[0].finished) == (scores.PLACES, "Sam", True)
    assert scores.table(store, League.HARSH) == scores.table(store, League.USUAL) == []


@pytest.mark.parametrize("level", [1, 2])
def test_coached_and_continued_runs_stay_out_of_the_tables(store, level):
    run = at_level(store, level)
    if level == 1:
        run.mark_coached()
    play(run, shortest(run.position))
    run.give_up()
    Run.load(store).close("Ada")
    assert (run.standing.score > 0, scores.reached(store)) == (True, level + 1)
    assert [scores.table(store, league) for league in League] == [[], [], []]


def test_a_tile_gives_time_once(store):
    run = at_level(store, 2)
    tile, moves = run.gift_tile, shortest(run.position)
    assert run.position.tiles[tile - 1] != tile
    assert play(run, moves[:-1]) in ([Event.TIME_GIVEN], [])
    run.restart()
    play(run, moves)
    assert (run.seconds_left, run.gift_tile) == (250 + 15, None)


@pytest.mark.parametrize(("had", "seconds", "lives"), [(3, 89, 4), (3, 90, 3), (5, 0, 5)])
def test_a_spare_life_must_be_fetched_before_half_time(store, had, seconds, lives):
    run = at_level(store, 4)
    run.standing.lives = had
    run.clock.stop_at(seconds)
    play(run, shortest(run.position))
    assert run.standing.lives == lives


def test_fog_lasts_a_moment(store):
    run = at_level(store, 3)
    foggy = []
    for second in range(run.limit):
        run.clock.stop_at(second)
        foggy += [second] * run.foggy
    assert foggy == [15, 16, 17, 18]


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
    run = Run.load(store)
    assert (run.standing.level, run.standing.lives, run.standing.score) == (2, 2, 2310)
    assert (run.phase, run.seconds_left, run.gift_taken) == (Phase.PLAYING, 250 + 15 - 12.5, True)
    assert run.position == Position.parse(SAVED["fifteen/arcade"]["content"]["board"]).slide(3)
    assert scores.table(store, League.USUAL) == [("a1", "Ada", 6135, 3, "2026-12-25", False)]
    assert scores.table(store, League.HARSH) == [("b2", "Noyes", 900, 2, "2026-12-24", False)]
    assert (scores.gallery(store), store.troubles) == ({1, 2}, [])


def test_a_store_of_release_1_opens_whole_and_its_level_keeps_its_terms(tmp_path):
    shutil.copy(Path(__file__).with_name("release-1.sqlite"), tmp_path / "netapp.sqlite")
    store = Store(tmp_path)
    Run.load(store).save()
    run = Run.load(store)
    assert (run.standing.level, run.standing.lives, run.standing.score) == (12, 5, 32750)
    assert run.position.id == "4x4:1,2,3,4,5,6,7,0,9,10,11,8,13,14,15,12"
    assert (run.seconds_left, run.deal.gift_tile, run.history.count) == (28 + 15 - 9.5, 7, 39)
    assert (play(run, "UU"), run.deal.shortest) == ([Event.WON], 41)
    run.go_on()
    run.close("Sam")
    names = [[(one.name, one.finished) for one in scores.table(store, table)] for table in League]
    assert names == [[("Ada", False)], [("Sam", True), ("Ноэс", False)], []]
    assert [one.points for one in scores.table(store, League.USUAL)] == [48950]
    game = Slot(store, "fifteen/4x4", RULES).game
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


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("nonsense", [None, -1, 1e999, "x", [], [[]], {}, {"a": 1}])
def test_a_damaged_run_is_set_aside_or_else_still_plays(store, nonsense, version):
    store.put("fifteen/arcade", SAVED["fifteen/arcade"])
    if version == 2:
        Run.load(store).save()
    content = store.get("fifteen/arcade")["content"]
    damaged = [content | {key: nonsense} for key in content]
    for part in ("standing", "deal"):
        damaged += [
            content | {part: content[part] | {key: nonsense}} for key in content.get(part, ())
        ]
    for each in [*damaged, nonsense]:
        store.troubles.clear()
        store.put("fifteen/arcade", {"version": version, "content": each})
        if run := Run.load(store):
            play(run, fifteen.solve(run.position, method="ahrens").moves)
            assert run.phase is Phase.WON
        else:
            assert store.troubles == [Trouble.DAMAGED]
            assert store.set_aside.exists()


@pytest.mark.parametrize("board", [Position.goal().id, "2x2:1,2,0,3"])
def test_a_run_on_a_board_that_no_level_deals_is_set_aside(store, board):
    Run.begin(store)
    saved = store.get("fifteen/arcade")
    saved["content"]["deal"]["board"] = board
    store.put("fifteen/arcade", saved)
    assert (Run.load(store), store.troubles) == (None, [Trouble.DAMAGED])
