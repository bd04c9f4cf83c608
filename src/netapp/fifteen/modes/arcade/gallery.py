"""The pictures that have been completed. Each comes alive again when it is opened."""

from collections.abc import Iterable
from functools import partial

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from netapp.fifteen.board.pictures.easel import PictureView, title_of
from netapp.fifteen.modes.arcade import scores
from netapp.fifteen.modes.arcade.levels import LEVELS
from netapp.fifteen.words import _
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.page import Page
from netapp.ui.widgets.bars import TopBar
from netapp.ui.widgets.buttons import IconButton, Pressable
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.text import Text


class Gallery(Page):
    widest = 860.0

    def title(self) -> str:
        return _("Gallery")

    def content(self) -> Iterable[Widget]:
        done = scores.gallery(self.app.store)
        across = 4 if self.app.navigator.width >= dp(560) else 2
        for first in range(1, LEVELS + 1, across):
            levels = range(first, first + across)
            yield Row(*(self._framed(n) if n in done else self._awaited(n) for n in levels))

    def _framed(self, level: int) -> Widget:
        column = _captioned(PictureView(level), Text(title_of(level), 15, align="center"))
        show = partial(self.app.open, Viewer(self.app, level))
        return Pressable(show, column, name=title_of(level))

    def _awaited(self, level: int) -> Widget:
        colours = theme.colours
        lock = Icon("lock", 32, colours.soft)
        lock.size_hint_x = 1
        backdrop(lock, theme.mixed(colours.paper, colours.lines, 0.5), 16)
        name = _("Level {level}").format(level=level)
        return _captioned(lock, Text(name, 15, colours.soft, align="center"))


def _captioned(square: Widget, caption: Widget) -> Column:
    square.size_hint_y = None
    square.bind(width=square.setter("height"))
    return Column(square, caption, spacing=6, padding=(0, 0, 0, 4))


class Viewer(Screen):
    def __init__(self, app: NetApp, level: int) -> None:
        super().__init__(app)
        self.level = level
        self.picture: PictureView | None = None

    def build(self) -> Widget:
        self._animate(False)
        self.picture = PictureView(self.level)
        self._animate(True)
        subtitle = _("Level {level}").format(level=self.level)
        bar = TopBar(title_of(self.level), self.app.back, subtitle=subtitle)
        if len(scores.gallery(self.app.store)) > 1:
            bar.add(IconButton("left", partial(self._turn, -1), _("Previous")))
            bar.add(IconButton("right", partial(self._turn, 1), _("Next")))
        wall = BoxLayout(padding=[dp(16), dp(4), dp(16), dp(16)])
        wall.add_widget(self.picture)
        page = BoxLayout(orientation="vertical")
        page.add_widget(bar)
        page.add_widget(wall)
        return page

    def seen(self, sight: Sight) -> None:
        self._animate(sight is Sight.CLEAR)

    def _animate(self, on: bool) -> None:
        if self.picture:
            self.picture.animate(on and not self.app.settings.reduced_motion)

    def key(self, key: Key) -> bool:
        if key.step:
            self._turn(sum(key.step))
        return bool(key.step)

    def _turn(self, way: int) -> None:
        done = sorted(scores.gallery(self.app.store) | {self.level})
        self.level = done[(done.index(self.level) + way) % len(done)]
        self.rebuild()
