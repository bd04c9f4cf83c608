from typing_extensions import Buffer

from netcore._net.model.neighbours import Graph

class Climbs:
    def __init__(self, graph: Graph) -> None: ...
    def rate(
        self, cells: Buffer, walls: Buffer | None, grades: Buffer, ratings: Buffer
    ) -> None: ...
