"""Stands in for any of python-for-android's own recipes, whose sources and compiler are not here.

The real recipe is loaded, so the order of the build and the bundling are real. Only its steps from
download to build are replaced, by copies of what tools/check-android has fetched for this machine.
The `android` recipe carries its sources with it, so all of its steps are real.
"""

import os
import shutil
from pathlib import Path

import pythonforandroid
from pythonforandroid.recipe import Recipe, import_recipe

NAME = __name__.rpartition(".")[2]
TOOLS = Path(os.environ["CHECK_TOOLS"])
PLAYABLE = os.environ["CHECK_DEPTH"] == "whole"
NO_BYTECODE = shutil.ignore_patterns("__pycache__", "site-packages")

real = Path(pythonforandroid.__file__).with_name("recipes") / NAME / "__init__.py"
recipe = import_recipe(__name__, str(real)).recipe


def nothing(*_):
    pass


def link(path, target):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def copy_in(source, target):
    shutil.copytree(source, target, ignore=NO_BYTECODE, dirs_exist_ok=True)


def is_played(arch):
    return PLAYABLE and arch.arch == "arm64-v8a"


def host_python(_arch):
    if not Path(recipe.local_dir).exists():
        link(recipe.local_dir, TOOLS / "python")
    if not PLAYABLE:  # the kernels take minutes
        ours = Recipe.get_recipe("netcore", recipe.ctx)
        ours.build_arch = lambda arch: copy_in(
            Path(ours.get_build_dir(arch.arch), "src"), ours.ctx.get_site_packages_dir(arch)
        )


def target_python(arch):
    version, built = f"python{recipe.link_version}", Path(recipe.link_root(arch.arch))
    link(recipe.include_root(arch.arch), TOOLS / "python/include" / version)
    (built / f"lib{version}.so").touch()
    modules, library = built / "build/lib.android", built.with_name("Lib")
    modules.mkdir(parents=True)
    library.mkdir()
    (library / "this.py").touch()  # zip refuses an empty list
    if is_played(arch):
        copy_in(TOOLS / "kivy/lib" / version, library)
        for module in (library / "lib-dynload").iterdir():
            module.rename(modules / module.name)
        shutil.rmtree(next(library.glob("config-*")))


def package(arch):
    if is_played(arch):
        for source in TOOLS.glob(f"kivy/lib/python3.??/site-packages/{NAME}*"):
            if source.name in (NAME, f"{NAME}.libs"):
                copy_in(source, Path(recipe.ctx.get_site_packages_dir(arch), source.name))


def sdl(_arch):
    java = Path(recipe.get_jni_dir(), "SDL/android-project/app/src/main/java/org/libsdl/app")
    java.mkdir(parents=True, exist_ok=True)


BUILDS = {
    "hostpython3": host_python,
    "python3": target_python,
    "sdl2": sdl,
    "kivy": package,
    "numpy": package,
}
STEPS = "download_if_necessary prepare_build_dir apply_patches install_libraries postbuild_arch"

if NAME == "android":
    recipe.get_recipe_dir = lambda: str(real.parent)
else:
    for step in STEPS.split() + ["prebuild_arch"] * (NAME != "python3"):
        setattr(recipe, step, nothing)
    recipe.should_build = lambda _arch: True
    recipe.build_arch = BUILDS.get(NAME, nothing)
