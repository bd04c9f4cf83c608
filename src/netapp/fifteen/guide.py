"""The hint and the coach on a screen: they follow the player, and speak under the board."""

from collections.abc import Callable
from functools import partial
from threading import Event

from kivy.uix.widget import Widget

from netapp import theme
from netapp.fifteen import advice
from netapp.fifteen.advice import Advice
from netapp.fifteen.board import Marks
from netapp.fifteen.icons import ARROWS
from netapp.fifteen.words import _, count_moves, listed
from netapp.screens.tasks import Task
from netapp.widgets.bars import Note
from netapp.widgets.buttons import IconButton
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Card, Column, Row, stretch
from netapp.widgets.text import Text
from netcore.fifteen import Position, Stage


class Guide:
    """`changed` is called when an answer arrives, and `push` to play a move of it."""

    def __init__(self, changed: Callable[[], object], push: Callable[[int], object]) -> None:
        self._changed, self._push = changed, push
        self._task = Task()
        self.coaching = False
        self.advice: Advice | None = None  # for the position on the board
        self._last_lesson: Advice | None = None  # stays on the card until the next one comes
        self._card: tuple[object, Widget] | None = None

    @property
    def hinting(self) -> bool:
        return not self.coaching and (self._task.busy or self.advice is not None)

    def hint(self, position: Position, *, phone: bool) -> None:
        self.stop()
        self._ask(partial(advice.hint, position, phone=phone))

    def toggle_coach(self, position: Position) -> None:
        coaching = not self.coaching
        self.stop()
        self.coaching = coaching
        self.follow(position)

    def stop(self) -> None:
        self._task.cancel()
        self.coaching, self.advice, self._last_lesson = False, None, None

    def follow(self, position: Position) -> None:
        self._task.cancel()
        self._last_lesson = self.advice or self._last_lesson
        self.advice = self.advice and self.advice.followed_to(position)
        if position.solved:
            self.stop()
        elif self.coaching and not self.advice:
            self._ask(lambda _cancel: advice.lesson(position))

    def play_next(self) -> None:
        if self.advice:
            self._push(self.advice.next_cell)

    def marks(self) -> Marks:
        shown = self._shown
        tiles = shown.stage.tiles if shown and shown.stage else ()
        return Marks(tiles, self.advice.moves[0] if self.advice else "")

    def forget_card(self) -> None:
        """The screen is being built anew."""
        self._card = None

    def card(self) -> Widget | None:
        """The coach's is kept through a stage, so that its button stays under the finger."""
        shown = self._shown
        if not shown:
            return (
                Note(_("Thinking…"), _("Looking for the shortest way.")) if self.hinting else None
            )
        subject = shown.number if shown.stage else shown
        if not self._card or self._card[0] != subject:
            button = IconButton("play", self.play_next, _("Play the move"))
            made = _lesson(shown, shown.stage, button) if shown.stage else _hint(shown, button)
            self._card = subject, made
        return self._card[1]

    @property
    def _shown(self) -> Advice | None:
        return self.advice or (self._last_lesson if self.coaching else None)

    def _ask(self, work: Callable[[Event], Advice]) -> None:
        def take(answer: Advice) -> None:
            self.advice = answer
            self._changed()

        self._task.start(work, take)


def _hint(hint: Advice, button: Widget) -> Card:
    if hint.shortest:
        title = _("Shortest way: {moves}").format(moves=count_moves(hint.left))
    else:
        title = _("Not the shortest: {moves}").format(moves=count_moves(hint.left))
    colours, steps = theme.colours, Row(spacing=0)
    for index, (tile, move) in enumerate(hint.steps()):
        colour = colours.ink if index else colours.hint
        number = Text(str(tile), 16, colour, bold=True, align="center")
        steps.add(Column(number, Icon(ARROWS[move], 16, colour), spacing=2))
    steps.add(*(stretch() for _spare in range(advice.LOOKAHEAD - len(hint.moves))))
    words = Column(Text(title, 16, colours.hint, bold=True), steps, spacing=8)
    return Card(Row(words, button, spacing=4), padding=(16, 12, 6, 12))


def _lesson(lesson: Advice, stage: Stage, button: Widget) -> Note:
    tiles = listed(stage.tiles)
    if stage.kind == "tile":
        name, how = _("place {tiles}"), _("Walk the gap round in front of it, and slide it home.")
    elif stage.kind == "block":
        name, how = _("the last block"), _("Turn {tiles} round the block until they are in order.")
    elif stage.kind == "row":
        name, how = (
            _("{tiles} together"),
            _("Put them one behind the other, and wind both into the row."),
        )
    else:
        name, how = (
            _("{tiles} together"),
            _("Put them side by side, and wind both into the column."),
        )
    title = _("Stage {number} of {stages}: {name}").format(
        number=lesson.number, stages=lesson.stages, name=name.format(tiles=tiles)
    )
    return Note(title, how.format(tiles=tiles), button)
