"""The pages on benchmarks say what the saved runs and the commands give."""

import shlex

import gymnasium
import numpy as np

from tests.netcore.test_docs import blocks
from tools import figures


def test_the_tables_and_the_chart_are_those_of_the_saved_runs():
    for path, content in figures.files().items():
        assert path.read_text(encoding="utf-8") == content, "run python -m tools.figures"


def test_the_example_of_score(cli):
    command, printed = blocks("benchmarks.md", "console")[0].splitlines()
    _, _, record, _, _, *arguments = shlex.split(command)
    assert cli(*arguments, stdin=record).lines == [printed]


def share_solved(policy):
    envs = gymnasium.make_vec("netcore/Net-v0", 1000, size=3)
    seen, won = envs.reset(seed=2)[0], np.zeros(1000, bool)
    for _ in range(envs.games.max_steps):
        seen, _, solved, _, _ = envs.step(policy(seen))
        won |= solved
    return won.mean()


def test_the_learner_learns():
    exec(*blocks("benchmarks.md", "python"), names := {})
    random = np.random.default_rng(1)
    assert share_solved(lambda _: random.integers(9, size=1000)) < 0.01
    assert share_solved(lambda seen: names["values"](names["tiles"](seen)).argmax(1)) > 0.9
