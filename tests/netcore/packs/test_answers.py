"""`netcore score`."""

import csv
import json
from pathlib import Path

import pandas
import pytest

import netcore
from netcore import TILINGS, Board, Position
from tests.netcore.net.oracle import Oracle
from tests.netcore.net.trees import random_board
from tests.netcore.samples import SMALL, assorted

BOARD, DIGITS = "4x4:48225b3556d73a64", "8888ab6aa3de3562"
SOLUTION = netcore.solve(BOARD).solution
ROWS = [DIGITS[at : at + 4] for at in range(0, 16, 4)]
SPACED = [" ".join(row) for row in ROWS]
DRAWN = ["".join(" ╶╵└╴─┘┴╷┌│├┐┬┤┼"[tile] for tile in row) for row in SOLUTION]
ONE_OFF = "1" + DIGITS[1:]


@pytest.mark.parametrize(
    "answer",
    [
        DIGITS,
        f"**Answer:** `{DIGITS.upper()}`.",
        f"\\boxed{{0x{DIGITS}}}",
        f"__{DIGITS}__",
        f"It could be {ONE_OFF}, or {BOARD}.\r\nNo: {DIGITS}\r\nThat took 12 steps, a bad deal.",
        f"{ONE_OFF}\n{DIGITS}",
        f"{ONE_OFF} is wrong, so 4×4: {DIGITS}",
        f"Answer:{DIGITS}",
        "The rows would be\n" + "\n".join(ROWS),
        "\\n".join(["rows", *ROWS]),
        "/".join(ROWS),
        "\n".join(SPACED),
        f"{SOLUTION.tolist()}\n13 turns in all",
        f"{DIGITS}\nCheck 1: a computer. Check 2: face it north.",
        "\n".join([ONE_OFF, "```", *DRAWN, "```", "Done."]),
        "\n".join(f"   {' '.join(row)}" for row in DRAWN),
        "Answer: " + "\n".join(DRAWN),
        "**Answer:** " + "\n".join(DRAWN),
        f"Answer: {DIGITS}\n\nThat solves {BOARD}, unlike {ONE_OFF}.",
        f"Answer: {ONE_OFF}\nWait.\n*Final ANSWER*: {DIGITS} (and not {ONE_OFF})",
        f"Answer: {DIGITS}\n\nTo check my answer: every tile is lit.",
        f"Answer: {DIGITS}\nI checked my answer: it has no loop. The original was {BOARD[4:]}.",
        f"{DIGITS} is my answer: every tile is lit.",
        f"It is {DIGITS}, where the puzzle was {BOARD}, or {BOARD[4:]}.",
        f"<think>Answer: {ONE_OFF}</think>{DIGITS}<think>or {ONE_OFF}",
        f"Answer: {ONE_OFF}\n</think>\n{DIGITS}",
        f"<answer>\n{DIGITS}\n</answer> I had {ONE_OFF} before.",
        json.dumps({"answer": DIGITS, "first_try": ONE_OFF}),
        f"答案是{DIGITS}。",
        f"Ответ: «{DIGITS}»",
        "Answer: " + "-".join(ROWS),
        f"Answer: {DIGITS[:6]} {DIGITS[6:12]} {DIGITS[12:]}",
        "Answer: " + " ".join(DIGITS) + ", a tree with 15 cables",
        "Step 3\n" + "\n\n".join(SPACED) + "\n\nA look shows that it is one network.",
        "Answer:\n" + "\n".join(f"- **Row {n}:** `{row}`" for n, row in enumerate(ROWS)),
        "Answer:\n" + "\n".join(f"{n}. {row}" for n, row in enumerate(SPACED, 1)),
        "Answer: " + ", ".join(f"R{n}={row}" for n, row in enumerate(ROWS, 1)),
        "\n".join(
            f"{n} row: {row}" for n, row in zip(["Top", "2nd", "Third", "Last"], ROWS, strict=True)
        ),
        "Answer:\n| | 1 | 2 | 3 | 4 |\n|--|:-:|:-:|:-:|:-:|\n"
        + "\n".join(f"| **{n}** | {' | '.join(row)} |" for n, row in enumerate(ROWS, 1)),
        "$\\boxed{\\begin{array}{cccc}" + "\\\\".join(map("&".join, ROWS)) + "\\end{array}}$",
        "\\boxed{" + ",".join(f"\\texttt{{{row}}}" for row in ROWS) + "}",
        "Answer: " + ", ".join(f"0x{digit}" for digit in DIGITS),
        f"{Board.parse(BOARD)}\nbecomes\n{Position(Board.parse(BOARD), SOLUTION)}",
    ],
)
def test_an_answer_is_found_as_a_solver_might_write_it(answer):
    assert netcore.score(BOARD, answer) == (BOARD, "solved", 16, "easy")


@pytest.mark.parametrize(
    ("answer", "mark", "right"),
    [
        (ONE_OFF, "wrong", 15),
        ("f" + DIGITS[1:], "wrong", 15),
        ("\n".join([*DRAWN, f"or rather {ONE_OFF}"]), "wrong", 15),
        (f"{DIGITS}, I mean 2x8:{DIGITS}", "wrong", 0),
        ("1554955c355c1556", "wrong", 1),
        (f"I thought of {DIGITS}.\nAnswer: {ONE_OFF}, or {DIGITS}", "wrong", 15),
        (f"The puzzle is {BOARD}.", "wrong", 5),
        (f"Answer: {DIGITS}\nNo, that fails.\nFinal answer: there is none.", "unreadable", 0),
        (f"<think>Answer: {DIGITS}", "unreadable", 0),
        (f"<think>{DIGITS}</think>", "unreadable", 0),
        ("Answer: " + " ".join(DIGITS + "1"), "unreadable", 0),
        ("Answer:\n" + "\n".join([*ROWS, "1111"]), "unreadable", 0),
        (DIGITS[1:], "unreadable", 0),
        (DIGITS + "1", "unreadable", 0),
        ("\n".join(DRAWN[1:]), "unreadable", 0),
        ("", "unreadable", 0),
        ("I give up.", "unreadable", 0),
    ],
)
def test_other_answers_are_wrong_or_unreadable(answer, mark, right):
    score = netcore.score(BOARD, answer)
    assert (score.mark, score.right, score.reward) == (mark, right, 0)


@pytest.mark.parametrize("answer", ["Answer: 1c16. No dead ends.", "1c16 has no dead end"])
def test_an_english_word_is_no_grid(answer):
    assert netcore.score(SMALL, answer).reward == 1


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_answer_that_a_prompt_asks_for_is_solved_on_every_tiling(cli, tiling):
    (board,) = netcore.generate(f"{tiling}-4", seed=1, holes=0.1)
    asked, answered = (
        cli("show", board.id, "--format=prompt", *more).out for more in ([], ["--solved"])
    )
    solution = netcore.solve(board).solution
    assert netcore.score(board, answered)[1:3] == ("solved", (solution != 0).sum())
    assert netcore.score(board, Board(solution, size=f"{tiling}-4").id).mark == "solved"
    unturned = ((board.tiles == solution) & (solution != 0)).sum()
    assert netcore.score(board, asked)[1:3] == ("wrong", unturned)


def test_our_own_drawing_reads_back_with_walls_wrap_and_holes():
    for board in assorted():
        if (solution := netcore.solve(board).solution) is not None:
            assert netcore.score(board, str(Position(board, solution))).mark == "solved"
            assert (
                netcore.score(board, str(board)).right
                == ((board.tiles == solution) & (solution > 0)).sum()
            )


def test_any_solution_of_an_ambiguous_board_is_solved():
    boards = (random_board(seed, 4, 4, wrap=True) for seed in range(99))
    board = next(board for board in boards if netcore.solve(board).grade == "ambiguous")
    oracle = Oracle(board)
    found = [Board(tiles, size="4x4w").id for tiles in oracle.solutions(oracle.start())]
    assert [netcore.score(board, one)[1:] for one in found[:2]] == [("solved", 16, None)] * 2
    assert netcore.score(board, board.id).mark == netcore.score(board, DIGITS).mark == "wrong"


ANSWERS = [
    {"model": "a", "answer": f'Think, "hard";\t{"so " * 9000}\nid,answer\n{DIGITS}', "id": BOARD},
    {"model": "+1", "answer": f"Like {SMALL}:\n" + "\n".join(DRAWN), "id": BOARD.upper()},
    {"model": "c", "answer": ONE_OFF, "id": BOARD},
    {"model": "d", "answer": None, "id": SMALL},
    {"model": "e", "answer": "1111", "id": "2x2:1111"},
]
MARKED = [
    f"{BOARD}\tsolved\t16\t1\ta",
    f"{BOARD}\tsolved\t16\t1\t'+1",
    f"{BOARD}\twrong\t15\t0\tc",
    f"{SMALL}\tunreadable\t0\t0\td",
    "2x2:1111\twrong\t0\t0\te",
]


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "tsv", "semicolons", "xlsx", "parquet"])
def test_answers_are_marked_in_any_table(cli, form):
    frame = pandas.DataFrame(ANSWERS)
    {
        "jsonl": lambda: frame.to_json("a", orient="records", lines=True),
        "json": lambda: frame.to_json("a", orient="records", indent=1),
        "csv": lambda: frame.to_csv("a", index=False),
        "tsv": lambda: frame.to_csv("a", sep="\t", index=False),
        "semicolons": lambda: frame.to_csv(
            "a", sep=";", quoting=csv.QUOTE_ALL, encoding="utf-16", index=False
        ),
        "xlsx": lambda: frame.to_excel("a.xlsx", index=False) or Path("a.xlsx").rename("a"),
        "parquet": lambda: frame.to_parquet("a"),
    }[form]()
    outcome = cli("score", "a")
    assert (outcome.status, outcome.lines) == (0, MARKED)
    assert [line.split() for line in outcome.err.splitlines()] == [
        ["level", "answers", "solved", "wrong", "unreadable"],
        ["easy", "4", "2", "1", "1", "50.0%", "solved"],
        ["unrated", "1", "0", "1", "0", "0.0%", "solved"],
        ["all", "5", "2", "2", "1", "40.0%", "solved"],
    ]


@pytest.mark.parametrize("name", ["a.npz", "a.parquet"])
def test_boards_with_no_answers_get_one_error(cli, name):
    netcore.generate(5, 3, seed=1).save(name)
    assert cli("score", name) == (1, "", f"netcore: {name}: it has no `answer` column\n")


def test_marks_come_as_csv_or_json_and_a_table_needs_no_header(cli):
    table = f"{SMALL}\tso, it is 1c16\n"
    assert cli("score", "-", "--format=csv", stdin=table).lines == [
        "id,mark,right,reward",
        f"{SMALL},solved,4,1",
    ]
    record = json.loads(cli("score", "-", "--format=jsonl", stdin=table).out)
    assert record == {"id": SMALL, "mark": "solved", "right": 4, "reward": 1}


def test_a_records_own_fields_come_along(cli):
    own = {"model": 'a,"b"\n\ud800', "usage": {"tokens": [1, 2]}, "heat": -0.5, "seed": None}
    records = [{"id": SMALL, "answer": "1c16", "reward": 7, **own}, {"id": SMALL, "answer": ""}]
    records[1]["late"] = True
    stdin = "\n".join(map(json.dumps, records))
    first, second = map(json.loads, cli("score", "-", "--format=jsonl", stdin=stdin).lines)
    assert (
        first == {"id": SMALL, "mark": "solved", "right": 4, "reward": 1, "input_reward": 7} | own
    )
    assert second["late"] is True
    outcome = cli("score", "-", "--format=csv", stdin=stdin)
    assert list(csv.reader(outcome.out.splitlines(True))) == [
        list(first),
        [SMALL, "solved", "4", "1", "7", 'a,"b"\n\ufffd', '{"tokens": [1, 2]}', "-0.5", ""],
        [SMALL, "unreadable", "0", "0", "", "", "", "", ""],
    ]
    assert "'late' is not in the first record" in outcome.err


@pytest.mark.parametrize(
    ("table", "cause", "marked"),
    [
        (f"id,answer\n2x2:8,1c16\n{SMALL},1c16", "line 2: a 2x2 board", 1),
        (f"id,answer\n{SMALL},no, 1c16\n{SMALL},1c16", "line 2: it has 3 cells", 1),
        (f'{{"id":"{SMALL}"}}\n{{"id":"{SMALL}","answer":[1,12,1,6]}}', "line 1: a row needs", 1),
        (f"id,reply\n{SMALL},1c16", "no `answer` column", 0),
        (SMALL, "needs one `id` and an `answer`", 0),
        ("", "no board", 0),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_marked(cli, table, cause, marked):
    outcome = cli("score", "-", stdin=table)
    assert (outcome.status, outcome.lines) == (1, [f"{SMALL}\tsolved\t4\t1"] * marked)
    assert cause in outcome.err


def test_the_caption_under_our_own_drawing_is_no_answer(cli):
    assert netcore.score(BOARD, cli("show", BOARD, "--solved").out).mark == "solved"


def test_an_answer_in_python_may_be_tiles_or_missing():
    answers = SOLUTION, SOLUTION.ravel().tolist(), None, float("nan"), pandas.NA
    marks = [netcore.score(BOARD, answer).mark for answer in answers]
    assert marks == ["solved"] * 2 + ["unreadable"] * 3
