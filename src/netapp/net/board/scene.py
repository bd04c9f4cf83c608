"""What each tile is to look like, packed for the shaders."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from netapp.net.board.geometry import geometry_of
from netapp.net.rules import NetState, Tile
from netcore import Position

# Sixteen bytes a tile, which the shaders read as four texels. The first nine are sets of sides.
CABLES, LOOPS, OUTER, WALLS = range(4)
MARKED_CABLES, MARKED_GAPS, PROVISIONAL_MARKS, BARRED = range(4, 8)
FAILED, FLAGS, MORE_FLAGS, TINT = range(8, 12)
ANGLE, LIT, GLOW, SHIFT = range(12, 16)
LOCKED, ISLAND, SERVER, GHOST, REASON, FOCUS, ALARM, SUPPOSED = (1 << bit for bit in range(8))
PROVISIONAL, CURSOR, HEAT = 1, 2, 4
AT_REST, STEP = 128, 28  # ANGLE gains STEP for each step clockwise, and SHIFT 255 for each tile
_SIGNS = np.zeros(16, np.uint8)
_SIGNS[[WALLS, FAILED, FLAGS, MORE_FLAGS]] = 255, 255, 255 - LOCKED - GHOST, CURSOR

Texels = NDArray[np.uint8]


@dataclass(frozen=True)
class Highlight:
    """What a hint, a lesson, a warning or the review lays over the board."""

    focus: Iterable[Tile] = ()  # ringed in blue
    reasons: Iterable[Tile] = ()  # ringed with amber dots
    alarm: Iterable[Tile] = ()  # ringed with red dashes
    island: Iterable[Tile] = ()
    ghosts: Mapping[Tile, int] = field(default_factory=dict)  # shown in a supposed position
    barred: Mapping[Tile, int] = field(default_factory=dict)  # sides that are crossed out
    loop: Mapping[Tile, int] = field(default_factory=dict)  # cables that are drawn as a loop
    heat: Mapping[Tile, float] = field(default_factory=dict)  # from 0 to 1


NOTHING = Highlight()


def texels(
    state: NetState,
    highlight: Highlight = NOTHING,
    *,
    faults: str = "off",
    tint_groups: bool = False,
    cursor: Tile | None = None,
) -> Texels:
    """Of shape (cells, 16). `faults` is the setting for loops and islands."""
    position, geometry = state.position, geometry_of(state.board)
    planes = np.zeros((16, position.tiles.size), np.uint8)
    planes[CABLES], planes[WALLS] = position.tiles.ravel(), state.board.walls.ravel()
    planes[OUTER] = geometry.outer_sides
    planes[ANGLE] = planes[SHIFT] = AT_REST
    planes[FLAGS, state.cell(state.board.server)] = SERVER
    if len(highlight.ghosts) < 2 and not highlight.heat:  # those are clearer with no ink by them
        planes[LIT] = position.lit.ravel() * np.uint8(255)
        planes[TINT] = _tints(position) if tint_groups else 0
    if not position.solved:
        _add_notes(planes, state)
        if faults == "always" or (faults == "locked" and position.locks.any()):
            planes[LOOPS] = position.loops(locked_only=faults == "locked").ravel()
            planes[FLAGS] |= _islands(state, locked_only=faults == "locked") * np.uint8(ISLAND)
        if cursor:
            planes[MORE_FLAGS, state.cell(cursor)] |= CURSOR
    _add_highlight(planes, state, highlight)
    cells = np.ascontiguousarray(planes.T)
    if state.board.topology.tiling != "square":
        cells[:, :FLAGS] = geometry.in_order(cells[:, :FLAGS])
    return cells


def has_signs(cells: Texels) -> NDArray[np.bool_]:
    """For each tile, whether signs.frag has anything to draw on it."""
    words, mask = cells.view(np.uint32), _SIGNS.view(np.uint32)
    signs: NDArray[np.uint32] = words[:, 0] & mask[0] | words[:, 1] | words[:, 2] & mask[2]
    return signs.astype(bool)


def _add_notes(planes: Texels, state: NetState) -> None:
    """What the player has locked, marked, supposed and ruled out."""
    now = state.position
    planes[FLAGS] |= now.locks.ravel() * np.uint8(LOCKED)
    planes[MARKED_CABLES], planes[MARKED_GAPS] = now.marked_cables.ravel(), now.marked_gaps.ravel()
    if planes[MARKED_CABLES : MARKED_GAPS + 1].any():  # between two locks, a true mark is clutter
        locks, tiles = now.locks.ravel(), now.tiles.ravel()
        beside_lock = np.packbits(locks[state.board.topology.neighbours], 1, "little")[:, 0]
        planes[MARKED_CABLES] &= ~(beside_lock * locks & tiles)
        planes[MARKED_GAPS] &= ~(beside_lock * locks & ~tiles)
    for tile, cables in state.failed:
        if state.cables(tile) == cables:
            planes[FLAGS, state.cell(tile)] |= ALARM
        if not state.locked(tile):
            planes[FAILED, state.cell(tile)] = cables
    if state.what_if:
        then = state.what_if.checkpoint.position
        changed = (now.tiles != then.tiles) | (now.locks != then.locks)
        planes[MORE_FLAGS] |= changed.ravel() * np.uint8(PROVISIONAL)
        marked = (now.marked_cables ^ then.marked_cables) | (now.marked_gaps ^ then.marked_gaps)
        planes[PROVISIONAL_MARKS] = marked.ravel()
        if state.what_if.first:
            planes[FLAGS, state.cell(state.what_if.first)] |= SUPPOSED


def _add_highlight(planes: Texels, state: NetState, highlight: Highlight) -> None:
    flagged = {
        GHOST: highlight.ghosts,
        REASON: highlight.reasons,
        FOCUS: highlight.focus,
        ALARM: highlight.alarm,
        ISLAND: highlight.island,
    }
    for flag, tiles in flagged.items():
        for tile in tiles:
            planes[FLAGS, state.cell(tile)] |= flag
    for plane, sides in (
        (CABLES, highlight.ghosts),
        (BARRED, highlight.barred),
        (LOOPS, highlight.loop),
    ):
        for tile, bits in sides.items():
            planes[plane, state.cell(tile)] = bits
    for tile, heat in highlight.heat.items():
        planes[MORE_FLAGS, state.cell(tile)] |= HEAT
        planes[TINT, state.cell(tile)] = round(255 * heat)


def _tints(position: Position) -> Texels:
    """A hue for each dark group of two tiles or more, which stays while its first tile does."""
    _, firsts, groups, sizes = np.unique(
        position.groups.ravel(), return_index=True, return_inverse=True, return_counts=True
    )
    hues = (1 + firsts * 97 % 255) * (sizes > 1)  # 97 is the golden share of 255: neighbours differ
    return np.asarray(hues[groups] * ~position.lit.ravel(), np.uint8)


def _islands(state: NetState, *, locked_only: bool) -> NDArray[np.bool_]:
    """When the server is sealed in with most of the board, it is the rest that is cut off."""
    position = state.position
    islands = position.islands(locked_only=locked_only).ravel()
    if not islands[state.cell(state.board.server)]:
        return islands
    dark: NDArray[np.bool_] = ((position.tiles != 0) & ~position.lit).ravel()
    return dark if dark.sum() < position.lit.sum() else islands


TURN_SECONDS, SHAKE_SECONDS, WAVE_SECONDS = 0.11, 0.25, 1.1


class Motion:
    """How a board gets from one scene to the next: turning, filling with ink, shaking, the wave."""

    def __init__(self, scene: Texels) -> None:
        self._scene = scene
        self._angles = np.zeros(len(scene), np.float32)  # both as they were at `_changed_at`
        self._lit = scene[:, LIT].astype(np.float32)
        self._changed_at = self._shaken_at = self._waved_at = -math.inf
        self._shaken = 0
        self._depths = self._angles

    def change(self, scene: Texels, steps: NDArray[np.int8], now: float) -> None:
        """Tiles go on from where they are, so a tap during a turn adds to that turn."""
        angles, self._lit = self._blend(now)
        self._angles = np.clip(angles - steps, -4.5, 4.5)
        self._scene, self._changed_at = scene, now

    def shake(self, cell: int, now: float) -> None:
        self._shaken, self._shaken_at = cell, now

    def wave(self, distances: NDArray[np.int32], now: float) -> None:
        self._depths = (distances.ravel() / max(distances.max(), 1)).astype(np.float32)
        self._waved_at = now + TURN_SECONDS

    def busy(self, now: float) -> bool:
        ends = self._changed_at + TURN_SECONDS, self._shaken_at + SHAKE_SECONDS
        return now < max(*ends, self._waved_at + WAVE_SECONDS)

    def at(self, now: float) -> Texels:
        cells = self._scene.copy()
        angles, lit = self._blend(now)
        cells[:, ANGLE], cells[:, LIT] = AT_REST + 0.5 + STEP * angles, lit
        if (shake := (now - self._shaken_at) / SHAKE_SECONDS) < 1:
            swing = 18 * (1 - shake) * math.sin(5 * math.pi * shake)
            cells[self._shaken, SHIFT] = AT_REST + round(swing)
        if 0 <= (wave := (now - self._waved_at) / WAVE_SECONDS) < 1:
            crest = 1.7 * wave - 0.35
            cells[:, GLOW] = 255 * np.clip(1.75 - abs(self._depths - crest) / 0.2, 0, 1)
        return cells

    def _blend(self, now: float) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        left = np.float32(max(1 - (now - self._changed_at) / TURN_SECONDS, 0) ** 2)
        lit = self._scene[:, LIT].astype(np.float32)
        lit += (self._lit - lit) * left
        return (self._angles * left).astype(np.float32), lit
