"""The list of packs, and opening one. That is done off the UI thread: a list must be solved."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _
from netapp.net.modes.packs.grid import GridScreen, pack_screen, tally, title_of
from netapp.net.modes.packs.shelf import Progress, Shelf, progress_of
from netapp.net.play.screen import NetScreen
from netapp.net.rules import NetState
from netapp.store.records import fingerprint
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.page import Page
from netapp.ui.screens.reasons import pick_file, reason_for
from netapp.ui.screens.tasks import in_background
from netapp.ui.widgets.buttons import Button, Pressable, removable_card
from netapp.ui.widgets.layout import CARD_RADIUS, Column
from netapp.ui.widgets.progress import Bar
from netapp.ui.widgets.text import Text, paragraph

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
    shelved, solved = shelf.all(), app.records.solved_boards()  # only this thread reads the store

    def read(cancel: threading.Event) -> tuple[netcore.Pack, Progress]:
        pack = netcore.load(path, timeout=SECONDS_A_BOARD)
        if not len(pack):
            raise EOFError
        # A phone's picker lends us a file only until the next one is picked.
        kept_at = shelf.adopt(pack, path) if app.device.is_phone else path
        return pack, progress_of(pack, kept_at, name or path.stem, shelved, solved, cancel)

    def show(future: Future[tuple[netcore.Pack, Progress]]) -> None:
        try:
            pack, progress = future.result()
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


class PacksScreen(Page):
    def title(self) -> str:
        return _("Packs")

    def content(self) -> Iterator[Widget]:
        packs, records = Shelf(self.app.store).all(), self.app.records.solved_boards()
        for progress in packs:
            yield self._card(progress, len(progress.solved(records)))
        if not packs:
            note = _("Have a pack of your own, or a list of game IDs? Open it, and it stays here.")
            yield Column(paragraph(note, 16, soft=True, align="center"), padding=(24, 48))

    def footer(self) -> Widget:
        pick = partial(pick_file, self.app, partial(open_pack, self.app))
        return Button(_("Open a pack file"), pick, icon="folder")

    def _card(self, progress: Progress, solved: int) -> Widget:
        title = title_of(progress)
        lines = Column(
            Text(title, 18, bold=True),
            Column(Bar(solved / progress.count), padding=(0, 6, 0, 2)),
            Text(tally(solved, progress.count), 14, theme.colours.soft),
            spacing=2,
        )
        action = partial(open_pack, self.app, progress.file, progress.title)
        face = Pressable(action, lines, name=title, padding=(18, 14, 4, 14), radius=CARD_RADIUS)
        forget = partial(self._ask_to_forget, progress)
        return removable_card(face, forget, _("Remove"), padding=(0, 0, 4, 0))

    def _ask_to_forget(self, progress: Progress) -> None:
        def forget() -> None:
            Shelf(self.app.store).forget(progress)
            self.rebuild()

        text = _("Your file and your records stay as they are.")
        confirm(self.app, _("Remove this pack from the list?"), text, _("Remove"), forget)
