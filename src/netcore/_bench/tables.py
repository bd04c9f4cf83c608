"""A saved benchmark as the cells of a table, for the terminal and for the manual."""

from __future__ import annotations

from netcore._bench.saved import Json

ROW_HEADINGS = ("row", "timed", "a second", "spread", "sgt-net", "ratio")
SOLVER_HEADINGS = ("suite", "solved", "wrong", "unanswered", "a second", "spread", "netcore")


def row_cells(benchmark: Json) -> tuple[str, ...]:
    figures = benchmark["extra_info"]
    timed = f"{figures['count']:,}"
    if figures["unit"] != "boards":
        timed += f" {figures['unit']}"
    versus = ("", "")
    if "ratio" in figures:
        versus = figure(1 / min(figures["peer_times"])), figure(figures["ratio"])
    return benchmark["param"], timed, figure(figures["per_second"]), _spread(benchmark), *versus


def solver_cells(theirs: Json, ours: Json) -> tuple[str, ...]:
    figures = theirs["extra_info"]
    counts = (f"{figures[mark]:,}" for mark in ("solved", "wrong", "unanswered"))
    rate, our_rate = figure(figures["per_second"]), figure(ours["extra_info"]["per_second"])
    return theirs["group"], *counts, rate, _spread(theirs), our_rate


def figure(value: float) -> str:
    """Three significant digits: more would be noise."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def _spread(benchmark: Json) -> str:
    """How much longer the slowest run took than the fastest."""
    stats = benchmark["stats"]
    return f"{stats['max'] / stats['min'] - 1:.0%}" if stats["rounds"] > 1 else "-"
