"""What it takes to solve a board."""

from enum import StrEnum


class Grade(StrEnum):
    """Each grade equals its name as a string."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    GUESS = "guess"
    AMBIGUOUS = "ambiguous"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


GRADES = tuple(Grade)  # kernels and pack files hold a grade as its place in this
PROVEN = GRADES[:3]  # deduction finishes these, and only these are generated
