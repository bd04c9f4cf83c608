"""One run through the levels. Its slot holds all of its state, and saves every change at once."""

from __future__ import annotations

import math
import random
import secrets
from dataclasses import asdict, replace
from enum import Enum, auto
from typing import Any

from netapp.fifteen.modes.arcade import levels, saved, scores
from netapp.fifteen.modes.arcade.levels import LEVELS, Surprise
from netapp.fifteen.modes.arcade.saved import Phase, Standing, Terms
from netapp.fifteen.modes.arcade.scores import League, Score
from netapp.fifteen.rules import RULES
from netapp.fifteen.words import _, count_lives
from netapp.store.clock import Clock, today
from netapp.store.history import History
from netapp.store.saves import Saves
from netapp.store.store import NONSENSE
from netcore import fifteen
from netcore.fifteen import Position

_GIFT_AMONG = 3  # of the lowest tiles that are astray, which most players bring home next


class Event(Enum):
    """What a move or the passing of time can bring."""

    GIFT_OFFERED = auto()
    TIME_GIVEN = auto()
    LIFE_GIVEN = auto()
    WON = auto()
    TIME_UP = auto()


class Run:
    """Get one from `begin` or `load`."""

    def __init__(self, saves: Saves) -> None:
        self._store, self.slot = saves.store, saves.slot(saved.KEY, RULES)

    @classmethod
    def begin(
        cls, saves: Saves, *, hard: bool = False, immortal: bool = False, level: int = 1
    ) -> Run:
        run = cls(saves)
        run._deal(Standing(secrets.token_hex(8), hard, immortal, level=level, first_level=level))
        return run

    @classmethod
    def load(cls, saves: Saves) -> Run | None:
        run = cls(saves)
        if run.slot.empty:
            saved.take_over_document(saves.store, run.slot)
        if run.slot.empty:
            return None
        try:
            saved.check(run.history.start, run.slot.game.details)
        except NONSENSE:
            saves.store.discard_damaged("DELETE FROM games WHERE slot = ?", saved.KEY)
            run.slot.clear()
            return None
        return run

    @property
    def standing(self) -> Standing:
        return Standing.read(self.slot.game.details["standing"])

    @property
    def terms(self) -> Terms:
        return Terms.read(self.slot.game.details["terms"])

    @property
    def phase(self) -> Phase:
        return self.standing.phase

    @property
    def history(self) -> History[Position]:
        return self.slot.game.history

    @property
    def position(self) -> Position:
        return self.history.state

    @property
    def clock(self) -> Clock:
        return self.slot.game.clock

    @property
    def seconds_won(self) -> int:
        terms = self.terms
        return terms.gift_seconds if terms.gift_taken else 0

    @property
    def seconds_left(self) -> float:
        return max(self.terms.limit + self.seconds_won - self.clock.seconds, 0)

    @property
    def seconds_shown(self) -> int:
        """A countdown shows 0 only when it is over."""
        return math.ceil(self.seconds_left)

    @property
    def hurried(self) -> bool:
        return 0 < self.seconds_left <= levels.LAST_SECONDS

    @property
    def surprise(self) -> Surprise:
        """The one that is on the board just now. Nothing tells of it before it comes."""
        terms = self.terms
        is_on = terms.due <= self.clock.seconds < terms.until and not terms.gift_taken
        is_of_use = not (terms.surprise is Surprise.LIFE and self.standing.immortal)
        return terms.surprise if is_on and is_of_use else Surprise.NONE

    @property
    def gift_tile(self) -> int:
        """The tile that has something to give, or 0."""
        return self.terms.gift_tile if self.surprise in (Surprise.TIME, Surprise.LIFE) else 0

    @property
    def league(self) -> League | None:
        """The table that it may sign, if any."""
        standing = self.standing
        if standing.immortal:
            return League.IMMORTAL
        if standing.coached or standing.first_level > 1:
            return None
        return League.HARD if standing.hard else League.USUAL

    @property
    def ranked(self) -> bool:
        return self.league in (League.USUAL, League.HARD)

    @property
    def completed(self) -> bool:
        return self.standing.level == LEVELS and self.position.solved

    def show_board(self) -> None:
        if self._is_in(Phase.READY, Phase.LATE):
            with self._store.transaction():
                self._change(phase=Phase.PLAYING)
                self.slot.start()

    def resume(self) -> None:
        if self.phase is Phase.PLAYING:
            self.slot.resume()

    def check_time(self) -> list[Event]:
        """Ends the level if its time is gone, unless the player is immortal, or offers its gift."""
        if not self._is_in(Phase.PLAYING):
            return []
        standing = self.standing
        if not (self.seconds_left or standing.immortal):
            if standing.lives > 1:
                self._deal(replace(standing, lives=standing.lives - 1, phase=Phase.LATE))
            else:
                self.clock.stop()
                self._change(lives=0, phase=Phase.OVER)
            return [Event.TIME_UP]
        if self.surprise in (Surprise.TIME, Surprise.LIFE) and not self.gift_tile:
            astray = [tile for tile in range(1, 16) if self.position.tiles[tile - 1] != tile]
            self._change_terms(gift_tile=random.choice(astray[:_GIFT_AMONG]))
            return [Event.GIFT_OFFERED]
        return []

    def slide(self, cell: int) -> list[Event]:
        """A move that comes after the limit is not made."""
        if not self._is_in(Phase.PLAYING):
            return []
        events = self.check_time()
        if self.phase is Phase.PLAYING and self.position.moves_to(cell):
            with self._store.transaction():
                self.slot.play(str(cell))
                events += self._take_gift() + self._win()
        return events

    def undo(self) -> None:
        if self._is_in(Phase.PLAYING) and self.history.can_undo:
            self.slot.undo()

    def restart(self) -> None:
        if self._is_in(Phase.PLAYING):
            self.slot.restart()

    def mark_coached(self) -> None:
        self.slot.catch_up()
        self._change(coached=True)

    def go_on(self) -> None:
        if not self._is_in(Phase.WON):
            return
        if self.completed:
            self._change(phase=Phase.OVER)
        else:
            self._deal(replace(self.standing, level=self.standing.level + 1, phase=Phase.READY))

    def give_up(self) -> None:
        self.slot.catch_up()
        self.clock.stop()
        self._change(phase=Phase.OVER)

    def place(self) -> int | None:
        """Where in its table the run would go, from 1."""
        return scores.place(self._store, self.league, self.standing.score) if self.league else None

    def close(self, name: str) -> None:
        """Puts the name into its table, if the run has earned that, and empties the slot."""
        if not self._is_in(Phase.OVER):
            return
        standing, day = self.standing, today().isoformat()
        if self.league and self.place():
            score = Score(standing.id, name, standing.score, standing.level, day, self.completed)
            scores.add(self._store, self.league, score)
        self.slot.clear()

    def summary(self) -> str:
        level = _("Level {level}").format(level=self.standing.level)
        return level if self.standing.immortal else f"{level} · {count_lives(self.standing.lives)}"

    def _is_in(self, *phases: Phase) -> bool:
        """False too if another window has moved on, since the player has not seen that yet."""
        return not self.slot.catch_up() and self.phase in phases

    def _change(self, **changes: Any) -> None:
        self.slot.annotate(standing=asdict(replace(self.standing, **changes)))

    def _change_terms(self, **changes: Any) -> None:
        self.slot.annotate(terms=asdict(replace(self.terms, **changes)))

    def _deal(self, standing: Standing) -> None:
        level = levels.TABLE[standing.level - 1]
        limit = level.hard_seconds if standing.hard else level.seconds
        surprise, due, until = levels.draw_surprise(limit)
        seconds = levels.GIFT_SECONDS if surprise is Surprise.TIME else 0
        terms = Terms(level.length, limit, surprise, due, until, seconds)
        board = levels.deal(level.length).id
        self.slot.replace(board, "", standing=asdict(standing), terms=asdict(terms))

    def _take_gift(self) -> list[Event]:
        tile, surprise = self.gift_tile, self.surprise
        if not tile or self.position.tiles[tile - 1] != tile:
            return []
        self._change_terms(gift_taken=True)
        if surprise is Surprise.TIME:
            return [Event.TIME_GIVEN]
        self._change(lives=min(self.standing.lives + 1, levels.MOST_LIVES))
        return [Event.LIFE_GIVEN]

    def _win(self) -> list[Event]:
        if not self.position.solved:
            return []
        standing, shortest, moves = self.standing, self.terms.shortest, self.history.count
        if not shortest:  # the first release did not save it
            way = fifteen.solve(self.history.start, small_tables=True)
            shortest = len(way.moves) if way else moves
        award = levels.award(standing.level, self.seconds_shown, moves, shortest, standing.lives)
        self._change_terms(shortest=shortest, award=award)
        self._change(score=standing.score + sum(award), phase=Phase.WON)
        scores.add_to_gallery(self._store, standing.level)
        return [Event.WON]
