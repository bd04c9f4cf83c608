"""`netcore.generate` and `Pack`."""

import multiprocessing
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import netcore
from netcore import Board, Pack, RequestError
from netcore._packs import order
from tests.netcore.samples import assorted, images, likeness


def test_a_generated_pack_has_arrays_that_agree_with_its_boards():
    pack = netcore.generate("7x5", count=30, seed=1, grades=["easy", "medium"], walls=0.2)
    assert pack.tiles.shape == pack.solutions.shape == pack.walls.shape == (30, 5, 7)
    assert pack.tiles.dtype == pack.solutions.dtype == np.uint8
    assert (len(pack), pack.seed, pack.sizes) == (30, 1, {"7x5": 30})
    for index, board in enumerate(pack):
        verdict = netcore.solve(board)
        assert board == pack[index] == Board(pack.tiles[index], walls=pack.walls[index])
        assert np.array_equal(board.walls, pack.walls[index])
        assert verdict == pack.verdict(index)
        assert (verdict.grade, verdict.par) == (pack.grades[index], pack.par[index])
        assert np.array_equal(verdict.solution, pack.solutions[index])
    arrays = pack.tiles, pack.solutions, pack.walls, pack.par, pack.grades
    assert not any(array.flags.writeable for array in arrays)


def test_no_boards_still_have_a_shape():
    assert netcore.generate("7x5", 0).tiles.shape == (0, 5, 7)
    assert (len(Pack()), Pack().grades.tolist(), Pack().by_size()) == (0, [], {})


def test_a_random_seed_is_kept_so_that_the_boards_can_be_made_again():
    pack = netcore.generate(5, 3)
    assert (
        list(netcore.generate(5, 3, seed=pack.seed)) == list(pack) != list(netcore.generate(5, 3))
    )


def test_shards_threads_and_executors_give_the_same_boards():
    count = 40_000
    whole = netcore.generate(5, count, seed=7, threads=1).tiles
    shards = [netcore.generate(5, n, seed=7, start=at) for at, n in [(0, 77), (77, count - 77)]]
    assert np.array_equal(np.concatenate([shard.tiles for shard in shards]), whole)
    processes = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    for executor in (ThreadPoolExecutor(3), processes):
        with executor:
            assert np.array_equal(
                netcore.generate(5, count, seed=7, executor=executor).tiles, whole
            )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": -1}, "count must be"),
        ({"count": 10**15}, "would take .* GB"),
        ({"seed": -1}, "seed must be"),
        ({"seed": 2**64}, "seed must be"),
        ({"start": -1}, "start must be"),
        ({"start": 5, "distinct": True}, "Merge the shards"),
        ({"threads": 0}, "threads must be"),
    ],
)
def test_a_request_past_a_limit_is_refused(options, cause):
    with pytest.raises(RequestError, match=cause):
        netcore.generate(9, **options)


def test_generating_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(netcore.CancelledError):
        netcore.generate(9, 1000, cancel=cancel)


@pytest.mark.parametrize("size", ["4x4", "5x3", "3x5", "17x2"])
def test_distinct_keeps_the_first_board_of_each_solution(size):
    plain = netcore.generate(size, 600, seed=3)
    firsts = {}
    for board, solution in zip(plain, plain.solutions, strict=True):
        firsts.setdefault(likeness(solution), board)
    assert list(netcore.generate(size, len(firsts), seed=3, distinct=True)) == list(firsts.values())


@pytest.mark.parametrize("size", ["6x6", "7x4", "19x3"])
def test_all_eight_images_of_a_solution_are_one(cli, size):
    solutions = netcore.generate(size, 20, seed=1).solutions
    ids = [Board(image).id for solution in solutions for image in images(solution)]
    assert cli("convert", "-", "--distinct", stdin="\n".join(ids)).lines == ids[::8]


def test_distinct_says_how_many_there_are_when_a_size_runs_out():
    solutions = netcore.generate(3, 500_000, seed=2).solutions
    every = {
        likeness(np.frombuffer(s, np.uint8).reshape(3, 3))
        for s in set(solutions.reshape(-1, 9).view("V9").ravel().tolist())
    }
    assert len(netcore.generate(3, len(every), seed=2, distinct=True)) == len(every)
    for count in (len(every) + 1, 100_000):
        with pytest.raises(RequestError, match=f"ran out .* found {len(every)} of"):
            netcore.generate(3, count, seed=2, distinct=True)


def test_one_id_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match="a list of boards"):
        Pack("2x2:8c23")


def test_the_choices_of_save_may_have_capitals(tmp_path):
    pack = Pack(["2x2:8c23"])
    pack.save(tmp_path / "a", format="PDF", paper="A4", language="EN")
    pack.save(tmp_path / "b.pdf")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_running_out_does_not_depend_on_the_count(monkeypatch):
    monkeypatch.setattr(order, "QUICK_PATIENCE", 5)
    monkeypatch.setattr(order, "PATIENCE_PER_BOARD", 0)
    found = set()
    for count in (30, 31, 500, 50_000):
        with pytest.raises(RequestError) as refusal:
            netcore.generate(3, count, seed=2, distinct=True)
        found.add(str(refusal.value).partition(" of the")[0])
    assert len(found) == 1


@pytest.fixture(params=["in memory", "on disk"])
def mixed(request, tmp_path, small_chunks):
    pack = Pack(assorted(), title="Mixed")
    if request.param == "in memory":
        return pack
    pack.save(tmp_path / "mixed.npz")
    return netcore.load(tmp_path / "mixed.npz")


def test_a_pack_of_several_sizes_keeps_its_order_and_splits_by_size(mixed):
    assert list(mixed) == list(pickle.loads(pickle.dumps(mixed))) == list(assorted())
    verdicts = [netcore.solve(board) for board in assorted()]
    assert [mixed.verdict(index) for index in range(len(mixed))] == verdicts
    assert mixed.grades.tolist() == [verdict.grade for verdict in verdicts]
    assert mixed.par.tolist() == [-1 if v.par is None else v.par for v in verdicts]
    with pytest.raises(ValueError, match="by_size"):
        _ = mixed.tiles
    assert {size: len(pack.tiles) for size, pack in mixed.by_size().items()} == mixed.sizes
    for size, pack in mixed.by_size().items():
        assert list(pack) == [board for board in assorted() if board.id.startswith(f"{size}:")]


def test_a_pack_is_indexed_like_a_list_or_an_array(mixed):
    boards = list(assorted())
    assert (mixed[-1], mixed[np.int64(3)]) == (boards[-1], boards[3])
    for picked in (slice(5, 30), slice(None, None, -3), slice(7, 7), slice(-4, 99)):
        assert list(mixed[picked]) == boards[picked]
    assert list(mixed[[40, 0, -2, 0]]) == [boards[40], boards[0], boards[40], boards[0]]
    assert list(mixed[mixed.par > 10]) == [b for b in boards if (netcore.solve(b).par or 0) > 10]
    assert mixed[3:4].tiles.shape == (1, 3, 1)
    for outside in (42, -43, [42], [0.5], [True]):
        with pytest.raises(IndexError):
            mixed[outside]


def test_a_slice_with_a_step_can_be_saved(tmp_path):
    pack = netcore.generate(5, 20, seed=1, walls=0.3)[::-2]
    for name in ("a.npz", "a.tsv"):
        pack.save(tmp_path / name)
        assert list(netcore.load(tmp_path / name)) == list(pack)


def ids_at(pack, places):
    return [board.id for board in pack[places]]


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_data_loaders_workers_pick_from_a_pack_on_disk(tmp_path, monkeypatch, start):
    monkeypatch.setattr("netcore._io.npz.writer.CHUNK_BYTES", 1 << 17)
    made = netcore.generate(9, 6000, seed=1)
    made.save(tmp_path / "a.npz")
    pack, picks = (
        netcore.load(tmp_path / "a.npz"),
        np.random.default_rng(1).integers(0, 6000, (9, 8)),
    )
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as workers:
        found = list(workers.map(ids_at, [pack] * len(picks), picks))
    assert found == [ids_at(made, at) for at in picks] == [ids_at(pack, at) for at in picks]


def test_single_rows_of_a_checked_chunk_are_read_alone(tmp_path, monkeypatch):
    made = Pack(assorted()).select(sort="rating").select(shuffle=1)
    monkeypatch.setattr("netcore._io.npz.writer.CHUNK_BYTES", 600)
    monkeypatch.setattr("netcore._io.npz.reader.BYTES_A_SEEK", 1)
    made.save(tmp_path / "a.npz")
    pack, places = netcore.load(tmp_path / "a.npz"), [41, 0, 17, 3, 17, 30]
    assert list(pack) == list(made)
    monkeypatch.setattr(pack, "_chunk", None)
    assert list(pack[places]) == list(made[places])
    assert np.array_equal(pack[places].ratings, made.ratings[places])
