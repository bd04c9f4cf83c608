"""A reader with nothing but the prompt's text can find the answer."""

import itertools
import re

import pytest

import netcore
from netcore import TILINGS, Board
from tests.netcore.net.trees import random_board


def solution_digits(board):
    tiles = netcore.solve(board).solution.ravel().tolist()
    return "".join(f"{tile:0{1 if board.topology.tiling == 'square' else 2}x}" for tile in tiles)


def answers(text):
    """Every way to turn the listed cells that has no loose end and joins them all."""
    cells = [
        (int(tile or "0", 16), re.findall(r"(\w\w)>(?:(\d+)\.(\w\w)|none)", sides))
        for tile, sides in re.findall(r"^cell \d+: (?:tile (\w\w))?(.*)", text, re.MULTILINE)
    ]

    def turns(tile, sides):
        bits = [int(bit, 16) for bit, _, _ in sides]
        pairs = (zip(bits, bits[n:] + bits[:n], strict=True) for n in range(len(bits)))
        return {sum(new for old, new in pair if tile & old) for pair in pairs} or {0}

    def fits(tiles):
        return all(
            bool(tiles[-1] & int(bit, 16)) == bool(other and tiles[int(other)] & int(back, 16))
            for bit, other, back in cells[len(tiles) - 1][1]
            if not other or int(other) < len(tiles)
        )

    found = [[]]
    for cell in cells:
        found = [new for old in found for tile in turns(*cell) if fits(new := [*old, tile])]
    for tiles in found:
        reached = [next(cell for cell, tile in enumerate(tiles) if tile)]
        for cell in reached:
            ahead = {int(other) for bit, other, _ in cells[cell][1] if tiles[cell] & int(bit, 16)}
            reached += ahead.difference(reached)
        if len(reached) == sum(map(bool, tiles)):
            yield bytes(tiles).hex()


@pytest.mark.parametrize(("tiling", "size"), list(itertools.product(TILINGS[1:], ["3x2", "3x3w"])))
def test_a_prompt_on_any_tiling_holds_all_that_its_answer_needs(tiling, size):
    (board,) = netcore.generate(f"{tiling}-{size}", 1, seed=4)
    text = netcore.prompt(board)
    assert list(answers(text)) == [solution_digits(board)]
    assert f": {2 * board.tiles.size} hexadecimal digits" in text
    assert text.isascii()


def test_a_hole_has_no_sides_and_no_side_leads_to_it():
    text = netcore.prompt("hexagonal-3x1:010800")
    assert "cell 2: a hole" in text
    assert "cell 1: tile 08, sides 01>none 02>none 04>none 08>0.01 10>none 20>none" in text


@pytest.mark.parametrize("wrap", [False, True])
def test_a_square_board_can_be_rebuilt_from_its_prompt(wrap):
    board = random_board(4, 7, 5, wrap=wrap, walls=0.3, holes=0.15)
    text = netcore.prompt(board.id)
    rows = re.findall(r"^[0-9a-f ]+$", text, re.MULTILINE)
    walls = [[0] * board.width for _ in rows]
    for side, row, column in re.findall(r"the (\w+) side of row (\d+), column (\d+)", text):
        walls[int(row) - 1][int(column) - 1] |= {"east": 1, "south": 8}[side]
    tiles = [[int(digit, 16) for digit in row.split()] for row in rows]
    assert Board(tiles, wrap="It wraps" in text, walls=walls) == board
    assert all(part in text for part in ["7 columns and 5 rows", "is a hole", ": 35 hexadecimal"])


def test_show_prints_prompts_and_their_answers(cli):
    boards = [netcore.generate(size, 1, seed=1)[0] for size in ("4x3", "hexagonal-3")]
    ids = "\n".join(board.id for board in boards)
    prompts = [f"{netcore.prompt(board)}\n" for board in boards]
    assert cli("show", "-", "--format", "prompt", stdin=ids).out == "\n---\n\n".join(prompts)
    solved = cli("show", "-", "--format", "prompt", "--solved", stdin=ids).out
    assert re.findall(r"^Answer: (.*)", solved, re.MULTILINE) == list(map(solution_digits, boards))
