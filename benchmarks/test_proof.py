"""Proofs, hints, and a printed book."""

import pypdfium2
import pytest

import netcore


@pytest.mark.parametrize("side", [9, 100, 316, 1000])
def test_explain(benchmark, side):
    pack = netcore.generate(side, seed=1)
    proof = benchmark.pedantic(netcore.explain, (pack[0],), rounds=1 if side > 100 else 10)
    assert (proof.grade, proof.undecided) == (pack.grades[0], ())
    x, y = proof.steps[-1].tile
    assert proof.steps[-1].positions == (pack.solutions[0, y, x],)
    benchmark.extra_info["microseconds a tile"] = round(benchmark.stats["min"] / side**2 * 1e6, 2)


@pytest.mark.parametrize("size", ["9x9", "100x100", "100x100w"])
def test_the_slowest_hint(benchmark, size):
    """With no locks and only the proof's last tile wrong, all of the proof comes first."""
    pack = netcore.generate(size, seed=1, grades="hard")
    last = netcore.explain(pack[0]).steps[-1].tile
    position = netcore.Position(pack[0], pack.solutions[0]).turn(*last)
    assert benchmark.pedantic(netcore.hint, (position,), rounds=10).tile == last
    benchmark.extra_info["milliseconds"] = round(benchmark.stats["min"] * 1e3, 2)


def test_a_book_of_a_hundred(benchmark, tmp_path):
    pack, path = netcore.generate(9, 100, seed=1), tmp_path / "book.pdf"
    benchmark.pedantic(pack.save, (path,), rounds=3)
    assert len(pypdfium2.PdfDocument(path)) == 2 + 25 + 9
    benchmark.extra_info["seconds"] = round(benchmark.stats["min"], 2)
    benchmark.extra_info["kilobytes"] = path.stat().st_size // 1000
