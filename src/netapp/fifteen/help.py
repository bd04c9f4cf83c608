"""How to play Fifteen, its theory and its history."""

from collections.abc import Iterable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.modes.check import FOURTEEN_FIFTEEN
from netapp.fifteen.words import _
from netapp.ui.screens.page import Page, section, table
from netapp.ui.widgets.buttons import Button
from netapp.ui.widgets.layout import Row
from netcore.fifteen import Position


def _boards(*shown: tuple[str, Marks], height: float = 132) -> Row:
    row = Row(spacing=14)
    for rows, marks in shown:
        board = Board(Position.parse(rows))
        board.size_hint_y, board.height, board.marks = None, dp(height), marks
        row.add(board)
    return row


class HelpScreen(Page):
    def title(self) -> str:
        return _("How to play Fifteen")

    def content(self) -> Iterable[Widget]:
        yield self._rules()
        yield self._controls()
        yield self._method()
        yield self._solvability()
        yield self._leading_to(
            "ahead",
            _("Practise it"),
            _("Looking ahead"),
            _(
                "Ahrens' method, played without a wasted move, takes about 95 moves. The shortest "
                "way takes 52.6 on average, and never more than 80."
            ),
            _(
                "To get near that, and to be fast, plan 8 to 10 moves before you make the first. "
                "A hint shows just as many, so you can compare its plan with yours."
            ),
        )
        yield self._leading_to(
            "system",
            _("Make your own"),
            _("Your system"),
            _(
                "A system is an order of stages, and Ahrens' is 1 / 2 / 3 4 / 5 / 6 / 7 8 / 9 13. "
                "Each stage places its tiles in the fewest moves and leaves earlier ones alone. "
                "Larger stages save moves, but are harder to see through."
            ),
        )
        yield section(
            _("Against your own time"),
            _(
                "Every move counts, and so does taking it back. An average of 5, 12, 50 or 100 "
                "games leaves out the best and the worst twentieth of them. A game that you begin "
                "and abandon is a DNF (did not finish), which counts as the worst."
            ),
            _(
                "Tap a record to copy it as text, or to replay it beside the shortest way. A move "
                "that led away from the goal, or round in a circle, is marked as wasted."
            ),
            _("The settings can colour the tiles by row, or by fringe: a row and a column."),
        )
        yield self._arcade()
        yield section(
            _("Where it comes from"),
            _(
                "In 1880 the puzzle was a craze, first in America and then in Europe. Prizes were "
                "offered for putting 14 and 15 right, and were never won."
            ),
            _(
                "The puzzle maker Sam Loyd later said that he had invented it, and was long "
                "believed. Today the credit goes to Noyes Chapman, a postmaster in the state of "
                "New York."
            ),
            _(
                "Our arcade follows Fiveteens, a ZX Spectrum game that Greedy Guys made in 1996. "
                "It added a clock, lives and music, and a cheat with a mock table of winners."
            ),
        )

    def _leading_to(
        self, route: str, button: str, title: str, *texts: str, picture: Widget | None = None
    ) -> Widget:
        card = section(title, *texts, picture=picture)
        card.add(Button(button, partial(self.app.visit, f"fifteen/{route}")))
        return card

    def _rules(self) -> Widget:
        return section(
            _("The goal"),
            _(
                "Slide the tiles until they read 1 to 15, row by row, with the gap last. A tile "
                "that is home is filled in. Each tile that moves counts as one move."
            ),
            picture=_boards(
                ("1 2 7 3/5 10 0 4/9 11 6 8/13 14 15 12", Marks(move="D")),
                (str(Position.goal()), Marks()),
            ),
        )

    def _controls(self) -> Widget:
        rows = [
            (_("Press"), _("Slides that tile, and those between it and the gap")),
            (_("Drag"), _("The gap follows your finger from tile to tile")),
        ]
        if not self.app.device.is_phone:
            rows += [
                (_("Arrows, W A S D"), _("Move a tile the way they point")),
                (_("Mouse"), _("Can move the tiles without a click: see the settings")),
                ("Z, Y, R", _("Undo, redo, restart")),
                ("H, C, P", _("Hint, coach, pause")),
                ("Enter", _("Plays the move that is shown")),
                (_("Space"), _("Deals the next board")),
            ]
        return table(_("Controls"), *rows)

    def _method(self) -> Widget:
        return self._leading_to(
            "lesson",
            _("Take the lesson"),
            _("Ahrens' method"),
            _(
                "Place 1, then 2. If you placed 3 next, 4 could not get in. So park 3 in the "
                "corner and 4 under it, and wind them in together. Do the second row in the same "
                "way."
            ),
            _(
                "Then park 13 where 9 belongs and 9 to the right of it, and wind those in. The "
                "last five tiles go the same way: 14 and 10, and then three to be turned. What is "
                "placed is never moved again."
            ),
            _("It works on any size, and the coach takes you through it."),
            picture=_boards(
                ("1 2 0 3/11 6 14 4/13 5 8 10/9 15 7 12", Marks((3, 4), "L")),
                ("1 2 3 4/5 6 7 8/13 9 12 11/0 15 14 10", Marks((9, 13), "D")),
            ),
        )

    def _solvability(self) -> Widget:
        card = section(
            _("Half cannot be solved"),
            _(
                "Slide the gap to the bottom right, and count the inversions: the pairs in which "
                "the larger number comes first. A row that reads 1 3 4 2 has two: 3 before 2, and "
                "4 before 2."
            ),
            _(
                "Sliding never turns an odd count into an even one, and the goal has none. So an "
                "even position can be solved, and an odd one ends with 14 and 15 swapped. Every "
                "board that we deal is even."
            ),
            picture=_boards((FOURTEEN_FIFTEEN, Marks((14, 15)))),
        )
        example = partial(self.app.visit, "fifteen/check", Position.parse(FOURTEEN_FIFTEEN))
        card.add(Button(_("Check a position"), example))
        return card

    def _arcade(self) -> Widget:
        return section(
            _("Arcade"),
            _(
                "Twelve pictures and three lives. Each level is shuffled more and gives less time, "
                "down to 40 seconds. When it runs out you lose a life, and get a new deal."
            ),
            _(
                "You score for the seconds that are left, and for coming near the shortest way. "
                "Surprises come without warning. A tile with a clock gives time if it gets home "
                "soon, and one with a heart gives a life. Fog hides the numbers for a moment."
            ),
            _(
                "Time never stops an immortal, who signs a mock table of winners. Other runs are "
                "ranked, unless they had the coach or began at a later level."
            ),
        )
