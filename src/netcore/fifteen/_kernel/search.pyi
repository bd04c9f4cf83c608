from collections.abc import Sequence

from netcore.fifteen._kernel.patterns import Layout

class Search:
    def __init__(
        self, tiles: bytes, tables: Sequence[tuple[Layout, bytes, memoryview]]
    ) -> None: ...
    @property
    def nodes(self) -> int: ...
    def run(self, nodes: int) -> bytes | None: ...
