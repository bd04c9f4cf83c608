import shutil
from pathlib import Path

import pytest
from pythonforandroid.graph import get_recipe_order_and_bootstrap
from pythonforandroid.recipe import PyProjectRecipe, Recipe

ARCH = "arm64-v8a"


@pytest.fixture
def recipe(context):
    return Recipe.get_recipe("netcore", context)


def test_the_requirements_resolve(buildozer, context, results):
    wanted = buildozer.config.getlist("app", "requirements")
    order, pure_python, bootstrap = get_recipe_order_and_bootstrap(context, wanted)

    assert bootstrap.name == "sdl2"
    assert {"kivy", "pyjnius", "android", "sqlite3", "sdl2_mixer"} <= set(order)
    assert order.index("python3") < order.index("numpy") < order.index("netcore")
    assert "netcore" not in pure_python  # those are fetched from PyPI
    (results / "pure-python.txt").write_text("\n".join(pure_python))


def test_the_recipe_never_takes_a_wheel_from_an_index(recipe, monkeypatch):
    monkeypatch.setattr(recipe, "lookup_prebuilt", lambda arch: pytest.fail("it asked PyPI"))
    assert isinstance(recipe, PyProjectRecipe)
    assert recipe.url is None
    assert not recipe.check_prebuilt(ARCH)


def test_the_sources_are_staged_afresh_without_host_products(recipe, results):
    staged = Path(recipe.get_build_dir(ARCH))
    stale = staged / "src" / "netcore" / "deleted_since.py"
    stale.parent.mkdir(parents=True)
    stale.touch()

    recipe.prepare_build_dir(ARCH)

    suffixes = {path.suffix for path in staged.rglob("*")}
    assert not stale.exists()
    assert {".py", ".pyx"} <= suffixes
    assert not {".so", ".pyc", ".c"} & suffixes
    shutil.copytree(staged, results / "staged")
