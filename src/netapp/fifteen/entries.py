"""What the rest of the app asks of Fifteen: its cards at home, and opening what is brought."""

from pathlib import Path

from netapp.app import NetApp
from netapp.fifteen.arcade.run import Phase, Run
from netapp.fifteen.rules import chosen_slot, spaced
from netapp.fifteen.words import _
from netapp.play.clock import as_time
from netcore import fifteen


def classic_card(app: NetApp) -> tuple[str, str]:
    size, slot = chosen_slot(app.store, app.settings.fifteen_size)
    if slot.in_play and slot.game.started:
        time = as_time(slot.game.clock.seconds) if app.settings.show_clock else _("Continue")
        return _("Classic"), f"{spaced(size)} · {time}"
    return _("Classic"), _("At your own pace")


def arcade_card(app: NetApp) -> tuple[str, str]:
    run = Run.load(app.store)
    if not run or run.phase is Phase.OVER:
        return _("Arcade"), _("Against the clock")
    return _("Arcade"), run.summary()


def open_source(app: NetApp, source: str | bytes | Path) -> None:
    """A position that there is nothing to play in goes to Check a position."""
    from netapp.fifteen.classic import brought_screen

    game = fifteen.read_game(source)
    if game.position.solved or not game.position.solvable:
        app.visit("fifteen/check", game.position)
    else:
        app.open(brought_screen(app, game))
