"""What every screen with a board is made of: a frame for its widgets, and a pause."""

from collections.abc import Callable, Iterable

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.widgets.bars import Stat, TopBar
from netapp.ui.widgets.buttons import Action, Entry, IconButton, Pressable, tool_row
from netapp.ui.widgets.icons import Glyph, Icon
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import Text

EDGE = 16  # dp between a board and the screen's edge, where the system's Back gesture starts
SMALL_FIGURE = 18  # dp, beside a large board
_NOTE_ROOM = 116  # dp kept under the board, so that it does not jump when a note comes
_TAPS_END = 1.2  # seconds after a move


MenuItem = tuple[str | Glyph, str, Action]  # icon, title, action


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
        super().__init__(resume, words, name=_("Paused"), card=True)

    def _fit(self, *_: object) -> None:
        """It is as tall as the board was."""


class Frame(Widget):
    """The top bar and the figures, the board, and a note and tools under it or beside it.

    The board is given all the room that is left, and centres itself in that. A `large` one gets
    the room that is otherwise kept for a note, too. `switches` lie over the tools.
    """

    def __init__(
        self,
        app: NetApp,
        titles: tuple[str, str],
        board: Widget,
        tools: Iterable[Widget],
        figures: Iterable[str] = (),
        menu: Callable[[], list[MenuItem]] = list,
        pause: Pause | None = None,
        *,
        switches: Widget | None = None,
        large: bool = False,
    ) -> None:
        super().__init__()
        self.board, self.tools = board, tool_row(*tools)
        self._app, self._menu, self._pause, self._wide = app, menu, pause, app.navigator.wide
        self._foot = Column(switches, self.tools, spacing=2) if switches else self.tools
        self._large = large
        self._note: Widget | None = None
        self._panel: Widget | None = None
        self._held = False
        self._let_go = Clock.create_trigger(self._release_board, _TAPS_END)
        actions = []
        if pause:
            self._cover = Cover(pause.toggle)
            self._pause_button = IconButton("pause", pause.toggle, _("Pause"))
            actions.append(self._pause_button)
            pause.redraw = self._fill
        if menu():
            actions.append(IconButton("more", self._open_menu, _("More")))
        self.bar = TopBar(titles[0], app.back, *actions, subtitle=titles[1])
        self.stats = [Stat(name, size=SMALL_FIGURE) if large else Stat(name) for name in figures]
        tall = app.navigator.tall and not large
        self.figure_row = Row(*self.stats, spacing=4, padding=(12, 16 if tall else 0, EDGE, 2))
        self.head = Column(
            self.bar, self.figure_row, spacing=0, padding=(0, 8 if tall else 2, 0, 0)
        )
        self.parts: dict[str, Widget] = {}
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._rearrange, size=self._rearrange)
        self._put("head", self.head)
        self._fill()

    def show_figures(self, figures: dict[str, str]) -> None:
        for stat, (name, value) in zip(self.stats, figures.items(), strict=True):
            stat.name.text, stat.value.text = name, value

    def show_note(self, note: Widget | None, *, tall: bool = False) -> None:
        """Between the board and the tools. On a short screen a tall one puts the figures away."""
        self._note = note
        self._held &= not tall
        roomy = self._app.navigator.tall or (self._large and not self._wide)
        crowded = self._held or (tall and not roomy)
        if crowded and self.figure_row.parent:
            self.head.remove_widget(self.figure_row)
        elif not (crowded or self.figure_row.parent):
            self.head.add_widget(self.figure_row)
        self._fill()

    def hold_board(self) -> None:
        """After a move. If that ends a tall note, the board waits for the finger to rest."""
        self._held = not (self.figure_row.parent or self._wide)
        self._let_go.cancel()
        if self._held:
            self._let_go()

    def _release_board(self, _seconds: float = 0) -> None:
        if self._held:
            self._held = False
            self.show_note(self._note)
            self._rearrange()

    def show_panel(self, panel: Widget | None) -> None:
        """In place of the note and the tools, as for a result."""
        self._panel = panel
        if panel:
            self._release_board()
        self._fill()

    def _fill(self) -> None:
        covered = self._pause is not None and self._pause.covered
        board = self._cover if covered else self.board
        if self._pause:
            self._pause_button.enabled = self._pause.paused or self._pause.allowed()
            if self.parts.get("board") is not board:
                self._pause_button.icon.show("play" if covered else "pause")
        self._put("board", board)
        self._put("note", None if covered else self._panel or self._note)
        self._put("foot", None if covered or self._panel else self._foot)

    def _open_menu(self) -> None:
        entries = (
            Entry(title, self._app.closing_sheet(action), lead=icon, card=False)
            for icon, title, action in self._menu()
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
        edge = dp(EDGE)
        width = self.width if self._large else min(self.width, max(dp(560), self.height - dp(340)))
        x = self.center_x - width / 2
        self._place("head", x, self.top - self.parts["head"].height, width)
        ceiling, floor = self.parts["head"].y - dp(8), self.y + dp(72)
        note_room = max(dp(_NOTE_ROOM), (ceiling - floor - width + 2 * edge) * 0.48)
        usual = self.y if self._large else floor + note_room
        below = (self.parts[role].height + dp(8) for role in ("note", "foot") if role in self.parts)
        bottom = min(max(usual, self.y + sum(below) + dp(4)), ceiling - dp(48))
        # A tall note takes from the room at both ends, so a board that still fits does not move.
        top = ceiling if self._large else max(ceiling - (bottom - usual), bottom + width - 2 * edge)
        if self._held and self.parts["board"] is self.board:
            bottom = self.board.y
        else:
            self._place("board", x + edge, bottom, width - 2 * edge, min(top, ceiling) - bottom)
        narrow = min(width, max(dp(560), self.height - dp(340)))
        self._note_and_foot(self.center_x - narrow / 2, self.y, narrow, bottom)

    def _side_by_side(self) -> None:
        edge = dp(EDGE)
        panel = min(dp(380), max(dp(300), self.width * 0.4))
        airy = self.height > dp(600) and not self._large
        height = self.height - 2 * edge - (dp(32) if airy else 0)
        width = min(self.width - panel - edge, self.width if self._large else height * 1.12)
        x = max(self.center_x - (width + panel - edge) / 2, self.x + edge)
        y = self.center_y - height / 2
        self._place("board", x, y, width, height)
        panel_height = min(self.height, dp(700 if self._large else 560))
        top, left = self.center_y + panel_height / 2, x + width
        self._place("head", left, top - self.parts["head"].height, panel)
        self._note_and_foot(left, top - panel_height, panel, self.parts["head"].y)

    def _note_and_foot(self, x: float, y: float, width: float, ceiling: float) -> None:
        """The note is centred between them. One that is too tall grows upwards."""
        edge, floor = dp(EDGE), y + dp(8)
        if foot := self.parts.get("foot"):
            self._place("foot", x + dp(8), floor, width - dp(16))
            floor = foot.top
        if note := self.parts.get("note"):
            spare = max(ceiling - floor - note.height, dp(12))
            self._place("note", x + edge, floor + spare / 2, width - 2 * edge)

    def _place(self, role: str, x: float, y: float, width: float, height: float = 0) -> None:
        if widget := self.parts.get(role):
            if isinstance(widget, Cover):
                side = min(width, height)
                x, y, width, height = x + (width - side) / 2, y + (height - side) / 2, side, side
            widget.pos = round(x), round(y)
            widget.size = round(width), round(height) or widget.height
