import pytest

import netcore

SIZES = [
    *("8x8", "9x12", "hexagonal-8", "hexagonal-9x12", "hexagonal-11w", "octagonal-6x7"),
    *("triangular-9x10", "etrat-9x5", "cube-7x8", "trihexagonal-7", "rhombitrihexagonal-6x7"),
]


@pytest.mark.parametrize("side", [3, 5, 7, 9, 11])
def test_a_hexagon_of_hexagons_is_regular(side):
    rows = netcore.shape(f"hexagonal-{side}", "hexagon").reshape(side, side).sum(1)
    assert rows.tolist() == [side - abs(row - side // 2) for row in range(side)]


@pytest.mark.parametrize("name", netcore.SHAPES)
@pytest.mark.parametrize("size", SIZES)
def test_a_named_shape_is_its_own_mirror_image(size, name):
    topology = netcore.Topology.of(size)
    points = topology.centres[netcore.shape(size, name).ravel()]
    if topology.wrap:
        points[:, 0] = (points[:, 0] + 1e-6) % topology.periods[0, 0]
    points -= points.mean(0)
    for flip in [(-1, 1)] if name in ("heart", "star") else [(-1, 1), (1, -1)]:
        assert abs(points[:, None] - points * flip).sum(2).min(1).max() < 1e-5
    assert len(points) > 0.2 * len(topology)
