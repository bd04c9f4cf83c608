"""Fifteen's records: a table for each size, whose solves can be replayed and copied."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from netapp.fifteen.play.recording import steps_of
from netapp.fifteen.play.replay import ReplayScreen, copy_solve
from netapp.fifteen.rules import BROUGHT, RULES, SLOTS, USUAL_SIZES, chosen_slot
from netapp.fifteen.words import _, spaced
from netapp.store.records import Record
from netapp.ui.app import NetApp
from netapp.ui.screens.frame import MenuItem
from netapp.ui.screens.page import Page
from netapp.ui.screens.scoreboard import scoreboard, tabs


class FifteenRecords(Page):
    def __init__(self, app: NetApp, category: str = "") -> None:
        super().__init__(app)
        self.category = category or SLOTS + chosen_slot(app.saves, app.settings.fifteen_size)[0]

    def title(self) -> str:
        return _("Fifteen: records")

    def content(self) -> Iterable[Widget]:
        played = {name for name in self.app.records.categories() if name.startswith(SLOTS)}
        played.add(self.category)
        own = {name for name in played if name.startswith(BROUGHT)}
        dealt = played - own | {SLOTS + size for size in USUAL_SIZES}
        shown = own if self.category in own else dealt
        if own:
            kinds = {SLOTS: _("Dealt"), BROUGHT: _("Your own")}
            first = {SLOTS: SLOTS + "4x4", BROUGHT: min(own)}
            yield tabs(kinds, BROUGHT if shown is own else SLOTS, lambda k: self._choose(first[k]))
        ordered = sorted(shown, key=lambda name: (len(name), name))
        sizes = {name: spaced(name.rpartition("/")[2]) for name in ordered}
        yield tabs(sizes, self.category, self._choose)
        table = self.app.records.table(self.category)
        yield from scoreboard(table, _("moves / shortest"), self, fine=True, offers=self._offers)

    def _offers(self, record: Record) -> list[MenuItem]:
        """A game that was abandoned, or finished before version 2.0, has no moves to show."""
        app, solve = self.app, self.app.records.solve(record.game, RULES)
        if not solve:
            return []
        steps = steps_of(solve.board, solve.log, solve.times)
        return [
            ("play", _("Replay"), lambda: app.open(ReplayScreen(app, steps))),
            ("copy", _("Copy as text"), partial(copy_solve, app, steps)),
        ]

    def _choose(self, category: str) -> None:
        self.category = category
        self.rebuild()
