from netcore._net.kernel.topology import Graph

class DirectRules:
    def __init__(self, graph: Graph) -> None: ...
