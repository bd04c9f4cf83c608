"""Check a position: lay out a real puzzle, learn whether it can be solved, and see how."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby

from kivy.uix.widget import Widget

from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.modes.classic import brought_screen
from netapp.fifteen.play.advice import best_way
from netapp.fifteen.play.guide import way_title
from netapp.fifteen.play.sheets import ask_size
from netapp.fifteen.rules import size_of, spaced
from netapp.fifteen.words import _, listed, ngettext
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Frame
from netapp.ui.screens.reasons import reason_for
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.bars import Note
from netapp.ui.widgets.buttons import Button, IconButton, Tool
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import paragraph
from netcore import FormatError, fifteen
from netcore.fifteen import Position, SavedGame, Solution

FOURTEEN_FIFTEEN = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"


class CheckScreen(Screen):
    """Two taps swap two tiles. Once there is a `solution`, the board steps through that."""

    def __init__(self, app: NetApp, position: Position | None = None) -> None:
        super().__init__(app)
        self.position = position or Position.goal()
        self.solution: Solution | None = None
        self.step = 0
        self._steps: list[Position] = []
        self._held: int | None = None  # the cell that was tapped first
        self._search = Task()

    def build(self) -> Widget:
        app, titles = self.app, (_("Check a position"), spaced(size_of(self.position)))
        settings = replace(app.settings, fifteen_follows="press")
        self.board = Board(self.position, self._tapped, settings=settings)
        self.frame = Frame(app, titles, self.board, self.make_tools(), self.figures())
        self.refresh()
        return self.frame

    def figures(self) -> dict[str, str]:
        if self.solution:
            return {_("move"): f"{self.step} / {len(self.solution.moves)}"}
        verdict = _("yes") if self.position.solvable else _("no")
        return {_("inversions"): str(self.position.inversions), _("solvable"): verdict}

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
        self.frame.show_figures(self.figures())
        if self.solution:
            moves = self.solution.moves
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

    def leave(self) -> None:
        self._search.cancel()

    @property
    def _can_solve(self) -> bool:
        return self.position.solvable and not (self.position.solved or self._search.busy)

    def _take(self, position: Position) -> None:
        self._search.cancel()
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
            self.position, self._held = Position(rows), None
            self._search.cancel()
        self.refresh()

    def _solved(self, solution: Solution) -> None:
        self.solution, self.step = solution, 0
        self._steps = list(accumulate(solution.moves, Position.play, initial=self.position))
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
            return Note(
                _("Lay out your puzzle"), _("Tap two tiles to swap them, or type the numbers.")
            )
        count = self.position.inversions
        inversions = ngettext("{n} inversion", "{n} inversions", count)
        pairs = [IconButton("help", self._list_inversions, _("Inversions"))] if count else []
        if count % 2:
            text = _("{inversions}: an odd number. Two tiles would always be left swapped.")
            colour, title = theme.colours.server, _("It cannot be solved")
        else:
            text = _("{inversions}: an even number. Solve shows the way.")
            colour, title = theme.colours.hint, _("It can be solved")
        return Note(title, text.format(inversions=inversions), *pairs, colour=colour)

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
        rule = _(
            "Slide the gap right, then down, and read the tiles row by row. An inversion is a pair "
            "with the larger number first."
        )
        lines = (
            _("{tile} before {others}").format(tile=tile, others=listed([p[1] for p in pairs]))
            for tile, pairs in groupby(self.position.inverted_pairs, lambda pair: pair[0])
        )
        listing = Column(*(paragraph(line, 15) for line in lines), spacing=4)
        done = Button(_("OK"), self.app.close_sheet, "primary")
        self.app.sheet(_("Inversions"), paragraph(rule, 15, soft=True), listing, done)

    def _ask_text(self) -> None:
        from netapp.ui.widgets.field import Field

        def read(text: str) -> None:
            try:
                position = fifteen.read_game(text).position
            except FormatError as error:
                advice.text = reason_for(error)
                advice.colour.rgba = theme.colours.server
            else:
                self.app.close_sheet()
                self._take(position)

        advice = paragraph(
            _("Row by row, with / between the rows and 0 for the gap. A game ID will do too."),
            15,
            soft=True,
        )
        field = Field(
            "", lambda: read(field.text), placeholder="8, 2, 0 / 4, 6, 1 / 3, 7, 5", limit=500
        )
        paste = Button(_("Paste"), lambda: read(self.app.device.paste()))
        done = Button(_("OK"), lambda: read(field.text), "primary")
        self.app.sheet(_("Type a position"), advice, field, Row(paste, done))
        field.focus()
