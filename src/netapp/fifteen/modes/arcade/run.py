"""One run through the levels. Every change is saved at once."""

from __future__ import annotations

import math
import random
import secrets
from dataclasses import asdict, dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any

from netapp.fifteen.modes.arcade import levels, scores
from netapp.fifteen.modes.arcade.levels import LEVELS, Award, Surprise
from netapp.fifteen.modes.arcade.scores import League, Score
from netapp.fifteen.rules import RULES, SLOTS
from netapp.fifteen.words import _, count_lives
from netapp.store.clock import Clock, today
from netapp.store.documents import Document, checked
from netapp.store.history import RESTART, History
from netapp.store.records import checked_seconds
from netapp.store.store import Store
from netcore import fifteen
from netcore.fifteen import Position

_NEWS_SECONDS = 3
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
    first_level: int = 1

    def __post_init__(self) -> None:
        checked(self.id, str)
        for flag in (self.harsh, self.immortal, self.coached):
            checked(flag, bool)
        checked(self.level, int, 1, LEVELS)
        checked(self.first_level, int, 1, self.level)
        checked(self.lives, int, 0, levels.MOST_LIVES)
        checked(self.score, int)


@dataclass(frozen=True)
class Deal:
    """A board and its terms. They are saved with it, so no later release changes them under way."""

    board: str
    shortest: int  # 0 if it is not known
    limit: int
    surprise: Surprise
    gift_tile: int  # 0 for none
    gift_seconds: int

    def __post_init__(self) -> None:
        position = Position.parse(self.board)
        if (position.width, position.height) != (4, 4) or position.solved:
            raise ValueError("not an arcade board")
        checked(self.limit, int, 1)
        checked(self.gift_tile, int, 0, 15)
        for count in (self.shortest, self.gift_seconds):
            checked(count, int)

    @classmethod
    def of(cls, standing: Standing) -> Deal:
        level = levels.TABLE[standing.level - 1]
        board = levels.deal(level.length)
        gift_tile = _one_astray(board, _GIFT_TILES) or _one_astray(board, range(1, 16))
        limit = level.seconds_1996 if standing.harsh else level.seconds
        return cls(board.id, level.length, limit, level.surprise, gift_tile, level.gift_seconds)


class Run:
    def __init__(self, store: Store, standing: Standing, deal: Deal) -> None:
        self._store, self.standing = store, standing
        self.phase = Phase.READY
        self._lay_out(deal)

    @classmethod
    def begin(
        cls, store: Store, *, harsh: bool = False, immortal: bool = False, level: int = 1
    ) -> Run:
        standing = Standing(secrets.token_hex(8), harsh, immortal, level=level, first_level=level)
        run = cls(store, standing, Deal.of(standing))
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
        return self.deal.surprise

    @property
    def limit(self) -> int:
        """As the level starts, without any gift."""
        return self.deal.limit

    @property
    def seconds_won(self) -> int:
        return self.deal.gift_seconds * self.gift_taken

    @property
    def seconds_left(self) -> float:
        return max(self.limit + self.seconds_won - self.clock.seconds, 0)

    @property
    def seconds_shown(self) -> int:
        """A countdown shows 0 only when it is over."""
        return math.ceil(self.seconds_left)

    @property
    def hurried(self) -> bool:
        return 0 < self.seconds_left <= levels.LAST_SECONDS

    @property
    def life_lost_in(self) -> float:
        """The seconds for which a spare life is still to be had."""
        spare = self.surprise is Surprise.LIFE and not (self.gift_taken or self.standing.immortal)
        return max(round(self.limit * levels.LIFE_SHARE) - self.clock.seconds, 0) * spare

    @property
    def gift_tile(self) -> int | None:
        """The tile that has something to give, for as long as it has."""
        offered = (self.surprise is Surprise.TIME and not self.gift_taken) or self.life_lost_in
        return self.deal.gift_tile if offered and self.deal.gift_tile else None

    @property
    def gift_is_news(self) -> bool:
        return self.clock.seconds < self._gift_taken_at + _NEWS_SECONDS

    @property
    def fog_in(self) -> float:
        """The seconds until it comes: less than 0 once it has, and infinite if none will."""
        due = min(round(self.limit * levels.FOG_SHARE), levels.FOG_LATEST)
        return due - self.clock.seconds if self.surprise is Surprise.FOG else math.inf

    @property
    def foggy(self) -> bool:
        return -levels.FOG_SECONDS < self.fog_in <= 0

    @property
    def league(self) -> League | None:
        """The table that it may sign, if any."""
        standing = self.standing
        if standing.immortal:
            return League.IMMORTAL
        if standing.coached or standing.first_level > 1:
            return None
        return League.HARSH if standing.harsh else League.USUAL

    @property
    def ranked(self) -> bool:
        return self.league in (League.USUAL, League.HARSH)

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
        """An immortal plays on when the time is gone."""
        if self.phase is not Phase.PLAYING or self.seconds_left or self.standing.immortal:
            return []
        self.clock.stop()
        self.standing.lives -= 1
        if self.standing.lives > 0:
            self._lay_out(Deal.of(self.standing))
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
            self._lay_out(Deal.of(self.standing))
            self.phase = Phase.READY
        self.save()

    def give_up(self) -> None:
        self.clock.stop()
        self.phase = Phase.OVER
        self.save()

    def place(self) -> int | None:
        """Where in its table the run would go, from 1."""
        return scores.place(self._store, self.league, self.standing.score) if self.league else None

    def close(self, name: str) -> None:
        """Puts the name into its table, if the run has earned that, and forgets the run."""
        standing, day = self.standing, today().isoformat()
        if self.league and self.place():
            score = Score(standing.id, name, standing.score, standing.level, day, self.completed)
            scores.add(self._store, self.league, score)
        _document(self._store).delete(self._store)

    def summary(self) -> str:
        level = _("Level {level}").format(level=self.standing.level)
        return level if self.standing.immortal else f"{level} · {count_lives(self.standing.lives)}"

    def save(self) -> None:
        saved = {
            "standing": asdict(self.standing),
            "phase": self.phase.value,
            "deal": asdict(self.deal),
            "moves": self.history.moves,
            "cursor": self.history.cursor,
            "seconds": self.clock.seconds,
            "gift_taken": self.gift_taken,
            "award": self.award,
        }
        _document(self._store).write(self._store, saved)

    @classmethod
    def restored(cls, store: Store, saved: Any) -> Run:
        deal = Deal(**saved["deal"] | {"surprise": Surprise(saved["deal"]["surprise"])})
        run = cls(store, Standing(**saved["standing"]), deal)
        run.phase = Phase(saved["phase"])
        moves = [checked(move, str) for move in saved["moves"]]
        run.history = History(RULES, deal.board, moves, checked(saved["cursor"], int))
        run.clock.stop_at(checked_seconds(saved["seconds"]))
        run.gift_taken = checked(saved["gift_taken"], bool)
        run.award = Award(*(checked(points, int) for points in saved["award"]))
        return run

    def _lay_out(self, deal: Deal) -> None:
        self.deal, self.history, self.clock = deal, History(RULES, deal.board), Clock()
        self.gift_taken, self._gift_taken_at = False, -math.inf
        self.award = Award(0, 0, 0)

    def _take_gift(self) -> list[Event]:
        tile = self.gift_tile
        if tile is None or self.position.tiles[tile - 1] != tile:
            return []
        self.gift_taken, self._gift_taken_at = True, self.clock.seconds
        if self.surprise is Surprise.TIME:
            return [Event.TIME_GIVEN]
        self.standing.lives = min(self.standing.lives + 1, levels.MOST_LIVES)
        return [Event.LIFE_GIVEN]

    def _win(self) -> list[Event]:
        if not self.position.solved:
            return []
        self.clock.stop()
        standing, moves = self.standing, self.history.count
        if not self.deal.shortest:  # it was saved in version 1
            way = fifteen.solve(self.history.start, small_tables=True)
            self.deal = replace(self.deal, shortest=len(way.moves) if way else moves)
        self.award = levels.award(
            standing.level, self.seconds_shown, moves, self.deal.shortest, standing.lives
        )
        standing.score += sum(self.award)
        self.phase = Phase.WON
        scores.add_to_gallery(self._store, standing.level)
        return [Event.WON]


def _one_astray(board: Position, tiles: range) -> int:
    astray = [tile for tile in tiles if board.tiles[tile - 1] != tile]
    return astray[int(random.Random(board.id).random() * len(astray))] if astray else 0


def _document(store: Store) -> Document[Run]:
    return Document(SLOTS + "arcade", lambda saved: Run.restored(store, saved), [_with_its_terms])


def _with_its_terms(saved: Any) -> Any:
    """Version 1 kept the board alone. These were the terms of its time."""
    standing = Standing(**saved["standing"])
    usual = 300, 250, 210, 180, 150, 125, 105, 90, 75, 60, 50, 40
    harsh = 300, 240, 190, 150, 120, 95, 75, 60, 48, 39, 33, 28
    surprises = "none time fog life time fog time life fog time fog time"
    surprise = surprises.split()[standing.level - 1]
    deal = {
        "board": saved["board"],
        "shortest": saved["shortest"],
        "limit": (harsh if standing.harsh else usual)[standing.level - 1],
        "surprise": surprise,
        "gift_tile": _one_astray(Position.parse(saved["board"]), range(5, 13)),
        "gift_seconds": 15 * (surprise == "time"),
    }
    return saved | {"deal": deal}
