"""Android, through pyjnius. Each call is as old as API 24, or is guarded by its API level."""

from __future__ import annotations

import logging
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import IO, TYPE_CHECKING
from urllib.parse import quote

from android.activity import bind
from jnius import JavaException, autoclass, cast

from netapp.platform.base import Insets, OnError, OnFile, OnSaved, Platform, off_thread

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
MAX_MEGABYTES = 256  # of a file from another app, whose stream might never end


class Android(Platform):
    is_phone = True

    def __init__(self) -> None:
        self._activity = autoclass("org.kivy.android.PythonActivity").mActivity
        self._api: int = autoclass("android.os.Build$VERSION").SDK_INT
        self._cache = Path(self._activity.getCacheDir().getAbsolutePath())
        self._waiting: Callable[[Uri], None] | None = None
        self._copying = threading.Lock()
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
        shared = self._offer(_sending("text/plain", text), title)
        if not shared:
            self.copy(text)
        return shared

    def share_picture(self, png: bytes, name: str, text: str, title: str) -> bool:
        """The app that is chosen may read this one file, through `SharedPictures.java`."""
        try:
            (_emptied(self._cache / "shared") / name).write_bytes(png)
        except OSError:
            return False
        address = f"content://{self._activity.getPackageName()}.pictures/{quote(name)}"
        uri = autoclass("android.net.Uri").parse(address)
        intents, send = autoclass("android.content.Intent"), _sending("image/png", text)
        send.putExtra(intents.EXTRA_STREAM, cast("android.os.Parcelable", uri))
        # The share sheet itself gets the right to read it from the clip, and so shows a preview.
        send.setClipData(autoclass("android.content.ClipData").newRawUri(_characters(name), uri))
        send.addFlags(intents.FLAG_GRANT_READ_URI_PERMISSION)
        return self._offer(send, title)

    def _offer(self, send: Intent, title: str) -> bool:
        chooser = autoclass("android.content.Intent").createChooser(send, _characters(title))
        try:
            self._activity.startActivity(chooser)
        except JavaException:
            return False
        return True

    def save_file(
        self, title: str, name: str, content: bytes, on_saved: OnSaved, on_error: OnError
    ) -> None:
        def write(uri: Uri) -> None:
            off_thread(partial(self._write_document, uri, content), on_saved, on_error)

        intents = autoclass("android.content.Intent")
        create = intents(intents.ACTION_CREATE_DOCUMENT)
        create.setType("image/png" if name.endswith(".png") else "application/octet-stream")
        create.putExtra(intents.EXTRA_TITLE, name)
        self._ask_for_document(create, write, on_error)

    def pick_file(self, title: str, on_file: OnFile, on_error: OnError) -> None:
        def read(uri: Uri) -> None:
            off_thread(partial(self._copy_document, uri), on_file, on_error)

        intents = autoclass("android.content.Intent")
        pick = intents(intents.ACTION_OPEN_DOCUMENT)
        pick.setType("*/*")  # packs and save files have no registered type
        self._ask_for_document(pick, read, on_error)

    def _ask_for_document(
        self, request: Intent, then: Callable[[Uri], None], on_error: OnError
    ) -> None:
        """The system's picker needs no permission, and takes no title."""
        request.addCategory(autoclass("android.content.Intent").CATEGORY_OPENABLE)
        self._waiting = then
        try:
            self._activity.startActivityForResult(request, PICK_REQUEST)
        except JavaException as error:
            self._waiting = None
            on_error(OSError(f"the file picker did not open: {_reason(error)}"))

    def _on_activity_result(self, request: int, result: int, answer: Intent | None) -> None:
        """Runs on Android's own UI thread, which must not wait for a file to download."""
        if request != PICK_REQUEST or self._waiting is None:
            return
        then, self._waiting = self._waiting, None
        if result == autoclass("android.app.Activity").RESULT_OK and answer is not None:
            uri = answer.getData()
            if uri is not None:
                then(uri)

    def receive(self, on_source: Callable[[str | Path], None], on_error: OnError) -> None:
        def arrived(intent: Intent) -> None:
            intents = autoclass("android.content.Intent")
            # The list of recent apps repeats the intent that once started us.
            repeated = intent.getFlags() & intents.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY
            if intent.getAction() in (intents.ACTION_VIEW, intents.ACTION_SEND) and not repeated:
                off_thread(partial(self._source_in, intent), on_source, on_error)

        bind(on_new_intent=arrived)
        arrived(self._activity.getIntent())

    def _source_in(self, intent: Intent) -> str | Path | None:
        """Any app can send anything, so nothing in the intent is trusted."""
        try:
            # Android moves a shared file into the clip, where it can only be a URI.
            clip = intent.getClipData()
            attached = clip.getItemAt(0).getUri() if clip and clip.getItemCount() else None
            text = intent.getCharSequenceExtra(autoclass("android.content.Intent").EXTRA_TEXT)
            uri = intent.getData() or attached
            is_message = intent.getData() is None and intent.getType() == "text/plain"
        except JavaException as error:
            raise OSError(f"what was shared could not be read: {_reason(error)}") from error
        if text and (uri is None or is_message):  # a browser attaches the page's icon to a link
            return str(text)
        if uri is not None and uri.getScheme() != "content":  # a path could name our own files
            raise OSError("the other app sent an address, and not the file itself")
        return None if uri is None else self._copy_document(uri)

    def _copy_document(self, uri: Uri) -> Path:
        """A content URI has no path, and may be a pipe. The engine needs a file to seek in."""
        resolver, folder = self._activity.getContentResolver(), self._cache / "picked"
        with self._copying:
            try:
                path = _emptied(folder) / _document_name(resolver, uri)
                with _opened(resolver, uri, "r") as source, path.open("wb") as copy:
                    while block := source.read(1 << 20):
                        copy.write(block)
                        if copy.tell() > MAX_MEGABYTES << 20:
                            raise OSError(f"it is larger than {MAX_MEGABYTES} MB")
            except (JavaException, OSError) as error:
                shutil.rmtree(folder, ignore_errors=True)
                raise OSError(f"the file could not be read: {_reason(error)}") from error
        return path

    def _write_document(self, uri: Uri, content: bytes) -> str:
        resolver = self._activity.getContentResolver()
        try:
            with _opened(resolver, uri, "wt") as document:
                document.write(content)
            return _document_name(resolver, uri)
        except JavaException as error:
            raise OSError(f"the file could not be written: {_reason(error)}") from error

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


@contextmanager
def _opened(resolver: ContentResolver, uri: Uri, mode: str) -> Iterator[IO[bytes]]:
    """The mode is Android's: "r" to read, or "wt" to write from the start."""
    document = resolver.openFileDescriptor(uri, mode)
    if document is None:
        raise OSError("the app that holds it has stopped")
    with closing(document):
        with open(document.getFd(), "rb" if mode == "r" else "wb", closefd=False) as stream:
            yield stream
        if document.canDetectErrors():
            document.checkError()  # a pipe that broke looks like the end of the file


def _sending(media_type: str, text: str) -> Intent:
    intents = autoclass("android.content.Intent")
    send = intents(intents.ACTION_SEND)
    send.setType(media_type)
    send.putExtra(intents.EXTRA_TEXT, _characters(text))
    return send


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
