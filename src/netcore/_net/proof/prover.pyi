from collections.abc import Callable

from typing_extensions import Buffer

from netcore._net.model.neighbours import Graph

class Prover:
    depth: int
    outcome: int
    def __init__(self, graph: Graph, timeout: float, watch: Callable[[], None]) -> None: ...
    def prove_one(
        self,
        cells: Buffer,
        walls: Buffer,
        locks: Buffer | None = None,
        cables: Buffer | None = None,
        focus: int = 0,
    ) -> None:
        """With `locks` and marked `cables` it looks for a hint: it takes those as known, and
        stops at the first tile that it proves to lie wrongly, keeping near the cell `focus`.
        """

    def tables(self) -> tuple[bytes, bytes, bytes]:
        """Of the last board: its steps, the moves of its what-ifs, and their grounds."""
