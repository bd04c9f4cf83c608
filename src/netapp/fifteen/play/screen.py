"""What Fifteen's screens with a board share: a palette, sounds, and the arrow keys."""

from dataclasses import replace
from functools import cached_property, partial

from kivy.animation import Animation
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from netapp.fifteen.play.sheets import show_preferences
from netapp.fifteen.rules import cell_pushed
from netapp.fifteen.tunes import EFFECTS, MUSIC
from netapp.fifteen.words import _
from netapp.store.settings import Settings
from netapp.ui import theme
from netapp.ui.app import Screen
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Frame, MenuItem
from netapp.ui.sound.player import Player
from netcore.fifteen import Position

_DUSK_SECONDS = 0.35


class BoardScreen(Screen):
    hue = theme.nth_hue(0)
    night = False  # whether it was last built in the palette of a board that is won

    @property
    def won(self) -> bool:
        return False

    @property
    def tapping(self) -> Settings:
        """The settings for a board whose tiles are picked rather than slid."""
        return replace(self.app.settings, fifteen_follows="press")

    def make_frame(self) -> Frame:
        raise NotImplementedError

    def menu(self) -> list[MenuItem]:
        return [
            ("settings", _("Settings"), partial(show_preferences, self)),
            ("help", _("How to play"), partial(self.app.visit, "fifteen/help")),
        ]

    def refresh(self) -> None:
        """Brings the frame's widgets up to date."""

    def push(self, cell: int) -> None:
        """The player has pushed that cell, which may not be in line with the gap."""

    def build(self) -> Widget:
        day, falls = theme.colours.paper, self.won and not self.night
        self.night = self.won
        theme.wear(self.hue, won=self.night)
        self.frame = self.make_frame()
        self.refresh()
        if falls and not self.app.settings.reduced_motion:
            with self.frame.canvas.before:
                daylight = Color(*day)
                Rectangle(size=Window.size)
            Animation(a=0, duration=_DUSK_SECONDS).start(daylight)
        return self.frame

    def leave(self) -> None:
        theme.wear(None)

    @cached_property
    def player(self) -> Player:
        return Player(self.app.device.data_dir() / "sounds", EFFECTS, MUSIC)

    def enter(self) -> None:
        self.sound("")  # so that the sounds are ready by the first move

    def sound(self, name: str) -> None:
        if self.app.settings.sounds:
            self.player.effect(name)

    def steer(self, position: Position, key: Key) -> bool:
        """Moves a tile if the key is an arrow, and returns whether it was."""
        if key.step and (cell := cell_pushed(position, key.step)) is not None:
            self.push(cell)
        return bool(key.step)
