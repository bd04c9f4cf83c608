from netcore._net.kernel.topology import Graph

class Facts:
    def __init__(self, graph: Graph) -> None: ...
