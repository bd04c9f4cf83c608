"""A desktop's own dialog for choosing a file to open or to save.

It runs as another process, because no toolkit shares a thread, or on macOS a process, with SDL.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from netapp.platform.base import PickerMissingError

CANCELLED = 1  # the exit status, for each of these programs

APPLESCRIPT = """on run {heading, suggestion}
    if suggestion is "" then return POSIX path of (choose file with prompt heading)
    POSIX path of (choose file name with prompt heading default name suggestion)
end run"""

TK_SCRIPT = """
import os, sys
try:
    from tkinter import Tk, filedialog
    Tk().withdraw()
except Exception:
    sys.exit(2)
title, name = sys.argv[1:]
ask = filedialog.asksaveasfilename if name else filedialog.askopenfilename
sys.stdout.buffer.write(os.fsencode(ask(title=title, initialfile=name) or ""))
"""


def choose_file(title: str, save_as: str = "") -> Path | None:
    """Waits for the player's choice, and returns None if they cancel.

    With `save_as`, the dialog is for saving, and suggests that name.
    """
    for command in _commands(title, save_as):
        try:
            status, name = _run(command)
        except OSError:
            continue
        if status in (0, CANCELLED):
            return Path(name) if status == 0 and name else None
    raise PickerMissingError("no file dialog was found: install zenity or kdialog")


def _commands(title: str, save_as: str) -> Iterator[list[str]]:
    """The dialogs to try, the most native first."""
    if sys.platform == "darwin":
        yield ["osascript", "-e", APPLESCRIPT, title, save_as]
    elif sys.platform != "win32":
        gnome = ["zenity", "--file-selection", f"--title={title}"]
        kde = ["kdialog", f"--title={title}", "--getopenfilename"]
        if save_as:
            gnome += ["--save", "--confirm-overwrite", f"--filename={save_as}"]
            kde[-1:] = ["--getsavefilename", save_as]
        on_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
        yield from (kde, gnome) if on_kde else (gnome, kde)
    yield [sys.executable, "-I", "-c", TK_SCRIPT, title, save_as]  # on Windows, the system's own


def _run(command: list[str]) -> tuple[int, str]:
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as dialog:
        close = atexit.register(dialog.terminate)  # it must not outlive the game
        output = dialog.communicate()[0]
        atexit.unregister(close)
    return dialog.returncode, os.fsdecode(output).removesuffix("\n")
