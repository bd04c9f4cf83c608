"""The steps of `convert`, and `Pack.select` and `Pack.split`."""

from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import netcore
from netcore import TILINGS, Board, Pack, RequestError
from netcore._io.about import About
from netcore._io.parts import of_ids
from netcore._packs import curve, unlike
from netcore._packs.pack import in_memory
from tests.netcore import samples
from tests.netcore.net.model.test_tilings import images
from tests.netcore.samples import SMALL, assorted


@cache
def varied():
    """Every level but master, and boards with no rating."""
    sizes = ("5x5", "9x9", "hexagonal-5x5", "6x6w")
    made = [board for size in sizes for board in netcore.generate(size, 100, seed=1)]
    return Pack([*assorted(), *made, *netcore.generate(9, 2, seed=1, depth=3)])


@cache
def rated():
    return [(board, netcore.rate(board)) for board in varied()]


def solved(pack):
    return [Board(solution, size=next(iter(pack.sizes))) for solution in pack.solutions]


@pytest.fixture
def converted(cli):
    varied().save("varied.npz")

    def run(*options):
        outcome = cli("convert", "varied.npz", *options)
        assert outcome.status == 0, outcome.err
        return list(map(Board.parse, outcome.lines))

    return run


@pytest.mark.parametrize(
    ("options", "test"),
    [
        ({"depth": "0"}, lambda d: d.depth == 0),
        ({"depth": "2.."}, lambda d: d.depth >= 2),
        ({"stalls": "2..3"}, lambda d: 2 <= d.stalls <= 3),
        ({"rating": "..100"}, lambda d: d.rating <= 100),
        ({"rating": "0.."}, lambda d: True),
        ({"level": "medium,expert"}, lambda d: d.level in ("medium", "expert")),
        ({"level": "hard", "rating": "300.."}, lambda d: d.level == "hard" and d.rating >= 300),
    ],
)
def test_a_filter_keeps_the_boards_that_meet_it(converted, options, test):
    wanted = [board for board, found in rated() if found.level and test(found)]
    assert converted(*(f"--{name}={value}" for name, value in options.items())) == wanted
    assert list(varied().select(**options)) == wanted != []


@pytest.mark.parametrize("key", ["rating", "depth", "stalls", "level"])
def test_sorting_by_difficulty_is_stable_and_puts_the_unrated_first(converted, key):
    def number(pair):
        value = getattr(pair[1], key)
        return -1 if value is None else netcore.LEVELS.index(value) if key == "level" else value

    assert converted("--sort", key) == [board for board, _ in sorted(rated(), key=number)]
    backwards = [board for board, _ in sorted(rated(), key=number, reverse=True)]
    assert list(varied().select(sort=key, reverse=True, skip=1, take=50)) == backwards[1:51]


@pytest.mark.parametrize(
    ("command", "stores"),
    [
        ("generate 7 -n 5 --seed 1 --level expert", True),
        ("generate 7 -n 5 --seed 1 --level hard", False),  # they are made without being rated
        ("convert varied.npz --rating 0..", True),
        ("convert varied.npz --stalls 1..", True),
        ("convert varied.npz --sort rating", True),
        ("convert varied.npz --curve 9", True),
        ("convert varied.npz --sort par", False),
        ("generate 7 -n 5 --seed 1", False),
    ],
)
def test_a_pack_stores_the_ratings_that_were_worked_out_for_it(
    cli, converted, monkeypatch, command, stores
):
    cli(*command.split(), "-o", "a.npz")
    with np.load("a.npz") as arrays:
        assert any(name.endswith("ratings") for name in arrays) == stores
    wanted = [netcore.rate(board).rating or -1 for board in netcore.load("a.npz")]
    if stores:
        monkeypatch.delattr("netcore._net.solve.difficulty.rate_batch")
    assert netcore.load("a.npz").ratings.tolist() == wanted


def test_a_curve_rises_by_one_factor_between_the_ends_that_the_filters_leave(converted):
    ratings = Pack(converted("--rating", "30..400", "--curve", 12)).ratings
    left = [found.rating for _, found in rated() if 30 <= (found.rating or 0) <= 400]
    assert (ratings[0], ratings[-1]) == (min(left), max(left))
    assert np.allclose(ratings, np.geomspace(min(left), max(left), 12), rtol=0.1)


def test_a_long_curve_keeps_to_the_ratings_that_its_pool_can_fill(cli):
    netcore.generate(9, 30_000, seed=1).save("pool.npz")
    said = cli("convert", "pool.npz", "--curve", 1000, "-o", "curve.npz").err
    ratings = netcore.load("curve.npz").ratings
    assert np.allclose(ratings, np.geomspace(ratings[0], ratings[-1], 1000), rtol=0.08)
    assert ratings[-1] > 2 * ratings[0]
    assert f"from a rating of {ratings[0]} to {ratings[-1]}" in said
    assert "jumps" not in said


def test_a_curve_over_a_gap_in_its_pool_says_where_it_jumps(cli):
    (netcore.generate(4, 200, seed=1) + netcore.generate(20, 200, seed=1)).save("pool.npz")
    assert "it jumps from" in cli("convert", "pool.npz", "--curve", 20).err


def test_a_curve_takes_no_board_twice_and_can_take_all():
    wanted = sorted((pair for pair in rated() if pair[1].level), key=lambda pair: pair[1].rating)
    assert list(varied().select(curve=len(wanted))) == [board for board, _ in wanted]
    assert list(varied().select(curve=1)) == [wanted[0][0]]
    with pytest.raises(RequestError, match=f"there are {len(wanted)}$"):
        varied().select(curve=len(wanted) + 1)


def test_sizes_of_one_rating_take_turns_in_a_curve():
    pack = Pack([*netcore.generate("6x4", 300, seed=1), *netcore.generate("4x6", 300, seed=1)])
    assert min(pack.select(rating=(0, 32), curve=20).sizes.values()) in (9, 10)


def test_a_curve_holds_few_of_its_boards_however_they_arrive(monkeypatch):
    pack = netcore.generate(5, 6000, seed=1).select(rating=(0, None))
    whole, held, thinned = list(pack.select(curve=20)), [], curve._thinned
    monkeypatch.setattr(curve, "POOL_BYTES", 20_000)
    monkeypatch.setattr(
        curve,
        "_thinned",
        lambda *given: held.append(sum(map(len, given[0]))) or thinned(*given),
    )
    for piece in (3000, 4321):
        monkeypatch.setattr("netcore._io.sinks.PIECE_BYTES", piece)
        assert list(pack.select(curve=20)) == whole
    assert max(held) < 700
    assert len(pack.select(curve=5000)) == 5000


def common(one, other):
    """The greatest share of tiles, over the images that geometry gives."""
    same = max(((image.tiles == other.tiles) & (other.tiles != 0)).sum() for image in twins(one))
    return same / np.count_nonzero(other.tiles)


twins = cache(lambda board: list(images(board)))


@pytest.mark.parametrize(
    ("size", "share", "holes"),
    [
        *((f"{tiling}-2x2", 0.5, 0) for tiling in TILINGS[2:-1]),
        ("4x4", 0.5, 0),
        ("5x5", 0.35, 0.2),
        ("hexagonal-4x4", 0.25, 0),
        ("rhombitrihexagonal-2x2", 0.3, 0),
        ("3x3w", 0.6, 0),
        ("hexagonal-3x3w", 0.3, 0),
    ],
)
def test_unlike_drops_just_the_boards_that_geometry_finds_alike(size, share, holes):
    boards, kept = solved(netcore.generate(size, 25, seed=1, holes=holes)), []
    for board in boards:
        if all(common(other, board) < share for other in kept):
            kept.append(board)
    assert list(Pack(boards).select(unlike=share)) == kept != boards


@pytest.mark.parametrize("size", ["7x4", "triangular-3x3w", "snubsquare-2x2w"])
def test_every_image_is_a_near_twin(size):
    (board,) = solved(netcore.generate(size, seed=2))
    turned = list(map(Board, samples.images(board.tiles))) if size == "7x4" else twins(board)
    assert list(Pack([board, *turned]).select(unlike=1)) == [board]


def test_a_shape_that_was_moved_in_its_frame_is_a_twin():
    solution = netcore.generate("4x3", seed=1).solutions[0]
    moved = [
        Board(np.pad(image, ((at, 6 - at - len(image)), (1, 5 - len(image[0])))))
        for at, image in zip([0, 1, 2] * 3, samples.images(solution), strict=False)
    ]
    assert (
        list(Pack(moved).select(unlike=1)) == list(Pack(moved).select(distinct=True)) == moved[:1]
    )
    assert sorted(map(len, Pack(moved).split("a=1/3,b=1/3,c=1/3").values())) == [0, 0, 8]


def test_a_curve_honours_unlike_and_is_still_whole():
    pack = netcore.generate(4, 500, seed=1)
    assert any(common(*pair) >= 0.6 for pair in combinations(solved(pack.select(curve=15)), 2))
    chosen = pack.select(curve=15, unlike=0.6)
    assert (len(chosen), (np.diff(chosen.ratings) >= 0).all()) == (15, True)
    assert all(common(*pair) < 0.6 for pair in combinations(solved(chosen), 2))
    with pytest.raises(RequestError, match=r"unlike each other, and \d+ of 500"):
        pack.select(curve=400, unlike=0.6)


def test_unlike_refuses_past_its_limits(monkeypatch):
    monkeypatch.setattr(unlike, "MOST_KEPT", 200)
    pack = netcore.generate(9, 1000, seed=1)
    assert len(pack.select(unlike=0.9, take=150)) == 150
    with pytest.raises(RequestError, match="at most 200 boards"):
        pack.select(unlike=0.9)
    with pytest.raises(RequestError, match="wrapping boards of up to 400 cells"):
        netcore.generate("21x21w", seed=1).select(unlike=0.9)


def test_a_shuffle_belongs_to_its_seed(converted):
    first = converted("--shuffle", 0)
    assert Counter(first) == Counter(varied())
    assert list(varied()) != first == list(varied().select(shuffle=0)) != converted("--shuffle", 1)
    assert converted("--shuffle", 0, "--skip", 2, "--take", 3, "--threads", 1) == first[2:5]
    ten = varied()[50:60]
    assert [list(ten).index(board) for board in ten.select(shuffle=1)] == [
        7,
        8,
        6,
        4,
        3,
        0,
        9,
        5,
        1,
        2,
    ]


def test_exclude_drops_every_twin_of_a_solution(cli, converted):
    fives, hexagons = (varied().by_size()[size][-3:] for size in ("9x9", "hexagonal-5x5"))
    Pack([Board(list(samples.images(solution))[3]) for solution in fives.solutions]).save("a.txt")
    Pack([twins(board)[-1] for board in solved(hexagons)]).save("b.jsonl")
    Pack(["2x2:1111"]).save("c.npz")
    left = converted("--exclude", "a.txt", "--exclude", "b.jsonl", "--exclude", "c.npz")
    assert left == [board for board in varied() if board not in {*fives, *hexagons}]
    assert len(varied().select(exclude="a.txt")) == len(varied()) - 3
    assert len(varied().select(exclude=varied())) == 0
    Path("a.txt").write_text(f"{SMALL}\n2x2:8\n")
    assert cli("convert", "varied.npz", "--exclude", "a.txt", "-o", "d.txt").status == 1
    assert not Path("d.txt").exists()


@pytest.mark.parametrize("form", ["txt", "csv", "json", "npz"])
def test_a_split_gives_each_board_one_file_in_its_order(converted, form):
    pack = varied()[varied().grades != "impossible"] if form == "json" else varied()
    pack.save("varied.npz")
    converted("--split", "train=0.7, test=30%", "-o", f"{{split}}.{form}")
    pack.save(f"python-{{split}}.{form}", split={"test": 0.3, "train": 0.7})
    parts = pack.split({"test": 0.3, "train": 0.7})
    for name, part in parts.items():
        assert list(netcore.load(f"{name}.{form}")) == list(part)
        assert Path(f"{name}.{form}").read_bytes() == Path(f"python-{name}.{form}").read_bytes()
    test = set(parts["test"])
    assert list(parts["train"]) == [board for board in pack if board not in test]
    assert 0.24 < len(test) / len(pack) < 0.36


@pytest.mark.parametrize("size", ["4x4", "3x3w", "hexagonal-3x3w", "cube-2x2"])
def test_twins_fall_on_one_side(size):
    shares = dict.fromkeys("abcdefgh", 0.125)
    for board in netcore.generate(size, 2, seed=1):
        assert sum(map(bool, Pack(twins(board)).split(shares).values())) == 1


def test_boards_with_no_single_solution_are_spread_and_stay_with_their_twins():
    grids = np.random.default_rng(1).integers(1, 15, (40, 3, 4), np.uint8)
    parts = Pack(Board(image) for grid in grids for image in samples.images(grid)).split(
        "a=.5,b=.5"
    )
    assert all(len(part) > 40 and len(part) % 8 == 0 for part in parts.values())
    assert not {*map(samples.likeness, (b.tiles for b in parts["a"]))} & {
        *map(samples.likeness, (b.tiles for b in parts["b"]))
    }


def test_a_split_is_the_same_in_every_release():
    pack = netcore.load(Path(__file__).parents[1] / "fixtures" / "mixed-v2.npz")
    parts = pack.split(dict.fromkeys("0123456789", 0.1))
    sides = {board: name for name, part in parts.items() for board in part}
    assert "".join(map(sides.get, pack)) == "158749617976273488967352"


@pytest.mark.parametrize("trouble", ["source", "writer", "folder"])
def test_a_split_that_fails_leaves_every_old_file(cli, converted, trouble):
    names = "{split}.pdf" if trouble == "writer" else "{split}.npz"
    old = Path(names.format(split="a"))
    old.write_text("old")
    if trouble == "folder":
        Path("b.npz").mkdir()
    data = bytearray(Path("varied.npz").read_bytes())
    data[len(data) // 2] ^= trouble == "source"
    Path("second.npz").write_bytes(data)
    before = set(Path().iterdir())
    status, _, err = cli("convert", "varied.npz", "second.npz", "--split=a=.5,b=.5", "-o", names)
    assert (status > 0, err.count("\n"), "nobody is waiting" in err) == (True, 1, False)
    assert (old.read_text(), set(Path().iterdir())) == ("old", before)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--curve 2", "there are 1"),
        ("--curve 0", "1 or more"),
        ("--take -1", "0 or more"),
        ("--unlike 80", "up to 1, not 80"),
        ("--unlike nan", "up to 1"),
        ("--depth 5..3", "empty range"),
        ("--level tough", "no level 'tough'"),
        ("--grade tough", "'tough' is not one of"),
        ("--shuffle 1 --sort par", "undo each other"),
        ("--shuffle -1", "seed must be"),
        ("--split a=1", "needs {split}"),
        ("-o {split}.txt", "needs --split"),
        ("--split a=0.9,b=0.2 -o {split}.txt", "add up to 1.1,"),
        ("--split a=0.5,A=0.5 -o {split}.txt", "twice"),
        ("--split a=1,b=0 -o {split}.txt", "above 0"),
        ("--split a,b -o {split}.txt", "needs a share"),
        ("--split ../a=1 -o {split}.txt", "cannot name a part"),
        ("--split a=1 -o {split}{number}.svg", "cannot go with {number}"),
        (f"--split {','.join(f'{n}=5%' for n in range(20))} -o {{split}}.txt", "at most 16"),
        ("- --exclude -", "read once"),
    ],
)
def test_a_wrong_option_is_one_line_and_the_old_output_stays(cli, options, cause):
    Path("a.txt").write_text("old")
    status, out, err = cli("convert", SMALL, "-o", "a.txt", *options.split())
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True), err
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def padded(board, size, x, y):
    """The same tiles and walls at (x, y) of a larger board, round its edges if it wraps."""
    large, small = netcore.Topology.of(size), board.topology
    tiles, walls = np.zeros((2, len(large)), np.uint8)
    kinds = len(small) // (small.width * small.height)
    for cell in range(len(small)):
        column, row = small.place(cell)
        at = large.cell((column + x * kinds) % (large.width * kinds), (row + y) % large.height)
        tiles[at], walls[at] = board.tiles.flat[cell], board.walls.flat[cell]
    return Board(tiles, walls=walls if walls.any() else None, size=size)


AMBIGUOUS = [board for board in assorted() if netcore.solve(board).grade == "ambiguous"]


@pytest.mark.parametrize(
    ("size", "larger", "x", "y"),
    [
        ("4x4", "6x5", 1, 0),
        ("5x3", "5x5", 0, 2),
        ("4x4", "6x6w", 4, 3),
        ("hexagonal-4x4", "hexagonal-6x6", 1, 2),
        ("hexagonal-4x4", "hexagonal-6x6w", 1, 0),
        ("octagonal-3x3", "octagonal-5x5", 1, 1),
    ],
)
@pytest.mark.parametrize("solvable", [True, False])
def test_a_padded_board_is_a_twin_to_every_step(size, larger, x, y, solvable):
    boards = list(netcore.generate(size, 12, seed=1, distinct=True))
    if not solvable:  # some tiles lose a cable
        boards = [
            Board(np.where(b.tiles == b.tiles.max(), b.tiles & b.tiles - 1, b.tiles), size=size)
            for b in boards
        ]
        assert set(Pack(boards).grades) == {"impossible"}
    plain, wide = Pack(boards), Pack(padded(board, larger, x, y) for board in boards)
    both = plain + wide
    assert list(both.select(distinct=True)) == list(both.select(unlike=1)) == boards
    assert len(wide.select(exclude=plain)) == 0
    sides = [pack.split("a=0.5,b=0.5")["a"] for pack in (plain, wide)]
    assert [padded(board, larger, x, y) for board in sides[0]] == list(sides[1]) != []


def test_a_board_with_no_single_solution_is_a_twin_of_its_images_and_of_nothing_else():
    rng = np.random.default_rng(1)
    grids = [rng.permuted(np.arange(1, 13)).reshape(3, 4) for _ in range(50)]
    boards = [Board(image) for grid in grids for image in samples.images(grid)]
    walled = Board(grids[0], walls=np.eye(3, 4, dtype=int))
    assert set(Pack(boards).par) == {-1}
    assert list(Pack([*boards, walled]).select(distinct=True)) == [*boards[::8], walled]
    assert len(Pack(AMBIGUOUS * 2).select(distinct=True)) == len(AMBIGUOUS) > 0


def test_a_board_is_excluded_by_its_own_id_whichever_side_timed_out():
    pack = netcore.generate(9, 2, seed=1)
    timed_out = in_memory(of_ids(board.id for board in pack), About())
    assert set(timed_out.grades) == {"unknown"}
    assert list(pack.select(exclude=timed_out[:1])) == list(pack[1:])
    assert list(timed_out.select(exclude=pack[:1])) == list(pack[1:])
    assert len((timed_out + timed_out).select(distinct=True)) == 2


@pytest.mark.parametrize("rule", ["loop", "island"])
def test_needs_keeps_the_boards_that_need_a_rule(converted, rule):
    wanted = [board for board, found in rated() if found.level and rule in netcore.needs(board)]
    assert converted("--needs", rule) == list(varied().select(needs=rule)) == wanted != []
