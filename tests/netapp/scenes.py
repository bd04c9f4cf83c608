"""Every screen of the Net game, for the check of layouts and for the README's pictures."""

import time
from datetime import datetime
from unittest.mock import patch

import numpy as np

import netcore
from netapp.net import rules
from netapp.net.modes.puzzles import Puzzle, Setup
from netapp.net.play import advice
from tests.netapp.boards import LOOP, MASTER, WHAT_IF, made, play_out


def finish(driver, seconds):
    driver.screen.game.clock.stop_at(seconds)
    play_out(driver.screen)
    driver.screen.play.celebrated()


def half_play(driver, seconds, share=0.62):
    """That share of the tiles right, outwards from the server, and the first of them locked."""
    screen = driver.screen
    state, solution = screen.state, netcore.solve(screen.state.board).solution
    distances = netcore.Position(state.board, solution).distances.ravel()
    cells = sorted(np.flatnonzero(solution), key=distances.__getitem__)
    right = list(map(state.board.topology.place, cells[: round(share * len(cells))]))
    steps = dict(rules.turns_to(state, solution))
    turns = [rules.turn(tile, steps[tile]) for tile in right if tile in steps]
    screen.game.clock.stop_at(seconds)
    screen.play.move(";".join([*turns, *map(rules.toggle_lock, right[: len(right) * 2 // 3])]))


def suppose(driver, seconds):
    """Plays up to the first what-if of many steps, and follows that as a player would."""
    screen = driver.screen
    moves = []
    for what_if in netcore.explain(screen.state.board).steps:
        if len(what_if.chain) >= 9:
            break
        if len(what_if.positions) == 1:
            steps = screen.state.positions(what_if.tile)[what_if.positions[0]]
            moves += [rules.turn(what_if.tile, steps)] if steps else []
            moves.append(rules.toggle_lock(what_if.tile))
    screen.game.clock.stop_at(seconds)
    screen.play.move(";".join(moves))
    screen.suppose()
    for step in what_if.chain[:-1]:
        if len(step.positions) == 1:
            screen.turn(step.tile, screen.state.positions(step.tile)[step.positions[0]])
            screen.toggle_lock(step.tile)


def open_size(driver, side, seed):
    from netapp.net.modes import dealer, free

    recipe = Setup(side, side, level="medium")
    slot = free.slot_of(driver.app, recipe)
    Puzzle.of(recipe.generate(seed=seed)).deal(slot, recipe.category("medium"))
    driver.app.open(dealer.dealt_screen(driver.app, slot, recipe))


def hints_before(reason, position):
    """One move that plays and locks every hint before the first with that reason."""
    state, moves = rules.NetState(position), []
    while (hint := netcore.hint(state.position, near=state.board.server)).reason != reason:
        moves.append(f"{advice.hinted_move(state, hint)};{rules.toggle_lock(hint.tile)}")
        state = rules.RULES.apply(state, moves[-1])
    return ";".join(moves)


def show_hint(driver, reason, seconds):
    screen = driver.screen
    screen.game.clock.stop_at(seconds)
    screen.play.move(hints_before(reason, screen.game.state.position))
    screen.hint()
    driver.wait(lambda: screen.coach.shown_hint)
    screen.hint()
    driver.frames()


def scenes(driver):
    """Goes through them, and yields the name of each while it shows."""
    from netapp.i18n import _
    from netapp.net.play import opening
    from netapp.shell import sources

    app = driver.app

    def at_home():
        app.navigator.go(app.navigator.stack[:1])
        driver.frames()

    def visit(*names):
        at_home()
        for name in names:
            driver.press(_(name))

    app.visit("lesson")
    yield "lesson"
    for seed, seconds in enumerate((47, 31, 64, 38, 52)):
        at_home()
        open_size(driver, 5, seed)
        if seed == 2:
            driver.screen.slot.mark_helped()
        finish(driver, seconds)
    open_size(driver, 7, 4)
    finish(driver, 112)
    yield "solved"
    at_home()
    open_size(driver, 7, 11)
    half_play(driver, 84)
    yield "game"
    driver.screen.play.pause.toggle()
    yield "paused"
    driver.screen.play.pause.toggle()
    driver.frames()
    driver.press(_("More"))
    yield "menu"
    at_home()
    app.open(opening.board_screen(app, LOOP))
    show_hint(driver, "loop", 182)
    yield "hint"
    app.replace(opening.board_screen(app, WHAT_IF))
    show_hint(driver, "what-if", 215)
    for _wave in driver.screen.coach.pages[3:]:
        driver.key("pagedown")
    yield "what-if"
    app.replace(opening.board_screen(app, MASTER))
    suppose(driver, 247)
    yield "supposing"
    app.replace(opening.board_screen(app, made("7x7w", seed=5, walls=0.2)))
    half_play(driver, 140, 0.7)
    yield "wrap"
    app.replace(opening.board_screen(app, made("25x25w", seed=1)))
    half_play(driver, 431, 0.13)
    yield "large"
    at_home()
    sources.open_source(app, "2x2:1113")
    driver.wait(lambda: driver.shows(_("OK")))
    yield "refusal"
    for name in "Settings", "How to play":
        visit(name)
        yield name.lower().replace(" ", "-")
    for name in "Rules", "Controls", "Strategy", "Tools", "Questions", "About":
        visit("How to play", name)
        yield name.lower()
    at_home()


def ways(driver):
    """Home and the screens that it leads to, for a newcomer and then some weeks into 2027."""
    from netapp.i18n import _
    from netapp.net.modes import chapters, days, free

    app = driver.app

    def go(route=None, *arguments):
        app.navigator.go(app.navigator.stack[:1])
        if route:
            app.visit(route, *arguments)
        driver.frames()

    def on(*day):
        return patch.object(time, "time", datetime(*day, 12).timestamp)

    with on(2026, 12, 27):
        go()
        yield "first-home"
        go("calendar")
        yield "first-calendar"
        go("stage")
        yield "first-stage"
    for stage in chapters.stages()[:6] + chapters.stages()[7:9]:
        go("stage", stage)
        if stage.number == 4:
            driver.screen.slot.mark_helped()
        if stage.number % 3 == 0:
            driver.screen.toggle_lock(driver.screen.controls.cursor)
            driver.screen.play.restart()
        finish(driver, 20)
    yield "stars"
    for day, solved_on in (8, 8), (11, 15), *((day, day) for day in range(12, 16)):
        with on(2027, 1, solved_on):
            go("daily", days.Daily(datetime(2027, 1, day).date(), "small"))
            finish(driver, 19 * day)
    yield "daily"
    for side, seed, seconds in (5, 1, 47), (7, 2, 131), (7, 3, 112), (7, 4, 160):
        open_size(driver, side, seed)
        finish(driver, seconds)
    go("stage")
    driver.screen.turn(driver.screen.controls.cursor, 1)
    open_size(driver, 9, 11)
    half_play(driver, 84)
    free.choose(app, (5, 8), level="medium", tiling="hexagonal")
    with on(2027, 1, 16):
        go()
        yield "home"
        for route in "journey", "calendar", "free", "practice", "unfinished", "records":
            go(route)
            yield route
    driver.press(f"7 × 7 · {_('medium')}")
    yield "table"
    go("drill", "loop")
    yield "drill"
    go()
