"""A virtual X screen with a window manager, and the game in a process of its own on it."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def wait(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return outcome


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen(home):
    """Gives the environment of programs on it."""
    screen = "Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"
    with running(*screen, "-noreset", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("KIVY", "WAYLAND"))}
        environment = inherited | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "LANGUAGE": "en",
            "XDG_CACHE_HOME": str(home),
        }
        with running("openbox", env=environment, **QUIET):
            ask = ["xdotool", "get_desktop"]
            wait(lambda: subprocess.run(ask, env=environment, **QUIET).returncode == 0)
            yield environment


class RemoteApp:
    def __init__(self, environment, folder, *arguments):
        self._environment = environment | {"NETAPP_HOME": str(folder / "home")}
        self._report = folder / "report.json"
        self._report.unlink(missing_ok=True)
        command = [sys.executable, "-OO", "-m", "tests.netapp.probe", self._report, *arguments]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(
            command, env=self._environment, cwd=ROOT, text=True, **pipes
        )
        wait(lambda: self._report.exists() or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.stderr.read()
        found = self.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.window = found.split()[0]
        self.xdotool("windowactivate", "--sync", self.window)

    def __getitem__(self, name):
        assert self.process.poll() is None, self.process.stderr.read()
        return json.loads(self._report.read_text()).get(name)

    def shows(self, words):
        return any(words in text for text in self["texts"])

    def run(self, *command):
        arguments = list(map(str, command))
        return subprocess.check_output(
            arguments, env=self._environment, text=True, timeout=90, stderr=subprocess.STDOUT
        )

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def point(self, at):
        return "mousemove", "--window", self.window, *at

    def click(self, at, button=1):
        self.xdotool(*self.point(at), "click", "--delay", 1, button)

    def finger(self, *events):
        """Each is "down", "motion" or "up", and a point."""
        width, height = self["size"]
        self.process.stdin.writelines(f"{a} 1 {x / width} {y / height}\n" for a, (x, y) in events)
        self.process.stdin.flush()

    def kill(self):
        """Gives what it wrote to stderr."""
        self.process.kill()
        return self.process.communicate()[1]
