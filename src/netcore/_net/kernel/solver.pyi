from collections.abc import Callable

from typing_extensions import Buffer

class Solver:
    def __init__(
        self,
        width: int,
        height: int,
        wrap: bool,
        timeout: float,
        watch: Callable[[], None] | None = None,
        hardest: int = ...,
    ) -> None: ...
    def judge_unknown(
        self, cells: Buffer, walls: Buffer | None, par: Buffer, grades: Buffer
    ) -> None: ...
    def first_solution(self) -> bytes: ...
