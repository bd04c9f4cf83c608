"""Boards made to a level, a depth, a number of stalls or a rating."""

import doctest
import pickle
import re
import shlex
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from threading import Event, Timer

import numpy as np
import pytest

import netcore
from netcore import TILINGS, Position, RequestError, Topology
from netcore._net.generate import plain, stream, to_order
from netcore._net.generate.search import Search
from netcore._net.model.batch import Batch
from netcore._net.model.levels import HIGHEST, Span
from netcore._net.solve.ladder import Ladder
from netcore._net.solve.verdict import judge
from tests.netcore.net import oracle
from tests.netcore.net.generate.test_generate import digest
from tests.netcore.test_docs import DOCS, blocks

COMMON = {"size": "7x7", "level": "medium", "rating": (120, None)}
RARE = {"size": "8x8", "depth": 3}

# A change to any hash must come with a new stream number.
REFERENCE_STREAM = 3
REFERENCE = [
    (COMMON, 300, "af3574f38c8d25f2"),
    ({"size": "7x7", "needs": "loop"}, 40, "eac787a0c5db0a5e"),
    ({"size": "9x9", "level": "easy,hard,master"}, 6, "85bb0836f83ba4cf"),
    (RARE, 6, "02a71d2c9c4ee215"),
    ({"size": "6x6w", "stalls": 5, "walls": 0.1}, 3, "a3207028b2480042"),
    ({"size": "hexagonal-7", "level": "expert", "shape": "circle"}, 3, "d9b714ad5a7b8cf8"),
]


def assert_sound(pack):
    """What the pack says of each board is what a fresh look finds."""
    for index, board in enumerate(pack):
        assert pack.verdict(index) == netcore.solve(board), board.id
        assert stored(pack, index) == netcore.rate(board)[:3], board.id
        assert not Position(board).solved
        for cell, tile in enumerate(board.tiles.ravel()):
            sides = board.topology.sides(cell)
            assert len(sides) == 3 or tile != sum(sides)


def stored(pack, index):
    return pack.depths[index], pack.stalls[index], pack.ratings[index]


@pytest.mark.parametrize(
    ("size", "wanted", "holds"),
    [
        ("9", {"level": "easy"}, lambda d: d.level == "easy"),
        ("9", {"level": "medium,master"}, lambda d: d.level in ("medium", "master")),
        ("9", {"level": "easy,expert", "stalls": "1.."}, lambda d: d.level == "expert"),
        ("9", {"level": "hard"}, lambda d: d.depth in (1, 2)),
        ("9", {"level": "master"}, lambda d: d.depth >= 5),
        ("9", {"depth": 0}, lambda d: d.depth == d.stalls == 0),
        ("9", {"depth": 4, "stalls": "..2"}, lambda d: d.depth == 4 and d.stalls <= 2),
        ("9", {"depth": 1, "stalls": (4, 5)}, lambda d: d.depth == 1 and d.stalls in (4, 5)),
        ("9", {"rating": 777}, lambda d: d.rating == 777),
        ("9", {"rating": "2000.."}, lambda d: d.rating >= 2000),
        ("9", {"rating": "..90"}, lambda d: d.rating <= 90),
        ("9", {"rating": "400..", "grades": "medium"}, lambda d: d.rating >= 400 and not d.depth),
        ("5", {"depth": range(1, 3)}, lambda d: d.depth in (1, 2)),
        ("7w", {"depth": 5}, lambda d: d.depth == 5),
        ("20x14", {"depth": 4}, lambda d: d.depth == 4),
    ],
    ids=lambda value: "" if callable(value) else str(value),
)
def test_boards_are_as_ordered(size, wanted, holds):
    pack = netcore.generate(size, 4, seed=1, **wanted)
    assert len(set(pack)) == 4
    assert all(holds(netcore.rate(board)) for board in pack)
    assert_sound(pack)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize(("wrap", "extras"), [("w", {}), ("", {"shape": "circle", "holes": 0.03})])
def test_every_tiling_has_experts(tiling, wrap, extras):
    side = round(((60 if wrap else 170) / len(Topology.of(f"{tiling}-1"))) ** 0.5)
    pack = netcore.generate(f"{tiling}-{side}{wrap}", seed=1, level="expert", **extras)
    assert set(pack.depths) <= {3, 4}
    assert_sound(pack)


def test_a_search_keeps_the_shape_the_holes_and_the_walls():
    request = {"size": 12, "count": 5, "seed": 1, "shape": "heart", "holes": 0.04, "walls": 0.1}
    plain, deep = netcore.generate(**request), netcore.generate(**request, depth=3)
    assert not deep.tiles[:, ~netcore.shape(12, "heart")].any()
    assert set(np.count_nonzero(deep.tiles, (1, 2))) == {np.count_nonzero(plain.tiles[0])}
    assert deep.walls.any(axis=(1, 2)).all()
    assert not (deep.walls & deep.solutions).any()
    assert stored(deep, 0) == oracle.numbers(deep[0])
    assert_sound(deep)


def test_a_stall_is_reused_only_if_the_same_tiles_are_joined():
    """A slip shows only when it ends a search, which about one in fifty would."""
    pack = netcore.generate(9, 60, seed=2**63 + 1, rating=600)
    assert {netcore.rate(board).rating for board in pack} == {600}


def test_common_boards_are_filtered_and_rare_ones_searched_for(monkeypatch):
    annealed = []

    class Noted:
        def __init__(self, *arguments):
            self.search = Search(*arguments)

        def __getattr__(self, name):
            annealed.append(name == "anneal")
            return getattr(self.search, name)

    monkeypatch.setattr(to_order, "Search", Noted)
    netcore.generate(**COMMON, count=20, seed=1)
    assert not any(annealed)
    netcore.generate(**RARE, seed=1)
    assert any(annealed)


@pytest.mark.parametrize(("wanted", "count", "expected"), REFERENCE, ids=str)
def test_a_seed_gives_the_reference_boards(path, wanted, count, expected):
    pack = netcore.generate(**wanted, count=count, seed=2**63 + 1)
    assert (stream.STREAM, digest(pack)) == (REFERENCE_STREAM, expected)


@pytest.mark.parametrize(("wanted", "count"), [(COMMON, 700), (RARE, 9)], ids=["common", "rare"])
def test_a_board_depends_on_its_seed_and_index_alone(wanted, count):
    def made(count=count, seed=4, **options):
        pack = netcore.generate(**wanted, count=count, seed=seed, **options)
        return [(board, *stored(pack, index)) for index, board in enumerate(pack)]

    whole, start = made(threads=1), count // 3
    assert made(threads=3) == made(budget=7) == whole
    assert made(count // 2, start=start) == whole[start : start + count // 2]
    assert not set(made(seed=5)) & set(whole)


def test_other_processes_make_the_same_boards_and_refusals():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for wanted in COMMON, RARE:
            there = netcore.generate(**wanted, count=3, seed=4, executor=pool)
            assert list(there) == list(netcore.generate(**wanted, count=3, seed=4))
        with pytest.raises(RequestError) as refusal:
            netcore.generate(5, depth=9, seed=1, budget=0.01, executor=pool)
    assert refusal.value.code == "not-found"
    assert f"had depth {refusal.value.fields['deepest']}." in str(refusal.value)


def test_the_budget_multiplies_the_steps():
    with pytest.raises(RequestError, match="in 40 steps") as refusal:
        netcore.generate(9, seed=1, depth=6, budget=1e-4)
    assert refusal.value.code == "not-found"
    assert pickle.loads(pickle.dumps(refusal.value)).fields["deepest"] < 6
    with pytest.raises(RequestError, match="in 100 steps"):
        netcore.generate(20, seed=1, depth=20, budget=1e-3)


@pytest.mark.parametrize("wanted", [{"depth": 30}, {"stalls": 500}, {"rating": 10**9}], ids=str)
def test_a_search_that_stays_far_off_gives_up_early(wanted):
    with pytest.raises(RequestError) as refusal:
        netcore.generate(9, seed=1, budget=0.1, **wanted)
    steps = re.search(r"in ([\d,]+) steps", str(refusal.value))[1]
    assert int(steps.replace(",", "")) < 0.1 * to_order.STEPS / 5


@pytest.mark.parametrize("name", ["deep.npz", "deep.txt"])
def test_the_boards_before_a_failed_search_are_written(cli, name):
    request = ("generate", 9, "--depth", 5, "--seed", 1, "-n", 99, "-o", name)
    outcome = cli(*request, "--budget", 0.006)
    found = list(netcore.load(name))
    assert outcome.status == 2
    assert f"wrote the {len(found)} that were found" in outcome.err
    assert found == list(netcore.generate(9, len(found), seed=1, depth=5))
    assert cli(*request, "--budget", 1e-6).status == 2
    assert list(netcore.load(name)) == found  # with none to write, the file is left alone


def test_one_common_board_waits_for_no_whole_draw(monkeypatch):
    many, made, first_boards = netcore.generate(9, 200, seed=1, depth=1), [], plain.first_boards

    def counting(request, seed, count, *rest):
        made.append(count)
        return first_boards(request, seed, count, *rest)

    monkeypatch.setattr(plain, "first_boards", counting)
    assert netcore.generate(9, seed=1, depth=1)[0] == many[0]
    assert made == [16]
    assert list(netcore.generate(9, 5, seed=1, depth=1)) == list(many[:5])


def test_a_search_finds_a_grade_that_is_never_grown_by_luck():
    assert netcore.generate("triangular-9", seed=1, depth=3).depths.tolist() == [3]
    assert netcore.generate("triangular-7", seed=1, depth="1..").grades.tolist() == ["hard"]


@pytest.mark.parametrize(
    ("size", "refused"),
    [
        ("3", {"medium", "hard", "expert", "master"}),
        ("5", {"expert", "master"}),
        ("8", set()),
        ("5w", {"easy", "master"}),
        ("7w", {"easy"}),
        ("hexagonal-5", {"master"}),
        ("hexagonal-7w", {"easy"}),
        ("triangular-5", {"hard", "expert", "master"}),
        ("triangular-6x7", set()),
        ("triangular-4x6w", set()),
    ],
)
def test_the_levels_that_are_not_out_of_reach_are_found(size, refused):
    assert set(netcore.levels_out_of_reach(size)) == refused
    for level in set(netcore.LEVELS) - refused:
        assert netcore.generate(size, seed=1, level=level).levels.tolist() == [level]


def test_a_miss_in_another_number_names_the_nearest_board():
    with pytest.raises(RequestError, match=r"the nearest had depth 1, stalls \d and rating \d+\."):
        netcore.generate(5, seed=1, depth=1, stalls=20, budget=0.01)


def test_depth_8_is_within_the_default_budget():
    assert netcore.rate(netcore.generate(9, seed=1, depth=8)[0]).depth == 8


def test_a_search_can_be_cancelled():
    cancel = Event()
    Timer(0.1, cancel.set).start()
    with pytest.raises(netcore.CancelledError):
        netcore.generate(9, depth=50, budget=10**6, cancel=cancel)


def test_a_long_climb_can_be_cancelled_before_its_first_stall():
    (board,) = netcore.generate(300, seed=1, level="easy")
    batch, polls = judge(Batch.from_board(board)), []
    Ladder(batch.size.graph, 60, lambda: polls.append(1)).rate(
        batch.cells.ravel().data, None, batch.grades.data, np.empty(3, np.int64).data
    )
    assert len(polls) > 1


def test_deep_boards_are_varied():
    solutions = netcore.generate(9, 100, seed=1, depth=(3, None)).solutions.reshape(100, 81)
    alike = (solutions[:, None] == solutions).sum(axis=2)
    assert alike[~np.eye(100, dtype=bool)].max() < 81 / 2
    ends, straights, corners, tees = (
        np.isin(solutions, tiles).mean()
        for tiles in ([1, 2, 4, 8], [5, 10], [3, 6, 9, 12], [7, 11, 13, 14])
    )
    assert straights > 0.06
    assert 0.2 < min(ends, corners, tees) <= max(ends, corners, tees) < 0.4


@pytest.mark.parametrize(
    ("given", "span"),
    [
        (3, (3, 3)), ("3", (3, 3)), (" 3 .. 5", (3, 5)), ("3-5", (3, 5)), ("3–5", (3, 5)),
        ("3..", (3, HIGHEST)), ("3+", (3, HIGHEST)), ("..5", (0, 5)), ("0", (0, 0)),
        ((3, None), (3, HIGHEST)), ([None, 5], (0, 5)), (range(3, 6), (3, 5)),
        (np.int64(3), (3, 3)),
    ],
)  # fmt: skip
def test_a_range_is_read_as_people_write_it(given, span):
    assert Span.parse("depth", given) == span


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"depth": "deep"}, "'deep' is not a depth"),
        ({"depth": "-3"}, "'-3' is not a depth"),
        ({"depth": ".."}, "is not a depth"),
        ({"depth": "3+5"}, "is not a depth"),
        ({"stalls": -1}, "stalls must be from 0"),
        ({"rating": 10**13}, "rating must be from 0"),
        ({"depth": "5..3"}, "empty range"),
        ({"level": "tough"}, "no level 'tough'"),
        ({"level": []}, "no level was named"),
        ({"level": "easy", "depth": 2}, "no board has level easy and depth 2"),
        ({"level": "expert", "depth": "5.."}, "no board has"),
        ({"depth": 2, "stalls": 0}, "no board has"),
        ({"depth": 0, "stalls": 1}, "no board has"),
        ({"depth": 2, "grades": "easy"}, "leave out the grade"),
        ({"rating": "..80"}, "each tile counts for 1"),
        ({"depth": 3, "walls": 1}, "each board is easy"),
        ({"depth": 3, "budget": 0}, "budget must be above 0"),
        ({"depth": 3, "budget": float("nan")}, "budget must be above 0"),
        ({"depth": 3, "budget": 10**7}, "at most 1,000,000"),
    ],
    ids=str,
)
def test_what_no_board_can_be_is_refused_at_once(wanted, words):
    with pytest.raises(RequestError, match=words):
        netcore.generate(9, **wanted)


@pytest.mark.parametrize("wanted", [{"depth": 2.5}, {"stalls": (1, 2, 3)}, {"budget": "2"}])
def test_a_wrong_type_is_named(wanted):
    with pytest.raises(TypeError, match=next(iter(wanted))):
        netcore.generate(9, **wanted)


def test_the_manuals_examples(cli):
    outcome = doctest.testfile(str(DOCS / "difficulty.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
    for line in blocks("difficulty.md", "sh")[0].splitlines():
        assert cli(*shlex.split(line)[1:], "--seed", 1).status == 0
    command, said = blocks("difficulty.md", "console")[0].splitlines()
    assert cli(*command.split()[2:]) == (2, "", f"{said}\n")
