"""The manifest: which arrays a pack holds, and where its boards came from."""

from __future__ import annotations

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar
from zipfile import ZipInfo

from netcore._io.about import MAX_TITLE, About, stored_matter
from netcore._net.model.batch import board_bytes
from netcore._net.model.size import Size
from netcore._shared.errors import FormatError
from netcore._shared.text import encodable, excerpt

FORMAT, VERSION = "netcore-pack", 3
MEMBER = "manifest.npy"
MAX_BYTES = 64 << 20  # at four a character
MAX_CHUNK_BYTES = 16 << 20
BESIDE_REQUEST = ("seed", "start", "stream")  # the parts of an origin that have keys of their own

Field = TypeVar("Field")


class Manifest(NamedTuple):
    about: About
    chunks: list[dict[Size, int]]  # how many boards of each size, in the order that `order` uses
    grades: dict[str, int]
    checksum: int | None

    @property
    def sizes(self) -> dict[Size, int]:
        total: Counter[Size] = Counter()
        for chunk in self.chunks:
            total.update(chunk)
        return dict(sorted(total.items()))

    @property
    def version(self) -> int:
        """The oldest format that holds the pack, so that older programs open all that they can."""
        if self.about.matter:
            return 3
        named = [Size.parse(self.about.origin["size"])] if self.about.origin else []
        return 1 if all(size.square for size in (*self.sizes, *named)) else 2


def member(chunk: int, *names: object) -> str:
    return f"{chunk}/{'/'.join(map(str, names))}.npy"


def checksum(members: Iterable[ZipInfo]) -> int:
    """Zip's own CRCs find damage. This one, over all of those, finds an array that was replaced."""
    sums = sorted(f"{info.filename} {info.CRC}\n" for info in members if info.filename != MEMBER)
    return zlib.crc32("".join(sums).encode())


def dumps(manifest: Manifest) -> str:
    title, origin = manifest.about.title, manifest.about.origin
    return json.dumps(
        {
            "format": FORMAT,
            "version": manifest.version,
            "title": title,
            **manifest.about.matter,
            "request": _request(origin) if origin else None,
            **{name: origin.get(name, 0) if origin else None for name in BESIDE_REQUEST},
            "count": sum(manifest.sizes.values()),
            "sizes": _by_name(manifest.sizes),
            "grades": manifest.grades,
            "checksum": manifest.checksum,
            "chunks": [_by_name(chunk) for chunk in manifest.chunks],
        },
        separators=(",", ":"),
    )


def loads(text: str) -> Manifest:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged("its manifest is not JSON") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FormatError("not a pack: its manifest is another program's", code="unknown-format")
    if not 1 <= (version := _field(fields, "version", int)) <= VERSION:
        advice = ": upgrade netcore to open this newer pack" if version > VERSION else ""
        raise FormatError(
            f"the pack has format version {version}, and we read 1 to {VERSION}{advice}",
            code="newer-format" if version > VERSION else "damaged",
        )
    about = About(encodable(_field(fields, "title", str)[:MAX_TITLE]), _origin(fields))
    manifest = Manifest(
        stored_matter("the pack", about, fields),
        [_chunk(entry) for entry in _field(fields, "chunks", list)],
        _field(fields, "grades", dict),
        None if fields.get("checksum") is None else _field(fields, "checksum", int),
    )
    sizes, count = _by_name(manifest.sizes), _field(fields, "count", int)
    if count != sum(sizes.values()):
        raise damaged(f"it claims {count:,} boards, but its chunks hold {sum(sizes.values()):,}")
    if sizes != fields.get("sizes"):
        raise damaged("the sizes that it claims are not those of its chunks")
    return manifest


def damaged(cause: str) -> FormatError:
    return FormatError(f"the pack is damaged: {cause}", code="damaged")


def _by_name(counts: dict[Size, int]) -> dict[str, int]:
    return {str(size): count for size, count in counts.items()}


def _field(fields: dict[str, Any], name: str, kind: type[Field]) -> Field:
    value = fields.get(name)
    if type(value) is not kind:
        raise damaged(f'"{name}" in its manifest is missing, or of the wrong type')
    return value


def _request(origin: dict[str, Any]) -> dict[str, Any]:
    """The format has its first four keys even where they were not asked for."""
    always = {"size": None, "grades": "", "walls": 0.0, "distinct": False}
    request = always | {name: origin[name] for name in sorted(origin) if name not in BESIDE_REQUEST}
    return request | {"grades": str(request["grades"]).replace(",", " ").split()}


def _origin(fields: dict[str, Any]) -> dict[str, Any] | None:
    if fields.get("request") is None:
        return None
    request = _field(fields, "request", dict)
    _size(_field(request, "size", str))
    origin = request | {"grades": ",".join(map(str, _field(request, "grades", list)))}
    origin |= {name: _field(fields, name, int) for name in BESIDE_REQUEST}
    if not all(isinstance(value, str | int | float) for value in origin.values()):
        raise damaged('"request" in its manifest has a value of the wrong type')
    defaults = {"grades": "", "walls": 0, "distinct": False, "start": 0}
    return {name: value for name, value in origin.items() if value != defaults.get(name)}


def _chunk(entry: Any) -> dict[Size, int]:
    if not isinstance(entry, dict) or not entry:
        raise damaged("a chunk in its manifest has no boards")
    counts = {_size(name): _field(entry, name, int) for name in entry}
    claimed = sum(board_bytes(size) * count for size, count in counts.items())
    if min(counts.values()) < 1 or claimed > MAX_CHUNK_BYTES:
        raise damaged(f"a chunk claims no boards, or more than {MAX_CHUNK_BYTES >> 20} MB of them")
    return counts


def _size(name: str) -> Size:
    try:
        size = Size.parse(name)
    except FormatError as error:
        raise damaged(f"it claims boards of size {excerpt(name)}; {error}") from None
    if str(size) != name:
        raise damaged(f"it spells the size {size} as {excerpt(name)}")
    return size
