"""The ways into a game of Net: a size, the daily board, a recipe, or a board from elsewhere."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict, dataclass, fields
from datetime import date
from functools import partial
from typing import Any

import netcore
from netapp.app import NetApp
from netapp.i18n import _, as_date
from netapp.net import names, rules
from netapp.net.rules import RULES, NetState
from netapp.net.screen import NetScreen, Occasion
from netapp.play.records import fingerprint, streak
from netapp.play.slot import Slot
from netapp.screens.tasks import in_background
from netapp.widgets.buttons import Action
from netcore import Board

MAX_MADE_SIDE = 100
MAX_PLAYED_SIDE = 200
GRADES = "any", "easy", "medium", "hard"


class UnplayableError(ValueError):
    """Its message is for the player."""


@dataclass(frozen=True)
class Recipe:
    width: int = 13
    height: int = 13
    wrap: bool = False
    walls: int = 0  # per cent
    grade: str = "any"

    @classmethod
    def stored(cls, values: object) -> Recipe:
        """The default, if these are not the values of one that can be asked for."""
        given = values if isinstance(values, dict) else {}
        if all(type(given.get(field.name)) is type(field.default) for field in fields(cls)):
            recipe = cls(**{field.name: given[field.name] for field in fields(cls)})
            sides = all(2 <= side <= MAX_MADE_SIDE for side in (recipe.width, recipe.height))
            if sides and 0 <= recipe.walls <= 100 and recipe.grade in GRADES:
                return recipe
        return cls()

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}{'w' if self.wrap else ''}"

    def make(self, cancel: threading.Event | None = None, seed: int | None = None) -> netcore.Pack:
        grades = None if self.grade == "any" else [self.grade]
        walls = self.walls / 100
        return netcore.generate(self.size, seed=seed, grades=grades, walls=walls, cancel=cancel)


def _dealt_screen(app: NetApp, slot: Slot[NetState], recipe: Callable[[], Recipe]) -> NetScreen:
    """For a board of our own making: New makes another like it."""
    return NetScreen(app, slot, Occasion(deal=lambda play: _make(app, slot, recipe(), play.act)))


def size_slot(app: NetApp, side: int) -> Slot[NetState]:
    return Slot(app.store, names.size_category(side), RULES)


def open_size(app: NetApp, side: int) -> None:
    def recipe() -> Recipe:
        return Recipe(side, side, grade=app.settings.grade)

    slot = size_slot(app, side)
    # A board that was never touched gives way to one of the grade that has been chosen since.
    if slot.in_play and (slot.can_restart or slot.game.started or _suits(slot, recipe())):
        app.open(_dealt_screen(app, slot, recipe))
    else:
        _make(app, slot, recipe(), partial(_deal_and_open, app, slot, recipe))


def open_custom(app: NetApp, recipe: Recipe) -> None:
    slot = Slot(app.store, f"net/custom/{recipe.size}", RULES)
    _make(app, slot, recipe, partial(_deal_and_open, app, slot, lambda: recipe))


def resume(app: NetApp, slot: Slot[NetState]) -> None:
    """A custom board, or one from elsewhere."""
    if "recipe" in slot.game.details:
        app.open(_dealt_screen(app, slot, lambda: Recipe.stored(slot.game.details.get("recipe"))))
    else:
        app.open(NetScreen(app, slot))


def daily_key(day: date) -> str:
    return f"{names.DAILY}/{day.isoformat()}"


def daily_streak(app: NetApp, today: date) -> tuple[int, bool]:
    """Days in a row, and whether today is one of them."""
    solved = {record.slot for record in app.records.table(names.DAILY).records}
    recent = (date.fromordinal(today.toordinal() - back) for back in range(len(solved) + 1))
    days = [day for day in recent if daily_key(day) in solved]
    return streak(days, today), today in days


def open_daily(app: NetApp, day: date | None = None) -> None:
    day = day or date.today()
    slot = Slot(app.store, daily_key(day), RULES)
    if slot.empty:
        pack = Recipe(7, 7).make(seed=int(day.strftime("%Y%m%d")))
        _deal(slot, pack[0], pack.verdict(0), names.DAILY)
    app.open(NetScreen(app, slot, Occasion(lambda: (_("Daily board"), as_date(day)))))


def judge(board: Board) -> netcore.Verdict:
    """Solves a board from elsewhere, which may take seconds."""
    _check_size(board)
    return netcore.solve(board, timeout=5)


def board_screen(
    app: NetApp,
    board: Board,
    *,
    verdict: netcore.Verdict | None = None,
    title: str = "",
    subtitle: str = "",
    onward: Action | None = None,
    saved: netcore.Game | None = None,
) -> NetScreen:
    """For any board, as it was left. The moves of a save file are taken if they are new to us."""
    _check_size(board)
    verdict = verdict or judge(board)
    if verdict.grade == "impossible":
        raise UnplayableError(_("This board has no solution: no way of turning joins every tile."))
    slot = Slot(app.store, f"net/board/{fingerprint(board.id)}", RULES)
    moves = _moves_of(saved) if saved else []
    origin = fingerprint(f"{saved.played} {moves}") if saved and moves else None
    if slot.empty or (origin and origin != slot.game.details.get("origin")):
        played = sum(map(bool, saved.moves[: saved.played])) if saved else 0
        _deal(
            slot, board, verdict, names.category(board), moves=moves, played=played, origin=origin
        )
        if saved and saved.assisted:
            slot.mark_helped()
    return NetScreen(app, slot, Occasion(lambda: (title, subtitle), onward=onward))


def _check_size(board: Board) -> None:
    if max(board.width, board.height) > MAX_PLAYED_SIDE:
        message = _("This board is {size}. The game plays boards with sides of up to {limit}.")
        size = names.size_name(board.width, board.height)
        raise UnplayableError(message.format(size=size, limit=MAX_PLAYED_SIDE))


def _moves_of(saved: netcore.Game) -> list[str]:
    return [
        ";".join(rules.turn((one.x, one.y), 0 if one.lock else one.quarters) for one in move)
        for move in saved.moves
        if move
    ]


def _suits(slot: Slot[NetState], recipe: Recipe) -> bool:
    return recipe.grade in ("any", slot.game.details.get("grade"))


def _deal(
    slot: Slot[NetState], board: Board, verdict: netcore.Verdict, category: str, **more: Any
) -> None:
    slot.deal(board.id, category, par=verdict.par, grade=str(verdict.grade), **more)


def _deal_and_open(
    app: NetApp, slot: Slot[NetState], recipe: Callable[[], Recipe], deal: Action
) -> None:
    deal()
    app.open(_dealt_screen(app, slot, recipe))


def _make(
    app: NetApp, slot: Slot[NetState], recipe: Recipe, then: Callable[[Action], object]
) -> None:
    """Makes a board off the UI thread, and hands `then` the action that deals it."""

    def made(future: Future[netcore.Pack]) -> None:
        try:
            pack = future.result()
        except netcore.RequestError:
            app.notice(_("No such board"), _why_none(recipe))
            return
        board, verdict = pack[0], pack.verdict(0)
        then(partial(_deal, slot, board, verdict, names.category(board), recipe=asdict(recipe)))

    in_background(app, _("Making a board…"), recipe.make, made)


def _why_none(recipe: Recipe) -> str:
    if recipe.wrap and not recipe.walls and min(recipe.width, recipe.height) == 2:
        return _("A wrapping board with a side of 2 always has several solutions. Add some walls.")
    if recipe.wrap and not recipe.walls and recipe.grade == "easy":
        return _("A wrapping board has no edge to start from, so it is never easy without walls.")
    return _(
        "None of this grade was found at this size. Try another grade, size or share of walls."
    )
