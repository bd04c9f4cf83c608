"""Proven Net boards by the million. The second game is in `netcore.fifteen`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netcore._formats.savedgame import Action as Action
    from netcore._formats.savedgame import Game as Game
    from netcore._net.board import Board as Board
    from netcore._net.difficulty import Difficulty as Difficulty
    from netcore._net.difficulty import rate as rate
    from netcore._net.grade import Grade as Grade
    from netcore._net.hint import Hint as Hint
    from netcore._net.hint import hint as hint
    from netcore._net.levels import LEVELS as LEVELS
    from netcore._net.position import Position as Position
    from netcore._net.prompt import prompt as prompt
    from netcore._net.proof import Proof as Proof
    from netcore._net.proof import explain as explain
    from netcore._net.request import levels_out_of_reach as levels_out_of_reach
    from netcore._net.shapes import SHAPES as SHAPES
    from netcore._net.shapes import shape as shape
    from netcore._net.solve import Verdict as Verdict
    from netcore._net.solve import solve as solve
    from netcore._net.steps import Step as Step
    from netcore._net.tilings import TILINGS as TILINGS
    from netcore._net.tilings import Side as Side
    from netcore._net.topology import Topology as Topology
    from netcore._packs.answers import Score as Score
    from netcore._packs.answers import score as score
    from netcore._packs.generate import generate as generate
    from netcore._packs.pack import Pack as Pack
    from netcore._packs.pack import load as load
    from netcore._packs.pack import read_game as read_game
    from netcore._packs.verify import verify as verify
    from netcore._shared.errors import CancelledError as CancelledError
    from netcore._shared.errors import FormatError as FormatError
    from netcore._shared.errors import RequestError as RequestError

__version__ = "1.0.0"

# Names load on first use: importing numpy takes as long as making half a million boards.
_HOMES = {
    "Action": "_formats.savedgame",
    "Board": "_net.board",
    "CancelledError": "_shared.errors",
    "Difficulty": "_net.difficulty",
    "FormatError": "_shared.errors",
    "Game": "_formats.savedgame",
    "Grade": "_net.grade",
    "Hint": "_net.hint",
    "LEVELS": "_net.levels",
    "Pack": "_packs.pack",
    "Position": "_net.position",
    "Proof": "_net.proof",
    "RequestError": "_shared.errors",
    "SHAPES": "_net.shapes",
    "Score": "_packs.answers",
    "Side": "_net.tilings",
    "Step": "_net.steps",
    "TILINGS": "_net.tilings",
    "Topology": "_net.topology",
    "Verdict": "_net.solve",
    "explain": "_net.proof",
    "generate": "_packs.generate",
    "hint": "_net.hint",
    "levels_out_of_reach": "_net.request",
    "load": "_packs.pack",
    "prompt": "_net.prompt",
    "rate": "_net.difficulty",
    "read_game": "_packs.pack",
    "score": "_packs.answers",
    "shape": "_net.shapes",
    "solve": "_net.solve",
    "verify": "_packs.verify",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name == "fifteen":
            return import_module("netcore.fifteen")
        if name not in _HOMES:
            raise AttributeError(f"module 'netcore' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"netcore.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "fifteen"]
