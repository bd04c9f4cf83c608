"""Boards of the game's own making. The next one is made while the player is busy."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from functools import partial
from typing import Any

import netcore
from netapp.i18n import _
from netapp.net.modes.puzzles import Puzzle, Setup
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import NetState
from netapp.store.documents import Document, checked
from netapp.store.slot import Slot
from netapp.ui.app import NetApp
from netapp.ui.screens.reasons import reason_for
from netapp.ui.screens.tasks import Task, fulfil, in_background
from netapp.ui.widgets.buttons import Action

KEPT = 12  # setups whose next board waits in the store


def _read_stock(rows: list[Any]) -> dict[Setup, Puzzle]:
    return {
        Setup.read(setup): Puzzle(netcore.Board.parse(board).id, str(level), checked(par, int))
        for setup, (board, level, par) in rows
    }


STOCK = Document("net/stock", _read_stock)


class Dealer:
    def __init__(self, app: NetApp) -> None:
        self._app, self._task = app, Task()
        self._coming: dict[Setup, Future[Puzzle]] = {}  # at most one

    def prepare(self, setup: Setup) -> None:
        """Has a board made for later, unless one is in stock or on its way."""
        if setup not in self._coming and setup not in self._stock():
            self._coming = {setup: (coming := Future[Puzzle]())}
            self._task.start(
                partial(fulfil, coming, setup.make), lambda _done: self._store_finished()
            )

    def rest(self) -> None:
        self._store_finished()
        self._task.cancel()
        self._coming = {}

    def deal(self, slot: Slot[NetState], setup: Setup, then: Callable[[Action], object]) -> None:
        """Hands `then` the action that deals a new board: at once, if one is in stock."""

        def hand_over(puzzle: Puzzle) -> None:
            self._coming = {}
            self._keep({other: one for other, one in self._stock().items() if other != setup})
            then(partial(puzzle.deal, slot, setup.category(puzzle.level), recipe=asdict(setup)))

        def waited(outcome: Future[Puzzle]) -> None:
            try:
                puzzle = outcome.result()
            except netcore.RequestError as error:
                self._app.notice(_("No such board"), reason_for(error))
            else:
                hand_over(puzzle)

        def wait(_cancel: threading.Event) -> Puzzle:
            return coming.result()

        if puzzle := self._stock().get(setup):
            hand_over(puzzle)
        else:
            self.prepare(setup)
            coming = self._coming[setup]
            in_background(self._app, _("Making a board…"), wait, waited, on_cancel=self.rest)

    def _store_finished(self) -> None:
        for setup, coming in list(self._coming.items()):
            if coming.done():
                self._coming = {}
                if not coming.exception():
                    self._keep(self._stock() | {setup: coming.result()})

    def _stock(self) -> dict[Setup, Puzzle]:
        return STOCK.read(self._app.store) or {}

    def _keep(self, stock: dict[Setup, Puzzle]) -> None:
        rows = [(asdict(setup), puzzle) for setup, puzzle in stock.items()]
        STOCK.write(self._app.store, rows[-KEPT:])


def dealt_screen(app: NetApp, slot: Slot[NetState], setup: Setup) -> NetScreen:
    """The screen of the game in the slot, on which New deals another of the same setup."""
    dealer = Dealer(app)

    def show(deal: Action) -> None:
        screen.play.act(deal)
        dealer.prepare(setup)

    occasion = Occasion(
        deal=lambda _play: dealer.deal(slot, setup, show),
        on_enter=partial(dealer.prepare, setup),
        on_leave=dealer.rest,
    )
    screen = NetScreen(app, slot, occasion)
    return screen


def open_new(app: NetApp, dealer: Dealer, slot: Slot[NetState], setup: Setup) -> None:
    def show(deal: Action) -> None:
        deal()
        app.open(dealt_screen(app, slot, setup))

    dealer.deal(slot, setup, show)
