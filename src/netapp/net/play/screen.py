"""A game of Net: makes the moves that the controls ask for, and shows the state."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net import names, rules
from netapp.net.board.geometry import geometry_of
from netapp.net.board.painter import look_named
from netapp.net.board.scene import NOTHING, Highlight, texels
from netapp.net.board.view import BoardView
from netapp.net.board.viewport import Viewport
from netapp.net.play import advice, panels
from netapp.net.play.advice import Remark
from netapp.net.play.assists import with_chores
from netapp.net.play.coach import Coach
from netapp.net.play.controls import Controls, Mode
from netapp.net.play.panels import Overview, RemarkCard, Switch, Switches
from netapp.net.rules import NetState, Tile
from netapp.store.game import TimedGame
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Frame, MenuItem
from netapp.ui.screens.play import Play
from netapp.ui.sound import synth
from netapp.ui.sound.player import Player
from netapp.ui.widgets.bars import Stat
from netapp.ui.widgets.buttons import FINGERTIP, Action, Button, Pressable, Tool
from netapp.ui.widgets.layout import Row, stretch
from netapp.ui.widgets.text import Text
from netcore import Position

ZOOM_STEP = 1.5
SOUNDS = {
    "net-turn": partial(synth.play, synth.triangle, "A4", 0.035, 0.14),
    "net-lock": partial(synth.play, synth.triangle, "E4 A3", 0.04, 0.2),
    "net-win": partial(synth.play, synth.triangle, "C5 E5 G5 C6 - - -", 0.09, 0.2),
}


@dataclass(frozen=True)
class Occasion:
    """What a board is played for: free play, a day, a level of the journey, a pack, the lesson."""

    titles: Callable[[], tuple[str, str]] = lambda: ("", "")  # in the language of the moment
    deal: Callable[[Play[NetState]], object] | None = None  # what New does
    onward: Action | None = None  # leaves a solved board
    remark: Callable[[Position], Remark | None] = lambda _position: None  # teaches, under the board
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
        self._meet_board()

    @property
    def game(self) -> TimedGame[NetState]:
        return self.slot.game

    @property
    def state(self) -> NetState:
        return self.slot.game.state

    @property
    def mode(self) -> Mode:
        locks = self.app.settings.tap_locks and not self.occasion.first_lesson
        return "mark" if self._marking else "lock" if locks else "turn"

    @property
    def _has_tools(self) -> bool:
        """Marks and what-ifs: a newcomer's screen stays calm until a board needs them."""
        details, position, hint = self.game.details, self.state.position, self.coach.shown_hint
        needed = details.get("grade") in ("hard", "guess") or details.get("tools")
        marked = position.marked_cables.any() or position.marked_gaps.any() or (hint and hint.marks)
        in_use = self._marking or self.state.what_if or marked
        return bool(needed or in_use or self.viewport.large or self.app.settings.thinking_tools)

    @property
    def _gone_back(self) -> bool:
        """Whether the last move left a failed position on the board."""
        history = self.game.history
        last = history.moves[history.cursor - 1] if history.cursor else None
        return last == rules.GO_BACK and bool(self.state.failed)

    def _meet_board(self) -> None:
        self._game_shown = self.game
        self.viewport = Viewport(geometry_of(self.state.board), dp(1))
        self.viewport.restore(self.game.view)
        self.controls = Controls(self.app, self, self.state.board.server)
        self.coach = Coach(self.app, self.play, self)
        self.play.review = self.coach.review
        self._marking = False
        self._spin: tuple[Tile, int] | None = None
        self._pointed_at: Tile | None = None
        self._dismissed: str | None = None  # the text of a remark that the player has closed

    def build(self) -> Widget:
        if self.game is not self._game_shown:
            self._meet_board()
        app, large = self.app, self.viewport.large
        self.board = BoardView(self.controls, self.state, self.viewport, app.settings, self._viewed)
        self._switches = Switches()
        self._tip = Text("", 13, theme.colours.soft, align="center", wrap=True)
        self._noted: object = None
        self._overview: Overview | None = None
        self.hint_tool = Tool("hint", _("Hint"), self.hint)
        tools = self.play.make_tools(self.hint_tool)
        if self.occasion.first_lesson:
            skip = Button(_("Skip"), app.back, "plain")
            self.frame = Frame(app, self.occasion.titles(), self.board, [tools[0], skip])
        else:
            parts = self.titles(), self.board, tools, self.figures(), self.menu, self.play.pause
            self.frame = Frame(app, *parts, switches=self._switches, large=large)
        if large:
            self._add_overview()
        self.refresh()
        return self.frame

    def _add_overview(self) -> None:
        """Beside a large board's figures: the count of loose ends, and the map."""
        navigator, frame = self.app.navigator, self.frame
        self._loose_ends = Stat(_("loose ends"), size=18)
        self._loose_ends.value.colour.rgba = theme.colours.hint
        find = Pressable(self.next_loose_end, self._loose_ends, name=_("Loose end"))
        find.size_hint_min_x = dp(FINGERTIP)
        beside = navigator.wide and navigator.tall  # a tablet has room under them
        side = 150 if beside else 96 if min(navigator.size) > dp(600) else 60
        self._overview = Overview(self.viewport, side, self.board.look_at)
        frame.head.add(Row(find, None if beside else self._overview))
        if beside:
            frame.head.add(Row(stretch(), self._overview, stretch(), padding=(0, 10)))

    def enter(self) -> None:
        self.occasion.on_enter()
        if self.app.settings.sounds and not self._sounds:
            self._sounds = Player(self.app.device.data_dir() / "sounds", SOUNDS)

    def seen(self, sight: Sight) -> None:
        self.play.pause.follow(sight)
        if sight is not Sight.CLEAR and self.viewport.zooms and not self.game.started:
            self.slot.save()  # for the view: a stopped clock saves nothing by itself

    def leave(self) -> None:
        self.occasion.on_leave()

    def back(self) -> bool:
        return self.coach.dismiss()

    # What shows

    def titles(self) -> tuple[str, str]:
        return names.titles(self.game, *self.occasion.titles())

    def figures(self) -> dict[str, str]:
        if self.occasion.first_lesson:
            return {}
        turns, par = "–" if self.game.revealed else str(self.game.history.count), self.game.par
        counts = {_("turns"): turns, _("par"): str(par or "–")}
        if self.viewport.large:
            name = _("par {par}").format(par=par) if par else _("turns")
            counts = {name: turns, _("locked"): str(np.count_nonzero(self.state.position.locks))}
        return self.play.time_figure() | counts

    def show_figures(self) -> None:
        self.frame.show_figures(self.figures())

    def summary(self) -> str:
        turns, par = names.turns(self.game.history.count), self.game.par
        return _("{turns}, par {par}").format(turns=turns, par=par) if par else turns

    def menu(self) -> list[MenuItem]:
        items = self.play.menu()
        if self.slot.in_play:
            items += [
                ("check", _("Check my locks"), self.coach.check),
                (panels.SOLUTION, _("Show the solution"), self.coach.offer_solution),
            ]
        if self.slot.in_play and not self._has_tools:
            items.append((panels.MARKS, _("Show marks and What if"), self._show_tools))
        items.append(("copy", _("Copy this board’s ID"), self._copy))
        if self.app.device.is_phone:
            items.append(("share", _("Share this board"), self._share))
        return [
            *items,
            ("help", _("How to play"), partial(self.app.visit, "help")),
            ("settings", _("Settings"), partial(self.app.visit, "settings")),
        ]

    def refresh(self) -> None:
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
        label = self.coach.next_step()
        self.hint_tool.show(label or _("Hint"), theme.colours.hint if label else None)
        self._show_words(remark)
        self._show_switches()
        if self._overview:
            loose = np.count_nonzero(np.unpackbits(state.position.loose_ends))
            self._loose_ends.value.text = str(loose)
            self._overview.show(state.position)

    def _remark(self) -> Remark | None:
        """What there is to say about the board, if anything."""
        if self.coach.remark:
            return self.coach.remark
        remark = self.occasion.remark(self.state.position) or advice.unfinished_look(self.state)
        return remark if remark and remark.text != self._dismissed else None

    def _show_words(self, remark: Remark | None) -> None:
        if self.play.over:
            card = self.coach.card() if self.coach.remark else self.occasion.result(self.play)
            self.frame.show_note(None, tall=bool(self.coach.remark))
            self.frame.show_panel(card)
            self._noted = None
            return
        self.frame.show_panel(None)
        if remark is None:
            plain = self.mode == "turn" and not (self.state.what_if or self._gone_back)
            crowded = plain and self.viewport.large and not self.app.navigator.wide
            self.frame.show_note(None if crowded or self.game.solved else self._tip)
        elif remark != self._noted:
            self.frame.show_note(self._card(remark), tall=True)
        self._noted = remark

    def _card(self, remark: Remark) -> Widget:
        if self.coach.remark:
            return self.coach.card()
        if self.occasion.first_lesson:
            return RemarkCard(remark)
        return RemarkCard(remark, *self.coach.buttons(remark, partial(self._dismiss, remark)))

    def _show_switches(self) -> None:
        settings, viewport, mode = self.app.settings, self.viewport, self.mode
        ink, violet = theme.colours.ink, look_named("ink").what_if
        way = "clockwise" if settings.tap_clockwise else "anticlockwise"
        switches = [
            Switch(way, _("Direction"), self._reverse),
            Switch("lock", _("Lock"), self._toggle_locking, ink if mode == "lock" else None),
        ]
        if has_tools := self._has_tools:
            lit = ink if mode == "mark" else None
            switches.append(Switch(panels.MARKS, _("Marks"), self._toggle_marking, lit))
        if self.state.what_if:
            switches.append(Switch("undo", _("Go back"), self.go_back, violet))
            switches.append(Switch("check", _("Keep"), self.keep, violet))
        elif has_tools:
            span = 1 if viewport.zooms else 2  # Go back and Keep then push no other button aside
            switches.append(Switch(panels.WHAT_IF, _("What if"), self.suppose, span=span))
        if viewport.zooms and has_tools:  # the row has room for only one more
            whole = Switch("zoom-out", _("See all"), self.see_all)
            closer = Switch("zoom-in", _("Closer"), self._zoom_to_play)
            switches.append(whole if viewport.zoomed_in else closer)
        elif viewport.zooms:
            switches += [
                Switch("zoom-out", _("Farther"), self.zoom_out, None, viewport.zoomed_in),
                Switch("zoom-in", _("Closer"), self.zoom_in, None, viewport.can_zoom_in),
            ]
        self._switches.show(switches)
        self.controls.tune(self.board.gestures)
        self._tip.text = advice.tip(mode, self.state, settings, viewport, self._gone_back)

    def _viewed(self) -> None:
        self._game_shown.view = self.viewport.view
        self._show_switches()
        if self._overview:
            self._overview.show_view()

    def changed(self) -> None:
        if self.game is not self._game_shown:  # the next build begins afresh
            return
        self._pointed_at = None
        self.frame.hold_board()
        self.coach.follow()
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
            self.board.wave(self.play.celebrated)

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
        elif steps and self.state.cables(tile):
            self._spin = tile, steps
            self.move(rules.turn(tile, steps), "net-turn")

    def toggle_lock(self, tile: Tile) -> None:
        self.controls.cursor = tile
        if self.coach.shows_goal_of(tile):
            self.coach.play_hint()
        elif self.coach.disguises(tile):  # it would be locked in a position that does not show
            self.board.shake(tile)
        elif self.state.cables(tile):
            self.move(rules.toggle_lock(tile), "net-lock")

    def tap_to_lock(self, tile: Tile) -> None:
        """A hint's ring invites a tap, which must not lock the tile as it wrongly lies."""
        if self.coach.wants_turned(tile) and not self.coach.shows_goal_of(tile):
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

    def go_back(self) -> None:
        if what_if := self.state.what_if:
            self.play.move(rules.GO_BACK)
            self.show_tile(what_if.first or self.controls.cursor)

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
            actions |= {"h": self.hint, "c": self.coach.check, "m": self._toggle_marking}
            actions |= {"i": self.suppose, "b": self.go_back, "k": self.keep}
        if key.name not in actions:
            return self.controls.key(key)
        actions[key.name]()
        return True

    def _reverse(self) -> None:
        self.app.change(tap_clockwise=not self.app.settings.tap_clockwise)
        self._show_switches()

    def _toggle_locking(self) -> None:
        self.app.change(tap_locks=self.mode != "lock")
        self._marking = False
        self.refresh()

    def _toggle_marking(self) -> None:
        self._marking = not self._marking
        self.refresh()

    def _show_tools(self) -> None:
        self.app.change(thinking_tools=True)
        self._show_switches()

    def _dismiss(self, remark: Remark) -> None:
        self._dismissed = remark.text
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
