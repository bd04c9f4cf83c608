"""Unfiltered random boards for the proof's tests: of every grade, and with every feature."""

import random

from hypothesis import strategies as st

from netcore import TILINGS, Board, Topology
from tests.netcore.net.oracle import BACK, STEP, positions


def random_board(seed, width, height, wrap=False, walls=0.0, holes=0.0, swaps=0):
    """A tree with its tiles turned. `swaps` exchanges tiles, which mostly makes it impossible."""
    chance = random.Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    usable = {cell for cell in cells if chance.random() >= holes} | {cells[0]}
    tiles, reached = dict.fromkeys(cells, 0), {cells[0]}
    buds = [(cells[0], side) for side in STEP]
    while buds:
        (x, y), side = buds.pop(chance.randrange(len(buds)))
        new = x + STEP[side][0], y + STEP[side][1]
        new = (new[0] % width, new[1] % height) if wrap else new
        crowded = tiles[x, y].bit_count() == 3 and chance.random() < 0.9
        if new in usable and new not in reached and not crowded:
            tiles[x, y] |= side
            tiles[new] |= BACK[side]
            reached.add(new)
            buds += [(new, way) for way in STEP]
    fences = {cell: ~tiles[cell] & 9 * (chance.random() < walls) for cell in cells}
    for _ in range(swaps):
        a, b = chance.choice(cells), chance.choice(cells)
        tiles[a], tiles[b] = tiles[b], tiles[a]
    rows = [cells[y * width : (y + 1) * width] for y in range(height)]
    return Board(
        [[chance.choice(positions(tiles[cell])) for cell in row] for row in rows],
        wrap=wrap,
        walls=[[fences[cell] for cell in row] for row in rows],
    )


def random_tiled_board(seed, size, holes=0.0, swaps=0):
    """The same on any tiling. A swap is between two cells of one kind."""
    rng, topology = random.Random(seed), Topology.of(size)
    cells = range(len(topology))
    unreached = {cell for cell in cells[1:] if rng.random() >= holes}
    tiles, buds = [0] * len(cells), [(0, side) for side in topology.sides(0)]
    while buds:
        cell, side = buds.pop(rng.randrange(len(buds)))
        new = int(topology.neighbours[cell, side.bit_length() - 1])
        if new in unreached:
            tiles[cell] |= side
            tiles[new] |= int(topology.backs[cell, side.bit_length() - 1])
            unreached.remove(new)
            buds += [(new, way) for way in topology.sides(new)]
    for _ in range(swaps):
        a = rng.choice(cells)
        b = rng.choice([cell for cell in cells if topology.kinds[cell] == topology.kinds[a]])
        tiles[a], tiles[b] = tiles[b], tiles[a]
    return Board([rng.choice(positions(tiles[at], topology.sides(at))) for at in cells], size=size)


@st.composite
def sizes(draw, shortest=1, cells=40):
    """Of any tiling, with up to about so many cells."""
    tiling = draw(st.sampled_from(TILINGS))
    longest = max(shortest, round((cells / len(Topology.of(f"{tiling}-1"))) ** 0.5))
    width, height = (draw(st.integers(shortest, longest)) for _ in range(2))
    return f"{tiling}-{width}x{height}{draw(st.sampled_from(['', 'w']))}"


def tiled_boards(swaps=(0, 0, 0, 1)):
    holes = st.sampled_from([0.0, 0.0, 0.1])
    return st.builds(
        random_tiled_board, st.integers(0, 2**32), sizes(), holes, st.sampled_from(swaps)
    )


def boards(swaps=(0, 0, 0, 1)):
    return st.builds(
        random_board,
        st.integers(0, 2**32),
        st.integers(1, 8),
        st.integers(1, 8),
        st.booleans(),
        st.sampled_from([0.0, 0.0, 0.1, 0.4]),
        st.sampled_from([0.0, 0.0, 0.15]),
        st.sampled_from(swaps),
    )
