import random
import shutil
import threading
from itertools import combinations
from pathlib import Path

import pytest

from netcore import CancelledError, RequestError, fifteen
from netcore.fifteen import Position, _optimal, _short, _tables
from netcore.fifteen._beam import Beam
from netcore.fifteen._notation import spell_route
from netcore.fifteen._patterns import Builder, Layout
from netcore.fifteen._search import Search
from tests.netcore.fifteen import oracle

# Every tile is across the board from its home.
FAR = Position.parse("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1")


class SetOnTheFifthLook(threading.Event):
    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks >= 5


def views(width, height):
    plan = _tables.Plan(width, height)
    return _optimal.views_of(plan, _tables.tables(plan))


def memory(words=512):
    return memoryview(bytearray(8 * words)).cast("Q")


def dealt(size, count):
    return [Position(grid) for grid in fifteen.deal_many(size, count, seed=1)]


def test_the_whole_eight_puzzle_matches_a_breadth_first_search():
    distances = oracle.distances(3, 3)
    assert (len(distances), max(distances.values())) == (181_440, 31)
    both = views(3, 3)
    for tiles, distance in distances.items():
        route = Search(bytes(tiles), both, memory()).run(10**9)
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
    rng = random.Random(1)
    for _ in range(5):
        position, seen = Position.goal(size), set()
        for _ in range(22):
            seen.add(position.tiles)
            onward = [oracle.moved(position.tiles, position.width, move) for move in "UDLR"]
            tiles = rng.choice([tiles for tiles in onward if tiles and tiles not in seen])
            position = Position(oracle.rows(tiles, position.width))
        moves = fifteen.solve(position, small_tables=True).moves
        assert len(moves) == oracle.shortest(position.tiles, position.width)
        assert oracle.solves(position, moves)


def test_both_sets_of_tables_agree_on_random_fifteens():
    positions = dealt(4, 20)
    for position, large in zip(positions, fifteen.solve_many(positions, threads=3), strict=True):
        small = fifteen.solve(position, small_tables=True)
        assert len(large.moves) == len(small.moves)
        assert oracle.solves(position, large.moves)
        assert oracle.solves(position, small.moves)


def test_every_view_of_the_hard_search_finds_the_same_length():
    plan, spare = _tables.Plan(4, 4), _tables.Plan(4, 4, spare=True)
    choices = [
        _optimal.views_of(plan, _tables.tables(plan), flip=True),
        _optimal.views_of(spare, _tables.tables(spare)),
    ]
    for position in dealt(4, 20):
        length = len(fifteen.solve(position).moves)
        for both in choices:
            assert len(Search(bytes(position.tiles), both, memory()).run(10**9)) == length


@pytest.mark.parametrize("small", [False, True])
def test_a_search_that_proves_hard_starts_again_and_agrees(monkeypatch, small):
    positions = dealt(4, 6)
    easy = [fifteen.solve(position, small_tables=small) for position in positions]
    assert max(solution.nodes for solution in easy) > _optimal.NODES_A_SLICE
    monkeypatch.setattr(_optimal, "EASY_NODES", 0)
    hard = [fifteen.solve(position, small_tables=small) for position in positions]
    assert [len(way.moves) for way in hard] == [len(way.moves) for way in easy]
    assert [way.nodes for way in hard] != [way.nodes for way in easy]
    assert all(map(oracle.solves, positions, (way.moves for way in hard)))


@pytest.mark.parametrize("detour", [0, 2, 4, 6, 40])
def test_a_hard_search_ends_on_the_shortest_however_good_its_first_solution(detour, monkeypatch):
    distances = list(oracle.distances(2, 4).items())
    for tiles, distance in distances[1 :: len(distances) // 40]:
        position = Position(oracle.rows(tiles, 2))
        shortest = fifteen.solve(position).moves
        first = shortest + "DU" * (detour // 2)
        monkeypatch.setattr(_optimal, "short_moves", lambda *_, first=first: first)
        moves = _optimal.Attempt(None, None, None)._improved(
            position, views(2, 4), 512, distance % 2
        )
        assert len(moves) == distance
        assert oracle.solves(position, moves)


def test_a_search_with_a_limit_takes_any_solution_within_it():
    tiles = bytes(Position.parse("8 2 0/4 6 1/3 7 5").tiles)  # 24 moves
    assert 24 < len(Search(tiles, views(3, 3), memory(), 40).run(10**9)) <= 40


@pytest.mark.parametrize(
    ("position", "limit", "choice"),
    [
        ("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0", 62, (False, True)),
        ("0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1", 60, (True, False)),
    ],
)
def test_a_trial_chooses_the_views_that_suit_a_hard_position(position, limit, choice):
    attempt = _optimal.Attempt(None, None, None)
    chosen = attempt._best_views(bytes(Position.parse(position).tiles), limit)
    plan = _tables.Plan(4, 4, spare=choice[0])
    assert chosen == _optimal.views_of(plan, _tables.tables(plan), flip=choice[1])


def test_flipped_groups_give_the_transposed_goal_a_tighter_bound():
    plan, tiles = _tables.Plan(4, 4), Position.parse("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0").tiles
    nodes = []
    for flip in (True, False):
        both = _optimal.views_of(plan, _tables.tables(plan), flip=flip)
        search = Search(bytes(tiles), both, memory())
        while search.limit <= 62:
            search.run(1000)
        nodes.append(search.nodes)
    assert nodes[0] < nodes[1]


def test_remembering_positions_and_their_mirror_images_saves_nodes():
    def nodes(words):
        tiles = Position.parse("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0").tiles
        search = Search(bytes(tiles), views(4, 4), memory(words))
        while search.limit <= 64:
            assert search.run(1000) is None
        return search.nodes

    assert nodes(1 << 18) < 800_000 < nodes(512)


class TestShort:
    @pytest.mark.parametrize("size", ["2x2", "3x2", "3x3", "2x10", "4x4", "10x3", "7x7", "9x10"])
    def test_it_solves_and_beats_ahrens(self, size):
        positions = dealt(size, 1 if size in ("7x7", "9x10") else 4)
        short = [fifteen.solve(position, method="short", budget=0.1) for position in positions]
        ahrens = [fifteen.solve(position, method="ahrens") for position in positions]
        saved = [len(slow.moves) - len(way.moves) for slow, way in zip(ahrens, short, strict=True)]
        assert all(map(oracle.solves, positions, (way.moves for way in short)))
        assert not any(way.shortest for way in short)
        assert min(saved) >= 0
        assert max(saved) > 0 or size in ("2x2", "3x2")  # where Ahrens' one stage is the shortest

    def test_it_comes_near_the_shortest(self):
        positions = dealt(4, 10)
        short = sum(len(fifteen.solve(p, method="short").moves) for p in positions)
        assert short < 1.05 * sum(len(fifteen.solve(p).moves) for p in positions)

    @pytest.mark.parametrize("size", ["2x2", "3x3", "2x7", "8x5"])
    @pytest.mark.parametrize("patience", [0, 2])
    def test_a_beam_that_gets_stuck_is_finished_by_ahrens(self, monkeypatch, size, patience):
        monkeypatch.setattr(_short, "PATIENCE", patience)
        for position in dealt(size, 3):
            moves = fifteen.solve(position, method="short").moves
            assert oracle.solves(position, moves)
            assert len(moves) <= len(fifteen.solve(position, method="ahrens").moves)

    def test_moves_that_undo_each_other_are_dropped(self, monkeypatch):
        position = fifteen.deal(4, seed=1)
        moves = fifteen.solve(position).moves
        monkeypatch.setattr(_short, "_solve", lambda *_: moves + "RDUL")
        assert fifteen.solve(position, method="short").moves == moves

    def test_a_beam_that_leaves_tiles_far_from_the_gap_goes_back_for_them(self):
        rows = [list(range(row * 10 + 1, row * 10 + 11)) for row in range(10)]
        rows[9][9], rows[1][:3] = 0, [12, 13, 11]
        position = Position(rows)
        moves = fifteen.solve(position, method="short", budget=0.02).moves
        assert oracle.solves(position, moves)
        assert len(moves) < 60 < len(fifteen.solve(position, method="ahrens").moves)

    def test_a_larger_budget_gives_shorter_solutions(self):
        def total(budget):
            ways = fifteen.solve_many(dealt(6, 4), method="short", budget=budget, threads=1)
            return sum(len(way.moves) for way in ways)

        assert total(0.1) < 0.95 * total(0.002)

    @pytest.mark.parametrize("budget", [0, -1, 101, float("nan")])
    def test_a_budget_past_its_limits_is_refused(self, budget):
        with pytest.raises(RequestError, match="at most 100"):
            fifteen.solve("1 2/0 3", method="short", budget=budget)

    @pytest.mark.parametrize("slid", ["", "DDR"])
    def test_the_beam_keeps_its_costs_as_a_plain_count_does(self, slid):
        def plain(tiles):
            cost = sum(costs[tile * 20 + cell] for cell, tile in enumerate(tiles) if tile)
            for (i, a), (j, b) in combinations(enumerate(tiles), 2):
                homes = goal.tiles.index(a), goal.tiles.index(b)
                rows, columns = zip(*(divmod(cell, 4) for cell in (i, j, *homes)), strict=True)
                if a and b and homes[0] > homes[1] and 1 in (len(set(rows)), len(set(columns))):
                    cost += 42
            return cost

        goal = Position.goal("4x5").play(slid)
        costs = _short._costs(goal)
        for position in dealt("4x5", 5):
            beam = Beam(bytes(position.tiles), bytes(goal.tiles), 4, 20, costs, 42)
            for _ in range(60):
                assert beam.best_cost == plain(beam.best_tiles)
                beam.step()
            moves = spell_route([position.gap, *beam.route()], 4)
            assert bytes(position.play(moves).tiles) == beam.best_tiles

    def test_the_beam_meets_no_position_twice(self):
        goal = bytes(oracle.goal(4))
        beam = Beam(goal, goal, 2, 10, _short._costs(Position.goal(2)), 42)
        assert [beam.step() for _ in range(20)].count(True) <= 12  # a 2x2 has twelve

    def test_it_can_be_cancelled_on_the_way(self):
        with pytest.raises(CancelledError):
            fifteen.solve(fifteen.deal(10, seed=1), method="short", cancel=SetOnTheFifthLook())


def test_a_board_too_large_to_search_gets_a_short_solution():
    position = fifteen.deal("6x3", seed=1)
    solution = fifteen.solve(position)
    assert solution == fifteen.solve(position, method="short")
    assert len(solution.moves) < 0.8 * len(fifteen.solve(position, method="ahrens").moves)
    assert not solution.shortest
    assert oracle.solves(position, solution.moves)


@pytest.mark.parametrize("method", ["optimal", "short", "ahrens"])
def test_solved_and_unsolvable(method):
    assert fifteen.solve(Position.goal(3), method=method).moves == ""
    assert fifteen.solve(Position.parse("2 1 3/4 5 6/7 8 0"), method=method) is None


def test_a_search_keeps_to_its_time_limit():
    with pytest.raises(TimeoutError, match=r"in 0\.001 s"):
        fifteen.solve(FAR, timeout=0.001, small_tables=True)


def test_a_running_search_can_be_cancelled():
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

    def test_the_tables_of_release_1_are_used_as_they_are(self):
        built, _ = self.fetch()
        shutil.copy(Path(__file__).with_name("cache-1") / self.PLAN.path.name, self.PLAN.path)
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
        Search(bytes(oracle.goal(9)), views(2, 3), memory())
    with pytest.raises(ValueError, match="leads nowhere"):
        Search(bytes([2, 1, 3, 4, 5, 0]), views(2, 3), memory())
    with pytest.raises(ValueError, match="power of two"):
        Search(bytes(oracle.goal(6)), views(2, 3), memory(600))
    with pytest.raises(ValueError, match="each tile once"):
        Search(bytes(oracle.goal(9)), [view[:1] for view in views(3, 3)], memory())
    with pytest.raises(ValueError, match="costs do not fit"):
        Beam(*[bytes(oracle.goal(9))] * 2, 3, 10, _short._costs(Position.goal(2)), 42)
    with pytest.raises(ValueError, match="does not fit"):
        Builder(Layout(3, 3, 5), tables[0].homes, tables[0].words)
    with pytest.raises(ValueError, match="no tables"):
        Layout(5, 5, 3)


@pytest.mark.parametrize("method", ["optimal", "short", "ahrens"])
def test_python_has_the_papers_goal_and_the_gaps_moves(method):
    options = {"method": method, "goal": "first"}
    assert fifteen.solve("1 4 2/3 0 5", **options).moves == "DR"
    [found] = fifteen.solve_many(["1 4 2/3 0 5"], notation="gap", **options)
    assert found.moves == "UL"


@pytest.mark.parametrize("option", ["goal", "notation"])
def test_an_unknown_convention_is_refused(option):
    with pytest.raises(RequestError, match=f"the {option} is"):
        fifteen.solve_many([], **{option: "middle"})
