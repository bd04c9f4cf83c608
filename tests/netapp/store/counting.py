"""The smallest game there is: add numbers until the sum is 100."""

from netapp.store.history import SpeedRules


class Counting:
    def start(self, board):
        return int(board)

    def apply(self, state, move):
        return state + int(move)

    def cost(self, state, move):
        return int(move != "0")

    def solved(self, state):
        return state == 100


RULES = Counting()


class SpeedCounting(Counting, SpeedRules):
    pass


SPEED_RULES = SpeedCounting()
