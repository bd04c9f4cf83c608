"""Tables as makers keep them, and boards from other sites."""

import re
from pathlib import Path

import openpyxl
import pytest

import netcore
from netcore import FormatError
from netcore._shared import text
from tests.netcore.samples import SMALL, parsed, save_file

OTHER, HEXAGONAL = "2x2:1111", "hexagonal-2x2:01380204"


def solved(cli, content):
    Path("t.csv").write_text(content, "utf-8")
    status, out, err = cli("solve", "t.csv")
    return status, [line.split("\t")[0] for line in out.splitlines()], err


@pytest.mark.parametrize("run", [16, text.CHUNK])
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
    monkeypatch.setattr(text, "CHUNK", run)
    assert solved(cli, table.format(SMALL, HEXAGONAL))[:2] == (0, [SMALL, HEXAGONAL])


@pytest.mark.parametrize("top", ["id,par\n", "\n"])
def test_headings_and_totals_are_mentioned(cli, top):
    status, ids, err = solved(cli, f'{top}{SMALL},"a\nb"\nChapter 2,\n{OTHER},\nTotal,3\n')
    assert (status, ids) == (0, [SMALL, OTHER])
    assert "t.csv, line 4: took 'Chapter 2,' for a heading" in err
    assert "t.csv, line 6: took 'Total,3' for a heading" in err


@pytest.mark.parametrize("row", [f",{OTHER}", f"oops,{OTHER}", "#N/A,easy"])
def test_a_row_that_lost_its_board_is_an_error(cli, row):
    status, ids, err = solved(cli, f"id,note\n{SMALL},\n{row}\n")
    assert (status, ids) == (1, [SMALL])
    assert "line 3: " in err
    assert "in the id column" in err


def test_solve_says_that_a_file_is_empty(cli):
    assert "t.csv: there is no board in it" in solved(cli, "")[2]


@pytest.mark.parametrize(
    ("content", "lost"),
    [
        (f"level,id\n#1,{SMALL}\n", "its column 'level'"),
        (f"{SMALL}\n#{OTHER}\n", "the board in the comment"),
        (f"{SMALL},easy,3,1c16,Bob\n", "'Bob'"),
        (f"7,{SMALL}\n", "'7'"),
        (f"id,\n{SMALL},Bob\n", "'Bob'"),
        (f"id,par\n{SMALL},3\nTotal,3\n", "headings"),
        (f'{{"id":"{SMALL}","by":"Bob"}}\n', "'by'"),
        (f'[{{"id":"{SMALL}","by":"Bob"}}]\n', "beside its boards"),
        (save_file(SMALL, ["A0,0"]), "beside its boards"),
    ],
)
def test_convert_keeps_a_file_that_would_lose_something(cli, content, lost):
    Path("t.csv").write_text(content)
    status, _, err = cli("convert", "t.csv", "-o", "t.csv")
    assert (status, Path("t.csv").read_text()) == (1, content)
    assert lost in err
    assert cli("convert", "t.csv", "-o", "other.csv").status == 0


@pytest.mark.parametrize(
    "content", [f"Par;ID\n3;{SMALL}\n", '# mine\n"2×2: 8C 23"\n', f"{SMALL}\teasy\t3\t1c16\n\n"]
)
def test_convert_replaces_a_file_that_loses_nothing(cli, content):
    Path("t.csv").write_text(content, "utf-8")
    assert cli("convert", "t.csv", "-o", "t.csv").status == 0
    assert Path("t.csv").read_text() == f"id,grade,par,solution\n{SMALL},easy,3,1c16\n"


@pytest.mark.parametrize(
    ("table", "status", "said"),
    [
        (f"id,answer\n{SMALL},ffff", 0, "only id, since none is named"),
        (f"id,answer\n{SMALL},ffff", 0, "not checked: 'answer'"),
        (f"id;par\n{SMALL};3,0", 0, "columns checked: id, par\n"),
        (f'id,par\n{SMALL},"3,0"', 0, "columns checked: id, par\n"),
        (f"{SMALL};easy;3,0;1c16", 0, "columns checked: id, grade, par, solution\n"),
        (f"id;par\n{SMALL};13,0", 1, "par is given as 13,"),
        (f"{SMALL}\t0\t0\t999", 0, "name them all with --columns"),
        (f"id,rating\n{SMALL},999", 0, "not checked: 'rating'; if level or rating is"),
        (f'{{"id":"{SMALL}","tiles":[1]}}', 0, "not checked: 'tiles'"),
    ],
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


@pytest.mark.parametrize("name", ["t.csv", "t.parquet"])
def test_a_file_is_not_replaced_by_columns_that_name_no_board(cli, name):
    netcore.Pack([SMALL]).save(name)
    outcome = cli("convert", name, "--columns", "grade,par", "-o", name)
    assert (outcome.status, "would lose its boards" in outcome.err) == (1, True)
    assert list(netcore.load(name)) == parsed(SMALL)


def test_every_sheet_with_boards_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["read me"])
    for rows in ([["id", "note"], [SMALL, f"see\n{OTHER}"]], [["n", "id"], [1, HEXAGONAL]]):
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
        "my map\n" + "\n".join("".join(glyphs[tile] for tile in row) for row in board.tiles)
        if glyphs
        else board.id.partition(":")[2]
        for board in boards
    ]
    assert netcore.read_game(written[0]).board == boards[0]
    assert cli("convert", written[0]).lines == [boards[0].id]
    assert solved(cli, "\n".join(written))[:2] == (0, [board.id for board in boards])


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


def test_a_link_of_the_web_port():
    assert netcore.read_game("https://a.org/net?id=2x2%3A8c23&x=1").board.id == SMALL


def test_a_line_just_over_the_limit_is_refused_for_its_length():
    with pytest.raises(FormatError, match="a line is longer than 16 MB"):
        netcore.read_game(b"2x2:" + b"8" * text.MAX_LINE + b"\n")


def test_a_long_save_keeps_each_different_move_once():
    moves = netcore.read_game(save_file(SMALL, ["A0,0", "C1,1"] * 50)).moves
    assert (len(moves), len(set(map(id, moves)))) == (100, 2)


def test_a_stray_byte_far_down_a_file_costs_no_board(monkeypatch, tmp_path):
    monkeypatch.setattr(text, "CHUNK", 16)
    (tmp_path / "t").write_bytes(b"id,note\n2x2:8c23,a\n2\xd72:1111,caf\xe9\nTotal \xe9\n")
    assert list(netcore.load(tmp_path / "t")) == parsed(SMALL, OTHER)
