from collections.abc import Sequence

from netcore.fifteen._patterns import Layout

class Search:
    def __init__(
        self,
        tiles: bytes,
        views: Sequence[Sequence[tuple[Layout, bytes, memoryview, bytes]]],
        memory: memoryview,
        limit: int = 0,
    ) -> None: ...
    @property
    def limit(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def run(self, nodes: int) -> bytes | None: ...
