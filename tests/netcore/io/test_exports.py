"""Levels as JSON, Parquet, and the columns of difficulty."""

import io
import json
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

import jsonschema
import numpy as np
import pandas
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netcore
from netcore import TILINGS, Board, FormatError, Pack
from netcore._io import sources
from netcore._packs.verify import Checker
from tests.netcore.samples import SMALL, assorted, fuzzing, rewrite

FIXTURES = Path(__file__).parents[1] / "fixtures"
SCHEMA = Path(__file__).parents[3] / "docs" / "levels.schema.json"
TITLE = 'Ё "},\n</script>\\ \u2028=1+1'
MINIFIED = {"separators": (",", ":")}


@cache
def every_kind():
    tiled = [netcore.generate(f"{tiling}-3", seed=1, holes=0.1)[0] for tiling in TILINGS]
    return Pack([*assorted(), *tiled, *netcore.generate(7, 3, seed=1, level="hard")], title=TITLE)


@cache
def facts(board):
    verdict = netcore.solve(board)
    solution = None if verdict.solution is None else verdict.solution.ravel().tolist()
    digits = solution and Board(solution, size=board.id.partition(":")[0]).id.partition(":")[2]
    return {
        **{name: getattr(board, name) for name in ("id", "tiling", "width", "height", "wrap")},
        **netcore.rate(board)._asdict(),
        "size": board.id.partition(":")[0],
        "level": netcore.rate(board).level,
        "section": None,
        "grade": verdict.grade,
        "par": verdict.par,
        "server": board.topology.cell(*board.server),
        "tiles": board.tiles.ravel().tolist(),
        "walls": board.walls.ravel().tolist(),
        "solution": digits,
        "solution_tiles": solution,
    }


def only(names, boards):
    return [{name: facts(board)[name] for name in names} for board in boards]


def playable():
    return every_kind()[every_kind().grades != "impossible"]


def test_levels_are_one_document_that_the_schema_accepts(cli):
    playable().save("a.json")
    document, schema = json.loads(Path("a.json").read_bytes()), json.loads(SCHEMA.read_text())
    jsonschema.validate(document, schema)
    wanted = only(schema["$defs"]["level"]["required"], playable())
    for level, board in zip(wanted, playable(), strict=True):
        level["solution"] = facts(board)["solution_tiles"]
    assert document == {"title": TITLE, "version": 2, "levels": wanted, "grids": document["grids"]}
    assert document["grids"].keys() == playable().sizes.keys()
    del document["levels"][0]["walls"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, schema)


@pytest.mark.parametrize("layout", [None, {}, {"indent": 2}, {"sort_keys": True}, MINIFIED])
def test_levels_read_back_however_they_were_laid_out(cli, layout):
    playable().save(path := Path("a.json"))
    if layout is not None:
        path.write_text(json.dumps(json.loads(path.read_text()), **layout) + "\n")
    assert (list(netcore.load(path)), netcore.load(path).title) == (list(playable()), TITLE)
    assert cli("verify", path).status == 0


def test_levels_as_we_write_them_take_the_fast_path_and_keep_their_numbers(cli):
    pack = netcore.generate(5, 200, seed=1)
    pack.save(path := Path("a.json"))
    with sources.from_path(path) as source:
        assert sum(len(part.lines) for part in source.parts() if part.plain) > 150
    assert netcore.load(path).ids == pack.ids
    lines = path.read_text().split("\n")
    lines[150] = lines[150].replace('"par":', '"par":1')
    path.write_text("\n".join(lines))
    assert [problem.fields["level"] for problem in netcore.verify(path)] == [150]
    lines[170] = lines[170].removesuffix(",")
    path.write_text("\n".join(lines))
    assert "not valid JSON on line 172" in cli("verify", path).err


def test_levels_read_back_from_a_chat_or_a_program_that_has_only_floats(cli):
    playable().save(path := Path("a.json"))
    path.write_text(f"```json\n{json.dumps(json.loads(path.read_text(), parse_int=float))}\n```")
    assert (list(netcore.load(path)), cli("verify", path).status) == (list(playable()), 0)


@pytest.mark.parametrize("name", ["a.json", "a.parquet"])
def test_an_export_of_no_boards_reads_back(cli, name):
    Pack(title="None").save(name)
    assert repr(netcore.load(name)) == "<Pack 'None': empty>"


def test_parquet_has_plain_types_that_pandas_loads(cli, monkeypatch):
    monkeypatch.setattr("netcore._io.parquet.GROUP_BYTES", 500)
    every_kind().save("a.parquet")
    table = pq.read_table("a.parquet")
    names = ["id", "grade", "par", "solution", "depth", "stalls", "rating"]
    assert table.to_pylist() == only(
        [*names, "size", "tiles", "solution_tiles", "walls"], every_kind()
    )
    assert table["tiles"].type == table["solution_tiles"].type == pa.list_(pa.uint8())
    assert pq.ParquetFile("a.parquet").num_row_groups > 3
    pack = netcore.load("a.parquet")
    assert (list(pack), pack.title) == (list(every_kind()), TITLE)
    assert "rating, size, tiles, solution_tiles, walls" in cli("verify", "a.parquet").err
    pandas.read_parquet("a.parquet").iloc[::2].to_parquet("b.parquet")
    assert list(netcore.load("b.parquet")) == list(pack[::2])
    assert cli("verify", "b.parquet").status == 0


@pytest.mark.parametrize("name", ["a.json", "a.parquet"])
def test_a_cut_or_newer_export_is_refused_and_the_old_output_stays(cli, monkeypatch, name):
    playable().save(name)
    whole, cuts = Path(name).read_bytes(), [300, 2000, -4]
    with monkeypatch.context() as newer:
        newer.setattr(f"netcore._io.{'levels' if 'json' in name else 'parquet'}.VERSION", 99)
        playable().save(name)
    with pytest.raises(FormatError, match=r"version 99.*upgrade"):
        netcore.load(name)
    Path("old.txt").write_text("old")
    for cut in cuts:
        Path(name).write_bytes(whole[:cut])
        status, _, err = cli("convert", name, "-o", "old.txt")
        assert (status, "damaged" in err, Path("old.txt").read_text()) == (1, True, "old")


def test_each_part_of_a_split_is_a_whole_parquet_file(cli):
    every_kind().save("{split}.parquet", split="a=0.5,b=0.5")
    for name, part in every_kind().split("a=0.5,b=0.5").items():
        assert pq.read_table(f"{name}.parquet")["id"].to_pylist() == [board.id for board in part]


def test_a_flipped_bit_in_parquet_is_found(cli):
    every_kind().save(path := Path("a.parquet"))
    data = bytearray(path.read_bytes())
    data[200] ^= 1
    path.write_bytes(data)
    with pytest.raises(FormatError, match=r"a\.parquet: the Parquet file is damaged"):
        netcore.load(path)


@fuzzing
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(1, 255)), min_size=1, max_size=3))
def test_only_our_own_errors_come_of_damaged_parquet(changes):
    data = bytearray((FIXTURES / "table-v1.parquet").read_bytes())
    for at, bits in changes:
        data[at % len(data)] ^= bits
    with suppress(FormatError), sources.from_stream(io.BytesIO(data), "fuzz") as source:
        Checker(1.0).check(source, lambda _: None, 1)


def test_parquet_without_pyarrow_says_how_to_install_it(cli, monkeypatch):
    Pack([SMALL]).save("a.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "netcore._io.parquet")
    monkeypatch.delattr("netcore._io.parquet")
    for command in (["solve", "a.parquet"], ["convert", SMALL, "-o", "b.parquet"]):
        status, _, err = cli(*command)
        assert (status, err.count("\n"), 'pip install ".[parquet]"' in err) == (2, 1, True)
    assert not Path("b.parquet").exists()


@pytest.mark.parametrize("command", ["solve", "rate", "convert"])
def test_columns_come_in_the_order_asked(cli, command):
    every_kind().save("a.npz")
    names = ["rating", "level", "id", "stalls", "solution", "depth", "par", "grade"]
    wanted = only(names, every_kind())

    def printed(form):
        return cli(command, "a.npz", "--columns", ",".join(names), "--format", form).lines

    def rows(separator, missing):
        cells = ([missing if v is None else str(v) for v in row.values()] for row in wanted)
        return list(map(separator.join, cells))

    assert list(map(json.loads, printed("jsonl"))) == wanted
    assert (printed("tsv"), printed("csv")) == (rows("\t", "-"), [",".join(names), *rows(",", "")])
    assert cli("verify", "-", stdin="\n".join(printed("csv"))).status == 0


@pytest.mark.parametrize(
    ("form", "column"),
    [
        *(("json", key) for key in ("rating", "server", "tiles", "solution", "walls")),
        *(("parquet", key) for key in ("stalls", "tiles", "solution_tiles", "walls")),
        ("csv", "depth"),
        ("npz", "rating"),
    ],
)
def test_verify_finds_a_false_number_or_tile(cli, form, column):
    def falsify(record):
        value = record[column]
        record[column] = [value[0] ^ 1, *value[1:]] if isinstance(value, list) else value + 1

    pack, path = netcore.generate(7, 3, seed=1, level="expert"), Path(f"a.{form}")
    pack.save(path, columns="id,depth" if form == "csv" else None)
    assert cli("verify", path).status == 0
    if form == "npz":
        rewrite(path, lambda arrays, _: np.add.at(arrays["0/7x7/ratings"], (1, 2), 1))
    elif form == "json":
        falsify((document := json.loads(path.read_text()))["levels"][1])
        path.write_text(json.dumps(document))
    elif form == "csv":
        path.write_text(path.read_text().replace(f"{pack[1].id},", f"{pack[1].id},1"))
    else:
        falsify((records := pq.read_table(path).to_pylist())[1])
        pq.write_table(pa.Table.from_pylist(records), path)
    status, _, err = cli("verify", path)
    place = {"npz": "board 1", "json": "level 2", "csv": "line 3", "parquet": "row 2"}[form]
    assert (status, f"{place}: its {column.partition('_')[0]} " in err) == (1, True), err


def test_info_has_histograms_of_difficulty(cli, monkeypatch):
    every_kind().save("plain.npz")
    every_kind().select(sort="rating").save("rated.npz")
    monkeypatch.setattr("netcore._cli.info.SAMPLE_BOARDS", 20)
    rated = [facts(board) for board in every_kind() if facts(board)["level"]]
    for arguments in (["rated.npz"], ["plain.npz", "--rate-all"]):
        found = json.loads(cli("info", *arguments, "--json").out)
        assert found["levels"] == Counter(board["level"] for board in rated)
        for name in ("depth", "stalls", "rating"):
            assert found[name] == Counter(str(board[name]) for board in rated)
    assert "\nRating: from" in cli("info", "rated.npz").out
    assert "\nDepth, in a sample of 14 boards: from 0" in cli("info", "plain.npz").out


def test_info_gives_the_command_for_a_shape_made_to_order(cli):
    request = "generate hexagonal-7 -n 3 --shape circle --holes 0.1 --rating 50.. -o a.npz"
    cli(*request.split())
    text = cli("info", "a.npz").out
    cli(*text.partition("Made by  netcore")[2].partition("(")[0].split(), "-o", "b.npz")
    assert Path("a.npz").read_bytes() == Path("b.npz").read_bytes()


def test_json_lines_may_be_long(cli):
    pack = Pack([Board(np.full((130, 130), tile)) for tile in (1, 3)])
    pack.save("a.jsonl")
    assert list(netcore.load("a.jsonl")) == list(pack)


@pytest.mark.parametrize("name", ["mixed-v2.npz", "levels-v1.json", "table-v1.parquet"])
def test_what_this_release_stored_opens_whole(cli, name):
    assert netcore.load(FIXTURES / name).title == "Все мозаики"
    columns = "--columns=id,grade,par,solution,depth,stalls,rating"
    assert cli("convert", FIXTURES / name, columns).out == (FIXTURES / "v2.tsv").read_text()
    assert cli("verify", FIXTURES / name).status == 0


def test_parquet_without_ids(tmp_path):
    pandas.DataFrame({"id": [1, 2]}).to_parquet(tmp_path / "t.parquet")
    with pytest.raises(FormatError, match="no `id` column"):
        netcore.load(tmp_path / "t.parquet")
