"""Where the parts of a screen with a board go, upright and on its side."""

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.i18n import _
from netapp.widgets.buttons import Action, Pressable
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Column
from netapp.widgets.text import Text

EDGE = 16  # dp between a board and the screen's edge, where the system's Back gesture starts
_NOTE_ROOM = 116  # dp kept under the board, so that it does not jump when a note comes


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
    """`head` is the top bar and the figures. `note` and `foot` lie under the board or beside it.

    The board is given all the room that is left, and centres itself in that.
    """

    def __init__(self, head: Widget, *, wide: bool) -> None:
        super().__init__()
        self._wide = wide
        self.parts: dict[str, Widget] = {}
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._rearrange, size=self._rearrange)
        self.put("head", head)

    def put(self, role: str, widget: Widget | None) -> None:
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
        width = min(self.width, max(dp(560), self.height - dp(340)))
        x = self.center_x - width / 2
        self._place("head", x, self.top - self.parts["head"].height, width)
        ceiling, floor = self.parts["head"].y - dp(8), self.y + dp(72)
        note_room = max(dp(_NOTE_ROOM), (ceiling - floor - width + 2 * edge) * 0.48)
        bottom = min(floor + note_room, ceiling - dp(48))
        self._place("board", x + edge, bottom, width - 2 * edge, ceiling - bottom)
        self._note_and_foot(x, self.y, width, bottom)

    def _side_by_side(self) -> None:
        edge = dp(EDGE)
        panel = min(dp(380), max(dp(300), self.width * 0.4))
        height = self.height - 2 * edge - (dp(32) if self.height > dp(600) else 0)
        width = min(self.width - panel - edge, height * 1.12)
        x, y = self.center_x - (width + panel - edge) / 2, self.center_y - height / 2
        self._place("board", x, y, width, height)
        panel_height = min(self.height, dp(560))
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
            spare = max(ceiling - floor - note.height, dp(8))
            self._place("note", x + edge, floor + spare / 2, width - 2 * edge)

    def _place(self, role: str, x: float, y: float, width: float, height: float = 0) -> None:
        if widget := self.parts.get(role):
            if isinstance(widget, Cover):
                side = min(width, height)
                x, y, width, height = x + (width - side) / 2, y + (height - side) / 2, side, side
            widget.pos = round(x), round(y)
            widget.size = round(width), round(height) or widget.height
