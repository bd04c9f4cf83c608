"""What each tile is to look like, packed for the shaders."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from netapp.net.board.geometry import geometry_of
from netapp.net.rules import NetState, Tile
from netcore import Position

# Sixteen bytes a tile, which the shaders read as four texels. The first nine are sets of sides.
CABLES, LOOPS, JOINED, WALLS = range(4)
MARKED_CABLES, MARKED_GAPS, PROVISIONAL_MARKS, BARRED = range(4, 8)
FAILED, FLAGS, MORE_FLAGS, TINT = range(8, 12)
ANGLE, LIT, INLET, DEPTH = range(12, 16)
LOCKED, ISLAND, SERVER, GHOST, SETTLED, FOCUS, ALARM, SUPPOSED = (1 << bit for bit in range(8))
PROVISIONAL, CURSOR, HEAT, NARROWED, DIMMED = 1, 2, 4, 8, 16
AT_REST, STEP = 128, 28  # ANGLE gains STEP for each step clockwise
_SIGNS = np.zeros(16, np.uint8)
_SIGNS[[WALLS, FAILED, FLAGS, MORE_FLAGS]] = 255, 255, 255 - LOCKED - GHOST, CURSOR | NARROWED

Texels = NDArray[np.uint8]


@dataclass(frozen=True)
class Highlight:
    """What a hint, a lesson, a warning or the review lays over the board."""

    focus: Iterable[Tile] = ()  # ringed in blue
    reasons: Iterable[Tile] = ()  # settled, and washed with amber
    narrowed: Iterable[Tile] = ()  # not settled yet, and ringed with amber dots
    alarm: Iterable[Tile] = ()  # ringed with red dashes
    island: Iterable[Tile] = ()
    ghosts: Mapping[Tile, int] = field(default_factory=dict)  # shown in a supposed position
    cables: Mapping[Tile, int] = field(default_factory=dict)  # sides that are marked as cables
    gaps: Mapping[Tile, int] = field(default_factory=dict)  # and as having none
    barred: Mapping[Tile, int] = field(default_factory=dict)  # sides that are crossed out
    loop: Mapping[Tile, int] = field(default_factory=dict)  # cables that are drawn as a loop
    heat: Mapping[Tile, float] = field(default_factory=dict)  # from 0 to 1
    spotlight: bool = False  # whether the tiles that have none of these are dimmed
    inked: bool = True  # whether what is joined to the server shows as lit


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
    planes[ANGLE] = AT_REST
    planes[FLAGS, state.cell(state.board.server)] = SERVER
    # Supposed positions and heat are clearer with no ink beside them.
    if highlight.inked and len(highlight.ghosts) < 2 and not highlight.heat:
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
    cells[:, JOINED] = geometry.joined(cells[:, CABLES] & ~cells[:, WALLS])
    return cells


def won_texels(state: NetState) -> Texels:
    """With the way that light takes through each tile, and how far that is from the server."""
    cells, distances = texels(state), state.position.distances.ravel()
    every = np.arange(len(cells))
    cells[:, INLET] = geometry_of(state.board).inlets(every, cells[:, JOINED], distances)
    cells[:, DEPTH] = 255 * np.maximum(distances, 0) // max(distances.max(), 1)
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
        SETTLED: highlight.reasons,
        FOCUS: highlight.focus,
        ALARM: highlight.alarm,
        ISLAND: highlight.island,
    }
    for flag, tiles in flagged.items():
        for tile in tiles:
            planes[FLAGS, state.cell(tile)] |= flag
    for tile in highlight.narrowed:
        planes[MORE_FLAGS, state.cell(tile)] |= NARROWED
    for plane, sides in (
        (CABLES, highlight.ghosts),
        (BARRED, highlight.barred),
        (LOOPS, highlight.loop),
    ):
        for tile, bits in sides.items():
            planes[plane, state.cell(tile)] = bits
    for plane, sides in (MARKED_CABLES, highlight.cables), (MARKED_GAPS, highlight.gaps):
        for tile, bits in sides.items():
            planes[plane, state.cell(tile)] |= bits
    if highlight.spotlight:
        planes[MORE_FLAGS] |= DIMMED
        for tile in chain(*flagged.values(), highlight.narrowed, highlight.loop, highlight.barred):
            planes[MORE_FLAGS, state.cell(tile)] &= 255 - DIMMED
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
