"""`python -m netcore._bench.stepping STEPS` plays random moves in Net's vector environment."""

import sys
from itertools import cycle, islice

import gymnasium
import numpy as np

import netcore.envs  # noqa: F401

ENVIRONMENTS = 256
ACTION_BATCHES = 1009  # drawn beforehand and used in turn, because a policy is not what is timed


def play(steps: int) -> None:
    envs = gymnasium.make_vec("netcore/Net-v0", ENVIRONMENTS, size=9)
    envs.reset(seed=1)
    batches = np.random.default_rng(1).integers(81, size=(ACTION_BATCHES, ENVIRONMENTS))
    for actions in islice(cycle(batches), -(-steps // ENVIRONMENTS)):
        envs.step(actions)


if __name__ == "__main__":
    play(int(sys.argv[1]))
