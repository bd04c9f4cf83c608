"""Fifteen, the sliding puzzle: positions, even dealing, Ahrens' method and shortest solutions."""

from netcore.fifteen._ahrens import Lesson, Stage, lesson, stages
from netcore.fifteen._deal import deal, deal_many
from netcore.fifteen._position import Position
from netcore.fifteen._read import load, read_game
from netcore.fifteen._savedgame import SavedGame
from netcore.fifteen._solve import Solution, solve, solve_many

Game = SavedGame  # its name in release 1

__all__ = [
    "Game",
    "Lesson",
    "Position",
    "SavedGame",
    "Solution",
    "Stage",
    "deal",
    "deal_many",
    "lesson",
    "load",
    "read_game",
    "solve",
    "solve_many",
    "stages",
]
