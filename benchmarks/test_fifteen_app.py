"""Fifteen in the app: how long the UI thread is held by a move, and while a hint is sought."""

from time import perf_counter, sleep

import pytest

from netcore import fifteen

FAR = "4x4:0,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    from tests.netapp.driver import Driver

    monkeypatch.setenv("NETCORE_CACHE", str(tmp_path / "tables"))
    monkeypatch.setenv("NETAPP_HOME", str(tmp_path))
    driver = Driver(tmp_path)

    def open_position(text):
        from netapp.fifteen import entries

        entries.open_source(driver.app, text)
        driver.frames()
        return driver

    yield open_position
    driver.close()


def test_a_hint_never_blocks_a_frame(benchmark, launch):
    """The worst case: a position of 78 moves, for which the search runs for seconds."""
    driver = launch(FAR)
    driver.let_pass(0.3)
    screen, delays = driver.screen, []

    def seek():
        started = perf_counter()
        screen.hint()
        benchmark.extra_info["tap_ms"] = (perf_counter() - started) * 1e3
        driver.frames()
        while not screen.guide.advice:  # a frame that has nothing to draw shows any wait in full
            started = perf_counter()
            sleep(0.002)
            driver.frames(1)
            delays.append(perf_counter() - started - 0.002)

    benchmark.pedantic(seek, rounds=1)
    assert (screen.guide.advice.left, screen.guide.advice.shortest) == (78, True)
    delays.pop()  # that one drew the hint
    benchmark.extra_info.update(frames=len(delays), worst_frame_ms=max(delays) * 1e3)


@pytest.mark.parametrize("size", [4, 10])
def test_a_move_handled_and_saved(benchmark, launch, size):
    start = fifteen.deal(size, seed=1)
    screen = launch(start.id).screen
    moves = fifteen.solve(start, method="ahrens").moves[:60]
    cells = iter([start.play(moves[: done + 1]).gap for done in range(len(moves))])
    benchmark.pedantic(lambda: screen.push(next(cells)), rounds=len(moves))
    assert screen.game.state == start.play(moves)
    benchmark.extra_info["milliseconds"] = benchmark.stats["median"] * 1e3
