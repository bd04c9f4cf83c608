"""Net's sounds, by name."""

from functools import partial

from netapp.ui.sound import synth

_notes = partial(partial, synth.play, synth.triangle)

RECIPES: dict[str, synth.Recipe] = {
    "net-turn": _notes("A4", 0.035, 0.14),
    "net-lock": _notes("E4 A3", 0.04, 0.2),
    "net-ink-short": _notes("E5 -", 0.04, 0.1),
    "net-ink-long": _notes("E5 G5 A5 C6 -", 0.05, 0.1),
    "net-win": _notes("C5 . . . . . G4 C5 E5 G5 A5 C6 - - - -", 0.09, 0.2),
    "net-star-0": _notes("E5 - -", 0.07, 0.2),
    "net-star-1": _notes("G5 - -", 0.07, 0.2),
    "net-star-2": _notes("C6 - - - -", 0.07, 0.2),
}


def for_ink(tiles: int) -> str:
    """The sound of ink that runs into so many tiles."""
    return "net-ink-long" if tiles > 3 else "net-ink-short"
