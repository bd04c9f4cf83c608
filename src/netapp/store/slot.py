"""A named place that keeps a game, and the unfinished ones that new boards pushed aside."""

from collections.abc import Iterable
from typing import Any, Generic

from netapp.store.game import TimedGame
from netapp.store.history import RESTART, Rules, State
from netapp.store.records import fingerprint
from netapp.store.store import Store

KEPT_GAMES = 8


def unfinished(store: Store, pattern: str) -> list[str]:
    """The keys, among those that match a GLOB pattern, of slots with a game begun; latest first."""
    query = """SELECT slot FROM games JOIN progress ON game = id WHERE slot GLOB ? AND current
        AND started AND NOT revealed AND id NOT IN (SELECT game FROM records)
        ORDER BY played_at DESC, games.rowid DESC"""
    return [str(key) for (key,) in store.read(query, pattern)]


class Slot(Generic[State]):
    """Every change is saved at once. Undo and redo go on across a new board."""

    def __init__(self, store: Store, key: str, rules: Rules[State]) -> None:
        self.key = key
        self._store = store
        self._rules = rules
        self._game: TimedGame[State] | None = None
        rows = store.read("SELECT id, current FROM games WHERE slot = ? ORDER BY place", key)
        self._chain: list[str] = [game_id for game_id, _ in rows]
        for game_id, current in rows:
            if current:
                self._switch_to(game_id)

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
        return self.in_play and (self.game.history.can_undo or self._index > 0)

    @property
    def can_redo(self) -> bool:
        return self.in_play and (self.game.history.can_redo or bool(self._later))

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
        """Begins a new game. One that comes with `moves` was begun elsewhere, and is not ranked."""
        game = TimedGame(self._rules, board, category, details, moves, played)
        game.repeat = bool(game.history.moves)
        kept = []
        if self._game:
            self.rest()
            game.helped = self.game.revealed and self.game.board == board
            game.place = self.game.place + 1
        if self.in_play:
            begun = [earlier for earlier in self._chain[: self._index] if self._has_moves(earlier)]
            kept = [*begun, self.game.id][-KEPT_GAMES:]
        self._game = game
        self.save()
        self._keep_only([*kept, game.id])

    def clear(self) -> None:
        """Drops its games, so that Undo cannot bring one back."""
        self._game = None
        self._keep_only([])

    def play(self, move: str) -> None:
        if not self.in_play:
            return
        self.game.play(move)
        if self._later:
            self._keep_only(self._chain[: self._index + 1])
        self._moved()

    def undo(self) -> None:
        if self.can_undo:
            self._step(-1, within=self.game.history.can_undo)

    def redo(self) -> None:
        if self.can_redo:
            self._step(1, within=self.game.history.can_redo)

    def rewind(self, cursor: int) -> None:
        """Undoes all but so many moves."""
        if self.in_play:
            self.game.history.seek(cursor)
            self._moved()

    def reveal(self, solving_move: str) -> None:
        """Ends the game with no record."""
        if self.in_play:
            self.game.helped = self.game.revealed = True
            self.play(solving_move)

    def restart(self) -> None:
        """Back to the starting position. On a solved board that is a second go."""
        game = self.game
        if game.solved:
            self.deal(game.board, game.category, **game.details)
        elif self.can_restart:
            self.play(RESTART)

    def mark_helped(self) -> None:
        if self.in_play and not self.game.helped:
            self.game.helped = True
            self.save()

    def resume(self) -> None:
        """Runs the clock, if the game has begun and is not over."""
        if self.in_play and self.game.started:
            self.game.clock.start()

    def rest(self) -> None:
        """Stops the clock."""
        if self.game.clock.running:
            self.game.clock.stop()
            self.save()

    def save(self) -> None:
        self.game.save(self._store, self.key)

    @property
    def _index(self) -> int:
        return self._chain.index(self.game.id)

    @property
    def _later(self) -> list[str]:
        return self._chain[self._index + 1 :]

    def _step(self, way: int, *, within: bool) -> None:
        if within:
            (self.game.history.redo if way > 0 else self.game.history.undo)()
        else:
            self.rest()
            self._switch_to(self._chain[self._index + way])
        self._moved()

    def _moved(self) -> None:
        game = self.game
        if not game.started and game.history.cursor:
            self._begin(game)
        if game.solved:
            game.clock.stop()
        self.resume()
        self.save()

    def _begin(self, game: TimedGame[State]) -> None:
        board = fingerprint(game.board)
        game.started = True
        game.repeat |= bool(self._store.read("SELECT 1 FROM begun WHERE board = ?", board))
        self._store.write(lambda db: db.execute("REPLACE INTO begun VALUES (?)", (board,)))

    def _switch_to(self, game_id: str) -> None:
        if game := TimedGame.load(self._store, self._rules, game_id):
            self._game = game
        else:
            self._chain.remove(game_id)

    def _has_moves(self, game_id: str) -> bool:
        return bool(self._store.read("SELECT 1 FROM moves WHERE game = ? LIMIT 1", game_id))

    def _keep_only(self, chain: list[str]) -> None:
        dropped = [(game_id,) for game_id in self._chain if game_id not in chain]
        self._chain = chain
        if dropped:
            self._store.write(lambda db: db.executemany("DELETE FROM games WHERE id = ?", dropped))
