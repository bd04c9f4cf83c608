"""A named place that keeps a game, and the unfinished ones that new boards pushed aside."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from netapp.store.database import fingerprint
from netapp.store.game import TimedGame
from netapp.store.history import RESTART, Rules, State
from netapp.store.store import Store

# A condition on a row of `games JOIN progress`: the game was begun, and has not come to an end.
UNFINISHED = """started AND NOT revealed
    AND NOT EXISTS (SELECT 1 FROM records WHERE records.game = id AND finished)"""


class Slot(Generic[State]):
    """Get one from `Saves.slot`. Every change is saved at once.

    Undo and redo go on across a new board. If another window has changed the slot, a move made
    here was meant for a board that is out of date, so the slot loads the new one instead.
    """

    def __init__(
        self,
        store: Store,
        key: str,
        rules: Rules[State],
        on_reload: Callable[[], object] = lambda: None,
    ) -> None:
        self.key, self.rules = key, rules
        self._store, self._on_reload = store, on_reload
        self._game: TimedGame[State] | None = None
        self._load_current()

    @property
    def empty(self) -> bool:
        return self._game is None

    @property
    def in_play(self) -> bool:
        return self._game is not None and not self._game.solved

    @property
    def game(self) -> TimedGame[State]:
        if self._game is None:
            raise LookupError(f"no board has been dealt in {self.key}")
        return self._game

    @property
    def can_undo(self) -> bool:
        return self.in_play and (self.game.history.can_undo or bool(self._neighbour(-1)))

    @property
    def can_redo(self) -> bool:
        return self.in_play and (self.game.history.can_redo or bool(self._neighbour(1)))

    @property
    def can_restart(self) -> bool:
        history = self.game.history
        return history.can_undo and history.moves[history.cursor - 1] != RESTART

    def deal(
        self,
        board: str,
        category: str,
        moves: Iterable[str] = (),
        played: int | None = None,
        **details: Any,
    ) -> None:
        """Begins a new game. One that comes with `moves` was begun elsewhere, and is not ranked.

        Every game that was begun is kept until it is finished. The last board is kept even if it
        was not begun, so that Undo can bring it back.
        """
        self.catch_up()
        game = self._new_game(board, category, details, moves, played)
        last = self.game.id if self.in_play else ""
        with self._store.transaction():
            self._push_aside()
            self._make_current(game)
            self._delete(f"id != ? AND NOT ({UNFINISHED})", last)

    def replace(self, board: str, category: str, **details: Any) -> None:
        """Begins a new game, and drops the slot's others, so that Undo cannot bring one back."""
        with self._store.transaction():
            self._make_current(self._new_game(board, category, details))
            self._delete("1")

    def clear(self) -> None:
        self._game = None
        self._delete("1")

    def take_up(self, game_id: str) -> None:
        """Goes back to a game that was pushed aside, and pushes the current one aside."""
        self.catch_up()
        if self._game and self._game.id == game_id:
            return
        if game := TimedGame.load(self._store, self.rules, game_id):
            with self._store.transaction():
                self._push_aside()
                self._make_current(game)

    def discard(self, game_id: str) -> None:
        """Throws a game away at the player's wish. If it is the current one, the slot is empty."""
        if self._game and self._game.id == game_id:
            self._game = None
        self._store.execute("DELETE FROM games WHERE id = ?", game_id)

    def play(self, move: str) -> None:
        if self._takes_input():
            self.game.play(move)
            with self._store.transaction():
                self._moved()
                if self._neighbour(1):  # a board that was dealt by a slip, and undone
                    self._delete("place > ? AND NOT started", self.game.place)

    def undo(self) -> None:
        self._step(-1)

    def redo(self) -> None:
        self._step(1)

    def rewind(self, cursor: int) -> None:
        """Undoes all but so many moves."""
        if self._takes_input():
            self.game.seek(cursor)
            self._moved()

    def reveal(self, solving_move: str) -> None:
        """Ends the game with no record. Every later go at this board counts as helped."""
        if self._takes_input():
            game = self.game
            game.play(solving_move)
            game.helped = game.revealed = True
            with self._store.transaction():
                self._store.execute("REPLACE INTO begun VALUES (?, 1)", fingerprint(game.board))
                self._moved()

    def restart(self) -> None:
        """Goes back to the starting position. On a solved board that is a second go."""
        game = self.game
        if game.solved:
            self.deal(game.board, game.category, **game.details)
        elif self.can_restart:
            self.play(RESTART)

    def mark_helped(self) -> None:
        self.catch_up()
        if self.in_play and not self.game.helped:
            self.game.helped = True
            self.save()

    def annotate(self, **details: Any) -> None:
        """Adds to the game's details, which must be fit for JSON."""
        if not self.catch_up():
            self.game.details.update(details)
            self.save()

    def start(self) -> None:
        """Starts the clock without waiting for the first move, as a countdown needs."""
        if self._takes_input():
            self._begin()
            self._moved()

    def resume(self) -> None:
        """Runs the clock, if the game has begun and is not over."""
        if self.in_play and self.game.started:
            self.game.clock.start()

    def rest(self) -> None:
        """Stops the clock."""
        if self._game and self._game.clock.running:
            self._game.clock.stop()
            self.save()

    def save(self) -> None:
        """Saves the clock and the view, unless another window has moved on with the game."""
        if not self._outdated():
            self.game.save_clock(self._store, self.key)

    def catch_up(self) -> bool:
        """Loads what another window or an import has put here. Returns whether there was any."""
        if not self._outdated():
            return False
        self._load_current()
        self._on_reload()
        return True

    def _stored_current(self) -> list[tuple[str, str]]:
        query = "SELECT id, stamp FROM games JOIN progress ON game = id WHERE slot = ? AND current"
        return self._store.read(query + " LIMIT 1", self.key)

    def _outdated(self) -> bool:
        ours = self._game and (self._game.id, self._game.stamp)
        return not self._store.in_transaction and self._stored_current() not in ([], [ours])

    def _load_current(self) -> None:
        for game_id, _stamp in self._stored_current():
            self._game = TimedGame.load(self._store, self.rules, game_id) or self._game

    def _takes_input(self) -> bool:
        return not self.catch_up() and self.in_play

    def _new_game(
        self,
        board: str,
        category: str,
        details: dict[str, Any],
        moves: Iterable[str] = (),
        played: int | None = None,
    ) -> TimedGame[State]:
        game = TimedGame(self.rules, board, category, details, moves, played)
        game.repeat = bool(game.history.moves)
        revealed = "SELECT 1 FROM begun WHERE board = ? AND revealed"
        game.helped = bool(self._store.read(revealed, fingerprint(board)))
        last = "SELECT place FROM games WHERE slot = ? AND typeof(place) = 'integer'"
        game.place = max((row[0] for row in self._store.read(last, self.key)), default=-1) + 1
        return game

    def _push_aside(self) -> None:
        if self.in_play:
            self.game.clock.stop()
            self.game.save(self._store, self.key, abandoned=True)

    def _make_current(self, game: TimedGame[State]) -> None:
        self._game = game
        game.save(self._store, self.key)

    def _neighbour(self, way: int) -> str | None:
        """The nearest game in play that was dealt before this one (-1) or after it (1)."""
        query = f"""SELECT id FROM games JOIN progress ON game = id
            WHERE slot = ?1 AND (place - ?2) * ?3 > 0 AND (NOT started OR {UNFINISHED})
            ORDER BY place * ?3 LIMIT 1"""
        rows = self._store.read(query, self.key, self.game.place, way)
        return rows[0][0] if rows else None

    def _step(self, way: int) -> None:
        if not self._takes_input():
            return
        history = self.game.history
        if 0 <= history.cursor + way <= len(history.moves):
            self.rewind(history.cursor + way)
        elif game_id := self._neighbour(way):
            self.take_up(game_id)
            self.resume()

    def _moved(self) -> None:
        game = self.game
        if game.history.cursor:
            self._begin()
        if game.solved:
            game.clock.stop()
        self.resume()
        game.save(self._store, self.key)

    def _begin(self) -> None:
        game = self.game
        if not game.started:
            board = fingerprint(game.board)
            game.started = True
            game.repeat |= bool(self._store.read("SELECT 1 FROM begun WHERE board = ?", board))
            self._store.execute("INSERT OR IGNORE INTO begun VALUES (?, 0)", board)

    def _delete(self, condition: str, *values: object) -> None:
        """Deletes those of the slot's other games that meet the condition when it is written."""
        statement = f"""DELETE FROM games WHERE id IN (SELECT id FROM games JOIN progress
            ON game = id WHERE slot = ? AND id != ? AND {condition})"""
        self._store.execute(statement, self.key, self._game.id if self._game else "", *values)
