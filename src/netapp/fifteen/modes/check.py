"""Check a position: lay out a real puzzle, learn whether it can be solved, and see how."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import groupby

from kivy.uix.widget import Widget

from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.modes.classic import brought_screen
from netapp.fifteen.play.advice import best_way
from netapp.fifteen.play.guide import way_title
from netapp.fifteen.play.recording import along
from netapp.fifteen.play.screen import BoardScreen
from netapp.fifteen.play.sheets import ask_size, ask_text
from netapp.fifteen.rules import chosen_slot
from netapp.fifteen.words import _, listed, ngettext, spaced
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Frame
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.bars import Note
from netapp.ui.widgets.buttons import Button, IconButton, Tool
from netapp.ui.widgets.layout import Column
from netapp.ui.widgets.text import paragraph
from netcore import fifteen
from netcore.fifteen import Position, SavedGame, Solution

FOURTEEN_FIFTEEN = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"


class CheckScreen(BoardScreen):
    """Two taps swap two tiles. Once there is a `solution`, the board steps through that.

    Without a `position` it opens on the board in play, which is that of `playing` or of Classic.
    """

    hue = theme.nth_hue(4)

    def __init__(
        self, app: NetApp, position: Position | None = None, playing: Slot[Position] | None = None
    ) -> None:
        super().__init__(app)
        size, classic = chosen_slot(app.saves, app.settings.fifteen_size)
        self._playing = slot = playing or classic
        self.position = position or (slot.game.state if slot.in_play else Position.goal(size))
        self._reading = ""  # how the typed text was understood
        self.solution: Solution | None = None
        self.step = 0
        self._steps: list[Position] = []
        self._held: int | None = None  # the cell that was tapped first
        self._search = Task()

    def make_frame(self) -> Frame:
        app, titles = self.app, (_("Check a position"), spaced(self.position.size))
        self.board = Board(self.position, self._tapped, settings=self.tapping)
        figures = ("", "") if self.solution else None
        return Frame(app, titles, self.board, self.make_tools(), figures, self.menu)

    def make_tools(self) -> Iterable[Widget]:
        if self.solution:
            self._earlier = Tool("back", _("Previous"), partial(self._go, -1))
            self._later = Tool("forward", _("Next"), partial(self._go, 1))
            edit = Tool("swap", _("Change"), lambda: self._take(self.position))
            return edit, self._earlier, self._later, Tool("play", _("Play it"), self._play)
        self._solve = Tool("hint", _("Solve"), self.solve)
        resize = partial(ask_size, self.app, self.position, lambda s: self._take(Position.goal(s)))
        return (
            Tool("keyboard", _("Type"), self._ask_text),
            Tool("size", _("Size"), resize),
            Tool("swap", "14 – 15", partial(self._take, Position.parse(FOURTEEN_FIFTEEN))),
            self._solve,
        )

    def refresh(self) -> None:
        if self.solution:
            moves = self.solution.moves
            self.frame.show_figures((f"{self.step} / {len(moves)}", _("moves")))
            self._earlier.enabled, self._later.enabled = self.step > 0, self.step < len(moves)
            self.board.show(self._steps[self.step], Marks(move=moves[self.step : self.step + 1]))
            self.frame.show_note(self._about_solution(self.solution))
        else:
            held = () if self._held is None else (self.position.tiles[self._held],)
            self._solve.enabled = self._can_solve
            self.board.show(self.position, Marks(held))
            self.frame.show_note(self._verdict())

    def solve(self) -> None:
        if self._can_solve:
            work = partial(best_way, self.position, phone=self.app.device.is_phone)
            self._search.start(work, self._solved)
            self.refresh()

    def key(self, key: Key) -> bool:
        if self.solution and key.step:
            self._go(sum(key.step))
        return bool(self.solution and key.step)

    def enter(self) -> None:
        """It makes no sound."""

    def leave(self) -> None:
        super().leave()
        self._search.cancel()

    @property
    def _can_solve(self) -> bool:
        return self.position.solvable and not (self.position.solved or self._search.busy)

    def _take(self, position: Position, reading: str = "") -> None:
        self._search.cancel()
        self._reading = reading
        self.position, self.solution, self._held = position, None, None
        self.rebuild()

    def _tapped(self, cell: int) -> None:
        if self.solution:
            if any(after.gap == cell for after in self._steps[self.step + 1 : self.step + 2]):
                self._go(1)
            return
        if self._held is None:
            self._held = cell
        else:
            tiles, width = list(self.position.tiles), self.position.width
            tiles[cell], tiles[self._held] = tiles[self._held], tiles[cell]
            rows = (tiles[start : start + width] for start in range(0, len(tiles), width))
            self.position, self._held, self._reading = Position(rows), None, ""
            self._search.cancel()
        self.refresh()

    def _solved(self, solution: Solution) -> None:
        self.solution, self.step = solution, 0
        self._steps = along(self.position, solution.moves)
        if self._playing.in_play and self._playing.game.state == self.position:
            self._playing.mark_helped()
        self.rebuild()

    def _go(self, steps: int) -> None:
        self.step = min(max(self.step + steps, 0), len(self._steps) - 1)
        self.refresh()

    def _play(self) -> None:
        screen = brought_screen(self.app, SavedGame(self.position))
        screen.slot.mark_helped()  # its solution has been on show
        self.app.open(screen)

    def _verdict(self) -> Widget:
        if self._search.busy:
            return Note(_("Thinking…"), _("Looking for the shortest way."))
        if self.position.solved:
            advice = _("Tap two tiles to swap them, or type the numbers.")
            return Note(_("Lay out your puzzle"), self._reading + advice)
        count = self.position.inversions
        inversions = ngettext("{n} inversion", "{n} inversions", count)
        pairs = [IconButton("help", self._list_inversions, _("Inversions"))] if count else []
        if count % 2:
            text = _("{inversions}: an odd number. Two tiles would always be left swapped.")
            colour, title = theme.colours.server, _("It cannot be solved")
        else:
            text = _("{inversions}: an even number. Solve shows the way.")
            colour, title = theme.colours.hint, _("It can be solved")
        return Note(
            title, self._reading + text.format(inversions=inversions), *pairs, colour=colour
        )

    def _about_solution(self, solution: Solution) -> Widget:
        text = _("All in order.")
        if self.step < len(solution.moves):
            before, after = self._steps[self.step : self.step + 2]
            text = {
                "U": _("Slide {tile} up."),
                "D": _("Slide {tile} down."),
                "L": _("Slide {tile} left."),
                "R": _("Slide {tile} right."),
            }[solution.moves[self.step]].format(tile=after.tiles[before.gap])
        return Note(way_title(len(solution.moves), solution.shortest), text)

    def _list_inversions(self) -> None:
        width = self.position.width
        rule = _(
            "Slide the gap right, then down, and read the tiles row by row. An inversion is a pair "
            "with the larger number first."
        )
        lines = (
            _("{tile} before {others}").format(tile=tile, others=listed([p[1] for p in pairs]))
            for tile, pairs in groupby(self.position.inverted_pairs, lambda pair: pair[0])
        )
        corner = self.position.slide(self.position.gap // width * width + width - 1)
        order = " ".join(map(str, corner.slide(len(corner.tiles) - 1).tiles[:-1]))
        read = paragraph(_("Here they read {order}.").format(order=order), 15)
        listing = Column(*(paragraph(line, 15) for line in lines), spacing=4)
        done = Button(_("OK"), self.app.close_sheet, "primary")
        self.app.sheet(_("Inversions"), paragraph(rule, 15, soft=True), read, listing, done)

    def _ask_text(self) -> None:
        advice = _("Row by row, with / between the rows and 0 for the gap. A game ID will do too.")
        example = "8, 2, 0 / 4, 6, 1 / 3, 7, 5"
        ask_text(self.app, _("Type a position"), advice, example, _read, lambda r: self._take(*r))


def _read(text: str) -> tuple[Position, str]:
    """The position, and a sentence on how the text was understood."""
    position = fifteen.read_game(text).position
    numbers, highest = re.findall("[0-9]+", text), str(len(position.tiles))
    said = _("Read as a {size} board.")
    if highest in numbers and "0" not in numbers:
        said = _("Read as a {size} board, with {highest} for the gap.")
    return position, said.format(size=spaced(position.size), highest=highest) + " "
