from typing import Any

from typing_extensions import Buffer

class Pieces:
    def __init__(self, tiling: Any) -> None: ...

class Graph:
    tiling: Any
    width: int
    height: int
    wrap: bool
    area: int
    ways: int
    wide: bool
    across: memoryview
    kind: memoryview
    border: memoryview
    def __init__(
        self, tiling: Any, pieces: Pieces, width: int, height: int, wrap: bool
    ) -> None: ...
    def find(self, row: int, half_column: int, kind: int) -> int: ...
    def layout(self) -> tuple[int, list[list[int]]]: ...
    def server(self, tiles: Buffer | None = None) -> int: ...
    def first_misfit(self, tiles: Buffer) -> int: ...
