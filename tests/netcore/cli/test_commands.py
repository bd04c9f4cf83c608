"""What each subcommand prints, in this process."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import netcore
from netcore import Board, Pack
from tests.netcore.samples import SMALL, SMALL_ROW, assorted, likeness, rewrite, row, save_file

IDS = [board.id for board in assorted()]


@pytest.fixture
def mixed(cli):
    Pack(assorted(), title="Mixed\x1b[2J").save("mixed.npz")
    return "mixed.npz"


def test_help_lists_every_command(cli):
    listed = {
        line.split()[0] for line in cli("--help").out.partition("Commands:\n")[2].splitlines()
    }
    assert {"generate", "solve", "show", "explain", "convert", "info", "verify", "bench"} <= listed


def test_generate_prints_the_boards_of_python_and_the_rows_of_solve(cli):
    request = [
        "generate",
        "6x5w",
        "-n12",
        "--seed=3",
        "--start=4",
        "--walls=.2",
        "--grade=easy,medium",
    ]
    pack = netcore.generate("6x5w", 12, seed=3, start=4, walls=0.2, grades=["easy", "medium"])
    ids = cli(*request)
    assert (ids.status, ids.lines) == (0, [board.id for board in pack])
    assert cli(*request, "--format", "tsv").lines == list(map(row, pack))
    assert cli("solve", "-", stdin=ids.out).lines == list(map(row, pack))
    for form in ("txt", "tsv", "csv", "jsonl", "npz"):
        assert cli(*request, "--output", f"a.{form}")[:2] == (0, "")
        pack.save(f"b.{form}")
        assert Path(f"a.{form}").read_bytes() == Path(f"b.{form}").read_bytes()


def test_generate_reports_the_seed_that_it_chose(cli):
    first = cli("generate", "9")
    assert cli("generate", "9x9", "--seed", first.err.split("seed ")[1].strip()).out == first.out


def test_generate_distinct(cli):
    printed = cli("generate", "4", "-n", 300, "--seed", 1, "--distinct").lines
    assert len({likeness(solution) for solution in Pack(printed).solutions}) == len(printed) == 300


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate 1001", "from 2 to 1000"),
        ("generate nine", "not a size"),
        ("generate 2x2 --grade hard", "hard 2x2"),
        ("generate 9 --count -1", "count must be"),
        ("generate 9 --count many", "--count"),
        ("generate 9 --threads 0", "--threads"),
        ("generate 9 --start 0 --distinct", "convert --distinct"),
        ("generate 9 --output a.doc", "cannot tell the format"),
        ("generate 9 --output a.csv --format tsv", "named as csv"),
        ("generate 9 --count 2 --output a.svg", "holds one board"),
        ("generate 9 --solved", "--format tsv"),
        (f"show {SMALL} --index 1", "no board 1: it has 1 board"),
        ("solve", "SOURCE"),
        (f"solve {SMALL} --timeout 0", "--timeout"),
        (f"solve {SMALL} --timeout nan", "timeout"),
        (f"convert {SMALL} --sort colour", "'colour' is not one of"),
        (f"convert {SMALL} --reverse", "needs --sort"),
        (f"show {SMALL} -o a.pdf", ".svg or .png"),
        ("frobnicate", "No such command"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(cli, command, cause):
    status, out, err = cli(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", ["solve", "show", "convert", "info", "verify"])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("nothing.txt", "no such file"),
        ("at 12:30.txt", "no such file"),
        (".", "directory"),
        ("2x2:8c", "4 tiles"),
        ("9#1", "seed"),
    ],
)
def test_unreadable_input_is_status_1(cli, command, source, cause):
    status, _, err = cli(command, source)
    assert status == 1
    assert cause in err.splitlines()[0]


@pytest.mark.parametrize("threads", [1, 3])
def test_solve_reports_bad_lines_by_number_and_does_the_rest(cli, threads):
    lines, bad = IDS * 40, [0, 5, 777, 1679]
    Path("a.txt").write_text("\n".join("2x2:8" if at in bad else i for at, i in enumerate(lines)))
    outcome = cli("solve", "a.txt", "missing.txt", "2X2:8C 23", "--threads", threads)
    rows = [line for at, line in enumerate([*map(row, assorted())] * 40) if at not in bad]
    assert (outcome.status, outcome.lines) == (1, [*rows, SMALL_ROW])
    places = [line.split(": ")[1] for line in outcome.err.splitlines()[:5]]
    assert places == [*(f"a.txt, line {at + 1}" for at in bad), "missing.txt"]


@pytest.mark.parametrize("command", ["solve", "convert", "show", "info", "verify", "explain"])
def test_a_title_is_mentioned_once_in_case_it_was_a_bad_line(cli, command):
    Path("a.txt").write_text(f"\nOops bad line\n{SMALL}\n")
    status, _, err = cli(command, "a.txt")
    assert (status, err.count("a.txt, line 2: took 'Oops bad line' for a title")) == (0, 1)


@pytest.mark.parametrize("command", ["solve", "convert"])
def test_a_bad_id_among_several_is_placed(cli, command):
    assert "argument 2, line 1: a 2x2 board" in cli(command, SMALL, "2x2:8", SMALL).err


@pytest.mark.parametrize("request_", ["3x3", "3x3 --walls 0.2"])
def test_running_out_prints_what_was_found_and_how_to_get_it(cli, request_):
    status, out, err = cli("generate", *request_.split(), "-n", 999, "--distinct")
    count, seed = re.search(r"count of (\d+) with seed (\d+)", err).groups()
    again = cli("generate", *request_.split(), "-n", count, "--seed", seed, "--distinct")
    assert (status, again.status, again.out) == (2, 0, out)


@pytest.mark.parametrize("name", ["a.txt", "a.npz"])
def test_running_out_writes_what_was_found(cli, name):
    status, _, err = cli("generate", 3, "-n", 999, "--seed", 1, "--distinct", "-o", name)
    found = netcore.load(name)
    assert (status, list(found)) == (
        2,
        list(netcore.generate(3, len(found), seed=1, distinct=True)),
    )
    assert f"wrote the {len(found)} that were found to {name}" in err
    assert f"ran out of distinct boards: found {len(found)} of" in err


def test_names_and_titles_need_not_be_utf8(cli):
    Path("caf\udce9.txt").write_text(f"{SMALL}\n")
    assert cli("convert", "caf\udce9.txt", "--title", "caf\udce9", "-o", "a.npz").status == 0
    assert netcore.load("a.npz").title == "caf\ufffd"
    rewrite("a.npz", lambda _, manifest: manifest.update(title="a\ud800"))
    assert netcore.load("a.npz").title == "a\ufffd"
    assert cli("convert", "a.npz", "-o", "a.pdf").status == 0


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (f"par,grade,id,solution\n3,easy,{SMALL},1c16", None),
        (f'Solution;Note;ID;Par\n1c16;"hard; 9";{SMALL};3', None),
        (f"id,grade,par,solution\n2x2:1111,impossible,,\n{SMALL}", None),
        (f"id,grade,par\n{SMALL},easy,3.0\n2x2:1111,impossible,", None),
        (f"{SMALL}\tBob\t12:30", None),
        (f"par,grade,id,solution\n4,easy,{SMALL},1c16", "par is given as 4"),
        (f"id,solution\n{SMALL},1c17", "solution is wrong"),
        (f"{SMALL}\tesay\t3\t1c16", "grade is given as esay"),
        (f'{{"id":"{SMALL}","par":4}}', "par is given as 4"),
    ],
)
def test_verify_finds_each_claim_wherever_it_stands(cli, table, fault):
    status, _, err = cli("verify", "-", stdin=table)
    assert status == bool(fault)
    assert (fault or "solved") in err


def test_any_verdict_is_status_0_and_a_pack_may_come_on_stdin(cli, mixed):
    outcome = cli("solve", "-", stdin=Path(mixed).read_bytes())
    assert (outcome.status, outcome.lines) == (0, list(map(row, assorted())))


def test_show_draws_a_board_its_solution_and_a_saved_position(cli):
    board = Board.parse(SMALL)
    assert cli("show", SMALL).out == f"{board}\n{SMALL}\n"
    solved = Board(netcore.solve(board).solution)
    assert cli("show", SMALL, "--solved").out == f"{solved}\n{SMALL}\neasy, par 3\n"
    played = cli("show", "-", stdin=save_file(SMALL, ["A0,0", "L0,0"])).out
    assert played == f"{Board.parse('2x2:1c23')}\n{SMALL}\nafter 2 moves, with 1 tile locked\n"
    assert "impossible" in cli("show", "2x2:1111", "--solved").out


def test_show_picks_boards_from_a_pack_or_a_list(cli, small_chunks, mixed):
    def shown(*arguments):
        return [line for line in cli("show", *arguments, stdin="\n".join(IDS)).lines if ":" in line]

    assert (shown(mixed), shown("-")) == (IDS[:1], IDS)
    assert shown(mixed, "--index", 40) == shown("-", "--index", 40) == IDS[40:41]
    assert shown(mixed, "--index", 30, "-n", 99) == shown("-", "--index", 30, "-n", 99) == IDS[30:]
    assert "no board 42" in cli("show", mixed, "--index", 42).err


def test_shards_merge_into_the_very_file_of_a_single_run(cli, small_chunks):
    request = ["generate", "5", "--seed", 9]
    cli(*request, "--count", 100, "-o", "whole.npz")
    for start, count in [(0, 33), (33, 1), (34, 66)]:
        cli(*request, "--start", start, "--count", count, "-o", f"{start}.npz")
    assert cli("convert", "0.npz", "33.npz", "34.npz", "-o", "merged.npz").status == 0
    assert Path("merged.npz").read_bytes() == Path("whole.npz").read_bytes()
    cli("convert", "0.npz", "34.npz", "-o", "gap.npz")
    assert (netcore.load("merged.npz").seed, netcore.load("gap.npz").seed) == (9, None)


def test_convert_filters_sorts_and_takes(cli, mixed):
    proven = [board for board in assorted() if netcore.solve(board).grade in ("easy", "medium")]

    def converted(*options):
        return list(map(Board.parse, cli("convert", mixed, "--grade=easy,medium", *options).lines))

    def par(board):
        return netcore.solve(board).par

    assert converted() == proven
    assert converted("--skip", 2, "--take", 3) == proven[2:5]
    assert converted("--sort", "par") == sorted(proven, key=par)
    assert (
        converted("--sort=par", "--reverse", "--take=5")
        == sorted(proven, key=par, reverse=True)[:5]
    )
    by_size = sorted(proven, key=lambda board: (board.tiles.size, board.wrap, par(board)))
    assert converted("--sort", "size,par") == by_size


def test_convert_can_replace_its_source_and_never_with_nothing(cli, mixed):
    assert cli("convert", mixed, SMALL, "--title", "More", "-o", mixed).status == 0
    assert (list(netcore.load(mixed))[-2:], netcore.load(mixed).title) == (
        [assorted()[-1], Board.parse(SMALL)],
        "More",
    )
    before = Path(mixed).read_bytes()
    assert cli("convert", "-", "-o", mixed, stdin="oops\n").status == 1
    assert cli("convert", SMALL, "missing.txt", "-o", mixed).status == 1
    assert Path(mixed).read_bytes() == before
    assert cli("convert", "-", "-o", mixed, stdin=f"{SMALL}\noops\n").status == 1
    assert len(netcore.load(mixed)) == 1


@pytest.mark.parametrize(
    ("form", "start"), [("svg", b"<"), ("png", b"\x89PNG"), ("pdf", b"%PDF")], ids=lambda x: x[:3]
)
def test_pictures_come_from_every_door(cli, form, start):
    board = netcore.generate(5, seed=1)
    board.save(f"python.{form}")
    cli("generate", "5", "--seed", 1, "-o", f"generate.{form}")
    cli("convert", board[0].id, "-o", f"convert.{form}")
    assert [path.read_bytes()[: len(start)] for path in Path().iterdir()] == [start] * 3
    if form != "pdf":
        board.save(f"solved.{form}", solved=True)
        cli("show", board[0].id, "--solved", "-o", f"show.{form}")
        show, solved, plain = (
            Path(f"{n}.{form}").read_bytes() for n in ("show", "solved", "python")
        )
        assert show == solved != plain


def test_info_counts_sizes_grades_and_par(cli, mixed):
    facts, verdicts = (
        json.loads(cli("info", mixed, "--json").out),
        [*map(netcore.solve, assorted())],
    )
    assert facts["sizes"] == Counter(game_id.partition(":")[0] for game_id in IDS)
    assert facts["grades"] == Counter(verdict.grade for verdict in verdicts)
    assert facts["par"] == Counter(str(v.par) for v in verdicts if v.par is not None)
    assert facts["walled"] == sum(board.walls.any() for board in assorted())
    text = cli("info", mixed).out
    assert all(word in text for word in ("Mixed", "Boards   42", "5x5w", "easy", "Par", "Rating"))
    assert "\x1b" not in text


def test_info_gives_the_command_that_makes_the_pack_again(cli):
    cli("generate", "5", "-n", 5000, "--start", 3, "--walls", 0.1, "--grade=easy", "-o", "a.npz")
    text = cli("info", "a.npz").out
    cli(*text.partition("Made by  netcore")[2].partition("(")[0].split(), "-o", "b.npz")
    assert Path("a.npz").read_bytes() == Path("b.npz").read_bytes()
    assert "sample of 1,250 boards" in text


@pytest.mark.parametrize("name", ["a.npz", "a.txt", "a.tsv", "a.csv", "a.jsonl"])
def test_verify_passes_what_we_wrote(cli, name):
    Pack(assorted()).save(name)
    assert cli("verify", name).out.startswith("OK: 42 boards")
    if name != "a.npz":  # and reads each row by itself once the file is not just as we wrote it
        Path(name).write_text(Path(name).read_text().upper().replace("NULL", "null") + "\n")
        assert cli("verify", name).out.startswith("OK: 42 boards")


@pytest.mark.parametrize("name", ["cells", "par", "grades"])
def test_verify_names_the_board_that_was_altered(cli, small_chunks, name):
    def change(arrays, _):
        arrays[f"1/5x5/{name}"][3] ^= 16 if name == "cells" else 1

    netcore.generate(5, 25, seed=1).save("a.npz")
    rewrite("a.npz", change)
    status, out, err = cli("verify", "a.npz")
    assert (status, out) == (1, "")
    assert f"a.npz, board 13: its {name.replace('cells', 'solution').removesuffix('s')} is" in err


def test_verify_can_do_without_the_lanes(cli, monkeypatch):
    netcore.generate(9, 200, seed=1).save("a.npz")
    monkeypatch.delattr("netcore._net.lanes.build")
    assert cli("verify", "a.npz", "--no-lanes").out.startswith("OK: 200 boards")


def test_verify_does_not_pass_an_empty_file(cli):
    assert cli("verify", "-").status == 1


def test_verify_checks_the_columns_of_a_table(cli):
    table = f'{SMALL_ROW}\n{SMALL},easy,4\n{SMALL} hard\n{{"id":"{SMALL}","grade":"easy","par":9}}'
    status, _, err = cli("verify", "-", stdin=table)
    assert status == 1
    assert err.splitlines()[:3] == [
        "netcore: stdin, line 2: its par is given as 4, but is 3",
        "netcore: stdin, line 3: its grade is given as hard, but is easy",
        "netcore: stdin, line 4: its par is given as 9, but is 3",
    ]


@pytest.mark.parametrize("name", ["a.npz", "a.parquet"])
def test_show_draws_the_first_of_a_pack_and_prints_every_prompt(cli, name):
    pack = netcore.generate(4, 3, seed=1)
    pack.save(name)
    assert [board.id in cli("show", name).out for board in pack] == [True, False, False]
    listed = cli("show", "-", "--format=prompt", stdin="\n".join(board.id for board in pack))
    assert cli("show", name, "--format=prompt") == listed
    assert listed.out.count("\n---\n") == 2


def test_any_solution_of_an_ambiguous_board_is_printed_and_verified(cli):
    board = next(board for board in assorted() if netcore.solve(board).grade == "ambiguous")
    _, grade, par, digits = cli("solve", "--any", board.id).out.split()
    solutions = [Board(tiles).id.partition(":")[2] for tiles in netcore.solutions(board)]
    assert (grade, digits in solutions) == ("ambiguous", True)

    def complaint(par, digits):
        outcome = cli("verify", "-", stdin=f"{board.id}\tambiguous\t{par}\t{digits}")
        return outcome.status and outcome.err

    assert not any(complaint("-", other) for other in solutions)
    assert not complaint(par, digits)
    assert "its par is given as" in complaint(int(par) + 1, digits)
    assert "its solution is wrong" in complaint(par, digits[::-1])
    assert "its solution is wrong" in complaint(par, digits[1:])
