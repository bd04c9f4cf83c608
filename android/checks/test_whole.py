"""What takes minutes: `check-android --quick` leaves these out."""

import os
import shutil
import subprocess
import sys

import pytest


@pytest.mark.parametrize("cpu", ["arm64-v8a", "armeabi-v7a"])
def test_the_recipe_builds_a_whole_wheel(apk, top, cpu):
    (wheel,) = apk.folder.glob(f"**/other_builds/netcore*/{cpu}*/netcore/dist/*-android_*.whl")
    subprocess.run([sys.executable, top / "tools/inspect_wheel.py", wheel], check=True)


def test_the_game_plays_from_the_apk_alone(apk, top, tmp_path):
    """The interpreter starts as python-for-android's start.c starts it."""
    app, trial = tmp_path / "files/app", tmp_path / "trial"
    python = apk.folder.with_name("kivy") / "bin/python"
    apk.unpack("arm64-v8a", app)
    # The trial is compiled beforehand, or -OO would take its `assert`s away too.
    shutil.copytree(top / "tests", trial / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run([python, "-m", "compileall", "-qb", "-d", top, trial], check=True)
    for source in trial.rglob("*.py"):
        source.unlink()
    (trial / "android").symlink_to(top / "android")  # for the list of what is left out

    bundle = app / "_python_bundle"
    path = bundle / "stdlib.zip", bundle / "modules", bundle / "site-packages", trial
    settings = {"PYTHONHOME": app, "PYTHONPATH": ":".join(map(str, path)), "PYTHONOPTIMIZE": "2"}
    command = python, "-S", "-m", "tests.netapp.platform.phone_trial", tmp_path, app / "main.pyc"
    subprocess.run(command, cwd=app, env=os.environ | settings, check=True)


def test_the_kernels_get_the_flags_that_python_would_give_them(apk):
    calls = [call for call in apk.compiler_calls if " -c " in call and "/netcore/" in call]
    assert calls
    assert all(" -DNDEBUG " in call and " -fno-strict-overflow " in call for call in calls)


def test_a_release_is_a_bundle_and_an_apk_for_each_cpu_that_gradle_is_told_to_sign(release):
    out = release.folder / "out"
    assert len(list(out.glob("*-release.aab"))) == 1
    for cpu in "arm64-v8a", "armeabi-v7a":
        (apk,) = out.glob(f"net-*[0-9]-{cpu}-release.apk")
        facts = subprocess.check_output(["aapt2", "dump", "badging", apk], text=True)
        assert f"native-code: '{cpu}'\n" in facts
        assert "debuggable" not in facts
    assert "signingConfig signingConfigs.release" in (release.project / "build.gradle").read_text()
