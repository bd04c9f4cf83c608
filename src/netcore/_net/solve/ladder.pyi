from collections.abc import Callable

from typing_extensions import Buffer

from netcore._net.model.neighbours import Graph

class Ladder:
    def __init__(
        self,
        graph: Graph,
        timeout: float,
        watch: Callable[[], None] | None = None,
        in_lanes: bool = True,
    ) -> None: ...
    def rate(
        self, cells: Buffer, walls: Buffer | None, grades: Buffer, ratings: Buffer
    ) -> None: ...
    def find_needs(self, cells: Buffer, walls: Buffer | None, grades: Buffer) -> bytearray: ...
