"""`--shape FILE`: a picture in text or in a PNG."""

import shlex
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from netcore import Board
from netcore._io import shapefile

ROWS = ["##..", "###.", "####"]
INSIDE = np.array([[cell == "#" for cell in row] for row in ROWS])


def tiled(outcome):
    assert outcome.status == 0, outcome.err
    return (Board.parse(outcome.out).tiles != 0).tolist()


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(ROWS).encode(),
        "My shape\r\n\r\n##\r\n###\r\n####\r\n".encode("utf-8-sig"),
        "\n".join(ROWS).encode("utf-16"),
        b"# Step 2\n##\n###\n####\n",
        b"x;X;;\nx;x;x;\nx;x;x;x\n",
        b"1,1,0,0\n1,1,1,0\n1,1,1,1\n",
    ],
)
def test_a_picture_in_text_is_used_cell_for_cell_however_it_was_saved(cli, saved):
    Path("shape.txt").write_bytes(saved)
    assert tiled(cli("generate", "4x3", "--shape", "shape.txt")) == INSIDE.tolist()


def test_the_dark_and_opaque_pixels_of_a_png_are_tiles(cli):
    pixels = np.zeros((3, 4, 4), np.uint8)
    pixels[INSIDE] = 20, 20, 90, 255
    pixels[0, 2] = 250, 250, 200, 255
    Image.fromarray(pixels).save("shape.PNG")
    assert tiled(cli("generate", "4x3", "--shape", "shape.PNG")) == INSIDE.tolist()
    twice = INSIDE.repeat(2, 0).repeat(2, 1)
    assert tiled(cli("generate", "8x6", "--shape", "shape.PNG")) == twice.tolist()


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [
        ("shape.txt", "##\n#?\n", "shape.txt: line 2: '?' is neither # for a tile nor ."),
        ("shape.txt", "##o##\n#####\n", "shape.txt: line 1: 'o' is neither"),
        ("shape.txt", "...\n...\n", "a shape has a # for each tile"),
        ("shape.png", "##\n##\n", "this PNG cannot be read"),
    ],
)
def test_what_is_no_picture_is_refused(cli, name, saved, cause):
    Path(name).write_text(saved)
    outcome = cli("generate", "4x3", "--shape", name)
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err


@pytest.mark.parametrize("name", ["shape.txt", "shape.png"])
def test_a_picture_past_the_limit_is_refused(cli, monkeypatch, name):
    Path("shape.txt").write_text("\n".join(ROWS))
    Image.new("L", (4, 3)).save("shape.png")
    monkeypatch.setattr(shapefile, "MAX_PIXELS", 11)
    assert "at most 11 p" in cli("generate", "4x3", "--shape", name).err


def test_without_pillow_the_install_command_is_given(cli, monkeypatch):
    Image.new("L", (4, 3)).save("shape.png")
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert 'pip install ".[print]"' in cli("generate", "4x3", "--shape", "shape.png").err


@pytest.mark.parametrize("options", ["--shape shape.txt", "--level medium --budget 2.5"])
def test_the_command_that_info_gives_needs_nothing_else(cli, options):
    Path("shape.txt").write_text("\n".join(ROWS))
    assert cli("generate", 9, *options.split(), "-o", "a.npz").status == 0
    Path("shape.txt").unlink()
    (line,) = (line for line in cli("info", "a.npz").lines if line.startswith("Made by"))
    assert options.split()[-2] in line
    cli(*shlex.split(line)[3:], "-o", "b.npz")
    assert Path("a.npz").read_bytes() == Path("b.npz").read_bytes()
