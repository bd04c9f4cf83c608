"""Writes a file so that it appears whole or not at all, whatever ends the process."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import BinaryIO
from weakref import WeakSet

_drafts: set[Path] = set()
_renaming = RLock()
_being_read: WeakSet[BinaryIO] = WeakSet()


def open_replaceable(path: str | os.PathLike[str]) -> BinaryIO:
    """Opens a file to read, so that we can still write a new one in its place, even on Windows."""
    file = Path(path).open("rb")  # noqa: SIM115
    with _renaming:
        _being_read.add(file)
    return file


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends without an error."""
    with replacing_all([path]) as (file,):
        yield file


@contextmanager
def replacing_all(paths: Sequence[str | os.PathLike[str]]) -> Iterator[list[BinaryIO]]:
    """Like `replacing`. No file takes its place until all are whole on the disk."""
    given = [Path(path) for path in paths]
    drafts: dict[Path, Path] = {}  # each with the path that was given for it
    try:
        with ExitStack() as files:
            yield [_open(path, files, drafts) for path in given]
        with _renaming:
            _rename([(draft, _target(path)) for draft, path in drafts.items()])
    except OSError as error:
        names: dict[str | None, Path] = {str(draft): path for draft, path in drafts.items()}
        names[None] = given[0]
        if error.filename in names and error.errno is not None:
            error.filename, error.filename2 = str(names[error.filename]), None
        raise
    finally:
        for draft in drafts:
            _discard(draft)


def discard_drafts() -> None:
    """For a process that is about to end without unwinding its stack."""
    with _renaming:
        for draft in list(_drafts):
            _discard(draft)


def _open(path: Path, files: ExitStack, drafts: dict[Path, Path]) -> BinaryIO:
    if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
        return files.enter_context(path.open("wb"))
    if path.exists() and not os.access(path, os.W_OK):  # renaming over it would succeed
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = _spare_name(_target(path))
    drafts[draft] = path
    _drafts.add(draft)
    return files.enter_context(_drafting(draft))


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _spare_name(beside: Path) -> Path:
    return beside.with_name(f".netcore-{os.urandom(6).hex()}.part")


def _rename(moves: list[tuple[Path, Path]]) -> None:
    """Old files step aside until the last draft is in place, and come back if one is refused."""
    aside = []
    with ExitStack() as undo:
        for number, (draft, target) in enumerate(moves, 1):
            with suppress(OSError):  # there may be no old file, or no modes on this file system
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            if number < len(moves) and target.exists():
                aside.append(_replace(target, _spare_name(target), in_use=target))
                undo.callback(aside[-1].replace, target)
            _replace(draft, target, in_use=target)
            undo.callback(target.unlink)
        undo.pop_all()
    for old in aside:
        _discard(old)


def _replace(source: Path, target: Path, *, in_use: Path) -> Path:
    """Windows will not rename or replace an open file, so our readers first move on to a copy."""
    try:
        return source.replace(target)
    except PermissionError:
        if not in_use.is_file():
            raise
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    for file in list(_being_read):
        if not file.closed and os.path.samestat(os.fstat(file.fileno()), in_use.stat()):
            with in_use.open("rb") as old, TemporaryFile() as copy:
                copyfileobj(old, copy)
                copy.flush()
                os.lseek(copy.fileno(), os.lseek(file.fileno(), 0, os.SEEK_CUR), os.SEEK_SET)
                os.dup2(copy.fileno(), file.fileno(), inheritable=False)
    return source.replace(target)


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
