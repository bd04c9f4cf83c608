from collections.abc import Callable

class Mender:
    def __init__(
        self,
        width: int,
        height: int,
        wrap: bool,
        wanted: int,
        wall_count: int,
        watch: Callable[[], None],
    ) -> None: ...
    def make(
        self, key: int, first: int, count: int, patience: int
    ) -> tuple[bytearray, bytearray, bytearray, bytearray] | None: ...
