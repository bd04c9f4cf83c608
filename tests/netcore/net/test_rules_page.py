"""The manual states each tiling's bits, and the engine has those."""

import re
from cmath import phase
from math import degrees

from netcore._net.model.tilings import BY_NAME
from tests.netcore.test_docs import DOCS


def spelled(cell):
    along = cell.corners[1] - cell.corners[0]
    facing = round(degrees(phase(along)) - 90) % 360
    return f"{facing}°: `{','.join(map(str, cell.sides))}`"


def test_the_table_has_the_bits_of_every_tiling():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"^\| `(\w+)` \| (\d+°.*) \|$", page, re.MULTILINE))
    assert stated == {name: "; ".join(map(spelled, each.cells)) for name, each in BY_NAME.items()}
