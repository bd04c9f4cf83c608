from netcore._net.model.neighbours import Graph

class DirectRules:
    def __init__(self, graph: Graph) -> None: ...
