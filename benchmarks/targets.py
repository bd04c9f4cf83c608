"""The generator against its targets, in processor time, which a busy machine moves least.

    python -m benchmarks.targets [--repeats N] [--scale X] [--earlier PYTHON] [ROW ...]

Ours and the peer take turns, and the best run of each counts. `--earlier` names the Python of an
earlier release, to be timed in the same turns.
"""

import argparse
import os
import subprocess

from netcore._bench.processes import OURS, find_peer
from netcore._bench.races import RACES

# Times the peer's rate. The last four tilings' are 50 times hexapipes' rates.
TARGETS = {
    "9x9 easy,medium": 1600,
    "9x9": 800,
    "9x9 hard": 50,
    "9x9 wrapping": 400,
    "9x9 walls 0.2": 300,
    "4x4 wrapping": 50,
    "25x25": 300,
    "40x40": 150,
    "41x41": 150,
    "50x50": 150,
    "100x100": 200,
    "hexagonal-7x7": 230,
    "hexagonal-10x10": 10.8,
    "hexagonal-20x20": 2.4,
    "hexagonal-10x10w": 5.9,
    "octagonal-7x7": 7.1,
    "one 9x9 board": 0.5,
}
FAR_SLOWER_BEFORE = {"9x9 walls 0.2", "4x4 wrapping"}
ROWS = [race for race in RACES if "--depth" not in race.request]  # a search is no generator
CHECKED_SHARE = 100  # one board in so many, from the start
ONE_BOARD_RUNS = 10  # for each repeat


def processor_seconds(command, environment=None):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=environment) as process:
        _, process.returncode, used = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"`{' '.join(command)}` failed")
    return used.ru_utime + used.ru_stime


def check(race, boards):
    """Outside the timed part, the general solver must find what the generator claims."""
    claims = subprocess.run(
        [*race.command(max(boards // CHECKED_SHARE, 1)), "--format", "tsv"],
        capture_output=True,
        check=True,
    )
    verify = [*OURS, "verify", "-", "--no-lanes"]
    subprocess.run(verify, input=claims.stdout, capture_output=True, check=True)


def runs(race, peer, options):
    """For each program: its command, how many boards that makes, and its environment."""
    boards = max(round(race.boards * options.scale), 1)
    peer_boards = max(round(race.peer_boards * options.scale), 1)
    check(race, boards)
    yield race.command(boards), boards, None
    yield [peer, *race.peer_arguments(peer_boards)], peer_boards, None
    if options.earlier and race.request[0].isdigit():  # release 1 has only squares
        boards = max(boards // 10, 1) if race.name in FAR_SLOWER_BEFORE else boards
        apart = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        yield [options.earlier, *race.command(boards)[1:]], boards, apart


def best_rates(race, peer, options):
    planned = list(runs(race, peer, options))
    rounds = [
        [boards / processor_seconds(command, apart) for command, boards, apart in planned]
        for _ in range(options.repeats * (ONE_BOARD_RUNS if race.boards == 1 else 1))
    ]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def figure(value):
    return f"{float(f'{value:.3g}'):,.10g}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--earlier", metavar="PYTHON")
    options = parser.parse_args()
    if not (peer := find_peer()):
        parser.error("this needs sgt-net, from Debian's sgt-puzzles")
    if strangers := set(options.rows) - {race.name for race in ROWS}:
        parser.error(f"no row is called {strangers.pop()!r}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    headings = "Request", "Boards a second", "`sgt-net`", "Ratio", "Target"
    headings += ("Times the earlier release",) * bool(options.earlier)
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    for race in ROWS:
        if race.name in options.rows or not options.rows:
            ours, theirs, *earlier = best_rates(race, peer, options)
            target = TARGETS.get(race.name, 0)
            verdict = f"{figure(target)}{', missed' * (ours / theirs < target)}" if target else ""
            cells = [race.name, *map(figure, (ours, theirs, ours / theirs)), verdict]
            cells += [figure(ours / rate) for rate in earlier] or [""] * bool(options.earlier)
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
