"""What the build has put into the APK."""

import re
import subprocess
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from netapp.store.store import FILE_NAME
from tests.netapp.platform.left_out import NOT_ON_A_PHONE, is_left_out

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


def test_the_android_recipe_is_really_built_with_a_cython_that_is_held(apk, installed, top):
    assert (installed / "_python_bundle/site-packages/android/_android.so").exists()
    (constraints,) = {call.split()[0] for call in apk.compiler_calls if " -c " in call}
    held = (top / "android/constraints.txt").read_text()
    assert Path(constraints.removeprefix("PIP_CONSTRAINT=")).read_text() == held


def test_no_wheel_is_sought_under_the_name_of_a_recipe(apk):
    assert re.findall(r"pip\S* install (?:android|netcore)\b", apk.log) == []


def test_both_kinds_of_backup_take_the_store_and_nothing_else(apk, manifest):
    application, lists = manifest.find("application"), []
    assert application.get(NAMESPACE + "allowBackup") == "true"
    for attribute in "fullBackupContent", "dataExtractionRules":
        name = application.get(NAMESPACE + attribute).removeprefix("@")
        rules = ElementTree.parse(apk.project / f"src/main/res/{name}.xml").getroot()
        lists += rules.findall("cloud-backup") + rules.findall("device-transfer") or [rules]
    store = [("include", "file", f"saves/{FILE_NAME}{end}") for end in ("", "-wal")]
    found = [[(rule.tag, rule.get("domain"), rule.get("path")) for rule in one] for one in lists]
    assert found == [store] * 3


def test_files_and_text_come_to_the_one_running_game(manifest):
    activity = manifest.find("application/activity")
    assert activity.get(NAMESPACE + "launchMode") == "singleTask"
    types = {
        one.find("action").get(NAMESPACE + "name").rpartition(".")[2]: {
            data.get(NAMESPACE + "mimeType") for data in one.findall("data")
        }
        for one in activity.findall("intent-filter")
    }
    assert {"application/octet-stream", "text/plain"} <= types["VIEW"] & types["SEND"]


def test_a_shared_picture_is_open_only_to_the_app_that_is_given_it(apk, manifest):
    provider = manifest.find("application/provider")
    assert provider.get(NAMESPACE + "authorities") == "org.netpuzzle.net.pictures"
    assert provider.get(NAMESPACE + "exported") == "false"
    (folder,) = re.findall(r"srcDir '(/.*?)'", (apk.project / "build.gradle").read_text())
    assert Path(folder, provider.get(NAMESPACE + "name").replace(".", "/") + ".java").exists()


def test_the_icon_has_a_monochrome_layer(apk):
    command = "aapt2", "dump", "xmltree", "--file", "res/mipmap-anydpi-v33/icon.xml", apk.product
    assert "E: monochrome" in subprocess.check_output(command, text=True)


def test_everything_that_is_built_or_installed_has_its_credit(apk, installed, top):
    credits = (top / "src/netapp/shell/credits.py").read_text("utf-8").lower()
    recipes = re.findall(r"'(\w+)'", re.search("Recipe build order is (.*)", apk.log)[1])
    wheels = installed.glob("_python_bundle/site-packages/*.dist-info")
    carried = {*recipes, *(wheel.name.partition("-")[0].lower() for wheel in wheels)}
    carried -= {"hostpython3", "setuptools", "netcore"}  # two tools, and ourselves
    assert [name for name in carried if name.replace("python3", "python") not in credits] == []


def test_the_screen_turns_without_a_restart(manifest, installed):
    activity = manifest.find("application/activity")
    assert activity.get(NAMESPACE + "screenOrientation") == "fullUser"
    assert {"orientation", "screenSize"} <= {*activity.get(NAMESPACE + "configChanges").split("|")}
    ways = "KIVY_ORIENTATION=Portrait LandscapeLeft PortraitUpsideDown LandscapeRight"
    assert ways in (installed / "p4a_env_vars.txt").read_text()


def test_the_pictures_are_of_the_types_that_android_is_told(apk):
    resources = apk.project / "src/main/res"
    icons = [icon.read_bytes()[:4] for icon in resources.glob("mipmap/*.png")]
    assert icons == [b"\x89PNG"] * 4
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
    for built_here in "netcore", "android":
        wheels.pop(built_here, None)
    needed = [*project["dependencies"], *project["optional-dependencies"]["app"], "filetype"]
    names = {canonicalize_name(Requirement(line).name) for line in needed}
    assert names - set(wheels) == {"numpy", "kivy", *NOT_ON_A_PHONE}
    assert [name for name, tags in wheels.items() if "-none-any" not in tags] == []


def test_no_file_of_the_game_is_left_out(installed, top):
    """python-for-android drops files by their names and folders, and says nothing."""
    packages = installed / "_python_bundle/site-packages"
    for_building = {".pyx", ".pxd", ".pxi", ".h", ".c", ".po", ".pot", ".so", ".pyc", ""}
    wanted = [
        path.relative_to(top / "src").with_suffix(".pyc" if path.suffix == ".py" else path.suffix)
        for package in ("netcore", "netapp")
        for path in (top / "src" / package).rglob("*")
        if path.suffix not in for_building and not is_left_out(path.relative_to(top / "src"))
    ]
    assert len(wanted) > 100
    assert [path for path in wanted if not (packages / path).exists()] == []
