"""Linux, macOS and Windows."""

import itertools
import locale
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from netapp.platform import dialogs
from netapp.platform.base import (
    Insets,
    OnError,
    OnFile,
    OnSaved,
    PickerMissingError,
    Platform,
    off_thread,
)

NO_KIVY = (
    "netapp: the game needs Kivy, which comes with the `app` extra. In a clone of the project, run:"
    '\n    {python} -m pip install ".[app]"'
)
NO_SCREEN = "netapp: there is no screen to draw on (neither DISPLAY nor WAYLAND_DISPLAY is set)"


class Desktop(Platform):
    is_phone = False
    _dialog: threading.Thread | None = None

    def prepare(self) -> None:
        if find_spec("kivy") is None:
            raise SystemExit(NO_KIVY.format(python=sys.executable))
        if sys.platform == "linux" and not _has_screen():
            raise SystemExit(NO_SCREEN)
        super().prepare()

    def _default_data_dir(self) -> Path:
        from platformdirs import user_data_path

        return user_data_path("netapp", appauthor=False)

    def language(self) -> str:
        variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
        name = next(filter(None, map(os.environ.get, variables)), "") or _system_locale()
        code = re.match(r"[a-z]{2,3}(?![a-z])", name)
        return code[0] if code else "en"

    def prefers_dark(self) -> bool:
        return "dark" in (os.environ.get("GTK_THEME") or _system_theme()).lower()

    def vibrate(self, seconds: float = 0.02) -> None:
        """A desktop has nothing to shake."""

    def share(self, text: str, title: str) -> bool:
        self.copy(text)
        return False

    def share_picture(self, png: bytes, name: str, text: str, title: str) -> bool:
        return False

    def save_file(
        self, title: str, name: str, content: bytes, on_saved: OnSaved, on_error: OnError
    ) -> None:
        if not self._dialog_is_open():
            self._dialog = off_thread(partial(_save, title, name, content), on_saved, on_error)

    def receive(self, on_source: Callable[[str | Path], None], on_error: OnError) -> None:
        """On a desktop, files come as the command's argument or are dropped on the window."""

    def pick_file(self, title: str, on_file: OnFile, on_error: OnError) -> None:
        if not self._dialog_is_open():  # a double click opens only one
            self._dialog = off_thread(partial(dialogs.choose_file, title), on_file, on_error)

    def _dialog_is_open(self) -> bool:
        return self._dialog is not None and self._dialog.is_alive()

    def insets(self) -> Insets:
        return Insets()

    def swipe_edges(self) -> Insets:
        return Insets()

    def leave(self) -> bool:
        return False


def _save(title: str, name: str, content: bytes) -> str | None:
    try:
        path = dialogs.choose_file(title, save_as=name)
    except PickerMissingError:
        path = _free_name_in_downloads(Path(name))
    if path is None:
        return None
    part = path.with_name(f"{path.name}.part")  # a full disk must not cost an earlier export
    try:
        part.write_bytes(content)
        return str(part.replace(path))
    finally:
        part.unlink(missing_ok=True)


def _free_name_in_downloads(name: Path) -> Path:
    from platformdirs import user_downloads_path

    folder = user_downloads_path()
    folder.mkdir(parents=True, exist_ok=True)
    numbered = (folder / name.with_stem(f"{name.stem}-{n}") for n in itertools.count(2))
    return next(path for path in itertools.chain([folder / name], numbered) if not path.exists())


def _has_screen() -> bool:
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "KIVY_WINDOW")
    return any(map(os.environ.get, ways))


def _system_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return _ask("defaults", "read", "-g", "AppleLocale") if sys.platform == "darwin" else ""


@cache
def _system_theme() -> str:
    if sys.platform == "win32":
        import winreg

        themes = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, themes) as key:
                return "light" if winreg.QueryValueEx(key, "AppsUseLightTheme")[0] else "dark"
        except OSError:
            return ""
    if sys.platform == "darwin":
        return _ask("defaults", "read", "-g", "AppleInterfaceStyle")
    return _ask("gsettings", "get", "org.gnome.desktop.interface", "color-scheme")


def _ask(*command: str) -> str:
    """What a settings program prints, or nothing if it is absent or slow."""
    try:
        return subprocess.run(command, capture_output=True, timeout=1).stdout.decode("latin-1")
    except (OSError, subprocess.TimeoutExpired):
        return ""
