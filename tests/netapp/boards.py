"""Boards for the app's tests, and ways to play them."""

import netcore
from netapp.net import rules

# Hints from the start come to a loop on the first of these, and to a what-if on the second.
LOOP = netcore.Board.parse(
    "9x9:84d7819145816ac5ecc74129de28db9ddbe18e7eb3cd3c91b6564931266ae2216a9e67e5962b68139"
)
WHAT_IF = netcore.Board.parse("7x7:816c123c7e71452ca9dee97beb644317164119e5b465ee432")
MASTER = netcore.Board.parse("7x7:21468c1b7cb8e343de9788c6bcb8c7765d1a4d3bd66418641")


def made(size, seed=1, **options):
    return netcore.generate(size, seed=seed, **options)[0]


def turns_left(state):
    """(tile, clockwise steps) for each tile that is not yet right."""
    return rules.turns_to(state, netcore.solve(state.board).solution)


def play_out(screen, leave=0, lock=False):
    """Turns all but the last so many tiles right, without touching the window."""
    turns = turns_left(screen.game.state)
    for tile, quarters in turns[: len(turns) - leave]:
        screen.turn(tile, quarters)
        if lock:
            screen.toggle_lock(tile)


def touch_out(driver):
    """Solves the board with a finger, by taps alone."""
    screen = driver.screen
    for tile, _steps in turns_left(screen.game.state):
        while any(left == tile for left, _steps in turns_left(screen.game.state)):
            driver.tap(screen.board.point_of(tile))
    driver.wait(lambda: screen.play.over)
