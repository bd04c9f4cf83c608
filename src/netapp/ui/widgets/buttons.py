"""Everything that is pressed. None is smaller than a fingertip."""

from collections.abc import Callable
from typing import Literal

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from netapp import platform
from netapp.ui import theme
from netapp.ui.theme import Colour, faded
from netapp.ui.widgets.icons import Glyph, Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Column, Padding, Row, as_card, stretch
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.text import Text

Action = Callable[[], object]
FINGERTIP = 48
_HOLD_SECONDS, _REPEAT_SECONDS = 0.45, 0.09
_SWIPE_BEGUN = 4  # dp; Android takes a swipe over once it has gone about 6


def is_primary(touch: MotionEvent) -> bool:
    """A finger or the left button: the wheel and the other buttons arrive as touches too."""
    return "button" not in touch.profile or touch.button in ("left", None)


def is_cancelled(touch: MotionEvent) -> bool:
    """Whether the system took the touch for a swipe of its own, such as Back. Ask before acting.

    SDL reports that as a finger lifted, so it is told by its path: inwards, from an edge.
    """
    width, height = Window.size
    x, y = touch.osx * width, touch.osy * height
    right, up = touch.sx * width - x, touch.sy * height - y
    travel = -up, -right, up, right
    if max(travel) < dp(_SWIPE_BEGUN):
        return False
    return _began_at_edges(touch)[travel.index(max(travel))]


def may_be_cancelled(touch: MotionEvent) -> bool:
    """Whether it began where the system's swipes do. Any other can be acted on as it goes down."""
    return any(_began_at_edges(touch))


def _began_at_edges(touch: MotionEvent) -> tuple[bool, ...]:
    (width, height), edges = Window.size, platform.current().swipe_edges()
    x, y = touch.osx * width, touch.osy * height
    return height - y < edges.top, width - x < edges.right, y < edges.bottom, x < edges.left


class Pressable(Row):
    """A row that acts on release, unless the finger has slid off it or scrolled the page."""

    enabled = BooleanProperty(True)
    focused = BooleanProperty(False)  # by the keyboard

    def __init__(
        self,
        action: Action,
        *children: Widget | None,
        name: str,
        spacing: float = 12,
        padding: Padding = 0,
        radius: float = 14,
        fill: Colour | None = None,
        card: bool = False,
    ) -> None:
        super().__init__(*children, spacing=spacing, padding=padding)
        self.action, self.name = action, name
        self.at_least(FINGERTIP)
        if card:
            radius = CARD_RADIUS
            as_card(self)
        if fill:
            self.fill = backdrop(self, fill, radius).colour
        self._shade = backdrop(self, faded(theme.colours.soft, 0), radius).colour
        self._ring = backdrop(self, faded(theme.colours.hint, 0), radius, stroke=2).colour

    def on_enabled(self, _widget: Widget, enabled: bool) -> None:
        self.opacity = 1 if enabled else 0.32

    def on_focused(self, _widget: Widget, focused: bool) -> None:
        self._ring.a = float(focused)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.collide_point(*touch.pos) and is_primary(touch)):
            return False
        if self.enabled and not touch.ud.get("scrolled"):
            touch.grab(self)
            self._shade.a = 0.2
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and self._shade.a and not self._still_pressed(touch):
            self._shade.a = 0
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._shade.a = 0
        if self._still_pressed(touch) and self.enabled and self.get_root_window():
            self.action()
        return True

    def _still_pressed(self, touch: MotionEvent) -> bool:
        taken = touch.ud.get("scrolled") or is_cancelled(touch)
        return self.collide_point(*touch.pos) and not taken


class Button(Pressable):
    def __init__(
        self,
        text: str,
        action: Action,
        kind: Literal["primary", "card", "plain"] = "card",
        icon: str | Glyph | None = None,
    ) -> None:
        colours = theme.colours
        colour = {"primary": colours.paper, "card": colours.ink, "plain": colours.soft}[kind]
        self.label = Text(text, 16, colour, bold=kind != "plain", align="center")
        parts = [self.label]
        if icon:
            parts = [stretch(), Icon(icon, 20, colour), self.label.snug(), stretch()]
        super().__init__(
            action,
            *parts,
            name=text,
            spacing=8,
            padding=(0 if icon else 10, 0),
            radius=CARD_RADIUS,
            fill=colours.ink if kind == "primary" else None,
            card=kind == "card",
        )
        self.at_least(52)


class IconButton(Pressable):
    def __init__(self, icon: str | Glyph, action: Action, name: str, *, card: bool = False) -> None:
        self.icon = Icon(icon)
        self.icon.size_hint_x = 1
        clear = faded(theme.colours.ink, 0)
        super().__init__(action, self.icon, name=name, radius=CARD_RADIUS, fill=clear, card=card)
        self.size_hint_x, self.width = None, dp(FINGERTIP)

    def show_on(self, on: bool) -> None:
        """As a switch: filled with ink while it is on."""
        if self.fill.a != on:
            self.fill.a = float(on)
            self.icon.colour.rgba = theme.colours.paper if on else theme.colours.ink


class Tool(Pressable):
    """An icon over its name, for a toolbar or as a `card` of its own."""

    def __init__(self, icon: str | Glyph, text: str, action: Action, *, card: bool = False) -> None:
        self._colours = colours = theme.colours
        self.icon = Icon(icon, 26 if card else 24)
        self.label = Text(text, 15 if card else 12, bold=card, align="center")
        super().__init__(
            action,
            Column(self.icon, self.label, spacing=4 if card else 2),
            name=text,
            padding=(4, 11) if card else (2, 5),
            radius=CARD_RADIUS,
            fill=faded(colours.ink, 0),
            card=card,
        )

    def show(self, text: str, colour: Colour | None = None) -> None:
        """Gives it another label, in a colour that calls for attention or in ink."""
        self.label.text = text
        self.label.colour.rgba = self.icon.colour.rgba = colour or self._colours.ink

    def show_on(self, on: bool, colour: Colour | None = None) -> None:
        """As a switch, it is filled with ink or with that colour while it is on."""
        if self.fill.a != on:
            self.fill.rgba = faded(colour or self._colours.ink, float(on))
            self.show(self.label.text, self._colours.card if on else None)


class RepeatingTool(Tool):
    """Held down, it calls `repeat` until that is false. Its release then does nothing more."""

    def __init__(self, icon: str, text: str, action: Action, repeat: Callable[[], bool]) -> None:
        super().__init__(icon, text, action)
        self._repeat = repeat

    def on_touch_down(self, touch: MotionEvent) -> bool:
        def go_on(_seconds: float) -> None:
            if self._shade.a and touch.time_end < 0 and self.get_root_window():
                touch.ud["repeated"] = True
                if self._repeat():
                    Clock.schedule_once(go_on, _REPEAT_SECONDS)

        taken = super().on_touch_down(touch)
        if taken:
            Clock.schedule_once(go_on, _HOLD_SECONDS)
        return taken

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and touch.ud.get("repeated"):
            touch.ungrab(self)
            self._shade.a = 0
            return True
        return super().on_touch_up(touch)


class Entry(Pressable):
    """A line of a menu: an icon or a picture, a title, perhaps a second line, and an ending."""

    def __init__(
        self,
        title: str,
        action: Action,
        subtitle: str = "",
        *,
        lead: str | Glyph | Widget | None = None,
        end: Widget | None = None,
        card: bool = True,
    ) -> None:
        lines = Column(Text(title, 16, bold=card, wrap=True), spacing=1)
        if subtitle:
            lines.add(Text(subtitle, 14, theme.colours.soft, wrap=True))
        first = Icon(lead) if isinstance(lead, str | Glyph) else lead
        padding = (16, 14) if card else (16, 10)
        super().__init__(
            action, first, lines, end, name=title, spacing=16, padding=padding, card=card
        )
        self.at_least(56)


def removable_card(face: Widget, remove: Action, label: str, padding: Padding) -> Widget:
    """A card in a list, with a quiet cross beside its face that takes it away."""
    cross = IconButton("close", remove, label)
    cross.icon.colour.rgba = theme.colours.soft
    card = Row(face, cross, spacing=0, padding=padding)
    as_card(card)
    return card
