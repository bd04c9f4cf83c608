"""`netcore show`."""

import os
import sys
from collections.abc import Iterator

import click

from netcore import _render as pictures
from netcore._cli import inputs, outputs
from netcore._cli.console import counted, note
from netcore._io.savedgame import Game
from netcore._io.sources import Source
from netcore._net.model.board import Board, Grid, size_of
from netcore._net.model.drawing import SERVER
from netcore._net.model.grade import Grade
from netcore._net.model.position import Position
from netcore._net.solve.verdict import any_solution, solve
from netcore._packs.pack import on_disk
from netcore._render.images import image
from netcore._render.prompt import digits, prompt
from netcore._shared.errors import RequestError

LONGEST_CAPTION = 400


@click.command("show")
@click.argument("argument", metavar="SOURCE")
@click.option("--solved", is_flag=True, help="Draw the solution.")
@click.option("--index", type=click.IntRange(0), metavar="I", help="Begin at board I, from 0.")
@click.option("--count", "-n", type=click.IntRange(1), metavar="N", help="Draw that many boards.")
@click.option("--output", "-o", metavar="FILE", help="Draw one board to an .svg or a .png.")
@click.option(
    "--style",
    type=click.Choice(pictures.STYLES, case_sensitive=False),
    help="Of that picture.  [default: game]",
)
@click.option(
    "--format",
    "wording",
    type=click.Choice(["drawing", "prompt"], case_sensitive=False),
    default="drawing",
    help="A prompt is plain text with the rules and the form of the answer.  [default: drawing]",
)
@inputs.timeout_option
def command(
    argument: str,
    solved: bool,
    index: int | None,
    count: int | None,
    output: str | None,
    style: str | None,
    wording: str,
    timeout: float,
) -> None:
    """Draw a board in the terminal.

    A list is drawn whole, a pack or a Parquet file by its first board, and a saved game as its
    player left it. Prompts are printed for every board.
    """
    form = _picture_format(output, count, style, wording)
    outputs.refuse_inputs([output], [argument])
    problems = inputs.Problems()
    with inputs.open_source(argument) as source:
        is_sample = bool(source.pack or source.parquet) and wording == "drawing" and not form
        just_one = form or is_sample or index is not None
        boards = _boards(source, problems, index or 0, count or (1 if just_one else None))
        for number, board in enumerate(boards):
            tiles, remark = _solution(board, timeout) if solved else _played(source.game)
            if form:
                with outputs.opened(output) as file:
                    file.write(image(form, board, tiles, style))
                if solved and tiles is None:
                    note(remark)
            elif wording == "prompt":
                _ask(board, tiles if solved else None, first=number == 0)
                if solved and tiles is None:
                    note(f"board {(index or 0) + number} has no answer: no solution was found")
            else:
                _print(board, tiles, remark, first=number == 0)
        if is_sample and index is None and count is None and (source.count or 0) > 1:
            note(f"This is the first of {counted(source.count or 0)}: --index I shows another.")
    problems.exit_if_any()


def _picture_format(
    output: str | None, count: int | None, style: str | None, wording: str
) -> str | None:
    if output is None:
        if style:
            raise RequestError("--style is for a picture: name an .svg or a .png with --output")
        return None
    if wording == "prompt":
        raise RequestError("a prompt goes to stdout: redirect it, and leave --output out")
    form = outputs.chosen_sink(output).form
    if form not in pictures.IMAGES or count not in (None, 1) or pictures.is_numbered(output):
        raise RequestError("--output takes one board, as .svg or .png: for more, see `convert`")
    return form


def _boards(
    source: Source, problems: inputs.Problems, index: int, count: int | None
) -> Iterator[Board]:
    if not source.pack or not index:
        return inputs.boards_of(source, problems, index, count)
    pack = on_disk(source)  # which goes straight to the right chunk
    if index >= len(pack):
        raise inputs.no_such_board(index, source, len(pack))
    return (pack[place] for place in range(len(pack))[index:][:count])


def _solution(board: Board, timeout: float) -> tuple[Grid | None, str]:
    verdict = solve(board, timeout=timeout)
    if verdict.solution is not None:
        return verdict.solution, f"{verdict.grade}, par {verdict.par}"
    if verdict.grade is Grade.AMBIGUOUS:
        _, one = any_solution(size_of(board), board.tiles, board.walls, timeout)
        return one, "ambiguous: this is one of its solutions"
    return None, f"{verdict.grade}: no solution was found, so this is the starting position"


def _played(game: Game | None) -> tuple[Grid | None, str]:
    if game is None or not game.played:
        return None, ""
    position = game.position
    locked = counted(int(position.locks.sum()), "tile")
    return position.tiles, f"after {counted(game.played, 'move')}, with {locked} locked"


def _ask(board: Board, solution: Grid | None, *, first: bool) -> None:
    click.echo(prompt(board) if first else f"\n---\n\n{prompt(board)}")
    if solution is not None:
        click.echo(f"\nAnswer: {digits(board, solution)}")


def _print(board: Board, tiles: Grid | None, remark: str, *, first: bool) -> None:
    name = board.id if len(board.id) <= LONGEST_CAPTION else str(size_of(board))
    picture = str(Position(board, tiles))
    if sys.stdout.isatty() and "NO_COLOR" not in os.environ:
        picture = picture.replace(SERVER, click.style(SERVER, "red", bold=True))
    lines = [picture, name, remark] if first else ["", picture, name, remark]
    click.echo("\n".join(lines).rstrip("\n"))
