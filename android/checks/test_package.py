"""What the build has put into the APK."""

import subprocess
import tomllib
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

NAMESPACE = "{http://schemas.android.com/apk/res/android}"


@pytest.fixture
def manifest(apk):
    return ElementTree.parse(apk.project / "src/main/AndroidManifest.xml").getroot()


@pytest.fixture
def project(top):
    return tomllib.loads((top / "pyproject.toml").read_text("utf-8"))["project"]


def test_android_reads_our_name_version_and_one_permission(apk, project):
    facts = subprocess.check_output(["aapt2", "dump", "badging", apk.product], text=True)
    assert "package: name='org.netpuzzle.net'" in facts
    assert f"versionName='{project['version']}'" in facts
    assert "native-code: 'arm64-v8a' 'armeabi-v7a'" in facts
    asked = [line for line in facts.splitlines() if line.startswith("uses-permission")]
    assert asked == ["uses-permission: name='android.permission.VIBRATE'"]


def test_back_arrives_as_a_key(manifest):
    assert manifest.find("application").get(NAMESPACE + "enableOnBackInvokedCallback") == "false"


def test_the_screen_turns_without_a_restart(manifest, installed):
    activity = manifest.find("application/activity")
    assert activity.get(NAMESPACE + "screenOrientation") == "fullUser"
    assert {"orientation", "screenSize"} <= {*activity.get(NAMESPACE + "configChanges").split("|")}
    ways = "KIVY_ORIENTATION=Portrait LandscapeLeft PortraitUpsideDown LandscapeRight"
    assert ways in (installed / "p4a_env_vars.txt").read_text()


def test_the_pictures_are_of_the_types_that_android_is_told(apk):
    resources = apk.project / "src/main/res"
    icons = [icon.read_bytes()[:4] for icon in resources.glob("mipmap/*.png")]
    assert icons == [b"\x89PNG"] * 3
    assert (resources / "drawable/presplash.jpg").read_bytes().startswith(b"\xff\xd8")


def test_there_is_bytecode_alone_and_one_entry_point(installed):
    assert {path.name for path in installed.iterdir()} == {
        "main.pyc",
        "sitecustomize.pyc",
        "p4a_env_vars.txt",
        "_python_bundle",
    }
    assert not list(installed.rglob("*.py"))


def test_every_dependency_is_there_as_pure_python(installed, project):
    packages = installed / "_python_bundle/site-packages"
    wheels = {
        canonicalize_name(wheel.parent.name.partition("-")[0]): wheel.read_text()
        for wheel in packages.glob("*.dist-info/WHEEL")
    }
    wheels.pop("netcore", None)
    needed = [*project["dependencies"], *project["optional-dependencies"]["app"], "filetype"]
    names = {canonicalize_name(Requirement(line).name) for line in needed}
    assert names - {"numpy", "kivy"} <= set(wheels)
    assert [name for name, tags in wheels.items() if "-none-any" not in tags] == []


def test_no_file_of_the_game_is_left_out(installed, top):
    """python-for-android drops files by their names and folders, and says nothing."""
    packages = installed / "_python_bundle/site-packages"
    for_building = {".pyx", ".pxd", ".pxi", ".h", ".c", ".po", ".pot", ".so", ".pyc", ""}
    wanted = [
        path.relative_to(top / "src").with_suffix(".pyc" if path.suffix == ".py" else path.suffix)
        for package in ("netcore", "netapp")
        for path in (top / "src" / package).rglob("*")
        if path.suffix not in for_building
    ]
    assert len(wanted) > 100
    assert [path for path in wanted if not (packages / path).exists()] == []
