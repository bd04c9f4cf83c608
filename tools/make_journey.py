"""Makes the journey's boards: chapters that each open with a lesson, and ratings that only rise.

python tools/make_journey.py [FILE]

Stars belong to a board, so players lose those of every board that this changes.
"""

import math
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import netcore
from netapp.net.modes.puzzles import Puzzle, Recipe

JOURNEY = Path(__file__).parents[1] / "src" / "netapp" / "net" / "modes" / "journey.tsv"
SEED = 2027
LENGTH = 18  # boards in a chapter, with its lesson
BEYOND_NEIGHBOURS = "two-computers", "island", "loop", "what-if"
CANDIDATES = {"easy": 60, "medium": 60, "hard": 40, "expert": 10, "master": 5}  # for each recipe


class Chapter(NamedTuple):
    name: str  # as `netapp.net.modes.chapters.told` knows it
    top: int  # the rating that it rises to
    lesson: Recipe | None  # without one, it is the gentlest of the chapter's own boards
    recipes: list[Recipe]
    rule: str = ""  # the reason of a proof's step that the lesson is to show


class Candidate(NamedTuple):
    rating: int
    puzzle: Puzzle
    recipe: Recipe


def boards(level: str, *sides: int, tiling: str = "square", **more: object) -> list[Recipe]:
    return [Recipe.about(side, tiling, level=level, **more) for side in sides]


def shaped(level: str, *sides: int, tiling: str = "square") -> list[Recipe]:
    shapes = netcore.SHAPES
    return [one for name in shapes for one in boards(level, *sides, tiling=tiling, shape=name)]


def tiled(tiling: str, top: int, level: str, *sides: int) -> Chapter:
    shapes = shaped(level, sides[-1] + 1, tiling=tiling) if level != "hard" else []
    recipes = boards(level, *sides, tiling=tiling) + shapes
    return Chapter(tiling, top, Recipe.about(4, tiling, level="easy"), recipes)


def deep(level: str, side: int) -> list[Recipe]:
    """Triangles give so much away that tilings with them are hardly ever deep."""
    tilings = "square", "hexagonal", "octagonal", "cube"
    bounded = [one for tiling in tilings for one in boards(level, side, side + 1, tiling=tiling)]
    return bounded + boards(level, side - 1, side, wrap=True)


EASY = [
    Recipe(width, height, level="easy") for width in range(3, 8) for height in (width, width + 1)
]
CHAPTERS = [
    Chapter("edges", 30, EASY[0], EASY),
    Chapter("locks", 46, EASY[4], EASY),
    Chapter("walls", 60, *boards("easy", 4, walls=40), boards("easy", 6, 7, walls=20)),
    tiled("hexagonal", 76, "easy", 6, 7),
    Chapter("islands", 92, *boards("medium", 5), boards("medium", 5, 6, 7), "two-computers"),
    tiled("triangular", 110, "medium", 8, 9),
    Chapter("shapes", 130, *boards("easy", 7, shape="heart"), shaped("medium", 9, 10, 11)),
    Chapter("loops", 150, *boards("medium", 5), boards("medium", 7, 8), "loop"),
    tiled("etrat", 175, "medium", 8, 9, 10),
    tiled("trihexagonal", 200, "medium", 7, 8, 9),
    tiled("snubsquare", 230, "medium", 8, 9, 10),
    tiled("rhombitrihexagonal", 260, "medium", 9, 10),
    Chapter(
        "wrap",
        300,
        *boards("easy", 4, wrap=True, walls=40),
        boards("medium", 7, 8, wrap=True, walls=10) + boards("medium", 6, 7, wrap=True),
    ),
    tiled("cube", 345, "medium", 8, 9),
    Chapter("what-if", 420, *boards("hard", 6), boards("hard", 7, 8, 9), "what-if"),
    tiled("octagonal", 540, "hard", 8, 9, 10),
    Chapter("expert", 1200, *boards("expert", 7), deep("expert", 8)),
    Chapter("master", 3000, None, deep("master", 9)),
]


@cache
def pool(*recipes: Recipe) -> list[Candidate]:
    return [one for recipe in recipes for one in candidates(recipe)]


def candidates(recipe: Recipe) -> Iterator[Candidate]:
    try:
        pack = recipe.generate(CANDIDATES[recipe.level], seed=SEED)
    except netcore.RequestError as error:
        print(f"{recipe}: {error}", file=sys.stderr)
        return
    for board, par in zip(pack, pack.par, strict=True):
        if 2 * par >= np.count_nonzero(board.tiles):  # or it came half solved
            rated = netcore.rate(board, timeout=math.inf)
            yield Candidate(rated.rating, Puzzle(board.id, rated.level, int(par)), recipe)


def lesson(chapter: Chapter, taken: set[bytes]) -> tuple[Candidate, int | None]:
    """The gentlest board; or the one that needs the rule soonest, with the cell where it does."""
    found = pool(chapter.lesson) if chapter.lesson else pool(*chapter.recipes)
    if not chapter.rule:
        return next(one for one in sorted(found) if is_new(one, taken)), None
    uses = []
    for one in found:
        board = one.puzzle.board
        steps = netcore.explain(board).steps
        beyond = [step for step in steps if step.reason in BEYOND_NEIGHBOURS]
        if chapter.rule == "what-if":
            beyond = [step for step in beyond if step.reason == "what-if"]
        if beyond and beyond[0].reason == chapter.rule:
            uses.append((len(beyond), one, board.topology.cell(*beyond[0].tile)))
    return next((one, cell) for _count, one, cell in sorted(uses) if is_new(one, taken))


def rising(chapter: Chapter, floor: int, taken: set[bytes]) -> Iterator[Candidate]:
    """Near evenly spaced ratings, and of those the boards whose recipe has been used least."""
    used = dict.fromkeys(chapter.recipes, 0)
    for target in np.geomspace(floor, chapter.top, LENGTH)[1:]:
        costs = (
            (abs(one.rating / target - 1) + 0.01 * used[one.recipe], one)
            for one in pool(*chapter.recipes)
            if one.rating >= floor
        )
        chosen = next(one for _cost, one in sorted(costs) if is_new(one, taken))
        floor, used[chosen.recipe] = chosen.rating, used[chosen.recipe] + 1
        yield chosen


def is_new(candidate: Candidate, taken: set[bytes]) -> bool:
    """Takes its solution, so that no board comes twice in another scramble."""
    solution = netcore.solve(candidate.puzzle.id).solution.tobytes()
    new = solution not in taken
    taken.add(solution)
    return new


def rows(chapters: list[Chapter]) -> Iterator[tuple[object, ...]]:
    yield "chapter", "level", "rating", "par", "focus", "id"
    floor, taken = 0, set()
    for chapter in chapters:
        first, focus = lesson(chapter, taken)
        for rating, puzzle, _recipe in (first, *rising(chapter, floor or first.rating, taken)):
            shown = focus if puzzle is first.puzzle and focus is not None else ""
            yield chapter.name, puzzle.level, rating, puzzle.par, shown, puzzle.id
        floor = rating


if __name__ == "__main__":
    table = "".join("\t".join(map(str, row)) + "\n" for row in rows(CHAPTERS))
    Path(sys.argv[1] if sys.argv[1:] else JOURNEY).write_text(table, "utf-8", newline="\n")
