"""Shapes: which cells of a size hold tiles. A named outline or a picture is fitted to the board."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.cables import trace
from netcore._net.model.network import Mask
from netcore._net.model.size import FEWEST_TILES
from netcore._net.model.topology import Topology, from_beyond
from netcore._shared.arrays import read_only
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

Coordinates = NDArray[np.float64]  # from -1 to 1 across the outline, with y downwards

MOST_STRETCH = 1.25  # an outline gives so much to fill a board that is not as wide as it is high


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
    """The cells of a size that a named shape fills, laid out as a board's tiles are."""
    topology = Topology.of(size)
    outline = OUTLINES.get(name.strip().lower())
    if outline is None:
        raise RequestError(
            f"there is no shape {excerpt(name)}: choose {', '.join(SHAPES)}, or name a file",
            code="unknown-shape",
        )
    inside = outline(*_fitted(topology, aspect=1))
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
    x, y = _fitted(topology, aspect=width / height)
    column = ((x + 1) * width / 2).astype(np.intp).clip(0, width - 1)
    row = ((y + 1) * height / 2).astype(np.intp).clip(0, height - 1)
    return _checked(topology, picture[row, column] & (abs(x) <= 1) & (abs(y) <= 1))


def _fitted(topology: Topology, aspect: float) -> tuple[Coordinates, Coordinates]:
    """Where each cell's centre lies in the largest outline of that width to height."""
    x, y = topology.centres.T
    _, _, width, height = topology.bounds
    if topology.wrap:  # rows that lean are set upright
        width = topology.periods[0, 0]
        x = x % width
    across = min(width, height * aspect * MOST_STRETCH)
    down = min(height, width / aspect * MOST_STRETCH)
    # Rounded, so that a cell on the outline falls the same way on every machine.
    return ((2 * x - width) / across).round(6), ((2 * y - height) / down).round(6)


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
