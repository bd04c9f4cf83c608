"""Opening what people bring: a pasted ID, a file, or the argument of the command."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

import netcore
from netapp.app import NetApp
from netapp.fifteen import entries as fifteen
from netapp.i18n import _
from netapp.net.opening import UnplayableError, board_screen, judge
from netapp.platform import PickerMissingError
from netapp.screens.waiting import in_background

_LONGEST_TEXT = 1 << 25

_Read = tuple["netcore.Game", "netcore.Verdict | None"]


def open_argument(app: NetApp, argument: str) -> None:
    if argument == "-":
        open_source(app, sys.stdin.buffer.read(_LONGEST_TEXT))
        return
    is_file = ":" not in argument and "#" not in argument and Path(argument).suffix != ""
    with suppress(OSError, ValueError):  # the ID of a large board is too long for a file's name
        is_file = is_file or Path(argument).exists()
    open_source(app, Path(argument) if is_file else argument)


def paste(app: NetApp) -> None:
    if text := app.device.paste().strip():
        open_source(app, text)
    else:
        advice = _("Copy a game ID, such as {example}, and try again.")
        app.notice(_("Nothing to paste"), advice.format(example="4x4:48225b3556d73a64"))


def pick_file(app: NetApp, then: Callable[[Path], None] | None = None) -> None:
    def failed(error: OSError) -> None:
        if isinstance(error, PickerMissingError):
            app.notice(_("Open a file"), _("Drop the file on this window to open it."))
        else:
            _refuse(app, error)

    app.device.pick_file(_("Open a file"), then or partial(open_source, app), failed)


def open_source(app: NetApp, source: str | bytes | Path) -> None:
    def read(_cancel: threading.Event) -> _Read:
        game = netcore.read_game(source)
        is_pack = game.count > 1 and isinstance(source, Path)
        return game, None if is_pack else judge(game.board)

    def show(future: Future[_Read]) -> None:
        try:
            game, verdict = future.result()
            if verdict is None and isinstance(source, Path):
                from netapp.packs import open_pack

                open_pack(app, source)
            else:
                app.open(board_screen(app, game.board, verdict=verdict, saved=game))
        except netcore.FormatError as error:
            if not fifteen.open_source(app, source):
                _refuse(app, error)
        except (OSError, UnplayableError, netcore.RequestError) as error:
            _refuse(app, error)

    in_background(app, _("Opening…"), read, show)


def _refuse(app: NetApp, error: Exception) -> None:
    reason = str(error)
    if isinstance(error, OSError) and error.strerror:
        reason = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, netcore.FormatError):  # the engine speaks English only
        reason = _("It is not a board that the game can read: {reason}").format(reason=reason)
    app.notice(_("That cannot be opened"), reason)
