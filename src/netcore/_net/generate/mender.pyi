from collections.abc import Callable

from netcore._net.generate.request import Request

class Mender:
    def __init__(self, request: Request, hard_share: int, watch: Callable[[], None]) -> None: ...
    def make(
        self, key: int, first: int, count: int, patience: int
    ) -> tuple[bytearray, bytearray, bytearray, bytearray] | None: ...
