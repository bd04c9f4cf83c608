"""Usage: python -m tests.netapp.platform.phone_trial HOME ENTRY_POINT

Starts the game as Android does: through Kivy's Android branch, on OpenGL ES 2.0, and without what
the APK's Python lacks. It plays phone_script.py, in two lives with a kill between them.
"""

import ctypes  # noqa: F401 (it looks at sys.platform, which is about to change)
import errno
import logging
import os
import runpy
import signal
import sys
from pathlib import Path

from tests.netapp.platform import left_out, sdl
from tests.netapp.platform.fake_android import Document, Intent, Phone

SURFACE = 1400  # pixels: an offscreen one never grows, so it begins with room for a rotation


def forbidden(*_, **__):
    raise PermissionError(errno.EACCES, "SELinux forbids hard links")


def become_android(home):
    phone = Phone(home, cutout=(0, 40, 0, 0), swipe_edges=(45, 40, 45, 48))
    sys.modules.update(dict.fromkeys(left_out.MODULES) | phone.modules())
    sys.meta_path.insert(0, left_out.Finder)
    sys.platform, os.link = "android", forbidden
    for name in [name for name in os.environ if name.startswith(("NETAPP", "NETCORE", "KIVY"))]:
        del os.environ[name]
    app = str(home / "files" / "app")
    os.environ.update(ANDROID_ARGUMENT=app, ANDROID_APP_PATH=app, P4A_BOOTSTRAP="SDL2")
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    return phone


class Complaints(logging.Handler):
    def emit(self, record):
        raise SystemExit(f"phone_trial: the game logged an error: {record.getMessage()}")


def live(home, entry_point, life):
    """Runs the entry point, with that function of the script in the place of Kivy's main loop."""
    phone = become_android(home)
    if life == "second_life":
        phone.intent = Intent(Intent.ACTION_VIEW, data=Document("board.txt", b"2x2:8c23"))
    from netapp import __main__ as command

    def configure_with_a_screen(window=None, configure=command.configure_kivy):
        command.configure_kivy = lambda _window: None  # the tests' driver asks again
        configure(window)
        sdl.use_opengl_es()
        from kivy.base import EventLoop
        from kivy.config import Config

        Config.setall("graphics", {"fullscreen": 0, "width": SURFACE, "height": SURFACE})
        logging.getLogger().addHandler(Complaints(logging.ERROR))
        EventLoop.mainloop = play

    def play():
        from tests.netapp.platform import phone_script

        getattr(phone_script, life)(phone_script.Thumb(phone))

    command.configure_kivy = configure_with_a_screen
    runpy.run_path(entry_point, run_name="__main__")


def main(home, entry_point):
    if os.fork() == 0:
        live(Path(home), entry_point, "first_life")
        sys.exit("phone_trial: the game closed by itself")
    if os.waitstatus_to_exitcode(os.wait()[1]) != -signal.SIGKILL:
        sys.exit("phone_trial: the first life failed")
    live(Path(home), entry_point, "second_life")
    print("The game has lived both its lives on the stand-in phone.")


if __name__ == "__main__":
    main(*sys.argv[1:])
