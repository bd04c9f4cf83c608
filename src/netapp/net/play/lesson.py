"""The first board, which teaches the tap, the lock and the flick."""

from functools import partial

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net.board.looks import SAND
from netapp.net.board.scene import Highlight
from netapp.net.play.advice import Remark
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import RULES, NetState, Tile
from netapp.ui.app import NetApp
from netapp.ui.screens.play import Play
from netcore import Board, Position

SOLVED = Position(Board([[1, 13, 4], [8, 10, 8], [3, 7, 6]]))
SERVER, CERTAIN, OVERSHOT = (1, 1), (0, 2), (2, 2)
_START = SOLVED.turn(*SERVER).turn(*OVERSHOT).turn(0, 0, 2).turn(2, 1, -1)


def lesson_screen(app: NetApp) -> NetScreen:
    slot = app.saves.slot("net/lesson", RULES)
    if not slot.in_play or slot.game.started:
        slot.deal(Board(_START.tiles).id, "lesson")

    def go_on() -> None:
        app.back()
        app.visit("stage")

    occasion = Occasion(
        titles=lambda: (_("Your first board"), _("Join every tile to the red server")),
        onward=go_on,
        remark=_remark,
        objection=partial(_objection, app),
        result=_result,
        hue=SAND,
        on_leave=lambda: app.change(taught=True),
        first_lesson=True,
    )
    return NetScreen(app, slot, occasion)


def _remark(position: Position) -> Remark | None:
    wrong = position.tiles != SOLVED.tiles
    if position.solved:
        return None
    if wrong[SERVER[::-1]]:
        tile, title = SERVER, _("Tap to turn")
        text = _("Tap the server. Whatever is joined to it fills with ink.")
    elif not position.locks.any() and wrong[OVERSHOT[::-1]] and not wrong[CERTAIN[::-1]]:
        tile, title = CERTAIN, _("Hold to lock")
        text = _("In a corner, a bend can lie only this way. Press and hold it to lock it.")
    elif wrong[OVERSHOT[::-1]]:
        tile, title = OVERSHOT, _("Flick to turn back")
        text = _("This one has gone too far. Flick left on it.")
    else:
        text = _("Bring the last computers online. Hold a locked tile to unlock it.")
        return Remark(_("Your turn"), text, Highlight(), SERVER)
    return Remark(title, text, Highlight(focus=[tile]), tile)


def _objection(app: NetApp, position: Position, tile: Tile, steps: int) -> str | None:
    """A step of the lesson is passed only by the touch that it teaches."""
    remark = _remark(position)
    if remark and remark.tile == CERTAIN:
        return _("Keep your finger on the ringed tile until the circle fills")
    if remark and remark.tile == tile == OVERSHOT and steps == 1 and app.settings.tap_clockwise:
        return _("Slide your finger quickly to the left")
    return None


def _result(play: Play[NetState]) -> Widget:
    text = _("Every board that the game makes has one solution, and none needs a guess.")
    return play.result(title=_("Everyone is online"), standing=text, onward=_("On to the journey"))
