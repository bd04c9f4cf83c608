"""How hard a board is: its depth, stalls and rating, and the level that they put it in."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.batch import Batch
from netcore._net.model.board import Board, as_board
from netcore._net.model.grade import CODES, GRADES, Grade
from netcore._net.model.levels import HARD_LEVELS_FROM, LEVELS, Target, level_of
from netcore._net.solve.ladder import Ladder
from netcore._net.solve.needs import needs_of
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, judge
from netcore._shared.checks import checked_timeout
from netcore._shared.parallel import ordered_map, stop_if_abandoned

Ratings = NDArray[np.int64]  # a row a board
DEPTH, STALLS, RATING = range(3)  # its columns
UNRATED = -1

TILES_A_JOB = 1 << 18


class Difficulty(NamedTuple):
    """All four are None unless the board is easy, medium or hard."""

    depth: int | None  # the most waves that the player must look ahead
    stalls: int | None  # how many times a what-if is needed
    rating: int | None  # the tiles, plus the cost of every step
    level: str | None  # one of LEVELS


def rate(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT) -> Difficulty:
    """Rate a board or a game ID. It has no rating if solving or rating takes over `timeout` s."""
    solved = judge(Batch.from_board(as_board(board)), timeout)
    depth, stalls, rating = rate_batch(solved, timeout)[0].tolist()
    if depth == UNRATED:
        return Difficulty(None, None, None, None)
    return Difficulty(depth, stalls, rating, level_of(GRADES[solved.grades[0]], depth))


def rate_batch(batch: Batch, timeout: float = DEFAULT_TIMEOUT, threads: int | None = 1) -> Ratings:
    """Of boards that are solved, worked out afresh. `timeout` is for each."""
    work = partial(_rate_here, timeout=checked_timeout(timeout))
    step = max(1, TILES_A_JOB // batch.size.area)
    if len(batch) <= step:
        return work(batch)
    starts = range(0, len(batch), step)
    ratings = np.empty((len(batch), 3), np.int64)
    with closing(ordered_map(work, (batch[at : at + step] for at in starts), threads)) as parts:
        for at, part in zip(starts, parts, strict=True):
            ratings[at : at + step] = part
    return ratings


def rated(batch: Batch, timeout: float = DEFAULT_TIMEOUT) -> Batch:
    """The same solved boards with their ratings, which are worked out unless they are known."""
    return (
        batch if batch.ratings is not None else replace(batch, ratings=rate_batch(batch, timeout))
    )


def levels_of(grades: NDArray[np.uint8], ratings: Ratings) -> NDArray[np.int8]:
    """Places in LEVELS, or UNRATED."""
    depths = ratings[:, DEPTH]
    past_easy = grades != GRADES.index(Grade.EASY)
    places = past_easy + np.searchsorted(HARD_LEVELS_FROM, depths, "right")
    return np.where(depths == UNRATED, UNRATED, places).astype(np.int8)


def meeting(target: Target, batch: Batch, timeout: float = DEFAULT_TIMEOUT) -> NDArray[np.bool_]:
    """Which boards of a solved batch meet the target. They are rated only if that takes it."""
    if not target:
        return np.ones(len(batch), bool)
    kept = np.isin(batch.grades, [CODES[grade] for grade in target.grades])
    if target.takes_rating:
        rows = np.flatnonzero(kept)
        kept[rows] = meets(target, batch.grades[rows], rated(batch[rows], timeout).known_ratings)
    if target.needs:
        rows = np.flatnonzero(kept)
        kept[rows] = needs_of(batch[rows]) & target.needs_bits == target.needs_bits
    return kept


def meets(target: Target, grades: NDArray[np.uint8], ratings: Ratings) -> NDArray[np.bool_]:
    """A board with no rating meets only a target that asks nothing."""
    if not target:
        return np.ones(len(grades), bool)
    least, most = np.transpose([target.depth, target.stalls, target.rating])
    places = [LEVELS.index(level) for level in target.levels or LEVELS]
    within: NDArray[np.bool_] = ((least <= ratings) & (ratings <= most)).all(axis=1)
    return within & np.isin(levels_of(grades, ratings), places)


def _rate_here(batch: Batch, timeout: float) -> Ratings:
    ratings = np.empty((len(batch), 3), np.int64)
    Ladder(batch.size.graph, timeout, stop_if_abandoned).rate(
        batch.cells.ravel().view(np.uint8).data,
        None if batch.walls is None else batch.walls.ravel().data,
        batch.grades.ravel().data,
        ratings.reshape(-1).data,
    )
    return ratings
