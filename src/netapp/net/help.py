"""The pages of Net's help. Their pictures are boards, drawn as the game draws them."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.uix.widget import Widget

import netcore
from netapp import theme
from netapp.app import NetApp
from netapp.net.painter import picture
from netapp.net.scene import Highlight
from netapp.net.words import _
from netapp.screens.page import Page, link, section, table
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Row, stretch
from netcore import Board, Position, Side

_SOLVED = Position(Board.parse("4x4:9d542bc88ab63634"))
_SCRAMBLED = _SOLVED.turn(0, 0).turn(2, 0).turn(3, 1, 2).turn(0, 3).turn(1, 2).turn(3, 3)


class Article(Page):
    def __init__(self, app: NetApp, title: str, sections: Callable[[], Iterable[Widget]]) -> None:
        super().__init__(app)
        self._title, self._sections = title, sections

    def title(self) -> str:
        return self._title

    def content(self) -> Iterable[Widget]:
        return self._sections()


def contents(app: NetApp) -> Iterable[Widget]:
    """A link to each page."""
    yield link("play", _("Your first board"), _("Learn by playing"), partial(app.visit, "lesson"))
    for icon, title, subtitle, sections in (
        ("check", _("Rules"), _("What a solved board is"), rules),
        ("clockwise", _("Controls"), _("Touch, mouse and keys"), controls),
        ("hint", _("Strategy"), _("How to be sure of a tile"), strategy),
        ("help", _("Questions"), _("Guessing, par and saving"), questions),
        ("info", _("About"), _("The puzzle, and this game"), about),
    ):
        yield link(icon, title, subtitle, partial(app.open, Article(app, title, sections)))


def _pair(before: Widget, after: Widget) -> Widget:
    arrow = Icon("forward", 20, theme.colours.soft)
    return Row(stretch(), before, arrow, after, stretch(), spacing=2)


def _locked(position: Position, *tiles: tuple[int, int]) -> Position:
    for tile in tiles:
        position = position.lock(*tile)
    return position


def rules() -> Iterable[Widget]:
    torus = netcore.generate("4x4w", seed=2, walls=0.25)
    yield section(
        _("Join every tile to the server"),
        _(
            "Tiles never move: they only turn. Whatever is joined to the red server fills with "
            "ink, and its computers light up."
        ),
        _("The board is solved when every tile is joined. No cable is then loose, or in a loop."),
        picture=_pair(picture(_SCRAMBLED, 124), picture(_SOLVED, 124)),
    )
    yield section(
        _("Locks"),
        _("Lock a tile once you are sure of it. It is hatched, and will not turn by accident."),
        picture=picture(_locked(_SCRAMBLED, (1, 0), (1, 1), (2, 1), (2, 2)), 168),
    )
    yield section(
        _("Wrapping boards and walls"),
        _(
            "A wrapping board has no border: a cable that leaves on one side comes in on the "
            "other. No cable ever crosses a wall."
        ),
        picture=picture(Position(torus[0], torus.solutions[0]), 210),
    )


def controls() -> Iterable[Widget]:
    turn, back, lock = _("Turn a tile"), _("Turn it back"), _("Lock or unlock")
    yield table(
        _("Touch"),
        (turn, _("Tap")),
        (back, _("Flick left on it")),
        (lock, _("Press and hold; drag on to lock more")),
        (_("Scroll and zoom"), _("Drag and pinch, on a large or wrapping board")),
    )
    yield table(
        _("Mouse"),
        (turn, _("Click")),
        (back, _("Right click")),
        (lock, _("Middle click, or hold")),
        (_("Scroll and zoom"), _("Drag, and the wheel")),
    )
    yield table(
        _("Keys"),
        (_("Move the cursor"), _("Arrows, or W A S D")),
        (_("Clockwise"), _("Space, Enter, E")),
        (_("Anticlockwise"), _("Q, Shift+Space")),
        (lock, "L"),
        (_("Undo"), "Z, Ctrl+Z"),
        (_("Redo"), "Y, Ctrl+Shift+Z"),
        (_("Hint"), _("H; Page Down steps through a what-if")),
        (_("Restart"), "R"),
        (_("New"), "N"),
        (_("Pause"), "P"),
        (_("Loose end"), "J"),
        (_("Zoom"), "+ −"),
    )


def strategy() -> Iterable[Widget]:
    edges = Highlight(focus=[(0, 0), (1, 0), (2, 0), (0, 3)])
    yield section(
        _("Start at the edges"),
        _(
            "No cable points off the board. So a bend in a corner has one position, and so has a "
            "tee or a straight on an edge. Each of them settles a side of its neighbours: work "
            "inwards from there."
        ),
        picture=picture(_SOLVED.turn(1, 1).turn(3, 1, 2).turn(2, 3), 168, highlight=edges),
    )
    yield section(
        _("No islands"),
        _(
            "A group with no free end can never reach the server. Two computers joined to each "
            "other are the smallest case. The game marks an island with crosses."
        ),
        picture=picture(_SOLVED.turn(0, 1, 2).turn(0, 2, 2), 168, marks="always"),
    )
    yield section(
        _("No loops"),
        _(
            "There are just enough cables to join everything once. A loop wastes one, so another "
            "part would stay dark. The game marks a loop with stripes."
        ),
        picture=picture(_SOLVED.turn(1, 3).turn(2, 3, -1), 168, marks="always"),
    )
    supposed = Highlight(
        ghosts={(2, 3): Side.NORTH | Side.WEST}, focus=[(2, 3)], shaded=[(3, 2)], alarm=[(3, 3)]
    )
    yield section(
        _("What if?"),
        _(
            "On a hard board, pick a tile with two positions left, suppose one of them, and follow "
            "it for a few moves. If that ends in a loop, an island or a tile that fits nowhere, "
            "the other position is right."
        ),
        picture=picture(_SOLVED, 168, highlight=supposed),
    )
    yield section(
        _("Lock what is certain"),
        _(
            "Lock only what you have proved, and the locks become your notes: the next step is "
            "nearly always beside them."
        ),
    )


def questions() -> Iterable[Widget]:
    yield section(
        _("Do I ever have to guess?"),
        _(
            "Never, on a board that the game made: each one has been solved by deduction before "
            "you see it. A hint will show you the next step and its reason."
        ),
    )
    yield section(
        _("What is par?"),
        _(
            "The fewest quarter turns that solve the board, turning each tile the shorter way. "
            "Locks and turns that you undo are not counted."
        ),
    )
    yield section(
        _("What do the grades mean?"),
        _(
            "An easy board needs only neighbours that match. A medium one also needs the rules "
            "about loops and islands, and a hard one at least one what-if."
        ),
    )
    yield section(
        _("Is my board kept?"),
        _(
            "Yes, after every move, with its locks, its history and its clock. Each size keeps its "
            "own. If you press New by mistake, Undo brings the old board back."
        ),
    )
    yield section(
        _("Why is my time not ranked?"),
        _("A game with a hint is listed but not ranked, and so is a second go at the same board."),
    )
    yield section(
        _("Is this Pipe Mania?"),
        _(
            "No. There you lay pieces one by one while the clock runs down. Here every piece is "
            "on the board from the start, and you can think for as long as you like."
        ),
    )


def about() -> Iterable[Widget]:
    yield section(
        _("A puzzle with many names"),
        _(
            "It is also known as NetWalk, FreeNet and Pipes. KPlumber was one of the earliest "
            "versions, and Net in Simon Tatham’s collection is the best known. This game opens his "
            "game IDs and save files."
        ),
        _("In 2004, solving such boards in general was shown to be NP-complete."),
        picture=picture(_SOLVED, 168),
    )
    yield section(
        _("How the boards are made"),
        _(
            "A tree of cables grows at random from the server. It is kept only if the rules of "
            "deduction can finish it, which proves that it has just one solution and gives its "
            "grade. Then every tile is turned at random."
        ),
    )
    yield section(
        f"Net {netcore.__version__}",
        _("Free software under the MIT licence. It uses no network and collects nothing."),
    )
