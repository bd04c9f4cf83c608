"""These run in buildozer's own environment, through `make check-android`, with no SDK."""

import os
from pathlib import Path

import pytest
from buildozer import Buildozer
from pythonforandroid.build import Context
from pythonforandroid.recipe import Recipe

ANDROID = Path(__file__).parents[1]


@pytest.fixture
def buildozer(tmp_path, monkeypatch):
    monkeypatch.chdir(ANDROID)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("BUILDOZER_BUILD_DIR", str(tmp_path / "build"))
    monkeypatch.setenv("BUILDOZER_BIN_DIR", str(tmp_path / "bin"))
    buildozer = Buildozer("buildozer.spec")
    buildozer.set_target("android")
    return buildozer


@pytest.fixture
def context(buildozer, tmp_path):
    context = Context()
    context.setup_dirs(str(tmp_path / "p4a"))
    context.local_recipes = buildozer.target.get_local_recipes_dir()
    context.ndk_api = int(buildozer.target.android_minapi)
    context.recipe_build_order = []
    Recipe.recipes = {}  # each remembers the context that loaded it
    return context


@pytest.fixture
def results():
    """Where the checks leave what tools/check-android goes on with."""
    return Path(os.environ["ANDROID_CHECK_RESULTS"])
