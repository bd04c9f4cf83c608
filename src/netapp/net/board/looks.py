"""The three ways in which a board is drawn, each light and dark."""

from typing import NamedTuple

from netapp.ui.theme import Colour


class Look(NamedTuple):
    """Its names are those of the shader's uniforms. A cable is a core within a case."""

    cable: float  # half its thickness, in tiles
    bending: float
    pipes: float
    circuit: float
    rim: Colour  # the border and walls
    ground: Colour
    grid: Colour
    hatch: Colour
    case_off: Colour
    core_off: Colour
    case_on: Colour
    core_on: Colour
    lamp: Colour
    tiny_off: Colour  # the whole of an unlit cable that is too thin to be hollow
    alarm: Colour
    hint: Colour
    reason: Colour
    mark: Colour
    what_if: Colour


def _look(measures: tuple[float, ...], colours: str) -> Look:
    triples = (bytes.fromhex(colour) for colour in colours.split())
    return Look._make((*measures, *((r / 255, g / 255, b / 255, 1.0) for r, g, b in triples)))


_INK, _PIPES, _CIRCUIT = (0.12, 0.4, 0, 0), (0.16, 0.62, 1, 0), (0.085, 0.45, 0, 1)
_ON_LIGHT = " D2342A 1F66C9 B86A00 0B8457 8239C9"
_ON_DARK = " FF7A6B 7DB1FF F0B040 4FD6A0 C9A0FF"
_ON_GREEN = " FF8F80 8FC4FF FFD166 FFFFFF DDB8FF"

_LIGHT_INK = "636977 FFFDF8 D6CDBA C2BBAB 3C414C FFFDF8 1C2230 1C2230 FFC94D 83868C" + _ON_LIGHT
_DARK_INK = "9BA1B0 1D212B 394052 525A6D CFCBC2 1D212B ECE7DA ECE7DA F0A92E 84858A" + _ON_DARK
_LIGHT_PIPES = "55707E F1F6F5 C5D4D6 B0C2C6 4A5863 D9DFE2 17405E 1E9BE0 8FE0FF 76838C" + _ON_LIGHT
_DARK_PIPES = "7F98A6 15202A 2E4150 526E82 93A3AE 27343F CFE9F7 1688D0 8FE0FF 6F7D87" + _ON_DARK
_LIGHT_CIRCUIT = "7FA58F 0F4D33 2C7352 4A9670 D39A5C 5E5530 FFE58A FFF8DC 7DFF8A C9935A" + _ON_GREEN
_DARK_CIRCUIT = "5F8A73 0A2A1D 1C4E37 347250 C28A4E 3F3A20 FFE58A FFF8DC 7DFF8A A87843" + _ON_GREEN

LOOKS = {  # light, and dark
    "ink": (_look(_INK, _LIGHT_INK), _look(_INK, _DARK_INK)),
    "pipes": (_look(_PIPES, _LIGHT_PIPES), _look(_PIPES, _DARK_PIPES)),
    "circuit": (_look(_CIRCUIT, _LIGHT_CIRCUIT), _look(_CIRCUIT, _DARK_CIRCUIT)),
}
