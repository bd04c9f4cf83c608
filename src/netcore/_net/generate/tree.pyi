from netcore._net.model.neighbours import Graph

class Tree:
    def __init__(
        self, graph: Graph, shape: bytes | None, holes: int, wall_density: float, branching: float
    ) -> None: ...
