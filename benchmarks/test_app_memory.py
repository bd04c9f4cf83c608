"""The game's peak memory, beside an empty Kivy window's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.system import needs

pytestmark = [pytest.mark.screen, needs("libGL", "libEGL_mesa")]

# The software renderer keeps its textures in the process, as a phone's GPU does, but also some tens
# of megabytes of machine code for the shaders. GALLIUM_NOOP would mislead: it frees no texture.
DENSITIES = {"desktop": "1", "phone": "2.625"}
SESSIONS = "empty", "net", "whole", "tour"


def peak_megabytes(session, home, screen):
    drivers = {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    command = sys.executable, "-m", "benchmarks.app_sessions", session, home / session
    environment = os.environ | drivers | {"KIVY_METRICS_DENSITY": DENSITIES[screen]}
    kilobytes = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[1])
    return round(int(kilobytes) / 1024)


@pytest.mark.parametrize("screen", DENSITIES)
def test_memory(benchmark, tmp_path, screen):
    def measure():
        return {name: peak_megabytes(name, tmp_path, screen) for name in SESSIONS}

    peaks = benchmark.pedantic(measure, rounds=1)
    benchmark.extra_info |= {f"{name}_mb": peak for name, peak in peaks.items()}
    benchmark.extra_info["ours_mb"] = max(peaks.values()) - peaks["empty"]
