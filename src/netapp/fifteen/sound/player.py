"""Plays the sounds. With no speaker, or no room for their files, the game is just silent."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from kivy.clock import Clock

from netapp.fifteen.sound import synth
from netapp.fifteen.sound.tunes import EFFECTS, MUSIC
from netapp.screens.errand import Errand


@cache
def write_sounds(folder: Path) -> dict[str, Path]:
    """Kivy plays only files. One that is damaged, or from another release, is written again."""
    paths = {}
    for name, make in (EFFECTS | MUSIC).items():
        path, data = folder / f"{name}.wav", synth.as_wav(make())
        with suppress(OSError):
            if not path.exists() or path.read_bytes() != data:
                folder.mkdir(exist_ok=True)
                path.write_bytes(data)
            paths[name] = path
    return paths


@cache
def _load(path: Path) -> Any:
    from kivy.core.audio import SoundLoader  # this opens the sound device

    return SoundLoader.load(str(path))


class Player:
    def __init__(self, folder: Path) -> None:
        self.tune: str | None = None  # the one that is wanted
        self.sounds: dict[str, Any] = {}
        Errand().start(lambda _cancel: write_sounds(folder), self._written)

    def effect(self, name: str) -> None:
        if sound := self.sounds.get(name):
            sound.play()

    def music(self, tune: str | None) -> None:
        if tune != self.tune:
            Clock.unschedule(self._from_the_top)
            if sound := self.sounds.get(self.tune or ""):
                sound.stop()
            self.tune = tune
            self._from_the_top()

    def _written(self, paths: dict[str, Path]) -> None:
        for name, path in paths.items():
            sound = _load(path)
            if not (sound and sound.length):  # there is no sound device
                break
            self.sounds[name] = sound
        self._from_the_top()

    def _from_the_top(self, _seconds: float = 0) -> None:
        """Kivy's own loop looks only ten times a second, which can be heard."""
        if sound := self.sounds.get(self.tune or ""):
            sound.play()
            Clock.schedule_once(self._from_the_top, sound.length)
