"""A game of Fifteen from one of Simon Tatham's save files, with its moves."""

import re
from dataclasses import dataclass

from netcore._shared import savefile
from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt
from netcore.fifteen._position import Position


@dataclass(frozen=True)
class SavedGame:
    """A start and the slides made from it, each as the cell that `Position.slide` takes.

    The first `played` lead to the current position, and the rest can be redone.
    """

    start: Position
    slides: tuple[int, ...] = ()
    played: int = 0

    @property
    def position(self) -> Position:
        position = self.start
        for cell in self.slides[: self.played]:
            position = position.slide(cell)
        return position


def saved_game(whole: str) -> SavedGame:
    """A restart or his solver begins the history anew, and ends what can be redone."""
    saved = savefile.parse(whole, "Fifteen")
    start = position = Position.parse(saved.game_id)
    size = start.size
    slides: list[int] = []
    played = 0
    for done, record in enumerate(saved.states):
        try:
            if record.key == "MOVE" and record.value != "S":
                slides.append(_slide(position, record.value))
                position = position.slide(slides[-1])
                played += done < saved.played
            elif done >= saved.played:
                break
            elif record.key == "RESTART":
                start = position = Position.parse(f"{size}:{record.value}")
                slides, played = [], 0
            else:
                start = position = Position.goal(size)
                slides, played = [], 0
        except FormatError as error:
            raise error.within(f"line {record.line}", line=record.line) from None
    return SavedGame(start, tuple(slides), played)


def _slide(position: Position, move: str) -> int:
    found = re.fullmatch(r"M([0-9]),([0-9])", move)
    if found and int(found[1]) < position.width and int(found[2]) < position.height:
        cell = int(found[2]) * position.width + int(found[1])
        if position.moves_to(cell):
            return cell
    raise savefile.bad_save(f"{excerpt(move)} is not a move that can be made here")
