from collections.abc import Callable

from typing_extensions import Buffer

from netcore._net.model.neighbours import Graph

class Search:
    found: int
    deepest: int
    steps: int
    spent: bool
    nearest: tuple[int, int, int]
    boards: tuple[bytearray, bytearray, bytearray, bytearray, bytearray]
    def __init__(
        self,
        graph: Graph,
        count: int,
        budget: int,
        grades: int,
        depths: list[bool],
        depth: tuple[int, int],
        stalls: tuple[int, int],
        rating: tuple[int, int],
        needs: int,
        watch: Callable[[], None] | None,
    ) -> None: ...
    def sift(
        self, cells: Buffer, walls: Buffer | None, par: Buffer, grades: Buffer, most: int
    ) -> None: ...
    def anneal(self, key: int, patience: int) -> None: ...
