"""The environments play by the rules of `Position`, which is the oracle for their kernel."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import netcore.envs
from netcore import Board, Position, RequestError, fifteen

NET, FIFTEEN = "netcore/Net-v0", "netcore/Fifteen-v0"
REQUESTS = [
    {"size": "3x2"},
    {"size": "4w", "walls": 0.3},
    {"size": 6, "holes": 0.2},
    {"size": 5, "level": "medium"},
    *({"size": f"{tiling}-3x3"} for tiling in netcore.TILINGS),
    {"size": "hexagonal-4x4w"},
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [(NET, {}), (NET, {"size": "hexagonal-3"}), (FIFTEEN, {}), (FIFTEEN, {"distance": 1})],
)
def test_gymnasiums_own_checker_passes(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@pytest.mark.parametrize("options", REQUESTS, ids=str)
def test_net_follows_the_rules_all_the_way_to_the_solution(options):
    env, random = gymnasium.make(NET, shaping=0.5, **options), np.random.default_rng(1)
    for number, board in enumerate(netcore.generate(count=3, seed=7, **options)):
        seen, info = env.reset(seed=None if number else 7)
        assert info == {"id": board.id}
        position, solution = Position(board), netcore.solve(board).solution
        astray, total, solved = list(random.integers(board.tiles.size, size=12)), 0, False
        while not solved:
            assert seen in env.observation_space
            assert np.array_equal(seen, [position.tiles, board.walls, position.lit])
            wrong = np.flatnonzero(position.tiles != solution)
            cell = astray.pop() if astray else random.choice(wrong)
            position = position.turn(*board.topology.place(cell))
            seen, reward, solved, cut_off, _ = env.step(cell)
            total += reward
            assert (solved, cut_off) == (position.solved, False)
        assert total == pytest.approx(1.5)


@pytest.mark.parametrize("board", ["2x2:9c36", "2x1:35", "2x2:0000"])
def test_a_loop_or_a_loose_end_is_never_a_solution(board):
    envs = gymnasium.make_vec(NET, 64, pack=netcore.Pack([board]), max_steps=99)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    assert not any(envs.step(envs.action_space.sample())[2].any() for _ in range(99))


@pytest.mark.parametrize("size", ["2x2", "3x2", "2x5", 4])
def test_fifteen_follows_the_rules(size):
    env, random = gymnasium.make(FIFTEEN, size=size, shaping=2), np.random.default_rng(1)
    seen, info = env.reset(seed=3)
    position, total = fifteen.deal(size, seed=3), 0
    assert info["id"] == position.id
    for step in range(1000):
        afters = [moved(position, move) for move in "UDLR"]
        assert seen.ravel().tolist() == list(position.tiles)
        assert info["action_mask"].tolist() == [after != position for after in afters]
        assert env.unwrapped.action_masks().tolist() == info["action_mask"].tolist()
        if step == 10:
            way = iter(fifteen.solve(position, method="short").moves)
        action = random.integers(4) if step < 10 else "UDLR".index(next(way))
        position = afters[action]
        seen, reward, solved, cut_off, info = env.step(action)
        total += reward
        assert (solved, cut_off) == (position.solved, False)
        if solved:
            break
    assert total == pytest.approx(3)


def moved(position, move):
    try:
        return position.play(move)
    except netcore.FormatError:
        return position


def test_fifteen_starts_at_the_distance_asked_for():
    _, info = gymnasium.make_vec(FIFTEEN, 5, size=3, distance=6).reset(seed=1)
    assert [len(fifteen.solve(one).moves) for one in info["id"]] == [6] * 5


@pytest.mark.parametrize(("name", "size", "steps"), [(NET, 9, 648), (FIFTEEN, 4, 512)])
def test_an_episode_is_cut_off_after_the_stated_steps(name, size, steps):
    env = gymnasium.make(name, size=size)
    env.reset(seed=1)
    endings = [env.step(0)[1:4] for _ in range(steps)]
    assert endings == [(0, False, False)] * (steps - 1) + [(0, False, True)]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(("name", "size"), [(NET, 2), (FIFTEEN, 2)])
def test_the_vector_environment_is_many_single_ones_on_the_seeds_boards(name, size):
    envs = gymnasium.make_vec(name, 6, size=size, shaping=0.25, max_episode_steps=9)
    assert not isinstance(envs, gymnasium.vector.SyncVectorEnv)
    dealer = gymnasium.make(name, size=size, shaping=0.25, max_steps=9).unwrapped
    seeds, singles, ended, wins = iter([5]), [None] * 6, [True] * 6, 0
    seen, info = envs.reset(seed=5)
    envs.action_space.seed(1)
    actions, outcome = None, np.zeros((3, 6))
    for _ in range(120):
        assert seen in envs.observation_space
        assert list(info.get("_id", [False] * 6)) == list(ended)
        for game in range(6):
            if ended[game]:
                grid, said = dealer.reset(seed=next(seeds, None))
                singles[game], expected = copy.deepcopy(dealer), [0, False, False]
            else:
                grid, *expected, said = singles[game].step(actions[game])
            assert np.array_equal(seen[game], grid)
            assert [values[game] for values in outcome] == expected
            assert all(np.array_equal(info[key][game], said[key]) for key in said)
        ended, actions = np.logical_or(*outcome[1:]), envs.action_space.sample()
        seen, *outcome, info = envs.step(actions)
        wins += outcome[1].sum()
    assert wins


def test_gymnasiums_vector_wrappers_take_it():
    envs = gymnasium.make_vec(NET, 3, size=4, max_steps=2)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=1)
    envs.step([0, 0, 0])
    assert envs.step([0, 0, 0])[4]["episode"]["l"].tolist() == [2, 2, 2]


def test_each_pass_through_a_pack_has_every_board_once(tmp_path):
    (pack := netcore.generate("4w", 7, seed=1, walls=0.2)).save(tmp_path / "a.npz")
    env = gymnasium.make(NET, pack=tmp_path / "a.npz")
    ids = [env.reset(seed=None if number else 2)[1]["id"] for number in range(21)]
    assert all(sorted(ids[at : at + 7]) == sorted(one.id for one in pack) for at in (0, 7, 14))
    assert ids[:7] != ids[7:14]
    assert list(gymnasium.make_vec(NET, 21, pack=pack).reset(seed=2)[1]["id"]) == ids


def test_without_a_seed_each_environment_has_boards_of_its_own():
    assert len({gymnasium.make(NET, size=9).reset()[1]["id"] for _ in range(3)}) == 3


@pytest.mark.parametrize("name", [NET, FIFTEEN])
def test_a_pickled_environment_goes_on_by_itself(name):
    env = gymnasium.make(name).unwrapped
    first, _ = env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    steps = [[one.step(action)[0] for action in range(4)] for one in (env, twin)]
    assert np.array_equal(*steps)
    assert not np.array_equal(steps[0], [first] * 4)
    assert env.reset()[1]["id"] == twin.reset()[1]["id"]


def test_text_shows_the_position_as_it_is_now():
    env = gymnasium.make(NET, render_mode="ansi")
    board = Board.parse(env.reset(seed=1)[1]["id"])
    env.step(0)
    assert env.render() == str(Position(board).turn(0, 0))
    env = gymnasium.make(FIFTEEN, render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == str(fifteen.deal(seed=1))


@pytest.mark.parametrize(("name", "options"), [(NET, {"holes": 0.3}), (FIFTEEN, {})])
def test_frames_have_one_shape_and_change_with_the_board(name, options):
    envs = gymnasium.make_vec(name, 8, render_mode="rgb_array", **options)
    envs.reset(seed=1)
    frames = np.stack(envs.render())
    assert (frames.dtype, frames.shape[3]) == (np.uint8, 3)
    assert len({frame.tobytes() for frame in frames}) == 8


@pytest.mark.parametrize("action", [-1, 25, 2**64 - 1, 10**30, 1.0, "3", None, True])
def test_a_wrong_action_is_named_and_changes_nothing(action):
    envs = gymnasium.make_vec(NET, 2)
    before, _ = envs.reset(seed=1)
    with pytest.raises(RequestError, match=f"from 0 to 24, not {action!r}$"):
        envs.step([0, action] if action in (-1, 25) else [action] * 2)
    assert np.array_equal(envs.games.grids, before)


def test_a_step_needs_a_reset_and_an_action_for_each_environment():
    envs = gymnasium.make_vec(FIFTEEN, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    with pytest.raises(RequestError, match=r"shape \(2,\), not \(3,\)"):
        envs.step([0, 0, 0])


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"size": "nine"}, "not a size"),
        ({"level": "silly"}, "silly"),
        ({"seed": 1}, r"reset\(seed"),
        ({"max_steps": 0}, "max_steps"),
        ({"shaping": float("nan")}, "shaping"),
        ({"num_envs": 0}, "num_envs"),
        ({"render_mode": "human"}, "rgb_array"),
        ({"pack": netcore.Pack(["2x2:8c23"]), "size": 2}, "either a pack"),
        ({"pack": netcore.Pack(["2x2:8c23", "2x1:14"])}, "2x1, 2x2.*by_size"),
        ({"pack": netcore.Pack()}, "no board"),
    ],
)
def test_a_wrong_option_is_refused_at_once(options, says):
    with pytest.raises(ValueError, match=says):
        gymnasium.make_vec(NET, **options)


def test_without_gymnasium_it_names_the_extra():
    script = "import sys; sys.modules['gymnasium'] = None; import netcore.envs"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert '".[gym]"' in done.stderr.splitlines()[-1]
