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


# Kernels and pack files hold a grade as its code: its place here, which can never change.
GRADES = tuple(
    map(Grade, ("easy", "medium", "hard", "guess", "ambiguous", "impossible", "unknown"))
)
CODES = {grade: code for code, grade in enumerate(GRADES)}

# A code says nothing of rank. These do.
PROVEN = Grade.EASY, Grade.MEDIUM, Grade.HARD  # deduction finishes them, and only they are made
UNIQUE = (*PROVEN, Grade.GUESS)  # they have exactly one solution
BY_DIFFICULTY = (*UNIQUE, Grade.AMBIGUOUS, Grade.IMPOSSIBLE, Grade.UNKNOWN)
