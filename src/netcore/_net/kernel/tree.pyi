from netcore._net.kernel.direct import DirectRules

class Tree:
    def __init__(self, rules: DirectRules, server: int) -> None: ...
