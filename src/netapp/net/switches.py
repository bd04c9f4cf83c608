"""What lies under the board while there is nothing to say: a tip and a row of switches."""

from typing import Protocol

from netapp import theme
from netapp.app import NetApp
from netapp.net.viewport import Viewport
from netapp.net.words import _
from netapp.widgets.buttons import IconButton
from netapp.widgets.layout import Column, Row, stretch
from netapp.widgets.text import Text

ZOOM_STEP = 1.5


class Switched(Protocol):
    """The screen that the switches work."""

    viewport: Viewport

    def zoom_in(self) -> None: ...

    def zoom_out(self) -> None: ...

    def next_loose_end(self) -> None: ...

    def refresh(self) -> None: ...


class Switches(Column):
    def __init__(self, app: NetApp, screen: Switched) -> None:
        self._screen, self._app = screen, app
        self._tip = Text("", 13, theme.colours.soft, align="center", wrap=True)
        self._direction = IconButton("clockwise", self._reverse, _("Direction"), card=True)
        self._lock_mode = IconButton("lock", self._toggle_locking, _("Lock mode"), card=True)
        self._zoom_out = IconButton("zoom-out", screen.zoom_out, _("Zoom out"), card=True)
        self._zoom_in = IconButton("zoom-in", screen.zoom_in, _("Zoom in"), card=True)
        self._loose_end = IconButton("target", screen.next_loose_end, _("Loose end"), card=True)
        self._row = Row(spacing=8)
        self._shown: list[IconButton] = []
        super().__init__(self._tip, self._row, spacing=10)

    def refresh(self) -> None:
        settings, viewport = self._app.settings, self._screen.viewport
        self._direction.icon.show("clockwise" if settings.tap_clockwise else "anticlockwise")
        self._lock_mode.show_on(settings.tap_locks)
        self._zoom_in.enabled = viewport.can_zoom_in
        self._zoom_out.enabled = viewport.scale > viewport.fit
        self._tip.text = self._tip_text()
        wanted = [self._direction, self._lock_mode]
        if viewport.wrap or max(viewport.width, viewport.height) > 9 or viewport.pans:
            wanted += [self._zoom_out, self._zoom_in, self._loose_end]
        if wanted != self._shown:
            self._shown = wanted
            self._row.clear_widgets()
            self._row.add(stretch(), *wanted, stretch())

    def _tip_text(self) -> str:
        if self._app.settings.tap_locks:
            return _("Tap to lock · flick left or right to turn")
        if self._screen.viewport.wrap:
            return _("The edges join · drag to scroll · hold to lock")
        if self._screen.viewport.pans:
            return _("Tap to turn · drag to scroll · hold to lock")
        if not self._app.settings.tap_clockwise:
            return _("Tap to turn anticlockwise · hold to lock")
        return _("Tap to turn · flick left to turn back · hold to lock")

    def _reverse(self) -> None:
        clockwise = not self._app.settings.tap_clockwise
        self._app.change(tap_clockwise=clockwise)
        self._screen.refresh()

    def _toggle_locking(self) -> None:
        self._app.change(tap_locks=not self._app.settings.tap_locks)
        self._screen.refresh()
