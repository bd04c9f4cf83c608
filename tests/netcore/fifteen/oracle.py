"""Fifteen in plain, slow Python. A position is a tuple of tiles, and nothing of ours is used."""

from collections import deque
from functools import cache

WAYS = {"U": (0, 1), "D": (0, -1), "L": (1, 0), "R": (-1, 0)}


def goal(cells):
    return (*range(1, cells), 0)


def moved(tiles, width, move):
    gap = tiles.index(0)
    x, y = gap % width + WAYS[move][0], gap // width + WAYS[move][1]
    if not (0 <= x < width and 0 <= y < len(tiles) // width):
        return None
    after = list(tiles)
    after[gap], after[y * width + x] = after[y * width + x], 0
    return tuple(after)


def solves(position, moves):
    tiles = position.tiles
    for move in moves:
        tiles = moved(tiles, position.width, move)
    return tiles == goal(len(tiles))


def spread(start, width, allowed=lambda tiles: True):
    """Every position that can be reached, nearest first, with its distance."""
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        tiles, distance = queue.popleft()
        yield tiles, distance
        for move in WAYS:
            after = moved(tiles, width, move)
            if after and after not in seen and allowed(after):
                seen.add(after)
                queue.append((after, distance + 1))


@cache
def distances(width, height):
    return dict(spread(goal(width * height), width))


def shortest(tiles, width):
    """IDA* on the Manhattan distance, for positions not far from the goal."""

    def bound(tiles):
        return sum(
            abs(cell % width - (tile - 1) % width) + abs(cell // width - (tile - 1) // width)
            for cell, tile in enumerate(tiles)
            if tile
        )

    def within(tiles, before, left):
        rest = bound(tiles)
        if rest > left or not rest:
            return not rest
        onward = (moved(tiles, width, move) for move in WAYS)
        return any(within(after, tiles, left - 1) for after in onward if after and after != before)

    limit = bound(tiles)
    while not within(tiles, None, limit):
        limit += 2
    return limit


def rows(tiles, width):
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]
