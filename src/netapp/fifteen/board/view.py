"""The board on the screen: it shows a position, and tells which cell was pushed."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Translate
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.pictures.easel import Easel, scene_of
from netapp.fifteen.board.tile import Look, Tile, hue_of
from netapp.store.settings import Settings
from netapp.ui import theme
from netapp.ui.widgets.buttons import is_cancelled, is_primary, may_be_cancelled
from netapp.ui.widgets.icons import ICONS, icon_texture
from netapp.ui.widgets.paint import Rounded
from netapp.ui.widgets.text import text_texture
from netcore.fifteen import Position

SLIDE_SECONDS = 0.08
WAVE_SECONDS = 0.7
ARROWS = {"U": "up", "D": "down", "L": "left", "R": "right"}  # each move's icon
_LARGEST_TILE = 220  # dp
_SLIP, _SLIP_SHARE = 20, 0.35  # in dp, and of a tile: a finger that goes no farther has only tapped
_STILL = Settings(reduced_motion=True)

Point = tuple[float, float]


@dataclass(frozen=True)
class Marks:
    tiles: tuple[int, ...] = ()  # 0 marks the gap
    move: str = ""  # the one to make next
    badges: Mapping[int, str] = field(default_factory=dict)  # the icon on a tile
    blank: frozenset[int] = frozenset()
    wasted: int = 0  # the tile that has just made a wasted move
    stages: Mapping[int, int] = field(default_factory=dict)  # each tile's in a system, or 0
    spots: Mapping[int, int] = field(default_factory=dict)  # the cell that a tile should go to


@dataclass
class _Stroke:
    """One finger, from its press on."""

    cell: int | None
    at: Point
    pushed: str  # the way that its press moved a tile, if it did
    dragging: bool = False
    swiped: bool = False


class Board(Widget):
    """Without `push` it is only shown.

    With a `level`, tiles at home show that level's picture. With `glow` they shine in that hue.
    """

    def __init__(
        self,
        position: Position,
        push: Callable[[int], object] | None = None,
        *,
        settings: Settings = _STILL,
        level: int = 0,
        glow: int | None = None,
    ) -> None:
        super().__init__(size=(0, 0))
        self.position, self.marks = position, Marks()
        self.tiles: list[Tile] = []
        self.drawn = (0, 0, 0, 0)
        self._push, self._level, self._animated = push, level, not settings.reduced_motion
        self._follows, self._colours = settings.fifteen_follows, settings.fifteen_colours
        self._glow = None if glow is None else theme.light_of(glow)
        self._hovered: int | None = None
        self._pitch = self._side = 0
        self._easel: Easel | None = None
        self._in_gap, self._spots = InstructionGroup(), InstructionGroup()
        self._redraw = Clock.create_trigger(self._lay_out, -1)
        self.bind(pos=self._redraw, size=self._redraw)
        if push and self._follows == "hover":
            Window.bind(mouse_pos=self._hover)  # weakly, so it goes with the board

    def show(self, position: Position, marks: Marks | None = None) -> None:
        self.position, self.marks = position, marks or Marks()
        self._update(glide=self._animated)

    def centre_of(self, cell: int) -> tuple[float, float]:
        x, y = self._corner(cell)
        return x + self._side / 2, y + self._side / 2

    def wave(self) -> None:
        """The tiles hop one after another, from the first corner to the last."""
        for tile in self.tiles:
            x, y = self._corner(tile.cell)
            delay = SLIDE_SECONDS + self._outwards(tile.cell) * (WAVE_SECONDS - 0.42)
            hop = Animation(xy=(x, y), duration=SLIDE_SECONDS) + Animation(duration=delay)
            hop += Animation(y=y + self._side / 7, duration=0.12, transition="out_quad")
            hop += Animation(y=y, duration=0.13, transition="in_quad")
            Animation.cancel_all(tile.shift)
            hop.start(tile.shift)

    def announce(self, number: int, text: str) -> None:
        """A few letters that rise from a tile and fade."""
        if not (self._animated and self._side):
            return
        letters = text_texture(text, round(self._side * 0.3), True)
        width, height = letters.width + self._side * 0.3, self._side * 0.46
        x, y = self.centre_of(self.position.tiles.index(number))
        x = min(max(x, self.drawn[0] + width / 2), self.drawn[0] + self.drawn[2] - width / 2)
        pill, ink = Rounded(theme.colours.glow, height), Color(*theme.LIGHT.ink)
        pill.place(x - width / 2, y - height / 2, width, height)
        corner, shift = (round(x - letters.width / 2), round(y - letters.height / 2)), Translate()
        label = Rectangle(texture=letters, pos=corner, size=letters.size)
        group = InstructionGroup()
        for instruction in (PushMatrix(), shift, pill, ink, label, PopMatrix()):
            group.add(instruction)
        self.canvas.after.clear()
        self.canvas.after.add(group)
        Animation(y=self._side * 0.3, duration=1.2, transition="out_cubic").start(shift)
        for colour in (pill.colour, ink):
            (Animation(duration=1) + Animation(a=0, duration=0.4)).start(colour)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        cell = self._cell_at(touch.opos)
        if not (self._push and is_primary(touch)) or cell is None:
            return False
        # Each finger is followed by itself, because quick players use both thumbs.
        touch.grab(self)
        if may_be_cancelled(touch):  # so it must wait until it is lifted
            return True
        touch.ud[self] = _Stroke(cell, touch.opos, self.position.moves_to(cell)[:1])
        self._push(cell)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        stroke = touch.ud.get(self)
        if touch.grab_current is self and stroke and self._follows != "press":
            slip = max(dp(_SLIP), self._side * _SLIP_SHARE)
            if stroke.dragging or math.dist(touch.opos, touch.pos) > slip:
                self._drag(stroke, touch.pos)
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if self not in touch.ud and not is_cancelled(touch):
            self._push_if_shown(self._cell_at(touch.opos))
        return True

    def _drag(self, stroke: _Stroke, to: Point) -> None:
        """The gap follows the finger through every cell on its way, however fast it goes."""
        if not stroke.dragging:
            right, up = to[0] - stroke.at[0], to[1] - stroke.at[1]
            way = "LR"[right > 0] if abs(right) > abs(up) else "DU"[up > 0]
            stroke.dragging, stroke.swiped = True, way == stroke.pushed
        if stroke.swiped:  # the finger goes the way its tile went, and must not bring it back
            return
        (x, y), steps = stroke.at, math.ceil(4 * math.dist(stroke.at, to) / self._pitch)
        for step in range(1, steps + 1):
            share = step / steps
            cell = self._cell_at((x + (to[0] - x) * share, y + (to[1] - y) * share))
            if cell != stroke.cell:
                stroke.cell = cell
                self._push_if_shown(cell)
        stroke.at = to

    def _hover(self, _window: object, point: Point) -> None:
        cell = self._cell_at(point)
        if cell != self._hovered:
            self._hovered = cell
            self._push_if_shown(cell)

    def _push_if_shown(self, cell: int | None) -> None:
        if self._push and cell is not None and self.get_root_window():
            self._push(cell)

    def _cell_at(self, point: Point) -> int | None:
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
        self.canvas.add(self._spots)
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
            look = Look(
                home=cell == number - 1 and not marks.stages,
                blank=number in marks.blank,
                wasted=number == marks.wasted,
                marked=number in marks.tiles,
                due=number == mover,
                badge=marks.badges.get(number),
                hue=self._hue_of(number),
                stage=marks.stages.get(number, 0),
                glow=self._glow and theme.mixed(*self._glow, self._outwards(cell)),
            )
            tile.show(look)
            if cell != tile.cell:
                tile.cell = cell
                self._move(tile, glide)
        self._mark_gap()
        self._mark_spots()

    def _hue_of(self, number: int) -> float | None:
        if stages := self.marks.stages:
            return theme.nth_hue(stages[number]) / 360 if stages[number] else None
        return None if self.marks.tiles else hue_of(number, self.position, self._colours)

    def _outwards(self, cell: int) -> float:
        """From 0 at the first corner to 1 at the last."""
        width, height = self.position.width, self.position.height
        return sum(divmod(cell, width)) / (width + height - 2)

    def _mark_spots(self) -> None:
        """A ring round each cell that a tile should go to, with its number on a tag."""
        self._spots.clear()
        side = self._side
        for number, cell in self.marks.spots.items() if side else ():
            (x, y), size = self._corner(cell), round(max(side * 0.32, min(side * 0.5, dp(20))))
            stroke = max(dp(2), side / 18)
            ring = Rounded(theme.colours.glow, side * 0.13 / dp(1), stroke / dp(1))
            ring.place(x, y, side, side)
            tag = Rounded(theme.colours.glow, side * 0.13 / dp(1))
            out = max(size - side // 3, 0)  # on a small tile it must not hide the number
            left, bottom = x + side - size + out, y + side - size + out
            tag.place(left, bottom, size, size)
            digits = text_texture(str(number), round(size * 0.62), True)
            corner = left + (size - digits.width) // 2, bottom + (size - digits.height) // 2
            label = Rectangle(texture=digits, pos=corner, size=digits.size)
            for instruction in (ring, tag, Color(*theme.LIGHT.ink), label):
                self._spots.add(instruction)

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
            arrow, inset = icon_texture(ICONS[ARROWS[self.marks.move]], size), (side - size) // 2
            self._in_gap.add(Color(*theme.colours.hint))
            self._in_gap.add(Rectangle(texture=arrow, pos=(x + inset, y + inset), size=arrow.size))

    def _move(self, tile: Tile, glide: bool) -> None:
        Animation.cancel_all(tile.shift)
        corner = self._corner(tile.cell)
        if glide:
            Animation(xy=corner, duration=SLIDE_SECONDS, transition="out_quad").start(tile.shift)
        else:
            tile.shift.xy = corner
