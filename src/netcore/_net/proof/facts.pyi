from netcore._net.model.neighbours import Graph

class Facts:
    def __init__(self, graph: Graph) -> None: ...
