from netcore._net.proof.facts import Facts

class Grounds:
    def __init__(self, facts: Facts) -> None: ...
