"""The journey's chapters and boards, and how far the player has come. No Kivy here.

A stage is one of its boards, by number. Players call it a level, which here means easy to master.
"""

from functools import cache
from itertools import islice
from typing import NamedTuple

from netapp.i18n import _
from netapp.net.modes.puzzles import Puzzle, listed, puzzle_in
from netapp.store.records import Records, fingerprint

SLOTS = "net/journey/"  # and the board's fingerprint, so that a star stays with its board
OPEN_AHEAD = 3  # unsolved stages, so that one hard board blocks nobody


class Stage(NamedTuple):
    number: int  # from 1
    chapter: str
    puzzle: Puzzle
    slot: str
    focus: int | None  # on a board that teaches a rule, the cell where it can be used

    @property
    def opens_chapter(self) -> bool:
        return self == chapters()[self.chapter][0]


@cache
def stages() -> list[Stage]:
    return [_stage(number, row) for number, row in enumerate(listed("journey.tsv"), 1)]


def _stage(number: int, row: dict[str, str]) -> Stage:
    slot, focus = SLOTS + fingerprint(row["id"]), int(row["focus"]) if row["focus"] else None
    return Stage(number, row["chapter"], puzzle_in(row), slot, focus)


@cache
def chapters() -> dict[str, list[Stage]]:
    found: dict[str, list[Stage]] = {}
    for stage in stages():
        found.setdefault(stage.chapter, []).append(stage)
    return found


class Standing:
    def __init__(self, records: Records) -> None:
        best: dict[str, int] = {}
        for record in records.in_slots(SLOTS + "*"):
            best[record.slot] = max(record.stars, best.get(record.slot, 0))
        self._stars = {stage.number: best.get(stage.slot, 0) for stage in stages()}
        unsolved = (stage for stage in stages() if not self.stars(stage))
        self.ahead = list(islice(unsolved, OPEN_AHEAD))

    def stars(self, *some: Stage) -> int:
        return sum(self._stars[stage.number] for stage in some)

    @property
    def solved(self) -> int:
        return sum(map(bool, self._stars.values()))

    def is_open(self, stage: Stage) -> bool:
        return bool(self.stars(stage)) or stage in self.ahead

    @property
    def due(self) -> Stage | None:
        """The next after the furthest that is solved; one that was passed over comes last."""
        furthest = max((number for number, stars in self._stars.items() if stars), default=0)
        return self.after(furthest)

    def after(self, number: int) -> Stage | None:
        later = [stage for stage in self.ahead if stage.number > number]
        return next(iter(later + self.ahead), None)


def told(chapter: str) -> tuple[str, str]:
    """Its title, and its one idea."""
    return {
        "edges": (
            _("The edge"),
            _("No cable may point off the board. Begin in the corners and along the edges."),
        ),
        "locks": (
            _("Step by step"),
            _("Hold a tile that you are sure of to lock it. Its cables settle the next tiles."),
        ),
        "walls": (_("Walls"), _("No cable crosses a wall. Use each wall as you use the edge.")),
        "hexagonal": (
            _("Hexagons"),
            _("A hexagon has six sides, so a tap turns it by a sixth. The rules are the same."),
        ),
        "islands": (
            _("No islands"),
            _("Two computers never face each other: nothing could join them to the server."),
        ),
        "triangular": (
            _("Triangles"),
            _("A triangle with three cables is always right, and settles all of its neighbours."),
        ),
        "shapes": (_("Shapes"), _("A hole is one more edge. Begin where the board is narrow.")),
        "loops": (
            _("No loops"),
            _(
                "Cables never close a ring. Of two neighbours that are joined already, neither "
                "points at the other."
            ),
        ),
        "etrat": (
            _("Houses"),
            _(
                "Rows of squares lie between rows of triangles. Settle one row, and it edges the "
                "next."
            ),
        ),
        "trihexagonal": (
            _("Wicker"),
            _("Hexagons meet only through triangles, and a triangle has just three positions."),
        ),
        "snubsquare": (
            _("Pinwheels"),
            _("Triangles come in pairs between tilted squares. Count the sides of each tile."),
        ),
        "rhombitrihexagonal": (
            _("Flowers"),
            _("Every way leads through a square. A cable that it cannot take is ruled out."),
        ),
        "wrap": (
            _("No border"),
            _(
                "A cable that leaves the board comes back at the far side. Begin at the walls, or "
                "where computers crowd."
            ),
        ),
        "cube": (
            _("Cubes"),
            _("Each face of a cube is a square, seen at a slant. It turns as one."),
        ),
        "what-if": (
            _("What if?"),
            _(
                "When no rule helps, press What if, try a position and follow it. If it fails, go "
                "back: the other is right."
            ),
        ),
        "octagonal": (
            _("Octagons"),
            _(
                "An octagon has eight positions. The diamonds between them have only four: begin "
                "there."
            ),
        ),
        "expert": (
            _("Expert"),
            _(
                "A wrong try now fails three or four steps away. Mark the sides that you are sure "
                "of."
            ),
        ),
        "master": (
            _("Master"),
            _("Look five steps ahead or more. Try the tile whose position settles the most."),
        ),
    }[chapter]
