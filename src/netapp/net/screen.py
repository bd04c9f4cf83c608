"""A game of Net: turns input into moves, and shows the position."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

import numpy as np
from kivy.metrics import dp
from kivy.uix.widget import Widget

import netcore
from netapp import theme
from netapp.app import NetApp, Screen
from netapp.keys import Key
from netapp.navigator import Sight
from netapp.net import advice, names, rules
from netapp.net.advice import Remark
from netapp.net.board import BoardView
from netapp.net.rules import Tile
from netapp.net.scene import NOTHING, Highlight, texels
from netapp.net.switches import ZOOM_STEP, Switches
from netapp.net.viewport import Viewport
from netapp.net.words import _
from netapp.play.game import TimedGame
from netapp.play.slot import Slot
from netapp.screens.frame import Frame, MenuItem
from netapp.screens.play import Play
from netapp.screens.tasks import in_background
from netapp.widgets.bars import Note
from netapp.widgets.buttons import Action, Button, IconButton, Tool
from netcore import Position

_TURN_KEYS = {"space": 1, "enter": 1, "e": 1, "q": -1}


@dataclass(frozen=True)
class Occasion:
    """What a board is played for: free play, a day, a level of the journey, a pack, the lesson."""

    titles: Callable[[], tuple[str, str]] = lambda: ("", "")  # in the language of the moment
    deal: Callable[[Play[Position]], object] | None = None  # what New does
    onward: Action | None = None  # leaves a solved board
    remark: Callable[[Position], Remark | None] = lambda _position: None  # teaches, under the board
    result: Callable[[Play[Position]], Widget] = Play.result
    on_enter: Action = lambda: None
    on_leave: Action = lambda: None
    first_lesson: bool = False  # no clock, menu or hints, and a tap always turns


class NetScreen(Screen):
    def __init__(self, app: NetApp, slot: Slot[Position], occasion: Occasion | None = None) -> None:
        super().__init__(app)
        self.slot, self.occasion = slot, (occasion := occasion or Occasion())
        self.play = Play(
            app, self, slot, occasion.deal, occasion.onward, pausable=not occasion.first_lesson
        )
        self._meet_board()

    @property
    def game(self) -> TimedGame[Position]:
        return self.slot.game

    def build(self) -> Widget:
        if self.game is not self._game_shown:
            self._meet_board()
        app, lesson = self.app, self.occasion.first_lesson
        self.board = BoardView(self, self.game.state, self.viewport, app.settings, app.vibrate)
        self._switches = Switches(app, self)
        self._noted: object = None
        self.hint_tool = Tool("hint", _("Hint"), self.hint)
        tools = self.play.make_tools(self.hint_tool)
        if lesson:
            skip = Button(_("Skip"), app.back, "plain")
            self.frame = Frame(app, self.occasion.titles(), self.board, [tools[0], skip])
        else:
            figures, pause = self.figures(), self.play.pause
            self.frame = Frame(app, self.titles(), self.board, tools, figures, self.menu, pause)
        self.refresh()
        return self.frame

    def seen(self, sight: Sight) -> None:
        self.play.pause.follow(sight)

    def enter(self) -> None:
        self.occasion.on_enter()

    def leave(self) -> None:
        self.occasion.on_leave()

    def _meet_board(self) -> None:
        board = self.game.state.board
        self._game_shown = self.game
        self.viewport = Viewport(board.width, board.height, board.wrap, dp(1))
        self.cursor: Tile = board.server  # follows touches too, but shows only for keys
        self._cursor_shown = False
        self._way, self._moves_shown = 1, self.game.history.cursor
        self._pointed_at: Tile | None = None
        self.shown_hint: netcore.Hint | None = None
        self._hinted_at = self.game.state
        self._remarks: list[Remark] = []
        self._page = 0

    def titles(self) -> tuple[str, str]:
        board = self.game.state.board
        title = f"Net {names.size_name(board.width, board.height)}"
        own_title, own_subtitle = self.occasion.titles()
        facts = own_subtitle, names.grade_name(self.game.details.get("grade"))
        subtitle = " · ".join(filter(None, (*facts, _("wraps") if board.wrap else "")))
        return own_title or title, subtitle

    def figures(self) -> dict[str, str]:
        counts = {_("turns"): str(self.game.history.count), _("par"): str(self.game.par or "–")}
        return {} if self.occasion.first_lesson else self.play.time_figure() | counts

    def show_figures(self) -> None:
        self.frame.show_figures(self.figures())

    def summary(self) -> str:
        turns, par = names.turns(self.game.history.count), self.game.par
        return _("{turns}, par {par}").format(turns=turns, par=par) if par else turns

    def menu(self) -> list[MenuItem]:
        share = [("share", _("Share this board"), self._share)] if self.app.device.is_phone else []
        return [
            ("copy", _("Copy this board’s ID"), self._copy),
            *share,
            ("help", _("How to play"), partial(self.app.visit, "help")),
            ("settings", _("Settings"), partial(self.app.visit, "settings")),
        ]

    def refresh(self) -> None:
        self.show_figures()
        self.play.refresh_tools()
        self.frame.show_panel(self.occasion.result(self.play) if self.play.over else None)
        position, settings, remark = self.game.state, self.app.settings, self.remark()
        pointer = Highlight(focus=[self._pointed_at]) if self._pointed_at else NOTHING
        scene = texels(position, settings.marks, remark.highlight if remark else pointer)
        cursor = self.cursor if self._cursor_shown and not position.solved else None
        self.board.show(position, scene, cursor, self._way)
        self.board.gestures.flicks = ["left", "right"] if settings.tap_locks else ["left"]
        if self.shown_hint:
            self.hint_tool.show(_("Play it"), theme.colours.hint)
        else:
            self.hint_tool.show(_("Hint"))
        self._remark = remark
        self.view_changed()

    def remark(self) -> Remark | None:
        """What there is to say about the board, if anything."""
        if self.shown_hint:
            return self._remarks[self._page]
        return self.occasion.remark(self.game.state) or advice.unfinished_look(self.game.state)

    def note(self, remark: Remark) -> Widget:
        buttons = []
        if self.shown_hint and len(self._remarks) > 1:
            earlier = IconButton("back", partial(self._turn_page, -1), _("Step back"))
            later = IconButton("forward", partial(self._turn_page, 1), _("Step on"))
            earlier.enabled, later.enabled = self._page > 0, self._page < len(self._remarks) - 1
            later.show_on(later.enabled)
            buttons = [earlier, later]
        elif self.viewport.pans:
            find = partial(self.board.reveal, remark.tile, centred=True)
            buttons = [IconButton("target", find, _("Show the tile"))]
        colour = theme.colours.server if remark.highlight.alarm and not self._page else None
        return Note(remark.title, remark.text, *buttons, colour=colour)

    def changed(self) -> None:
        history = self.game.history
        if history.cursor < self._moves_shown and history.can_redo:  # it spins back the way it came
            self._way = 1 if history.moves[history.cursor][0] == "A" else -1
        self._moves_shown, self._pointed_at = history.cursor, None
        if self.shown_hint and not self._following(self.shown_hint):
            self.shown_hint = None

    def celebrate(self) -> None:
        self.board.wave(self.play.celebrated)

    def view_changed(self) -> None:
        self._switches.refresh()
        if self._remark is None:
            self.frame.show_note(None if self.game.solved else self._switches)
        elif self._noted != (self._remark, self.viewport.pans):
            self.frame.show_note(self.note(self._remark))
        self._noted = self._remark, self.viewport.pans

    def tap(self, tile: Tile) -> None:
        if self.app.settings.tap_locks and not self.occasion.first_lesson:
            self.toggle_lock(tile)
        else:
            self.turn_as_tap(tile, 1)

    def turn_as_tap(self, tile: Tile, way: int) -> None:
        self._cursor_shown = False
        self.turn(tile, way if self.app.settings.tap_clockwise else -way)

    def turn(self, tile: Tile, quarters: int) -> None:
        self.cursor, self._way = tile, -1 if quarters < 0 else 1
        position = self.game.state
        if position.locks[tile[::-1]] and not position.solved:
            self.board.shake(tile)
        elif position.tiles[tile[::-1]]:
            self.play.move(rules.turn(tile, quarters))

    def toggle_lock(self, tile: Tile) -> None:
        self.cursor = tile
        if self.game.state.tiles[tile[::-1]]:
            self.play.move(rules.toggle_lock(tile))

    def zoom_in(self) -> None:
        self.board.zoom(ZOOM_STEP)

    def zoom_out(self) -> None:
        self.board.zoom(1 / ZOOM_STEP)

    def next_loose_end(self) -> None:
        """The next after the cursor, in reading order."""
        width = self.viewport.width
        loose = np.flatnonzero(self.game.state.loose_ends)
        if loose.size:
            after = np.searchsorted(loose, self.cursor[1] * width + self.cursor[0], "right")
            row, column = divmod(int(loose[after % loose.size]), width)
            self.cursor = self._pointed_at = column, row
            self.board.reveal(self.cursor, centred=True)
            self.refresh()

    def hint(self) -> None:
        """Shows a hint, or plays the one that shows."""
        if self.occasion.first_lesson or not (self.play.running and self.slot.in_play):
            return
        position, hint = self.game.state, self.shown_hint
        if hint is None:
            find = partial(netcore.hint, position, near=self.cursor)
            in_background(self.app, _("Thinking…"), lambda _cancel: find(), self._offer, 0.4)
        elif position.locks[hint.tile[::-1]]:
            self.toggle_lock(hint.tile)
        else:
            goal = position.tiles.copy()
            goal[hint.tile[::-1]] = hint.goal
            self.turn(hint.tile, int(position.quarters_to(goal)[hint.tile[::-1]]))

    def key(self, key: Key) -> bool:
        if self.play.key(key):
            return True
        if key.ctrl and key.name == "c":
            self._copy()
            return True
        if key.ctrl or self.play.pause.paused or not self.slot.in_play:
            return False
        views = {"plus": self.zoom_in, "minus": self.zoom_out, "j": self.next_loose_end}
        if key.name == "h":
            self.hint()
        elif key.name in views:
            views[key.name]()
        elif key.name in ("pageup", "pagedown") and self.shown_hint:
            self._turn_page(1 if key.name == "pagedown" else -1)
        elif key.step or key.name in ("l", *_TURN_KEYS):
            self._use_cursor(key)
        else:
            return False
        return True

    def _use_cursor(self, key: Key) -> None:
        self._cursor_shown = True
        if key.step:
            sides = self.viewport.width, self.viewport.height
            x, y = (
                (at + step) % side if self.viewport.wrap else min(max(at + step, 0), side - 1)
                for at, step, side in zip(self.cursor, key.step, sides, strict=True)
            )
            self.cursor = x, y
        self.board.reveal(self.cursor)
        self.refresh()
        if key.name == "l":
            self.toggle_lock(self.cursor)
        elif not key.step:
            backwards = key.shift and key.name in ("space", "enter")
            self.turn(self.cursor, -1 if backwards else _TURN_KEYS[key.name])

    def _offer(self, found: Future[netcore.Hint | None]) -> None:
        self.shown_hint = found.result()
        if self.shown_hint is None:
            self.app.toast(_("No hint could be found for this board"))
            return
        self.slot.mark_helped()
        self._hinted_at, self._remarks = self.game.state, advice.remarks(self.shown_hint)
        self._page = 0
        self._turn_page(0)

    def _following(self, hint: netcore.Hint) -> bool:
        """Whether the player is on the way: only the hinted tile has turned, and not far enough."""
        now, then = self.game.state, self._hinted_at
        moved = np.argwhere(now.tiles != then.tiles).tolist()
        on_the_way = moved == [list(hint.tile[::-1])] and now.tiles[hint.tile[::-1]] != hint.goal
        return on_the_way and np.array_equal(now.locks, then.locks)

    def _turn_page(self, way: int) -> None:
        self._page = min(max(self._page + way, 0), len(self._remarks) - 1)
        self.board.reveal(self._remarks[self._page].tile)
        self.refresh()

    def _copy(self) -> None:
        self.app.device.copy(self.game.board)
        self.app.toast(_("Copied"))

    def _share(self) -> None:
        if not self.app.device.share(self.game.board, self.titles()[0]):
            self.app.toast(_("Copied"))
