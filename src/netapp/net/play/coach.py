"""Help that the player asks for: a hint, a check of locks, the solution, a review."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Event
from typing import Protocol, TypeVar

import numpy as np
from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _
from netapp.net import rules
from netapp.net.board.viewport import Viewport
from netapp.net.play import advice
from netapp.net.play.advice import Remark
from netapp.net.play.assists import any_solution, last_sound_cursor
from netapp.net.play.panels import RemarkCard
from netapp.net.play.review import review
from netapp.net.rules import NetState, Tile
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.play import Play
from netapp.ui.screens.tasks import in_background
from netapp.ui.widgets.buttons import Action, Button, IconButton
from netapp.ui.widgets.text import paragraph

Found = TypeVar("Found")
_MOVE = 2  # a hint's page after those that say where to look and which rule


class Host(Protocol):
    """The screen that shows what the coach says."""

    viewport: Viewport

    def refresh(self) -> None: ...

    def show_closely(self, tile: Tile, *, centred: bool = False) -> None: ...

    def see_all(self) -> None: ...

    def move(self, move: str, sound: str) -> None: ...


class Coach:
    def __init__(self, app: NetApp, play: Play[NetState], host: Host) -> None:
        self._app, self._play, self._host = app, play, host
        self.shown_hint: netcore.Hint | None = None
        self.pages: list[Remark] = []
        self._page = 0
        self._asked_at = play.game.state
        self._sound_cursor: int | None = None  # where a check that found a fault would go back to

    @property
    def remark(self) -> Remark | None:
        return self.pages[self._page] if self.pages else None

    def dismiss(self) -> bool:
        """Whether there was anything to put away."""
        if was_speaking := bool(self.pages):
            self._say([])
        return was_speaking

    def follow(self) -> None:
        """After a move. A hint stays while only its tile is turned, which must then show."""
        now, then, hint = self._play.game.state, self._asked_at, self.shown_hint
        if hint and not (now.solved or hint.marks) and _only_turned(then, now, hint.tile):
            at_goal = now.cables(hint.tile) == hint.goal
            self._page = len(self.pages) - 1 if at_goal else 0
        else:
            self.pages, self.shown_hint, self._sound_cursor = [], None, None

    def key(self, key: Key) -> bool:
        if key.name in ("pageup", "pagedown") and self.pages and self._play.running:
            self._turn_page(1 if key.name == "pagedown" else -1)
            return True
        return False

    def card(self) -> Widget:
        remark, below = self.pages[self._page], None
        buttons = self.buttons(remark, self.dismiss)
        first = _MOVE if self.shown_hint else 0
        if self._page >= first and len(self.pages) > first + 1:
            earlier = IconButton("back", partial(self._turn_page, -1), _("Step back"))
            later = IconButton("forward", partial(self._turn_page, 1), _("Step on"))
            earlier.enabled, later.enabled = self._page > first, self._page < len(self.pages) - 1
            buttons = [earlier, later, buttons[-1]]
        if self._sound_cursor is not None:
            below = Button(_("Go back to before it"), self.check, "primary")
        steady = len(self.pages) > 1 and not (self._app.navigator.tall or self._app.navigator.wide)
        return RemarkCard(remark, *buttons, below=below, lines=3 * steady)

    def buttons(self, remark: Remark, close: Action) -> list[Widget]:
        buttons = [IconButton("close", close, _("Close"))]
        if remark.tile and self._host.viewport.zoomed_in:
            find = partial(self._host.show_closely, remark.tile, centred=True)
            buttons.insert(0, IconButton("target", find, _("Show the tile")))
        return buttons

    # Hints

    def next_step(self) -> str | None:
        """What the Hint button would do now, if not find one."""
        if self.shown_hint is None:
            return None
        return _("Play it") if self._told else _("Which rule?") if not self._page else _("Show me")

    def hint(self, near: Tile) -> None:
        if self.shown_hint is None:
            position = self._play.game.state.position
            self._find(lambda _cancel: netcore.hint(position, near=near, teach=True), self._offer)
        elif self._told:
            self.play_hint()
        else:
            self._turn_page(1)

    def play_hint(self) -> None:
        if self.shown_hint:
            self._host.move(advice.hinted_move(self._play.game.state, self.shown_hint), "net-lock")

    def wants_turned(self, tile: Tile) -> bool:
        hint, state = self.shown_hint, self._play.game.state
        wrong = hint is not None and hint.tile == tile and state.cables(tile) != hint.goal
        return wrong and not (state.locked(tile) or (hint and hint.marks))

    def shows_goal_of(self, tile: Tile) -> bool:
        hint, remark = self.shown_hint, self.remark
        shown = remark.highlight.ghosts.get(tile) if remark else None
        return hint is not None and hint.tile == tile and shown == hint.goal

    def disguises(self, tile: Tile) -> bool:
        ghosts = self.remark.highlight.ghosts if self.remark else {}
        return tile in ghosts and ghosts[tile] != self._play.game.state.cables(tile)

    @property
    def _told(self) -> bool:
        return self._page >= min(_MOVE, len(self.pages) - 1)

    def _offer(self, hint: netcore.Hint | None) -> None:
        if hint is None:
            self._app.toast(_("No hint could be found for this board"))
            return
        self._play.slot.mark_helped()
        self._say(advice.hint_pages(self._play.game.state, hint), hint)

    # The check, the solution and the review

    def check(self) -> None:
        """Says whether a lock or a mark is wrong; asked again, goes back to before it."""
        if (cursor := self._sound_cursor) is not None:
            self._play.act(partial(self._play.slot.rewind, cursor))
        else:
            self._find(partial(last_sound_cursor, self._play.game.history), self._checked)

    def offer_solution(self) -> None:
        app, board = self._app, self._play.game.state.board
        show = partial(self._find, partial(any_solution, board), self._reveal)
        app.sheet(
            _("Show the solution?"),
            paragraph(_("That ends this game, and it will not be in your records.")),
            Button(_("Show it"), app.closing_sheet(show), "primary"),
            Button(_("Play on"), app.close_sheet),
        )

    def review(self) -> None:
        game = self._play.game
        self._think(lambda _cancel: review(game), self._say)

    def _checked(self, cursor: int | None) -> None:
        if cursor is None:
            self._app.toast(_("No solution could be found for this board"))
            return
        self._play.slot.mark_helped()
        moves_ago = self._play.game.history.cursor - cursor
        self._say([advice.checked(moves_ago)], sound_cursor=cursor if moves_ago else None)

    def _reveal(self, solution: np.ndarray | None) -> None:
        if solution is None:
            self._app.toast(_("No solution could be found for this board"))
            return
        turns = rules.turns_to(self._play.game.state, solution)
        move = ";".join(rules.turn(*turn) for turn in turns)
        self._play.act(partial(self._play.slot.reveal, move))

    def _find(self, work: Callable[[Event], Found], then: Callable[[Found], None]) -> None:
        if self._play.running and self._play.slot.in_play:
            self._think(work, then)

    def _think(self, work: Callable[[Event], Found], then: Callable[[Found], None]) -> None:
        def done(found: Future[Found]) -> None:
            then(found.result())

        in_background(self._app, _("Thinking…"), work, done, 0.4)

    def _say(
        self, pages: list[Remark], hint: netcore.Hint | None = None, sound_cursor: int | None = None
    ) -> None:
        self.pages, self.shown_hint, self._sound_cursor = pages, hint, sound_cursor
        self._asked_at, self._page = self._play.game.state, 0
        self._turn_page(0)

    def _turn_page(self, way: int) -> None:
        self._page = max(min(self._page + way, len(self.pages) - 1), 0)
        self._host.refresh()
        if self.remark and self.remark.highlight.heat:
            self._host.see_all()
        elif self.remark and self.remark.tile:
            self._host.show_closely(self.remark.tile)


def _only_turned(then: NetState, now: NetState, tile: Tile) -> bool:
    steps = then.positions(tile)[now.cables(tile)]
    return then.position.turn(*tile, steps) == now.position
