"""A small sound chip: two pulse waves, a triangle and noise, played from rows of notes.

A row has a word for each step: a note such as `C5` or `F#4`, `-` to hold it, or `.` for a rest.
Bar lines are for the eye. For drums the words are `kick`, `snare` and `hat`.
"""

import io
import random
import re
import wave
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Voice = Callable[[str, int], Samples]  # from a word and a length
Recipe = Callable[[], Samples]  # makes one whole sound

RATE = 22_050
_HIGHEST = 8_000  # Hz: no overtone above this, so none folds back as a false note
_EDGE = 0.004  # seconds to fade each note in and out, so that none clicks
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(note: str) -> float:
    """In Hz, with A4 at 440."""
    semitone = _SEMITONES[note[0]] + note.count("#") + 12 * int(note[-1])
    return float(440 * 2 ** ((semitone - 57) / 12))


def square(note: str, length: int) -> Samples:
    return _tone(note, length, duty=0.5, fading=5)


def reed(note: str, length: int) -> Samples:
    return _tone(note, length, duty=0.25, fading=2.2)


def triangle(note: str, length: int) -> Samples:
    return _tone(note, length, duty=0, fading=1.5)


def drum(name: str, length: int) -> Samples:
    time = np.arange(length) / RATE
    if name == "kick":  # a tone that drops fast
        return _faded(np.sin(2 * np.pi * (55 * time + 3 * (1 - np.exp(-40 * time)))), 18)
    # Not numpy.random, which takes three megabytes to import.
    noise = np.frombuffer(random.Random(1).randbytes(length + 1), np.int8) / 128
    return _faded(noise[1:] * 0.6, 22) if name == "snare" else _faded(np.diff(noise) * 0.16, 70)


def play(voice: Voice, row: str, step: float, loudness: float) -> Samples:
    """`step` is in seconds."""
    words = row.replace("|", " ").split()
    samples = round(step * RATE)
    out = np.zeros(len(words) * samples, np.float32)
    kinds = "".join(word if word in "-." else "n" for word in words)
    for note in re.finditer("n-*", kinds):
        start, end = note.start() * samples, note.end() * samples
        out[start:end] = voice(words[note.start()], end - start) * loudness
    return out


def as_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, len(samples), "NONE", ""))
        for start in range(0, len(samples), RATE):  # a second at a time, to spare memory
            sound.writeframes(np.round(samples[start : start + RATE] * 32767).astype("<i2").data)
    return file.getvalue()


def _tone(note: str, length: int, duty: float, fading: float) -> Samples:
    cycle = _cycle(duty, int(_HIGHEST / pitch(note)))
    places = np.arange(length) * pitch(note) / RATE % 1 * len(cycle)
    return _faded(cycle[places.astype(int)], fading)


@cache
def _cycle(duty: float, overtones: int) -> Samples:
    """One cycle of a pulse that is on for that share of it, or of a triangle for a share of 0."""
    n = np.arange(1, overtones + 1)
    strengths = np.sin(np.pi * n * duty) / n if duty else n % 2 / n**2
    cycle = np.fft.irfft([0, *strengths], 8192)
    return np.asarray(cycle / abs(cycle).max(), np.float32)


def _faded(samples: NDArray[np.floating], fading: float) -> Samples:
    time = np.arange(len(samples)) / RATE
    edges = np.minimum(np.minimum(time, time[::-1]) / _EDGE, 1)
    return np.asarray(samples * edges * np.exp(-fading * time), np.float32)
