"""The way into a game for a board from elsewhere: an ID, a save file or a pack."""

from functools import partial

import netcore
from netapp.net import names, rules
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import RULES, NetState
from netapp.store.records import fingerprint
from netapp.store.slot import Slot
from netapp.ui.app import NetApp
from netapp.ui.screens.play import Play
from netcore import Board, RequestError

MAX_SIDE = 200
MAX_CELLS = MAX_SIDE**2
_RATED_CELLS = (
    2500  # a larger board is left with its grade: rating it would keep the player waiting
)


def judge(board: Board) -> netcore.Verdict:
    """Solves a board from elsewhere, which may take seconds."""
    _check_size(board)
    return netcore.solve(board, timeout=5)


def brought_slot(
    app: NetApp,
    board: Board,
    verdict: netcore.Verdict | None = None,
    saved: netcore.Game | None = None,
) -> Slot[NetState]:
    """With the board as it was left. The moves of a save file are taken if they are new to us."""
    _check_size(board)
    verdict = verdict or judge(board)
    if verdict.grade == "impossible":
        raise RequestError("the board has no solution", code="no-solution")
    slot = app.saves.slot(f"net/board/{fingerprint(board.id)}", RULES)
    moves = _moves_of(saved) if saved else []
    origin = fingerprint(f"{saved.played} {moves}") if saved and moves else None
    if slot.empty or (origin and origin != slot.game.details.get("origin")):
        played = sum(map(bool, saved.moves[: saved.played])) if saved else 0
        details = {"par": verdict.par, "grade": str(verdict.grade), "origin": origin}
        if verdict.grade == "hard" and len(board.topology) <= _RATED_CELLS:
            details["level"] = netcore.rate(board, timeout=0.3).level
        slot.deal(board.id, names.BROUGHT, moves, played, **details)
        if saved and saved.assisted:
            slot.mark_helped()
    return slot


def brought_screen(app: NetApp, slot: Slot[NetState]) -> NetScreen:
    return NetScreen(app, slot, Occasion(result=partial(Play.result, standing="")))


def board_screen(app: NetApp, board: Board) -> NetScreen:
    return brought_screen(app, brought_slot(app, board))


def _check_size(board: Board) -> None:
    if max(board.width, board.height) > MAX_SIDE or len(board.topology) > MAX_CELLS:
        raise RequestError(
            f"the board is {board.topology.size}, which is too large to play",
            code="too-large-to-play",
            side=MAX_SIDE,
            cells=MAX_CELLS,
        )


def _moves_of(saved: netcore.Game) -> list[str]:
    return [
        ";".join(rules.turn((one.x, one.y), 0 if one.lock else one.quarters) for one in move)
        for move in saved.moves
        if move
    ]
