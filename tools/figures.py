"""Makes the manual's tables of speeds and the README's chart, from the runs in benchmarks/runs/.

netcore bench --output benchmarks/runs/rows.json
python -m tools.figures
"""

import json
import re
from html import escape
from math import ceil, log10
from pathlib import Path

from netcore._bench.tables import figure, row_cells, solver_cells
from netcore._render.screen import CARD, GROUND, INK, RIM, SERVER

ROOT = Path(__file__).parents[1]
SOLVERS = {"tatham": "Tatham", "hexapipes": "hexapipes"}  # by the names of their runs
PLACE = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
DIFFICULTY = re.compile(r"--grade|--level|--needs")

CHARTED = {
    "5x5": "5×5",
    "9x9": "9×9",
    "9x9-walls": "9×9 with walls",
    "9x9w": "9×9, wrapping",
    "25x25": "25×25",
    "100x100": "100×100",
    "one-9x9": "just one 9×9",
}
WIDTH, LEFT, RIGHT, TOP, PITCH = 720, 144, 600, 84, 32  # pixels


def load(name):
    return json.loads((ROOT / "benchmarks" / "runs" / f"{name}.json").read_text())


def table(headings, rows):
    lines = [headings, ["---", *["--:"] * (len(headings) - 1)], *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def method(run):
    machine, first = run["machine_info"], run["benchmarks"][0]
    clock = "CPU" if first["options"]["timer"] == "cpu_clock" else "wall-clock"
    return (
        f"The machine has {machine['cpu']['count']} cores of an {machine['cpu']['brand_raw']} with "
        f"{machine['netcore']['vectors']}, and runs {machine['system']} and Python "
        f"{machine['python_version']}.\nEach figure is the best of {first['stats']['rounds']} "
        f"runs, in {clock} time.\n"
    )


def passages():
    run, rows = load("rows"), {"peer": [], "difficulty": [], "others": []}
    for benchmark in run["benchmarks"]:
        name, _, rate, spread, *versus = row_cells(benchmark)
        figures = benchmark["extra_info"]
        if "ratio" in figures:
            rows["peer"].append([f"`{name}`", rate, spread, *versus])
        else:
            unit = "" if figures["unit"] == "boards" else f" {figures['unit']}"
            kind = "difficulty" if DIFFICULTY.search(figures["command"]) else "others"
            rows[kind].append([f"`{name}`", rate + unit, spread])
    headings = ["Row", "A second", "Spread"]
    return {
        "method": method(run),
        "peer": table([*headings, "`sgt-net`", "Ratio"], rows["peer"]),
        "difficulty": table(headings, rows["difficulty"]),
        "others": table(headings, rows["others"]),
        "solvers": solvers(),
    }


def solvers():
    """Our own rate is the one from the first solver's run."""
    rows = {}
    for name in SOLVERS:
        benchmarks = load(name)["benchmarks"]
        for theirs, ours in zip(benchmarks[::2], benchmarks[1::2], strict=True):
            suite, solved, _, _, rate, _, our_rate = solver_cells(theirs, ours)
            figures = theirs["extra_info"]
            if figures["solved"] < figures["count"]:
                rate = f"{rate} (solves {solved})" if figures["solved"] else "solves none"
            rows.setdefault(suite, [f"`{suite.rpartition('-')[0]}`", our_rate]).append(rate)
    return table(["Suite", "netcore", *SOLVERS.values()], rows.values())


def chart():
    """A pair of dots for each row, on a logarithmic scale."""
    run = load("rows")
    figures = {benchmark["param"]: benchmark["extra_info"] for benchmark in run["benchmarks"]}
    decades = ceil(log10(max(figures[name]["per_second"] for name in CHARTED)))
    bottom = TOP + PITCH * len(CHARTED) - PITCH // 2

    def x_of(rate):
        return round(LEFT + (RIGHT - LEFT) * log10(rate) / decades)

    def text(x, y, words, anchor="start", fill=INK, size=14, weight=400):
        style = f'text-anchor="{anchor}" fill="{fill}" font-size="{size}" font-weight="{weight}"'
        return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'

    def line(x1, y1, x2, y2, colour, width):
        return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="{width}"/>'

    def dot(x, y, colour):
        return f'<circle cx="{x}" cy="{y}" r="6" fill="{colour}"/>'

    parts = [
        f'<rect width="100%" height="100%" rx="12" fill="{CARD}"/>',
        text(20, 32, "Boards made in a second, on one core", size=17, weight=700),
        dot(26, 51, SERVER) + text(38, 56, "netcore"),
        dot(116, 51, RIM) + text(128, 56, "Simon Tatham's sgt-net"),
        text(WIDTH - 20, 56, "our rate over his", "end", RIM),
    ]
    for decade in range(decades + 1):
        x, label = x_of(10**decade), f"{10 ** (decade % 3)}{['', 'k', 'M', 'G'][decade // 3]}"
        parts += line(x, TOP - 16, x, bottom, GROUND, 1), text(x, bottom + 18, label, "middle", RIM)
    for number, (name, label) in enumerate(CHARTED.items()):
        y, row = TOP + PITCH * number, figures[name]
        ours, his = x_of(row["per_second"]), x_of(1 / min(row["peer_times"]))
        parts += text(20, y + 5, label), line(his, y, ours, y, RIM, 2)
        parts += dot(his, y, RIM), dot(ours, y, SERVER)
        parts.append(text(WIDTH - 20, y + 5, f"{figure(row['ratio'])} ×", "end", weight=700))
    size = f'width="{WIDTH}" height="{bottom + 34}" viewBox="0 0 {WIDTH} {bottom + 34}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, *parts, "</svg>\n"])


def files():
    """What each one should hold."""
    made, texts = passages(), {ROOT / "docs" / "pictures" / "speed.svg": chart()}
    for page in (ROOT / "docs" / "performance.md", ROOT / "docs" / "benchmarks.md"):
        written = page.read_text(encoding="utf-8")
        texts[page] = PLACE.sub(lambda place: f"{place[1]}\n{made[place[2]]}\n{place[3]}", written)
    return texts


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, encoding="utf-8")
