"""Adds whole weeks to the calendar of daily boards. A day that is listed is never changed.

python tools/make_dailies.py WEEKS
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import netcore
from netapp.net.modes.puzzles import Puzzle, Recipe

DAILIES = Path(__file__).parents[1] / "src" / "netapp" / "net" / "modes" / "dailies.tsv"

WEEK = [  # from Monday: the level, the side of a full board, and the chance that it wraps
    ("easy", 6, 0),
    ("medium", 7, 0),
    ("medium", 8, 0.25),
    ("hard", 7, 0),
    ("hard", 8, 0.3),
    ("expert", 8, 0.1),
    ("master", 9, 0.1),
]
# Triangles give so much away that tilings with them are hardly ever hard. They get the gentle days.
DEEP_TILINGS = "square", "square", "hexagonal", "octagonal", "cube"
GENTLE = "easy", "medium"
SHAPED = 0.55  # of the days that do not wrap
CRAMPED = "cube", "master"  # in a shape, its tiles would be too small on a phone


def recipes(day: date, yesterday: str) -> Iterator[Recipe]:
    """Candidates, none on yesterday's tiling."""
    level, side, wrapping = WEEK[day.weekday()]
    draw = random.Random(day.toordinal())
    while True:
        tilings = netcore.TILINGS if level in GENTLE else DEEP_TILINGS
        tiling = draw.choice([tiling for tiling in tilings if tiling != yesterday])
        if draw.random() < wrapping:
            yield Recipe.about(side - 1, tiling, level=level, wrap=True)
        elif draw.random() < SHAPED and (tiling, level) != CRAMPED:
            yield Recipe.about(side + 2, tiling, level=level, shape=draw.choice(netcore.SHAPES))
        else:
            walls = draw.choice([0, 10]) if level in GENTLE else 0
            yield replace(Recipe.about(side, tiling, level=level), walls=walls).fitted()


def make(day: date, yesterday: str) -> Puzzle:
    for recipe in recipes(day, yesterday):
        try:
            return Puzzle.of(recipe.generate(seed=day.toordinal()))
        except netcore.RequestError as error:
            print(f"{day}: {error}", file=sys.stderr)
    raise AssertionError


def extend(path: Path, weeks: int) -> None:
    """A week at a time, so that a long run can be stopped."""
    listed_last, *_, board = path.read_text("utf-8").splitlines()[-1].split("\t")
    day, tiling = date.fromisoformat(listed_last), netcore.Board.parse(board).tiling
    for _week in range(weeks):
        lines = []
        for _weekday in WEEK:
            day += timedelta(1)
            puzzle = make(day, tiling)
            tiling = puzzle.board.tiling
            lines.append(f"{day}\t{puzzle.level}\t{puzzle.par}\t{puzzle.id}\n")
        with path.open("a", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)


if __name__ == "__main__":
    extend(DAILIES, int(sys.argv[1]))
