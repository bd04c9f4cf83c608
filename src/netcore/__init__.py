"""Proven Net boards by the million. The second game is in `netcore.fifteen`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netcore._io.savedgame import Action as Action
    from netcore._io.savedgame import Game as Game
    from netcore._net.generate.request import levels_out_of_reach as levels_out_of_reach
    from netcore._net.model.board import Board as Board
    from netcore._net.model.grade import Grade as Grade
    from netcore._net.model.levels import LEVELS as LEVELS
    from netcore._net.model.position import Position as Position
    from netcore._net.model.shapes import SHAPES as SHAPES
    from netcore._net.model.shapes import shape as shape
    from netcore._net.model.tilings import TILINGS as TILINGS
    from netcore._net.model.tilings import Side as Side
    from netcore._net.model.topology import Topology as Topology
    from netcore._net.proof.drill import TECHNIQUES as TECHNIQUES
    from netcore._net.proof.drill import Drill as Drill
    from netcore._net.proof.drill import drills as drills
    from netcore._net.proof.explain import Proof as Proof
    from netcore._net.proof.explain import explain as explain
    from netcore._net.proof.hint import Hint as Hint
    from netcore._net.proof.hint import hint as hint
    from netcore._net.proof.steps import Step as Step
    from netcore._net.solve.difficulty import Difficulty as Difficulty
    from netcore._net.solve.difficulty import rate as rate
    from netcore._net.solve.needs import needs as needs
    from netcore._net.solve.verdict import Verdict as Verdict
    from netcore._net.solve.verdict import solutions as solutions
    from netcore._net.solve.verdict import solve as solve
    from netcore._packs.answers import Score as Score
    from netcore._packs.answers import score as score
    from netcore._packs.build import build as build
    from netcore._packs.generate import generate as generate
    from netcore._packs.pack import Pack as Pack
    from netcore._packs.pack import load as load
    from netcore._packs.pack import read_game as read_game
    from netcore._packs.verify import verify as verify
    from netcore._render.prompt import prompt as prompt
    from netcore._shared.errors import CancelledError as CancelledError
    from netcore._shared.errors import FormatError as FormatError
    from netcore._shared.errors import RequestError as RequestError

__version__ = "2.0.0"

# Names load on first use: importing numpy takes as long as making half a million boards.
_HOMES = {
    "Action": "_io.savedgame",
    "Board": "_net.model.board",
    "CancelledError": "_shared.errors",
    "Difficulty": "_net.solve.difficulty",
    "Drill": "_net.proof.drill",
    "FormatError": "_shared.errors",
    "Game": "_io.savedgame",
    "Grade": "_net.model.grade",
    "Hint": "_net.proof.hint",
    "LEVELS": "_net.model.levels",
    "Pack": "_packs.pack",
    "Position": "_net.model.position",
    "Proof": "_net.proof.explain",
    "RequestError": "_shared.errors",
    "SHAPES": "_net.model.shapes",
    "Score": "_packs.answers",
    "Side": "_net.model.tilings",
    "Step": "_net.proof.steps",
    "TECHNIQUES": "_net.proof.drill",
    "TILINGS": "_net.model.tilings",
    "Topology": "_net.model.topology",
    "Verdict": "_net.solve.verdict",
    "build": "_packs.build",
    "drills": "_net.proof.drill",
    "explain": "_net.proof.explain",
    "generate": "_packs.generate",
    "hint": "_net.proof.hint",
    "levels_out_of_reach": "_net.generate.request",
    "load": "_packs.pack",
    "needs": "_net.solve.needs",
    "prompt": "_render.prompt",
    "rate": "_net.solve.difficulty",
    "read_game": "_packs.pack",
    "score": "_packs.answers",
    "shape": "_net.model.shapes",
    "solutions": "_net.solve.verdict",
    "solve": "_net.solve.verdict",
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
