import json

import netcore
from netcore._cli import run

EASY = "3x2:1249ec"


def test_a_step_a_line_with_the_summary_apart(capsys):
    assert run(["explain", EASY]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == str(netcore.explain(EASY)).splitlines()[:6]
    assert err == "Solved in 6 steps: easy.\n"


def test_json_lines_hold_every_step_and_chain(capsys):
    board = netcore.generate("5x5w", grades="hard", seed=1)[0]
    assert run(["explain", board.id, "--format", "jsonl"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    proof = netcore.explain(board)
    assert [(line["step"], tuple(line["tile"]), line["rule"]) for line in lines] == [
        (number, step.tile, step.rule) for number, step in enumerate(proof.steps, 1)
    ]
    assert [len(line["chain"]) for line in lines] == [len(step.chain) for step in proof.steps]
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


def test_proofs_in_bulk_are_those_of_each_board(tmp_path, capsys):
    kinds = [("6w", {}), ("7", {"walls": 0.2, "holes": 0.2})]
    kinds += [(f"{tiling}-3w", {}) for tiling in netcore.TILINGS[1:]]
    boards = [b for size, extras in kinds for b in netcore.generate(size, 4, seed=1, **extras)]
    netcore.Pack(boards).save(tmp_path / "all.npz")
    proofs = [netcore.explain(board) for board in boards]
    command = ["explain", str(tmp_path / "all.npz"), "--threads", "2"]

    assert run(command) == 0
    texts = [str(proof).rpartition("\n")[0] + "\n" for proof in proofs]
    assert capsys.readouterr().out == "\n".join(texts)

    assert run([*command, "--format", "jsonl"]) == 0
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    for number, (proof, text) in enumerate(zip(proofs, texts, strict=True), 1):
        for step, sentence in zip(proof.steps, text.splitlines(), strict=True):
            line = next(lines)
            assert (line["board"], line["id"]) == (number, proof.board.id)
            assert sentence.strip() == f"{line['step']}. {line['text']}"
            assert list(map(tuple, [line["tile"], *line["rests_on"]])) == [
                step.tile,
                *step.rests_on,
            ]
            assert (line["reason"], tuple(line["positions"])) == (step.reason, step.positions)
            assert [move["wave"] for move in line["chain"]] == [m.wave for m in step.chain]


def test_a_long_id_is_told_once(capsys):
    board = netcore.generate(51, seed=1)[0]
    assert run(["explain", board.id, "--format", "jsonl"]) == 0
    ids = [json.loads(line).get("id") for line in capsys.readouterr().out.splitlines()]
    assert (ids[0], set(ids[1:])) == (board.id, {None})


def test_a_timeout_below_zero_is_wrong_usage(capsys):
    assert run(["explain", EASY, "--timeout", "-1"]) == 2
    assert "--timeout" in capsys.readouterr().err
