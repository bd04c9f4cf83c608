"""What the rest of the app asks of Fifteen: its first screen, and opening what is brought."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from netapp.fifteen.modes.arcade.run import Phase, Run
from netapp.fifteen.rules import chosen_slot, spaced
from netapp.fifteen.words import _
from netapp.store.clock import as_time
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, link
from netcore import fifteen


class Hub(Page):
    def title(self) -> str:
        return _("Fifteen")

    def content(self) -> Iterable[Widget]:
        for route, icon, title, subtitle in (
            ("classic", "grid", _("Classic"), _classic_so_far(self.app) or _("At your own pace")),
            ("arcade", "star", _("Arcade"), _arcade_so_far(self.app) or _("Against the clock")),
            ("lesson", "coach", _("Ahrens' method"), _("A lesson for beginners")),
            ("check", "check", _("Check a position"), ""),
            ("records", "records", _("Records"), ""),
            ("help", "help", _("How to play"), ""),
        ):
            yield link(icon, title, subtitle, partial(self.app.visit, f"fifteen/{route}"))


def summary(app: NetApp) -> str:
    """For its card at home: what is under way, if anything."""
    if so_far := _arcade_so_far(app):
        return f"{_('Arcade')} · {so_far}"
    return f"{_('Classic')} · {_classic_so_far(app) or _('Arcade')}"


def _classic_so_far(app: NetApp) -> str:
    size, slot = chosen_slot(app.store, app.settings.fifteen_size)
    if not (slot.in_play and slot.game.started):
        return ""
    time = as_time(slot.game.clock.seconds) if app.settings.show_clock else _("Continue")
    return f"{spaced(size)} · {time}"


def _arcade_so_far(app: NetApp) -> str:
    run = Run.load(app.store)
    return run.summary() if run and run.phase is not Phase.OVER else ""


def open_source(app: NetApp, source: str | bytes | Path) -> None:
    """A position that there is nothing to play in goes to Check a position."""
    from netapp.fifteen.modes.classic import brought_screen

    game = fifteen.read_game(source)
    if game.position.solved or not game.position.solvable:
        app.visit("fifteen/check", game.position)
    else:
        app.open(brought_screen(app, game))
