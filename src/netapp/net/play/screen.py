"""A game of Net: makes the moves that the controls ask for, and shows the state."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net import names, rules
from netapp.net.board.geometry import geometry_of
from netapp.net.board.motion import MEETS
from netapp.net.board.scene import NOTHING, Highlight, texels
from netapp.net.board.view import BoardView
from netapp.net.board.viewport import Viewport, is_larger_turned
from netapp.net.play import advice, panels, sounds
from netapp.net.play.assists import with_chores
from netapp.net.play.coach import Coach
from netapp.net.play.controls import Controls, Mode
from netapp.net.play.ideas import Ideas
from netapp.net.play.panels import Dusk, Overview, RemarkCard
from netapp.net.play.reasons import Remark
from netapp.net.rules import NetState, Tile
from netapp.store.game import TimedGame
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Figures, Frame, MenuItem, board_room
from netapp.ui.screens.play import Play
from netapp.ui.sound.player import Player
from netapp.ui.widgets.buttons import Action, Button, IconButton, Tool
from netapp.ui.widgets.layout import Row, stretch
from netcore import Position

ZOOM_STEP = 1.5
_HUES = tuple(map(theme.nth_hue, (0, 1, 4, 5, 6, 7, 9, 11)))  # for a board outside the journey


@dataclass(frozen=True)
class Occasion:
    """What a board is played for: free play, a day, a level of the journey, a pack, the lesson."""

    titles: Callable[[], tuple[str, str]] = lambda: ("", "")  # in the language of the moment
    deal: Callable[[Play[NetState]], object] | None = None  # what New does
    onward: Action | None = None  # leaves a solved board
    remark: Callable[[Position], Remark | None] = lambda _position: None  # teaches, under the board
    # Given a position, a tile and the steps of a turn: why that turn is refused, if it is.
    objection: Callable[[Position, Tile, int], str | None] = lambda _position, _tile, _steps: None
    hue: int | None = None  # of its palette; without one, the board chooses
    result: Callable[[Play[NetState]], Widget] = Play.result
    on_enter: Action = lambda: None
    on_leave: Action = lambda: None
    first_lesson: bool = False  # no clock, menu or hints, and a tap always turns


class NetScreen(Screen):
    def __init__(self, app: NetApp, slot: Slot[NetState], occasion: Occasion | None = None) -> None:
        super().__init__(app)
        self.slot, self.occasion = slot, (occasion := occasion or Occasion())
        self.play = Play(
            app, self, slot, occasion.deal, occasion.onward, pausable=not occasion.first_lesson
        )
        self.play.checkpoint = rules.SUPPOSE
        self._sounds: Player | None = None
        self.play.gives_stars = not occasion.first_lesson
        self.play.on_star = self._star_landed
        self._tips_given: set[str] = set()
        self._load_board()

    @property
    def game(self) -> TimedGame[NetState]:
        return self.slot.game

    @property
    def state(self) -> NetState:
        return self.slot.game.state

    @property
    def _has_tools(self) -> bool:
        """Marks and what-ifs: a newcomer's screen stays calm until a board needs them."""
        details, position = self.game.details, self.state.position
        needed = details.get("grade") in ("hard", "guess") or details.get("tools")
        marked = position.marked_cables.any() or position.marked_gaps.any()
        in_use = self.mode == "mark" or self.state.what_if or marked
        return bool(needed or in_use or self.viewport.large or self.app.settings.thinking_tools)

    @property
    def _glows(self) -> bool:
        """Whether it is night: the board is won, and is not being reviewed."""
        return self.game.solved and not (self.game.revealed or self.coach.remark)

    def _load_board(self) -> None:
        self._game_shown, board = self.game, self.state.board
        hue = self.occasion.hue
        self.hue = _HUES[zlib.crc32(board.tiles.tobytes()) % len(_HUES)] if hue is None else hue
        self.mode: Mode = "turn"
        self.viewport = self._new_viewport(turned=False)
        self.controls = Controls(self.app, self, board.server)
        self.coach = Coach(self.app, self.play, self)
        self.play.review = None if self.occasion.first_lesson else self.coach.review
        self._ideas = Ideas(self.app.store, board)
        self._spin: tuple[Tile, int] | None = None
        self._pointed_at: Tile | None = None
        self._dismissed: set[str] = set()  # the texts of the remarks that the player has closed

    def _new_viewport(self, *, turned: bool) -> Viewport:
        board = self.state.board
        viewport = Viewport(
            geometry_of(board, turned=True) if turned else geometry_of(board), dp(1)
        )
        viewport.restore(self.game.view)
        return viewport

    def build(self) -> Widget:
        if self.game is not self._game_shown:
            self._load_board()
        app, navigator = self.app, self.app.navigator
        may_turn = (navigator.wide or navigator.tablet) and not self.occasion.first_lesson
        turned = may_turn and is_larger_turned(
            geometry_of(self.state.board), *board_room(navigator)
        )
        if turned != self.viewport.geometry.turned:
            self.viewport = self._new_viewport(turned=turned)
            self.coach.forget()  # it has named directions as they were seen
        self._night = night = self._glows
        theme.wear(self.hue, won=night)
        self.board = BoardView(
            self.controls,
            self.state,
            self.viewport,
            app.settings,
            self._viewed,
            hue=self.hue,
            won=night,
        )
        self._noted: object = None
        self._make_tools()
        if self.occasion.first_lesson:
            tools = self.play.tools()[0], Button(_("Skip"), app.back, "plain")
            self.frame = Frame(app, self.occasion.titles(), self.board, tools)
        else:
            figures = None if night else self.figures()
            self.frame = Frame(
                app, self.titles(), self.board, [], figures, self.menu, self.play.pause
            )
        self._dusk = Dusk(self.frame, self.board, theme.night(self.hue))
        self._dusk.show(float(night))
        self._overview: Overview | None = None
        self.refresh()
        return self.frame

    def _make_tools(self) -> None:
        self.play.make_tools()
        self.hint_tool = Tool("hint", _("Hint"), self.hint)
        self._lock_tool = Tool("lock", _("Lock"), partial(self._toggle_mode, "lock"))
        self._marks_tool = Tool(panels.MARKS, _("Marks"), partial(self._toggle_mode, "mark"))
        self._what_if_tool = Tool(panels.WHAT_IF, _("What if"), self.suppose)
        self._verdicts = (
            Tool("close", _("Go back"), self.go_back),
            Tool("check", _("Keep"), self.keep),
        )
        for tool in self._verdicts:
            tool.show_on(True, theme.colours.what_if)

    def enter(self) -> None:
        self.occasion.on_enter()
        if self.app.settings.sounds and not self._sounds:
            self._sounds = Player(self.app.device.data_dir() / "sounds", sounds.RECIPES)

    def seen(self, sight: Sight) -> None:
        self.play.pause.follow(sight)
        if sight is not Sight.CLEAR and self.viewport.zooms and not self.game.started:
            self.slot.save()  # for the view: a stopped clock saves nothing by itself

    def leave(self) -> None:
        theme.wear(None)
        self.occasion.on_leave()

    def new_day(self) -> None:
        """Nothing here depends on the date, and a rebuild would disturb the game."""

    def back(self) -> bool:
        return self.coach.dismiss()

    # What shows

    def titles(self) -> tuple[str, str]:
        return names.titles(self.game, *self.occasion.titles())

    def figures(self) -> Figures:
        turns, par = names.turns(self.game.history.count), self.game.par
        if self.viewport.large and not (self.app.navigator.wide or self.app.navigator.tablet):
            par = None  # the map needs its room in the header
        line = " · ".join((turns, _("par {par}").format(par=par))) if par else turns
        return self.play.clock_text(), "" if self.game.revealed else line

    def show_figures(self) -> None:
        self.frame.show_figures(self.figures())

    def summary(self) -> str:
        turns, par = names.turns(self.game.history.count), self.game.par
        return _("{turns}, par {par}").format(turns=turns, par=par) if par else turns

    def menu(self) -> list[MenuItem]:
        items, viewport = self.play.menu(), self.viewport
        if self.slot.in_play and not self.play.pause.paused:
            if self.state.what_if:  # Go back and Keep have its place in the toolbar
                items.append(("hint", _("Hint"), self.hint))
            if viewport.zoomed_in:
                items.append(("zoom-out", _("See the whole board"), self.see_all))
            elif viewport.zooms:
                items.append(("zoom-in", _("Zoom in"), self._zoom_to_play))
            if viewport.zooms:
                items.append(("target", _("Find a loose end"), self.next_loose_end))
            items.append(("check", _("Check my locks"), self.coach.check))
            items.append((panels.SOLUTION, _("Show the solution"), self.coach.offer_solution))
            if not self._has_tools:
                items.append((panels.MARKS, _("Show marks and What if"), self._offer_tools))
        elif self.play.over and self.game.started:
            items.append(("clock", _("Review"), self.coach.review))
        items.append(("copy", _("Copy this board’s ID"), self._copy))
        if self.app.device.is_phone:
            items.append(("share", _("Share this board"), self._share))
        return [
            *items,
            ("help", _("How to play"), partial(self.app.visit, "help")),
            ("settings", _("Settings"), partial(self.app.visit, "settings")),
        ]

    def refresh(self) -> None:
        if self._night != self._glows and not self.play.celebrating:
            self.rebuild()
            return
        self.show_figures()
        self.play.refresh_tools()
        state, settings, remark = self.state, self.app.settings, self._remark()
        pointer = Highlight(focus=[self._pointed_at]) if self._pointed_at else NOTHING
        shown = NetState(remark.position) if remark and remark.position else state
        scene = texels(
            shown,
            remark.highlight if remark else pointer,
            faults=settings.faults,
            tint_groups=settings.tint_groups,
            cursor=self.controls.cursor if self.controls.cursor_shown else None,
        )
        self.board.show(shown, scene, self._spin)
        self._spin = None
        self._show_words(remark)
        self._show_tools()
        if self._overview:
            self._overview.show(state.position)

    def _remark(self) -> Remark | None:
        """What there is to say about the board, if anything."""
        if self.coach.remark or self.game.solved:
            return self.coach.remark
        taught, ideas = self.occasion.remark(self.state.position), self._ideas.remarks()
        for remark in taught, advice.unfinished_look(self.state), *ideas:
            if remark and remark.text not in self._dismissed:
                self._ideas.note_shown(remark)
                return remark
        return None

    def _show_words(self, remark: Remark | None) -> None:
        over = self.play.over
        noted = remark, over, self.coach.next_step(), self.coach.depth
        if noted == self._noted:
            return
        self._noted = noted
        card = self._card(remark) if remark else None
        self.frame.show_note(None if over else card)
        self.frame.show_panel((card or self._result()) if over else None)

    def _card(self, remark: Remark) -> Widget:
        if self.coach.remark:
            return self.coach.card()
        if self.occasion.first_lesson:
            return RemarkCard(remark)
        return RemarkCard(remark, IconButton("close", partial(self._dismiss, remark), _("Close")))

    def _result(self) -> Widget:
        self.play.suggestion = None
        if technique := names.drill_for(self.game):
            text = _("Practise: {name}").format(name=names.technique_name(technique))
            self.play.suggestion = text, partial(self.app.visit, "drill", technique)
        return self.occasion.result(self.play)

    def _show_tools(self) -> None:
        self.controls.tune(self.board.gestures)
        if self.occasion.first_lesson:
            return
        own = [self._lock_tool, self.hint_tool]
        if self.state.what_if:
            own = [self._lock_tool, self._marks_tool, *self._verdicts]
        elif self._has_tools:
            own = [self._lock_tool, self._marks_tool, self._what_if_tool, self.hint_tool]
        self.frame.tools.show(self.play.tools(*own))
        self._lock_tool.show_on(self.mode == "lock")
        self._marks_tool.show_on(self.mode == "mark")
        self.hint_tool.show_on(self.coach.shown_hint is not None)
        # In the middle of a story the card has no button that plays the hint, so this one says so.
        self.hint_tool.label.text = _("Turn it") if self.coach.mid_story else _("Hint")

    def _viewed(self) -> None:
        self._game_shown.view = self.viewport.view
        self.controls.tune(self.board.gestures)
        if self.viewport.zoomed_in and self.viewport.large and not (self._overview or self._night):
            self._add_overview()
        if self._overview:
            self._overview.show_view()

    def _add_overview(self) -> None:
        """Gives a large board a map once it does not all show: in the header, or under it."""
        navigator = self.app.navigator
        roomy = navigator.wide and navigator.tall
        side = 200 if roomy else 72 if navigator.wide else 48
        self._overview = Overview(self.viewport, side, self.board.look_at)
        self._overview.show(self.state.position)
        if roomy:
            self.frame.head.add(Row(stretch(), self._overview, stretch(), padding=(0, 16)))
        else:
            self.frame.add_to_header(self._overview)

    def changed(self) -> None:
        if self.game is not self._game_shown:  # the next build begins afresh
            return
        self._pointed_at = None
        self.frame.hold_board(for_good=not self.coach.remark)
        self.coach.follow()
        self._ideas.put_away()
        gained = np.count_nonzero(self.state.position.lit & ~self.board.state.position.lit)
        if gained and not (self.game.solved or self.app.settings.reduced_motion):
            Clock.schedule_once(partial(self._ink_runs, int(gained)), MEETS)
        if self.viewport.zoomed_in:
            self._keep_in_view(rules.tiles_changed(self.board.state, self.state))

    def _keep_in_view(self, tiles: list[Tile]) -> None:
        """An undo must not happen out of sight."""
        if tiles and not any(self.viewport.shows(self.board.point_of(tile)) for tile in tiles):
            self.show_tile(tiles[0], centred=True)

    def celebrate(self) -> None:
        self.see_all()
        if self.game.revealed:
            self.play.celebrated()
        else:
            self._sound("net-win")
            self.board.win(self._darken, self._show_result)

    def _show_result(self) -> None:
        self.play.celebrated()
        if not self.app.settings.reduced_motion:
            self.frame.fade_in()

    def _darken(self, share: float) -> None:
        self._dusk.show(share)
        self.frame.fade_out(share)

    def _ink_runs(self, tiles: int, _seconds: float) -> None:
        self._sound(sounds.for_ink(tiles))
        self.app.vibrate()

    def _star_landed(self, number: int) -> None:
        self._sound(f"net-star-{number}")
        self.app.vibrate()

    def show_tile(self, tile: Tile, *, centred: bool = False) -> None:
        self.board.reveal(tile, centred=centred)

    def show_closely(self, tile: Tile, *, centred: bool = False) -> None:
        if too_small := self.viewport.too_small:
            self.board.zoom(self.viewport.comfortable / self.viewport.scale)
        self.show_tile(tile, centred=centred or too_small)

    def show_cursor(self) -> None:
        self.show_tile(self.controls.cursor)
        self.refresh()

    # Moves

    def turn(self, tile: Tile, steps: int) -> None:
        self.controls.cursor = tile
        if self.state.locked(tile) and self.slot.in_play:
            self.board.shake(tile)
        elif objection := self.occasion.objection(self.state.position, tile, steps):
            self.board.shake(tile)
            self.app.toast(objection)
        elif steps and self.state.cables(tile):
            self._spin = tile, steps
            self.move(rules.turn(tile, steps), "net-turn")

    def toggle_lock(self, tile: Tile) -> None:
        self.controls.cursor = tile
        hint = self.coach.shown_hint
        if hint and self.coach.shows_goal_of(tile):  # it is locked as it shows
            self.move(
                f"{advice.hinted_move(self.state, hint)};{rules.toggle_lock(tile)}", "net-lock"
            )
        elif self.coach.disguises(tile):  # it would be locked in a position that does not show
            self.board.shake(tile)
        elif self.state.cables(tile):
            self.move(rules.toggle_lock(tile), "net-lock")

    def takes_tap(self, tile: Tile) -> bool:
        return self.play.running and self.coach.takes_tap(tile)

    def tap_to_lock(self, tile: Tile) -> None:
        """A hint's ring invites a tap, which must not lock the tile as it wrongly lies."""
        if self.coach.wants_turned(tile):
            self.turn(tile, 1)
        else:
            self.toggle_lock(tile)

    def mark(self, tile: Tile, side: int, cable: bool | None) -> None:
        cell, board = self.state.cell(tile), self.state.board
        closed = board.walls.item(cell) | self.viewport.geometry.outer_sides.item(cell)
        if self.state.marked(tile, side) is not cable and not side & closed:
            self.move(rules.mark(tile, side, cable), "net-lock")

    def move(self, move: str, sound: str) -> None:
        if self.slot.in_play and self.play.running:
            self._sound(sound)
            self.play.move(with_chores(self.state, move, self.app.settings))

    def suppose(self) -> None:
        if not self.state.what_if:
            self.play.move(rules.SUPPOSE)
            self._tip(_("Set a tile as you suppose it, and follow it up"))

    def go_back(self) -> None:
        if what_if := self.state.what_if:
            self.play.move(rules.GO_BACK)
            self.show_tile(what_if.first or self.controls.cursor)
            if what_if.first and not what_if.side:
                self._tip(_("Red dashes show the position that failed"))

    def keep(self) -> None:
        if self.state.what_if:
            self.play.move(rules.KEEP)

    def hint(self) -> None:
        if not self.occasion.first_lesson:
            self.coach.hint(self.controls.cursor)

    # The other buttons, and keys

    def zoom_in(self) -> None:
        self.board.zoom(ZOOM_STEP)

    def zoom_out(self) -> None:
        self.board.zoom(1 / ZOOM_STEP)

    def see_all(self) -> None:
        self.board.zoom(0)

    def _zoom_to_play(self) -> None:
        """From the whole board to a size for fingers, where the player last was."""
        self.board.zoom(max(self.viewport.comfortable / self.viewport.scale, ZOOM_STEP))
        if not self.viewport.wrap:
            self.show_tile(self.controls.cursor, centred=True)

    def next_loose_end(self) -> None:
        """The next after the cursor, in the order of the ID."""
        loose = np.flatnonzero(self.state.position.loose_ends)
        if loose.size:
            after = np.searchsorted(loose, self.state.cell(self.controls.cursor), "right")
            tile = self.state.board.topology.place(loose[after % loose.size])
            self.controls.cursor = self._pointed_at = tile
            self.show_closely(tile, centred=True)
            self.refresh()

    def key(self, key: Key) -> bool:
        if self.coach.key(key) or self.play.key(key):
            return True
        if key.ctrl and key.name == "c":
            self._copy()
            return True
        if key.ctrl or self.play.pause.paused or not self.slot.in_play:
            return False
        actions = {"plus": self.zoom_in, "minus": self.zoom_out, "j": self.next_loose_end}
        if not self.occasion.first_lesson:
            actions |= {
                "h": self.hint,
                "c": self.coach.check,
                "m": partial(self._toggle_mode, "mark"),
            }
            actions |= {"i": self.suppose, "b": self.go_back, "k": self.keep}
        if key.name not in actions:
            return self.controls.key(key)
        actions[key.name]()
        return True

    def _toggle_mode(self, mode: Mode) -> None:
        self.mode = "turn" if self.mode == mode else mode
        if self.mode == "mark":
            self._tip(_("Stroke across a side: once for a cable, again for none"))
        self._show_tools()

    def _tip(self, text: str) -> None:
        """Says how a tool works, the first time that it is taken up on this screen."""
        if text not in self._tips_given:
            self._tips_given.add(text)
            self.app.toast(text)

    def _offer_tools(self) -> None:
        self.app.change(thinking_tools=True)
        self._show_tools()

    def _dismiss(self, remark: Remark) -> None:
        self._dismissed.add(remark.text)
        self.frame.free_board()
        self.refresh()

    def _sound(self, name: str) -> None:
        if self._sounds and self.app.settings.sounds:
            self._sounds.effect(name)

    def _copy(self) -> None:
        self.app.device.copy(self.game.board)
        self.app.toast(_("Copied"))

    def _share(self) -> None:
        if not self.app.device.share(self.game.board, self.titles()[0]):
            self.app.toast(_("Copied"))
