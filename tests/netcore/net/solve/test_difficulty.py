"""Depth, stalls and rating: against the oracle, and under all that must leave them alone."""

import json
import random
import re
from cmath import rect
from itertools import product
from math import inf, pi
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netcore import TILINGS, Board, Topology
from netcore._net.model.batch import Batch, Chunk, joined
from netcore._net.model.grade import CODES, Grade
from netcore._net.solve import difficulty
from netcore._net.solve.climbs import Climbs
from netcore._net.solve.ladder import Ladder
from netcore._net.solve.verdict import judge
from tests.netcore.net import oracle
from tests.netcore.net.trees import boards, random_board, random_tiled_board, sizes, tiled_boards

MANUAL = Path(__file__).parents[4] / "docs" / "difficulty.md"
SIDES = dict(zip(TILINGS, (6, 6, 4, 6, 5, 3, 4, 4, 3), strict=True))  # for 32 to 75 cells
SYMMETRIES = 8, 12, 8, 12, 4, 8, 12, 12, 12
DEEP = "9x9:2192831619dee7e3e343c4c9698cad94927681cb9e5e13dd7d32ec4d74548d8ceb1e7d73116468312"
# Each has one solution, which no what-if reaches.
GUESSES = (
    "hexagonal-5x5w:140603181418210a220322110c101406210a03082128141128",
    "9x9w:37ebc16be9ca23c8222abdc37c8d6223c177e1c94bddd297e1622a8b43c81d637417e174c88943dc9",
)


def numbers(board):
    return netcore.rate(board)[:3]


def solved(*same_size):
    (batch,) = joined(Chunk([Batch.from_board(board)]) for board in same_size).batches
    return judge(batch, inf)


def arrays(batch):
    return batch.cells.tobytes(), None if batch.walls is None else batch.walls.tobytes()


def by_the_kernel(board, *, timeout=inf, watch=None, in_lanes=True):
    batch, ratings = solved(board), np.zeros(3, np.int64)
    Ladder(batch.size.graph, timeout, watch, in_lanes).rate(*arrays(batch), batch.grades, ratings)
    return tuple(ratings.tolist())


@settings(max_examples=60)
@given(boards() | tiled_boards())
def test_any_board_has_the_oracles_numbers(board):
    assert numbers(board) == oracle.numbers(board)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("wrap", ["", "w"])
def test_hard_boards_have_the_oracles_numbers_in_lanes_and_without(tiling, wrap):
    """Trees drawn at random seldom stall, so these are made to."""
    side = SIDES[tiling] - 1 if wrap else SIDES[tiling] + 1
    (board,) = netcore.generate(f"{tiling}-{side}{wrap}", seed=1, depth=(2, None))
    assert by_the_kernel(board) == by_the_kernel(board, in_lanes=False) == oracle.numbers(board)


@pytest.mark.parametrize(
    ("size", "count", "wanted"),
    [
        ("9x9", 30, {"depth": (3, None)}),
        ("9x9", 4, {"depth": (6, None)}),
        ("5x5w", 300, {"grades": "hard"}),
        ("3x3w", 50, {"grades": "hard"}),
        ("9x9w", 100, {"grades": "hard", "walls": 0.05, "holes": 0.05}),
        ("15x15w", 20, {"grades": "hard"}),  # more what-ifs than lanes
        ("11x11w", 6, {"depth": (3, None)}),  # and a later word of them fails sooner
        ("24x24w", 4, {"grades": "hard"}),  # more open tiles than can be laid out, at first
        *[(f"{tiling}-{SIDES[tiling]}w", 60, {"grades": "hard"}) for tiling in TILINGS],
    ],
    ids=str,
)
def test_what_ifs_fail_alike_in_lanes_and_one_at_a_time(size, count, wanted):
    for board in netcore.generate(size, count, seed=2, **wanted):
        assert by_the_kernel(board) == by_the_kernel(board, in_lanes=False), board.id


def assert_lanes_rate_the_direct_boards(batch):
    """Told that every board with a solution is medium, they leave just those that are not."""
    graph, in_lanes = batch.size.graph, np.full((len(batch), 3), -1, np.int64)
    expected = in_lanes.copy()
    Ladder(graph, inf, None, False).rate(*arrays(batch), batch.grades, expected.ravel())
    assert (difficulty.rate_batch(batch) == expected).all()
    claimed = np.where(batch.par >= 0, np.uint8(CODES[Grade.MEDIUM]), batch.grades)
    Climbs(graph).rate(*arrays(batch), claimed, in_lanes.ravel())
    expected[expected[:, 0] != 0] = -1
    assert in_lanes.tolist() == expected.tolist()


@settings(max_examples=25)
@given(sizes(shortest=2, cells=60), st.sampled_from([0, 0.1]))
def test_lanes_of_boards_rate_as_one_at_a_time(size, holes):
    some = [random_tiled_board(seed, size, holes, seed % 9 == 0) for seed in range(70)]
    assert_lanes_rate_the_direct_boards(solved(*some))


@pytest.mark.parametrize(
    ("size", "extras"),
    [("9", {}), ("16", {}), ("7w", {"walls": 0.1}), ("8", {"holes": 0.1}), ("hexagonal-7w", {})],
    ids=str,
)
def test_a_lane_takes_a_new_board_when_its_own_is_done(size, extras):
    assert_lanes_rate_the_direct_boards(solved(*netcore.generate(size, 600, seed=1, **extras)))


@pytest.mark.parametrize(
    ("width", "height", "wrap"), [(1, 6, False), (1, 6, True), (17, 16, False)]
)
def test_a_batch_is_rated_at_the_limits_of_the_lanes(width, height, wrap):
    some = [random_board(seed, width, height, wrap, walls=0.5) for seed in range(64)]
    expected = [[-1 if n is None else n for n in numbers(board)] for board in some]
    assert difficulty.rate_batch(solved(*some)).tolist() == expected


def test_the_deepest_board_of_the_manual_is_as_it_says():
    game_id, *said = re.search(
        r"^(9x9:\w+)\t(\d+)\t(\d+)\t(\d+)$", MANUAL.read_text(), re.M
    ).groups()
    board = Board.parse(game_id)
    assert numbers(board) == by_the_kernel(board, in_lanes=False) == tuple(map(int, said))


def test_a_master_has_the_oracles_numbers():
    (board,) = netcore.generate("triangular-6x4w", seed=1, level="master")
    assert numbers(board) == oracle.numbers(board)


def hard_boards(size, **wanted):
    def made(seed):
        return netcore.generate(size, seed=seed, **wanted)[0]

    return st.integers(0, 2**32).map(made)


@given(
    boards(swaps=[0]) | st.sampled_from(TILINGS).flatmap(
        lambda tiling: hard_boards(f"{tiling}-{SIDES[tiling]}w", grades="hard")
    ),
    st.integers(0, 2**32),
)  # fmt: skip
def test_scrambling_changes_no_number(board, seed):
    rng, topology = random.Random(seed), board.topology
    tiles = [rng.choice(topology.positions(*pair)) for pair in enumerate(board.tiles.ravel())]
    walls = board.walls if board.tiling == "square" else None
    scrambled = Board(np.reshape(tiles, board.tiles.shape), size=topology.size, walls=walls)
    assert netcore.rate(scrambled) == netcore.rate(board)


@settings(max_examples=40)
@given(
    boards()
    | hard_boards("9x8", depth=3)
    | hard_boards("6x7w", depth=(2, None), walls=0.1)
    | hard_boards("9x10", stalls=2, holes=0.05, walls=0.05)
)
def test_turning_or_mirroring_squares_changes_no_number(board):
    turn = np.array([oracle.quarter_turn(tile) for tile in range(16)])
    mirror = np.array([tile & 10 | (tile & 1) << 2 | (tile & 4) >> 2 for tile in range(16)])
    grids, expected = [board.tiles, board.walls], netcore.rate(board)
    for step in range(8):
        grids = [turn[np.rot90(grid)] if step % 4 else mirror[grid[:, ::-1]] for grid in grids]
        if board.wrap:
            grids = [np.roll(grid, (1, 2), (0, 1)) for grid in grids]
        assert netcore.rate(Board(grids[0], walls=grids[1], wrap=board.wrap)) == expected


def points(array):
    return np.asarray(array) @ [1, 1j]


def images(board, field):
    """The board among holes in a larger field, turned and mirrored in every way that fits."""
    small = board.topology
    middle = points(field.centres).mean()
    anchors = sorted(range(len(field)), key=lambda cell: abs(points(field.centres[cell]) - middle))
    for twelfths, mirrored in product(range(12), (False, True)):
        for anchor in anchors[:24]:

            def moved(places, anchor=anchor, twelfths=twelfths, mirrored=mirrored):
                offsets = points(places - small.centres[len(small) // 2])
                offsets = offsets.conjugate() if mirrored else offsets
                return offsets * rect(1, twelfths * pi / 6) + points(field.centres[anchor])

            if tiles := laid_in(field, board, moved):
                yield mirrored, Board(np.reshape(tiles, shape_of(field)), size=field.size)
                break


def shape_of(topology):
    return (topology.height, topology.width) if topology.tiling == "square" else len(topology)


def laid_in(field, board, moved):
    """None unless every side of the board falls on one of the field's."""
    tiles, small = [0] * len(field), board.topology
    for cell, tile in enumerate(board.tiles.ravel().tolist()):
        centre = moved(small.centres[cell])
        image = field.cell_at(centre.real, centre.imag)
        middles = points(field.midpoints(image))
        for side, middle in zip(small.sides(cell), moved(small.midpoints(cell)), strict=True):
            gaps = abs(middles - middle)
            if gaps.min() > 1e-6:
                return None
            tiles[image] |= field.sides(image)[gaps.argmin()] * bool(tile & side)
    return tiles


@pytest.mark.parametrize(("tiling", "ways"), [*zip(TILINGS, SYMMETRIES, strict=True)])
def test_turning_or_mirroring_changes_no_number_on_any_tiling(tiling, ways):
    side = SIDES[tiling] + 1
    (board,) = netcore.generate(f"{tiling}-{side}", seed=3, grades="hard", stalls=(1, None))
    mirrored, found = zip(*images(board, Topology.of(f"{tiling}-{3 * side + 2}")), strict=True)
    assert len(set(found)) == 2 * sum(mirrored) == ways
    (only,) = set(map(netcore.rate, found))
    assert only.stalls >= 1


@pytest.mark.parametrize("game_id", GUESSES, ids=lambda game_id: game_id.split(":")[0])
def test_a_guess_board_has_a_solution_and_no_numbers(game_id):
    board = Board.parse(game_id)
    verdict = netcore.solve(board)
    assert oracle.answer(board) == ("guess", verdict.par, verdict.solution.ravel().tolist())
    assert verdict.grade == "guess"
    assert netcore.rate(board) == (None, None, None, None)


@pytest.mark.parametrize(
    ("grade", "depth", "level"),
    [
        ("easy", 0, "easy"), ("medium", 0, "medium"), ("hard", 1, "hard"), ("hard", 2, "hard"),
        ("hard", 3, "expert"), ("hard", 4, "expert"), ("hard", 5, "master"), ("hard", 6, "master"),
    ],
)  # fmt: skip
def test_a_level_follows_from_the_grade_and_the_depth(cli, grade, depth, level):
    (board,) = netcore.generate(9, seed=1, grades=grade, depth=depth)
    assert netcore.rate(board).level == level
    assert json.loads(cli("rate", board.id, "--format", "jsonl").out)["level"] == level


def test_a_long_batch_is_rated_in_parts_on_threads(monkeypatch):
    pack = netcore.generate("6w", 50, seed=1, walls=0.1)
    batch = solved(*pack)
    monkeypatch.setattr(difficulty, "TILES_A_JOB", 7 * 36)
    assert difficulty.rate_batch(batch, threads=3).tolist() == [[*numbers(b)] for b in pack]


def test_long_work_heeds_the_time_limit_and_the_watch():
    (board,) = netcore.generate("100w", seed=1, grades="hard")
    assert by_the_kernel(board)[0] > 0
    assert by_the_kernel(board, timeout=0) == (-1, -1, -1)

    def interrupt():
        raise netcore.CancelledError

    with pytest.raises(netcore.CancelledError):
        by_the_kernel(board, watch=interrupt)


def test_the_kernel_refuses_arrays_of_different_lengths():
    ladder = Ladder(Topology.of(3).size.graph, inf)
    for cells, walls, ratings in (8, 9, 3), (9, 8, 3), (9, 9, 2):
        with pytest.raises(ValueError, match="same boards"):
            ladder.rate(bytes(cells), bytes(walls), bytes(1), np.zeros(ratings, np.int64))


def test_rate_answers_each_line_in_its_place_and_names_a_bad_one(cli):
    ids = [DEEP, "2x2:1111", "hexagonal-2x2:01380204", GUESSES[0], "2x2:8c23"]
    outcome = cli("rate", "-", stdin="\n".join([*ids[:2], "2x2:8c2", *ids[2:]]))
    rows = [[game_id, *("-" if n is None else str(n) for n in numbers(game_id))] for game_id in ids]
    assert [line.split("\t") for line in outcome.lines] == rows
    assert outcome.status == 1
    assert "stdin, line 3: " in outcome.err


def test_rate_writes_csv_and_json(cli):
    assert cli("rate", DEEP, "2x2:1111", "--format", "csv").lines == [
        "id,depth,stalls,rating",
        f"{DEEP},12,16,31479",
        "2x2:1111,,,",
    ]
    lines = cli("rate", DEEP, "2x2:1111", "--format", "jsonl").lines
    assert list(map(json.loads, lines)) == [
        {"id": game_id, **netcore.rate(game_id)._asdict()} for game_id in (DEEP, "2x2:1111")
    ]
