"""One run through the levels. Every change is saved at once."""

from __future__ import annotations

import math
import random
import secrets
from dataclasses import asdict, dataclass
from enum import Enum, StrEnum, auto
from typing import Any

from netapp.fifteen.arcade import levels, scores
from netapp.fifteen.arcade.levels import LEVELS, Award, Surprise
from netapp.fifteen.rules import RULES, SLOTS
from netapp.fifteen.words import _, count_lives
from netapp.play.clock import Clock
from netapp.play.documents import Document, checked
from netapp.play.history import RESTART, History
from netapp.play.records import checked_seconds
from netapp.play.store import Store
from netcore import fifteen
from netcore.fifteen import Position

_GIFT_TILES = range(5, 13)  # which most players bring home in the middle of a level


class Phase(StrEnum):
    READY = "ready"  # the board is dealt, face down
    LATE = "late"  # the same, after time ran out
    PLAYING = "playing"
    WON = "won"
    OVER = "over"


class Event(Enum):
    """What a move or the passing of time can bring."""

    TIME_GIVEN = auto()
    LIFE_GIVEN = auto()
    WON = auto()
    TIME_UP = auto()


@dataclass
class Standing:
    """What lasts from level to level."""

    id: str
    harsh: bool  # the limits of 1996
    immortal: bool
    coached: bool = False
    level: int = 1
    lives: int = levels.LIVES
    score: int = 0

    def __post_init__(self) -> None:
        checked(self.id, str)
        for flag in (self.harsh, self.immortal, self.coached):
            checked(flag, bool)
        checked(self.level, int, 1, LEVELS)
        checked(self.lives, int, 0, levels.MOST_LIVES)
        checked(self.score, int)


class Run:
    def __init__(self, store: Store, standing: Standing, board: Position) -> None:
        self._store, self.standing = store, standing
        self.phase = Phase.READY
        self._lay_out(board)

    @classmethod
    def begin(cls, store: Store, *, harsh: bool = False, immortal: bool = False) -> Run:
        run = cls(store, Standing(secrets.token_hex(8), harsh, immortal), fifteen.deal())
        run.save()
        return run

    @classmethod
    def load(cls, store: Store) -> Run | None:
        return _document(store).read(store)

    @property
    def position(self) -> Position:
        return self.history.state

    @property
    def surprise(self) -> Surprise:
        return levels.surprise_of(self.standing.level)

    @property
    def limit(self) -> int:
        """As the level starts, without any gift."""
        limits = levels.LIMITS_1996 if self.standing.harsh else levels.LIMITS
        return limits[self.standing.level - 1]

    @property
    def seconds_left(self) -> float:
        gift = levels.GIFT_SECONDS * (self.gift_taken and self.surprise is Surprise.TIME)
        return max(self.limit + gift - self.clock.seconds, 0)

    @property
    def seconds_shown(self) -> int:
        """A countdown shows 0 only when it is over."""
        return math.ceil(self.seconds_left)

    @property
    def gift_tile(self) -> int | None:
        """The tile that has something to give, for as long as it has."""
        early = self.clock.seconds < self.limit * levels.LIFE_SHARE
        offered = self.surprise is Surprise.TIME or (self.surprise is Surprise.LIFE and early)
        return self._gift_tile if offered and not self.gift_taken else None

    @property
    def foggy(self) -> bool:
        since = self.clock.seconds - self.limit * levels.FOG_SHARE
        return self.surprise is Surprise.FOG and 0 <= since < levels.FOG_SECONDS

    @property
    def ranked(self) -> bool:
        return not (self.standing.immortal or self.standing.coached)

    @property
    def completed(self) -> bool:
        return self.standing.level == LEVELS and self.position.solved

    def show_board(self) -> None:
        if self.phase in (Phase.READY, Phase.LATE):
            self.phase = Phase.PLAYING
            self.clock.start()
            self.save()

    def resume(self) -> None:
        if self.phase is Phase.PLAYING:
            self.clock.start()

    def rest(self) -> None:
        if self.clock.running:
            self.clock.stop()
            self.save()

    def check_time(self) -> list[Event]:
        if self.phase is not Phase.PLAYING or self.seconds_left:
            return []
        self.clock.stop()
        self.standing.lives -= not self.standing.immortal
        if self.standing.lives > 0:
            self._lay_out(fifteen.deal())
        self.phase = Phase.LATE if self.standing.lives > 0 else Phase.OVER
        self.save()
        return [Event.TIME_UP]

    def slide(self, cell: int) -> list[Event]:
        """A move that comes after the limit is not made."""
        events = self.check_time()
        if self.phase is Phase.PLAYING and self.position.moves_to(cell):
            self.history.play(str(cell))
            events = self._take_gift() + self._win()
            self.save()
        return events

    def undo(self) -> None:
        if self.phase is Phase.PLAYING:
            self.history.undo()
            self.save()

    def restart(self) -> None:
        if self.phase is Phase.PLAYING and self.history.count:
            self.history.play(RESTART)
            self.save()

    def mark_coached(self) -> None:
        self.standing.coached = True
        self.save()

    def go_on(self) -> None:
        """From a level that is won."""
        if self.phase is not Phase.WON:
            return
        if self.completed:
            self.phase = Phase.OVER
        else:
            self.standing.level += 1
            self._lay_out(fifteen.deal())
            self.phase = Phase.READY
        self.save()

    def give_up(self) -> None:
        self.clock.stop()
        self.phase = Phase.OVER
        self.save()

    def place(self) -> int | None:
        """Where in the high scores the run would go, from 1."""
        standing = self.standing
        return scores.place(self._store, standing.harsh, standing.score) if self.ranked else None

    def close(self, name: str) -> None:
        """Puts the name into the high scores, if the run has earned that, and forgets the run."""
        standing = self.standing
        if self.place():
            score = scores.Score.today(standing.id, name, standing.score, standing.level)
            scores.add(self._store, standing.harsh, score)
        _document(self._store).delete(self._store)

    def summary(self) -> str:
        level = _("Level {level}").format(level=self.standing.level)
        return level if self.standing.immortal else f"{level} · {count_lives(self.standing.lives)}"

    def save(self) -> None:
        saved = {
            "standing": asdict(self.standing),
            "phase": self.phase.value,
            "board": self.history.start.id,
            "moves": self.history.moves,
            "cursor": self.history.cursor,
            "seconds": self.clock.seconds,
            "gift_taken": self.gift_taken,
            "shortest": self.shortest,
            "award": self.award,
        }
        _document(self._store).write(self._store, saved)

    @classmethod
    def restored(cls, store: Store, saved: Any) -> Run:
        board = Position.parse(saved["board"])
        if (board.width, board.height) != (4, 4) or board.solved:
            raise ValueError("not an arcade board")
        run = cls(store, Standing(**saved["standing"]), board)
        run.phase = Phase(saved["phase"])
        moves = [checked(move, str) for move in saved["moves"]]
        run.history = History(RULES, board.id, moves, checked(saved["cursor"], int))
        run.clock.stop_at(checked_seconds(saved["seconds"]))
        run.gift_taken = checked(saved["gift_taken"], bool)
        run.shortest = checked(saved["shortest"], int)
        run.award = Award(*(checked(points, int) for points in saved["award"]))
        return run

    def _lay_out(self, board: Position) -> None:
        self.history = History(RULES, board.id)
        self.clock = Clock()
        self.gift_taken = False
        self.shortest = 0  # until it has been worked out, which a screen does in the background
        self.award = Award(0, 0, 0)
        away = [tile for tile in _GIFT_TILES if board.tiles[tile - 1] != tile]
        self._gift_tile = away[int(random.Random(board.id).random() * len(away))] if away else None

    def _take_gift(self) -> list[Event]:
        tile = self.gift_tile
        if tile is None or self.position.tiles[tile - 1] != tile:
            return []
        self.gift_taken = True
        if self.surprise is Surprise.TIME:
            return [Event.TIME_GIVEN]
        self.standing.lives = min(self.standing.lives + 1, levels.MOST_LIVES)
        return [Event.LIFE_GIVEN]

    def _win(self) -> list[Event]:
        if not self.position.solved:
            return []
        self.clock.stop()
        standing, moves = self.standing, self.history.count
        if not self.shortest:  # the player was quicker than the search
            solution = fifteen.solve(self.history.start, small_tables=True)
            self.shortest = len(solution.moves) if solution else moves
        self.award = levels.award(
            standing.level, self.seconds_shown, moves, self.shortest, standing.lives
        )
        standing.score += sum(self.award)
        self.phase = Phase.WON
        scores.add_to_gallery(self._store, standing.level)
        return [Event.WON]


def _document(store: Store) -> Document[Run]:
    return Document(SLOTS + "arcade", lambda saved: Run.restored(store, saved))
