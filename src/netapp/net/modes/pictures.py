"""Boards as stills: a thumbnail, and the picture that a chapter or a month gives to keep."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import ClassVar
from weakref import WeakMethod

import numpy as np
from kivy.clock import Clock
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget
from numpy.typing import ArrayLike, NDArray

from netapp.net.board.painter import picture
from netapp.net.modes.puzzles import Puzzle
from netapp.net.rules import NetState
from netapp.ui import theme
from netapp.ui.widgets.layout import Picture
from netapp.ui.widgets.paint import pixel_centres, white_texture
from netcore import Board, Position, Topology


def boxed(still: Widget | None, side: float) -> AnchorLayout:
    """A square of that many dp, with the still in its middle whatever its outline."""
    square = AnchorLayout(size_hint=(None, None), size=(dp(side), dp(side)))
    square.pos_hint = {"center_x": 0.5, "center_y": 0.5}
    if still:
        square.add_widget(still)
    return square


def thumbnail(board: Board | Position | NetState, side: float) -> Widget:
    return boxed(picture(board, side), side)


def prize(puzzle: Puzzle, side: float, hue: int, *, won: bool) -> Widget:
    """The glowing network of a shaped board. Until it is won, only its outline shows."""
    if won:
        return boxed(picture(puzzle.solved, side, style="won", hue=hue), side)
    board = puzzle.board
    outline = mosaic(board.topology, board.tiles.ravel() > 0, round(dp(side)))
    return boxed(Picture(outline, theme.palette(hue).hatch), side)


class Deferred(AnchorLayout):
    """Room for a still that is made a moment later, so that a page of many opens at once."""

    _waiting: ClassVar[deque["WeakMethod[Callable[[], None]]"]] = deque()

    def __init__(self, make: Callable[[], Widget], side: float, *, first: bool = False) -> None:
        """Those that are `first` go to the head of the queue, for they are in view."""
        super().__init__(size_hint_y=None, height=dp(side))
        self._make = make
        if not self._waiting:
            Clock.schedule_once(Deferred._fill_next, 0)
        (self._waiting.appendleft if first else self._waiting.append)(WeakMethod(self._fill))

    def _fill(self) -> None:
        if self.get_root_window():
            self.add_widget(self._make())

    @classmethod
    def _fill_next(cls, _seconds: float) -> None:
        if fill := cls._waiting.popleft()():
            fill()
        if cls._waiting:
            Clock.schedule_once(cls._fill_next, 0)


def mosaic(topology: Topology, shades: ArrayLike, side: int) -> Texture:
    """The cells that have a shade, a little apart, fitted to a square of pixels."""
    return white_texture((side, side), partial(_coverage, topology, shades, side))


def _coverage(topology: Topology, given: ArrayLike, side: int) -> NDArray[np.uint8]:
    shades = np.asarray(given, float)
    polygons = {int(cell): topology.polygon(int(cell)) for cell in np.flatnonzero(shades)}
    corners = np.concatenate(list(polygons.values()))
    low, high = corners.min(0), corners.max(0)
    scale = side / (high - low).max()
    x, y = pixel_centres(side)
    alpha, gap = np.zeros((side, side)), 0.05 * scale
    for cell, polygon in polygons.items():
        points = (polygon - (low + high) / 2) * scale + side / 2
        (left, top), (right, bottom) = points.min(0).astype(int), points.max(0).astype(int) + 1
        edges = np.roll(points, -1, 0) - points
        dx, dy = (edges / np.hypot(*edges.T)[:, None]).T[..., None, None]
        px, py = points.T[..., None, None]
        inwards = ((x[:, left:right] - px) * dy - (y[top:bottom] - py) * dx).min(0)
        alpha[top:bottom, left:right] += np.clip(inwards + 0.5 - gap, 0, 1) * shades[cell]
    return np.asarray(255 * alpha.clip(0, 1), np.uint8)
