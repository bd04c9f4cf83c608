"""Boards that are ready to deal: those that ship with the game, and those made to a setup."""

from __future__ import annotations

import csv
import math
import threading
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import netcore
from netapp.net.rules import NetState
from netapp.store.documents import checked
from netapp.store.slot import Slot
from netcore import Topology

BOARDS = Path(__file__).with_name("boards")
ANY = "any"  # in place of a level
_GRADES = "easy", "medium"  # the levels that are grades too; the others are all "hard"
MAX_SIDE = 100  # of a board of squares that the game makes; other tilings get as many cells


class Puzzle(NamedTuple):
    id: str
    level: str
    par: int

    @classmethod
    def of(cls, pack: netcore.Pack) -> Puzzle:
        """The first of a pack that the engine has made."""
        return cls(pack[0].id, str(pack.levels[0]), int(pack.par[0]))

    @property
    def board(self) -> netcore.Board:
        return netcore.Board.parse(self.id)

    @property
    def solved(self) -> netcore.Position:
        return netcore.Position(self.board, netcore.solve(self.board).solution)

    @property
    def details(self) -> dict[str, Any]:
        """What a game on this board keeps with it."""
        grade = self.level if self.level in _GRADES else "hard"
        return {"par": self.par, "grade": grade, "level": self.level}

    def deal(self, slot: Slot[NetState], category: str, **more: Any) -> None:
        slot.deal(self.id, category, **self.details, **more)


@cache
def shipped(name: str) -> list[tuple[str, Puzzle]]:
    """The boards that `netcore build` made of a recipe in `boards/`, each with its section."""
    with (BOARDS / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(row["section"], Puzzle(row["id"], row["level"], int(row["par"]))) for row in rows]


@dataclass(frozen=True)
class Setup:
    """What the player has chosen for a board of free play. Its sides are in units of the tiling."""

    width: int = 7
    height: int = 7
    wrap: bool = False
    level: str = ANY
    tiling: str = "square"
    shape: str = ""  # one of netcore.SHAPES; without one the board is full
    walls: int = 0  # per cent, on squares

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Setup:
        """Raises for one that cannot be asked for. Release 1 had a grade where the level is."""
        given = {"level": stored.get("grade", ANY)} | stored
        known = (field for field in fields(cls) if field.name in given)
        values: dict[str, Any] = {
            one.name: checked(given[one.name], type(one.default)) for one in known
        }
        setup = cls(**values)
        named = setup.level in (ANY, *netcore.LEVELS) and setup.shape in ("", *netcore.SHAPES)
        if not named or setup.walls > 100 or setup != setup.fitted():
            raise ValueError(f"{setup} cannot be made")
        return setup

    @classmethod
    def about(cls, outline: tuple[int, int], tiling: str = "square", **rest: Any) -> Setup:
        """The setup of any tiling that comes nearest to so many squares across and down."""
        return cls(*_units(outline, tiling), tiling=tiling, **rest)

    @property
    def size(self) -> str:
        return str(self.topology.size)

    @property
    def topology(self) -> Topology:
        return Topology.of(f"{self.tiling}-{self.width}x{self.height}{'w' * self.wrap}")

    @property
    def sides(self) -> range:
        """What the width and the height may be."""
        return range(2, int(MAX_SIDE / math.sqrt(len(Topology.of(f"{self.tiling}-1x1")))) + 1)

    def fitted(self) -> Setup:
        """Within what its tiling allows."""
        least, most = self.sides[0], self.sides[-1]
        width, height = (min(max(side, least), most) for side in (self.width, self.height))
        walls = self.walls if self.tiling == "square" else 0
        return replace(self, width=width, height=height, walls=walls)

    def out_of_reach(self) -> dict[str, netcore.RequestError]:
        """The levels that no such board has, each with the reason."""
        try:
            return netcore.levels_out_of_reach(self.size, walls=self.walls / 100)
        except netcore.RequestError:  # there is no board at all, as `make` will say
            return {}

    def in_reach(self) -> Setup:
        """With the nearest level that can be made, if its own cannot."""
        refused, place = self.out_of_reach(), netcore.LEVELS.index
        if self.level not in refused:
            return self
        others = (level for level in netcore.LEVELS if level not in refused)
        nearest = min(others, key=lambda level: abs(place(level) - place(self.level)), default=ANY)
        return replace(self, level=nearest)

    def category(self, level: str) -> str:
        """The table of records. A shape or walls make another game of a size."""
        walls = "walls" if self.walls else ""
        return "/".join(filter(None, ("net", self.size, level, self.shape, walls)))

    def generate(self, count: int = 1, **options: Any) -> netcore.Pack:
        return netcore.generate(
            self.size,
            count,
            level=None if self.level == ANY else self.level,
            shape=self.shape or None,
            walls=self.walls / 100,
            threads=1,  # a core is left for the screen
            **options,
        )

    def make(self, cancel: threading.Event | None = None) -> Puzzle:
        return Puzzle.of(self.generate(cancel=cancel))


@cache
def _units(outline: tuple[int, int], tiling: str) -> tuple[int, int]:
    """Tables of records are named by these, so they must stay what they are."""
    unit = Topology.of(f"{tiling}-1x1")
    left, top, right, bottom = Topology.of(f"{tiling}-12x12").bounds
    flatness = (right - left) / (bottom - top)
    across, down = outline

    def misfit(units: tuple[int, int]) -> float:
        width, height = units
        cells = width * height * len(unit) / (across * down)
        proportions = flatness * width / height * (down / across)
        return 2 * abs(math.log(cells)) + abs(math.log(proportions))

    sides = range(2, 2 * max(outline))
    return min(((width, height) for width in sides for height in sides), key=misfit)
