"""The shaders as the oldest phones take them: GLSL ES 1.00, with 16-bit floats in each pixel.

Mesa hands over every shader that the game compiles, and takes a narrowed one in its place.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.system import needs

pytestmark = pytest.mark.screen

INPUTS = re.compile(r"\b(?:varying|uniform)\s+(?:\w+p\s+)?(float|vec[234])\s+([\w\s,]+);")
ROUNDING = """
highp {0} to_16_bits(highp {0} x) {{
    highp {0} unit = exp2(floor(log2(max(abs(x), 0.00006103515625))) - 10.0);
    return floor(x / unit + 0.5) * unit;
}}
"""
VISIBLE = 24  # a change in a channel, out of 255
MOST_CHANGED = 0.005  # of the pixels


def narrowed(source):
    """Mesa computes `mediump` in 16 bits, but leaves inputs wide: those are rounded here."""
    source = re.sub(r"//.*", "", source).replace("highp", "mediump")
    inputs = {
        name.strip(): kind for kind, names in INPUTS.findall(source) for name in names.split(",")
    }
    uses = re.compile(rf"{INPUTS.pattern}|(?<![.\w])(?P<name>{'|'.join(inputs)})\b")
    source = uses.sub(lambda use: f"{use[0]}_16" if use["name"] else use[0], source)
    head = "".join(map(ROUNDING.format, ("float", "vec2", "vec3", "vec4")))
    head += "".join(f"mediump {kind} {name}_16;\n" for name, kind in inputs.items())
    rounding = "".join(f"{name}_16 = to_16_bits({name});\n" for name in inputs)
    return head + re.sub(r"void\s+main\s*\([^)]*\)\s*{", rf"\g<0>{rounding}", source)


def draw(folder, *options, **mesa):
    """Fills the folder with the game's shaders, and the pictures that they draw."""
    folder.mkdir()
    mesa["MESA_SHADER_DUMP_PATH"] = str(folder)
    command = sys.executable, "-m", "tests.netapp.platform.far_corners", folder, *options
    subprocess.run(command, env=os.environ | mesa, cwd=Path(__file__).parents[3], check=True)


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """In 32 bits, so on desktop OpenGL: on ES, Mesa would narrow these too."""
    folder = tmp_path_factory.mktemp("shaders") / "wide"
    draw(folder)
    assert len(list(folder.glob("FS_*"))) > 1, "Mesa gave no shader but Kivy's own"
    return folder


@needs("glslangValidator")
def test_every_shader_is_strict_es_100(wide):
    limits = subprocess.check_output(["glslangValidator", "-c"], text=True)
    optional = r"(nonInductiveForLoops|[wW]hileLoops|general\w+Indexing) 1"
    (wide / "es.conf").write_text(re.sub(optional, r"\1 0", limits))
    for shader in wide.glob("?S_*.glsl"):
        staged = shader.with_suffix(".frag" if shader.name.startswith("FS") else ".vert")
        staged.write_text("#version 100\n" + shader.read_text())
        verdict = subprocess.run(
            ["glslangValidator", wide / "es.conf", staged], capture_output=True, text=True
        )
        assert verdict.returncode == 0, verdict.stdout


def test_the_largest_boards_look_the_same_in_16_bits(wide):
    shaders, narrow = wide.with_name("narrowed"), wide.with_name("narrow")
    shaders.mkdir()
    for shader in wide.glob("FS_*.glsl"):
        (shaders / shader.name).write_text(narrowed(shader.read_text()))
    draw(narrow, "--es", MESA_SHADER_READ_PATH=str(shaders))
    asked_for = {shader.name for shader in narrow.glob("FS_*.glsl")}
    assert asked_for == {shader.name for shader in shaders.iterdir()}

    changed, alike = {}, True
    for picture in wide.glob("*.png"):
        before, after = (np.array(Image.open(f / picture.name), int) for f in (wide, narrow))
        assert before.std() > 10, f"{picture} is blank"
        changed[picture.stem] = float((abs(before - after).max(axis=2) > VISIBLE).mean())
        alike &= np.array_equal(before, after)
    assert not alike, "both were drawn in the same precision"
    assert max(changed.values()) < MOST_CHANGED, f"compare {wide} with {narrow}: {changed}"
