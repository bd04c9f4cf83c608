"""Boards and files that the tests of formats and commands share."""

import json
import os
import subprocess
import sys
from functools import cache

import numpy as np
from hypothesis import HealthCheck, settings

from netcore import Board
from tests.netcore.net import oracle
from tests.netcore.net.trees import random_board

SMALL = "2x2:8c23"
SMALL_ROW = "2x2:8c23\teasy\t3\t1c16"

fuzzing = settings(
    max_examples=int(os.environ.get("NETCORE_FUZZ", "200")),
    suppress_health_check=list(HealthCheck),
)


@cache
def assorted():
    """Sizes that take turns, with wrap, walls, holes, and boards that have no single solution."""
    shapes = [(5, 5), (7, 4), (5, 5, True), (1, 3), (5, 5), (17, 2), (6, 6, True)]
    return tuple(
        random_board(
            seed,
            *shapes[seed % 7],
            walls=0.3 * (seed % 4 == 1),
            holes=0.15 * (seed % 9 == 2),
            swaps=3 * (seed % 10 == 3),
        )
        for seed in range(42)
    )


def plain_id(board):
    """The game ID, spelt without the text kernel."""
    cells = zip(board.tiles.flatten().tolist(), board.walls.flatten().tolist(), strict=True)
    body = "".join(f"{tile:x}{'v' * (walls & 1)}{'h' * (walls >> 3)}" for tile, walls in cells)
    return f"{board.width}x{board.height}{'w' * board.wrap}:{body}"


@cache
def row(board):
    """What `netcore solve` should print, by the oracle."""
    grade, par, solution = oracle.answer(board)
    if solution is None:
        return f"{plain_id(board)}\t{grade}\t-\t-"
    return f"{plain_id(board)}\t{grade}\t{par}\t{''.join(f'{tile:x}' for tile in solution)}"


def save_file(game_id, states=(), position=None, game="Net"):
    """`states` are moves, or (key, value) pairs."""
    parameters, description = game_id.split(":")
    states = [("MOVE", state) if isinstance(state, str) else state for state in states]
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", game),
        ("PARAMS", "9x9"),
        ("CPARAMS", parameters),
        ("DESC", description),
        ("UI", "O0,0;C1,1"),
        ("NSTATES", str(len(states) + 1)),
        ("STATEPOS", str(position or len(states) + 1)),
        *states,
    ]
    return "".join(f"{key:<8}:{len(value)}:{value}\n" for key, value in records)


def hexapipes(board, **changes):
    tiles = board.tiles.flatten().tolist()
    puzzle = {"grid": "square", "width": board.width, "height": board.height, "wrap": board.wrap}
    return {**puzzle, "tiles": tiles, **changes}


def images(grid):
    """A solution turned and mirrored in all eight ways."""
    for _ in range(4):
        grid = np.rot90((grid << 1 | grid >> 3) & 15)
        yield grid
        yield np.fliplr(grid & 10 | (grid & 1) << 2 | (grid & 4) >> 2)


def likeness(solution):
    return min((image.shape, image.tobytes()) for image in images(solution))


def rewrite(path, change):
    """Saves a pack again with numpy, after `change(arrays, manifest)`."""
    with np.load(path) as pack:
        arrays = dict(pack)
    manifest = json.loads(arrays["manifest"].item())
    change(arrays, manifest)
    np.savez(path, **{**arrays, "manifest": np.array(json.dumps(manifest))})


def process(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "netcore", *map(str, arguments)]
    return subprocess.Popen(command, **{**pipes, **options})


def parsed(*ids):
    return [Board.parse(game_id) for game_id in ids]
