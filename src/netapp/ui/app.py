"""The application: what all screens share, and what the window and the system tell it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from netapp import i18n, platform
from netapp.i18n import _
from netapp.store.clock import today
from netapp.store.saves import Saves
from netapp.store.settings import Settings
from netapp.store.store import Store, Trouble
from netapp.ui import theme
from netapp.ui.keys import Key
from netapp.ui.navigator import Navigator, Sight
from netapp.ui.widgets.buttons import Action, Button
from netapp.ui.widgets.text import paragraph

Clock.max_iteration = 100  # wrapped text in nested rows takes many passes to settle
_WATCH_SECONDS = 1  # how often it looks for a new day, and for what another window has saved


class Screen:
    """Keeps its state, and makes its widgets anew whenever their look has to change."""

    def __init__(self, app: NetApp) -> None:
        self.app = app

    def build(self) -> Widget:
        """Called each time it comes to the top, and for a new theme, language or orientation."""
        raise NotImplementedError

    def enter(self) -> None:
        """It has come to the top, and has been built."""

    def leave(self) -> None:
        """It has been closed or covered by another, or the app is stopping."""

    def seen(self, sight: Sight) -> None:
        """Told before `enter` and `leave`, and whenever a sheet or the window comes or goes."""

    def key(self, key: Key) -> bool:
        """Whether the key was used. Those that were not move the focus among the buttons."""
        return False

    def back(self) -> bool:
        """Whether Back was used up here. If not, the screen closes."""
        return False

    def reloaded(self) -> None:
        """Another window or an import has changed a game, so a slot may hold a different one."""
        self.rebuild()

    def new_day(self) -> None:
        """Midnight has passed while it was the top screen."""
        self.rebuild()

    def rebuild(self) -> None:
        if self.app.navigator.screen is self:
            self.app.navigator.rebuild()


class NetApp(App):
    title = "Net"
    icon = str(platform.ICON)

    def __init__(self, begin: Callable[[NetApp], object]) -> None:
        """`begin` opens the first screens."""
        super().__init__()
        self.device = platform.current()
        self.store = Store(self.device.data_dir())
        self.settings = Settings.load(self.store)
        self.saves = Saves(self.store)
        self.records = self.saves.records
        self.navigator = Navigator[Screen]()
        self.on_drop: Callable[[Path], object] = lambda _path: None
        self.routes: Mapping[str, str] = {}  # screens by name, each as "module:callable"
        self._begin = begin
        self._stopped = False
        self._day = today()
        self._report_soon = Clock.create_trigger(self._report_trouble)
        self._reload_soon = Clock.create_trigger(lambda _seconds: self.screen.reloaded())
        self._watch = Clock.create_trigger(self._catch_up, _WATCH_SECONDS, interval=True)
        self._handlers = {
            "on_key_down": self._key_down,
            "on_drop_file": self._dropped,
            "size": self._measure,
            "focus": self._catch_up,
            **dict.fromkeys(("on_minimize", "on_hide"), self._hidden),
            **dict.fromkeys(("on_restore", "on_show", "on_maximize"), self._shown),
        }

    @property
    def screen(self) -> Screen:
        return self.navigator.stack[-1]

    def open(self, screen: Screen) -> None:
        self.navigator.go([*self.navigator.stack, screen])

    def visit(self, route: str, *arguments: object) -> None:
        """Opens a screen by name, so that screens can lead to each other without an import."""
        self.open(resolve_name(self.routes[route])(self, *arguments))

    def replace(self, screen: Screen) -> None:
        self.navigator.go([*self.navigator.stack[:-1], screen])

    def back(self) -> None:
        if self.navigator.sheet:
            self.close_sheet()
        elif self.screen.back():
            return
        elif len(self.navigator.stack) > 1:
            self.navigator.go(self.navigator.stack[:-1])
        else:
            self.device.leave()

    def sheet(self, title: str, *content: Widget | None, on_close: Action | None = None) -> None:
        self.navigator.open_sheet(title, *content, on_close=on_close)

    def close_sheet(self) -> None:
        self.navigator.close_sheet()

    def closing_sheet(self, action: Action) -> Action:
        """The action for a button on a sheet."""

        def close_and_act() -> None:
            self.close_sheet()
            action()

        return close_and_act

    def notice(self, title: str, text: str, on_close: Action | None = None) -> None:
        button = Button(_("OK"), self.close_sheet, "primary")
        self.sheet(title, paragraph(text[:1000]), button, on_close=on_close)

    def toast(self, text: str) -> None:
        self.navigator.show_toast(text)

    def vibrate(self) -> None:
        if self.settings.vibration:
            self.device.vibrate()

    def change(self, **settings: Any) -> None:
        self.settings = self.settings.changed(self.store, **settings)
        self._follow_settings()

    def reload_settings(self) -> None:
        self.settings = Settings.load(self.store)
        self._follow_settings()

    def build(self) -> Widget:
        Window.softinput_mode = "below_target"
        Window.bind(**self._handlers)
        self.navigator.size = Window.size
        self._measure()
        self._follow_settings()
        self._begin(self)
        self.store.on_trouble = self._report_soon
        self._report_soon()
        self.saves.on_reload = self._reload_soon
        self._watch()
        return self.navigator

    def load_kv(self, filename: str | None = None) -> None:
        """There is no such file to look for."""

    def open_settings(self, *_: object) -> None:
        """Kivy would show its own on F1."""

    def on_pause(self) -> bool:
        self._hidden()
        self.store.checkpoint()  # Android may now end the game, and back its store up
        return True

    def on_resume(self) -> None:
        self._follow_settings()
        self._measure()
        self._shown()

    def on_stop(self) -> None:
        if not self._stopped:  # Kivy can call this twice
            self._stopped = True
            Window.unbind(**self._handlers)
            self.close_sheet()
            self.navigator.leave()
            for trigger in self._report_soon, self._reload_soon, self._watch:
                trigger.cancel()
            self.store.close()

    def _follow_settings(self) -> None:
        settings, before = self.settings, (theme.colours, i18n.language)
        system_dark = settings.theme == "system" and self.device.prefers_dark()
        theme.use(dark=system_dark or settings.theme == "dark")
        i18n.use(self.device.language() if settings.language == "system" else settings.language)
        Window.clearcolor = theme.colours.paper
        self.navigator.animated = not settings.reduced_motion
        if self.navigator.stack and before != (theme.colours, i18n.language):
            self.navigator.rebuild()

    def _measure(self, *_: object) -> None:
        self.navigator.insets = self.device.insets()
        self.navigator.arrange()

    def _catch_up(self, *_: object) -> None:
        self.saves.catch_up()
        if self._day != today():
            self._day = today()
            self.screen.new_day()

    def _hidden(self, *_: object) -> None:
        self.navigator.hide(True)

    def _shown(self, *_: object) -> None:
        self._catch_up()
        self.navigator.hide(False)

    def _dropped(self, _window: object, name: bytes, *_: object) -> None:
        self.on_drop(Path(name.decode(errors="surrogateescape")))

    def _key_down(
        self, _window: object, code: int, scancode: int, _text: object, modifiers: list[str]
    ) -> bool:
        key = Key.of(code, scancode, modifiers)
        if key.name == "escape":
            self.back()
        elif self.navigator.typing:
            return False  # Kivy hands it on to the field
        else:
            self.navigator.key(key)
        return True

    def _report_trouble(self, _seconds: float = 0) -> None:
        if self.store.troubles and self.navigator.sheet:
            Clock.schedule_once(self._report_trouble, 1)
        elif self.store.troubles:
            self.notice(*self._words_for(self.store.troubles.pop(0)), on_close=self._report_soon)

    def _words_for(self, trouble: Trouble) -> tuple[str, str]:
        if trouble is Trouble.DAMAGED:
            return _("Saved games were damaged"), _(
                "All that could be read has been kept, and you can play on. "
                "The damaged file is in {path}."
            ).format(path=self.store.set_aside)
        if trouble is Trouble.NEWER:
            return _("Your saves are from a newer Net"), _(
                "They have been left as they are. You can play, but nothing will be saved until "
                "you update the game."
            )
        return _("The game cannot be saved"), _(
            "The disk is full, or cannot be written to. You can play on: everything will be saved "
            "as soon as that is possible."
        )
