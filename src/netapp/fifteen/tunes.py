"""Fifteen's music and effects, note by note."""

from functools import partial
from typing import NamedTuple

from netapp.ui.sound.synth import Recipe, Samples, Voice, drum, play, reed, square, triangle
from netcore.fifteen import Position

HURRY = 1.35  # how much faster a tune goes in the last seconds
_HURRIED_BARS = 8

CHORDS = {
    "C": "C E G",
    "D": "D F# A",
    "Dm": "D F A",
    "E": "E G# B",
    "Em": "E G B",
    "F": "F A C",
    "G": "G B D",
    "Gm": "G A# D",
    "A": "A C# E",
    "Am": "A C E",
    "A#": "A# D F",
    "B": "B D# F#",
    "Bm": "B D F#",
}


class Tune(NamedTuple):
    """A step is an eighth. `bass` and `chimes` are a bar's pattern of the chord's three notes.

    Each part ends on a rest, so the loop has no seam even if it is started again a little late.
    """

    beats_a_minute: int
    lead: Voice
    melody: str
    harmony: str  # a chord for each bar
    bass: str
    chimes: str
    drums: str

    def samples(self, *, hurried: bool = False) -> Samples:
        step = 30 / self.beats_a_minute / (HURRY if hurried else 1)
        bars = slice(_HURRIED_BARS if hurried else None)

        def accompaniment(bar: str) -> str:
            chords = self.harmony.split()[bars]
            return " ".join(bar.format(*CHORDS[chord].split()) for chord in chords)

        mix = play(self.lead, " ".join(self.melody.split("|")[bars]), step, 0.14)
        mix += play(square, accompaniment(self.chimes), step, 0.04)
        mix += play(triangle, accompaniment(self.bass), step, 0.16)
        mix += play(drum, accompaniment(self.drums), step, 0.13)
        return mix


# Two levels to a tune: from a stroll in C, through a waltz, to three in minor keys.
TUNES = {
    "stroll": Tune(
        116,
        reed,
        """
        E5 -  G5 -  C6 -  B5 G5 | A5 -  E5 -  C5 D5 E5 -  | F5 -  A5 -  C6 -  A5 F5 |
        G5 -  -  D5 G5 -  .  .  | E5 -  G5 -  C6 -  D6 E6 | C6 -  A5 -  E5 G5 A5 -  |
        G5 A5 G5 F5 D5 -  B4 D5 | C5 -  -  -  .  C5 D5 .  | F5 -  F5 G5 A5 -  F5 -  |
        G5 -  G5 A5 B5 -  G5 -  | E5 G5 B5 -  G5 B5 E6 -  | C6 -  B5 -  A5 -  .  .  |
        D5 F5 A5 -  F5 A5 D6 -  | C6 -  A5 -  F5 -  A5 -  | G5 -  B5 -  D6 C6 B5 G5 |
        C6 -  G5 -  C5 -  .  .
        """,
        "C Am F G C Am G C F G Em Am Dm F G C",
        "{0}2 - {0}3 . {2}2 - {0}3 .",
        ". {0}4 {1}4 {2}4 . {2}4 {1}4 .",
        "kick hat snare hat kick kick snare .",
    ),
    "waltz": Tune(
        152,
        square,
        """
        D5 -  G5 -  B5 -  | D6 -  -  C6 B5 -  | C6 -  E5 -  G5 -  | B5 -  -  A5 G5 -  |
        A5 -  C6 -  E6 -  | B5 -  G5 -  E5 -  | A5 -  B5 A5 G5 E5 | F#5 - -  -  .  .  |
        D5 -  G5 -  B5 -  | D6 -  -  E6 D6 -  | E6 -  C6 -  G5 -  | B5 -  -  C6 D6 -  |
        C6 B5 A5 -  E5 -  | F#5 - A5 -  C6 -  | B5 -  A5 B5 G5 D5 | G5 -  -  -  .  .
        """,
        "G G C G Am Em A D G G C G Am D G G",
        "{0}2 - - . {2}2 .",
        ". . {1}4 . {2}4 .",
        "kick . hat . hat .",
    ),
    "hopscotch": Tune(
        132,
        reed,
        """
        C5 F5 .  A5 -  F5 G5 A5 | A#5 - .  F5 -  D5 F5 .  | A5 C6 .  A5 -  F5 C5 F5 |
        G5 -  .  E5 -  C5 .  .  | D5 F5 .  A5 -  D6 C6 A5 | A#5 - .  D6 -  A#5 F5 . |
        G5 A5 G5 E5 C5 D5 E5 G5 | F5 -  .  C5 F5 -  .  .  | D6 -  .  D6 -  C6 A#5 - |
        C6 -  .  G5 -  E5 G5 .  | C6 -  .  C6 -  A5 E5 -  | A5 -  .  F5 -  D5 F5 .  |
        G5 A#5 D6 - A#5 G5 D5 - | E5 G5 C6 -  G5 E5 C5 -  | F5 A5 C6 A5 F6 -  C6 A5 |
        F5 -  .  C5 F5 -  .  .
        """,
        "F A# F C Dm A# C F A# C Am Dm Gm C F F",
        "{0}2 . . {0}3 . {2}2 {0}2 .",
        ". {1}4 . . {2}4 . {1}4 .",
        "kick . hat kick . hat snare .",
    ),
    "lantern": Tune(
        126,
        square,
        """
        A5 -  -  E5 A5 B5 C6 -  | B5 -  -  G5 D5 -  G5 -  | A5 -  -  F5 C5 F5 A5 -  |
        G#5 - -  -  E5 -  .  .  | A5 -  -  E5 A5 C6 E6 -  | D6 -  -  B5 G5 -  B5 -  |
        C6 -  A5 -  F5 -  A5 C6 | B5 -  G#5 - E5 -  .  .  | F5 -  A5 -  D6 -  C6 D6 |
        E6 -  -  C6 A5 -  .  .  | D6 -  A5 -  F5 -  E5 D5 | E5 -  G#5 - B5 -  .  .  |
        C6 B5 A5 -  E5 -  A5 -  | C6 -  A5 -  F5 -  D5 -  | E5 F5 E5 D5 B4 -  G#5 - |
        A5 -  -  -  A4 -  .  .
        """,
        "Am G F E Am G F E Dm Am Dm E Am F E Am",
        "{0}2 - - {0}2 {2}2 - {0}3 .",
        "{0}4 {2}4 {1}4 {2}4 {0}4 {2}4 {1}4 .",
        "kick . hat hat snare . hat .",
    ),
    "chase": Tune(
        150,
        reed,
        """
        E5 E5 G5 E5 B5 -  A5 G5 | E5 E5 G5 E5 C6 -  B5 G5 | F#5 F#5 A5 F#5 D6 - C6 A5 |
        B5 -  F#5 - D#5 - B4 .  | E5 E5 G5 E5 B5 -  E6 -  | E6 D6 C6 -  G5 -  E5 -    |
        A5 B5 C6 A5 E5 -  C6 -  | B5 -  -  F#5 B5 - .  .  | G5 -  B5 -  D6 -  B5 G5   |
        A5 -  F#5 - D5 -  F#5 A5 | B5 - D6 -  F#6 - D6 B5 | G5 -  E5 -  B4 -  E5 G5   |
        C6 -  E6 C6 G5 -  C6 G5 | A5 -  C6 A5 E5 -  A5 E5 | F#5 G5 A5 B5 D#6 - B5 F#5 |
        E5 -  B5 -  E6 -  .  .
        """,
        "Em C D B Em C Am B G D Bm Em C Am B Em",
        "{0}2 {0}3 {0}2 {0}3 {0}2 {0}3 {2}2 .",
        ". {2}4 . {1}4 . {2}4 {1}4 .",
        "kick hat snare hat kick hat snare .",
    ),
    "summit": Tune(
        164,
        reed,
        """
        D5 -  D5 F5 A5 -  D6 -  | D6 C6 A#5 - F5 -  A#5 - | C6 -  C6 A#5 G5 - E5 G5 |
        A5 -  -  E5 C#5 E5 A5 . | D6 -  D6 E6 F6 -  D6 A5 | A#5 - D6 -  G5 -  A#5 - |
        A5 G5 E5 G5 A5 -  C#6 - | D6 -  A5 -  D5 -  .  .  | F5 -  A5 C6 F6 -  C6 A5 |
        G5 -  C6 D6 E6 -  C6 G5 | F5 A5 D6 -  F6 -  E6 D6 | C#6 - -  A5 E5 -  A5 .  |
        A#5 - D6 F6 D6 -  A#5 - | C6 -  E6 G6 E6 -  C6 -  | C#6 D6 E6 - A5 B5 C#6 - |
        D6 -  F#6 - D6 -  .  .
        """,
        "Dm A# C A Dm Gm A Dm F C Dm A A# C A D",
        "{0}2 . {0}2 {0}2 {0}3 . {2}2 .",
        "{0}4 {1}4 {2}4 {1}4 {0}5 {2}4 {1}4 .",
        "kick kick snare hat kick hat snare .",
    ),
}


def tune_of(level: int, *, hurried: bool = False) -> str:
    """Its name in MUSIC."""
    return list(TUNES)[(level - 1) // 2] + "-hurried" * hurried


def sound_of(before: Position, after: Position) -> str:
    """A move's name in EFFECTS."""
    homes = [sum(tile == home for home, tile in enumerate(p.tiles, 1)) for p in (before, after)]
    return "won" if after.solved else "home" if homes[1] > homes[0] else "slide"


def _jingle(tune: str, bass: str, step: float) -> Samples:
    return play(reed, tune, step, 0.29) + play(triangle, bass, step, 0.23)


MUSIC: dict[str, Recipe] = {
    name + "-hurried" * hurried: partial(tune.samples, hurried=hurried)
    for name, tune in TUNES.items()
    for hurried in (False, True)
}
EFFECTS: dict[str, Recipe] = {
    "slide": partial(play, triangle, "G4", 0.04, 0.26),
    "home": partial(play, square, "G5 C6", 0.04, 0.13),
    "tick": partial(play, square, "A5", 0.06, 0.16),
    "start": partial(play, square, "C5 G5 C6 -", 0.07, 0.2),
    "time": partial(play, square, "B5 E6 - - -", 0.07, 0.23),
    "life": partial(play, square, "C5 G5 E5 C6 G5 E6 - -", 0.07, 0.23),
    "warning": partial(play, triangle, "D4 . D4", 0.06, 0.33),
    "fog": partial(play, triangle, "A4 G#4 G4 F#4 F4 - -", 0.09, 0.33),
    "won": partial(
        _jingle, "G5 E5 G5 C6 - A5 B5 D6 C6 - - -", "C3 - - E3 - F3 G3 - C3 - - -", 0.11
    ),
    "late": partial(_jingle, "E5 - C5 - A4 - - -", "A2 - - - E2 - - -", 0.11),
    "over": partial(_jingle, "A4 - G4 - F4 - D4 - E4 - - -", "F2 - - - D2 - - - A2 - - -", 0.15),
}
