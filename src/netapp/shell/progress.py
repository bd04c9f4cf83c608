"""Export and import of all progress, for a player who changes phones."""

import sqlite3
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from netapp.i18n import _
from netapp.net import names
from netapp.net.modes.unfinished import left_ids
from netapp.store.clock import today
from netapp.store.database import NewerError
from netapp.store.salvage import NotAStoreError, image_of, salvage
from netapp.ui.app import NetApp
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.reasons import pick_file, reason_for, save_file, sentences
from netapp.ui.screens.tasks import in_background

MAX_MEGABYTES = 100  # the file is read into memory twice over
_SIGNATURE = b"SQLite format 3\0"


def export_progress(app: NetApp) -> None:
    save_file(app, _("Export progress"), f"net-progress-{today()}.sqlite", app.store.image())


def choose_progress(app: NetApp) -> None:
    pick_file(app, partial(import_progress, app))


def holds_progress(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():  # reading from a pipe would use its first bytes up
            with path.open("rb") as file:
                return file.read(len(_SIGNATURE)) == _SIGNATURE
    return False


def offer_import(app: NetApp, path: Path) -> None:
    """Asks first, since the file came by a drop or from another app, and a merge is for good."""
    question = _("Add the records and games in this file to yours? Nothing here will be lost.")
    confirm(app, _("Import progress"), question, _("Import"), partial(import_progress, app, path))


def import_progress(app: NetApp, path: Path) -> None:
    def read(_cancel: object) -> sqlite3.Connection:
        if path.stat().st_size > MAX_MEGABYTES << 20:
            raise OSError(f"it is larger than {MAX_MEGABYTES} MB")
        return salvage(image_of(path.absolute()))

    def take_in(outcome: Future[sqlite3.Connection]) -> None:
        won, left = _won_ids(app), left_ids(app)
        try:
            app.saves.take_in(outcome.result())
        except (NotAStoreError, sqlite3.DatabaseError):
            reason = _("This file holds no progress. Choose one that Export progress made.")
        except NewerError:
            reason = sentences()["newer-format"]
        except OSError as error:
            reason = reason_for(error)
        else:
            app.reload_settings()
            app.screen.reloaded()
            news = _("New solved games: {solved}\nNew unfinished games of Net: {unfinished}")
            solved, unfinished = len(_won_ids(app) - won), len(left_ids(app) - left)
            app.notice(_("Progress imported"), news.format(solved=solved, unfinished=unfinished))
            return
        app.notice(_("That cannot be opened"), reason)

    in_background(app, _("Opening…"), read, take_in)


def _won_ids(app: NetApp) -> set[str]:
    """The wins that Records lists, which those of lessons and of the arcade are not."""
    records = app.records.in_slots("*")
    return {one.game for one in records if one.category and one.slot != names.LESSON}
