from netcore._net.kernel.direct import DirectRules

class WhatIfs:
    def __init__(self, rules: DirectRules) -> None: ...
