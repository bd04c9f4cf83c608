import wave
from functools import cache

import numpy as np
import pytest

from netapp.fifteen import tunes
from netapp.ui.sound import synth

SOUNDS = {name: cache(make) for name, make in (tunes.EFFECTS | tunes.MUSIC).items()}


def strongest(samples):
    """The frequency, to a quarter of a Hz."""
    spectrum = abs(np.fft.rfft(samples * np.hanning(len(samples)), 4 * synth.RATE))
    return spectrum.argmax() / 4


@pytest.mark.parametrize("voice", [synth.square, synth.reed, synth.triangle])
@pytest.mark.parametrize(("note", "hertz"), [("A4", 440), ("C2", 65.41), ("F#6", 1479.98)])
def test_notes_are_in_tune(voice, note, hertz):
    assert strongest(synth.play(voice, f"{note} - -", 0.2, 1)) == pytest.approx(hertz, abs=0.3)


@pytest.mark.parametrize("name", tunes.TUNES)
def test_every_bar_is_full_and_starts_on_a_note_of_its_chord(name):
    tune = tunes.TUNES[name]
    bars, chords = [bar.split() for bar in tune.melody.split("|")], tune.harmony.split()
    assert len(bars) == len(chords) == 16
    assert len({*map(len, bars), *(len(part.split()) for part in tune[-3:])}) == 1
    for bar, chord in zip(bars, chords, strict=True):
        assert bar[0][:-1] in tunes.CHORDS[chord].split(), bar


def test_the_tune_changes_every_two_levels():
    names = [tunes.tune_of(level) for level in range(1, 13)]
    assert names[::2] == names[1::2]
    assert len({tunes.TUNES[name].melody for name in names}) == 6


def test_the_melody_is_heard_as_written():
    words = tunes.TUNES["stroll"].melody.replace("|", " ").split()
    steps = tunes.MUSIC["stroll"]().reshape(len(words), -1)
    for word, step in zip(words, steps, strict=True):
        if word not in "-.":
            above_the_bass = np.fft.irfft(np.fft.rfft(step) * (np.arange(len(step) // 2 + 1) > 70))
            assert strongest(above_the_bass) == pytest.approx(synth.pitch(word), rel=0.003)


@pytest.mark.parametrize("name", SOUNDS)
def test_each_sound_is_audible_and_neither_clips_nor_clicks(name):
    samples = SOUNDS[name]()
    assert 0.1 < abs(samples).max() < 0.9
    assert abs(samples.mean()) < 0.01
    assert samples[0] == samples[-1] == 0


def test_any_effect_fits_over_the_music():
    peaks = [
        max(abs(SOUNDS[name]()).max() for name in kind) for kind in (tunes.MUSIC, tunes.EFFECTS)
    ]
    assert sum(peaks) < 0.95


def test_effects_are_short():
    seconds = {name: len(make()) / synth.RATE for name, make in tunes.EFFECTS.items()}
    assert max(seconds.values()) < 2
    assert max(seconds["slide"], seconds["home"], seconds["tick"]) < 0.1


@pytest.mark.parametrize("name", tunes.TUNES)
def test_music_loops_through_a_rest_and_has_a_hurried_half(name):
    usual, hurried = SOUNDS[name](), SOUNDS[f"{name}-hurried"]()
    assert len(usual) / 2 / len(hurried) == pytest.approx(tunes.HURRY, abs=0.01)
    assert not usual[-synth.RATE // 8 :].any()
    assert not hurried[-synth.RATE // 8 :].any()


def test_files_are_written_and_a_damaged_one_is_mended(launch, tmp_path):
    launch()
    from netapp.ui.sound.player import write_sound

    folder = tmp_path / "sounds"
    folder.mkdir()
    (folder / "won.wav").write_bytes(b"RIFF")
    with wave.open(str(write_sound(folder / "won.wav", SOUNDS["won"]))) as file:
        frames = np.frombuffer(file.readframes(10**6), np.int16)
    assert frames / 32767 == pytest.approx(SOUNDS["won"](), abs=1e-4)
    assert write_sound(folder / "won.wav" / "no folder" / "won.wav", SOUNDS["won"]) is None
