"""Stands in for pyjnius and a phone. It has only the calls that we and Kivy make.

Like the real thing, it refuses a class or a method that is newer than the phone.
"""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from types import SimpleNamespace as Java

RESULT_OK, RESULT_CANCELED = -1, 0
STATUS_BARS, NAVIGATION_BARS, CAPTION_BAR, DISPLAY_CUTOUT = 1, 2, 4, 128
NIGHT_NO, NIGHT_YES, TYPE_NORMAL = 0x10, 0x20, 0x01


class JavaException(Exception):  # noqa: N818 (pyjnius's name)
    def __str__(self):
        return f"JVM exception occurred: {self.args[0]}\n{self.args[0]}\n\tandroid.os.Parcel.read"


class Intent:
    ACTION_SEND = "android.intent.action.SEND"
    ACTION_VIEW = "android.intent.action.VIEW"
    ACTION_OPEN_DOCUMENT = "android.intent.action.OPEN_DOCUMENT"
    ACTION_CREATE_DOCUMENT = "android.intent.action.CREATE_DOCUMENT"
    CATEGORY_OPENABLE = "android.intent.category.OPENABLE"
    EXTRA_TEXT = "android.intent.extra.TEXT"
    EXTRA_STREAM = "android.intent.extra.STREAM"
    EXTRA_TITLE = "android.intent.extra.TITLE"
    FLAG_GRANT_READ_URI_PERMISSION = 1
    FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY = 0x100000

    def __init__(self, action, mime=None, *, data=None, text=None, attached=None, flags=0):
        self.action, self.type, self.flags, self.categories = action, mime, flags, []
        self.extras = {self.EXTRA_TEXT: text} if text else {}
        self.clip = attached and _clip("", attached)
        self.setType = lambda mime: setattr(self, "type", mime)
        self.setClipData = lambda clip: setattr(self, "clip", clip)
        self.addFlags = lambda flags: setattr(self, "flags", self.flags | flags)
        self.addCategory = self.categories.append
        self.putExtra, self.getCharSequenceExtra = self.extras.__setitem__, self.extras.get
        self.getAction, self.getType = lambda: self.action, lambda: self.type
        self.getData, self.getClipData = lambda: data, lambda: self.clip
        self.getFlags = lambda: self.flags

    @staticmethod
    def createChooser(target, title):  # noqa: N802
        return Java(action="android.intent.action.CHOOSER", target=target, title=title)


@dataclass
class Document:
    """What a content URI leads to. It comes through a pipe, as one from a cloud drive may."""

    name: str | None
    content: bytes = b""
    fault: str = ""  # "denied", "crashed" or "cut"
    scheme: str = "content"
    open_handles: int = 0

    def getScheme(self):  # noqa: N802
        return self.scheme

    def cursor(self):
        if self.name is None:
            return None
        self.open_handles += 1
        return Java(
            getColumnIndex=lambda column: 2 if column == "_display_name" else -1,
            moveToFirst=lambda: True,
            getString={2: self.name}.__getitem__,
            close=self._close,
        )

    def descriptor(self, mode):
        if self.fault == "denied":
            raise JavaException("java.lang.SecurityException: Permission Denial")
        if self.fault == "crashed":
            return None
        reader, writer = os.pipe()
        ours, serve = {"r": (reader, self._send), "wt": (writer, self._take)}[mode]
        provider = threading.Thread(target=serve, args=[writer if mode == "r" else reader])
        provider.start()
        self.open_handles += 1
        return Java(
            getFd=lambda: ours,
            canDetectErrors=lambda: True,
            checkError=self._check_error,
            close=lambda: (os.close(ours), provider.join(), self._close()),
        )

    def _send(self, descriptor):
        with suppress(BrokenPipeError), os.fdopen(descriptor, "wb") as pipe:
            pipe.write(self.content)

    def _take(self, descriptor):
        with os.fdopen(descriptor, "rb") as pipe:
            self.content = pipe.read()

    def _check_error(self):
        if self.fault == "cut":
            raise JavaException("java.io.IOException: Remote error")

    def _close(self):
        self.open_handles -= 1


@dataclass
class Phone:
    home: Path
    api: int = 36
    language: str = "en"
    night: int = NIGHT_NO
    density: float = 1.5
    attached: bool = True
    has_apps: bool = True
    cutout: tuple | None = None
    bars: tuple = (0, 0, 0, 0)
    swipe_edges: tuple = (0, 0, 0, 0)
    in_background: bool = False
    vibrations: list = field(default_factory=list)
    started: list = field(default_factory=list)
    listeners: dict = field(default_factory=dict)
    intent: Intent = field(default_factory=lambda: Intent("android.intent.action.MAIN"))
    on_keyboard: Callable = lambda _input_type: None

    def modules(self):
        """What to put in sys.modules."""
        jnius, android, activity = map(ModuleType, ("jnius", "android", "android.activity"))
        jnius.autoclass, jnius.JavaException = self._autoclass, JavaException
        jnius.cast = lambda _, instance: instance
        activity.bind = self.listeners.update
        android.mActivity, android.remove_presplash = self._activity(), lambda: None  # for Kivy
        return {module.__name__: module for module in (jnius, android, activity)}

    def boot(self):
        """The Android platform, on this phone. The modules must be in place."""
        sys.modules.pop("netapp.platform.android", None)
        from netapp.platform.android import Android

        return Android()

    def answer(self, document, result=RESULT_OK, request=None):
        """The player leaves the file picker."""
        data = document and Intent(None, data=document)
        self.listeners["on_activity_result"](request or self.started[-1].request, result, data)

    def send(self, intent):
        """Another app hands something to the game, which is already running."""
        self.listeners["on_new_intent"](intent)

    def _autoclass(self, name):
        since, members = self._classes().get(name, (None, None))
        if since is None or since > self.api:
            raise JavaException(f"Class not found {name!r}")
        return members

    def _classes(self):
        inset_types = Java(
            systemBars=lambda: STATUS_BARS | NAVIGATION_BARS | CAPTION_BAR,
            displayCutout=lambda: DISPLAY_CUTOUT,
        )
        modes = Java(UI_MODE_NIGHT_MASK=0x30, UI_MODE_NIGHT_YES=NIGHT_YES)
        locale = Java(getLanguage=lambda: self.language)
        effects = Java(DEFAULT_AMPLITUDE=-1, createOneShot=_one_shot)
        screen = Java(getDPI=lambda: 160 * self.density, metrics=Java(scaledDensity=self.density))
        return {
            "android.app.Activity": (1, Java(RESULT_OK=RESULT_OK)),
            "android.content.ClipData": (11, Java(newRawUri=_clip)),
            "android.content.Context": (1, Java(VIBRATOR_SERVICE="vibrator")),
            "android.content.Intent": (1, Intent),
            "android.content.res.Configuration": (8, modes),
            "android.net.Uri": (1, Java(parse=str)),
            "android.os.Build$VERSION": (4, Java(SDK_INT=self.api)),
            "android.os.VibrationEffect": (26, effects),
            "android.provider.OpenableColumns": (1, Java(DISPLAY_NAME="_display_name")),
            "android.view.WindowInsets$Type": (30, inset_types),
            "java.lang.String": (1, str),
            "java.util.Locale": (1, Java(getDefault=lambda: locale)),
            "org.kivy.android.PythonActivity": (1, Java(mActivity=self._activity())),
            "org.renpy.android.Hardware": (1, screen),
        }

    def _activity(self):
        view = Java(getRootWindowInsets=self._window_insets)
        return Java(
            getIntent=lambda: self.intent,
            getPackageName=lambda: "org.netpuzzle.net",
            getFilesDir=lambda: Java(getAbsolutePath=lambda: str(self.home / "files")),
            getCacheDir=lambda: Java(getAbsolutePath=lambda: str(self.home / "cache")),
            getResources=lambda: Java(
                getConfiguration=lambda: Java(uiMode=self.night | TYPE_NORMAL, fontScale=1)
            ),
            getSystemService={"vibrator": Java(vibrate=self.vibrations.append)}.get,
            getWindow=lambda: Java(getDecorView=lambda: view),
            getContentResolver=lambda: Java(
                query=lambda uri, columns, where, arguments, order: uri.cursor(),
                openFileDescriptor=Document.descriptor,
            ),
            startActivity=self._start,
            startActivityForResult=self._start,
            changeKeyboard=lambda input_type: self.on_keyboard(input_type),
            moveTaskToBack=self._move_to_back,
        )

    def _start(self, intent, request=None):
        if not self.has_apps:
            raise JavaException("android.content.ActivityNotFoundException")
        intent.request = request
        self.started.append(intent)

    def _move_to_back(self, non_root):
        self.in_background = True
        return True

    def _window_insets(self):
        insets = Java()
        if self.api >= 28:
            names = [f"getSafeInset{side}" for side in ("Left", "Top", "Right", "Bottom")]
            getters = {name: lambda i=i: self.cutout[i] for i, name in enumerate(names)}
            insets.getDisplayCutout = lambda: self.cutout and Java(**getters)
        if self.api >= 29:
            insets.getSystemGestureInsets = lambda: _insets(*self.swipe_edges)
        if self.api >= 30:
            insets.getInsets = self._insets_of
        return insets if self.attached else None

    def _insets_of(self, types):
        none = (0, 0, 0, 0)
        cutout = self.cutout if self.cutout and types & DISPLAY_CUTOUT else none
        return _insets(*map(max, cutout, self.bars if types & STATUS_BARS else none))


def _clip(_label, uri):
    return Java(getItemCount=lambda: 1, getItemAt=[Java(getUri=lambda: uri)].__getitem__)


def _insets(left, top, right, bottom):
    return Java(left=left, top=top, right=right, bottom=bottom)


def _one_shot(milliseconds, amplitude):
    if not isinstance(milliseconds, int) or milliseconds <= 0:
        raise JavaException("java.lang.IllegalArgumentException")
    return Java(milliseconds=milliseconds, amplitude=amplitude)
