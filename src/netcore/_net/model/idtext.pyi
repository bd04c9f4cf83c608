from typing import Any

from numpy.typing import NDArray

from netcore._net.model.size import Size

_Buffer = bytes | bytearray | memoryview | NDArray[Any]

def write_ids(cells: _Buffer, walls: _Buffer | None, size: Size, head: bytes) -> bytearray:
    """A line a board: `head`, then its tiles and walls."""

def write_rows(
    cells: _Buffer,
    walls: _Buffer | None,
    par: _Buffer,
    grades: _Buffer,
    size: Size,
    head: bytes,
    graded: tuple[bytes, ...],
    before_solution: bytes,
    after_solution: bytes,
    unsolved: bytes,
) -> bytearray:
    """For each board: `head`, its tiles and walls, and the text in `graded` for its grade.

    Then come its par and solution with the texts around that, or `unsolved` if its par is negative.
    """

def read_lines(
    text: str, first: int, stop: int, separator: int = 0, column: int = 0
) -> tuple[int, bytearray, bytearray | None, bytearray]:
    """Reads the plain lines that `text[first:stop]` starts with. The text must be ASCII.

    Given a separator, the IDs must be in that column; `[` says that the lines are in a JSON list.
    It gives the length of those lines, their tiles, any walls, and for each line a uint32 for
    `size_of_code`.
    """
