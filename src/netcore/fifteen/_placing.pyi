from collections.abc import Sequence

MAX_STATES: int

class Placing:
    def __init__(self, width: int, free: Sequence[int], spots: Sequence[int]) -> None: ...
    def route(self, gap: int, places: Sequence[int]) -> bytes | None: ...
