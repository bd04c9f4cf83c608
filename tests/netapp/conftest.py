import pytest

from tests.netapp.boards import made


@pytest.fixture
def play(launch):
    """Opens the app on a board, a 5x5 unless another is given, and waits until it shows."""

    def start(board=None, **options):
        source = board if isinstance(board, str) else (board or made(5)).id
        driver = launch(source, **{"reduced_motion": True} | options)
        driver.wait(lambda: hasattr(driver.screen, "game"))
        return driver

    return start
