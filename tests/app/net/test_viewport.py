import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netapp.net.geometry import geometry_of
from netapp.net.viewport import Viewport

ROOM = 16, 200, 380, 500
SIDES = st.integers(1, 100)
PANS = st.tuples(st.floats(-5000, 5000), st.floats(-5000, 5000))


def placed(width, height, wrap=False):
    viewport = Viewport(geometry_of(netcore.Board(np.ones((height, width), np.uint8), wrap=wrap)))
    viewport.resize(ROOM)
    return viewport


@settings(max_examples=300, derandomize=True, deadline=None)
@given(SIDES, SIDES, st.booleans(), st.floats(0.01, 20), PANS, st.data())
def test_any_tile_can_be_revealed_and_is_then_hit_where_it_is_drawn(w, h, wrap, zoom, pan, data):
    viewport = placed(w, h, wrap)
    viewport.zoom(zoom, (100, 300))
    viewport.pan(pan)
    tile = data.draw(st.tuples(st.integers(0, w - 1), st.integers(0, h - 1)))
    viewport.reveal(tile)
    assert viewport.tile_at(viewport.point_of(tile)) == tile
    x, y, width, height = viewport.frame
    assert 16 <= x <= x + width <= 396
    assert 200 <= y <= y + height <= 700


def test_a_zoom_keeps_the_tile_under_the_fingers():
    viewport = placed(50, 50)
    at = viewport.point_of((22, 28))
    viewport.zoom(1.9, at)
    assert viewport.point_of((22, 28)) == pytest.approx(at, abs=1)


def test_a_small_board_fits_and_stays_put():
    viewport = placed(7, 7)
    before = viewport.point_of((0, 0))
    viewport.zoom(2)
    viewport.pan((50, 50))
    assert (viewport.pans, viewport.point_of((0, 0))) == (False, before)


def test_a_large_board_opens_at_a_size_for_fingers_and_zooms_out_to_all_of_it():
    viewport = placed(100, 100)
    assert (viewport.scale, viewport.pans) == (40, True)
    viewport.zoom(0.001)
    assert (viewport.pans, viewport.tile_at(viewport.point_of((99, 0)))) == (False, (99, 0))


def test_a_torus_scrolls_without_end():
    viewport = placed(5, 5, wrap=True)
    at = viewport.point_of((2, 2))
    viewport.pan((viewport.scale * 501, 0))
    assert viewport.tile_at(at) == (1, 2)
