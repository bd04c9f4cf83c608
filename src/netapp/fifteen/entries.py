"""What the rest of the app asks of Fifteen: its first screen, and opening what is brought."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from netapp.fifteen.modes.arcade.run import Run
from netapp.fifteen.modes.arcade.saved import Phase
from netapp.fifteen.rules import chosen_slot
from netapp.fifteen.words import _, spaced
from netapp.store.clock import as_time
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, caption, link
from netapp.ui.widgets.buttons import IconButton
from netcore import fifteen

_MODES = "netapp.fifteen.modes"
ROUTES = {
    "fifteen": "netapp.fifteen.entries:Hub",
    "fifteen/ahead": f"{_MODES}.ahead:AheadScreen",
    "fifteen/arcade": f"{_MODES}.arcade.lobby:Lobby",
    "fifteen/check": f"{_MODES}.check:CheckScreen",
    "fifteen/classic": f"{_MODES}.classic:dealt_screen",
    "fifteen/help": "netapp.fifteen.help:HelpScreen",
    "fifteen/lesson": f"{_MODES}.classic:lesson_screen",
    "fifteen/records": f"{_MODES}.records:FifteenRecords",
    "fifteen/system": f"{_MODES}.system:SystemScreen",
}


class Hub(Page):
    two_columns = True

    def title(self) -> str:
        return _("Fifteen")

    def actions(self) -> Iterable[Widget]:
        return [
            IconButton("records", partial(self.app.visit, "fifteen/records"), _("Records")),
            IconButton("help", partial(self.app.visit, "fifteen/help"), _("How to play")),
        ]

    def content(self) -> Iterable[Widget]:
        def way(route: str, icon: str, title: str, subtitle: str) -> Widget:
            return link(icon, title, subtitle, partial(self.app.visit, f"fifteen/{route}"))

        app = self.app
        playing: list[Widget | None] = [
            caption(_("Play")),
            way("classic", "grid", _("Classic"), _classic_so_far(app) or _("At your own pace")),
            way("arcade", "star", _("Arcade"), _arcade_so_far(app) or _("Against the clock")),
            way("check", "check", _("Check a position"), _("Can your real puzzle be solved?")),
        ]
        learning: list[Widget | None] = [
            caption(_("Learn")),
            way("lesson", "coach", _("Ahrens' method"), _("A lesson for beginners")),
            way("ahead", "target", _("Looking ahead"), _("Plan your moves, then play blind")),
            way("system", "list", _("Your system"), _("Invent one that beats Ahrens'")),
        ]
        yield self.columns(playing, learning)


def summary(app: NetApp) -> str:
    """For its card at home: what is under way, if anything."""
    if so_far := _arcade_so_far(app):
        return f"{_('Arcade')} · {so_far}"
    return f"{_('Classic')} · {_classic_so_far(app) or _('Arcade')}"


def _classic_so_far(app: NetApp) -> str:
    size, slot = chosen_slot(app.saves, app.settings.fifteen_size)
    if not (slot.in_play and slot.game.started):
        return ""
    time = as_time(slot.game.clock.seconds) if app.settings.show_clock else _("Continue")
    return f"{spaced(size)} · {time}"


def _arcade_so_far(app: NetApp) -> str:
    run = Run.load(app.saves)
    return run.summary() if run and run.phase is not Phase.OVER else ""


def open_source(app: NetApp, source: str | bytes | Path) -> None:
    """A position that there is nothing to play in goes to Check a position."""
    from netapp.fifteen.modes.classic import brought_screen

    game = fifteen.read_game(source)
    if game.position.solved or not game.position.solvable:
        app.visit("fifteen/check", game.position)
    else:
        app.open(brought_screen(app, game))
