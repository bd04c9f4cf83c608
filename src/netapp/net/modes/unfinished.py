"""Games of Net that were begun and left, wherever they came from, and taking them up again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net import names
from netapp.net.modes.chapters import stages
from netapp.net.modes.daily import daily_screen
from netapp.net.modes.days import Daily
from netapp.net.modes.dealer import dealt_screen
from netapp.net.modes.journey import stage_screen
from netapp.net.modes.packs.screen import resumed_screen
from netapp.net.modes.pictures import thumbnail
from netapp.net.modes.puzzles import Setup
from netapp.net.play.opening import brought_screen
from netapp.net.play.screen import NetScreen
from netapp.net.rules import RULES, NetState
from netapp.store.clock import as_time
from netapp.store.game import TimedGame
from netapp.store.slot import Slot
from netapp.ui.app import NetApp
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.page import Page
from netapp.ui.widgets.buttons import Button, Entry, removable_card
from netapp.ui.widgets.text import paragraph

_LISTED = 20  # at first; a button shows as many more


class LeftGame(NamedTuple):
    """It need not be its slot's current game, since New may have pushed it aside."""

    app: NetApp
    slot: Slot[NetState]
    game: TimedGame[NetState]

    def titles(self) -> tuple[str, str]:
        is_current = not self.slot.empty and self.slot.game.id == self.game.id
        return self._screen().titles() if is_current else names.titles(self.game)

    def so_far(self) -> str:
        time = [as_time(self.game.clock.seconds)] if self.app.settings.show_clock else []
        return " · ".join([*time, names.turns(self.game.history.count)])

    def resume(self) -> None:
        self.slot.take_up(self.game.id)
        self.app.open(self._screen())

    def _screen(self) -> NetScreen:
        app, slot = self.app, self.slot
        if daily := Daily.in_slot(slot.key):
            return daily_screen(app, daily)
        with suppress(LookupError, ValueError, TypeError):  # it has no setup, or a damaged one
            return dealt_screen(app, slot, Setup.read(slot.game.details["recipe"]))
        for stage in stages():
            if stage.slot == slot.key:
                return stage_screen(app, stage)
        return resumed_screen(app, slot) or brought_screen(app, slot)


def left_games(app: NetApp) -> Iterator[LeftGame]:
    """The one that was last played comes first."""
    for slot, game in app.saves.unfinished("net/*", RULES):
        if slot.key != names.LESSON:
            yield LeftGame(app, slot, game)


def left_ids(app: NetApp) -> set[str]:
    return {game for key, game in app.saves.unfinished_ids("net/*") if key != names.LESSON}


class UnfinishedScreen(Page):
    _shown = _LISTED

    def title(self) -> str:
        return _("Unfinished games")

    def content(self) -> Iterable[Widget]:
        games = list(islice(left_games(self.app), self._shown))
        yield from map(self._card, games)
        if not games:
            yield paragraph(_("Every game that you began is finished."), soft=True, align="center")
        if len(left_ids(self.app)) > self._shown:
            yield Button(_("Show more"), self._show_more)

    def _card(self, left: LeftGame) -> Widget:
        title, subtitle = left.titles()
        lead = thumbnail(left.game.state, 64)
        entry = Entry(title, left.resume, f"{subtitle}\n{left.so_far()}", lead=lead, card=False)
        discard = partial(self._ask_to_discard, left)
        return removable_card(entry, discard, _("Discard"), padding=(0, 2, 4, 2))

    def _ask_to_discard(self, left: LeftGame) -> None:
        def discard() -> None:
            left.slot.discard(left.game.id)
            self.rebuild()

        text = _("Its moves are lost. Your records and stars stay.")
        confirm(self.app, _("Discard this game?"), text, _("Discard"), discard)

    def _show_more(self) -> None:
        self._shown += _LISTED
        self.rebuild()
