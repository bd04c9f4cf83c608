"""What a platform offers, and the part of it that is the same everywhere."""

import contextlib
import logging
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

OnFile = Callable[[Path], None]
OnError = Callable[[OSError], None]
OnSaved = Callable[[str], None]  # it is given the name by which the player can find the file
Outcome = TypeVar("Outcome")

ENVIRONMENT = {
    "KIVY_NO_ARGS": "1",  # the command line is ours
    "KIVY_NO_CONFIG": "1",  # write nothing to ~/.kivy
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",  # leave stderr alone
    "KIVY_CLIPBOARD": "sdl2",  # needs no helper program, and reads styled text on Android
    "KIVY_IMAGE": "sdl2",  # or it loads Pillow too, where that is installed
    "KIVY_AUDIO": "sdl2",  # GStreamer stalls if it lacks a plug-in, and Android's MediaPlayer lags
    "OPENBLAS_NUM_THREADS": "1",  # or numpy starts a thread for each core, and we use none
}


class Insets(NamedTuple):
    """The pixels at each edge of the window that belong to the system."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class PickerMissingError(OSError):
    """This system has no dialog for choosing a file."""


class Platform(ABC):
    """Call it from Kivy's thread. Its callbacks arrive there too."""

    is_phone: bool

    def prepare(self) -> None:
        """Sets up the process. It must run before Kivy is imported."""
        for name, value in ENVIRONMENT.items():
            os.environ.setdefault(name, value)
        logging.getLogger("kivy").addFilter(_is_worth_logging)

    def data_dir(self) -> Path:
        """The folder for saves, which outlives an update."""
        override = os.environ.get("NETAPP_HOME")
        folder = Path(override).expanduser() if override else self._default_data_dir()
        with contextlib.suppress(OSError):  # the store tells the player that it cannot save
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    def copy(self, text: str) -> None:
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(text)

    def paste(self) -> str:
        from kivy.core.clipboard import Clipboard

        return str(Clipboard.paste() or "")

    @abstractmethod
    def _default_data_dir(self) -> Path: ...

    @abstractmethod
    def language(self) -> str:
        """The system's language, such as "en" or "ru"."""

    @abstractmethod
    def prefers_dark(self) -> bool: ...

    @abstractmethod
    def vibrate(self, seconds: float = 0.02) -> None: ...

    @abstractmethod
    def share(self, text: str, title: str) -> bool:
        """Offers the text to other apps, or copies it and returns False where there is no way."""

    @abstractmethod
    def share_picture(self, png: bytes, name: str, text: str, title: str) -> bool:
        """Offers a picture with its text to other apps, or returns False where there is no way."""

    @abstractmethod
    def save_file(
        self, title: str, name: str, content: bytes, on_saved: OnSaved, on_error: OnError
    ) -> None:
        """Asks where to save, suggesting `name`. Neither is called if the player cancels."""

    @abstractmethod
    def receive(self, on_source: Callable[[str | Path], None], on_error: OnError) -> None:
        """Hands over each text or file that another app sends, from the one that started us on."""

    @abstractmethod
    def pick_file(self, title: str, on_file: OnFile, on_error: OnError) -> None:
        """Opens the system's file picker and returns. Neither is called if the player cancels."""

    @abstractmethod
    def insets(self) -> Insets:
        """What a cut-out or a system bar covers."""

    @abstractmethod
    def swipe_edges(self) -> Insets:
        """The strips in which the system's own swipes begin, such as Back and Home."""

    @abstractmethod
    def leave(self) -> bool:
        """Sends the app to the background, and says whether it went."""


def off_thread(
    job: Callable[[], Outcome | None], then: Callable[[Outcome], None], on_error: OnError
) -> threading.Thread:
    """Runs the job on a thread of its own, and hands its outcome, unless None, to Kivy's."""
    from kivy.clock import mainthread

    def work() -> None:
        try:
            outcome = job()
        except OSError as error:
            mainthread(on_error)(error)
        else:
            if outcome is not None:
                mainthread(then)(outcome)

    thread = threading.Thread(target=work, name="file picker", daemon=True)
    thread.start()
    return thread


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Kivy calls it critical that X11's middle-click buffer, which we never use, needs xclip."""
    return not str(record.msg).startswith("Cutbuffer")
