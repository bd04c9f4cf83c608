"""Wrong arguments and wrong files, each with the words that name its cause."""

import os
import pickle
import sys
import zipfile
from multiprocessing.reduction import ForkingPickler
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import netcore
from netcore import Board, FormatError, Position, RequestError, Topology, fifteen
from netcore._io.npz import manifest
from netcore._net.model import gameid
from netcore._shared import workbook
from tests.netcore.samples import rewrite, save_file

ID = "2x2:8c23"
BOARD = Board.parse(ID)
EAST = [[1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board.parse(ID.encode()), TypeError, "a game ID is a str, not bytes"),
        (lambda: Board.parse("1" * (gameid.MAX_ID + 1)), FormatError, "would be one game ID"),
        (
            lambda: Board([1, 56, 2, 4], size="hexagonal-2x2", walls=[1, 0, 0, 0]),
            FormatError,
            "walls",
        ),
        (lambda: Position(BOARD, marked_cables=EAST, marked_gaps=EAST), FormatError, "both as"),
        (lambda: Position(BOARD).mark(0, 0, 3, True), IndexError, "has no side 3"),
        (lambda: Topology.of(2).place(4), IndexError, "no cell 4"),
        (lambda: netcore.generate(5, 2.5), TypeError, "count must be a whole number"),
        (lambda: netcore.generate(5, shape=np.zeros((3, 3))), RequestError, "some tiles in"),
        (lambda: netcore.generate(2, shape=[[1, 1], [1, 0]]), RequestError, "leaves 3 tiles"),
        (lambda: netcore.generate(5).save("p.npz", title=5), TypeError, "a title is a str"),
        (lambda: netcore.generate(5).save("p.npz", title="n" * 9999), RequestError, "not 9999"),
        (lambda: netcore.generate(5).save("p", format="doc"), RequestError, "not a format"),
        (lambda: fifteen.Position.parse(15), TypeError, "text is a str, not int"),
    ],
)
def test_a_wrong_argument(call, error, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=cause):
        call()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--output", ""], "--output needs a file's name"),
        (["--output", "p.npz", "--columns", "id"], "columns are for a table"),
        (["--columns", "id,par,id"], "'id' is named twice"),
        (["--grade", "hard"], "no hard 3x3 board"),
    ],
)
def test_a_wrong_option(cli, options, cause):
    outcome = cli("generate", 3, *options)
    assert (outcome.status, outcome.out, list(Path().iterdir())) == (2, "", [])
    assert cause in outcome.err


def test_a_pack_is_not_poured_onto_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "not text for a terminal" in cli("generate", 3, "--format", "npz").err


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("\n# nothing\n", "there is no board in it"),
        ("[{}]", "item 1: this JSON record has no board under any of the keys"),
        ('{"version": 0, "levels": []}', "its version or title is wrong"),
        ("┌┐\n└┘\n", "this drawing has no computer"),
        (save_file(ID).replace("NSTATES :1:1", "NSTATES :1:x"), "'x', which is not a number"),
    ],
)
def test_a_wrong_file(cli, saved, cause):
    Path("given").write_text(saved, encoding="utf-8")
    outcome = cli("show", "given")
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err


def test_levels_that_go_on_after_their_end(tmp_path):
    netcore.generate(3, 2, seed=1).save(path := tmp_path / "levels.json")
    path.write_text(path.read_text() + "{}\n")
    with pytest.raises(FormatError, match="this JSON record has no board"):
        netcore.load(path)


def test_bytes_that_are_no_fifteen_positions(tmp_path):
    (tmp_path / "bytes").write_bytes(bytes(range(256)) * 4)
    with pytest.raises(FormatError, match="not a file that we read"):
        fifteen.load(tmp_path / "bytes")


@pytest.fixture
def pack_file(tmp_path):
    netcore.generate(5, 3, seed=1).save(tmp_path / "p.npz")
    return tmp_path / "p.npz"


def test_a_manifest_that_misspells_a_size(pack_file):
    rewrite(pack_file, lambda _, fields: fields.update(chunks=[{"5": 3}]))
    with pytest.raises(FormatError, match="spells the size 5x5 as '5'"):
        netcore.load(pack_file)


def test_a_manifest_that_is_no_text(pack_file):
    np.savez(pack_file, manifest=np.array(7))
    with pytest.raises(FormatError, match="its manifest is not a string"):
        netcore.load(pack_file)


def test_a_manifest_past_the_limit_is_neither_read_nor_written(pack_file, monkeypatch):
    before = pack_file.read_bytes()
    monkeypatch.setattr(manifest, "MAX_BYTES", 200)
    with pytest.raises(FormatError, match="its manifest is over"):
        netcore.load(pack_file)
    with pytest.raises(RequestError, match="too many sizes take turns"):
        netcore.generate(4).save(pack_file)
    assert pack_file.read_bytes() == before


def test_a_pack_that_was_replaced_on_its_way_to_a_worker(pack_file, small_chunks):
    netcore.generate(5, 30, seed=1).save(pack_file)
    sent = ForkingPickler.dumps(netcore.load(pack_file))
    netcore.generate(5, 30, seed=2).save(pack_file)
    with pytest.raises(FormatError, match="was replaced while a worker"):
        pickle.loads(sent)


def test_a_read_only_file_is_not_replaced(pack_file, monkeypatch):
    before = pack_file.read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(PermissionError):
        netcore.generate(4).save(pack_file)
    assert pack_file.read_bytes() == before


@pytest.fixture
def sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([ID])
    book.save(tmp_path / "t.xlsx")
    return tmp_path / "t.xlsx"


def test_a_workbook_past_the_limit(sheet, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 1000)
    with pytest.raises(FormatError, match="the unpacked workbook"):
        netcore.load(sheet)


def test_a_damaged_workbook(sheet):
    with zipfile.ZipFile(sheet, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook")
    with pytest.raises(FormatError, match="the workbook is damaged"):
        netcore.load(sheet)


@pytest.mark.parametrize(
    ("package", "command", "extra"),
    [
        ("openpyxl", ["solve", "t.xlsx"], "xlsx"),
        ("PIL", ["convert", ID, "--output", "b.png"], "print"),
        ("reportlab", ["convert", ID, "--output", "b.pdf"], "print"),
    ],
)
def test_a_missing_extra_is_named(cli, sheet, monkeypatch, package, command, extra):
    for name in list(sys.modules):
        if name.startswith(f"{package}.") or name.endswith(("_render.book", "_render.sheet")):
            monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, package, None)
    outcome = cli(*command)
    assert outcome.status == 2
    assert f'pip install ".[{extra}]"' in outcome.err
