"""Tells python-for-android how to build this checkout: the kernels, the engine and the game."""

import shutil
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from pythonforandroid.recipe import PyProjectRecipe

CHECKOUT = Path(__file__).resolve().parents[3]
BUILD_FILES = ("pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE")
HOST_PRODUCTS = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "__pycache__", "*.egg-info")
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["app"]]
COMPILED = ("numpy", "kivy")  # by python-for-android's recipes; all others must be pure Python
NOT_ON_A_PHONE = ("click", "tqdm", "platformdirs")  # the command line and a desktop need these
LEFT_TO_PIP = [line for line in NEEDED if Requirement(line).name not in COMPILED + NOT_ON_A_PHONE]


class NetcoreRecipe(PyProjectRecipe):
    """Not a CythonRecipe, which may use buildozer's Cython 0.29. This build fetches its own."""

    depends = ["python3", "numpy", "sqlite3"]  # noqa: RUF012 (python-for-android wants a list)
    python_depends = tuple(LEFT_TO_PIP)

    def get_recipe_env(self, arch, **options):
        env = super().get_recipe_env(arch, **options)
        env["CFLAGS"] += " -DNDEBUG -fno-strict-overflow"  # Python's own, which these replace
        return env

    def should_build(self, arch):
        return True  # the sources change while the version stays

    def prepare_build_dir(self, arch):
        staged = Path(self.get_build_dir(arch))
        shutil.rmtree(staged, ignore_errors=True)
        shutil.copytree(CHECKOUT / "src", staged / "src", ignore=HOST_PRODUCTS)
        for name in BUILD_FILES:
            shutil.copy2(CHECKOUT / name, staged)

    def install_wheel(self, arch, built_wheels):
        installed = Path(self.ctx.get_python_install_dir(arch.arch))
        for earlier in (*installed.glob("netcore*"), *installed.glob("netapp")):
            shutil.rmtree(earlier)  # or a module that was deleted since would still ship
        super().install_wheel(arch, built_wheels)


recipe = NetcoreRecipe()
