"""Plays a game's sounds. With no speaker, or no room for their files, the game is just silent."""

import wave
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from kivy.clock import Clock

from netapp.ui.screens.tasks import Task
from netapp.ui.sound.synth import Recipe, as_wav


@cache
def write_sound(path: Path, recipe: Recipe) -> Path | None:
    """Kivy plays only files. One that is damaged, or from another release, is written again."""
    data = as_wav(recipe())
    with suppress(OSError):
        if not path.exists() or path.read_bytes() != data:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
        return path
    return None


@cache
def _load(path: Path) -> Any:
    from kivy.core.audio import SoundLoader  # this opens the sound device

    sound = SoundLoader.load(str(path))
    return sound if sound and sound.length else None


@cache
def _stream(path: Path) -> Any:
    """A tune is read as it plays. Loaded, it would be held at four times the size of its file."""
    from kivy.core.audio.audio_sdl2 import MusicSDL2

    with wave.open(str(path)) as file:
        seconds = file.getnframes() / file.getframerate()

    class Tune(MusicSDL2):
        length = seconds  # Kivy knows none for a stream, and gives -1 for one that did not open

    tune = Tune(source=str(path))
    return tune if tune._get_length() >= 0 else None


class Player:
    """A name is also a file's name in `folder`, so two games must not give one to two sounds."""

    def __init__(
        self, folder: Path, effects: Mapping[str, Recipe], tunes: Mapping[str, Recipe] | None = None
    ) -> None:
        self.tune: str | None = None  # the one that is wanted
        self.sounds: dict[str, Any] = {}  # those that are ready
        self._folder, self._unmade = folder, {**effects, **(tunes or {})}
        self._tunes = set(tunes or ())
        self.prepare(*effects)

    def prepare(self, *names: str) -> None:
        """Makes these in the background. A tune is long, so it waits until it is asked for."""
        recipes = {name: self._unmade.pop(name) for name in names if name in self._unmade}

        def write(_cancel: object) -> dict[str, Path | None]:
            return {n: write_sound(self._folder / f"{n}.wav", r) for n, r in recipes.items()}

        if recipes:
            Task().start(write, self._written)

    def effect(self, name: str) -> None:
        if sound := self.sounds.get(name):
            sound.play()

    def music(self, tune: str | None) -> None:
        """Plays that tune round and round, in place of any other."""
        if tune == self.tune:
            return
        Clock.unschedule(self._from_the_top)
        if sound := self.sounds.get(self.tune or ""):
            sound.stop()
        self.tune = tune
        if tune:
            self.prepare(tune)
            self._from_the_top()

    def _written(self, paths: dict[str, Path | None]) -> None:
        for name, path in paths.items():
            open_sound = _stream if name in self._tunes else _load
            if not (path and (sound := open_sound(path))):
                return
            self.sounds[name] = sound
            if name == self.tune:
                self._from_the_top()

    def _from_the_top(self, _seconds: float = 0) -> None:
        """Kivy's own loop looks only ten times a second, which can be heard."""
        if sound := self.sounds.get(self.tune or ""):
            sound.play()
            Clock.schedule_once(self._from_the_top, sound.length)
