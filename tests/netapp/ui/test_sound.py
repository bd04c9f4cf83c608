"""The sound chip. A click is a jump at the start or the end of a note."""

import pytest

from netapp.net.play.sounds import RECIPES
from netapp.ui.sound import synth

MILLISECOND = synth.RATE // 1000
NOTES = [(voice, "A5") for voice in (synth.square, synth.reed, synth.triangle)]
NOTES += [(synth.drum, name) for name in ("kick", "snare", "hat")]


@pytest.mark.parametrize(("voice", "word"), NOTES)
def test_each_note_of_a_row_swells_from_silence_and_dies_away(voice, word):
    for note in abs(synth.play(voice, f"{word} {word}", 0.02, 1)).reshape(2, -1):
        assert note[0] == note[-1] == 0
        assert max(note[:MILLISECOND].max(), note[-MILLISECOND:].max()) < 0.4 * note.max()


@pytest.mark.parametrize("name", RECIPES)
def test_each_sound_of_net_is_audible_and_neither_clips_nor_clicks(name):
    samples = abs(RECIPES[name]())
    assert 0.05 < samples.max() < 0.9
    assert max(samples[:MILLISECOND].max(), samples[-MILLISECOND:].max()) < 0.4 * samples.max()
