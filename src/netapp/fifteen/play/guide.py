"""The hint and the coach on a screen: they follow the player, and speak under the board."""

from collections.abc import Callable
from threading import Event

from kivy.uix.widget import Widget

from netapp.fifteen.board.view import ARROWS, Marks
from netapp.fifteen.play import advice
from netapp.fifteen.play.advice import Advice, Ways
from netapp.fifteen.words import _, count_moves, listed
from netapp.ui import theme
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.bars import Note
from netapp.ui.widgets.buttons import IconButton
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row, stretch
from netapp.ui.widgets.text import Text
from netcore import fifteen
from netcore.fifteen import Lesson, Position, Solution, System

HINT_SECONDS = 2  # after which a short way is shown, until the shortest is found


class Guide:
    """`changed` is called when an answer arrives, and `push` to play a move of it.

    The coach teaches that `system`, or else Ahrens'.
    """

    def __init__(
        self,
        ways: Ways,
        changed: Callable[[], object],
        push: Callable[[int], object],
        system: System | None = None,
    ) -> None:
        self._ways, self._changed, self._push, self._system = ways, changed, push, system
        self._task = Task()
        self._position = Position.goal()  # that a hint was asked for
        self.coaching = False
        self.advice: Advice | None = None  # for the position on the board
        self._last_lesson: Advice | None = None  # stays on the card until the next one comes
        self._card: tuple[object, Widget] | None = None

    @property
    def hinting(self) -> bool:
        waiting = self._ways.is_awaited_by(self._best_found)
        return not self.coaching and (waiting or self.advice is not None)

    def hint(self, position: Position) -> None:
        def meanwhile(cancel: Event) -> Solution:
            cancel.wait(HINT_SECONDS)
            return advice.short_way(position, cancel)

        self.stop()
        self._position = position
        if len(position.tiles) <= advice.MOST_CELLS:
            self._task.start(meanwhile, self._show_hint)
        self._ways.find(position, self._best_found)

    def toggle_coach(self, position: Position) -> None:
        coaching = not self.coaching
        self.stop()
        self.coaching = coaching
        self.follow(position)

    def stop(self) -> None:
        self._call_off()
        self.coaching, self.advice, self._last_lesson = False, None, None

    def follow(self, position: Position) -> None:
        def show(lesson: Lesson | None) -> None:
            self.advice = Advice(position, lesson.moves, lesson=lesson) if lesson else None
            self._changed()

        self._call_off()
        self._last_lesson = self.advice or self._last_lesson
        self.advice = self.advice and self.advice.followed_to(position)
        if position.solved:
            self.stop()
        elif self.coaching and not self.advice:
            self._task.start(lambda _cancel: fifteen.lesson(position, self._system), show)

    def play_next(self) -> None:
        if self.advice:
            self._push(self.advice.next_cell)

    def marks(self) -> Marks:
        lesson = self._shown and self._shown.lesson
        move = self.advice.moves[0] if self.advice else ""
        if not lesson:
            return Marks(move=move)
        return Marks(lesson.tiles, move, spots={} if lesson.step == "turn" else lesson.spots)

    def forget_card(self) -> None:
        """The screen is being built anew."""
        self._card = None

    def card(self) -> Widget | None:
        """The coach's is kept while it teaches, so that its button stays under the finger."""
        shown = self._shown
        if not shown:
            return (
                Note(_("Thinking…"), _("Looking for the shortest way.")) if self.hinting else None
            )
        lesson = shown.lesson
        subject = "lesson" if lesson else shown
        if not self._card or self._card[0] != subject:
            button = IconButton("play", self.play_next, _("Play the move"))
            self._card = subject, Note("", "", button) if lesson else _hint(shown, button)
        if lesson:
            self._card[1].title.text, self._card[1].body.text = _lesson_words(lesson)
        return self._card[1]

    @property
    def _shown(self) -> Advice | None:
        return self.advice or (self._last_lesson if self.coaching else None)

    def _best_found(self, way: Solution) -> None:
        self._task.cancel()
        self._show_hint(way)

    def _show_hint(self, way: Solution) -> None:
        self.advice = Advice.hint(self._position, way)
        self._changed()

    def _call_off(self) -> None:
        self._task.cancel()
        self._ways.forget(self._best_found)


def way_title(moves: int, shortest: bool) -> str:
    title = _("Shortest way: {moves}") if shortest else _("A short way: {moves}")
    return title.format(moves=count_moves(moves))


def _hint(hint: Advice, button: Widget) -> Card:
    colours, steps = theme.colours, Row(spacing=0)
    for index, (tile, move) in enumerate(hint.steps()):
        colour = colours.ink if index else colours.hint
        number = Text(str(tile), 16, colour, bold=True, align="center")
        steps.add(Column(number, Icon(ARROWS[move], 16, colour), spacing=2))
    steps.add(*(stretch() for _spare in range(advice.LOOKAHEAD - len(hint.moves))))
    title = Text(way_title(hint.left, hint.shortest), 16, colours.hint, bold=True)
    caveat = None if hint.shortest else Text(_("It may not be the shortest"), 13, colours.soft)
    # The steps have the card's whole width, or in a narrow card their numbers would run together.
    heading = Row(Column(title, caveat, spacing=0), button, spacing=4, padding=(6, 0, 0, 0))
    return Card(heading, steps, spacing=0, padding=(10, 2, 6, 12))


def _lesson_words(lesson: Lesson) -> tuple[str, str]:
    kind = lesson.stage.kind
    name = {"tile": _("place {tiles}"), "block": _("the last block")}.get(
        kind, _("{tiles} together")
    )
    title = _("Stage {number} of {stages}: {name}").format(
        number=lesson.number,
        stages=lesson.stages,
        name=name.format(tiles=listed(lesson.stage.tiles)),
    )
    if lesson.step == "place" and len(lesson.tiles) > 1:
        text = _("Bring {tiles} home together. The arrow shows the shortest way.")
        return title, text.format(tiles=listed(lesson.tiles))
    if lesson.step == "place":
        return title, _("Walk the gap round in front of it, and slide it home a step at a time.")
    if lesson.step == "turn":
        text = _("Turn {tiles} round the corner until they are in order.")
        return title, text.format(tiles=listed(lesson.tiles))
    first, second = lesson.spots if lesson.step == "park" else lesson.tiles
    if lesson.step == "wind":
        text = _("Bring the gap to the home of {first}. Slide {first} in, and {second} after it.")
    elif lesson.tiles == (first,):
        text = _("At home, {first} would shut {second} out. Park it where {second} belongs.")
    else:
        text = _("Now park {second} next to {first}, in the ring with its number.")
    return title, text.format(first=first, second=second)
