"""Boards of the game's own making. The next one is made while the player is busy."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from functools import partial
from typing import Any

import netcore
from netapp.i18n import _
from netapp.net.modes.puzzles import Puzzle, Recipe
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import NetState
from netapp.store.documents import Document, checked
from netapp.store.slot import Slot
from netapp.ui.app import NetApp
from netapp.ui.screens.reasons import reason_for
from netapp.ui.screens.tasks import Task, fulfil, in_background
from netapp.ui.widgets.buttons import Action

KEPT = 12  # recipes whose next board waits in the store


def _read_stock(rows: list[Any]) -> dict[Recipe, Puzzle]:
    return {
        Recipe.read(recipe): Puzzle(netcore.Board.parse(board).id, str(level), checked(par, int))
        for recipe, (board, level, par) in rows
    }


STOCK = Document("net/stock", _read_stock)


class Dealer:
    def __init__(self, app: NetApp) -> None:
        self._app, self._task = app, Task()
        self._coming: dict[Recipe, Future[Puzzle]] = {}  # at most one

    def prepare(self, recipe: Recipe) -> None:
        """Has a board made for later, unless one is in stock or on its way."""
        if recipe not in self._coming and recipe not in self._stock():
            self._coming = {recipe: (coming := Future[Puzzle]())}
            self._task.start(partial(fulfil, coming, recipe.make), lambda _done: self._put_by())

    def rest(self) -> None:
        self._put_by()
        self._task.cancel()
        self._coming = {}

    def deal(self, slot: Slot[NetState], recipe: Recipe, then: Callable[[Action], object]) -> None:
        """Hands `then` the action that deals a new board: at once, if one is in stock."""

        def hand_over(puzzle: Puzzle) -> None:
            self._coming = {}
            self._keep({other: one for other, one in self._stock().items() if other != recipe})
            then(partial(puzzle.deal, slot, recipe.category(puzzle.level), recipe=asdict(recipe)))

        def waited(outcome: Future[Puzzle]) -> None:
            try:
                puzzle = outcome.result()
            except netcore.RequestError as error:
                self._app.notice(_("No such board"), reason_for(error))
            else:
                hand_over(puzzle)

        def wait(_cancel: threading.Event) -> Puzzle:
            return coming.result()

        if puzzle := self._stock().get(recipe):
            hand_over(puzzle)
        else:
            self.prepare(recipe)
            coming = self._coming[recipe]
            in_background(self._app, _("Making a board…"), wait, waited, on_cancel=self.rest)

    def _put_by(self) -> None:
        for recipe, coming in list(self._coming.items()):
            if coming.done():
                self._coming = {}
                if not coming.exception():
                    self._keep(self._stock() | {recipe: coming.result()})

    def _stock(self) -> dict[Recipe, Puzzle]:
        return STOCK.read(self._app.store) or {}

    def _keep(self, stock: dict[Recipe, Puzzle]) -> None:
        rows = [(asdict(recipe), puzzle) for recipe, puzzle in stock.items()]
        STOCK.write(self._app.store, rows[-KEPT:])


def dealt_screen(app: NetApp, slot: Slot[NetState], recipe: Recipe) -> NetScreen:
    """For the game in the slot. New deals another by the recipe."""
    dealer = Dealer(app)

    def show(deal: Action) -> None:
        screen.play.act(deal)
        dealer.prepare(recipe)

    occasion = Occasion(
        deal=lambda _play: dealer.deal(slot, recipe, show),
        on_enter=partial(dealer.prepare, recipe),
        on_leave=dealer.rest,
    )
    screen = NetScreen(app, slot, occasion)
    return screen


def open_new(app: NetApp, dealer: Dealer, slot: Slot[NetState], recipe: Recipe) -> None:
    def show(deal: Action) -> None:
        deal()
        app.open(dealt_screen(app, slot, recipe))

    dealer.deal(slot, recipe, show)
