"""Android, through pyjnius. Each call is as old as API 24, or is guarded by its API level."""

from __future__ import annotations

import logging
import os
import shutil
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from android.activity import bind
from jnius import JavaException, autoclass, cast

from netapp.platform.base import Insets, OnError, OnFile, Platform, fetch_in_background

if TYPE_CHECKING:  # android/checks/test_java.py holds every call to Android's own declarations
    from android.content import ContentResolver, Intent
    from android.graphics import Insets as Edges
    from android.net import Uri
    from android.os import Vibrator
    from android.view import WindowInsets
    from java.lang import CharSequence

PICK_REQUEST = 0x4E45  # any number that tells our answer from another's
UNNAMED = "file"
MAX_NAME = 60  # characters, so that four bytes each still fit a file name


class Android(Platform):
    is_phone = True

    def __init__(self) -> None:
        self._activity = autoclass("org.kivy.android.PythonActivity").mActivity
        self._api: int = autoclass("android.os.Build$VERSION").SDK_INT
        self._cache = Path(self._activity.getCacheDir().getAbsolutePath())
        self._waiting: tuple[OnFile, OnError] | None = None
        bind(on_activity_result=self._on_activity_result)

    def prepare(self) -> None:
        super().prepare()
        os.environ.setdefault("NETCORE_CACHE", str(self._cache / "tables"))
        logging.basicConfig(level=logging.INFO)  # for `adb logcat`: the GPU, and Kivy's start

    def _default_data_dir(self) -> Path:
        # Beside the launcher's app/ folder, not in it: that one is wiped at each update.
        return Path(self._activity.getFilesDir().getAbsolutePath(), "saves")

    def language(self) -> str:
        return str(autoclass("java.util.Locale").getDefault().getLanguage()) or "en"

    def prefers_dark(self) -> bool:
        modes = autoclass("android.content.res.Configuration")
        mode = self._activity.getResources().getConfiguration().uiMode
        return bool(mode & modes.UI_MODE_NIGHT_MASK == modes.UI_MODE_NIGHT_YES)

    def vibrate(self, seconds: float = 0.02) -> None:
        if self._vibrator is None:
            return
        milliseconds = max(1, round(seconds * 1000))  # zero is an IllegalArgumentException
        if self._api >= 26:
            effect = autoclass("android.os.VibrationEffect")
            self._vibrator.vibrate(effect.createOneShot(milliseconds, effect.DEFAULT_AMPLITUDE))
        else:
            self._vibrator.vibrate(milliseconds)

    @cached_property
    def _vibrator(self) -> Vibrator | None:
        service = self._activity.getSystemService(
            autoclass("android.content.Context").VIBRATOR_SERVICE
        )
        return None if service is None else cast("android.os.Vibrator", service)

    def share(self, text: str, title: str) -> bool:
        intents = autoclass("android.content.Intent")
        send = intents(intents.ACTION_SEND)
        send.setType("text/plain")
        send.putExtra(intents.EXTRA_TEXT, _characters(text))
        try:
            self._activity.startActivity(intents.createChooser(send, _characters(title)))
        except JavaException:
            self.copy(text)
            return False
        return True

    def pick_file(self, title: str, on_file: OnFile, on_error: OnError) -> None:
        intents = autoclass("android.content.Intent")
        pick = intents(intents.ACTION_OPEN_DOCUMENT)  # needs no permission, and takes no title
        pick.addCategory(intents.CATEGORY_OPENABLE)
        pick.setType("*/*")  # packs and save files have no registered type
        self._waiting = on_file, on_error
        try:
            self._activity.startActivityForResult(pick, PICK_REQUEST)
        except JavaException as error:
            self._waiting = None
            on_error(OSError(f"the file picker did not open: {_reason(error)}"))

    def _on_activity_result(self, request: int, result: int, answer: Intent | None) -> None:
        """Runs on Android's own UI thread, which must not wait for a file to download."""
        if request != PICK_REQUEST or self._waiting is None:
            return
        callbacks, self._waiting = self._waiting, None
        if result == autoclass("android.app.Activity").RESULT_OK and answer is not None:
            uri = answer.getData()
            if uri is not None:
                fetch_in_background(partial(self._copy_document, uri), *callbacks)

    def _copy_document(self, uri: Uri) -> Path:
        """A content URI has no path, and may be a pipe. The engine needs a file to seek in."""
        folder = self._cache / "picked"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        resolver = self._activity.getContentResolver()
        try:
            path = folder / _document_name(resolver, uri)
            _download(resolver, uri, path)
        except (JavaException, OSError) as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise OSError(f"the file could not be read: {_reason(error)}") from error
        return path

    def insets(self) -> Insets:
        # A half turn moves the cut-out to the other side, and no event tells of it.
        left, top, right, bottom = self._covered()
        side = max(left, right)
        return Insets(side, top, side, bottom)

    def swipe_edges(self) -> Insets:
        window = self._window_insets()
        if window is None or self._api < 29:  # older than navigation by swipes
            return Insets()
        return _insets(window.getSystemGestureInsets())

    def _window_insets(self) -> WindowInsets | None:
        """None until the window is on the screen."""
        return self._activity.getWindow().getDecorView().getRootWindowInsets()

    def _covered(self) -> Insets:
        window = self._window_insets()
        if window is None or self._api < 28:  # older than cut-outs
            return Insets()
        if self._api >= 30:
            kinds = autoclass("android.view.WindowInsets$Type")
            return _insets(window.getInsets(kinds.systemBars() | kinds.displayCutout()))
        cutout = window.getDisplayCutout()
        if cutout is None:
            return Insets()
        return Insets(
            cutout.getSafeInsetLeft(),
            cutout.getSafeInsetTop(),
            cutout.getSafeInsetRight(),
            cutout.getSafeInsetBottom(),
        )

    def leave(self) -> bool:
        return bool(self._activity.moveTaskToBack(True))


def _insets(edges: Edges) -> Insets:
    return Insets(edges.left, edges.top, edges.right, edges.bottom)


def _reason(error: Exception) -> str:
    """Without the Java stack trace that pyjnius appends."""
    return str(error).partition("\n")[0].removeprefix("JVM exception occurred: ")


def _characters(text: str) -> CharSequence:
    """Names the Java type, so that pyjnius need not guess among a method's overloads."""
    return cast("java.lang.CharSequence", autoclass("java.lang.String")(text))


def _document_name(resolver: ContentResolver, uri: Uri) -> str:
    """The name that the player saw, made safe: another app supplies it."""
    cursor = resolver.query(uri, None, None, None, None)
    if cursor is None:
        return UNNAMED
    with closing(cursor):
        column = cursor.getColumnIndex(autoclass("android.provider.OpenableColumns").DISPLAY_NAME)
        name = cursor.getString(column) if column >= 0 and cursor.moveToFirst() else None
    printable = "".join(filter(str.isprintable, name or ""))
    return printable.rpartition("/")[2][-MAX_NAME:].lstrip(".") or UNNAMED


def _download(resolver: ContentResolver, uri: Uri, path: Path) -> None:
    document = resolver.openFileDescriptor(uri, "r")
    if document is None:
        raise OSError("the app that holds it has stopped")
    with closing(document):
        with open(document.getFd(), "rb", closefd=False) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        if document.canDetectErrors():
            document.checkError()  # a pipe that broke looks like the end of the file
