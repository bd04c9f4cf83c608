"""The pages of Net's help. Their pictures are boards, drawn as the game draws them."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _
from netapp.net.board.painter import picture
from netapp.net.board.scene import Highlight
from netapp.net.play.panels import MARKS
from netapp.net.rules import GO_BACK, RULES, NetState
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, link, section, table
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Column, Row, stretch
from netapp.ui.widgets.paint import backdrop
from netcore import Board, Position, Side

_SOLVED = Position(Board.parse("4x4:9d542bc88ab63634"))
_SCRAMBLED = _SOLVED.turn(0, 0).turn(2, 0).turn(3, 1, 2).turn(0, 3).turn(1, 2).turn(3, 3)
_TORUS = Board.parse("4x4w:25716811cd616ee6")
_TWO_COMPUTERS = Highlight(focus=[(1, 1), (2, 1)])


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
        ("map", _("Ways to play"), _("The journey, the dailies and practice"), ways),
        ("clockwise", _("Controls"), _("Touch, mouse and keys"), controls),
        ("hint", _("Strategy"), _("How to be sure of a tile"), strategy),
        (MARKS, _("Tools"), _("Marks, what-ifs and hints"), tools),
        ("help", _("Questions"), _("Guessing, par and saving"), questions),
        ("info", _("About"), _("The puzzle, and this game"), about),
    ):
        yield link(icon, title, subtitle, partial(app.open, Article(app, title, sections)))


def _pair(before: Widget, after: Widget) -> Widget:
    arrow = Icon("forward", 20, theme.colours.soft)
    return Row(stretch(), before, arrow, after, stretch(), spacing=2)


def _after(position: Position, move: str) -> NetState:
    return RULES.apply(NetState(position), move)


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
        picture=picture(_after(_SCRAMBLED, "L1,0;L1,1;L2,1;L2,2"), 168),
    )
    yield section(
        _("Wrapping boards and walls"),
        _(
            "A wrapping board has no border: a cable that leaves on one side comes in on the "
            "other. No cable ever crosses a wall."
        ),
        picture=picture(Position(torus[0], torus.solutions[0]), 210),
    )
    tilings = (netcore.generate(size, seed=2) for size in ("hexagonal-3x4", "octagonal-3"))
    pictures = (picture(Position(pack[0], pack.solutions[0]), 132) for pack in tilings)
    yield section(
        _("Other tilings"),
        _(
            "The rules are the same on hexagons, triangles and mixed tilings. A tap turns a tile "
            "by one side, so a hexagon has up to six positions."
        ),
        picture=Row(stretch(), *pictures, stretch()),
    )


def ways() -> Iterable[Widget]:
    heart = netcore.generate("9x8", seed=1, shape="heart")
    won = picture(Position(heart[0], heart.solutions[0]), 200, style="won", hue=theme.nth_hue(2))
    poster = Column(won, padding=16)
    backdrop(poster, theme.night(theme.nth_hue(2)).paper, CARD_RADIUS)
    yield section(
        _("Journey"),
        _(
            "Each chapter has eight boards on one idea, and its last board is a picture for your "
            "gallery. The first and the last are always open, and solving the last opens the rest."
        ),
        _(
            "A board gives one star for finishing, a second for no hints, and a third for par "
            "without a restart. You keep your best. Once you have seen its solution, it gives one."
        ),
        picture=poster,
    )
    yield section(
        _("Daily boards"),
        _(
            "The small board is always gentle. The large one rises from Monday to a Master on "
            "Sunday. Either keeps the streak, if you solve it by the end of the next day."
        ),
        _(
            "The calendar opens any past day. Solve a board for every day of a month, and you win "
            "that month’s picture."
        ),
    )
    yield section(
        _("Practice"),
        _(
            "A drill is five new positions in which one technique is the only way forward. Turn "
            "the ringed tile and press Check. After a game with hints, the game offers the drill "
            "for the technique that you needed most."
        ),
    )
    yield section(
        _("Free play"),
        _(
            "Choose a size, a level and a tiling. More choices has wrap, shapes, walls and any "
            "size. The same screen opens packs, files and game IDs."
        ),
    )


def controls() -> Iterable[Widget]:
    turn, back, lock = _("Turn a tile"), _("Turn it back"), _("Lock or unlock")
    half, mark = _("Half a turn"), _("Mark a side")
    yield table(
        _("Touch"),
        (turn, _("Tap")),
        (back, _("Flick left on it")),
        (half, _("Flick down on it")),
        (lock, _("Press and hold; drag on to lock more")),
        (_("Lock many tiles"), _("Turn Lock on, and tap them")),
        (mark, _("Turn Marks on, and stroke across it")),
        (_("Undo many moves"), _("Hold Undo")),
        (_("Scroll and zoom"), _("Drag and pinch, or touch the map. Two fingers always scroll")),
        (_("Pause"), _("Tap the clock")),
        (_("Restart or deal a new board"), _("Open the menu at the top")),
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
        (half, "F"),
        (lock, "L"),
        (mark, _("Shift+arrow, or 1 to 8 clockwise from the top")),
        (_("Marks"), "M"),
        (_("What if"), _("I; B goes back and K keeps")),
        (_("Check my locks"), "C"),
        (_("Undo"), "Z, Ctrl+Z"),
        (_("Redo"), "Y, Ctrl+Shift+Z"),
        (_("Hint"), _("H; Page Down steps through a what-if")),
        (_("Restart"), "R"),
        (_("New"), "N"),
        (_("Pause"), "P"),
        (_("Loose end"), "J"),
        (_("Zoom"), "+ −"),
    )


def tools() -> Iterable[Widget]:
    marked = _after(_SCRAMBLED, "M0,0,1;M1,2,8;N0,1,8;N2,0,8")
    unsure = _SOLVED.turn(0, 0).turn(0, 3).turn(1, 3, 2)
    supposing = _after(unsure, "L1,1;L2,1;L1,2;L2,2;?;A1,3;L1,3;A2,3;L2,3")
    hinted = Highlight(focus=[(0, 0)], reasons=[(1, 0)], ghosts={(0, 0): Side.EAST | Side.SOUTH})
    yield section(
        _("Marks"),
        _(
            "Often you know a side before you know its tile. Turn Marks on and stroke across the "
            "side: a dot says that it has a cable. Stroke again, and a cross says that it has "
            "none. A third stroke rubs it out. Hints take your marks as known."
        ),
        _("Marks and What if come with hard and large boards. The menu shows them on any."),
        picture=picture(marked, 184),
    )
    yield section(
        _("What if"),
        _(
            "Press What if, set a tile as you suppose it, and play on. All that you do is violet, "
            "and the first tile is ringed. If it ends badly, Go back restores the board and draws "
            "the failed position in red dashes. If all goes well, Keep makes it firm."
        ),
        picture=_pair(
            picture(supposing, 124, faults="locked"),
            picture(RULES.apply(supposing, GO_BACK), 124),
        ),
    )
    yield section(
        _("Hints"),
        _(
            "A hint rings a tile that lies wrong and names the rule. If that is not enough, Show "
            "me gives the move with its reason, and Turn it plays the move."
        ),
        _(
            "The reason rests on the amber tiles, which are settled: tap one to see why. A dotted "
            "tile can still turn, and red dashes show where a what-if breaks."
        ),
        picture=picture(_after(_SCRAMBLED, "L1,0"), 168, highlight=hinted),
    )
    yield section(
        _("Help with the chores"),
        _(
            "In Settings the game can lock a tile as you leave it, turn a neighbour that has one "
            "position left, and tint each joined group. With Point to turn, a stroke sets a tile "
            "the way that it should face. None of these costs you a ranking."
        ),
    )
    yield section(
        _("When you are stuck"),
        _(
            "Check my locks, in the menu, says whether a lock or a mark is wrong, and can take you "
            "back to just before it. Like a hint, it leaves the game unranked."
        ),
        _("After a game, Review shows where your time went and the board’s hardest step."),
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
        picture=picture(_SOLVED.turn(0, 1, 2).turn(0, 2, 2), 168, faults="always"),
    )
    yield section(
        _("No loops"),
        _(
            "There are just enough cables to join everything once. A loop wastes one, so another "
            "part would stay dark. The game marks a loop with stripes."
        ),
        picture=picture(_SOLVED.turn(1, 3).turn(2, 3, -1), 168, faults="always"),
    )
    yield section(
        _("With no edge to start from"),
        _(
            "On a wrapping board, start at walls and at computers that stand side by side: there "
            "is no cable between two of them. A straight between two computers cannot join them "
            "either. Mark each side that you know."
        ),
        picture=picture(_after(Position(_TORUS), "N1,1,1"), 190, highlight=_TWO_COMPUTERS),
    )
    supposed = Highlight(
        ghosts={(2, 3): Side.NORTH | Side.WEST}, focus=[(2, 3)], reasons=[(3, 2)], alarm=[(3, 3)]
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
            "The fewest turns that solve the board. Taps in a row on one tile count as the "
            "shorter way round, so three are one turn back on a square. Locks, marks and turns "
            "that you undo are not counted."
        ),
    )
    yield section(
        _("What do the levels mean?"),
        _(
            "An easy board needs only neighbours that match. A medium one also needs the rules "
            "about loops and islands, and a hard one a short what-if. On an expert board you "
            "follow it three or four steps ahead, and on a master board five or more."
        ),
    )
    yield section(
        _("Is my board kept?"),
        _(
            "Yes, after every move, with its locks, its marks, its history and its clock. If you "
            "deal a new board by mistake, Undo brings the old one back, and Home lists every game "
            "that you have left unfinished."
        ),
    )
    yield section(
        _("Why is my time not ranked?"),
        _(
            "A game with a hint or a check is listed but not ranked. So is a second go, a board of "
            "the journey, and a board from a pack or an ID."
        ),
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
            "versions, and came to Windows in 2000 as Linkz. Simon Tatham’s Net, the best known, "
            "was out by 2005. This game opens his game IDs and save files."
        ),
        _("In 2004, solving such boards in general was shown to be NP-complete."),
        picture=picture(_SOLVED, 168),
    )
    yield section(
        _("How the boards are made"),
        _(
            "A tree of cables grows at random from the server. It is kept only if the rules of "
            "deduction can finish it, which proves that it has just one solution and gives its "
            "level. Then every tile is turned at random."
        ),
    )
    yield section(
        _("Version {version}").format(version=netcore.__version__),
        _("Free software under the MIT licence. It uses no network and collects nothing."),
    )
