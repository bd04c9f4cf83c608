"""The ways into Fifteen. The home screen imports this, so each screen loads only when opened."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from netapp.fifteen.arcade.run import Phase, Run
from netapp.fifteen.rules import RULES, SLOTS, size_of, spaced
from netapp.fifteen.words import _, count_lives
from netapp.play.clock import as_time
from netapp.play.slot import Slot
from netcore import RequestError, fifteen
from netcore.fifteen import Position

if TYPE_CHECKING:
    from netapp.app import NetApp


def chosen_slot(app: NetApp) -> tuple[str, Slot[Position]]:
    """The size that was last played, and the place where its game is kept."""
    size = "4x4"
    with suppress(RequestError):
        size = size_of(Position.goal(app.settings.fifteen_size))
    return size, Slot(app.store, SLOTS + size, RULES)


def classic_card(app: NetApp) -> tuple[str, str]:
    size, slot = chosen_slot(app)
    if slot.in_play and slot.game.started:
        time = as_time(slot.game.clock.seconds) if app.settings.show_clock else _("Continue")
        return _("Classic"), f"{spaced(size)} · {time}"
    return _("Classic"), _("At your own pace")


def arcade_card(app: NetApp) -> tuple[str, str]:
    run = Run.load(app.store)
    if not run or run.phase is Phase.OVER:
        return _("Arcade"), _("Against the clock")
    return _("Arcade"), run_summary(run)


def run_summary(run: Run) -> str:
    level = _("Level {level}").format(level=run.standing.level)
    return level if run.standing.immortal else f"{level} · {count_lives(run.standing.lives)}"


def open_classic(app: NetApp) -> None:
    from netapp.fifteen.classic import dealt_screen

    app.open(dealt_screen(app))


def open_arcade(app: NetApp) -> None:
    from netapp.fifteen.arcade.lobby import Lobby

    app.open(Lobby(app))


def open_check(app: NetApp, position: Position | None = None) -> None:
    from netapp.fifteen.check import CheckScreen

    app.open(CheckScreen(app, position))


def open_help(app: NetApp) -> None:
    from netapp.fifteen.help import HelpScreen

    app.open(HelpScreen(app))


def open_records(app: NetApp) -> None:
    from netapp.fifteen.records import FifteenRecords

    app.open(FifteenRecords(app, SLOTS + chosen_slot(app)[0]))


def open_source(app: NetApp, source: str | bytes | Path) -> None:
    """A position that there is nothing to play in goes to Check a position."""
    from netapp.fifteen.classic import brought_screen

    game = fifteen.read_game(source)
    if game.position.solved or not game.position.solvable:
        open_check(app, game.position)
    else:
        app.open(brought_screen(app, game))
