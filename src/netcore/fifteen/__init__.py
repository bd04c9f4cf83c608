"""Fifteen, the sliding puzzle: positions, dealing, systems of play and shortest solutions."""

from netcore.fifteen._answers import Score, prompt, score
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
    "Score",
    "Solution",
    "Stage",
    "System",
    "deal",
    "deal_many",
    "lesson",
    "load",
    "prompt",
    "read_game",
    "score",
    "solve",
    "solve_many",
    "stages",
]
