"""The one owner of the games in play, which hands out one live object for each slot."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from netapp.store.game import TimedGame
from netapp.store.history import Rules, State
from netapp.store.merge import merge
from netapp.store.records import Records
from netapp.store.slot import UNFINISHED, Slot
from netapp.store.store import Store


class Saves:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.records = Records(store)
        self.on_reload: Callable[[], object] = lambda: None  # a slot was changed from elsewhere
        # A slot that nobody holds has saved everything, so it may be dropped and loaded again.
        self._live: WeakValueDictionary[str, Slot[Any]] = WeakValueDictionary()

    def slot(self, key: str, rules: Rules[State]) -> Slot[State]:
        """Everyone who asks for a key gets the same object."""
        slot = self._live.get(key)
        if slot is None:
            slot = self._live[key] = Slot(self.store, key, rules, lambda: self.on_reload())
        slot.catch_up()
        return slot

    def unfinished(
        self, pattern: str, rules: Rules[State]
    ) -> Iterator[tuple[Slot[State], TimedGame[State]]]:
        """Yields each game that was begun and left, in the slots that match a GLOB pattern.

        The one played last comes first, and each is loaded only when it is reached. A game that
        was pushed aside is not its slot's current one until `Slot.take_up` is called.
        """
        for key, game_id in self.unfinished_ids(pattern):
            slot = self.slot(key, rules)
            is_current = not slot.empty and slot.game.id == game_id
            game = slot.game if is_current else TimedGame.load(self.store, rules, game_id)
            if game and not game.solved:
                yield slot, game

    def unfinished_ids(self, pattern: str) -> list[tuple[str, str]]:
        """The slot's key and the game's ID for each of those games, without loading any."""
        query = f"""SELECT slot, id FROM games JOIN progress ON game = id
            WHERE slot GLOB ? AND {UNFINISHED} ORDER BY played_at DESC, games.rowid DESC"""
        return [(str(key), game_id) for key, game_id in self.store.read(query, pattern)]

    def take_in(self, other: sqlite3.Connection) -> None:
        """Merges in another store, as `salvage` returns it."""
        self.store.write(partial(merge, theirs=other))
        self.catch_up()

    def catch_up(self) -> None:
        """Brings every live slot up to date with what other windows have saved."""
        for slot in list(self._live.values()):
            slot.catch_up()
