"""Only our own errors come out of the readers. NETCORE_FUZZ sets the number of examples."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import netcore
from netcore import Board, FormatError
from netcore._io import parts, sources, tables
from netcore._io.notation import NET
from netcore._io.npz import manifest
from netcore._net.model.idtext import read_lines
from netcore._packs import verify
from netcore._packs.answers import marked
from netcore._packs.reading import read
from netcore._shared.records import Header, Reader
from netcore._shared.stream import Text
from tests.netcore.samples import SMALL, assorted, fuzzing, hexapipes, row, save_file

PACK = (Path(__file__).parents[1] / "fixtures" / "mixed-v1.npz").read_bytes()
IDS = [SMALL, "3x3w:1avh39ac6a8h", "17x1:1555555555555555e", "1x1:0"]
TOKENS = [*'0123456789afvhwxXVHb:#%,;\t\n\r "{}[]|>×\0-.', "%3A", "9" * 20, "\ufeff", "id", "1000"]

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*IDS, "square", ""]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("5x5"), inner),
    max_leaves=5,
)


@st.composite
def mutated(draw, originals):
    data = draw(st.sampled_from(originals))
    data = data.encode() if isinstance(data, str) else data
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(data)))
        new = draw(st.sampled_from(TOKENS).map(str.encode) | st.binary(max_size=3))
        data = data[:at] + new + data[at + draw(st.sampled_from([0, 1, len(new), 9])) :]
    return data


def unless_refused(reader, *given):
    """Only the reader may refuse, and must say why. What it returns is checked outside."""
    try:
        return reader(*given)
    except FormatError as error:
        assert error.code and str(error)
        return None


def verified(data):
    with sources.from_stream(io.BytesIO(data), "fuzz") as source:
        verify.Checker(1.0).check(source, lambda _: None, 1)
    with sources.from_stream(io.BytesIO(data), "fuzz") as source:
        return list(read(source, lambda part: part.solved(1.0), lambda _: None, 1))


def verify_all(data):
    """As far as the command line would take it."""
    for chunk in unless_refused(verified, data) or ():
        assert tables.render_chunk("tsv", chunk).count(b"\n") == len(chunk)


@fuzzing
@given(mutated([*IDS, f"https://example.org/net.html#{SMALL}", f"sgtpuzzles:net:{SMALL}"]))
def test_game_ids(data):
    if board := unless_refused(Board.parse, data.decode(errors="surrogateescape")):
        assert Board.parse(board.id) == board


@fuzzing
@given(
    mutated([form % i for i in IDS for form in ("%s", "7,%s,easy", '{"id":"%s"}', "%s\t3")]),
    st.sampled_from([Header(), Header(("n", "id", "grade"), ",", 1)]),
)
def test_the_kernel_takes_a_line_only_as_python_would(data, header):
    line = data.replace(b"\n", b"").replace(b"\r", b"").decode(errors="replace") + "\n"
    separator = ord(header.separator or "\0")
    if read_lines(
        line.encode("ascii", "replace").decode(), 0, len(line), separator, header.column or 0
    )[0]:
        (part,) = parts.read(Reader(Text.of("\n" + line), NET, header))
        (record, *_) = Reader(Text.of(line), NET, header)
        # The kernel does not look into the other fields, for which Python may refuse the line.
        if isinstance(record.board, str):
            assert part.plain == line
            assert list(part.chunk.boards()) == [Board.parse(record.board)]
        else:
            assert line != f"{next(part.chunk.boards()).id}\n"


@fuzzing
@given(
    mutated(
        [
            "\n".join(map(row, assorted()[:4])),
            "Title\nid;grade;par\n" + "".join(f'"{game_id}";easy;3\n' for game_id in IDS),
            "".join(f'{{"id":"{game_id}","grade":"easy","par":3}}\n' for game_id in IDS),
            "5x5:12345\n67891\n23456789\n1234567\n".encode("utf-16"),
        ]
    )
)
def test_lists_and_tables(data):
    verify_all(data)


@fuzzing
@given(mutated([save_file(SMALL, ["A0,0", "JL1,1;F0,1", ("RESTART", "8c23"), ("SOLVE", "S")], 3)]))
def test_save_files(data):
    if game := unless_refused(netcore.read_game, data):
        assert game.position.board == game.board


@fuzzing
@given(
    mutated([json.dumps(hexapipes(Board.parse(SMALL)), indent=gap) for gap in (None, 1)])
    | st.dictionaries(st.sampled_from(["grid", "width", "wrap", "tiles", "id"]), json_values).map(
        lambda changes: json.dumps(hexapipes(Board.parse(SMALL), **changes)).encode()
    )
)
def test_json(data):
    verify_all(data)


@fuzzing
@given(st.lists(st.tuples(st.integers(0, len(PACK) - 1), st.binary(min_size=1, max_size=4))))
def test_the_bytes_of_a_pack(changes):
    data = bytearray(PACK)
    for back, new in changes:  # from the end, where the directory is
        at = len(PACK) - 1 - back
        data[at : at + len(new)] = new
    verify_all(bytes(data))


LEVELS = (Path(__file__).parents[1] / "fixtures" / "levels-v1.json").read_text().split("\n")
FEW_LEVELS = "\n".join([*LEVELS[:3], *LEVELS[-3:]])


@fuzzing
@given(mutated([FEW_LEVELS, json.dumps(json.loads(FEW_LEVELS))]))
def test_levels(data):
    verify_all(data)


@fuzzing
@given(
    mutated(
        [
            f'id,answer\n{SMALL},"so\n╶┐\n╶┘"\n{SMALL},[1 12 1 6]\n2x2:1111,2x2:1c16',
            f'{{"id":"{SMALL}","answer":[[1,12],[1,6]]}}\n{{"id":"2x2w:1111","answer":"1 c/1 6"}}',
            f'[{{"id":"hexagonal-2x1:0108","answer":"01ff"}}, "{SMALL}"]',
        ]
    )
)
def test_answers(data):
    def scores():
        with sources.from_stream(io.BytesIO(data), "fuzz") as source:
            return [one for some in marked(source, lambda _: None, 1.0, 1) for one, _ in some]

    for one in unless_refused(scores) or ():
        assert 0 <= one.right <= Board.parse(one.id).tiles.size


@cache
def pack_members():
    with zipfile.ZipFile(io.BytesIO(PACK)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return members, json.loads(np.load(io.BytesIO(members[manifest.MEMBER])).item())


@fuzzing
@given(st.data())
def test_the_members_of_a_sound_zip(data):
    members, fields = pack_members()
    changes = data.draw(st.dictionaries(st.sampled_from(list(fields)), json_values, max_size=1))
    np.save(text := io.BytesIO(), json.dumps({**fields, "checksum": None, **changes}))
    members = {**members, manifest.MEMBER: text.getvalue()}
    name = data.draw(st.sampled_from(list(members)))
    members[name] = data.draw(mutated([members[name]]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for member in members.items():
            archive.writestr(*member)
    verify_all(file.getvalue())
