from collections.abc import Callable, Iterator

from typing_extensions import Buffer

from netcore._net.model.neighbours import Graph

class Solver:
    def __init__(
        self,
        graph: Graph,
        timeout: float,
        watch: Callable[[], None] | None = None,
        hardest: int = ...,
    ) -> None: ...
    def judge_unknown(
        self, cells: Buffer, walls: Buffer | None, par: Buffer, grades: Buffer
    ) -> None: ...
    any_will_do: bool
    def further_solutions(self) -> Iterator[bytes | None]: ...
