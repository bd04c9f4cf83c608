"""Tables as makers keep them, and boards from other sites."""

import json
import re
from pathlib import Path

import openpyxl
import pytest

import netcore
from netcore import FormatError
from netcore._shared import stream
from tests.netcore.samples import SMALL, parsed, save_file

OTHER, HEXAGONAL = "2x2:1111", "hexagonal-2x2:01380204"


def solved(cli, content):
    Path("t.csv").write_text(content, "utf-8")
    status, out, err = cli("solve", "t.csv")
    return status, [line.split("\t")[0] for line in out.splitlines()], err


@pytest.mark.parametrize("run", [16, stream.PIECE])
@pytest.mark.parametrize(
    "table",
    [
        "level,id\n#1,{0}\n# a comment\n#N/A,{1}\n",
        "#,id\n1,{0}\n2,{1}\n",
        "id,note\n{0},5x5: next\n{1},1:5\n",
        "note;Game ID\n2x2:0000;{0}\n'2x2:0000';{1}\n",
        'id,note\n{0},"one\n2x2:0000\n\n""three"""\n{1},5" wide\n',
        '"a\nb",id\n"one,\n2x2:0000,",{0}\n,{1}\n',
        '{0},"one\ntwo"\n{1},"never closed\n',
        "id,board\n1,{0}\n2,{1}\n",
        "id,board\n0123456789abcdef,{0}\n0123456789abcdee,{1}\n",
        "id,par\n{0},3\nlevel,id\n1,{1}\n",
    ],
)
def test_a_header_says_where_the_boards_are(cli, monkeypatch, table, run):
    monkeypatch.setattr(stream, "PIECE", run)
    assert solved(cli, table.format(SMALL, HEXAGONAL))[:2] == (0, [SMALL, HEXAGONAL])


@pytest.mark.parametrize("top", ["id,par\n", "\n"])
def test_a_total_is_mentioned_and_a_heading_is_an_error(cli, top):
    status, ids, err = solved(cli, f'{top}{SMALL},"a\nb"\nChapter 2,\n{OTHER},\nTotal,3\n')
    assert (status, ids) == (1, [SMALL, OTHER])
    assert re.search(r"netcore: t.csv, line 4: 'Chapter 2,?' is not a", err)
    assert "t.csv, line 6: took 'Total,3' for a total" in err


@pytest.mark.parametrize("row", [f",{OTHER}", f"oops,{OTHER}", "#N/A,easy"])
def test_a_row_that_lost_its_board_is_an_error(cli, row):
    status, ids, err = solved(cli, f"id,note\n{SMALL},\n{row}\n")
    assert (status, ids) == (1, [SMALL])
    assert "line 3: " in err
    assert "in the column 'id'" in err


@pytest.mark.parametrize("command", ["solve", "rate", "convert", "verify", "show", "info"])
@pytest.mark.parametrize("content", ["", "id,grade\n# none\n", "[]"])
def test_input_with_no_board_is_an_error(cli, command, content):
    status, _, err = cli(command, "-", stdin=content)
    assert (status, "stdin: there is no board in it" in err) == (1, True)


@pytest.mark.parametrize(
    ("table", "status", "said"),
    [
        (f"id,answer\n{SMALL},ffff", 0, "only id, since none is named"),
        (f"id,answer\n{SMALL},ffff", 0, "not checked: 'answer'"),
        (f"id;par\n{SMALL};3,0", 0, "columns checked: id, par\n"),
        (f'id,par\n{SMALL},"3,0"', 0, "columns checked: id, par\n"),
        (f"{SMALL};easy;3,0;1c16", 0, "columns checked: id, grade, par, solution\n"),
        (f"id;par\n{SMALL};3,00E+00", 0, "columns checked: id, par\n"),
        (f"id;par\n{SMALL};13,0", 1, "par is given as 13,"),
        (f"{SMALL}\t0\t999", 0, "name them all with --columns"),
        (f"{SMALL}\t0\t0\t5", 0, "columns checked: id, depth, stalls, rating\n"),
        (f"{SMALL}\t0\t0\t999", 1, "its rating is given as 999, but is 5"),
        (f"{SMALL}\teasy\t0\t0\t5", 0, "checked: id, level, depth, stalls, rating\n"),
        (f"{SMALL}\teasy\t0\t0\t6", 1, "its rating is given as 6"),
        (f"{SMALL}\tunknown\t-\t-", 0, "checked: id, grade, par, solution\n"),
        (f"{SMALL}\tunknown\t3\t1c13", 1, "its solution is wrong"),
        ("2x2w:1199\tambiguous\t3\t229c", 0, "checked: id, grade, par, solution\n"),
        ("2x2w:1199\tambiguous\t4\t229c", 1, "given as '4', but its solution takes 3"),
        ("2x2w:1199\tambiguous\t0\t1199", 1, "its solution is wrong"),
        ("id,par\n2x2w:1199,3", 1, "its par cannot be checked"),
        ('{"id":"2x2w:1199","solution":[2,2,9,12]}', 0, "checked: id, solution"),
        ('{"id":"2x2w:1199","solution":[2,2,9]}', 1, "its solution is wrong"),
        (f"id,rating\n{SMALL},999", 1, "its rating is given as 999, but is 5"),
        (f"code,level\n{SMALL},hard", 1, "its level is given as hard, but is easy"),
        (f'id,size,tiles\n{SMALL},2,"[ 8 12  2  3]"', 0, "checked: id, size, tiles\n"),
        (f'{{"id":"{SMALL}","tiles":[1]}}', 1, "its tiles are not those of its ID"),
        (f"{SMALL}\nError 404\n{SMALL}", 1, "line 2: 'Error 404' is not"),
        (f"id,grade\n{SMALL},\x1b[2J", 1, "its grade is given as '\\x1b[2j', but"),
        (f"{SMALL}\teasy\t3\t1c16\n" * 999 + f"{SMALL}\teasy\t4\t1c16", 1, "line 1000: its par"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_verify_says_what_it_checked(cli, table, status, said):
    outcome = cli("verify", "-", stdin=table)
    assert (outcome.status, said in outcome.err) == (status, True)


@pytest.mark.parametrize("form", ["tsv", "csv", "jsonl"])
@pytest.mark.parametrize("columns", ["id,grade,rating,solution", "level,par,id,rating"])
def test_verify_checks_the_columns_that_it_is_told(cli, form, columns):
    pack, table = netcore.generate(7, 3, seed=1), Path(f"t.{form}")
    pack.save(table, columns=columns)
    assert cli("verify", table, "--columns", columns).status == 0
    assert netcore.verify(table, columns=columns) == []
    table.write_text(re.sub(rf"\b{pack.ratings[2]}\b", "9999", table.read_text()))
    assert cli("verify", table, "--columns", columns).status == 1
    [problem] = netcore.verify(table, columns=columns)
    assert f"its rating is given as 9999, but is {pack.ratings[2]}" in str(problem)


def test_dates_that_a_spreadsheet_respelt_are_mentioned_once(cli):
    table = f"id,date\n{SMALL},2027-01-04 00:00\n" + f"{SMALL},05/01/2027\n" * 999
    status, out, err = cli("convert", "-", "--columns=date", stdin=table)
    assert (status, out.split()[:2], err.count("left out")) == (0, ["2027-01-04", "-"], 1)
    assert "line 3: the date '05/01/2027' is left out" in err


def test_every_sheet_with_boards_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["read me"])
    for rows in (
        [["id", "note"], [SMALL, f"see\n{OTHER}"]],
        [["Hexagons"], ["n", "id"], [1, HEXAGONAL]],
    ):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert list(netcore.load(tmp_path / "a.xlsx")) == parsed(SMALL, HEXAGONAL)


@pytest.mark.parametrize("size", ["5x5", "6x6w"])
@pytest.mark.parametrize("glyphs", [None, " ╶╵└╴─┘┴╷┌│├┐┬┤┼", " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋"])
def test_tasks_and_drawings_wrap_only_if_they_must(cli, size, glyphs):
    boards = list(netcore.generate(size, 60, seed=1))
    written = [
        "\n".join("".join(glyphs[tile] for tile in row) for row in board.tiles)
        if glyphs
        else board.id.partition(":")[2]
        for board in boards
    ]
    assert netcore.read_game(f"my map\n{written[0]}").board == boards[0]
    assert cli("convert", written[0]).lines == [boards[0].id]
    assert solved(cli, "\n\n".join(written))[:2] == (0, [board.id for board in boards])


@pytest.mark.parametrize(
    ("pasted", "code", "fields"),
    [
        (f"https://a.org/netslide.html#{SMALL}", "other-game", {"game": "Netslide"}),
        ("2x2m7:8c23", "other-game", {"game": "Netslide"}),
        ("2x2:3,1,0,2", "other-game", {"game": "Fifteen"}),
        ("https://www.puzzle-pipes.com/?e=MDox", "link-without-board", {}),
        ("\n2x2:8c2", "tile-count", {"size": "2x2", "wanted": 4, "found": 3, "line": 2}),
        ("╷╴\n╵", "uneven-rows", {"row": 2}),
        ("hello", "not-an-id", {}),
        ("", "no-board", {}),
    ],
)
def test_a_refusal_has_a_code_and_fields(pasted, code, fields):
    with pytest.raises(FormatError) as refusal:
        netcore.read_game(pasted)
    assert (refusal.value.code, refusal.value.fields) == (code, fields)


def test_a_drawing_needs_no_spaces_for_the_holes_on_its_right():
    assert netcore.read_game(" ╻\n╺╋╸\n ╹\n").board.id == "3x3:0801f4020"


def test_a_drawing_with_no_solution_either_way_does_not_wrap():
    assert netcore.read_game("┏┳╸\n┗┻╸").board.id == "3x2:9d4374"


def test_a_link_of_the_web_port():
    assert netcore.read_game("https://a.org/net?id=2x2%3A8c23&x=1").board.id == SMALL


def test_a_line_just_over_the_limit_is_refused_for_its_length():
    with pytest.raises(FormatError, match="a line is longer than 16 MB"):
        netcore.read_game(b"2x2:" + b"8" * stream.MAX_LINE + b"\n")


def test_a_long_save_keeps_each_different_move_once():
    moves = netcore.read_game(save_file(SMALL, ["A0,0", "C1,1"] * 50)).moves
    assert (len(moves), len(set(map(id, moves)))) == (100, 2)


def test_a_stray_byte_far_down_a_file_costs_no_board(monkeypatch, tmp_path):
    monkeypatch.setattr(stream, "PIECE", 16)
    (tmp_path / "t").write_bytes(b"id,note\n2x2:8c23,a\n2\xd72:1111,caf\xe9\nTotal \xe9\n")
    assert list(netcore.load(tmp_path / "t")) == parsed(SMALL, OTHER)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("solution", "8888ab6aa3de3562"), ("answer", "2x2:1c16"), ("commit", "81c3de162")],
)
@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_first_row_with_no_board_does_not_make_another_column_the_boards(cli, name, cell, form):
    rows = [("lost", cell), (SMALL, cell)]
    lines = {
        "csv": map(",".join, [("id", name), *rows]),
        "jsonl": (json.dumps({"id": board, name: other}) for board, other in rows),
    }
    result = cli("convert", "-", stdin="\n".join(lines[form]))
    assert (result.status, result.lines) == (1, [SMALL])
    assert "'lost'" in result.err


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_first_cell_may_hold_line_breaks(cli, separator):
    table = f'answer{separator}id\n"Well, then:\nAnswer: 1c16"{separator}{SMALL}\n'
    result = cli("score", "-", stdin=table)
    assert (result.status, result.lines) == (0, [f"{SMALL}\tsolved\t4\t1"])
