"""What the APK does not carry, so that the game can be played without it here."""

import re
from fnmatch import fnmatch
from importlib.machinery import PathFinder
from pathlib import Path

ANDROID = Path(__file__).parents[3] / "android"
_RECIPE = (ANDROID / "recipes/netcore/__init__.py").read_text("utf-8")
NOT_ON_A_PHONE = re.findall(r'"(\w+)"', re.search(r"NOT_ON_A_PHONE = \((.*?)\)", _RECIPE)[1])
_NOT_BUILT = "_bz2 _curses _lzma _multiprocessing _tkinter _zstd grp readline"
_EXTRAS = "PIL distributed gymnasium openpyxl pyarrow reportlab"
MODULES = [*NOT_ON_A_PHONE, *_NOT_BUILT.split(), *_EXTRAS.split()]
PATTERNS = re.findall(r"^[^#\n].*", (ANDROID / "left-out.txt").read_text("utf-8"), re.MULTILINE)


def is_left_out(path):
    """The path is a file's within site-packages."""
    places = f"site-packages/{path}", f"_python_bundle/modules/{path}"
    return any(fnmatch(place, pattern) for place in places for pattern in PATTERNS)


def is_module_left_out(name):
    stem = name.replace(".", "/")
    return is_left_out(f"{stem}.pyc") or is_left_out(f"{stem}/__init__.pyc")


class Finder:
    """At the front of `sys.meta_path`, it hides each module that android/left-out.txt names."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if is_module_left_out(name) and PathFinder.find_spec(name, path):
            raise ModuleNotFoundError(f"{name} is left out of the APK", name=name)
