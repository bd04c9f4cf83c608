"""Opening what people bring: a pasted ID, a file, or the argument of the command."""

import re
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import netcore
from netapp.app import NetApp
from netapp.fifteen import entries as fifteen
from netapp.i18n import _
from netapp.net.opening import UnplayableError, board_screen, judge
from netapp.net.screen import NetScreen
from netapp.screens.reasons import refuse
from netapp.screens.tasks import AT_ONCE, in_background

_LONGEST_TEXT = 1 << 25
_LIKE_FIFTEEN = re.compile(r"^[\d\s,_./]+$|:\s*\d\d?,\s*\d")  # rows of numbers, or an ID's commas

_Read = tuple["netcore.Game", "netcore.Verdict | None"]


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
    if text := app.device.paste().strip():
        open_source(app, text)
    else:
        advice = _("Copy a game ID, such as {example}, and try again.")
        app.notice(_("Nothing to paste"), advice.format(example="4x4:48225b3556d73a64"))


def open_source(app: NetApp, source: str | bytes | Path, patience: float = AT_ONCE) -> None:
    def read(_cancel: threading.Event) -> _Read:
        game = netcore.read_game(source)
        is_pack = game.count > 1 and isinstance(source, Path)
        return game, None if is_pack else judge(game.board)

    def show(future: Future[_Read]) -> None:
        try:
            game, verdict = future.result()
            if verdict is None and isinstance(source, Path):
                from netapp.packs.opening import open_pack

                open_pack(app, source)
            else:
                # A game left open further down might be this same one, and would save over it.
                others = [one for one in app.navigator.stack if not isinstance(one, NetScreen)]
                screen = board_screen(app, game.board, verdict=verdict, saved=game)
                app.navigator.go([*others, screen])
        except netcore.FormatError as error:
            _open_as_fifteen(app, source, error)
        except (OSError, UnplayableError, netcore.RequestError) as error:
            refuse(app, error)

    in_background(app, _("Opening…"), read, show, patience)


def _open_as_fifteen(app: NetApp, source: str | bytes | Path, as_net: netcore.FormatError) -> None:
    """If it is neither game's, the reason is that of the game that it looks like."""
    try:
        fifteen.open_source(app, source)
    except (netcore.FormatError, OSError) as as_fifteen:
        like_fifteen = isinstance(source, str) and _LIKE_FIFTEEN.search(source[:200])
        refuse(app, as_fifteen if like_fifteen or "of Fifteen" in str(as_net) else as_net)
