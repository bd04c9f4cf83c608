"""Random touches, keys, resizes, pauses and lost time. NETCORE_FUZZ sets how many."""

import os
import random

from netapp.fifteen.modes.arcade.run import Run
from tests.netapp.fifteen.playing import shortest, spend_on_screen

KEYS = "up down left right w a s d z y r h c p n space enter tab escape".split()  # noqa: SIM905


def test_nothing_that_a_player_does_breaks_the_game_or_its_saves(launch, monkeypatch):
    driver, rng = launch(size=(360, 640)), random.Random(int(os.environ.get("NETCORE_FUZZ", 0)))
    from netapp.ui.widgets.buttons import Pressable

    monkeypatch.setattr(driver.app.device, "share", lambda *_: False)
    monkeypatch.setattr(driver.app.device, "paste", lambda: "3 1/0 2")

    def somewhere():
        return [rng.uniform(0, side - 1) for side in driver.app.navigator.size]

    def press():
        driver.press(rng.choice(driver.widgets(Pressable)).name)

    def hurry():
        screen = driver.screen
        if not (hasattr(screen, "push") and getattr(screen, "play", screen).pause.running):
            return
        position = screen.arcade.position if hasattr(screen, "arcade") else screen.game.state
        if hasattr(screen, "arcade") and screen.arcade.clock.running and rng.random() < 0.5:
            spend_on_screen(driver, 999)
        if len(position.tiles) <= 16:
            for move in shortest(position):
                position = position.play(move)
                screen.push(position.gap)

    def hide():
        driver.window_event("on_minimize")
        driver.window_event("on_restore")

    deeds = {
        press: 10,
        lambda: driver.tap(somewhere()): 6,
        lambda: driver.drag(somewhere(), somewhere()): 2,
        lambda: driver.key(rng.choice(KEYS)): 8,
        lambda: driver.resize(rng.choice([(360, 640), (640, 360)])): 0.5,
        hurry: 2,
        hide: 0.5,
    }
    for done in range(int(os.environ.get("NETCORE_FUZZ", 300))):
        if len(driver.app.navigator.stack) == 1:
            driver.app.visit("fifteen/" + rng.choice(["classic", "arcade", "check"]))
        driver.draws = done % 8 == 0  # drawing is most of the time
        driver.frames(1)
        rng.choices(list(deeds), list(deeds.values()))[0]()
        if run := getattr(driver.screen, "arcade", None):
            saved = Run.load(driver.app.store)
            assert (saved.standing, saved.position) == (run.standing, run.position)
    assert driver.app.store.set_aside is None
