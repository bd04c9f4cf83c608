"""`netcore explain`: boards' proofs, in words or as JSON Lines."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import note
from netcore._io.proofs import Teller, Told
from netcore._net.model.batch import Batch, Chunk
from netcore._shared.parallel import ordered_map

JOB_BYTES = 1 << 13  # of boards; their proofs are 300 times as long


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
@inputs.timeout_option
@outputs.threads_option
def command(source: str, form: str, timeout: float, threads: int | None) -> None:
    """Prove a board's solution, a step a line, as a person would.

    SOURCE is a game ID, a file, or - for stdin. In the text, r2c3 is row 2, column 3.
    """
    teller, problems = Teller(form == "jsonl", timeout), inputs.Problems()
    with inputs.open_source(source) as opened:
        jobs = _numbered(inputs.chunks_of(opened, problems, 0, None))
        proofs = ordered_map(
            lambda job: (teller.tell(*job), job[1]), jobs, threads, live=opened.live
        )
        with closing(proofs):
            for told, number in proofs:
                if teller.as_json:
                    _write_json(told)
                else:
                    _write_text(told, number)
    problems.exit_if_any()


def _numbered(chunks: Iterable[Chunk]) -> Iterator[tuple[Batch, int]]:
    number = 1
    for batch in (
        run for whole in chunks for part in whole.split(JOB_BYTES) for run in part.runs()
    ):
        yield batch, number
        number += len(batch)


def _write_json(told: list[Told]) -> None:
    sys.stdout.buffer.writelines(proof.steps for proof in told)
    sys.stdout.buffer.flush()
    note("\n".join(proof.conclusion for proof in told))


def _write_text(told: list[Told], first_number: int) -> None:
    for number, proof in enumerate(told, first_number):
        sys.stdout.buffer.writelines([b"\n" * (number > 1), proof.steps])
        sys.stdout.buffer.flush()
        if proof.solved:
            note(proof.conclusion)
        else:
            click.echo(proof.conclusion)  # a result: it says why the steps end there
