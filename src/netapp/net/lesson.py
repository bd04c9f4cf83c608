"""The first board, which teaches the tap, the lock and the flick."""

from collections.abc import Iterable

from kivy.uix.widget import Widget

from netapp.app import NetApp
from netapp.i18n import _
from netapp.net.advice import Remark
from netapp.net.rules import RULES
from netapp.net.scene import Highlight
from netapp.net.screen import NetScreen
from netapp.play.slot import Slot
from netapp.screens.playing import MenuItem
from netapp.widgets.bars import Note
from netapp.widgets.buttons import Button
from netapp.widgets.layout import Card
from netapp.widgets.text import heading, paragraph
from netcore import Board, Position

SOLVED = Position(Board([[1, 13, 4], [8, 10, 8], [3, 7, 6]]))
SERVER, CERTAIN, OVERSHOT = (1, 1), (0, 2), (2, 2)
_START = SOLVED.turn(*SERVER).turn(*OVERSHOT).turn(0, 0, 2).turn(2, 1, -1)


class Lesson(NetScreen):
    pausable = False

    def __init__(self, app: NetApp) -> None:
        slot = Slot(app.store, "net/lesson", RULES)
        if not slot.in_play or slot.game.started:
            slot.deal(Board(_START.tiles).id, "lesson")
        super().__init__(app, slot)

    def titles(self) -> tuple[str, str]:
        return _("Your first board"), _("Join every tile to the red server")

    def figures(self) -> dict[str, str]:
        return {}

    def menu(self) -> list[MenuItem]:
        return []

    def make_tools(self) -> Iterable[Widget]:
        undo, *_rest = super().make_tools()
        return undo, Button(_("Skip"), self.app.back, "plain")

    def hint(self) -> None:
        """The lesson has its own."""

    def tap(self, tile: tuple[int, int]) -> None:
        self.turn_as_tap(tile, 1)  # even in lock mode: a tap that turns is the lesson

    def remark(self) -> Remark | None:
        position = self.game.state
        wrong = position.tiles != SOLVED.tiles
        if position.solved:
            return None
        if wrong[SERVER[::-1]]:
            tile, title = SERVER, _("Tap to turn")
            text = _("Tap the server. Whatever is joined to it fills with ink.")
        elif not position.locks.any() and not wrong[CERTAIN[::-1]]:
            tile, title = CERTAIN, _("Hold to lock")
            text = _("In a corner, a bend can lie only this way. Press and hold it to lock it.")
        elif wrong[OVERSHOT[::-1]]:
            tile, title = OVERSHOT, _("Flick to turn back")
            text = _("This one has gone too far. Flick left on it, or right-click it.")
        else:
            text = _("Bring the last computers online. Hold a locked tile to unlock it.")
            return Remark(_("Your turn"), text, Highlight(), SERVER)
        return Remark(title, text, Highlight(focus=[tile]), tile)

    def note(self, remark: Remark) -> Widget:
        return Note(remark.title, remark.text)

    def result(self) -> Widget:
        text = _("Every board that the game makes has one solution, and none needs a guess.")
        play = Button(_("Choose a board"), self.app.back, "primary")
        return Card(heading(_("Everyone is online")), paragraph(text, 15), play)

    def leave(self) -> None:
        super().leave()
        self.app.change(taught=True)
