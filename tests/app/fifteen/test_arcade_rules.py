import json
from pathlib import Path

import pytest

from netapp.fifteen.arcade import levels, scores
from netapp.fifteen.arcade.run import Event, Phase, Run
from netapp.play.store import Store, Trouble
from netcore import fifteen
from netcore.fifteen import Position
from tests.app.fifteen.playing import shortest, spend

SAVED = json.loads(Path(__file__).with_name("arcade-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def play(run, moves):
    return [event for move in moves for event in run.slide(run.position.play(move).gap)]


def at_level(store, level, **options):
    run = Run.begin(store, **options)
    run.standing.level = level
    run.show_board()
    run.clock.stop_at(0)
    return run


def test_limits_fall_from_300_seconds():
    for limits in (levels.LIMITS, levels.LIMITS_1996):
        assert (len(set(limits)), limits[0]) == (12, 300)
        assert list(limits) == sorted(limits, reverse=True)
    assert levels.LIMITS[-1] == 40
    assert levels.LIMITS_1996[-1] < 30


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
    for level, limit in enumerate(levels.LIMITS_1996, 1):
        assert (run.standing.level, run.limit, run.position.solvable) == (level, limit, True)
        run.show_board()
        run.clock.stop()
        play(run, shortest(run.position))
        run.go_on()
    assert (run.phase, run.completed, run.standing.lives) == (Phase.OVER, True, 5)
    assert run.award.lives == 5000
    run.close("Ada")
    assert [score.name for score in scores.table(store, True)] == ["Ada"]
    assert (scores.table(store, False), Run.load(store)) == ([], None)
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


@pytest.mark.parametrize("immortal", [True, False])
def test_immortal_and_coached_runs_stay_out_of_the_high_scores(store, immortal):
    run = at_level(store, 1, immortal=immortal)
    if not immortal:
        run.mark_coached()
    spend(run, 300)
    run.check_time()
    assert run.standing.lives == (3 if immortal else 2)
    run.show_board()
    play(run, shortest(run.position))
    run.give_up()
    Run.load(store).close("Ada")
    assert run.standing.score > 0
    assert scores.table(store, False) == []


def test_a_tile_gives_time_once(store):
    run = at_level(store, 2)
    tile, moves = run.gift_tile, shortest(run.position)
    assert run.position.tiles[tile - 1] != tile
    assert play(run, moves[:-1]) in ([Event.TIME_GIVEN], [])
    run.restart()
    play(run, moves)
    assert (run.seconds_left, run.gift_tile) == (250 + 15, None)


@pytest.mark.parametrize(("seconds", "lives"), [(89, 4), (90, 3)])
def test_a_spare_life_must_be_fetched_before_half_time(store, seconds, lives):
    run = at_level(store, 4)
    run.clock.stop_at(seconds)
    play(run, shortest(run.position))
    assert run.standing.lives == lives


def test_fog_lasts_a_moment(store):
    run = at_level(store, 3)
    foggy = []
    for second in range(run.limit):
        run.clock.stop_at(second)
        foggy += [second] * run.foggy
    assert foggy == [42, 43, 44, 45]


def test_the_table_keeps_the_best_ten_and_each_run_once(store):
    for points in [*range(100, 1300, 100), 1200]:
        scores.add(store, False, scores.Score.today(str(points), "Ada", points, 1))
    assert [score.points for score in scores.table(store, False)] == list(range(1200, 200, -100))
    assert [scores.place(store, False, n) for n in (1201, 1200, 301, 300)] == [1, 2, 10, None]
    assert scores.tidy_name("  [b]Ада\0\n Лавлейс, графиня") == "[b]Ада Лавлейс,"


def test_what_the_first_release_saved_opens_whole(store):
    for key, document in SAVED.items():
        store.put(key, document)
    run = Run.load(store)
    assert (run.standing.level, run.standing.lives, run.standing.score) == (2, 2, 2310)
    assert (run.phase, run.seconds_left, run.gift_taken) == (Phase.PLAYING, 250 + 15 - 12.5, True)
    assert run.position == Position.parse(SAVED["fifteen/arcade"]["content"]["board"]).slide(3)
    assert scores.table(store, False) == [("a1", "Ada", 6135, 3, "2026-12-25")]
    assert scores.table(store, True) == [("b2", "Noyes", 900, 2, "2026-12-24")]
    assert (scores.gallery(store), store.troubles) == ({1, 2}, [])


@pytest.mark.parametrize("nonsense", [None, -1, 1e999, "x", [], [[]], {}, {"a": 1}])
def test_a_damaged_run_is_set_aside_or_else_still_plays(store, nonsense):
    content = SAVED["fifteen/arcade"]["content"]
    damaged = [content | {key: nonsense} for key in content]
    damaged += [
        content | {"standing": content["standing"] | {key: nonsense}} for key in content["standing"]
    ]
    for each in [*damaged, nonsense]:
        store.troubles.clear()
        store.put("fifteen/arcade", {"version": 1, "content": each})
        if run := Run.load(store):
            play(run, fifteen.solve(run.position, method="ahrens").moves)
            assert run.phase is Phase.WON
        else:
            assert store.troubles == [Trouble.DAMAGED]
            assert store.set_aside.exists()
