"""Where tiles lie on the screen, and which one a finger means."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netapp.net.board.geometry import Spot, geometry_of
from netapp.net.board.viewport import Viewport, is_larger_turned

ROOM = 16, 200, 380, 500
SIDES = st.integers(1, 40)
PANS = st.tuples(st.floats(-5000, 5000), st.floats(-5000, 5000))
SIZES = st.builds(
    "{}-{}x{}{}".format, st.sampled_from(netcore.TILINGS), SIDES, SIDES, st.sampled_from(["", "w"])
)
QUICK = settings(max_examples=120)


@cache
def computers(size):
    """A board with a tile in every cell."""
    topology = netcore.Topology.of(size)
    tiles = np.array([topology.sides(cell)[0] for cell in range(len(topology))], np.uint8)
    return netcore.Board(tiles.reshape(topology.size.array_shape), size=size)


def placed(size, turned=False):
    viewport = Viewport(geometry_of(computers(size), turned=turned))
    viewport.resize(ROOM)
    return viewport


@QUICK
@given(SIZES, st.floats(0.01, 20), PANS, st.booleans(), st.data())
def test_any_tile_can_be_revealed_and_is_then_hit_where_it_is_drawn(size, zoom, pan, turned, data):
    viewport = placed(size, turned)
    viewport.zoom(zoom, (100, 300))
    viewport.pan(pan)
    topology = viewport.geometry.topology
    tile = topology.place(data.draw(st.integers(0, len(topology) - 1)))
    viewport.reveal(tile)
    assert viewport.tile_at(viewport.point_of(tile)) == tile
    x, y, width, height = viewport.frame
    assert 16 <= x <= x + width <= 396
    assert 200 <= y <= y + height <= 700


@pytest.mark.parametrize("tiling", netcore.TILINGS)
def test_a_touch_in_any_corner_of_a_polygon_lands_on_it_when_fingers_fit(tiling):
    geometry = geometry_of(computers(f"{tiling}-3x3w"))
    topology = geometry.topology
    for cell, centre in enumerate(topology.centres):
        far = np.array([3, -2]) @ topology.periods
        for corner in topology.polygon(cell):
            assert geometry.touched(centre + 0.95 * (corner - centre) + far, finger=0.2) == cell


def test_a_cell_that_is_smaller_than_a_finger_takes_the_touches_just_beside_it():
    geometry = geometry_of(computers("octagonal-3x3"))
    topology = geometry.topology
    diamond, octagon = topology.cell(1, 0), topology.cell(0, 0)
    centre, way = topology.centres[diamond], topology.centres[octagon] - topology.centres[diamond]
    assert topology.cell_at(*centre + 0.36 * way) == octagon
    touched = [geometry.touched(centre + share * way, finger=0.4) for share in (0.36, 0.45)]
    assert touched == [diamond, octagon]


@pytest.mark.parametrize("size", ["4x3", *(f"{tiling}-2x3w" for tiling in netcore.TILINGS)])
def test_the_side_between_two_tiles_is_the_one_that_joins_them(size):
    geometry = geometry_of(computers(size))
    topology = geometry.topology
    for cell, centre in enumerate(topology.centres):
        kind, here = geometry.kind_of(cell), Spot(cell, centre)
        assert geometry.side_between(here, here) is None
        for side, middle in zip(kind.sides, topology.midpoints(cell), strict=True):
            if beyond := geometry.spot_at(centre + 1.2 * (middle - centre)):
                assert geometry.side_between(here, beyond) == side
                assert beyond.cell == topology.neighbours[cell, side.bit_length() - 1]


@QUICK
@given(SIZES, PANS, st.booleans())
def test_the_tile_at_any_point_of_the_window_is_among_those_drawn(size, pan, turned):
    viewport = placed(size, turned)
    viewport.pan(pan)
    left, top, width, height = viewport.window
    cells, centres = viewport.geometry.within(viewport.window)
    for point in np.array([(left, top), (left + width, top), (left + width / 3, top + height)]):
        if spot := viewport.geometry.spot_at(point):
            assert np.isclose(centres[cells == spot.cell], spot.centre).all(1).sum() == 1


def test_a_zoom_keeps_the_tile_under_the_fingers():
    viewport = placed("50x50")
    viewport.reveal((25, 25), centred=True)
    at = viewport.point_of((22, 28))
    viewport.zoom(1.9, at)
    assert viewport.point_of((22, 28)) == pytest.approx(at, abs=1)


def test_a_small_board_fits_and_stays_put():
    viewport = placed("7x7")
    before = viewport.point_of((0, 0))
    viewport.zoom(2)
    viewport.pan((50, 50))
    assert (viewport.pans, viewport.point_of((0, 0))) == (False, before)


def test_a_large_board_opens_at_a_size_for_fingers_and_zooms_out_to_all_of_it():
    viewport = placed("100x100")
    assert (viewport.scale, viewport.pans) == (40, True)
    assert viewport.shows(viewport.point_of((0, 0))), "a player begins at a corner"
    assert placed("trihexagonal-30x30").scale > 50
    viewport.zoom(0.001)
    assert (viewport.pans, viewport.tile_at(viewport.point_of((99, 0)))) == (False, (99, 0))


def test_a_torus_scrolls_without_end():
    viewport = placed("5x5w")
    at = viewport.point_of((2, 2))
    viewport.pan((viewport.scale * 501, 0))
    assert viewport.tile_at(at) == (1, 2)


@pytest.mark.parametrize("view", [[1], [float("nan"), 0, 0], [0, 0, float("inf")]])
def test_a_saved_view_that_makes_no_sense_is_passed_over(view):
    viewport = placed("30x30")
    before = viewport.view
    viewport.restore(view)
    assert viewport.view == before


@pytest.mark.parametrize(
    ("size", "shape", "turns"),
    [("9x9", None, False), ("9x10", None, True), ("9x10", "heart", False), ("9x15", "heart", True)],
)
def test_a_picture_lies_on_its_side_only_for_much_larger_tiles(size, shape, turns):
    board = netcore.generate(size, seed=1, shape=shape)[0]
    assert is_larger_turned(geometry_of(board), 900, 400) == turns
