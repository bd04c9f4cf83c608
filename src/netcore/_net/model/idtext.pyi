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

def count_lines(text: _Buffer) -> int: ...
def read_lines(text: _Buffer, cells: _Buffer, walls: _Buffer, sizes: _Buffer) -> int:
    """Packs the boards into `cells` and into `walls`, which must be zeros; gives the tile count.

    Each line's uint32 in `sizes` becomes what `size_of_code` reads, or 0 if the line is not read.
    """
