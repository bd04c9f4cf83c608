"""Boards, verdicts and generation beyond the rectangle of squares."""

import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import netcore
from netcore import SHAPES, TILINGS, Board, FormatError, Position, RequestError, Topology
from netcore._net.model.batch import Batch
from netcore._net.solve.verdict import judge
from netcore._packs.distinct import fingerprints
from tests.netcore.net import oracle
from tests.netcore.net.trees import random_tiled_board, sizes, tiled_boards

HEXAGONS = "hexagonal-2x2:01380204"


def as_answer(verdict):
    solution = None if verdict.solution is None else verdict.solution.ravel().tolist()
    return verdict.grade, verdict.par, solution


@given(tiled_boards())
def test_a_verdict_is_the_oracles(board):
    assert as_answer(netcore.solve(board)) == oracle.answer(board)


@given(tiled_boards())
def test_a_board_comes_back_from_its_id_and_from_a_pickle(board):
    assert Board.parse(board.id) == Board.parse(board.id.upper()) == board
    assert pickle.loads(pickle.dumps(board)) == board
    assert board.tiles.shape == ((len(board.topology),) if "-" in board.id else board.tiles.shape)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize(
    ("wrap", "extras"), [("", {}), ("w", {}), ("", {"holes": 0.2}), ("", {"shape": "circle"})]
)
def test_a_generated_board_has_the_oracles_verdict(tiling, wrap, extras):
    side = 7 - len(Topology.of(f"{tiling}-1")) // 2 - (tiling != "square")
    pack = netcore.generate(f"{tiling}-{side}{wrap}", 3, seed=5, **extras)
    for number, board in enumerate(pack):
        assert as_answer(pack.verdict(number)) == oracle.answer(board)
        assert Position(board, pack.solutions[number]).solved
        assert not Position(board).solved
        for cell, tile in enumerate(board.tiles.ravel()):
            sides = board.topology.sides(cell)
            assert len(sides) == 3 or tile != sum(sides)


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_long_ragged_edge_shuts_no_cell_out(tiling):
    assert netcore.generate(f"{tiling}-150x3", 2, seed=1).tiles.all()


def test_no_direction_is_favoured_on_hexagons():
    solutions = netcore.generate("hexagonal-6w", 1500, seed=1).solutions
    cables = [np.count_nonzero(solutions & side) for side in (1, 2, 4)]
    assert max(cables) < 1.04 * min(cables)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("size", ["11x9", "hexagonal-9", "cube-5"])
def test_a_named_shape_is_filled_exactly(size, name):
    inside = netcore.shape(size, name)
    assert 0.25 < inside.mean() < 0.9
    assert ((netcore.generate(size, 2, seed=1, shape=name).tiles != 0) == inside).all()


def test_random_holes_are_counted_exactly_and_placed_anew():
    holes = netcore.generate("10", 20, seed=1, holes=0.25, walls=0.3).tiles == 0
    assert (holes.sum(axis=(1, 2)) == 25).all()
    assert len(np.unique(holes, axis=0)) == 20


@pytest.mark.parametrize(
    "text",
    [
        "####\n#..#\n##.#\n",
        "My shape\r\n\r\n####\r\n#  #\r\n## #",
        "\ufeffx,x,x,x\nx,,,x\nx,x,,x\n",
    ],
)
def test_a_picture_of_the_boards_size_is_used_cell_for_cell(tmp_path, text):
    (tmp_path / "shape.txt").write_bytes(text.encode())
    inside = netcore.generate("4x3", shape=tmp_path / "shape.txt").tiles[0] != 0
    assert inside.tolist() == [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]]


def test_a_pngs_dark_pixels_are_fitted(tmp_path):
    image = Image.new("RGBA", (90, 90))  # clear, which is not dark
    image.paste("navy", (10, 10, 40, 70))
    image.paste("black", (10, 40, 70, 70))
    image.save(tmp_path / "el.png")
    inside = netcore.generate(4, shape=tmp_path / "el.png").tiles[0] != 0
    assert inside.tolist() == [[1, 1, 0, 0], [1, 1, 0, 0], [1, 1, 1, 1], [1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("size", "extras", "words"),
    [
        ("4x3", {"shape": "##.#\n##..\n##.."}, "row 1, column 4 is apart"),
        ("9", {"shape": "blob"}, "no shape 'blob'"),
        ("2", {"shape": "diamond", "holes": 0.5}, "fewer than 4 tiles"),
        ("3", {"shape": ".#.\n###\n.#."}, "found no"),
        ("9", {"holes": 1}, "from 0 to 0.9"),
        ("hexagonal-5", {"walls": 0.2}, "only square boards have walls"),
        ("pentagonal-5", {}, "no tiling 'pentagonal'"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(size, extras, words):
    with pytest.raises(RequestError, match=words):
        netcore.generate(size, **extras)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEXAGONS[:-2], "has 4 tiles of two digits, but this ID has 3"),
        (HEXAGONS[:-1], "this ID has 3.5"),
        (HEXAGONS.replace("38", "78"), "tile 2 .* no side"),
        (HEXAGONS.replace("38", "38v"), "only square boards have walls"),
        (HEXAGONS.replace("hexa", "hepta"), "no tiling 'heptagonal'"),
        ("triangular-1x1:0201", "tile 1 .* no side: the bits of its sides are 1, 4, 8"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, words, tmp_path):
    (tmp_path / "list.txt").write_text(f"{HEXAGONS}\n{text}\n")
    with pytest.raises(FormatError, match=words):
        Board.parse(text)
    with pytest.raises(FormatError, match=words):
        netcore.load(tmp_path / "list.txt")


@pytest.mark.parametrize("name", ["all.npz", "all.txt", "all.tsv", "all.csv", "all.jsonl"])
def test_every_tiling_goes_through_every_table_and_a_pack(tmp_path, name):
    boards = [netcore.generate(f"{tiling}-3", seed=n)[0] for n in (1, 2) for tiling in TILINGS]
    netcore.Pack(boards).save(tmp_path / name)
    pack = netcore.load(tmp_path / name)
    assert list(pack) == boards
    assert [pack.verdict(n) for n in range(len(pack))] == list(map(netcore.solve, boards))
    assert pack.by_size()["cube-3x3"].solutions.shape == (2, 27)


@pytest.mark.parametrize(("size", "version"), [("5", 1), ("hexagonal-5", 2)])
def test_a_pack_has_the_oldest_format_that_holds_it(tmp_path, size, version):
    netcore.generate(size, shape="circle", holes=0.1).save(tmp_path / "pack.npz")
    assert json.loads(np.load(tmp_path / "pack.npz")["manifest"].item())["version"] == version


@pytest.mark.parametrize(
    ("size", "fields"),
    [
        ("hexagonal-4x5", {"width": 4, "height": 5}),
        ("hexagonal-4x5w", {"width": 4, "height": 5}),
        ("cube-3x3", {"grid": "cube", "width": 5, "height": 5}),
        ("cube-4x4w", {"grid": "cube", "width": 7, "height": 7}),
        ("etrat-5x3", {"grid": "etrat", "width": 5, "height": 5, "wrap": False}),
        ("triangular-5x5", {"grid": "triangular", "width": 5, "height": 5, "wrap": False}),
        ("rhombitrihexagonal-3x3", {"grid": "rhombitrihexagonal", "width": 5, "height": 5}),
        ("snubsquare-2x2w", {"grid": "snubsquare", "width": 5, "height": 5, "wrap": True}),
    ],
)
def test_a_hexapipes_file_has_its_size_and_wrap_worked_out(tmp_path, size, fields):
    board = netcore.generate(size, seed=3)[0]
    text = json.dumps({**fields, "tiles": board.tiles.tolist(), "comment": "5x5: a note"})
    (tmp_path / "puzzle.json").write_text(text)
    assert list(netcore.load(tmp_path / "puzzle.json")) == [board]


def test_tiles_turn_by_steps_and_marks_show_at_both_ends():
    position = Position(Board.parse(HEXAGONS))
    assert position.turn(0, 0, -2).tiles[0] == 4
    assert position.quarters_to(position.turn(0, 0, 3).turn(1, 0, 4).tiles).tolist() == [
        3,
        -2,
        0,
        0,
    ]
    marked = position.mark(0, 0, 32, True).mark(0, 0, 1, False).mark(0, 0, 8, True)
    assert (marked.marked_cables.tolist(), marked.marked_gaps.tolist()) == (
        [32, 0, 4, 0],
        [1, 8, 0, 0],
    )
    assert pickle.loads(pickle.dumps(marked)) == marked != position
    assert marked.mark(0, 1, 4, None).mark(1, 0, 8, None) == position


def images(board):
    """The board under each turn, mirror and shift that maps its cells onto themselves."""
    topology = board.topology
    ends = [(c, side) for c in range(len(topology)) for side in topology.sides(c)]
    corners = np.concatenate(
        [0.8 * topology.midpoints(c) + 0.2 * topology.centres[c] for c in range(len(topology))]
    )
    points = (corners - corners.mean(0)) @ [1, 1j]
    laps = np.linalg.inv(topology.periods)
    for moved in (
        p * np.exp(1j * np.pi * k / 6) for p in (points, points.conj()) for k in range(12)
    ):
        for shift in points - moved[0] if board.wrap else [0]:
            apart = (moved[:, None] + shift - points)[..., None].view(float)
            if board.wrap:
                apart = apart @ laps - (apart @ laps).round()
            hit = (abs(apart) < 1e-6).all(axis=2)
            if hit.any(axis=0).all() and (
                not board.wrap or _keeps_periods(topology, points, moved)
            ):
                tiles = [0] * len(topology)
                for (cell, side), to in zip(ends, hit.argmax(axis=1), strict=True):
                    tiles[ends[to][0]] |= ends[to][1] * bool(board.tiles.item(cell) & side)
                yield Board(tiles, size=topology.size)


def _keeps_periods(topology, points, moved):
    before, after = (p[:, None].view(float) for p in (points, moved))
    laps = topology.periods @ np.linalg.lstsq(before, after, rcond=None)[0]
    laps = laps @ np.linalg.inv(topology.periods)
    return np.allclose(laps, laps.round())


def fingerprint(board):
    return int(fingerprints(judge(Batch.from_board(board)))[0])


@pytest.mark.parametrize(
    ("size", "symmetries"),
    [
        ("4x4", 8),
        ("3x3w", 72),
        ("hexagonal-4x4", 2),
        ("hexagonal-3x3w", 18),
        ("octagonal-3x3", 2),
        ("triangular-3x3w", 108),
        ("cube-2x2", 2),
        ("snubsquare-2x2w", 32),
    ],
)
def test_a_fingerprint_is_the_same_for_every_image(size, symmetries):
    twins = list(images(netcore.generate(size, seed=2)[0]))
    assert len(twins) == symmetries
    assert len(set(map(fingerprint, twins))) == 1


@pytest.mark.parametrize("size", ["hexagonal-3x3", "cube-2x2", "octagonal-2x2", "3x3w"])
def test_distinct_keeps_solutions_that_are_no_images_of_each_other(size):
    pack = netcore.generate(size, 12, seed=1)
    solved = [Board(solution, size=size) for solution in pack.solutions]
    classes = {min(image.id for image in images(board)) for board in solved}
    assert len(set(map(fingerprint, solved))) == len(classes)


def test_a_shifted_torus_is_no_new_board():
    one, other = "5x5w:c1ce7258ce33ddd58b9884c81", "5x5w:c82443d7c219e2aedb93e6858"
    assert fingerprint(Board.parse(one)) == fingerprint(Board.parse(other)) != 0


@given(sizes(), st.integers(0, 99))
def test_the_server_is_a_tile_near_the_middle(size, seed):
    board = random_tiled_board(seed, size, holes=0.3)
    assert not board.tiles.any() or board.tiles.item(board.topology.cell(*board.server))


def test_an_unpickled_verdict_is_read_only():
    verdict = netcore.solve(HEXAGONS)
    again = pickle.loads(pickle.dumps(verdict))
    assert again == verdict
    assert not again.solution.flags.writeable
