"""Prints the requirements of the named extras, or of "build", one a line.

Installing the project itself for the sake of an extra would compile the kernels again.
"""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
groups = {
    "build": settings["build-system"]["requires"],
    "engine": settings["project"]["dependencies"],
    **settings["project"]["optional-dependencies"],
}
for name in sys.argv[1:]:
    print(*groups[name], sep="\n")
