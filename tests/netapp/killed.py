"""Kills the real app in the middle of a save, again and again, and checks the store each time.

    python -m tests.netapp.killed [KILLS [SEED]]

Half of the kills come between two statements of a transaction. The others come from outside at a
random moment while moves are being made without a pause, so they can land within a write.
"""

import itertools
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from netapp.net.rules import RULES
from netapp.store.records import fingerprint
from netapp.store.saves import Saves
from netapp.store.store import Store
from tests.netapp.boards import made

BOARD = made("hexagonal-9x9").id


def summary(history):
    supposing = history.state.what_if is not None
    return f"{history.cursor}/{supposing}/{fingerprint(' '.join(history.moves))}"


def victim(home, seed, statements):
    """Prints the history before each save, and "saved" after it."""
    from tests.netapp.driver import Driver

    driver, rng = (
        Driver(Path(home), BOARD, size=(360, 640), turn_forced=True),
        random.Random(seed),
    )
    driver.wait(lambda: hasattr(driver.screen, "game"))
    slot, counter = driver.screen.slot, itertools.count(1)
    store = driver.app.store
    flush = store._flush

    def announced_flush():
        os.write(1, f"{summary(slot.game.history)}\n".encode())
        written = flush()
        os.write(1, b"saved\n")
        return written

    def count_statement(statement):
        if not statement.startswith("BEGIN") and next(counter) == statements:
            os.kill(os.getpid(), signal.SIGKILL)

    store._flush = announced_flush
    slot.save()
    store._disk.set_trace_callback(count_statement)
    while True:
        if rng.random() < 0.3:
            driver.key(rng.choice("zzzyiibk1234"), frames=0)
        else:
            at = driver.screen.board.point_of((rng.randrange(9), rng.randrange(9)))
            driver.finger(at, rng.choice(["left", "right", "middle"])).lift()


def kill_once(home, rng, from_outside):
    """Whether the kill came during a save."""
    statements = 0 if from_outside else rng.randrange(10, 200)
    call = f"victim({str(home)!r}, {rng.random()}, {statements})"
    command = [sys.executable, "-c", f"from tests.netapp.killed import victim; {call}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as app:
        said = [app.stdout.readline() for _ in range(2)]
        if from_outside:
            said += [app.stdout.readline() for _ in range(1 + 2 * rng.randrange(30))]
            time.sleep(rng.random() / 10_000)
            app.kill()
        lines = b"".join(said + app.stdout.readlines()).decode().split()
    assert app.returncode == -signal.SIGKILL
    in_mid_save = lines[-1] != "saved"
    allowed = (lines[-1], lines[-3]) if in_mid_save else (lines[-2],)
    store = Store(home)
    found = summary(Saves(store).slot(f"net/board/{fingerprint(BOARD)}", RULES).game.history)
    store.close()
    assert (found in allowed, store.troubles) == (True, [])
    return in_mid_save


def run(home, kills, seed):
    """Goes on until that many kills have come during a save, and gives the number of all."""
    rng, in_mid_save, total = random.Random(seed), 0, 0
    while in_mid_save < kills:
        in_mid_save += kill_once(home, rng, from_outside=total % 2)
        total += 1
    return total


def main(kills=200, seed=1):
    with tempfile.TemporaryDirectory() as home:
        total = run(Path(home), kills, seed)
    print(f"{total} kills, {kills} of them during a save: none lost more than the move in flight")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
