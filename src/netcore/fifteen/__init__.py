"""Fifteen, the sliding puzzle: positions, dealing, systems of play and shortest solutions."""

from netcore.fifteen._deal import deal, deal_many
from netcore.fifteen._position import Position
from netcore.fifteen._read import load, read_game
from netcore.fifteen._savedgame import SavedGame
from netcore.fifteen._solve import Solution, solve, solve_many
from netcore.fifteen._stages import Lesson, Stage, lesson, stages
from netcore.fifteen._system import System

__all__ = [
    "Lesson",
    "Position",
    "SavedGame",
    "Solution",
    "Stage",
    "System",
    "deal",
    "deal_many",
    "lesson",
    "load",
    "read_game",
    "solve",
    "solve_many",
    "stages",
]
