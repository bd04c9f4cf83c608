"""ID lists, TSV, CSV and JSON, written and read."""

import csv
import json

import pytest

import netcore
from netcore import FormatError, Pack
from netcore._shared import stream
from tests.netcore.samples import SMALL, assorted, hexapipes, parsed, plain_id, row

IDS = [plain_id(board) for board in assorted()]


@pytest.fixture
def load(tmp_path):
    def boards_of(content):
        path = tmp_path / "boards"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(netcore.load(path))

    return boards_of


def test_each_format_says_what_the_oracle_says(tmp_path):
    expected = [row(board).split("\t") for board in assorted()]
    assert {"easy", "medium", "ambiguous", "impossible"} <= {fields[1] for fields in expected}
    written = {}
    for form in ("txt", "tsv", "csv", "jsonl"):
        Pack(assorted()).save(tmp_path / f"a.{form}")
        written[form] = (tmp_path / f"a.{form}").read_text().splitlines()
        assert list(netcore.load(tmp_path / f"a.{form}")) == list(assorted())

    names = ["id", "grade", "par", "solution"]
    assert written["txt"] == IDS
    assert [line.split("\t") for line in written["tsv"]] == [names, *expected]
    assert list(csv.reader(written["csv"])) == [
        names,
        *([f.strip("-") for f in r] for r in expected),
    ]
    assert [json.loads(line) for line in written["jsonl"]] == [
        dict(zip(names, [i, g, None, None] if p == "-" else [i, g, int(p), s], strict=True))
        for i, g, p, s in expected
    ]


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("", "{}\r\n"),
        ("", "  {} \n\n"),
        ("\ufeff# from 2x2:8c23 on\n", "{}\n#{}\n"),
        ("```text\n// saved today\n", "{}\n//{}\n"),
        ("My best boards\n\n", "{}\n"),
        ("Mine\nweek 3\n", "{}\n"),
        ("sep=;\nboards;;\n;;\nNo;ID;Time\n", '7;"{}";12:30\n;;\n'),
        ("id,grade\n", '="{}",easy\n'),
        ("Game ID,Grade\n", '"{}","easy"\n'),
        ("| id | par |\n|----|----:|\n", "| {} | 3 |\n"),
        ("", "{} easy 3 1c16\n"),
        ("", "1. Try this: {}\n"),
        ("", "{0},https://example.org/net.html#{0}\n"),
        ("", '{{"par": 3, "ID": "{}", "at": "12:30"}}\n'),
        ("", '"{}",\n'),
    ],
)
def test_a_list_reads_as_people_save_it(load, top, line):
    content = top + "".join(line.format(game_id, SMALL) for game_id in IDS)
    assert load(content) == load(content.upper().replace("SEP=", "sep=")) == list(assorted())
    assert load(content.removeprefix("\ufeff").encode("utf-16")) == list(assorted())


@pytest.mark.parametrize("below", [SMALL, f"id,grade\n{SMALL},easy"])
def test_a_board_among_words_is_not_a_title(load, below):
    assert load(f"Try this 2:1111\n{below}") == parsed("2x2:1111", SMALL)


def test_a_title_may_arrive_before_the_boards(load, monkeypatch):
    content = f"# saved\nMy boards\n{SMALL}\n".encode()
    monkeypatch.setattr(stream, "PIECE", 1)
    assert load(content) == parsed(SMALL)


@pytest.mark.parametrize("separator", [",", ", ", " ", "\t"])
def test_no_id_on_a_line_is_overlooked(load, separator):
    assert load(separator.join(IDS)) == list(assorted())


def test_a_broken_id_is_joined_only_where_it_is_pasted_as_one_board(load):
    broken = "> 3x3:1a39\n> ac6a8\n"
    assert netcore.read_game(broken).board.id == "3x3:1a39ac6a8"
    with pytest.raises(FormatError, match="line 2: a 3x3 board has 9 tiles, but this ID has 4"):
        load(f"{SMALL}\n{broken}")


def test_hexapipes_json_in_every_arrangement(load):
    boards = [board for board in assorted() if not board.walls.any()]
    puzzles = [hexapipes(board) for board in boards]
    assert load(json.dumps(puzzles[1])) == load(json.dumps(puzzles[1], indent=2)) == boards[1:2]
    assert load(json.dumps(puzzles)) == load(json.dumps(puzzles, indent=1)) == boards
    assert load("\n".join(map(json.dumps, puzzles))) == boards
    assert load(f"```json\n{json.dumps(puzzles[1], indent=2)}\n```") == boards[1:2]
    assert load(json.dumps(IDS)) == list(assorted())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"grid": "pentagonal"}, "no tiling 'pentagonal'"),
        ({"grid": "cube"}, "a cube-.* board has .* tiles"),
        ({"width": 10**30}, '"width" must be'),
        ({"height": True}, '"height" must be'),
        ({"wrap": "no"}, '"wrap" must be'),
        ({"tiles": [8, 12, 1]}, "has 4 tiles, but this one has 3"),
        ({"tiles": [8, 12, 1, 16]}, '"tiles" must be'),
        ({"tiles": [8, 12, 1, 1.5]}, '"tiles" must be'),
    ],
)
def test_bad_hexapipes_json_is_refused_with_its_cause(load, change, cause):
    with pytest.raises(FormatError, match=cause):
        load(json.dumps(hexapipes(*parsed(SMALL), **change)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{SMALL}\n\n2x2:8c1\n", "boards, line 3: a 2x2 board has 4 tiles"),
        ("oops\n", "line 1: 'oops' is not"),
        (f"{SMALL}\nChapter 2\n{SMALL}\n", "line 2: 'Chapter 2' is not"),
        ("oops\n" * 21 + SMALL, "line 1: 'oops' is not"),
        ('{"name": 1}', 'no board under any of the keys "id", "board", "puzzle"'),
        (f"{SMALL}\n".encode("utf-16-le"), "not a file that we read.*UTF-8"),
        (f"{SMALL}\nNot a title down here\n", "line 2"),
        (f"Lost its ID\teasy\t3\t1c16\n{SMALL}\n", "line 1"),
        (f"My board 4x4 48225b3556d73a64\n{SMALL}\n", "line 1"),
        (f'{{"id":null,"grade":"easy","par":3,"solution":"1c16"}}\n{SMALL}\n', "line 1"),
        (f'{SMALL}\n{{"id":"oops","grade":"easy","par":3}}\n', "line 2: 'oops'"),
        (f"{SMALL}\nid,easy,3,1c16\n", "line 2"),
        (f"{SMALL},2x2:8c1\n", "line 1: a 2x2 board"),
        (f'{{"id":"{SMALL}"}}\n{{"id":"{SMALL}","gr\n', "line 2: not valid JSON"),
        ('{\n"grid": square}', "not valid JSON on line 2: Expecting value"),
        pytest.param("[" * 100_000, "not a Net game ID|nested too deeply", id="deep"),
        pytest.param('{"a":' * 100_000, "nested too deeply|not valid JSON", id="deep keys"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a file that we read"),
        pytest.param("Some words.\n" * 200, "not a file that we read", id="prose"),
        (b"%PDF-1.4\n", "not a file that we read"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(load, content, cause):
    with pytest.raises(FormatError, match=cause):
        load(content)


def test_an_empty_file_is_an_empty_pack_but_no_game(load):
    assert load("") == load("\n# nothing\n") == []
    with pytest.raises(FormatError, match="no board"):
        netcore.read_game(b"")
