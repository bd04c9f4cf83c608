from collections.abc import Callable

from typing_extensions import Buffer

class Generator:
    def __init__(
        self, width: int, height: int, wrap: bool, wanted: int, watch: Callable[[], None]
    ) -> None: ...
    def make(
        self, key: int, block: int, count: int, patience: int
    ) -> tuple[bytearray, bytearray, bytearray] | None: ...

class Sieve:
    def __init__(self, width: int, height: int, wrap: bool) -> None: ...
    def judge_direct(
        self, cells: Buffer, walls: Buffer | None, par: Buffer, grades: Buffer
    ) -> None: ...

def instructions() -> str: ...
def wider_paths() -> list[str]: ...
