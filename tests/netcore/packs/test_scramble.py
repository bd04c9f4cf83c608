"""New starting positions, and the refusal of products whose boards start solved."""

from collections import Counter
from pathlib import Path

import pytest

import netcore
from netcore import Board, Pack
from tests.netcore.net.solve.test_solutions import ambiguous


def as_drawn(board):
    return Board(next(netcore.solutions(board)), size=board.topology.size, walls=board.walls)


def drawn_pack():
    sizes = [f"{tiling}-3" for tiling in netcore.TILINGS]
    made = [board for size in sizes for board in netcore.generate(size, 3, seed=1)]
    made += [*netcore.generate("5w", 3, seed=1, walls=0.3, holes=0.1), ambiguous()]
    return Pack(map(as_drawn, made[::2] + made[1::2]))


def test_a_scrambled_board_keeps_its_solution_and_has_its_true_par():
    drawn = drawn_pack()
    scrambled = drawn.select(scramble=1)
    for place, board in enumerate(scrambled):
        assert scrambled.verdict(place) == netcore.solve(board)
        assert as_drawn(board) == as_drawn(drawn[place])
        assert not netcore.Position(board).solved
    assert scrambled.ids != drawn.select(scramble=2).ids


def test_a_seed_gives_the_same_turns_however_the_boards_arrive(monkeypatch):
    wanted = drawn_pack().select(scramble=1).ids
    monkeypatch.setattr("netcore._io.sinks.PIECE_BYTES", 100)
    assert drawn_pack().select(scramble=1).ids == wanted


def test_every_start_but_the_solved_one_is_equally_likely():
    starts = Counter(Pack(["2x1:14"] * 3000).select(scramble=1).ids)
    assert len(starts) == 15
    assert "2x1:14" not in starts
    assert 150 < min(starts.values()) <= max(starts.values()) < 250


@pytest.mark.parametrize("name", ["a.json", "a.pdf", "a.html"])
def test_a_product_refuses_a_board_that_starts_solved(cli, name):
    Path("drawn.txt").write_text("2x2:8c23\n2x2:1c16\n")
    status, _, said = cli("convert", "drawn.txt", "-o", name)
    assert (status, Path(name).exists()) == (2, False)
    assert "board 2 is solved from the start" in said
    assert "--scramble" in said
    assert cli("convert", "drawn.txt", "--scramble", 1, "-o", name).status == 0


@pytest.mark.parametrize("name", ["a.json", "a.pdf", "a.html"])
def test_a_product_refuses_a_board_that_nobody_could_win(cli, name):
    status, _, said = cli("convert", "2x2:8c23", "2x2:1111", "-o", name)
    assert (status, Path(name).exists(), "board 2 has no solution" in said) == (2, False, True)


def test_an_ambiguous_board_that_starts_solved_is_refused_too(cli):
    assert "--scramble" in cli("convert", as_drawn(ambiguous()).id, "-o", "a.json").err
