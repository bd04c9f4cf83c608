"""What a speed-solver keeps: times, averages, and the moves of each solve."""

from hypothesis import given, settings
from hypothesis import strategies as st

from netapp.fifteen.play.recording import as_text, steps_of, wasted
from netapp.fifteen.rules import RULES
from netapp.store.history import RESTART, SpeedHistory
from netcore import fifteen
from netcore.fifteen import Position
from tests.netapp.fifteen.playing import KEYS, push_moves, shortest, solve_in, tap_cell, visit

START = Position.parse("4 1 3/7 2 6/0 5 8")


def played(*deeds):
    """The steps of a game from START. A deed is moves, or another entry of a log."""
    history = SpeedHistory(RULES, START.id)
    for deed in deeds:
        for entry in deed if deed.isupper() else [deed]:
            history.play(str(history.state.play(entry).gap) if deed.isupper() else entry)
    return steps_of(START.id, history.log, range(1, len(history.log) + 1))


def test_a_circle_is_wasted_whole_and_a_detour_where_it_leads_away():
    assert shortest(START) == "DDLUUL"
    assert wasted(played("DDLUUL"), fifteen.solve) == []
    assert wasted(played("DD", "undo", "DLUUL"), None) == [2, 3]
    assert wasted(played("DD", RESTART, "DDLUUL"), None) == [1, 2]
    detour = played("LL", fifteen.solve(START.play("LL"), method="ahrens").moves)
    assert detour[-1].position.solved
    assert {1, 2} <= set(wasted(detour, fifteen.solve))


@settings(max_examples=40, deadline=None)
@given(st.lists(st.sampled_from([*"012345678", "undo", "redo", RESTART]), max_size=40))
def test_the_steps_and_the_text_of_any_solve_agree_with_its_count(deeds):
    history = SpeedHistory(RULES, START.id)
    allowed = {"undo": "can_undo", "redo": "can_redo", RESTART: "can_undo"}
    for deed in deeds:
        if getattr(history, allowed[deed]) if deed in allowed else RULES.cost(history.state, deed):
            history.play(deed)
    for move in shortest(history.state):
        history.play(str(history.state.play(move).gap))
    steps = steps_of(START.id, history.log, [None] * len(history.log))
    assert sum(bool(step.move) for step in steps) == history.count
    text = as_text(steps)
    assert fifteen.read_game(text).position.play(text.splitlines()[-1]).solved
    if RESTART not in history.log:  # each move away from the goal must be made up for by another
        circles = len(wasted(steps, None))
        away = len(wasted(steps, fifteen.solve)) - circles
        assert history.count == len(shortest(START)) + circles + 2 * away


def test_space_deals_the_next_board_and_one_that_was_begun_counts_as_not_finished(launch):
    driver = launch(fifteen_size="3x3")
    driver.draws = False
    visit(driver, "classic")
    screen = driver.screen
    driver.key("space")  # this one was never begun

    def attempt(seconds):
        if seconds:
            moves = shortest(screen.game.state)
            screen.game.clock.stop_at(seconds)
            screen.game.clock.start = lambda: None
        push_moves(screen, moves if seconds else shortest(screen.game.state)[0])
        driver.key("space")
        assert not screen.game.started

    for seconds in 1, 2.5, None, 2.61, 3.009:
        attempt(seconds)
    assert driver.shows("Average of 5: 2.70".replace(" ", "\N{NO-BREAK SPACE}"))
    attempt(None)
    assert driver.shows("DNF")
    visit(driver, "records")
    texts = driver.texts()
    rows = {name: texts[texts.index(name) + 1 :][:2] for name in texts}
    assert (rows["One game"], rows["Average of 5"]) == (["DNF", "1.00"], ["DNF", "2.70"])
    assert rows["Average of 12"] == rows["Average of 100"] == ["–", "–"]


def test_any_record_is_replayed_and_copied_after_a_restart(launch, monkeypatch):
    driver, copied = launch(fifteen_size="3x3", reduced_motion=True), []
    driver.draws = False
    visit(driver, "classic")
    start = driver.screen.game.state
    moves = shortest(start)
    driver.key(KEYS[moves[0]], "z")
    for seconds in 75, *range(1, 12):
        solve_in(driver, seconds)
        driver.key("space")
    driver.restart()
    monkeypatch.setattr(driver.app.device, "copy", copied.append)
    visit(driver, "records")
    driver.press("Show more")
    (time,) = (text for text in driver.texts() if text.startswith("1:15.") and "–" not in text)
    driver.press(time)
    driver.press("Copy as text")
    title, board, written = copied[0].splitlines()
    assert (title, board) == (f"Fifteen 3 × 3 · {time} · {len(moves) + 2} moves", start.id)
    assert start.play(written).solved
    driver.press(time)
    driver.press("Replay")
    driver.wait(lambda: driver.shows("Wasted, in red: 2 moves"))
    driver.press("Wasted")
    marked = [tile.number for tile in driver.screen.pair.boards[0].tiles if tile.look.wasted]
    assert marked == [start.tiles[start.play(moves[0]).gap]]


def test_a_replay_runs_beside_the_shortest_way(launch):
    start = Position.goal(4).play("R3D")
    driver = launch(start.id, reduced_motion=True)
    driver.wait(lambda: hasattr(driver.screen, "board"))
    driver.key("down", "r", "down", "up", "up")
    tap_cell(driver, 15)
    assert driver.shows("moves a second")
    driver.press("Replay")
    replay = driver.screen
    driver.wait(lambda: driver.shows("Shortest 0 / 4"))
    driver.key("right", "right")
    assert [board.position for board in replay.pair.boards] == [start, start.play("UL")]
    driver.press("Watch")
    driver.wait(lambda: not replay.playing)
    assert (driver.shows("You 7 / 7"), driver.shows("Shortest 4 / 4")) == (True, True)
    assert all(board.position.solved for board in replay.pair.boards)


def test_positions_from_elsewhere_are_ranked_only_within_their_size(launch):
    from netapp.fifteen.entries import open_source

    driver = launch(reduced_motion=True)
    for side, seconds in (2, 1), (5, 90):
        open_source(driver.app, Position.goal(side).play("RD").id)
        solve_in(driver, seconds)
        assert driver.shows("A new best time")
        assert driver.shows(" s · 2 moves") == (seconds < 60)
    driver.choose("Records")
    assert (driver.shows("1:30."), driver.shows("1.0")) == (True, False)
    driver.press("2 × 2")
    assert not driver.shows("1:30.")
