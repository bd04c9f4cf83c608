"""Help that the player asks for: a hint, a check of locks, the solution, a review."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Event
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _
from netapp.net import rules
from netapp.net.board.scene import Highlight
from netapp.net.board.viewport import Viewport
from netapp.net.play import advice
from netapp.net.play.assists import any_solution, last_sound_cursor
from netapp.net.play.panels import RemarkCard, pill
from netapp.net.play.reasons import Reasoning, Remark
from netapp.net.play.review import review
from netapp.net.rules import NetState, Tile
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.play import Play
from netapp.ui.screens.tasks import in_background
from netapp.ui.widgets.buttons import Button, IconButton

Found = TypeVar("Found")


class _Thread(NamedTuple):
    """Pages that are being read, and the proof that they come from."""

    pages: list[Remark]
    page: int = 0
    reasoning: Reasoning | None = None


class CoachHost(Protocol):
    """The screen that shows what the coach says."""

    viewport: Viewport

    def refresh(self) -> None: ...

    def show_closely(self, tile: Tile, *, centred: bool = False) -> None: ...

    def see_all(self) -> None: ...

    def move(self, move: str, sound: str) -> None: ...


class Coach:
    def __init__(self, app: NetApp, play: Play[NetState], host: CoachHost) -> None:
        self._app, self._play, self._host = app, play, host
        self.shown_hint: netcore.Hint | None = None
        self._threads: list[_Thread] = []  # what was asked for, and then each "why" about it
        self._whole_proof: Reasoning | None = None
        self._asked_at = play.game.state
        self._sound_cursor: int | None = None  # where a check that found a fault would go back to

    @property
    def pages(self) -> list[Remark]:
        return self._threads[-1].pages if self._threads else []

    @property
    def remark(self) -> Remark | None:
        return self.pages[self._threads[-1].page] if self._threads else None

    @property
    def depth(self) -> int:
        """0 while it is silent, 1 for what was asked for, and one more for each "why"."""
        return len(self._threads)

    def dismiss(self) -> bool:
        """Whether there was anything to put away."""
        if was_speaking := bool(self._threads):
            self._say([])
        return was_speaking

    def forget(self) -> None:
        self._threads, self.shown_hint, self._sound_cursor = [], None, None

    def follow(self) -> None:
        """After a move. A hint stays while the player turns its tile and it is not right yet."""
        now, then, hint = self._play.game.state, self._asked_at, self.shown_hint
        trying = hint and hint.quarters and now.cables(hint.tile) != hint.goal
        if hint and trying and _only_turned(then, now, hint.tile):
            self._threads = [self._threads[0]._replace(page=0)]
        else:
            self.forget()

    def key(self, key: Key) -> bool:
        if key.name in ("pageup", "pagedown") and self._threads and self._play.running:
            self._turn_page(1 if key.name == "pagedown" else -1)
            return True
        return False

    def card(self) -> Widget:
        pages, page, _reasoning = self._threads[-1]
        in_hint = self.shown_hint is not None and len(self._threads) == 1
        buttons: list[Widget] = []
        if len(self._threads) > 1 or (page and len(pages) > 1 + in_hint):
            buttons.append(IconButton("back", partial(self._turn_page, -1), _("Step back")))
        if in_hint and page in (0, len(pages) - 1):
            buttons.append(pill(self.next_step() or "", self._go_on))
        elif page < len(pages) - 1:
            buttons.append(IconButton("forward", partial(self._turn_page, 1), _("Step on")))
        below = None
        if self._sound_cursor is not None:
            below = Button(_("Go back to before it"), self.check, "primary")
        buttons.append(IconButton("close", self.dismiss, _("Close")))
        return RemarkCard(
            pages[page], *buttons, below=below, among=[*self._threads[0].pages, *pages]
        )

    # Hints

    def next_step(self) -> str | None:
        """What the Hint button would do now, if not find one."""
        if self.shown_hint is None:
            return None
        undoing = {"wrong-lock": _("Unlock it"), "wrong-mark": _("Erase it")}
        return undoing.get(self.shown_hint.reason, _("Turn it")) if self._told else _("Show me")

    @property
    def mid_story(self) -> bool:
        """Whether the hint has been asked for in full, and its last page has not been reached."""
        return bool(self.shown_hint) and 0 < self._threads[0].page < len(self._threads[0].pages) - 1

    def hint(self, near: Tile) -> None:
        if self.shown_hint:
            self._go_on()
            return
        state, geometry = self._play.game.state, self._host.viewport.geometry

        def find(_cancel: Event) -> tuple[netcore.Hint, Reasoning] | None:
            hint = netcore.hint(state.position, near=near)
            return (hint, Reasoning(state, geometry, hint.steps)) if hint else None

        self._find(find, self._offer)

    def play_hint(self) -> None:
        if hint := self.shown_hint:
            self._host.move(advice.hinted_move(self._play.game.state, hint), "net-turn")

    def takes_tap(self, tile: Tile) -> bool:
        """Explains a tile that the reason rests on, or plays the move that is on show."""
        remark = self.remark
        if remark and tile in remark.grounds:
            self._explain(tile, remark.grounds[tile])
        elif self.shows_goal_of(tile):
            self.play_hint()
        else:
            return False
        return True

    def wants_turned(self, tile: Tile) -> bool:
        hint = self.shown_hint
        return hint is not None and hint.tile == tile and not hint.reason.startswith("wrong")

    def shows_goal_of(self, tile: Tile) -> bool:
        hint, remark = self.shown_hint, self.remark
        shown = remark.highlight.ghosts.get(tile) if remark else None
        return hint is not None and hint.tile == tile and shown == hint.goal

    def disguises(self, tile: Tile) -> bool:
        ghosts = self.remark.highlight.ghosts if self.remark else {}
        return tile in ghosts and ghosts[tile] != self._play.game.state.cables(tile)

    @property
    def _told(self) -> bool:
        pages, page, _reasoning = self._threads[0]
        return page >= min(1, len(pages) - 1)

    def _go_on(self) -> None:
        if self._told:
            self.play_hint()
        else:
            del self._threads[1:]
            self._turn_page(1)

    def _offer(self, found: tuple[netcore.Hint, Reasoning] | None) -> None:
        if found is None:
            self._app.toast(_("No hint could be found for this board"))
            return
        (hint, reasoning), game = found, self._play.game
        earlier = game.details.get("hinted")  # for the drill that is suggested after the game
        self._play.slot.mark_helped()
        self._play.slot.annotate(
            hinted=[*(earlier if isinstance(earlier, list) else []), hint.reason]
        )
        self._say(advice.hint_pages(game.state, hint, reasoning), hint, reasoning=reasoning)

    def _explain(self, tile: Tile, number: int | None) -> None:
        """The hint takes a right lock as given, so the whole board's proof says why it is right."""
        state, reasoning = self._play.game.state, self._threads[-1].reasoning
        geometry = self._host.viewport.geometry

        def prove(_cancel: Event) -> Reasoning:
            steps = netcore.explain(state.board).steps
            return Reasoning(state, geometry, steps, from_scratch=True)

        def tell(proof: Reasoning) -> None:
            self._whole_proof = proof
            if (its := proof.latest(tile)) is None:
                self._ask(_Thread([_given(state, tile)]))
            else:
                self._ask(_Thread(proof.pages(its), 0, proof))

        if reasoning and number is not None:
            self._ask(_Thread(reasoning.pages(number), 0, reasoning))
        elif not state.locked(tile):
            self._ask(_Thread([_given(state, tile)]))
        elif self._whole_proof:
            tell(self._whole_proof)
        else:
            self._find(prove, tell)

    def _ask(self, thread: _Thread) -> None:
        if self._threads:
            self._threads.append(thread)
            self._turn_page(0)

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
        text = _("That ends this game, and it will not be in your records.")
        confirm(app, _("Show the solution?"), text, _("Show it"), show, _("Play on"))

    def review(self) -> None:
        game, geometry = self._play.game, self._host.viewport.geometry
        self._think(lambda _cancel: review(game, geometry), self._say)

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
        self,
        pages: list[Remark],
        hint: netcore.Hint | None = None,
        sound_cursor: int | None = None,
        reasoning: Reasoning | None = None,
    ) -> None:
        self._threads = [_Thread(pages, 0, reasoning)] if pages else []
        self.shown_hint, self._sound_cursor = hint, sound_cursor
        self._asked_at, self._whole_proof = self._play.game.state, None
        self._turn_page(0)

    def _turn_page(self, way: int) -> None:
        """Back from the first page of a "why" leads to the page on which it was asked."""
        if self._threads:
            thread = self._threads.pop()
            if thread.page + way >= 0 or not self._threads:
                page = max(min(thread.page + way, len(thread.pages) - 1), 0)
                self._threads.append(thread._replace(page=page))
        self._host.refresh()
        if self.remark and self.remark.highlight.heat:
            self._host.see_all()
        elif self.remark and self.remark.tile:
            self._host.show_closely(self.remark.tile)


def _given(state: NetState, tile: Tile) -> Remark:
    """For a tile that a reason names though no step has been about it."""
    sides = state.board.topology.sides(state.cell(tile))
    if state.locked(tile) or any(state.marked(tile, side) is not None for side in sides):
        words = _("Your own work"), _("You locked or marked this yourself, and you were right.")
    else:
        words = _("Not settled yet"), _("Only its shape matters here, and not how it lies.")
    return Remark(*words, Highlight(focus=[tile], spotlight=True), tile)


def _only_turned(then: NetState, now: NetState, tile: Tile) -> bool:
    steps = then.positions(tile)[now.cables(tile)]
    return then.position.turn(*tile, steps) == now.position
