"""Reads a pack off the UI thread: a long list of IDs has to be solved first."""

import threading
from concurrent.futures import Future
from pathlib import Path

import netcore
from netapp.app import NetApp
from netapp.packs.grid import GridScreen
from netapp.packs.shelf import Shelf
from netapp.packs.words import _
from netapp.screens.reasons import reason_for
from netapp.screens.tasks import in_background

SECONDS_A_BOARD = 1.0  # to solve one that came without its solution


def open_pack(app: NetApp, path: Path, name: str = "") -> None:
    """Puts it on the shelf and shows its boards. `name` is for a pack with no title of its own."""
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
            app.open(GridScreen(app, pack, progress))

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
    return reason_for(error, _("It is damaged, or is not a pack that this game reads: {reason}"))
