import json

import netcore
from netcore._cli import run

EASY = "3x2:1249ec"


def test_a_step_a_line_with_the_summary_apart(capsys):
    assert run(["explain", EASY]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == str(netcore.explain(EASY)).splitlines()[:6]
    assert err == "Solved in 6 steps: easy, effort 6.\n"


def test_json_lines_hold_every_step_and_chain(capsys):
    board = netcore.generate("5x5w", grades="hard", seed=1)[0]
    assert run(["explain", board.id, "--format", "jsonl"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    proof = netcore.explain(board)
    assert [(line["step"], tuple(line["tile"]), line["rule"]) for line in lines] == [
        (number, step.tile, step.rule) for number, step in enumerate(proof.steps, 1)
    ]
    assert sum(1 + len(line["chain"]) for line in lines) == proof.effort
    what_if = next(line for line in lines if line["chain"])
    assert what_if["text"].startswith("Suppose the ")
    assert (what_if["chain"][0]["reason"], what_if["chain"][-1]["positions"]) == ("suppose", [])


def test_a_list_goes_on_past_a_bad_line_and_an_unfinished_board(tmp_path, capsys):
    (tmp_path / "ids.txt").write_text(f"2x1w:11\n3x3:12\n{EASY}\n")
    assert run(["explain", str(tmp_path / "ids.txt")]) == 1
    out, err = capsys.readouterr()
    stuck, solved = out.split("\n\n")
    assert stuck.endswith("The board has more than one solution.")
    assert len(solved.splitlines()) == 6
    assert "line 2" in err


def test_an_impossible_board_is_a_verdict_and_no_error(capsys):
    assert run(["explain", "2x1:1v1"]) == 0
    assert capsys.readouterr().out.endswith("So the board has no solution.\n")
