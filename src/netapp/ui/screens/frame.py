"""What every screen with a board is made of: a frame for its widgets, and a pause."""

from collections.abc import Callable, Iterable

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.widgets.bars import Toolbar, TopBar
from netapp.ui.widgets.buttons import FINGERTIP, Action, Entry, IconButton, Pressable
from netapp.ui.widgets.icons import Glyph, Icon
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import Text, font_pixels, text_width

EDGE = 12  # dp between a board and the screen's edge, where the system's Back gesture starts
_GAP = 8  # dp between the parts
_WIDEST_FOOT = 520  # dp
_HEAD_AND_FOOT = 140  # dp
_TAPS_END = 1.2  # seconds after a move
_FADE_IN = 0.25  # seconds

MenuItem = tuple[str | Glyph, str, Action]  # icon, title, action
Figures = tuple[str, str]  # the clock, and the line under it, such as "57 turns · par 112"


class Pause:
    """Whether time runs on a board: it does while the board is in clear sight and not paused.

    `on_change` is called whenever that may have changed. The player can pause while `allowed`.
    While it is `at_stake`, a board that goes out of sight is covered too.
    """

    def __init__(
        self,
        app: NetApp,
        on_change: Action,
        allowed: Callable[[], bool],
        at_stake: Callable[[], bool] | None = None,
    ) -> None:
        self.paused, self.allowed = False, allowed
        self.redraw: Action = lambda: None  # the frame's
        self._app, self._on_change, self._at_stake = app, on_change, at_stake or allowed
        self._sight = Sight.AWAY

    @property
    def running(self) -> bool:
        return self._sight is Sight.CLEAR and not self.paused

    @property
    def covered(self) -> bool:
        return self.paused or (self._sight is Sight.UNDER_SHEET and self._at_stake())

    def follow(self, sight: Sight) -> None:
        self._sight = sight
        self.paused = self.paused or (sight is Sight.HIDDEN and self._at_stake())
        self._on_change()
        self.redraw()

    def toggle(self) -> None:
        if self.paused or self.allowed():
            self.paused = not self.paused
            if self._sight is Sight.HIDDEN:  # not every desktop says that the window is back
                self._app.navigator.hide(False)
            self.follow(self._sight)

    def key(self, key: Key) -> bool:
        used = key.name == "p" or (self.paused and key.name in ("space", "enter"))
        if used:
            self.toggle()
        return used


class Cover(Pressable):
    """Takes the place of a paused board."""

    def __init__(self, resume: Action) -> None:
        words = Column(
            Icon("play", 56, theme.colours.server),
            Text(_("Paused"), 26, bold=True, align="center"),
            Text(_("Tap to go on"), 15, theme.colours.soft, align="center"),
            spacing=6,
        )
        super().__init__(resume, words, name=_("Paused"))

    def _fit(self, *_: object) -> None:
        """It is as tall as the board was."""


def board_room(navigator: Widget) -> tuple[float, float]:
    """About the width and height that a frame leaves for its board, while it shows no note."""
    (width, height), edge = navigator.size, dp(EDGE)
    if navigator.wide:
        return width - _column(width) - edge, height - 2 * edge
    return width - 2 * edge, height - dp(_HEAD_AND_FOOT)


def _column(width: float) -> float:
    """The width of what lies beside the board, on a wide screen."""
    return float(min(dp(380), max(dp(296), 0.3 * width)))


class _FigureBox(Pressable):
    """The clock over a line of figures. It only ever widens, so that the title stays still."""

    def __init__(self, action: Action, align: str) -> None:
        self.clock = Text("", 18, bold=True, align=align)
        self.line = Text("", 13, theme.colours.soft, align=align)
        lines = Column(self.clock, self.line, spacing=0)
        super().__init__(action, lines, name=_("Clock"), padding=(2, 0))
        self.width = dp(FINGERTIP)

    def show(self, figures: Figures, widest: float) -> None:
        self.clock.text, self.line.text = figures
        if self.size_hint_x is None:
            clock = text_width(figures[0], font_pixels(18), bold=True)
            wanted = max(clock, text_width(figures[1], font_pixels(13))) + dp(6)
            self.width = max(self.width, min(wanted, widest))


class Frame(Widget):
    """A slim header, the board, and a note and a toolbar under the board or beside it.

    The board is given all the room that is left, and centres itself in that. A tap on the
    `figures` pauses, and so does an item that the frame adds to the `menu`. A widget such as a
    slider may go `above_tools`, and more may be added to the column `head`.
    """

    def __init__(
        self,
        app: NetApp,
        titles: tuple[str, str],
        board: Widget,
        tools: Iterable[Widget],
        figures: Figures | None = None,
        menu: Callable[[], list[MenuItem]] = list,
        pause: Pause | None = None,
        *,
        above_tools: Widget | None = None,
    ) -> None:
        super().__init__()
        self.board, self.tools = board, Toolbar(tools)
        self._app, self._menu, self._pause, self._wide = app, menu, pause, app.navigator.wide
        self._foot = Column(above_tools, self.tools, spacing=2) if above_tools else self.tools
        self._note: Widget | None = None
        self._panel: Widget | None = None
        self._held = False
        self._kept_floor = 0.0  # the board does not go lower, though the tip under it has gone
        self._let_go = Clock.create_trigger(self._release_board, _TAPS_END)
        if pause:
            self._cover = Cover(pause.toggle)
            pause.redraw = self._fill
        self._figures = _FigureBox(
            pause.toggle if pause else lambda: None, "left" if self._wide else "right"
        )
        self.clock = self._figures.clock
        self._figure_row: Row | None = None
        more = [IconButton("more", self._open_menu, _("More"))] if menu() else []
        if figures and self._wide:  # the column beside the board is too narrow for one row
            self.bar = TopBar(titles[0], app.back, *more, subtitle=titles[1])
            self._figure_row = Row(self._figures, padding=(56, 0, EDGE, 4))
            self.head = Column(self.bar, self._figure_row, spacing=0)
        else:
            self._figures.size_hint_x = None
            actions = [self._figures, *(more or [Row(padding=5).snug()])] if figures else more
            self.bar = TopBar(titles[0], app.back, *actions, subtitle=titles[1])
            self.head = Column(self.bar, spacing=0)
        if figures:
            self.show_figures(figures)
        self.parts: dict[str, Widget] = {}
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._rearrange, size=self._rearrange)
        self._put("head", self.head)
        self._fill()

    def show_figures(self, figures: Figures) -> None:
        self._figures.show(figures, widest=0.34 * self._app.navigator.width)

    def add_to_header(self, widget: Widget) -> None:
        """Puts something as small as a button beside the figures."""
        if self._figure_row:
            self._figure_row.add(widget)
        else:
            self.bar.add_widget(Row(widget, padding=(8, 0, 0, 0)).snug(), index=1)

    def show_note(self, note: Widget | None) -> None:
        """Between the board and the toolbar. The board gives up the room that it takes."""
        self._note = note
        self._fill()

    def show_panel(self, panel: Widget | None) -> None:
        """In place of the note and the toolbar, as for a result."""
        self._panel = panel
        if panel:
            self.free_board()
        self._fill()

    def hold_board(self, *, for_good: bool) -> None:
        """After a move: if that puts a note away, the board waits for the finger to rest.

        After a tip that the player did not ask for, it stays where it is `for_good`.
        """
        if for_good and "note" in self.parts:
            self._kept_floor = self.board.y
        self._held |= "note" in self.parts
        self._let_go.cancel()
        if self._held:
            self._let_go()

    def free_board(self) -> None:
        """Gives the board all the room that there is."""
        self._held, self._kept_floor = False, 0
        self._rearrange()

    def fade_out(self, share: float) -> None:
        """Fades all but the board, as while a win is shown."""
        for role, part in self.parts.items():
            if role != "board":
                part.opacity = max(1 - 1.5 * share, 0)

    def fade_in(self) -> None:
        """Brings in all but the board, as after a win."""
        self.fade_out(1)
        for part in self.parts.values():
            Animation(opacity=1, duration=_FADE_IN).start(part)

    def _release_board(self, _seconds: float) -> None:
        self._held = False
        self._rearrange()

    def _fill(self) -> None:
        covered = self._pause is not None and self._pause.covered
        self._put("board", self._cover if covered else self.board)
        self._put("note", None if covered else self._panel or self._note)
        self._put("foot", None if covered or self._panel else self._foot)

    def _open_menu(self) -> None:
        items = self._menu()
        if self._pause and self._pause.allowed() and not self._pause.paused:
            items = [("pause", _("Pause"), self._pause.toggle), *items]
        entries = (
            Entry(title, self._app.closing_sheet(action), lead=icon, card=False)
            for icon, title, action in items
        )
        self._app.sheet("", *entries)

    def _put(self, role: str, widget: Widget | None) -> None:
        old = self.parts.get(role)
        if old is widget:
            return
        if old:
            old.unbind(height=self._rearrange)
            self.remove_widget(self.parts.pop(role))
        if widget:
            self.parts[role] = widget
            self.add_widget(widget, index=len(self.children) if role == "board" else 0)
            widget.bind(height=self._rearrange)
        self._rearrange()

    def _arrange(self, _seconds: float) -> None:
        (self._side_by_side if self._wide else self._upright)()

    def _upright(self) -> None:
        edge, width = dp(EDGE), min(self.width, dp(_WIDEST_FOOT))
        self._place("head", self.x, self.top - self.head.height, self.width)
        floor = self._stack_foot(self.center_x - width / 2, self.y, width)
        if self._held and self.parts["board"] is self.board:
            floor = max(floor, self.board.y)
        floor = min(max(floor, self._kept_floor), self.head.y - dp(FINGERTIP))
        self._place("board", self.x + edge, floor, self.width - 2 * edge, self.head.y - floor)

    def _side_by_side(self) -> None:
        edge, column = dp(EDGE), _column(self.width)
        left = self.right - column
        self._place("board", self.x + edge, self.y + edge, left - edge, self.height - 2 * edge)
        self._place("head", left, self.top - self.head.height, column)
        spare = self.top - self.bar.height - self._stack_foot(left, self.y, column)
        if self._panel and not self._figure_row:  # a result stands in the middle of its column
            self._stack_foot(left, self.y + max(spare, 0) / 2, column)
        if row := self._figure_row:  # on a short screen, it gives way to a tall note
            fits = spare + dp(_GAP) >= row.height
            if fits and not row.parent:
                self.head.add_widget(row, index=len(self.head.children) - 1)
            elif row.parent and not fits:
                self.head.remove_widget(row)

    def _stack_foot(self, x: float, y: float, width: float) -> float:
        """Places the toolbar and the note above it, and returns the height that they reach."""
        edge = dp(EDGE)
        y += edge
        for role in "foot", "note":
            if part := self.parts.get(role):
                self._place(role, x + edge, y, width - 2 * edge)
                y += part.height + dp(_GAP)
        return y

    def _place(self, role: str, x: float, y: float, width: float, height: float = 0) -> None:
        if widget := self.parts.get(role):
            widget.pos = round(x), round(y)
            widget.size = round(width), round(height) or widget.height
