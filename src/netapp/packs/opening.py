"""Reads a pack off the UI thread: a long list of IDs has to be solved first."""

import threading
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import netcore
from netapp.app import NetApp
from netapp.i18n import _
from netapp.net.rules import NetState
from netapp.net.screen import NetScreen
from netapp.packs.grid import GridScreen, pack_screen
from netapp.packs.shelf import Progress, Shelf
from netapp.play.records import fingerprint
from netapp.play.slot import Slot
from netapp.screens.reasons import reason_for
from netapp.screens.tasks import in_background

SECONDS_A_BOARD = 1.0  # to solve one that came without its solution


def resumed_screen(app: NetApp, slot: Slot[NetState]) -> NetScreen | None:
    """If its board is of a pack on the shelf. The pack's file is not needed until it is solved."""

    def go_on(progress: Progress, place: int) -> None:
        app.back()
        open_pack(app, progress.file, progress.title, after=place)

    board = fingerprint(slot.game.board)
    for progress in Shelf(app.store).all():
        for place, met in progress.met.items():
            if met == board:
                return pack_screen(app, slot, progress, place, partial(go_on, progress, place))
    return None


def open_pack(app: NetApp, path: Path, name: str = "", after: int | None = None) -> None:
    """Puts it on the shelf, and shows its boards or plays the next `after` a place.

    `name` is for a pack with no title of its own.
    """
    shelf = Shelf(app.store)

    def read(_cancel: threading.Event) -> tuple[netcore.Pack, Path]:
        pack = netcore.load(path, timeout=SECONDS_A_BOARD)
        if not len(pack):
            raise EOFError
        # A phone's picker lends us a file only until the next one is picked.
        return pack, shelf.adopt(pack, path) if app.device.is_phone else path

    def show(future: Future[tuple[netcore.Pack, Path]]) -> None:
        try:
            pack, kept_at = future.result()
            progress = shelf.progress_of(pack, kept_at, name or path.stem)
        except (ValueError, OSError, EOFError, MemoryError) as error:
            app.notice(_("This pack cannot be opened"), _reason(error, path))
        else:
            shelf.keep(progress)
            app.open(boards := GridScreen(app, pack, progress))
            if after is not None:
                boards.go_on(after)

    in_background(app, _("Opening the pack…"), read, show)


def _reason(error: Exception, path: Path) -> str:
    if isinstance(error, FileNotFoundError):
        return _(
            "There is no file {path}. If it has moved, open it from its new place: what you have"
            " solved is kept."
        ).format(path=path)
    if isinstance(error, EOFError):
        return _("There are no boards in it.")
    if isinstance(error, MemoryError):
        return _("It is too large for this device.")
    return reason_for(error)
