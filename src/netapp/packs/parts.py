"""The widgets and phrases of the Packs screens."""

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.i18n import _, number
from netapp.net.painter import picture
from netapp.packs.shelf import Progress
from netapp.widgets.buttons import Action, Pressable
from netapp.widgets.icons import Icon
from netapp.widgets.layout import CARD_RADIUS, Column, Row
from netapp.widgets.paint import Rounded, backdrop, middle
from netapp.widgets.text import Text
from netcore import Board, Grade, Position, Verdict

LARGEST_PICTURE = 30  # tiles a side; a larger board would be a grey blur
PROVEN = Grade.EASY, Grade.MEDIUM, Grade.HARD


class Pips(Widget):
    """One, two or three dots, for easy, medium and hard."""

    def __init__(self, grade: Grade) -> None:
        super().__init__(size_hint=(None, None), size=(dp(19), dp(5)), pos_hint={"center_y": 0.5})
        level = PROVEN.index(grade) + 1 if grade in PROVEN else 0
        colours = theme.colours
        self._dots = [Rounded(colours.soft if n < level else colours.lines, 2.5) for n in range(3)]
        for dot in self._dots:
            self.canvas.add(dot)
        self.bind(pos=self._follow)

    def _follow(self, *_: object) -> None:
        for place, dot in enumerate(self._dots):
            dot.place(self.x + place * round(dp(7)), self.y, self.height, self.height)


class Thumbnail(Widget):
    """A square as wide as it is given, with the board painted to fit."""

    def __init__(self, position: Position, *, ticked: bool = False) -> None:
        super().__init__(size_hint_y=None, size=(0, 0))
        self._position, self._side = position, 0
        self._face = Widget(size=(0, 0))
        self._tick = Icon("check", 14, theme.colours.card)
        self._tick.size = dp(22), dp(22)
        backdrop(self._tick, theme.colours.server, 11)
        if ticked:
            self.add_widget(self._tick)
        self._paint_soon = Clock.create_trigger(self._paint)  # once the layout has settled
        self.bind(width=self._resized, pos=self._follow)

    def _resized(self, *_: object) -> None:
        self.height = self.width
        self._paint_soon()

    def _paint(self, _seconds: float) -> None:
        side, board = int(self.width / dp(1)), self._position.board
        if side != self._side and side > 8:
            self._side = side
            self.remove_widget(self._face)
            if max(board.width, board.height) <= LARGEST_PICTURE:
                self._face = picture(self._position, side)
            else:
                size = f"{board.width}×{board.height}"
                self._face = Text(size, 14, theme.colours.soft, align="center")
                self._face.width = self.width
            self.add_widget(self._face, index=len(self.children))
        self._follow()

    def _follow(self, *_: object) -> None:
        (x, y), face = middle(self), self._face
        face.pos = round(x - face.width / 2), round(y - face.height / 2)
        self._tick.pos = self.x + self.width - dp(18), self.y + self.height - dp(18)


class Cell(Pressable):
    """A board in the grid. A solved one shows its solution and a tick; the next one is ringed."""

    def __init__(
        self, index: int, board: Board, verdict: Verdict, play: Action, *, solved: bool, due: bool
    ) -> None:
        self.solved = solved
        position = Position(board, verdict.solution if solved else None)
        colour = theme.colours.server if due else theme.colours.ink
        label = Text(str(index + 1), 14, colour, bold=True)
        pips = Pips(verdict.grade) if index + 1 < 10_000 else None  # a long number needs the room
        caption = Row(label, pips, spacing=2, padding=(3, 0))
        name = _("Board {number}").format(number=number(index + 1))
        column = Column(Thumbnail(position, ticked=solved), caption, spacing=4)
        super().__init__(play, column, name=name, padding=(7, 8, 7, 6), card=True)
        if due:
            backdrop(self, theme.colours.server, CARD_RADIUS, stroke=2)


def title_of(progress: Progress) -> str:
    return progress.title if progress.path else _("Starter pack")


def tally(solved: int, count: int) -> str:
    return _("{solved} of {count} solved").format(solved=number(solved), count=number(count))
