"""What a person does with a pack in a notebook."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pandas
import polars
import pytest

import netcore


def mixed():
    return netcore.generate(4, 3, seed=1) + netcore.generate("hexagonal-3", 2, seed=1)


def test_boards_positions_and_packs_draw_themselves():
    board = netcore.Board.parse("2x2:8c23")
    pictures = [each._repr_svg_() for each in (board, netcore.Position(board).turn(0, 0))]
    assert [ElementTree.fromstring(svg).tag[-3:] for svg in pictures] == ["svg", "svg"]
    assert pictures[0] != pictures[1]
    section = {"name": "<i>", "size": 4, "count": 2}
    page = netcore.build({"title": "<script>", "section": section})._repr_html_()
    assert (page.count("<svg"), "&lt;i&gt;: 2" in page, "<script>" in page) == (2, True, False)
    assert "0 boards" in netcore.Pack()._repr_html_()


def test_packs_join_in_order_and_give_their_ids():
    parts = netcore.generate(4, 3, seed=1), netcore.generate("hexagonal-3", 2, seed=1)
    assert mixed().ids == [board.id for part in parts for board in part]
    with pytest.raises(TypeError):
        mixed() + "4x4"


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame])
def test_a_pack_goes_into_a_data_frame_in_one_call(frame):
    table = frame(mixed().table())
    assert list(table["id"]) == mixed().ids
    assert list(table["rating"]) == [netcore.rate(board).rating for board in mixed()]
    assert list(frame(mixed().table("par,prompt")).columns) == ["par", "prompt"]


def test_a_with_block_closes_a_packs_file(tmp_path, small_chunks):
    netcore.generate(4, 200, seed=1).save(tmp_path / "a.npz")

    def is_open():
        return any(fd.resolve() == tmp_path / "a.npz" for fd in Path("/proc/self/fd").iterdir())

    with netcore.load(tmp_path / "a.npz") as pack:
        assert is_open()
    assert not is_open()
    with pytest.raises(ValueError, match="closed"):
        pack[150]


def test_a_prompt_is_a_column_of_any_table(cli):
    wanted = [netcore.prompt(board) for board in mixed()]
    for name in ("a.csv", "a.tsv", "a.jsonl", "a.parquet"):
        mixed().save(name, columns="id,prompt")
        assert (netcore.load(name).ids, cli("verify", name).status) == (mixed().ids, 0)
    with Path("a.csv").open(encoding="utf-8", newline="") as file:
        assert [row["prompt"] for row in csv.DictReader(file)] == wanted
    assert pandas.read_csv("a.tsv", sep="\t").prompt.tolist() == wanted
    assert pandas.read_json("a.jsonl", lines=True).prompt.tolist() == wanted
    assert pandas.read_parquet("a.parquet").prompt.tolist() == wanted
