"""The journey's chapters and boards, and how far the player has come.

A stage is one board of the journey. Its stars are kept under the board's fingerprint, so those of
an earlier journey are simply the ones whose boards are no longer here.
"""

from functools import cache, cached_property
from typing import NamedTuple

import netcore
from netapp.i18n import _
from netapp.net import names
from netapp.net.modes.puzzles import Puzzle, shipped
from netapp.store.records import Records, fingerprint

SLOTS = "net/journey/"  # and the board's fingerprint
_OPENED_BY_A_WIN = 2  # the stages that follow it, so that one hard board blocks nobody
_EARLIER_LENGTH = 324  # stages in the journey of version 1


class Stage(NamedTuple):
    place: int  # in the whole journey, from 0
    chapter: str
    puzzle: Puzzle
    slot: str

    @property
    def number(self) -> int:
        """Its place in its chapter, from 1."""
        return self.place - chapters()[self.chapter][0].place + 1

    @property
    def ends_chapter(self) -> bool:
        return self == chapters()[self.chapter][-1]

    @property
    def name(self) -> str:
        title = chapter_text(self.chapter)[0]
        return _("{chapter} {number}").format(chapter=title, number=self.number)


@cache
def stages() -> list[Stage]:
    return [
        Stage(place, chapter, puzzle, SLOTS + fingerprint(puzzle.id))
        for place, (chapter, puzzle) in enumerate(shipped("journey"))
    ]


@cache
def chapters() -> dict[str, list[Stage]]:
    found: dict[str, list[Stage]] = {}
    for stage in stages():
        found.setdefault(stage.chapter, []).append(stage)
    return found


class JourneyProgress:
    def __init__(self, records: Records) -> None:
        self._stars: dict[str, int] = {}  # by slot, with the one that was last won at the end
        for record in records.in_slots(SLOTS + "*"):
            self._stars[record.slot] = max(record.stars, self._stars.pop(record.slot, 0))
        self._stages = {stage.slot: stage for stage in stages()}
        self._earlier = [stars for slot, stars in self._stars.items() if slot not in self._stages]

    def stars(self, *some: Stage) -> int:
        return sum(self._stars.get(stage.slot, 0) for stage in some)

    def solved(self, *some: Stage) -> int:
        return sum(stage.slot in self._stars for stage in some)

    @property
    def total_stars(self) -> int:
        return sum(self._stars.values())

    @property
    def earlier_stars(self) -> int:
        return sum(self._earlier)

    def has_picture(self, chapter: str) -> bool:
        return bool(self.solved(chapters()[chapter][-1]))

    def is_open(self, stage: Stage) -> bool:
        """Each board that was solved in an earlier journey opens one more of this one."""
        chapter, number = chapters()[stage.chapter], stage.number
        just_before = chapter[max(number - 1 - _OPENED_BY_A_WIN, 0) : number]
        always = number == 1 or stage.ends_chapter or stage.place < len(self._earlier)
        return always or bool(self.solved(*just_before, chapter[-1]))

    @cached_property
    def due(self) -> Stage | None:
        """The next after the one that was last won. None once every stage is solved."""
        for slot in reversed(self._stars):
            if slot in self._stages:
                return self.after(self._stages[slot])
        as_far = min(len(self._earlier) * len(stages()) // _EARLIER_LENGTH, len(stages()) - 1)
        return chapters()[stages()[as_far].chapter][0]

    def after(self, stage: Stage) -> Stage | None:
        """The next that is open and unsolved. Those that were passed over come after the last."""
        ahead = stages()[stage.place + 1 :] + stages()[: stage.place + 1]
        return next((one for one in ahead if not self.solved(one) and self.is_open(one)), None)


def chapter_text(chapter: str) -> tuple[str, str]:
    """The title and the one idea of a section of `boards/journey.toml`."""
    if chapter in (*netcore.TILINGS, "wrap"):
        return names.idea(chapter)
    if chapter in netcore.TECHNIQUES:
        return names.technique_name(chapter), names.technique_rule(chapter)
    return {
        "locks": (
            _("Step by step"),
            _("Hold a tile that you are sure of to lock it. Its cables settle the next tiles."),
        ),
        "walls": (_("Walls"), _("No cable crosses a wall. Use each wall as you use the edge.")),
        "holes": (_("Holes"), _("A hole is one more edge. Begin where the board is narrow.")),
        "both": (
            _("Both rules"),
            _("Each of these boards has a loop to rule out, and an island too."),
        ),
        "two-steps": (
            _("Two steps"),
            _("A wrong try now fails two steps away. Mark the sides that you are sure of."),
        ),
        "hexagonal-wrap": (
            _("Honeycomb"),
            _("Hexagons with no border. Begin where computers stand side by side."),
        ),
        "hexagonal-what-if": (
            _("Six ways"),
            _("Narrow a hexagon down to two positions before you ask what if."),
        ),
        "stalls": (
            _("Again and again"),
            _("One what-if is not enough here. After each, go back to the simple rules."),
        ),
        "wrap-what-if": (
            _("Open sea"),
            _("There is no edge and no wall. Mark what you can, and then ask what if."),
        ),
        "expert": (_("Expert"), _("A wrong try now fails three or four steps away.")),
        "expert-tilings": (
            _("Far afield"),
            _("Look three or four steps ahead, on hexagons and on cubes."),
        ),
        "master": (
            _("Master"),
            _("Look five steps ahead or more. Try the tile whose position settles the most."),
        ),
        "summit": (_("The summit"), _("These boards need all that you have learnt.")),
    }[chapter]
