"""Sends random touches, keys, resizes and pauses to the real app, and checks it as it goes.

python -m tests.netapp.monkey [EVENTS [SEED]]
"""

import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import netcore
from netapp.store.saves import Saves
from netapp.store.store import Store
from tests.netapp.driver import SCANCODES, SIZES, Driver, Pressable, Window, dp

PASTES = [
    "",
    "no board",
    "2x2:1113",
    "2x1w:22",
    "1x2:14",
    "3x3:0101f1010",
    "4x4:1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15",
    *(netcore.generate(size, seed=1, walls=0.1)[0].id for size in ("3", "5x4w", "40x30")),
    *(
        netcore.generate(f"{tiling}-{size}", seed=1, holes=0.1)[0].id
        for tiling, size in zip(netcore.TILINGS, ["7x7", "16x14w", "3x2"] * 3, strict=True)
    ),
]
BUTTONS = [None] * 6 + ["left", "right", "middle", "scrollup", "scrolldown"]
BOARD_SETTINGS = "point_to_turn", "lock_on_leaving", "turn_forced", "tint_groups", "thinking_tools"
WINDOW_EVENTS = "on_minimize", "on_hide", "on_restore", "on_show"


def assert_screens_and_store_agree(app):
    """Each game on the stack of screens is the one that a fresh start would load."""

    def facts(game):
        history = game.history
        return game.id, game.state, history.log, history.cursor, history.count, game.helped

    with closing(Store(app.store.path.parent)) as store:
        for screen in app.navigator.stack:
            if (slot := getattr(screen, "slot", None)) and not slot.empty:
                assert facts(Saves(store).slot(slot.key, slot.rules).game) == facts(slot.game)


class Monkey:
    def __init__(self, driver, seed):
        self.driver, self.rng = driver, random.Random(seed)
        self.fingers = []
        self.screens = Counter()
        self.weights = {
            self.tap: 25,
            self.press: 7,
            self.finger: 22,
            self.key: 28,
            self.follow_hints: 5,
            self.think: 6,
            self.change_a_setting: 0.5,
            self.back: 0.7,
            self.resize: 1,
            self.pause: 1,
            self.type: 0.5,
            self.rest: 0.15,
            self.go_home: 0.6,
            self.restart: 0.1,
        }

    def run(self, events):
        device = self.driver.app.device
        with patch.multiple(
            device,
            paste=lambda: self.rng.choice(PASTES),
            copy=lambda _text: None,
            pick_file=lambda _title, _then, failed: failed(OSError("no picker")),
            save_file=lambda _title, name, _content, saved, _failed: saved(name),
        ):
            for number in range(events):
                self.driver.draws = number % 20 == 0
                self.rng.choices(list(self.weights), list(self.weights.values()))[0]()
                if self.rng.random() < 0.3:  # or the next event comes within the same frame
                    self.driver.frames(1)
                self.screens[type(self.driver.screen).__name__] += 1
                self.check(thoroughly=number % 10 == 0)
                if number and number % 10_000 == 0:
                    print(number, flush=True)

    def check(self, thoroughly):
        app, screen = self.driver.app, self.driver.screen
        assert not app.store.troubles
        for other in app.navigator.stack:
            if (game := getattr(other, "game", None)) and game.clock.running:
                assert other is screen
                assert screen.play.running
                assert not game.solved
        if thoroughly:
            assert_screens_and_store_agree(app)

    def point(self):
        return self.rng.uniform(0, Window.width), self.rng.uniform(0, Window.height)

    def tap(self):
        self.driver.finger(self.point(), self.rng.choice(BUTTONS)).lift()

    def press(self):
        if buttons := self.driver.widgets(Pressable):
            button = self.rng.choice(buttons)
            self.driver.reveal(button)
            self.driver.finger(button.to_window(*button.center)).lift()

    def finger(self):
        roll = self.rng.random()
        if not self.fingers or (roll < 0.12 and len(self.fingers) < 3):
            at = self.point()
            self.fingers.append([self.driver.finger(at), at])
        elif roll < 0.6:
            entry = self.rng.choice(self.fingers)
            entry[1] = [value + self.rng.gauss(0, dp(40)) for value in entry[1]]
            entry[0].slide(entry[1])
        else:
            self.fingers.pop(self.rng.randrange(len(self.fingers)))[0].lift()

    def key(self):
        modifiers = self.rng.choice([""] * 8 + ["ctrl+", "shift+", "ctrl+shift+"])
        self.driver.key(modifiers + self.rng.choice(list(SCANCODES)), frames=0)

    def follow_hints(self):
        """So that boards get solved, too."""
        self.driver.key(*"hhhh" * self.rng.choice([1, 1, 12]), frames=0)

    def think(self):
        """Marks, what-ifs and checks, among strokes and taps on the board."""
        if not hasattr(self.driver.screen, "coach"):
            return
        self.driver.key(self.rng.choice("mmiibkcl12"), frames=0)
        board = self.driver.screen.board
        for _ in range(3):
            x, y = (self.rng.gauss(value, dp(60)) for value in board.center)
            finger = self.driver.finger((x, y))
            reach = self.rng.choice([0, dp(50)])
            finger.slide((self.rng.gauss(x, reach), self.rng.gauss(y, reach)))
            finger.lift()

    def change_a_setting(self):
        app, name = self.driver.app, self.rng.choice(BOARD_SETTINGS)
        app.change(**{name: not getattr(app.settings, name)})

    def back(self):
        self.driver.key("escape", frames=0)

    def go_home(self):
        navigator = self.driver.app.navigator
        navigator.go(navigator.stack[:1])
        self.driver.key(self.rng.choice(["5", "5", "7", "9", "d", "ctrl+v", "ctrl+v", "tab"]))

    def type(self):
        self.driver.type(self.rng.choice(["7", "Ёж", "[size=x]", "🙂", " "]))

    def resize(self):
        any_size = self.rng.randint(320, 1280), self.rng.randint(320, 1280)
        self.driver.resize(self.rng.choice([*SIZES, SIZES[0], SIZES[0], (320, 320), any_size]))

    def pause(self):
        if self.rng.random() < 0.5:
            self.driver.window_event(self.rng.choice(WINDOW_EVENTS))
        else:
            self.driver.app.dispatch("on_pause")
        if self.rng.random() < 0.9:
            self.driver.app.dispatch("on_resume")

    def rest(self):
        """Long enough for a finger that is down to lock."""
        self.driver.let_pass(0.4)

    def restart(self):
        self.fingers.clear()
        self.driver.restart()


def main(events=100_000, seed=1):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as home:
        driver = Driver(Path(home), size=SIZES[0], taught=False)
        monkey = Monkey(driver, seed)
        monkey.run(events)
        ((solved,),) = driver.app.store.read("SELECT count(*) FROM records")
        driver.close()
    print(f"{events} events in {time.monotonic() - began:.0f} s, {solved} boards solved")
    print(dict(monkey.screens.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
