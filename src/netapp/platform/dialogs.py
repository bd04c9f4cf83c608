"""A desktop's own dialog for choosing a file.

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

APPLESCRIPT = """on run arguments
    POSIX path of (choose file with prompt (item 1 of arguments))
end run"""

TK_SCRIPT = """
import os, sys
try:
    from tkinter import Tk, filedialog
    Tk().withdraw()
except Exception:
    sys.exit(2)
sys.stdout.buffer.write(os.fsencode(filedialog.askopenfilename(title=sys.argv[1]) or ""))
"""


def choose_file(title: str) -> Path | None:
    """Waits for the player's choice. None means that they cancelled."""
    for command in _commands(title):
        try:
            status, name = _run(command)
        except OSError:
            continue
        if status in (0, CANCELLED):
            return Path(name) if status == 0 and name else None
    raise PickerMissingError("no file dialog was found: install zenity or kdialog")


def _commands(title: str) -> Iterator[list[str]]:
    """The dialogs to try, the most native first."""
    if sys.platform == "darwin":
        yield ["osascript", "-e", APPLESCRIPT, title]
    elif sys.platform != "win32":
        gnome = ["zenity", "--file-selection", f"--title={title}"]
        kde = ["kdialog", f"--title={title}", "--getopenfilename"]
        on_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
        yield from (kde, gnome) if on_kde else (gnome, kde)
    yield [sys.executable, "-I", "-c", TK_SCRIPT, title]  # on Windows, Tk opens the system's own


def _run(command: list[str]) -> tuple[int, str]:
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as dialog:
        close = atexit.register(dialog.terminate)  # it must not outlive the game
        output = dialog.communicate()[0]
        atexit.unregister(close)
    return dialog.returncode, os.fsdecode(output).removesuffix("\n")
