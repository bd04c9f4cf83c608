"""The game's peak memory, beside an empty Kivy window's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.system import needs

pytestmark = [pytest.mark.screen, needs("libGL", "libEGL_mesa")]

# Mesa keeps its textures in the process, as a phone's GPU does, but also some tens of megabytes of
# machine code for the shaders. Its softpipe has none. GALLIUM_NOOP would mislead: it frees nothing.
NO_PIXELS = {"GALLIUM_DRIVER": "softpipe", "SOFTPIPE_DEBUG": "no_rast", "DRAW_USE_LLVM": "0"}
SCREENS = {
    "desktop": {"KIVY_METRICS_DENSITY": "1", "LP_NUM_THREADS": "0"},  # or frames queue up
    "phone": {"KIVY_METRICS_DENSITY": "2.625", **NO_PIXELS},
}
SESSIONS = "empty", "net", "whole", "tour"


def peak_megabytes(session, home, screen):
    drivers = {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    command = sys.executable, "-m", "benchmarks.app_sessions", session, home / session
    environment = os.environ | drivers | SCREENS[screen]
    kilobytes = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[1])
    return round(int(kilobytes) / 1024)


@pytest.mark.parametrize("screen", SCREENS)
def test_memory(benchmark, tmp_path, screen):
    def measure():
        return {name: peak_megabytes(name, tmp_path, screen) for name in SESSIONS}

    peaks = benchmark.pedantic(measure, rounds=1)
    benchmark.extra_info |= {f"{name}_mb": peak for name, peak in peaks.items()}
    benchmark.extra_info["ours_mb"] = max(peaks.values()) - peaks["empty"]
