from collections.abc import Callable

from typing_extensions import Buffer

from netcore._net.model.neighbours import Graph

class Generator:
    def make(
        self, key: int, block: int, count: int, patience: int
    ) -> tuple[bytearray, bytearray, bytearray, bytearray] | None: ...

class Regrower(Generator):
    def __init__(self, graph: Graph, wanted: int, watch: Callable[[], None]) -> None: ...

class Regrafter(Generator):
    def __init__(
        self,
        graph: Graph,
        wanted: int,
        shape: bytes | None,
        holes: int,
        wall_density: float,
        sweeps: int,
        hard_share: int,
        enough: int,
        watch: Callable[[], None],
    ) -> None: ...
    def whole_trees(self) -> int: ...

class Sieve:
    def __init__(self, graph: Graph) -> None: ...
    def judge_direct(
        self, cells: Buffer, walls: Buffer | None, par: Buffer, grades: Buffer
    ) -> None: ...

def instructions() -> str: ...
def wider_paths() -> list[str]: ...
