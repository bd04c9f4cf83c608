"""Ways to play Fifteen through the window, shared by its tests."""

from netcore import fifteen

KEYS = {"U": "up", "D": "down", "L": "left", "R": "right"}


def shortest(position):
    return fifteen.solve(position, small_tables=True).moves


def visit(driver, place):
    driver.app.visit(f"fifteen/{place}")
    driver.frames()


def tap_cell(driver, cell):
    driver.tap(driver.screen.board.centre_of(cell))


def tap_moves(driver, moves):
    for move in moves:
        tap_cell(driver, driver.screen.board.position.play(move).gap)


def push_moves(screen, moves):
    for move in moves:
        screen.push(screen.board.position.play(move).gap)


def solve_in(driver, seconds):
    """Plays a shortest way on the classic board, with that time on the clock at its end."""
    screen = driver.screen
    moves = shortest(screen.game.state)
    push_moves(screen, moves[:-1])
    screen.game.clock.stop_at(seconds)
    push_moves(screen, moves[-1])


def spend(run, seconds):
    """As if the run's clock had been going for that long."""
    run.clock.stop_at(seconds)
    run.clock.start()


def spend_on_screen(driver, seconds):
    spend(driver.screen.arcade, seconds)
    driver.app.navigator.hide(False)  # so that the screen sets its next tick anew


def surprise(run, kind, due=5, until=20):
    """Gives the run's board that surprise, whichever it has drawn."""
    terms = {"surprise": kind, "due": due, "until": until, "gift_seconds": 10 * (kind == "time")}
    run.slot.annotate(terms=run.slot.game.details["terms"] | terms)


def tour(driver):
    """Visits every screen and sheet, and yields a name while each is on show."""
    yield from _classic(driver)
    yield from _check(driver)
    yield from _learning(driver)
    yield from _arcade(driver)


def _press(driver, english):
    from netapp import i18n
    from netapp.fifteen.words import _

    driver.press(_(english) if _(english) != english else i18n._(english))


def _classic(driver):
    from netapp.fifteen import entries
    from netapp.ui.widgets.buttons import Pressable

    driver.app.visit("fifteen")
    yield "hub"
    driver.app.back()
    visit(driver, "classic")
    screen = driver.screen
    for seconds in (31.5, 28.25, 64, 40.75):
        solve_in(driver, seconds)
        screen.play.celebrated()
        screen.play.new()
    moves = fifteen.solve(screen.game.state, method="ahrens").moves
    for move in moves[:-16]:
        screen.push(screen.game.state.play(move).gap)
    driver.wait(lambda: screen.game.par)
    yield "classic"
    _press(driver, "Hint")
    driver.wait(lambda: screen.guide.advice)
    yield "hint"
    _press(driver, "Coach")
    driver.wait(lambda: screen.guide.advice)
    yield "coach"
    for move in moves[-16:]:
        screen.push(screen.game.state.play(move).gap)
    driver.wait(lambda: not screen.play.celebrating)
    yield "solved"
    _press(driver, "Replay")
    driver.screen.seek(driver.wait(lambda: driver.screen.wasted)[3])
    yield "replay"
    driver.app.back()
    driver.frames()
    _press(driver, "More")
    _press(driver, "Settings")
    _press(driver, "by fringe")
    yield "settings"
    driver.app.close_sheet()
    driver.frames()
    _press(driver, "Next")
    yield "colours"
    _press(driver, "More")
    _press(driver, "Board size")
    yield "size"
    driver.app.close_sheet()
    for name in "records", "help":
        driver.app.visit(f"fifteen/{name}")
        yield name
        if name == "records":
            driver.press(driver.widgets(Pressable)[4].name)
            yield "record"
            driver.app.close_sheet()
        driver.app.back()
    driver.app.back()
    entries.open_source(driver.app, fifteen.deal(10, seed=1).id)
    driver.frames()
    _press(driver, "Coach")
    driver.wait(lambda: driver.screen.guide.advice)
    yield "largest"
    _press(driver, "Hint")
    driver.wait(lambda: driver.screen.guide.advice)
    yield "short"
    driver.app.back()
    driver.app.change(fifteen_colours="none")
    visit(driver, "lesson")
    guide = driver.screen.guide
    while driver.wait(lambda: guide.advice).lesson.tiles != (3,):
        guide.play_next()
    yield "lesson"
    driver.app.back()


def _check(driver):
    driver.app.visit("fifteen/check", fifteen.Position.goal())
    yield "check"
    driver.press("14 – 15")
    yield "unsolvable"
    tap_cell(driver, 1)
    tap_cell(driver, 10)
    _press(driver, "Inversions")
    yield "inversions"
    driver.app.close_sheet()
    driver.frames()
    _press(driver, "Solve")
    driver.wait(lambda: driver.screen.solution)
    yield "steps"
    _press(driver, "Change")
    _press(driver, "Type")
    yield "type"
    driver.app.close_sheet()
    driver.app.back()
    driver.frames()


def _learning(driver):
    visit(driver, "ahead")
    screen = driver.screen
    yield "study"
    moves = shortest(screen.board.position)
    push_moves(screen, moves[0])
    yield "blind"
    push_moves(screen, moves[1:])
    yield "seen"
    screen.onward()
    push_moves(screen, shortest(screen.board.position)[:2])
    screen.give_up()
    yield "missed"
    driver.app.back()
    visit(driver, "system")
    screen = driver.screen
    yield "system-empty"
    for tile in 1, 2, 0, 3:
        screen.push(tile - 1) if tile else screen.end_stage()
    yield "system-walled"
    for tile in 4, 0, 5, 9, 13, 0, 6, 7, 8:
        screen.push(tile - 1) if tile else screen.end_stage()
    driver.wait(lambda: screen.system in screen.means)
    yield "system"
    _press(driver, "More")
    yield "system-menu"
    driver.app.close_sheet()
    screen.learn()
    driver.wait(lambda: driver.screen.guide.advice)
    yield "system-lesson"
    driver.app.back()
    driver.app.back()
    driver.frames()


def _arcade(driver):
    visit(driver, "arcade")
    _press(driver, "New run")
    screen, run = driver.screen, driver.screen.arcade
    for level in (1, 2):
        if level == 2:
            yield "ready"
        surprise(run, "time", until=50)
        _press(driver, "Start")
        moves = shortest(run.position)
        for done, move in enumerate(moves):
            if level == 2 and done == 0:
                spend_on_screen(driver, 12)
                driver.wait(lambda: run.gift_tile)
                yield "gift"
            offered = run.gift_tile
            screen.push(run.position.play(move).gap)
            if offered and not run.gift_tile:
                yield "time-won"
        driver.frames()
        if level == 2:
            yield "won"
        _press(driver, "Next level")
    _press(driver, "Start")
    surprise(run, "fog")
    for name, seconds in ("fog", 5), ("red", run.terms.limit - 10):
        spend_on_screen(driver, seconds)
        screen.refresh()
        yield name
    for lives in (2, 1, 0):
        spend_on_screen(driver, 999)
        driver.wait(lambda: not run.clock.running)
        if lives == 2:
            yield "late"
        if lives:
            _press(driver, "Try again")
    yield "over"
    _press(driver, "Enter your name")
    driver.type("Ada")
    yield "name"
    _press(driver, "Save")
    yield "lobby"
    _press(driver, "From a level")
    yield "levels"
    driver.app.close_sheet()
    driver.frames()
    _press(driver, "Gallery")
    yield "gallery"
    _press(driver, "Morning sail")
    yield "viewer"
