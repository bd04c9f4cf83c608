"""Opening what people bring: a pasted ID, a file, or the argument of the command."""

import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

import netcore
from netapp.fifteen import entries as fifteen
from netapp.i18n import _
from netapp.net.play.opening import brought_screen, brought_slot, judge
from netapp.shell import progress
from netapp.ui.app import NetApp
from netapp.ui.screens.reasons import pick_file, refuse
from netapp.ui.screens.tasks import AT_ONCE, in_background

_LONGEST_TEXT = 1 << 25
# The codes by which a reader says that a text is nothing like its game.
_UNLIKE = "not-an-id", "not-a-position", "unknown-format", "no-board"

_Read = tuple["netcore.Game", "netcore.Verdict | None"]


def listen(app: NetApp) -> None:
    """Opens each file that is dropped on the window, and whatever another app shares."""
    if not app.device.is_phone:  # there SDL would pass off any path in an intent as a drop
        app.on_drop = partial(open_source, app)
    app.device.receive(partial(open_source, app), partial(refuse, app))


def open_argument(app: NetApp, argument: str) -> None:
    """There is nothing on screen yet, so it waits a while rather than flash a sheet."""
    open_source(app, _named_by(argument), patience=2)


def _named_by(argument: str) -> str | bytes | Path:
    if argument == "-":
        return sys.stdin.buffer.read(_LONGEST_TEXT)
    is_file = ":" not in argument and "#" not in argument and Path(argument).suffix != ""
    with suppress(OSError, ValueError):  # the ID of a large board is too long for a file's name
        is_file = is_file or Path(argument).exists()
    return Path(argument) if is_file else argument


def paste(app: NetApp) -> None:
    if (text := app.device.paste()).strip():
        open_source(app, text)  # as it is: a blank at its start may be Fifteen's gap
    else:
        advice = _("Copy a game ID, such as {example}, and try again.")
        app.notice(_("Nothing to paste"), advice.format(example="4x4:48225b3556d73a64"))


def open_file(app: NetApp) -> None:
    pick_file(app, partial(open_source, app))


def open_source(app: NetApp, source: str | bytes | Path, patience: float = AT_ONCE) -> None:
    def read(_cancel: threading.Event) -> _Read:
        game = netcore.read_game(source)
        is_pack = game.count > 1 and isinstance(source, Path)
        return game, None if is_pack else judge(game.board)

    def show(future: Future[_Read]) -> None:
        try:
            game, verdict = future.result()
            if verdict is None and isinstance(source, Path):
                from netapp.net.modes.packs.screen import open_pack

                open_pack(app, source)
            else:
                app.open(brought_screen(app, brought_slot(app, game.board, verdict, game)))
        except netcore.FormatError as error:
            _open_as_fifteen(app, source, error)
        except (OSError, netcore.RequestError) as error:
            refuse(app, error)

    if isinstance(source, Path) and progress.holds_progress(source):
        progress.offer_import(app, source)
    else:
        in_background(app, _("Opening…"), read, show, patience)


def _open_as_fifteen(app: NetApp, source: str | bytes | Path, as_net: netcore.FormatError) -> None:
    """If it is neither game's, the reason is that of the game that it looks like."""
    try:
        fifteen.open_source(app, source)
    except netcore.FormatError as as_fifteen:
        like_fifteen = as_net.code in _UNLIKE and as_fifteen.code not in _UNLIKE
        has_numbers = "missing" in as_fifteen.fields
        named = as_net.fields.get("game") == "Fifteen"
        refuse(app, as_fifteen if named or like_fifteen or has_numbers else as_net)
    except OSError as error:
        refuse(app, error)
