import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netcore
from netcore import TILINGS, FormatError, Topology

sizes = st.builds(
    "{}-{}x{}{}".format,
    st.sampled_from(TILINGS),
    st.integers(1, 5),
    st.integers(1, 5),
    st.sampled_from(["", "w"]),
)


def ends(topology):
    for cell in range(len(topology)):
        for place, side in enumerate(topology.sides(cell)):
            yield cell, place, side.bit_length() - 1


@given(sizes)
def test_a_sides_way_back_leads_home(size):
    topology = Topology.of(size)
    for cell, _, way in ends(topology):
        other, back = topology.neighbours[cell, way], int(topology.backs[cell, way])
        assert other >= 0 or not topology.wrap
        if other >= 0:
            assert back in topology.sides(other)
            assert topology.neighbours[other, back.bit_length() - 1] == cell
            assert topology.backs[other, back.bit_length() - 1] == 1 << way


@given(sizes)
def test_polygons_meet_exactly_where_cells_are_neighbours(size):
    topology = Topology.of(size)
    sides = list(ends(topology))
    middles = np.array([topology.midpoints(cell)[place] for cell, place, _ in sides])
    apart = middles[:, None] - middles
    if topology.wrap:
        laps = apart @ np.linalg.inv(topology.periods)
        apart = laps - laps.round()
    meeting = (abs(apart) < 1e-6).all(axis=2) & ~np.eye(len(sides), dtype=bool)
    for (cell, _, way), met in zip(sides, meeting, strict=True):
        said = topology.neighbours[cell, way], topology.backs[cell, way]
        seen = [(sides[at][0], 1 << sides[at][2]) for at in np.flatnonzero(met)]
        assert seen == ([said] if said[0] >= 0 else [])


@given(sizes, st.integers(-3, 3), st.integers(-3, 3))
def test_a_point_finds_its_polygon(size, right, down):
    topology = Topology.of(size)
    shift = (right, down) @ topology.periods if topology.wrap else 0
    for cell in range(0, len(topology), 1 + len(topology) // 7):
        for corner in topology.polygon(cell):
            point = 0.9 * corner + 0.1 * topology.centres[cell]
            assert topology.cell_at(*(point + shift)) == cell
    assert topology.wrap or topology.cell_at(-0.01, 0.5) is None


@given(sizes)
def test_places_and_bounds(size):
    topology = Topology.of(size)
    cells = range(len(topology))
    assert [topology.cell(*topology.place(cell)) for cell in cells] == list(cells)
    corners = np.concatenate([topology.polygon(cell) for cell in cells])
    assert np.allclose([*corners.min(0), *corners.max(0)], topology.bounds)
    assert np.isclose(np.linalg.det(topology.periods), len(topology))
    assert pickle.loads(pickle.dumps(topology)) == topology


def test_squares_lie_on_whole_numbers_and_turn_anticlockwise():
    topology = Topology.of("3x2")
    assert topology.polygon(4).tolist() == [[2, 2], [2, 1], [1, 1], [1, 2]]
    assert topology.neighbours[4].tolist() == [5, 1, 3, -1]
    assert topology.turned(0, netcore.Side.EAST) == netcore.Side.NORTH
    assert topology.server == 4
    assert Topology.of("hexagonal-3").server == 4
    assert Topology.of("octagonal-2").turned(7, 2 | 128, -1) == 128 | 32


@pytest.mark.parametrize(
    ("size", "words"),
    [
        ("pentagonal-3", "no tiling 'pentagonal'"),
        ("hexagonal-0x3", "from 1 to 1000"),
        ("cube-1000", "at most 1,000,000 cells"),
        ("big", "not a size"),
    ],
)
def test_a_bad_size_is_refused_with_its_cause(size, words):
    with pytest.raises(FormatError, match=words):
        Topology.of(size)
