"""Games of Net that were begun and left, wherever they came from, and taking them up again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net import names
from netapp.net.modes import chapters, days
from netapp.net.modes.daily import daily_screen
from netapp.net.modes.dealer import dealt_screen
from netapp.net.modes.journey import stage_screen
from netapp.net.modes.packs.screen import resumed_screen
from netapp.net.modes.pickers import framed
from netapp.net.modes.puzzles import Recipe
from netapp.net.play.opening import brought_screen
from netapp.net.play.screen import NetScreen
from netapp.net.rules import RULES, NetState
from netapp.store.clock import as_time
from netapp.store.slot import Slot, unfinished
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page
from netapp.ui.widgets.buttons import Entry
from netapp.ui.widgets.text import paragraph

_LISTED = 20


def left_slots(app: NetApp) -> list[str]:
    """The one that was last played comes first."""
    return [key for key in unfinished(app.store, "net/*") if key != "net/lesson"]


def left_games(app: NetApp) -> Iterator[NetScreen]:
    """Each as the screen that goes on with it."""
    for key in left_slots(app):
        slot = Slot(app.store, key, RULES)
        if slot.in_play:
            yield _screen_for(app, slot)


def so_far(screen: NetScreen) -> str:
    game = screen.game
    time = [as_time(game.clock.seconds)] if screen.app.settings.show_clock else []
    return " · ".join([*time, names.turns(game.history.count)])


def _screen_for(app: NetApp, slot: Slot[NetState]) -> NetScreen:
    with suppress(ValueError, TypeError, AttributeError):  # damaged: the board can still be played
        if slot.key.startswith(days.SLOTS):
            return daily_screen(app, days.day_of(slot.key))
        if "recipe" in slot.game.details:
            return dealt_screen(app, slot, Recipe.read(slot.game.details["recipe"]))
    for stage in chapters.stages():
        if stage.slot == slot.key:
            return stage_screen(app, stage)
    return resumed_screen(app, slot) or brought_screen(app, slot)


class UnfinishedScreen(Page):
    def title(self) -> str:
        return _("Unfinished games")

    def content(self) -> Iterable[Widget]:
        screens = list(islice(left_games(self.app), _LISTED))
        for screen in screens:
            title, subtitle = screen.titles()
            lead = framed(self.app, screen.game.state, 64)
            resume = partial(self.app.open, screen)
            yield Entry(title, resume, f"{subtitle}\n{so_far(screen)}", lead=lead)
        if not screens:
            yield paragraph(_("Every game that you began is finished."), soft=True, align="center")
