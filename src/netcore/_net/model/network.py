"""The cables of a board as its tiles lie: which meet, which hang together, and which loop."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.cables import trace
from netcore._net.model.topology import Place, Tiles, Topology, from_beyond
from netcore._shared.arrays import read_only

Mask = NDArray[np.bool_]


class Network(NamedTuple):
    """Its arrays are read-only, and shaped as the tiles are."""

    links: Tiles  # the cables that are met from the other side
    groups: NDArray[np.int32]
    depths: NDArray[np.int32]
    loops: Tiles
    lit: Mask

    @classmethod
    def of(cls, topology: Topology, tiles: Tiles, walls: Tiles, server: Place) -> Network:
        cables, first = (tiles & ~walls).ravel(), topology.cell(*server)
        links = cables & from_beyond(topology, cables)
        groups, depths, loops = trace(topology.size.graph, links, first)
        lit = (groups == first) & (tiles.ravel() != 0)
        return cls(
            read_only(links.reshape(tiles.shape)),
            read_only(groups.reshape(tiles.shape)),
            read_only(depths.reshape(tiles.shape)),
            read_only(loops.reshape(tiles.shape)),
            read_only(lit.reshape(tiles.shape)),
        )
