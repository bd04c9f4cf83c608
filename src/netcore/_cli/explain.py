"""`netcore explain`: a board's proof, in words or as JSON Lines."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from netcore._cli.console import note

if TYPE_CHECKING:
    from netcore._net.proof import Proof
    from netcore._net.steps import Step


@click.command("explain")
@click.argument("source")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"], case_sensitive=False),
    default="text",
    show_default=True,
    help="Sentences, or one JSON object a step.",
)
def command(source: str, form: str) -> None:
    """Prove a board's solution, a step a line, as a person would.

    SOURCE is a game ID, a file, or - for stdin. In the text, r2c3 is row 2, column 3.
    """
    from netcore._cli.inputs import boards
    from netcore._net import wording
    from netcore._net.proof import explain

    for number, board in enumerate(boards(source), 1):
        proof = explain(board)
        if form == "text" and number > 1:
            sys.stdout.write("\n")
        lines = wording.lines(proof) if form == "text" else _json_lines(proof, number)
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
        if form == "text" and (proof.undecided or proof.grade == "impossible"):
            click.echo(wording.conclusion(proof))  # a result: it says why the steps end there
        else:
            note(wording.conclusion(proof))


def _json_lines(proof: Proof, board: int) -> Iterator[str]:
    from netcore._net.wording import sentence

    for number, step in enumerate(proof.steps, 1):
        text = sentence(proof.board, step)
        yield json.dumps({"board": board, "step": number, **_fields(step), "text": text})


def _fields(step: Step) -> dict[str, object]:
    names = "tile", "rule", "reason", "positions", "rests_on", "cables", "gaps", "recalls", "barred"
    return {
        **{name: getattr(step, name) for name in names},
        "chain": list(map(_fields, step.chain)),
    }
