"""The npz pack file."""

import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest

import netcore
from netcore import FormatError, Pack
from netcore._io.npz.reader import PackFile
from tests.netcore.samples import assorted, rewrite, row

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def path(tmp_path, small_chunks):
    netcore.generate(5, 25, seed=1, walls=0.2).save(tmp_path / "fives.npz", title="Пятёрки")
    return tmp_path / "fives.npz"


def test_packs_of_format_1_open_whole():
    mixed, made = (netcore.load(FIXTURES / f"{name}-v1.npz") for name in ("mixed", "generated"))
    assert (mixed.title, mixed.seed, made.title, made.seed) == ("Всё вместе", None, "", 1)
    rows = (FIXTURES / "v1.tsv").read_text().splitlines()
    assert [row(board) for pack in (mixed, made) for board in pack] == rows
    for pack in (mixed, made):
        assert [pack.verdict(at) for at in range(len(pack))] == list(map(netcore.solve, pack))


def test_plain_numpy_reads_a_pack(path):
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    manifest = json.loads(arrays["manifest"].item())
    assert (manifest["version"], manifest["title"], manifest["seed"]) == (1, "Пятёрки", 1)
    assert (manifest["count"], manifest["sizes"]) == (25, {"5x5": 25})
    assert (manifest["request"]["size"], manifest["request"]["walls"]) == ("5x5", 0.2)
    assert manifest["chunks"] == [{"5x5": 10}, {"5x5": 10}, {"5x5": 5}]
    cells = np.concatenate([arrays[f"{number}/5x5/cells"] for number in range(3)])
    pack = netcore.generate(5, 25, seed=1, walls=0.2)
    assert np.array_equal(cells, pack.tiles | pack.solutions << 4)


def test_a_pack_that_numpy_compressed_still_opens(path, tmp_path):
    with np.load(path) as arrays:
        np.savez_compressed(tmp_path / "small.npz", **arrays)
    assert list(netcore.load(tmp_path / "small.npz")) == list(netcore.load(path))


def test_one_board_costs_one_chunk(path, monkeypatch):
    read, chunk = [], PackFile.chunk
    monkeypatch.setattr(PackFile, "chunk", lambda file, n: read.append(n) or chunk(file, n))
    pack = netcore.load(path)
    assert (len(pack), read) == (25, [])
    assert (pack[21], read) == (netcore.generate(5, seed=1, start=21, walls=0.2)[0], [2])


def test_a_pack_can_be_saved_over_its_own_file(path):
    pack, before = netcore.load(path), path.read_bytes()
    pack.save(path)
    assert path.read_bytes() == before


def test_an_empty_pack_is_a_pack(tmp_path):
    Pack(title="None yet").save(tmp_path / "empty.npz")
    assert repr(netcore.load(tmp_path / "empty.npz")) == "<Pack 'None yet': empty>"


def test_a_cut_pack_is_refused(path):
    whole = path.read_bytes()
    for length in (0, 2, 4, 100, len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.raises(FormatError, match=r"fives\.npz: the pack is damaged: it is cut short"):
            netcore.load(path)


def test_a_flipped_bit_is_found_when_its_chunk_is_read(path):
    data = bytearray(path.read_bytes())
    data[data.index(b"1/5x5/cells.npy") + 200] ^= 1
    path.write_bytes(data)
    pack = netcore.load(path)
    assert pack[0] == netcore.generate(5, seed=1, walls=0.2)[0]
    with pytest.raises(FormatError, match=r"fives\.npz: .* 1/5x5/cells\.npy fails its checksum"):
        pack[10]


@pytest.mark.parametrize("size", ["5x5", "7x4"])
def test_rows_that_are_read_alone_have_passed_their_checksum(tmp_path, monkeypatch, size):
    monkeypatch.setattr("netcore._io.npz.writer.CHUNK_BYTES", 1000)
    monkeypatch.setattr("netcore._io.npz.reader.BYTES_A_SEEK", 1)
    Pack(assorted()).save(path := tmp_path / "a.npz")
    data = bytearray(path.read_bytes())
    data[data.index(f"0/{size}/cells.npy".encode()) + 200] ^= 1
    path.write_bytes(data)
    pack = netcore.load(path)
    assert pack[3] == assorted()[3]  # of another size
    with pytest.raises(FormatError, match="fails its checksum"):
        pack[[0, 1]]


def test_a_replaced_array_is_refused_at_once(path):
    rewrite(path, lambda arrays, _: arrays["2/5x5/par"].fill(7))
    with pytest.raises(FormatError, match="was altered"):
        netcore.load(path)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 4}, "format version 4.* upgrade netcore"),
        ({"version": "1"}, '"version"'),
        ({"format": "other"}, "not a pack"),
        ({"count": 10**18}, "claims 1,000,000,000,000,000,000 boards"),
        ({"sizes": {"9x9": 25}}, "sizes that it claims"),
        ({"chunks": [{"5x5": 10**12}]}, "more than 16 MB"),
        ({"chunks": [{"5x5": -1}]}, "claims no boards"),
        ({"chunks": [{"99999x99999": 1}]}, "size '99999x99999'"),
        ({"chunks": [{"5x5": 25}]}, "its manifest claims 625"),
        ({"chunks": [{"5x5w": 25}], "sizes": {"5x5w": 25}}, "0/5x5w/cells.npy is missing"),
        ({"request": {"size": 5}}, '"size"'),
    ],
)
def test_a_newer_or_absurd_manifest_is_refused(path, fields, cause):
    rewrite(path, lambda _, manifest: manifest.update(fields))
    with pytest.raises(FormatError, match=cause):
        netcore.load(path)


@pytest.mark.parametrize(
    ("name", "array", "cause"),
    [
        ("grades", np.full(10, 7, np.uint8), "no board can have"),
        ("par", np.full(10, -1, np.int32), "no board can have"),
        ("par", np.full(10, 2**31 - 1, np.int32), "no board can have"),
        ("walls", np.full((10, 5, 5), 1, np.uint8), "no board can have"),
        ("par", np.zeros(10, np.float32), "not the int32 array"),
        ("cells", np.zeros((10, 25), np.uint8), "not the uint8 array"),
        ("grades", np.array([None]), "not a plain numpy array"),
    ],
)
def test_a_wrong_array_is_refused_even_without_a_checksum(path, name, array, cause):
    def change(arrays, manifest):
        arrays[f"0/5x5/{name}"] = array
        del manifest["checksum"]

    rewrite(path, change)
    with pytest.raises(FormatError, match=cause):
        netcore.load(path)[0]


def test_a_wrong_order_is_refused(tmp_path):
    def change(arrays, manifest):
        arrays["0/order"][0] += 1
        del manifest["checksum"]

    Pack(assorted()).save(tmp_path / "mixed.npz")
    rewrite(tmp_path / "mixed.npz", change)
    with pytest.raises(FormatError, match=r"0/order\.npy does not match"):
        netcore.load(tmp_path / "mixed.npz")


def test_another_zip_is_no_pack(tmp_path):
    with zipfile.ZipFile(tmp_path / "other.npz", "w") as archive:
        archive.writestr("a.txt", "a")
    with pytest.raises(FormatError, match="not a pack"):
        netcore.load(tmp_path / "other.npz")


def test_a_pack_reads_without_the_offset_that_forked_processes_share(tmp_path, small_chunks):
    made = netcore.generate(5, 200, seed=1)
    made.save(tmp_path / "a.npz")
    with (tmp_path / "a.npz").open("rb") as file:
        packfile = PackFile(file)
        offset = os.lseek(file.fileno(), 7, os.SEEK_SET)  # as another process would move it
        assert [board for chunk in packfile for board in chunk.boards()] == list(made)
        assert os.lseek(file.fileno(), 0, os.SEEK_CUR) == offset


def test_an_empty_slice_from_disk_keeps_its_sides(tmp_path, small_chunks):
    netcore.generate("5x4", 50, seed=1).save(tmp_path / "a.npz")
    pack = netcore.load(tmp_path / "a.npz")
    assert pack[:0].tiles.shape == pack[[]].solutions.shape == (0, 4, 5)


def test_info_says_when_its_command_no_longer_makes_the_same_boards(cli, path):
    assert "gives other boards" in cli("info", FIXTURES / "generated-v1.npz").out
    assert "gives other boards" not in cli("info", path).out
