"""Short runs of the monkey and of the kills. Each module says how to make a long one."""

import pytest

from tests.netapp import killed


def test_the_app_outlives_a_monkey(launch):
    driver = launch(size=(360, 640), taught=False)
    from tests.netapp.monkey import Monkey

    monkey = Monkey(driver, seed=1)
    monkey.run(1200)
    assert len(monkey.screens) >= 4


@pytest.mark.screen
def test_a_kill_during_a_save_loses_at_most_the_move_in_flight(tmp_path):
    assert killed.run(tmp_path, kills=3, seed=1) >= 3
