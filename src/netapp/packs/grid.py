"""One pack's boards, a page at a time, so that millions cost no more than a few."""

from collections.abc import Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.app import NetApp
from netapp.i18n import _, number
from netapp.keys import Key
from netapp.net.opening import brought_slot
from netapp.net.rules import NetState
from netapp.net.screen import NetScreen, Occasion
from netapp.packs.parts import Cell, tally, title_of
from netapp.packs.shelf import Progress, Shelf
from netapp.play.records import fingerprint
from netapp.play.slot import Slot
from netapp.screens.page import Page
from netapp.screens.play import Play
from netapp.screens.reasons import reason_for
from netapp.widgets.buttons import Action, Button, IconButton
from netapp.widgets.layout import Column, Row, grid
from netapp.widgets.progress import Bar
from netapp.widgets.text import Text, paragraph
from netcore import Pack

PAGE = 20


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
        if len(self._pack) > PAGE:
            yield IconButton("target", self._ask_for_number, _("Go to a board"))

    def content(self) -> Iterator[Widget]:
        progress, records = self._progress, self.app.records.solved_boards()
        self._due = progress.next_unsolved(records, progress.place)
        if self._first is None:
            self._first = (progress.place if self._due is None else self._due) // PAGE * PAGE
        places = range(self._first, min(self._first + PAGE, progress.count))
        try:
            boards: Widget = grid(self._cells(places, records), self._columns)
        except (ValueError, OSError) as error:
            boards = paragraph(f"{_('These boards cannot be read.')} {reason_for(error)}")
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
            self._first, self.scroller = (self._first or 0) + way * PAGE, None
            self.rebuild()

    def _ask_for_number(self) -> None:
        from netapp.widgets.field import Field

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
