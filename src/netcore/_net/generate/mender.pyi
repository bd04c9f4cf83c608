from collections.abc import Callable

from netcore._net.model.neighbours import Graph

class Mender:
    def __init__(
        self,
        graph: Graph,
        wanted: int,
        shape: bytes | None,
        holes: int,
        wall_density: float,
        branching: float,
        hard_share: int,
        watch: Callable[[], None],
    ) -> None: ...
    def make(
        self, key: int, first: int, count: int, patience: int
    ) -> tuple[bytearray, bytearray, bytearray, bytearray] | None: ...
