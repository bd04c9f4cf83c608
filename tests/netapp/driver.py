"""Runs the real app in this process, on an offscreen window, a frame at a time."""

import itertools
import os
import time
from pathlib import Path

from netapp.__main__ import configure_kivy, tune_collector

SIZES = [(360, 640), (412, 915), (915, 412), (1280, 800)]

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("KIVY_METRICS_DENSITY", "1")
# An offscreen surface never grows, so it begins large enough for any size that is asked for later.
configure_kivy((int(1280 * float(os.environ["KIVY_METRICS_DENSITY"])),) * 2)

from kivy.config import Config  # noqa: E402

Config.set("graphics", "maxfps", "0")

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Keyboard, Window  # noqa: E402
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels  # noqa: E402
from kivy.input import MotionEvent  # noqa: E402
from kivy.lang import Builder  # noqa: E402
from kivy.metrics import dp  # noqa: E402

from netapp.i18n import _  # noqa: E402
from netapp.shell.home import begin  # noqa: E402
from netapp.ui.app import NetApp  # noqa: E402
from netapp.ui.keys import SCANCODES  # noqa: E402
from netapp.ui.widgets.buttons import Pressable  # noqa: E402
from netapp.ui.widgets.scroll import Scroller  # noqa: E402
from netapp.ui.widgets.text import Text  # noqa: E402

tune_collector()  # as the command does


class Finger(MotionEvent):
    """Goes down when it is made. With a `button` it is the mouse."""

    _ids = itertools.count()

    def __init__(self, at, button=None):
        device = "mouse" if button else "finger"
        super().__init__(device, next(self._ids), at, is_touch=True, type_id="touch")
        self.profile = ["pos", "button"] if button else ["pos"]
        self.button = button
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, at):
        self.sx, self.sy = at[0] / (Window.width - 1), at[1] / (Window.height - 1)
        super().depack(at)

    def slide(self, to):
        self.move(to)
        EventLoop.post_dispatch_input("update", self)

    def lift(self):
        self.update_time_end()
        EventLoop.post_dispatch_input("end", self)


class Driver:
    draws = True  # without it, frames are laid out but cost the software renderer nothing

    def __init__(self, home: Path, source=None, size=SIZES[1], **settings):
        os.environ["NETAPP_HOME"] = str(home)
        self._size = size
        self._start(source, {"language": "en", "theme": "light", "taught": True} | settings)

    def _start(self, source, settings):
        def prepare(app):
            app.change(**settings)
            begin(app, source)

        self.app = NetApp(prepare)
        self._size_window()
        self.app._run_prepare()
        EventLoop.start()
        self.frames()

    def close(self):
        self.app.dispatch("on_stop")
        Window.remove_widget(self.app.root)
        for touch in EventLoop.touches[:]:
            EventLoop.touches.remove(touch)

    def restart(self, source=None):
        """Closes the app and opens it again on the same store."""
        self.close()
        self._start(source, {})

    @property
    def screen(self):
        return self.app.screen

    def frames(self, count=2):
        for _frame in range(count):
            if self.draws:
                EventLoop.idle()
            else:
                Clock.tick()
                Clock.tick_draw()
                Builder.sync()

    def wait(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (outcome := condition()):
            assert time.monotonic() < deadline, f"still waiting, and showing {self.texts()}"
            time.sleep(0.005)
            self.frames(1)
        self.frames()
        return outcome

    def let_pass(self, seconds):
        """Runs frames until the app's own timers for that long have fired."""
        rung = []

        def ring(_seconds):
            rung.append(True)

        Clock.schedule_once(ring, seconds)
        self.wait(lambda: rung)

    def frames_drawn_in(self, seconds):
        drawn = []
        binding = Window.fbind("on_flip", drawn.append)
        self.let_pass(seconds)
        Window.unbind_uid("on_flip", binding)
        return len(drawn)

    def resize(self, size):
        self._size = size
        self._size_window()
        self.frames()

    def _size_window(self):
        Window.size = [round(dp(side)) for side in self._size]
        Window.mainloop()

    def widgets(self, kind=object):
        """Of the sheet, if one is open, and else of the screen."""
        navigator = self.app.navigator
        layer = navigator.sheet or navigator.view
        return [widget for widget in layer.walk(restrict=True) if isinstance(widget, kind)]

    def texts(self):
        toast = self.app.navigator.toast
        return [text.text for text in self.widgets(Text)] + ([toast.label.text] if toast else [])

    def shows(self, words):
        return any(words in text for text in self.texts())

    def button(self, name):
        buttons = self.widgets(Pressable)
        named = [button for button in buttons if button.name == name]
        assert named, f"no {name!r} among {[button.name for button in buttons]}"
        return named[0]

    def press(self, name):
        """Scrolls to the button of that name, and taps it."""
        button = self.button(name)
        self.reveal(button)
        self.tap(button.to_window(*button.center))

    def choose(self, item):
        """Opens the menu of a board, and taps that item."""
        self.press(_("More"))
        self.press(item)

    def reveal(self, widget):
        for scroller in self.widgets(Scroller):
            if widget in scroller.walk(restrict=True):
                scroller.reveal(widget)

    def finger(self, at, button=None):
        return Finger(at, button)

    def tap(self, at, button=None):
        Finger(at, button).lift()
        self.frames()

    def drag(self, *points):
        """At once, so a short one is a flick."""
        finger = Finger(points[0])
        for point in points[1:]:
            finger.slide(point)
        finger.lift()
        self.frames()

    def key(self, *chords, frames=2):
        """Such as "z", "ctrl+shift+z" or "escape"."""
        for chord in chords:
            *modifiers, name = chord.split("+")
            code = Keyboard.keycodes.get(name, 0)
            Window.dispatch("on_key_down", code, SCANCODES[name], None, modifiers)
            Window.dispatch("on_key_up", code, SCANCODES[name])
            self.frames(frames)

    def type(self, text):
        Window.dispatch("on_textinput", text)
        self.frames()

    def window_event(self, name, *arguments):
        """Such as "on_minimize" or "on_restore"."""
        Window.dispatch(name, *arguments)
        self.frames()

    def image(self):
        from PIL import Image

        self.wait(lambda: not self.app.navigator.fading)
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def shot(self, path):
        self.image().save(path)

    def faults(self):
        """Whatever is cut short, off the screen, overlapping, or too small for a finger."""
        self.frames()
        scrolled = {w for scroller in self.widgets(Scroller) for w in scroller.walk(restrict=True)}
        texts = [text for text in self.widgets(Text) if text.text]
        buttons = self.widgets(Pressable)
        found = [f"cut short: {text.text}" for text in texts if text.shown != text.text]
        found += [f"too small: {b.name}" for b in buttons if min(b.size) < dp(48) - 1]
        board = [self.screen.board] if getattr(self.screen, "board", None) in self.widgets() else []
        for widget in texts + buttons:
            left, bottom, right, top = _box(widget)
            beyond = widget not in scrolled and (bottom < -1 or top > Window.height + 1)
            if beyond or left < -1 or right > Window.width + 1:
                found.append(f"off the screen: {_name(widget)}")
        for kind in (texts + board, buttons + board):
            for one, other in itertools.combinations(kind, 2):
                apart = (one in scrolled) != (other in scrolled) or other in one.walk(restrict=True)
                if not apart and one not in other.walk(restrict=True) and _overlap(one, other):
                    found.append(f"overlap: {_name(one)} and {_name(other)}")
        return found


def _box(widget):
    left, bottom, width, height = getattr(widget, "drawn", None) or (*widget.pos, *widget.size)
    left, bottom = widget.to_window(left, bottom)
    return left, bottom, left + width, bottom + height


def _overlap(one, other):
    a, b = _box(one), _box(other)
    return min(a[2], b[2]) - max(a[0], b[0]) > 2 and min(a[3], b[3]) - max(a[1], b[1]) > 2


def _name(widget):
    return getattr(widget, "name", None) or getattr(widget, "text", "the board")
