import runpy
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import jinja2
import pytest

NAMESPACE = "{http://schemas.android.com/apk/res/android}"


class CommandReachedError(Exception):
    """Stops buildozer where it would run python-for-android."""


@pytest.fixture
def options(buildozer, monkeypatch):
    """The command line that buildozer makes of the spec, as python-for-android reads it."""
    target = buildozer.target

    def stop(command, **_):
        raise CommandReachedError(command)

    monkeypatch.setattr(target, "_p4a", stop)
    target.build_mode = "debug"
    Path(target.get_dist_dir("net")).mkdir(parents=True)
    with pytest.raises(CommandReachedError) as reached:
        target.build_package()

    monkeypatch.setenv("P4A_BUILD_IS_RUNNING_UNITTESTS", "1")
    packer = runpy.run_path(f"{target.p4a_dir}/pythonforandroid/bootstraps/common/build/build.py")
    parser = packer["create_argument_parser"]
    parser.__globals__["get_bootstrap_name"] = lambda: "sdl2"
    options, _ = parser().parse_known_args(reached.value.args[0])
    options.permissions = packer["parse_permissions"](options.permissions)
    options.add_activity = options.add_activity or []
    return options


@pytest.fixture
def manifest(buildozer, options):
    target = buildozer.target
    templates = Path(target.p4a_dir, "pythonforandroid/bootstraps/_sdl_common/build/templates")
    template = jinja2.Template((templates / "AndroidManifest.tmpl.xml").read_text())
    return ElementTree.fromstring(template.render(args=options, android_api=target.android_api))


def test_vibration_is_the_only_permission(manifest):
    asked = [element.get(NAMESPACE + "name") for element in manifest.iter("uses-permission")]
    assert asked == ["android.permission.VIBRATE"]


def test_back_arrives_as_a_key(manifest):
    assert manifest.find("application").get(NAMESPACE + "enableOnBackInvokedCallback") == "false"


def test_the_screen_turns_without_a_restart(manifest, options):
    activity = manifest.find("application/activity")
    assert activity.get(NAMESPACE + "screenOrientation") == "fullUser"
    assert {"orientation", "screenSize"} <= set(
        activity.get(NAMESPACE + "configChanges").split("|")
    )
    assert len(options.orientation) == 4
    assert options.display_cutout == "shortEdges"


def test_the_version_is_the_project_s(manifest):
    project = tomllib.loads(Path("../pyproject.toml").read_text("utf-8"))["project"]
    assert manifest.get(NAMESPACE + "versionName") == project["version"]


def test_the_pictures_are_of_the_types_that_android_is_told(options):
    for icon in (options.icon, options.icon_fg, options.icon_bg):
        assert Path(icon).read_bytes().startswith(b"\x89PNG")
    assert Path(options.presplash).read_bytes().startswith(b"\xff\xd8")


def test_the_entry_point_is_all_that_is_copied(buildozer):
    buildozer._copy_application_sources()
    assert [path.name for path in Path(buildozer.app_dir).iterdir()] == ["main.py"]
    assert "--ignore-setup-py" in buildozer.target.extra_p4a_args
