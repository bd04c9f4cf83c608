"""The arcade's music and effects, note by note."""

from functools import partial

from netapp.sound.synth import Recipe, Samples, drum, play, reed, square, triangle

# Sixteen bars in C, eight steps to the bar: a tune that climbs by steps, as a tile does, and its
# answer.
MELODY = """
    E5 -  G5 -  C6 -  B5 G5 | A5 -  E5 -  C5 D5 E5 -  | F5 -  A5 -  C6 -  A5 F5 |
    G5 -  -  D5 G5 -  .  .  | E5 -  G5 -  C6 -  D6 E6 | C6 -  A5 -  E5 G5 A5 -  |
    F5 A5 G5 F5 D5 -  B4 D5 | C5 -  -  -  .  C5 D5 E5 | F5 -  F5 G5 A5 -  F5 -  |
    G5 -  G5 A5 B5 -  G5 -  | E5 G5 B5 -  G5 B5 E6 -  | C6 -  B5 -  A5 -  .  .  |
    D5 F5 A5 -  F5 A5 D6 -  | C6 -  A5 -  F5 -  A5 -  | G5 -  B5 -  D6 C6 B5 G5 |
    C6 -  G5 -  C5 -  .  .
"""
HARMONY = "C Am F G C Am G C F G Em Am Dm F G C"
_CHORDS = {
    "C": "C E G",
    "Dm": "D F A",
    "Em": "E G B",
    "F": "F A C",
    "G": "G B D",
    "Am": "A C E",
}
# Each part ends on a rest, so the loop has no seam even if it is started again a little late.
_BASS = "{0}2 - {0}3 . {2}2 - {0}3 ."
_CHIMES = ". {0}4 {1}4 {2}4 . {2}4 {1}4 ."
_DRUMS = "kick hat snare hat kick kick snare ."


def music(beats_a_minute: int) -> Samples:
    step = 30 / beats_a_minute

    def accompaniment(bar: str) -> str:
        return " ".join(bar.format(*_CHORDS[chord].split()) for chord in HARMONY.split())

    mix = play(reed, MELODY, step, 0.14)
    mix += play(square, accompaniment(_CHIMES), step, 0.04)
    mix += play(triangle, accompaniment(_BASS), step, 0.16)
    mix += play(drum, accompaniment(_DRUMS), step, 0.13)
    return mix


def _jingle(tune: str, bass: str, step: float) -> Samples:
    return play(reed, tune, step, 0.29) + play(triangle, bass, step, 0.23)


MUSIC: dict[str, Recipe] = {
    "stroll": partial(music, 116),
    "sprint": partial(music, 148),
}
EFFECTS: dict[str, Recipe] = {
    "slide": partial(play, triangle, "G4", 0.04, 0.26),
    "home": partial(play, square, "G5 C6", 0.04, 0.13),
    "tick": partial(play, square, "A5", 0.06, 0.16),
    "start": partial(play, square, "C5 G5 C6 -", 0.07, 0.2),
    "time": partial(play, square, "B5 E6 - - -", 0.07, 0.23),
    "life": partial(play, square, "C5 G5 E5 C6 G5 E6 - -", 0.07, 0.23),
    "fog": partial(play, triangle, "A4 G#4 G4 F#4 F4 - -", 0.09, 0.33),
    "won": partial(
        _jingle, "G5 E5 G5 C6 - A5 B5 D6 C6 - - -", "C3 - - E3 - F3 G3 - C3 - - -", 0.11
    ),
    "late": partial(_jingle, "E5 - C5 - A4 - - -", "A2 - - - E2 - - -", 0.11),
    "over": partial(_jingle, "A4 - G4 - F4 - D4 - E4 - - -", "F2 - - - D2 - - - A2 - - -", 0.15),
}
