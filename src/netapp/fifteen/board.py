"""The board on the screen: it shows a position, and tells which cell was pushed."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.fifteen.icons import ARROWS
from netapp.fifteen.pictures.album import scene_of
from netapp.fifteen.pictures.easel import Easel
from netapp.fifteen.tile import Look, Tile
from netapp.play.gestures import Flick, Gesture, Gestures, Tap
from netapp.widgets.buttons import is_cancelled, is_primary
from netapp.widgets.icons import Glyph, icon_texture
from netapp.widgets.paint import Rounded
from netcore.fifteen import Position

SLIDE_SECONDS = 0.1
WAVE_SECONDS = 0.7
_LARGEST_TILE = 220  # dp
_SWIPE = 0.3  # of a tile: a finger that has gone this far slides it without waiting to be lifted


@dataclass(frozen=True)
class Marks:
    tiles: tuple[int, ...] = ()  # 0 marks the gap
    move: str = ""  # the one to make next
    badges: Mapping[int, Glyph] = field(default_factory=dict)
    blank: frozenset[int] = frozenset()


class Board(Widget):
    """With a `level`, tiles at home show that level's picture. Without `push` it is only shown."""

    def __init__(
        self,
        position: Position,
        push: Callable[[int], object] | None = None,
        *,
        animated: bool = False,
        level: int = 0,
    ) -> None:
        super().__init__(size=(0, 0))
        self.position, self.marks = position, Marks()
        self.tiles: list[Tile] = []
        self.drawn = (0, 0, 0, 0)
        self._push, self._animated, self._level = push, animated, level
        self._pitch = self._side = 0
        self._easel: Easel | None = None
        self._in_gap = InstructionGroup()
        self._redraw = Clock.create_trigger(self._lay_out, -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, position: Position, marks: Marks | None = None) -> None:
        self.position, self.marks = position, marks or Marks()
        self._update(glide=self._animated)

    def centre_of(self, cell: int) -> tuple[float, float]:
        x, y = self._corner(cell)
        return x + self._side / 2, y + self._side / 2

    def wave(self) -> None:
        """The tiles hop one after another, from the first corner to the last."""
        width, span = self.position.width, self.position.width + self.position.height
        for tile in self.tiles:
            x, y = self._corner(tile.cell)
            delay = SLIDE_SECONDS + sum(divmod(tile.cell, width)) / span * (WAVE_SECONDS - 0.35)
            hop = Animation(xy=(x, y), duration=SLIDE_SECONDS) + Animation(duration=delay)
            hop += Animation(y=y + self._side / 7, duration=0.12, transition="out_quad")
            hop += Animation(y=y, duration=0.13, transition="in_quad")
            Animation.cancel_all(tile.shift)
            hop.start(tile.shift)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self._push and is_primary(touch)) or self._cell_at(touch.opos) is None:
            return False
        # Each finger is followed by itself, because quick players use both thumbs.
        touch.ud[self] = Gestures(slop=min(dp(12), self._side * _SWIPE / 2))
        touch.ud[self].down(touch.uid, touch.opos, 0)
        touch.grab(self)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and math.dist(touch.opos, touch.pos) > self._side * _SWIPE:
            self.on_touch_up(touch)
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if not is_cancelled(touch):
            for gesture in touch.ud[self].up(touch.uid, touch.pos, 0):
                self._act(gesture)
        return True

    def _act(self, gesture: Gesture) -> None:
        if not (self._push and self.parent and isinstance(gesture, Tap | Flick)):
            return
        cell = self._cell_at(gesture.at)
        if cell is None:
            return
        meant = isinstance(gesture, Tap)
        if isinstance(gesture, Flick):  # a swipe counts only if it is towards the gap
            meant = self.position.moves_to(cell)[:1] == gesture.direction[0].upper()
        if meant:
            self._push(cell)

    def _cell_at(self, point: tuple[float, float]) -> int | None:
        x, y, width, height = self.drawn
        across, down = point[0] - x, y + height - point[1]
        if not (0 <= across < width and 0 <= down < height):
            return None
        return int(down // self._pitch) * self.position.width + int(across // self._pitch)

    def _corner(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.position.width)
        x, y, _, height = self.drawn
        return x + column * self._pitch, y + height - self._side - row * self._pitch

    def _lay_out(self, _seconds: float) -> None:
        columns, rows = self.position.width, self.position.height
        room = min(self.width / columns, self.height / rows, dp(_LARGEST_TILE))
        if room < dp(8):  # not laid out yet
            return
        between = max(2, round(room / 18))
        pitch = int(room + between / max(columns, rows))
        width, height = columns * pitch - between, rows * pitch - between
        drawn = round(self.center_x - width / 2), round(self.center_y - height / 2), width, height
        if drawn == self.drawn:
            return
        if self._level and pitch != self._pitch:
            self._easel = Easel(scene_of(self._level), width)
        self.drawn, self._pitch, self._side = drawn, pitch, pitch - between
        self._paint()

    def _paint(self) -> None:
        self.canvas.clear()
        if self._easel:
            self.canvas.add(self._easel.fbo)
        self.canvas.add(self._in_gap)
        count = len(self.position.tiles)
        self.tiles = [
            Tile(number, self._side, self._piece(number - 1)) for number in range(1, count)
        ]
        for tile in self.tiles:
            self.canvas.add(tile)
        self._update(glide=False)

    def _piece(self, cell: int) -> Texture | None:
        if not self._easel:
            return None
        whole = self._easel.fbo.texture
        (x, y), scale = self._corner(cell), whole.width / self.drawn[2]
        region = x - self.drawn[0], y - self.drawn[1], self._side, self._side
        return whole.get_region(*(round(value * scale) for value in region))

    def _update(self, *, glide: bool) -> None:
        position, marks = self.position, self.marks
        cells = {number: cell for cell, number in enumerate(position.tiles)}
        mover = position.play(marks.move).tiles[position.gap] if marks.move else None
        for tile in self.tiles:
            number, cell = tile.number, cells[tile.number]
            blank, marked = number in marks.blank, number in marks.tiles
            tile.show(
                Look(cell == number - 1, blank, marked, number == mover, marks.badges.get(number))
            )
            if cell != tile.cell:
                tile.cell = cell
                self._move(tile, glide)
        self._mark_gap()

    def _mark_gap(self) -> None:
        """The next move's arrow lies in the gap, where there is room for it at any size."""
        self._in_gap.clear()
        if not self._side:
            return
        (x, y), side = self._corner(self.position.gap), self._side
        if 0 in self.marks.tiles:
            ring = Rounded(theme.colours.hint, side * 0.13 / dp(1), stroke=3)
            ring.place(x, y, side, side)
            self._in_gap.add(ring)
        if self.marks.move:
            size = round(max(side * 0.42, min(side * 0.7, dp(24))))
            arrow, inset = icon_texture(ARROWS[self.marks.move], size), (side - size) // 2
            self._in_gap.add(Color(*theme.colours.hint))
            self._in_gap.add(Rectangle(texture=arrow, pos=(x + inset, y + inset), size=arrow.size))

    def _move(self, tile: Tile, glide: bool) -> None:
        Animation.cancel_all(tile.shift)
        corner = self._corner(tile.cell)
        if glide:
            Animation(xy=corner, duration=SLIDE_SECONDS, transition="out_quad").start(tile.shift)
        else:
            tile.shift.xy = corner
