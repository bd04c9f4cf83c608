from netcore._net.solve.direct import DirectRules

class WhatIfs:
    def __init__(self, rules: DirectRules) -> None: ...
