"""The system packages that the tests need. `python -m tests.system` installs or names them."""

import ctypes.util
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

# A program or library, and the Debian packages that provide it.
PACKAGES = {
    "libGL": "libgl1 libglx-mesa0 libegl1 libegl-mesa0 libgl1-mesa-dri",
    "libEGL_mesa": "libegl1 libegl-mesa0 libgl1-mesa-dri",
    "libmtdev": "libmtdev1",
    "Xvfb": "xvfb",
    "xauth": "xauth",
    "xdotool": "xdotool",
    "setxkbmap": "x11-xkb-utils",
    "openbox": "openbox",
    "glslangValidator": "glslang-tools",
    "pdfinfo": "poppler-utils",
    "pdffonts": "poppler-utils",
    "gs": "ghostscript",
    "chromium": "chromium",
    "chromedriver": "chromium-driver",
    "sgt-net": "sgt-puzzles",
    "sgt-fifteen": "sgt-puzzles",
}


@cache
def find(name: str) -> str | None:
    """Where a program is, or the file name of a library."""
    if name.startswith("lib"):
        return ctypes.util.find_library(name.removeprefix("lib"))
    return shutil.which(name) or shutil.which(name, path="/usr/games")


def missing_packages(names) -> list[str]:
    absent = [name for name in names if not find(name)]
    return sorted({package for name in absent for package in PACKAGES.get(name, name).split()})


def needs(*names: str) -> pytest.MarkDecorator:
    """Skips a test, naming the packages, where one of these programs or libraries is missing."""
    packages = missing_packages(names)
    return pytest.mark.skipif(bool(packages), reason=f"needs Debian's {' '.join(packages)}")


def main() -> None:
    if packages := missing_packages(PACKAGES):
        installer = Path(__file__).parents[1] / "tools" / "debian-install"
        if subprocess.run([installer, *packages]).returncode:
            print("The tests that need them will be skipped.", file=sys.stderr)


if __name__ == "__main__":
    main()
