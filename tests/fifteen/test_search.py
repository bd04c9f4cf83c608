import random
import threading

import pytest

from netcore import CancelledError, RequestError, fifteen
from netcore.fifteen import Position, _tables
from netcore.fifteen._kernel.patterns import Builder, Layout
from netcore.fifteen._kernel.search import Search
from tests.fifteen import oracle

# Every tile is across the board from its home.
FAR = Position.parse("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1")


def test_the_whole_eight_puzzle_matches_a_breadth_first_search():
    distances = oracle.distances(3, 3)
    assert (len(distances), max(distances.values())) == (181_440, 31)
    tables = _tables.tables(_tables.Plan(3, 3))
    for tiles, distance in distances.items():
        route = Search(bytes(tiles), tables).run(10**9)
        board, gap = list(tiles), tiles.index(0)
        for cell in route:
            assert abs(cell // 3 - gap // 3) + abs(cell % 3 - gap % 3) == 1
            board[gap], board[cell], gap = board[cell], 0, cell
        assert (len(route), tuple(board)) == (distance, oracle.goal(9))


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)])
def test_small_boards_match_a_breadth_first_search(width, height, small):
    distances = list(oracle.distances(width, height).items())
    for tiles, distance in [*distances[:: len(distances) // 300 + 1], distances[-1]]:
        position = Position(oracle.rows(tiles, width))
        solution = fifteen.solve(position, small_tables=small)
        assert (len(solution.moves), solution.shortest) == (distance, True)
        assert oracle.solves(position, solution.moves)


@pytest.mark.parametrize("size", ["4x4", "5x3", "3x4", "8x2", "2x5", "6x2", "2x7"])
def test_larger_boards_match_a_plain_search(size):
    chance = random.Random(1)
    for _ in range(5):
        position, seen = Position.goal(size), set()
        for _ in range(22):
            seen.add(position.tiles)
            onward = [oracle.moved(position.tiles, position.width, move) for move in "UDLR"]
            tiles = chance.choice([tiles for tiles in onward if tiles and tiles not in seen])
            position = Position(oracle.rows(tiles, position.width))
        moves = fifteen.solve(position, small_tables=True).moves
        assert len(moves) == oracle.shortest(position.tiles, position.width)
        assert oracle.solves(position, moves)


def test_both_sets_of_tables_agree_on_random_fifteens():
    positions = [Position(grid) for grid in fifteen.deal_many(4, 20, seed=1)]
    for position, large in zip(positions, fifteen.solve_many(positions, threads=3), strict=True):
        small = fifteen.solve(position, small_tables=True)
        assert len(large.moves) == len(small.moves)
        assert oracle.solves(position, large.moves)
        assert oracle.solves(position, small.moves)


def test_a_board_too_large_to_search_gets_ahrens_method():
    position = fifteen.deal("6x3", seed=1)
    solution = fifteen.solve(position)
    assert not solution.shortest
    assert oracle.solves(position, solution.moves)


@pytest.mark.parametrize("method", ["optimal", "ahrens"])
def test_solved_and_unsolvable(method):
    assert fifteen.solve(Position.goal(3), method=method).moves == ""
    assert fifteen.solve(Position.parse("2 1 3/4 5 6/7 8 0"), method=method) is None


def test_a_search_keeps_to_its_time_limit():
    with pytest.raises(TimeoutError, match=r"in 0\.001 s"):
        fifteen.solve(FAR, timeout=0.001, small_tables=True)


def test_a_running_search_can_be_cancelled():
    class SetOnTheFifthLook(threading.Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks >= 5

    fifteen.solve(Position.goal(4), small_tables=True)
    with pytest.raises(CancelledError):
        fifteen.solve(FAR, cancel=SetOnTheFifthLook(), small_tables=True)


def test_leaving_solve_many_early_does_not_set_the_callers_event():
    cancel = threading.Event()
    solutions = fifteen.solve_many([Position.goal(2)] * 9, cancel=cancel, threads=2)
    next(solutions)
    solutions.close()
    assert not cancel.is_set()
    cancel.set()
    with pytest.raises(CancelledError):
        next(fifteen.solve_many([Position.goal(2)], cancel=cancel))


@pytest.mark.parametrize("options", [{"method": "best"}, {"timeout": 0}, {"threads": 0}])
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(RequestError):
        fifteen.solve_many([], **options)


class TestCache:
    PLAN = _tables.Plan(3, 3)

    @pytest.fixture(autouse=True)
    def _own_folder(self, tmp_path, monkeypatch):
        monkeypatch.setenv("NETCORE_CACHE", str(tmp_path / "cache"))

    def fetch(self):
        shares = []
        tables = _tables.load_or_build(self.PLAN, progress=shares.append)
        return [bytes(table.words) for table in tables], shares

    def test_tables_are_built_once_with_progress(self):
        built, shares = self.fetch()
        assert shares == sorted(shares)
        assert shares[-1] == 1
        assert self.fetch() == (built, [])

    @pytest.mark.parametrize(
        "damage",
        [
            lambda data: b"",
            lambda data: data[:-1],
            lambda data: data + b"\0",
            lambda data: data.replace(b"tables 1", b"tables 2"),
            lambda data: data[:999] + bytes([data[999] ^ 4]) + data[1000:],
            lambda data: data[:40] + b"\xff" * (len(data) - 40),
        ],
    )
    def test_a_damaged_table_is_rebuilt(self, damage):
        built, _ = self.fetch()
        good = self.PLAN.path.read_bytes()
        self.PLAN.path.write_bytes(damage(good))
        again, shares = self.fetch()
        assert shares
        assert (again, self.PLAN.path.read_bytes()) == (built, good)

    def test_a_cache_that_cannot_be_written_is_reported_and_does_no_harm(self, tmp_path, caplog):
        (tmp_path / "cache").write_text("a file where the folder should be")
        assert self.fetch() == self.fetch()
        assert "could not be cached" in caplog.text
        assert str(tmp_path / "cache") in caplog.text

    def test_a_cancelled_build_leaves_no_file(self):
        cancel = threading.Event()
        with pytest.raises(CancelledError):
            _tables.load_or_build(self.PLAN, cancel, progress=lambda share: cancel.set())
        assert not self.PLAN.path.exists()


def test_the_kernels_refuse_what_does_not_fit():
    tables = _tables.tables(_tables.Plan(2, 3))
    with pytest.raises(ValueError, match="does not fit"):
        Search(bytes(oracle.goal(9)), tables)
    with pytest.raises(ValueError, match="leads nowhere"):
        Search(bytes([2, 1, 3, 4, 5, 0]), tables)
    with pytest.raises(ValueError, match="does not fit"):
        Builder(Layout(3, 3, 5), tables[0].homes, tables[0].words)
    with pytest.raises(ValueError, match="no tables"):
        Layout(5, 5, 3)
