"""Fifteen's `prompt` and `score`."""

import csv
import json

import pytest

from netcore import RequestError, fifteen

START = "3x3:1,2,3,0,5,6,4,7,8"  # the shortest way is ULL
NEARLY = "2x2:1,2,0,3"


@pytest.mark.parametrize(
    "answer",
    [
        "ULL",
        "ul2",
        ["U", "L", "L"],
        "**Answer:** U, L, L (3 moves)",
        "Answer: ULL\nR would not do, and I'd say that's right.",
        "Answer: ULL\n\nULL",
        "Answer: DRR\nNo, the tiles move.\nFinal answer: `U -> L -> L`, not DRR",
        "<think>Answer: DRR</think>So up, left and then left. I'll stop: no tile is left.",
        "Answer:\n1. Up (tile 4)\n\n2. Left (tile 7)\n\n3. Left (tile 8)\nRight after, it ends.",
        "Answer:\n- Move 1: U\n- Move 2: L\n- Move 3: L",
        "$\\boxed{\\left(\\text{U} \\rightarrow \\text{L} \\rightarrow \\text{L}\\right)}$",
        "<answer>U L L</answer> or DRR",
        '{"answer": "ULL", "first_try": "DRR"}',
        "答案是ULL。",
    ],
)
def test_moves_are_found_as_a_model_might_write_them(answer):
    score = fifteen.score(START, answer)
    assert (*score, score.reward) == (START, "solved", 3, 3, 1)


@pytest.mark.parametrize(
    ("answer", "mark", "moves"),
    [
        ("Answer: DUULL", "solved", 5),
        ("I thought of ULL.\nAnswer: UL", "wrong", 2),
        ("Answer: ULLR", "wrong", 4),
        ("Answer: RULL", "wrong", 4),  # no tile can go right
        ("<think>ULL", "unreadable", None),
        ("ULL?\nAnswer: I give up", "unreadable", None),
        (None, "unreadable", None),
    ],
)
def test_a_mark_has_the_answers_length_beside_the_shortest(answer, mark, moves):
    score = fifteen.score(START, answer)
    assert (*score, score.reward) == (START, mark, moves, 3, mark == "solved")


def test_one_word_may_be_the_whole_answer():
    assert fifteen.score(NEARLY, "Answer: **left**.\nThat is all.").reward == 1


def test_the_shortest_is_unknown_on_a_large_board_and_an_unsolvable_one():
    position = fifteen.Position.goal(5).play("RRD")
    assert fifteen.score(position, "ULL")[1:] == ("solved", 3, None)
    assert fifteen.score("2x2:2,1,0,3", "L")[1:] == ("wrong", 1, None)


@pytest.mark.parametrize(("goal", "drawn"), [("last", "1 2\n3 ."), ("first", ". 1\n2 3")])
def test_a_prompt_shows_the_position_and_the_goal_that_is_marked(cli, goal, drawn):
    position = cli("fifteen", "generate", 2, "--seed=1", "--goal", goal).out.strip()
    asked = cli("fifteen", "prompt", position, "--goal", goal).out
    assert asked.index(str(fifteen.Position.parse(position))) < asked.index(drawn)
    moves = fifteen.solve(position, goal=goal).moves
    marked = cli("fifteen", "score", "-", "--goal", goal, stdin=f"{position}\tAnswer: {moves}")
    assert marked.lines == [f"{position}\tsolved\t{len(moves)}\t{len(moves)}\t1"]
    with pytest.raises(RequestError, match="goal"):
        fifteen.prompt(position, goal="middle")


def test_prompts_come_as_a_table_and_an_unsolvable_position_gets_none(cli):
    outcome = cli("fifteen", "prompt", START, "2x2:2,1,0,3", NEARLY, "--format=csv")
    assert (outcome.status, "argument 2: unsolvable" in outcome.err) == (1, True)
    assert list(csv.DictReader(outcome.out.splitlines(True))) == [
        {"id": position, "prompt": fifteen.prompt(position)} for position in (START, NEARLY)
    ]


def test_a_file_of_replies_is_marked_with_its_own_fields(cli):
    table = f'model,id,answer\na,"{START}","So:\nAnswer: U, L, L"\nb,"{NEARLY}",L,R\nc,{NEARLY},D\n'
    outcome = cli("fifteen", "score", "-", "--format=jsonl", stdin=table)
    assert list(map(json.loads, outcome.lines)) == [
        {"id": START, "mark": "solved", "moves": 3, "shortest": 3, "reward": 1, "model": "a"},
        {"id": NEARLY, "mark": "wrong", "moves": 1, "shortest": 1, "reward": 0, "model": "c"},
    ]
    assert (outcome.status, "line 4: it has 4 cells" in outcome.err) == (1, True)
    assert outcome.err.splitlines()[-1].split() == ["all", "2", "1", "1", "0", "50.0%", "solved"]
