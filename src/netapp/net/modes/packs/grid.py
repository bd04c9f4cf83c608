"""One pack's boards, a page at a time, so that millions cost no more than a few."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise, starmap

import numpy as np
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _, number
from netapp.net.board.painter import picture
from netapp.net.modes.packs.shelf import Progress, Shelf
from netapp.net.play.opening import brought_slot
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import NetState
from netapp.store.records import fingerprint
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.page import Page, caption
from netapp.ui.screens.play import Play
from netapp.ui.screens.reasons import reason_for
from netapp.ui.widgets.buttons import Action, Button, Entry, IconButton, Pressable
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Column, Row, grid
from netapp.ui.widgets.paint import Rounded, backdrop, middle
from netapp.ui.widgets.progress import Bar
from netapp.ui.widgets.text import Text, paragraph
from netcore import Board, Grade, Pack, Position, Verdict

PAGE = 20
LARGEST_PICTURE = 30  # tiles a side; a larger board would be a grey blur
_MOST_SECTIONS = 100  # in the list of them; the others are reached by a board's number
_LONGEST_TEXT = 500  # characters that are shown of a maker's words
PROVEN = Grade.EASY, Grade.MEDIUM, Grade.HARD


class Pips(Widget):
    """One, two or three dots, for easy, medium and hard."""

    def __init__(self, grade: Grade) -> None:
        super().__init__(size_hint=(None, None), size=(dp(19), dp(5)), pos_hint={"center_y": 0.5})
        level = PROVEN.index(grade) + 1 if grade in PROVEN else 0
        colours = theme.colours
        self._dots = [Rounded(colours.soft if n < level else colours.lines, 2.5) for n in range(3)]
        for dot in self._dots:
            self.canvas.add(dot)
        self.bind(pos=self._follow)

    def _follow(self, *_: object) -> None:
        for place, dot in enumerate(self._dots):
            dot.place(self.x + place * round(dp(7)), self.y, self.height, self.height)


class Thumbnail(Widget):
    """A square as wide as it is given, with the board painted to fit."""

    def __init__(self, position: Position, *, ticked: bool = False) -> None:
        super().__init__(size_hint_y=None, size=(0, 0))
        self._position, self._side = position, 0
        self._face = Widget(size=(0, 0))
        self._tick = Icon("check", 14, theme.colours.card)
        self._tick.size = dp(22), dp(22)
        backdrop(self._tick, theme.colours.server, 11)
        if ticked:
            self.add_widget(self._tick)
        self._paint_soon = Clock.create_trigger(self._paint)  # once the layout has settled
        self.bind(width=self._resized, pos=self._follow)

    def _resized(self, *_: object) -> None:
        self.height = self.width
        self._paint_soon()

    def _paint(self, _seconds: float) -> None:
        side, board = int(self.width / dp(1)), self._position.board
        if side != self._side and side > 8:
            self._side = side
            self.remove_widget(self._face)
            if max(board.width, board.height) <= LARGEST_PICTURE:
                self._face = picture(self._position, side)
            else:
                size = f"{board.width}×{board.height}"
                self._face = Text(size, 14, theme.colours.soft, align="center")
                self._face.width = self.width
            self.add_widget(self._face, index=len(self.children))
        self._follow()

    def _follow(self, *_: object) -> None:
        (x, y), face = middle(self), self._face
        face.pos = round(x - face.width / 2), round(y - face.height / 2)
        self._tick.pos = self.x + self.width - dp(18), self.y + self.height - dp(18)


class Cell(Pressable):
    """A board in the grid. A solved one shows its solution and a tick; the next one is ringed."""

    def __init__(
        self, index: int, board: Board, verdict: Verdict, play: Action, *, solved: bool, due: bool
    ) -> None:
        self.solved = solved
        position = Position(board, verdict.solution if solved else None)
        colour = theme.colours.server if due else theme.colours.ink
        label = Text(str(index + 1), 14, colour, bold=True)
        pips = Pips(verdict.grade) if index + 1 < 10_000 else None  # a long number needs the room
        foot = Row(label, pips, spacing=2, padding=(3, 0))
        name = _("Board {number}").format(number=number(index + 1))
        column = Column(Thumbnail(position, ticked=solved), foot, spacing=4)
        super().__init__(play, column, name=name, padding=(7, 8, 7, 6), card=True)
        if due:
            backdrop(self, theme.colours.server, CARD_RADIUS, stroke=2)


def title_of(progress: Progress) -> str:
    return progress.title if progress.path else _("Starter pack")


def tally(solved: int, count: int) -> str:
    return _("{solved} of {count} solved").format(solved=number(solved), count=number(count))


def pack_screen(
    app: NetApp, slot: Slot[NetState], progress: Progress, place: int, onward: Action
) -> NetScreen:
    def titles() -> tuple[str, str]:
        return _("Board {number}").format(number=number(place + 1)), title_of(progress)

    def result(play: Play[NetState]) -> Widget:
        solved = progress.solved(app.records.solved_boards())
        return play.result(standing=tally(len(solved), progress.count))

    return NetScreen(app, slot, Occasion(titles, onward=onward, result=result))


class GridScreen(Page):
    def __init__(self, app: NetApp, pack: Pack, progress: Progress) -> None:
        super().__init__(app)
        self._pack, self._progress, self._shelf = pack, progress, Shelf(app.store)
        self._first: int | None = None  # of the page; None shows the page of the board that is due
        self._due: int | None = None
        self._columns = 4

    def build(self) -> Widget:
        width, height = (side / dp(1) for side in self.app.navigator.size)
        on_its_side = width >= 760 and height < 560
        self._columns = 10 if on_its_side else 5 if width >= 560 else 4
        self.widest = 940 if on_its_side else 640
        return super().build()

    def title(self) -> str:
        return title_of(self._progress)

    def actions(self) -> Iterator[Widget]:
        if len(self._sections) > 1:
            yield IconButton("list", self._list_sections, _("Sections"))
        if len(self._pack) > PAGE:
            yield IconButton("target", self._ask_for_number, _("Go to a board"))

    def content(self) -> Iterator[Widget]:
        progress, records = self._progress, self.app.records.solved_boards()
        self._due = progress.next_unsolved(records, progress.place)
        if self._first is None:
            self._first = (progress.place if self._due is None else self._due) // PAGE * PAGE
        places = range(self._first, min(self._first + PAGE, progress.count))
        try:
            boards: Widget = Column(*self._in_sections(places, self._cells(places, records)))
        except (ValueError, OSError) as error:
            boards = paragraph(_("These boards cannot be read.") + " " + reason_for(error))
        solved = len(progress.solved(records))
        span = f"{number(places[0] + 1)} – {number(places[-1] + 1)}"
        lines = [Text(tally(solved, progress.count), 15, bold=True)]
        if progress.count > PAGE:
            lines.append(Text(span, 14, theme.colours.soft, align="right").snug())
        heading = Row(*lines) if progress.count < 10_000 else Column(*lines, spacing=2)
        yield Column(heading, Bar(solved / progress.count), spacing=8, padding=(2, 0, 2, 4))
        yield boards

    def footer(self) -> Widget:
        if self._due is None:
            play = Button(_("All solved"), self.app.back, icon="check")
        else:
            text = _("Play board {number}").format(number=number(self._due + 1))
            play = Button(text, partial(self._play, self._due), "primary")
        if len(self._pack) <= PAGE:
            return play
        earlier = IconButton("back", partial(self._turn, -1), _("Previous page"), card=True)
        later = IconButton("forward", partial(self._turn, 1), _("Next page"), card=True)
        for button, way in (earlier, -1), (later, 1):
            button.at_least(52)
            button.width, button.enabled = dp(56), self._can_turn(way)
        return Row(earlier, play, later, spacing=8)

    def key(self, key: Key) -> bool:
        way = {"pageup": -1, "pagedown": 1}.get(key.name)
        if way:
            self._turn(way)
        return bool(way)

    @cached_property
    def _sections(self) -> list[tuple[str, range]]:
        """Each run of boards with its section's name. A calendar's sections take turns: no runs."""
        pack = self._pack
        with suppress(ValueError, OSError):  # damage is reported on the pages that it spoils
            if pack.texts and np.isnat(pack.dates).all():
                starts = [
                    0,
                    *(np.flatnonzero(pack.sections[1:] != pack.sections[:-1]) + 1).tolist(),
                ]
                runs = pairwise([*starts, len(pack)])
                return [(pack.sections[start], range(start, end)) for start, end in runs]
        return [("", range(len(pack)))]

    def _in_sections(self, places: range, cells: list[Cell]) -> Iterator[Widget]:
        for name, run in self._sections:
            shown = [cell for place, cell in zip(places, cells, strict=True) if place in run]
            if shown and name:
                yield caption(name)
            if shown and run[0] in places and (text := self._pack.texts.get(name)):
                yield Row(paragraph(text[:_LONGEST_TEXT], 14, soft=True), padding=(6, 0))
            if shown:
                yield grid(shown, self._columns)

    def _list_sections(self) -> None:
        def entry(name: str, run: range) -> Widget:
            show = self.app.closing_sheet(partial(self._show_page_of, run[0]))
            count = tally(sum(place in run for place in solved), len(run))
            return Entry(name[:_LONGEST_TEXT] or "–", show, count, card=False)

        solved = self._progress.solved(self.app.records.solved_boards())
        self.app.sheet("", *starmap(entry, self._sections[:_MOST_SECTIONS]))

    def _show_page_of(self, place: int) -> None:
        self._first, self.scroller = place // PAGE * PAGE, None
        self.rebuild()

    def _cells(self, places: range, records: set[str]) -> list[Cell]:
        progress = self._progress
        boards = {place: self._pack[place] for place in places}
        prints = {place: fingerprint(board.id) for place, board in boards.items()}
        solved = {place: board for place, board in prints.items() if board in records}
        if not solved.items() <= progress.met.items():  # they were solved outside this pack
            progress.met |= solved
            self._shelf.keep(progress)
            self._due = progress.next_unsolved(records, progress.place)
        return [
            Cell(
                place,
                board,
                self._pack.verdict(place),
                partial(self._play, place),
                solved=place in solved,
                due=place == self._due,
            )
            for place, board in boards.items()
        ]

    def _can_turn(self, way: int) -> bool:
        return 0 <= (self._first or 0) + way * PAGE < len(self._pack)

    def _turn(self, way: int) -> None:
        if self._can_turn(way):
            self._show_page_of((self._first or 0) + way * PAGE)

    def _ask_for_number(self) -> None:
        from netapp.ui.widgets.field import Field

        def go() -> None:
            digits = "".join(field.text.replace(",", "").split())
            if digits.isdecimal() and 1 <= int(digits) <= len(self._pack):
                self.app.close_sheet()
                self._play(int(digits) - 1)
            else:
                self.app.toast(wanted)
                field.focus()

        wanted = _("A number from 1 to {count}").format(count=number(len(self._pack)))
        field = Field("", go, placeholder=wanted, limit=20)
        field.input.input_type = "number"
        self.app.sheet(_("Go to a board"), field, Button(_("Play"), go, "primary"))
        field.focus()

    def _play(self, place: int) -> None:
        """From the grid, or in place of the board before."""
        progress, app = self._progress, self.app
        try:
            board = self._pack[place]
            slot = brought_slot(app, board, self._pack.verdict(place))
            screen = pack_screen(app, slot, progress, place, partial(self.go_on, place))
        except (ValueError, OSError) as error:  # it is damaged, too large or impossible
            self._move_to((place + 1) % progress.count)  # so that Play gets past it
            self._return()
            app.notice(
                _("Board {number} cannot be played").format(number=place + 1), reason_for(error)
            )
        else:
            progress.met[place] = fingerprint(board.id)
            self._move_to(place)
            (app.open if app.screen is self else app.replace)(screen)

    def go_on(self, place: int) -> None:
        due = self._progress.next_unsolved(self.app.records.solved_boards(), place + 1)
        if due is None:
            self._return()
            self.app.toast(_("You have solved the whole pack!"))
        else:
            self._play(due)

    def _move_to(self, place: int) -> None:
        if place // PAGE * PAGE != self._first:
            self.scroller = None
        self._progress.place, self._first = place, None
        self._shelf.keep(self._progress)

    def _return(self) -> None:
        if self.app.screen is self:
            self.rebuild()
        else:
            self.app.navigator.go(self.app.navigator.stack[:-1])
