"""Shapes: which cells of a size hold tiles. A named outline or a picture is fitted to the board."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.cables import trace
from netcore._net.model.network import Mask
from netcore._net.model.size import FEWEST_TILES
from netcore._net.model.tilings import BY_NAME
from netcore._net.model.topology import Topology, from_beyond
from netcore._shared.arrays import read_only
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

Coordinates = NDArray[np.float64]  # from -1 to 1 across the outline, with y downwards

MOST_STRETCH = 1.25  # an outline gives so much to fill a board that is not as wide as it is high
FARTHEST_MIRROR = 1.5  # every tiling that has mirror lines has one this near to any point
TOLERANCE = 1e-6


class Axis(NamedTuple):
    """A line through a board, upright or level, about which an outline is laid."""

    offsets: Coordinates  # of each cell's centre from the line
    span: float  # the width of the widest strip about the line that stays on the board
    images: NDArray[np.intp]  # each cell's mirror image, or -1; or itself where there is no mirror


def _heart(x: Coordinates, y: Coordinates) -> Mask:
    lobes = np.hypot(abs(x) - 0.48, y + 0.42) <= 0.56
    return np.asarray(lobes | ((y > -0.2) & (abs(x) <= 0.92 * (1.08 - y))))


def _star(x: Coordinates, y: Coordinates) -> Mask:
    """Five points, stouter than a pentagram's so that each has room for cables."""
    tip, notch, half = 1.22, 0.6, np.pi / 5
    from_tip = abs((np.arctan2(x, 0.12 - y) + half) % (2 * half) - half)
    edge = tip * notch * np.sin(half) / (tip * np.sin(from_tip) + notch * np.sin(half - from_tip))
    return np.asarray(np.hypot(x, y - 0.12) <= edge)


OUTLINES: dict[str, Callable[[Coordinates, Coordinates], Mask]] = {
    "circle": lambda x, y: np.hypot(x, y) <= 1,
    "ring": lambda x, y: abs(np.hypot(x, y) - 0.73) <= 0.31,
    "heart": _heart,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.04,
    "hexagon": lambda x, y: abs(x) + 0.5 * abs(y) <= 1.02,
    "cross": lambda x, y: np.minimum(abs(x), abs(y)) <= 0.42,
    "star": _star,
}
SHAPES = tuple(OUTLINES)


def shape(size: str | int, name: str) -> Mask:
    """The cells of a size that a named shape fills, laid out as a board's tiles are.

    The shape is symmetric if the tiling has a mirror line that runs the same way.
    """
    topology = Topology.of(size)
    outline = OUTLINES.get(name.strip().lower())
    if outline is None:
        raise RequestError(
            f"there is no shape {excerpt(name)}: choose {', '.join(SHAPES)}, or name a file",
            code="unknown-shape",
        )
    x, y = np.mgrid[-1:1:9j, -1:1:9j]
    same_upside_down = np.array_equal(outline(x, y), outline(x, -y))
    levels = _mirror_lines(topology, 1) if same_upside_down else [_middle(topology, 1)]
    choices = []
    for upright, level in product(_mirror_lines(topology, 0), levels):
        inside = outline(*_fitted(upright, level, aspect=1))
        for axis in (upright, level):
            inside = inside & inside[axis.images] & (axis.images >= 0)
        round_a_cell = np.hypot(upright.offsets, level.offsets).min() < TOLERANCE
        choices.append((round_a_cell, inside.sum(), inside))
    *_, inside = max(choices, key=lambda choice: choice[:2])
    groups = _groups(topology, inside)
    if inside.any():  # on a coarse grid, a tip may fall off
        inside &= groups == np.bincount(groups[inside]).argmax()
    return _checked(topology, inside)


def from_picture(topology: Topology, picture: Mask) -> Mask:
    """An array of the board's own shape is used cell for cell, and any other grid is fitted."""
    if picture.shape == topology.size.array_shape:
        return _checked(topology, picture.ravel())
    if picture.ndim != 2 or not picture.any():
        raise RequestError("a shape is rows and columns with some tiles in them", code="no-shape")
    rows, columns = (np.flatnonzero(picture.any(axis)) for axis in (1, 0))
    picture = picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = picture.shape
    x, y = _fitted(_middle(topology, 0), _middle(topology, 1), aspect=width / height)
    column = ((x + 1) * width / 2).astype(np.intp).clip(0, width - 1)
    row = ((y + 1) * height / 2).astype(np.intp).clip(0, height - 1)
    return _checked(topology, picture[row, column] & (abs(x) <= 1) & (abs(y) <= 1))


def _middle(topology: Topology, dimension: int) -> Axis:
    """The line through the middle of a board: upright for dimension 0, and level for 1."""
    places, span = topology.centres[:, dimension], topology.bounds[2 + dimension]
    if topology.wrap and dimension == 0:  # rows that lean are set upright
        span = topology.periods[0, 0]
        places = (places + TOLERANCE) % span - TOLERANCE
    return Axis(places - span / 2, span, np.arange(len(places)))


def _mirror_lines(topology: Topology, dimension: int) -> list[Axis]:
    """The tiling's mirror lines that are nearest to the board's middle, or else the middle."""
    middle = _middle(topology, dimension)
    (ticks, tick_of), (rows, row_of) = map(
        _distinct, (middle.offsets, _middle(topology, 1 - dimension).offsets)
    )
    cells = np.full((len(ticks) + 1, len(rows)), -1)  # the last tick stands for none
    cells[tick_of, row_of] = np.arange(len(topology))

    # A mirror line runs through the centres of some cells, or halfway between two.
    shifts = np.concatenate([ticks, (ticks[1:] + ticks[:-1]) / 2])
    lines: list[Axis] = []
    for shift in sorted(shifts[abs(shifts) < FARTHEST_MIRROR].tolist(), key=abs):
        span, wanted = middle.span - 2 * abs(shift), 2 * shift - ticks
        if lines and span < lines[0].span - TOLERANCE:
            break
        if _is_mirror(topology, dimension, middle.span / 2 + shift):
            found = np.searchsorted(ticks, wanted - TOLERANCE).clip(max=len(ticks) - 1)
            found[abs(ticks[found] - wanted) > TOLERANCE] = -1
            lines.append(Axis(middle.offsets - shift, span, cells[found[tick_of], row_of]))
    return lines or [middle]


def _is_mirror(topology: Topology, dimension: int, place: float) -> bool:
    """Whether the line takes a cell of each kind onto a cell, if the tiling went on for ever."""
    tiling = BY_NAME[topology.tiling]
    centres = topology.centres[[topology.cell(kind, 0) for kind in range(len(tiling.cells))]]
    images = centres.copy()
    images[:, dimension] = 2 * place - images[:, dimension]
    steps = tiling.point(0, 0, 2), tiling.point(0, 1, 1 if tiling.slide else 0)
    units = (images[:, None] - centres) @ np.linalg.inv([(s.real, s.imag) for s in steps])
    is_whole: NDArray[np.bool_] = abs(units - units.round()) < TOLERANCE
    return all(image.all(axis=1).any() for image in is_whole)


def _distinct(values: Coordinates) -> tuple[Coordinates, NDArray[np.intp]]:
    """The different values in ascending order, and the place of each value among them."""
    ordered = np.unique(values)
    ticks = ordered[np.diff(ordered, prepend=-np.inf) > TOLERANCE]
    return ticks, np.searchsorted(ticks, values - TOLERANCE)


def _fitted(upright: Axis, level: Axis, aspect: float) -> tuple[Coordinates, Coordinates]:
    """Where each cell's centre lies in the largest outline of that width to height."""
    across = min(upright.span, level.span * aspect * MOST_STRETCH)
    down = min(level.span, upright.span / aspect * MOST_STRETCH)
    # Rounded, so that a cell on the outline falls the same way on every machine.
    return (2 * upright.offsets / across).round(6), (2 * level.offsets / down).round(6)


def _groups(topology: Topology, inside: Mask) -> NDArray[np.int32]:
    sides = inside * np.uint8(255)
    return trace(topology.size.graph, sides & from_beyond(topology, sides), 0)[0]


def _checked(topology: Topology, inside: Mask) -> Mask:
    if inside.sum() < FEWEST_TILES:
        raise RequestError(
            f"the shape leaves {inside.sum()} tiles of {topology.size}, and a board needs "
            f"{FEWEST_TILES}: choose a larger size",
            code="shape-too-small",
        )
    groups = _groups(topology, inside)
    for stray in np.flatnonzero(inside & (groups != np.bincount(groups[inside]).argmax()))[:1]:
        x, y = topology.place(int(stray))
        raise RequestError(
            f"the shape's tiles do not hang together on {topology.size}: "
            f"the one in row {y + 1}, column {x + 1} is apart from the rest",
            code="shape-in-pieces",
            row=y + 1,
            column=x + 1,
        )
    return read_only(inside.reshape(topology.size.array_shape).copy())
