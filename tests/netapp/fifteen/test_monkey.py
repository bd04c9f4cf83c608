"""Random touches, keys, resizes, pauses and lost time. NETCORE_FUZZ sets how many."""

import json
import os
import random

from tests.netapp.fifteen.playing import shortest, spend_on_screen

KEYS = "up down left right w a s d z y r h c p n space enter tab escape".split()  # noqa: SIM905
PLACES = "classic", "classic", "arcade", "arcade", "check", "lesson", "ahead", "system", "records"


def stored_details(app, game):
    return json.loads(app.store.read("SELECT details FROM games WHERE id = ?", game.id)[0][0])


def test_nothing_that_a_player_does_breaks_the_game_or_its_saves(launch, monkeypatch):
    driver, rng = launch(size=(360, 640)), random.Random(int(os.environ.get("NETCORE_FUZZ", 0)))
    from netapp.ui.widgets.buttons import Pressable
    from tests.netapp.monkey import assert_screens_and_store_agree

    monkeypatch.setattr(driver.app.device, "share", lambda *_: False)
    monkeypatch.setattr(driver.app.device, "copy", lambda _text: None)
    monkeypatch.setattr(driver.app.device, "paste", lambda: "3 1/0 2")

    def somewhere():
        return [rng.uniform(0, side - 1) for side in driver.app.navigator.size]

    def press():
        driver.press(rng.choice(driver.widgets(Pressable)).name)

    def hurry():
        screen = driver.screen
        if not hasattr(screen, "slot") or driver.app.navigator.sheet:
            return
        position = screen.slot.game.state
        if hasattr(screen, "arcade") and screen.arcade.clock.running and rng.random() < 0.5:
            spend_on_screen(driver, 999)
        if len(position.tiles) <= 16:
            for move in shortest(position):
                position = position.play(move)
                screen.push(position.gap)

    def visit():
        """Any screen may open over any other, so that one game can be on the stack twice."""
        driver.app.visit("fifteen/" + rng.choice(PLACES))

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
        visit: 1,
        hide: 0.5,
    }
    for done in range(int(os.environ.get("NETCORE_FUZZ", 300))):
        if len(driver.app.navigator.stack) == 1:
            visit()
        driver.draws = done % 8 == 0  # drawing is most of the time
        driver.frames(1)
        rng.choices(list(deeds), list(deeds.values()))[0]()
        assert_screens_and_store_agree(driver.app)
        if slot := getattr(driver.screen, "slot", None):
            game = slot.game
            assert getattr(driver.screen.board, "position", game.state) == game.state
            assert stored_details(driver.app, game) == json.loads(json.dumps(game.details))
    assert driver.app.store.set_aside is None
