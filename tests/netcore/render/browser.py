"""Debian's Chromium as a phone, driven by real touch events. It opens local files only."""

import json
import os
import time

from selenium import webdriver

from tests.system import find

PHONE = 412, 915
# On a busy machine a finger's release can come late. So that a tap is not then taken for a long
# press, the page's timer for one waits until a test means to hold.
PATIENT_TIMER = """{
    const wait = setTimeout;
    setTimeout = (call, delay) => wait(call, delay === HOLD_MS && !window.holding ? 1e6 : delay);
}"""


class Phone:
    def __init__(self, profile):
        options = webdriver.ChromeOptions()
        options.binary_location = find("chromium")
        for flag in (
            "headless=new",
            "no-sandbox",  # CI runs as root, for whom Chromium has no sandbox
            "disable-gpu",
            "disable-dev-shm-usage",
            "disable-background-networking",
            "disable-component-update",
            "host-resolver-rules=MAP * ~NOTFOUND",
            f"user-data-dir={profile}",
        ):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        # `make sanitize` preloads a runtime that Chromium cannot start with.
        service = webdriver.ChromeService(find("chromedriver"), env=os.environ | {"LD_PRELOAD": ""})
        self.driver = webdriver.Chrome(options, service)
        self.send, self.script = self.driver.execute_cdp_cmd, self.driver.execute_script
        self.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 5})
        self.emulate()

    def emulate(self, size=PHONE, *, density=1, dark=False, motion=False):
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": density, "mobile": True}
        self.send("Emulation.setDeviceMetricsOverride", screen)
        media = {
            "prefers-color-scheme": "dark" if dark else "light",
            "prefers-reduced-motion": "no-preference" if motion else "reduce",
        }
        features = [{"name": name, "value": value} for name, value in media.items()]
        self.send("Emulation.setEmulatedMedia", {"features": features})

    def open(self, path, number=""):
        self.driver.get("about:blank")
        self.driver.get(f"{path.as_uri()}#{number}")
        self.script(PATIENT_TIMER)

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0]).innerText", selector)

    def wait(self, condition):
        """Waits until a JavaScript expression is true."""
        deadline = time.monotonic() + 30
        while not self.script(f"return Boolean({condition})"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.02)

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def points(self):
        """Where on the screen each tile is drawn, by its cell."""
        return dict(
            self.script(
                """const {left, top} = $("board").getBoundingClientRect();
                return board.spots.filter((spot) => !spot.faint).map(({tile, x, y}) => {
                    const point = board.view.transformPoint({x, y});
                    return [tile.cell, [left + point.x, top + point.y]];
                })"""
            )
        )

    def touch(self, phase, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    def tap(self, point):
        self.touch("Start", point)
        self.touch("End")

    def drag(self, *stages):
        """Each stage has a point for each finger."""
        for number, points in enumerate(stages):
            self.touch("Move" if number else "Start", *points)
        self.touch("End")

    def flick_left(self, point):
        self.drag([point], [(point[0] - 30, point[1])])

    def hold(self, point, *onwards):
        moves = self.script("window.holding = true; return game.played")
        self.touch("Start", point)
        self.wait(f"game.played > {moves}")
        for further in onwards:
            self.touch("Move", further)
        self.touch("End")
        self.script("window.holding = false")

    def press(self, selector):
        """Taps an element, and waits for the click that follows."""
        node = f"document.querySelector({json.dumps(selector)})"
        point = self.script(
            f"""{node}.scrollIntoView({{block: "center"}});
            window.clicked = false;
            {node}.addEventListener("click", () => setTimeout(() => (window.clicked = true), 20));
            const {{left, top, width, height}} = {node}.getBoundingClientRect();
            return [left + width / 2, top + height / 2]"""
        )
        self.tap(point)
        self.wait("window.clicked")

    def turn(self, steps):
        """Turns each cell by its number of steps: taps go clockwise, and flicks go back."""
        points = self.points()
        for cell, count in enumerate(steps):
            for _ in range(abs(count)):
                (self.tap if count > 0 else self.flick_left)(points[cell])
