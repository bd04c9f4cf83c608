"""The `netapp` command."""

import argparse
import gc
import re
from collections.abc import Sequence
from functools import partial

import netcore
from netapp import platform


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("netapp", description="Play Net and Fifteen.")
    parser.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a game ID, a save file, a pack or a list of boards to open; - reads it from stdin",
    )
    parser.add_argument("--window", type=_size, metavar="WxH", help="the window's size, in pixels")
    parser.add_argument("--version", action="version", version=f"netapp {netcore.__version__}")
    arguments = parser.parse_args(argv)
    configure_kivy(arguments.window)

    from kivy.base import ExceptionManager

    from netapp.shell.home import begin
    from netapp.ui.app import NetApp
    from netapp.ui.screens.errors import Reporter

    ExceptionManager.add_handler(Reporter())
    tune_collector()
    try:
        NetApp(partial(begin, source=arguments.source)).run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def tune_collector() -> None:
    """A screen that has been left is freed only by a full collection, since widgets form cycles.

    By default those come rarely and take long. With this threshold one comes once the live objects
    have grown by a quarter, which is mostly while the next screen is built.
    """
    gc.freeze()  # what is loaded stays, so a collection need not look through it
    gc.set_threshold(700, 10, 1)


def configure_kivy(window: tuple[int, int] | None = None) -> None:
    """Must come before anything imports Kivy's window."""
    device = platform.current()
    device.prepare()

    from kivy.config import Config

    Config.set("kivy", "exit_on_escape", "0")
    Config.set("kivy", "window_icon", str(platform.ICON))
    Config.set("graphics", "multisamples", "0")  # every edge is smoothed by our own code
    if device.is_phone:
        return
    for provider in Config.options("input"):  # the others would send each touch a second time
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch,disable_hover")
    width, height = window or (480, 760)
    sizes = {"width": width, "height": height, "minimum_width": 320, "minimum_height": 320}
    for name, pixels in sizes.items():
        Config.set("graphics", name, str(pixels))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{3,4})[x×]([0-9]{3,4})", text.lower())
    if not match or not all(320 <= int(side) <= 8000 for side in match.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 412x915, with sides of 320 to 8000")
    return int(match[1]), int(match[2])


if __name__ == "__main__":
    main()
