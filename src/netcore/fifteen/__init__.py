"""Fifteen, the sliding puzzle: positions, even dealing, Ahrens' method and shortest solutions."""

from netcore.fifteen._ahrens import Stage, stages
from netcore.fifteen._deal import deal, deal_many
from netcore.fifteen._position import Position
from netcore.fifteen._read import load, read_game
from netcore.fifteen._savedgame import Game
from netcore.fifteen._solve import Solution, solve, solve_many

__all__ = [
    "Game",
    "Position",
    "Solution",
    "Stage",
    "deal",
    "deal_many",
    "load",
    "read_game",
    "solve",
    "solve_many",
    "stages",
]
