"""What phone_trial.py plays. Every touch, key, pause and rotation is an event in SDL's queue."""

import importlib
import os
import pkgutil
import signal

import kivy
from kivy.app import App
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_SCISSOR_TEST, glEnable, glGetError, glScissor
from kivy.metrics import dp
from kivy.uix.textinput import TextInput

import netapp
import netcore
from netapp.net.modes.chapters import chapter_text
from netapp.net.modes.free import OUTLINES, outline_name
from netapp.net.names import daily_name
from netapp.shell import sources
from netapp.ui.app import Screen
from netapp.ui.keys import SCANCODES
from netcore import fifteen
from tests.netapp.boards import made, play_out, touch_out, turns_left
from tests.netapp.driver import Driver
from tests.netapp.fifteen.playing import shortest, spend_on_screen, tap_moves
from tests.netapp.platform import sdl
from tests.netapp.platform.fake_android import Document, Intent

PORTRAIT, LANDSCAPE = (360, 780), (780, 360)
SMALLEST = outline_name(OUTLINES[0])
# The buttons that lead on from a route, to screens that have none.
FURTHER = [
    ("free", "Records"),
    ("help", "Rules"),
    ("help", "Privacy and credits"),
    ("journey", chapter_text("edge")[0]),
    ("fifteen/arcade", "Gallery", "Morning sail"),
    ("fifteen/arcade", "New run", "Start"),
]

os.environ.pop("KIVY_METRICS_DENSITY")  # the driver's; here Kivy asks the phone


class Finger:
    def __init__(self, at, number):
        self._number = number
        self._send(sdl.FINGER_DOWN, at)

    def slide(self, to):
        self._send(sdl.FINGER_MOTION, to)

    def lift(self):
        self._send(sdl.FINGER_UP, self._at)

    def _send(self, kind, at):
        self._at = at
        sdl.push_finger(kind, self._number, at[0] / Window.width, 1 - at[1] / Window.height)


class Thumb(Driver):
    """The tests' driver, for an app that is already running, and with SDL between them."""

    def __init__(self, phone):
        self.phone, self.app = phone, App.get_running_app()
        self.backed_from = set()  # kinds of screen
        glEnable(GL_SCISSOR_TEST)  # every call is made, and few pixels are filled
        glScissor(0, 0, 8, 8)
        self.resize(PORTRAIT)

    def frames(self, count=2):
        for _ in range(count):  # without drawing, which is slow in software
            Window.mainloop()
            Clock.tick()
            EventLoop.dispatch_input()
            Clock.tick_draw()

    def look(self):
        self.frames()
        EventLoop.idle()
        assert not glGetError(), f"OpenGL ES refused a call at {self.texts()}"

    def finger(self, at, button=None):
        return Finger(at, 0)

    def tap(self, at, button=None):
        self.drag(at)

    def drag(self, *points):
        finger = self.finger(points[0])
        for point in points[1:]:
            finger.slide(point)
        finger.lift()
        self.frames(3)

    def key(self, *names, frames=2):
        for name in names:
            sdl.push_key(sdl.BACK if name == "back" else SCANCODES[name])
            self.frames(frames)

    def type(self, text):
        sdl.push_text(text)
        self.frames()

    def resize(self, size):
        pixels = [round(dp(side)) for side in size]
        Window._win.resize_window(*pixels)
        sdl.push(sdl.WINDOW, "IB3xii", 0, sdl.RESIZED, *pixels)
        self.wait(lambda: self.app.navigator.size == pixels)
        self.look()

    def leave(self):
        sdl.push(sdl.WILL_PAUSE)
        sdl.push(sdl.DID_PAUSE)

    def come_back(self):
        sdl.push(sdl.WILL_RESUME)
        sdl.push(sdl.DID_RESUME)
        self.look()

    def go_home(self):
        navigator = self.app.navigator
        for _ in range(2 * len(navigator.stack) + 1):  # a screen may use one Back for itself
            if len(navigator.stack) == 1 and not navigator.sheet:
                assert not self.phone.in_background
                return
            self.backed_from.add(type(self.screen))
            self.key("back")
        raise AssertionError(f"Back does not lead away from {self.texts()}")


def first_life(thumb):
    assert (kivy.platform, dp(1)) == ("android", thumb.phone.density)
    assert sdl.opengl_version().startswith("OpenGL ES 2.0")
    assert thumb.app.navigator.insets.top == thumb.phone.cutout[1]
    thumb.go_home()  # from the lesson
    play_a_game(thumb)
    play_what_ships(thumb)
    open_a_pack(thumb)
    take_what_is_shared(thumb)
    export_and_import(thumb)
    sign_the_high_scores(thumb)
    go_back_from_everywhere(thumb)

    press(thumb, "Free play", SMALLEST, "Hexagons", "hard")
    open_board(thumb, "Play")
    point_of = thumb.screen.board.point_of
    thumb.tap(point_of((1, 1)))
    thumb.press("Hint")
    thumb.wait(lambda: thumb.screen.coach.shown_hint)
    thumb.look()
    thumb.key("back")
    press(thumb, "What if", "Marks")
    thumb.drag(point_of((2, 2)), point_of((3, 2)))
    thumb.look()
    (thumb.phone.home / "played.txt").write_text(played(thumb))
    os.kill(os.getpid(), signal.SIGKILL)  # as Android does, without a word


def second_life(thumb):
    """It begins because a file manager has opened a file with the game."""
    thumb.wait(lambda: hasattr(thumb.screen, "game"))
    assert thumb.screen.game.board == "2x2:8c23"
    thumb.go_home()
    open_board(thumb, "Continue")
    assert played(thumb) == (thumb.phone.home / "played.txt").read_text()
    assert [move[0] for move in thumb.screen.game.history.moves] == ["C", "?", "M"]
    thumb.go_home()
    assert thumb.app.records.categories()

    fifteen.solve(fifteen.deal(3, seed=1))
    assert list(thumb.phone.home.glob("cache/tables/*.tables"))

    thumb.phone.language = "ru"
    thumb.leave()
    thumb.come_back()
    assert thumb.shows("Настройки") or thumb.button("Настройки")
    thumb.key("back")
    assert thumb.phone.in_background


def press(thumb, *names):
    for name in names:
        thumb.press(name)
        thumb.look()


def open_board(thumb, name):
    thumb.press(name)
    thumb.wait(lambda: hasattr(thumb.screen, "game"))
    thumb.look()


def played(thumb):
    game = thumb.screen.game
    return f"{game.state.board.id} {game.history.moves}"


def play_a_game(thumb):
    open_board(thumb, SMALLEST)
    game, board = thumb.screen.game, thumb.screen.board
    edge, y = dp(28), board.point_of((0, 2))[1]
    thumb.drag((edge, y), (edge + dp(8), y))  # Android takes it over for Back
    assert game.history.count == 0
    thumb.tap((edge, y))
    assert game.history.count == 1

    assert game.clock.running
    thumb.leave()
    assert not game.clock.running
    thumb.come_back()
    thumb.press("Paused")
    assert game.clock.running

    thumb.resize(LANDSCAPE)
    assert thumb.faults() == []
    for tile, steps in turns_left(game.state):
        for _ in range(steps % 4):
            thumb.tap(thumb.screen.board.point_of(tile))
    assert game.solved, played(thumb)
    thumb.look()
    thumb.resize(PORTRAIT)
    thumb.go_home()


def play_what_ships(thumb):
    """The journey and the dailies are data files."""
    open_board(thumb, "Journey")
    touch_out(thumb)
    thumb.go_home()
    open_board(thumb, daily_name("small"))
    play_out(thumb.screen)
    thumb.wait(lambda: thumb.shows("Share"))
    press(thumb, "Share")
    (picture,) = thumb.phone.home.glob("cache/shared/*.png")
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert thumb.phone.started[-1].target.extras[Intent.EXTRA_STREAM].endswith(picture.name)
    thumb.go_home()


def open_a_pack(thumb):
    for seed, name in enumerate(["three.npz", "three.csv"]):
        pack = netcore.generate("5x5", count=3, seed=seed)
        pack.save(thumb.phone.home / "three.npz")
        content = (thumb.phone.home / "three.npz").read_bytes()
        if name.endswith(".csv"):  # as a Russian Excel saves it
            rows = "название,id", *(f"Доска номер {n},{pack[n].id}" for n in range(3))
            content = "\r\n".join(rows).encode("cp1251")
        press(thumb, "Free play", "Packs")
        choose(thumb, "Open a pack file", Document(name, content))
        thumb.wait(lambda: thumb.shows("Play board 1"), 20)
        open_board(thumb, "Play board 1")
        assert thumb.screen.game.state.board.id == pack[0].id
        thumb.go_home()


def choose(thumb, button, document):
    thumb.press(button)
    thumb.leave()  # for the picker
    thumb.phone.answer(document)
    thumb.come_back()


def take_what_is_shared(thumb):
    board = made(4)
    thumb.leave()
    link = f"Try this: https://example.org/net.html#{board.id}"
    thumb.phone.send(Intent(Intent.ACTION_SEND, "text/plain", text=link))
    thumb.come_back()
    thumb.wait(lambda: hasattr(thumb.screen, "game"))
    assert thumb.screen.game.board == board.id
    thumb.phone.send(Intent(Intent.ACTION_VIEW, data=Document("photo.npz", b"PK\3\4" * 99)))
    thumb.wait(lambda: thumb.shows("That cannot be opened"))
    thumb.go_home()


def export_and_import(thumb):
    file = Document("progress.sqlite")
    press(thumb, "Settings")
    choose(thumb, "Export progress", file)
    thumb.wait(lambda: thumb.shows("Saved as progress.sqlite"))
    press(thumb, "OK")
    choose(thumb, "Import progress", file)
    thumb.wait(lambda: thumb.shows("New solved games: 0"))
    thumb.go_home()


def sign_the_high_scores(thumb):
    thumb.resize(LANDSCAPE)
    thumb.app.visit("fifteen/arcade")
    thumb.frames()
    thumb.press("New run")
    run = thumb.screen.arcade
    thumb.press("Start")
    tap_moves(thumb, shortest(run.position))
    thumb.press("Next level")
    for button in "Start", "Try again", "Try again":
        thumb.press(button)
        spend_on_screen(thumb, 999)
        thumb.wait(lambda: not run.clock.running)

    def field():
        (typed_in,) = thumb.widgets(TextInput)
        return *typed_in.to_window(*typed_in.pos), *typed_in.size

    panned_to = []
    sdl.library().SDL_StopTextInput()  # as on a phone, where it is off until it is asked for
    thumb.phone.on_keyboard = lambda _input_type: panned_to.append(field())
    thumb.press("Enter your name")
    thumb.look()
    assert panned_to == [field()]
    thumb.type("Адаx")
    thumb.key("backspace", "enter")
    thumb.wait(lambda: not thumb.app.navigator.sheet and "Ада" in thumb.texts(), 20)
    thumb.resize(PORTRAIT)
    thumb.go_home()


def go_back_from_everywhere(thumb):
    for route, *buttons in [*zip(thumb.app.routes), *FURTHER]:
        thumb.app.visit(route, *["edge"] if route == "drill" else [])
        thumb.look()
        press(thumb, *buttons)
        thumb.go_home()
    sources.open_source(thumb.app, "2x2:1,2,0,3")
    thumb.wait(lambda: hasattr(thumb.screen, "game"))
    tap_moves(thumb, shortest(thumb.screen.game.state))
    thumb.wait(lambda: thumb.shows("Replay"))
    press(thumb, "Replay")
    thumb.go_home()

    for module in pkgutil.walk_packages(netapp.__path__, "netapp."):
        importlib.import_module(module.name)
    missed = kinds_of(Screen) - thumb.backed_from - {type(thumb.screen)}
    assert not missed, f"add a way to these to FURTHER: {missed}"


def kinds_of(screen):
    return {kind for sub in screen.__subclasses__() for kind in kinds_of(sub)} or {screen}
