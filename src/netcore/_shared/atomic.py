"""Writes a file so that it appears whole or not at all, whatever ends the process."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_drafts: set[Path] = set()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends without an error."""
    given = Path(path)
    if given.exists() and not given.is_file():  # a pipe or a device is written to, not replaced
        with given.open("wb") as device:
            yield device
        return
    if given.exists() and not os.access(given, os.W_OK):  # renaming over it would succeed
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(given))
    target = Path(os.path.realpath(given))
    draft = target.with_name(f".netcore-{os.urandom(6).hex()}.part")
    _drafts.add(draft)
    try:
        with _drafting(draft) as file:
            yield file
        with suppress(OSError):  # there may be no old file, or no modes on this file system
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)) and error.errno is not None:
            error.filename, error.filename2 = str(given), None
        raise
    finally:
        _discard(draft)


def discard_drafts() -> None:
    """For a process that is about to end without unwinding its stack."""
    for draft in list(_drafts):
        _discard(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)


@contextmanager
def _drafting(draft: Path) -> Iterator[BinaryIO]:
    """Where it can, the draft gets its name only when done, so that a kill leaves no litter."""
    nameless = _open_nameless(draft.parent)
    with nameless or draft.open("xb") as file:
        yield file
        _sync(file)
        if nameless:
            try:
                _link(nameless, draft)
            except OSError:  # Android forbids hard links, and only trying one tells
                _copy(nameless, draft)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def _copy(nameless: BinaryIO, name: Path) -> None:
    with open(nameless.fileno(), "rb", closefd=False) as source, name.open("xb") as copy:
        source.seek(0)
        while block := source.read(1 << 20):
            copy.write(block)
        _sync(copy)


def _open_nameless(folder: Path) -> BinaryIO | None:
    flag = getattr(os, "O_TMPFILE", None)
    if flag is None or not hasattr(os, "link") or not Path("/proc/self/fd").is_dir():
        return None
    try:
        return os.fdopen(os.open(folder, flag | os.O_RDWR, 0o666), "wb")
    except OSError:
        return None


def _link(nameless: BinaryIO, name: Path) -> None:
    # Python follows the link in /proc only when it is given a folder's descriptor.
    descriptors = os.open("/proc/self/fd", os.O_RDONLY)
    try:
        os.link(str(nameless.fileno()), name, src_dir_fd=descriptors)
    finally:
        os.close(descriptors)
