"""Packs of Net boards: the list of them, and each one's grid."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netapp.app import NetApp


def open_pack(app: NetApp, path: Path) -> None:
    """Reads the file off the UI thread, puts it on the shelf and shows its boards."""
    from netapp.packs import opening  # here, so that the shelf can be used without Kivy

    opening.open_pack(app, path)
