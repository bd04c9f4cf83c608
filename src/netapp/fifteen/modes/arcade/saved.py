"""How a run is stored: as the details of the game in its slot, beside that game's moves."""

import random
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from netapp.fifteen.modes.arcade import levels
from netapp.fifteen.modes.arcade.levels import Award, Surprise
from netapp.fifteen.rules import RULES, SLOTS
from netapp.store.documents import Document, checked
from netapp.store.history import History
from netapp.store.records import checked_seconds
from netapp.store.slot import Slot
from netapp.store.store import Store
from netcore.fifteen import Position

KEY = SLOTS + "arcade"


class Phase(StrEnum):
    READY = "ready"  # the board is dealt, face down
    LATE = "late"  # the same, after time ran out
    PLAYING = "playing"
    WON = "won"
    OVER = "over"


@dataclass(frozen=True)
class Standing:
    """What lasts from level to level."""

    id: str
    hard: bool
    immortal: bool
    coached: bool = False
    level: int = 1
    lives: int = levels.LIVES
    score: int = 0
    first_level: int = 1
    phase: Phase = Phase.READY

    @classmethod
    def read(cls, stored: Any) -> "Standing":
        standing = cls(**stored | {"phase": Phase(stored["phase"])})
        checked(standing.id, str)
        for flag in (standing.hard, standing.immortal, standing.coached):
            checked(flag, bool)
        checked(standing.level, int, 1, levels.LEVELS)
        checked(standing.first_level, int, 1, standing.level)
        checked(standing.lives, int, 0, levels.MOST_LIVES)
        checked(standing.score, int)
        return standing


@dataclass(frozen=True)
class Terms:
    """Of one board. They are saved with it, so that no later release changes them under way."""

    shortest: int  # 0 if it is not known
    limit: int
    surprise: Surprise
    due: int  # the seconds on the clock at which the surprise comes
    until: int
    gift_seconds: int
    gift_tile: int = 0  # it is chosen when the surprise comes
    gift_taken: bool = False
    award: Award = Award(0, 0, 0)  # noqa: RUF009

    @classmethod
    def read(cls, stored: Any) -> "Terms":
        typed = {"surprise": Surprise(stored["surprise"]), "award": Award(*stored["award"])}
        terms = cls(**stored | typed)
        checked(terms.limit, int, 1)
        checked(terms.gift_tile, int, 0, 15)
        checked(terms.gift_taken, bool)
        for count in (terms.shortest, terms.due, terms.until, terms.gift_seconds, *terms.award):
            checked(count, int)
        return terms


def check(start: Position, details: Any) -> None:
    """Raises one of the store's `NONSENSE` unless this is a run that can be played."""
    if start.size != "4x4" or start.solved:
        raise ValueError("not an arcade board")
    Standing.read(details["standing"])
    Terms.read(details["terms"])


def take_over_document(store: Store, slot: Slot[Position]) -> None:
    """Moves a run into the slot from the document in which releases before 2.0 kept it."""
    document = Document(KEY, _from_document, [_with_its_deal])
    if not (found := document.read(store)):
        return
    board, moves, seconds, details = found
    with store.transaction():
        slot.deal(board, "", moves, **details)
        slot.game.clock.stop_at(seconds)
        slot.game.started = details["standing"]["phase"] not in (Phase.READY, Phase.LATE)
        slot.save()
        document.delete(store)


def _from_document(saved: Any) -> tuple[str, list[str], float, dict[str, Any]]:
    standing, deal = dict(saved["standing"], phase=saved["phase"]), dict(saved["deal"])
    standing["hard"], board, limit = standing.pop("harsh"), deal.pop("board"), deal["limit"]
    fog = min(round(limit / 5), 15)
    spans = {"fog": (fog, fog + 4), "life": (0, round(limit / 2))}
    deal["due"], deal["until"] = spans.get(deal["surprise"], (0, limit))
    terms = Terms.read(deal | {"gift_taken": saved["gift_taken"], "award": saved["award"]})
    details = {"standing": asdict(Standing.read(standing)), "terms": asdict(terms)}
    moves = [checked(move, str) for move in saved["moves"][: checked(saved["cursor"], int)]]
    check(History(RULES, board, moves).start, details)
    return board, moves, checked_seconds(saved["seconds"]), details


def _with_its_deal(saved: Any) -> Any:
    """Version 1 of the document kept the board alone. These were the terms of its time."""
    index, tiles = saved["standing"]["level"] - 1, Position.parse(saved["board"]).tiles
    usual = 300, 250, 210, 180, 150, 125, 105, 90, 75, 60, 50, 40
    harsh = 300, 240, 190, 150, 120, 95, 75, 60, 48, 39, 33, 28
    surprises = "none time fog life time fog time life fog time fog time"
    surprise = surprises.split()[index]
    astray = [tile for tile in range(5, 13) if tiles[tile - 1] != tile] or [0]
    deal = {
        "board": saved["board"],
        "shortest": saved["shortest"],
        "limit": (harsh if saved["standing"]["harsh"] else usual)[index],
        "surprise": surprise,
        "gift_tile": astray[int(random.Random(saved["board"]).random() * len(astray))],
        "gift_seconds": 15 if surprise == "time" else 0,
    }
    return saved | {"deal": deal}
