"""A line of text to type into. Import it late: Kivy's text input is slow to load."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.textinput import TextInput

from netapp.ui import theme
from netapp.ui.widgets.layout import Row
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.scroll import Scroller
from netapp.ui.widgets.text import font_pixels


class Field(Row):
    def __init__(
        self,
        text: str = "",
        on_enter: Callable[[], object] = lambda: None,
        *,
        placeholder: str = "",
        limit: int = 200,
    ) -> None:
        colours, pixels = theme.colours, font_pixels(17)
        self.input = TextInput(
            text=text,
            hint_text=placeholder,
            multiline=False,
            write_tab=False,
            use_bubble=False,
            use_handles=False,
            cursor_blink=False,
            cursor_width=dp(2),
            font_size=pixels,
            padding=(dp(14), (dp(52) - pixels * 1.2) / 2),
            background_color=(0, 0, 0, 0),
            foreground_color=colours.ink,
            hint_text_color=colours.soft,
            cursor_color=colours.hint,
            selection_color=theme.faded(colours.hint, 0.3),
            input_filter=lambda typed, _undo: typed[: max(limit - len(self.text), 0)],
        )
        self.input.bind(on_text_validate=lambda _input: on_enter())
        super().__init__(self.input)
        self.at_least(52)
        backdrop(self, colours.card, 14)
        backdrop(self, colours.soft, 14, stroke=1)
        Window.bind(size=self._follow_rotation)

    @property
    def text(self) -> str:
        return str(self.input.text)

    def focus(self) -> None:
        """After a frame has laid it out: a phone pans to where the field is at that moment."""
        Clock.schedule_once(lambda _seconds: Clock.schedule_once(self._take_focus))

    def _take_focus(self, _seconds: float) -> None:
        if not self.get_root_window():
            return
        holder = self.parent
        while holder is not Window and not isinstance(holder, Scroller):
            holder = holder.parent
        if holder is not Window:
            holder.reveal(self)
        self.input.focus = True

    def _follow_rotation(self, *_: object) -> None:
        if self.input.focus:
            self.input.focus = False
            self.focus()
