"""A position as a question for a language model, and the marking of its reply."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from netcore._shared.errors import FormatError
from netcore._shared.replies import SOLVED, UNREADABLE, WRONG, answer_in
from netcore.fifteen._notation import expand_moves
from netcore.fifteen._position import Convention, Given, Position, as_position
from netcore.fifteen._solve import MAX_OPTIMAL_CELLS, TIMEOUT, check_options, solve

PROMPT = """\
Solve this sliding puzzle. It has {position.width} columns and {position.height} rows, \
and the dot is the gap.

{position}

A move slides a tile that is beside the gap into the gap. It is named for the way that the tile \
goes: U is up, D down, L left and R right. So L moves the tile that is on the right of the gap. \
Reach this position in as few moves as you can:

{goal}

End your reply with a line that has "Answer: " and the moves in order, a letter for each."""

_LETTERS = r"(?:[udlr][1-9]?)++"
_WORDS = r"(?:up|down|left|right)"
# Between two moves there may be punctuation, a note in brackets, or the next line's number.
_BETWEEN = (
    r"(?:\([^()\n]{0,40}\)|(?<!\s)\s*+(?:(?:step|move) )?[0-9]{1,4}[.:)]|[^\w.!?\n]|\n(?![ ]*+\n)"
    r"|\b(?:then|and)\b)"
)
_MOVE = r"(?<![a-z0-9])(?<![a-z]['\u2019]){}(?![a-z0-9])"
_LISTS = re.compile(
    "|".join(
        # A move that opens a line of prose, as in "R is right", belongs to that line.
        rf"{move}(?:{_BETWEEN}++(?!(?<=\n)\w++ (?!{move})\w){move})*+"
        for move in map(_MOVE.format, (_LETTERS, _WORDS))
    )
)


class Score(NamedTuple):
    id: str  # the position's
    mark: str  # "solved", "wrong" or "unreadable"
    moves: int | None  # how many the answer has
    shortest: int | None  # the fewest that solve it, if a search has proven that

    @property
    def reward(self) -> int:
        """1 if the position is solved, and else 0."""
        return int(self.mark == SOLVED)


def prompt(position: Given, *, goal: str = "last") -> str:
    """The position, the rules, the goal and the form of the answer, as plain text."""
    position = as_position(position)
    check_options(None, None, 1, None, goal, "tile")
    solved = Convention(goal).position(Position.goal(position.size))
    return PROMPT.format(position=position, goal=solved)


def score(
    position: Given, answer: object, *, goal: str = "last", timeout: float = TIMEOUT
) -> Score:
    """Marks the first list of moves after the reply's last "Answer:", or else its last list.

    The shortest way is sought on boards of up to 16 cells, for `timeout` seconds.
    """
    position = as_position(position)
    check_options(None, None, 1, timeout, goal, "tile")
    shortest = _shortest(Convention(goal).position(position), timeout)
    if (moves := answer_in(answer, _lists_in)) is None:
        return Score(position.id, UNREADABLE, None, shortest)
    try:
        solved = Convention(goal).position(position.play(moves)).solved
    except FormatError:  # no tile can make one of the moves
        solved = False
    return Score(position.id, SOLVED if solved else WRONG, len(moves), shortest)


@lru_cache(4096)  # a position is often asked many times
def _shortest(position: Position, timeout: float) -> int | None:
    with suppress(TimeoutError):
        if len(position.tiles) <= MAX_OPTIMAL_CELLS and (way := solve(position, timeout=timeout)):
            return len(way.moves)
    return None


def _lists_in(text: str) -> list[str]:
    """Each as letters. One word, as in "that is right", is a list only if nothing else is said."""
    lists = []
    for found in _LISTS.finditer(text):
        words = re.sub(_BETWEEN, " ", found[0]).split()
        if not re.fullmatch(_WORDS, words[0]):
            lists.append(expand_moves("".join(words)))
        elif len(words) > 1 or re.match(rf"\W*+{words[0]}[^\w\n]*+(\n|<|$)", text):
            lists.append("".join(word[0] for word in words).upper())
    return lists
