"""Every Java class and member that the game uses, against the declarations of API 36.

pyjnius finds classes by strings. With those rewritten as names, mypy can check each call.
"""

import re
import subprocess
import sys

# What python-for-android adds to Android's own API.
LAUNCHER = """
import android.app, android.content, typing
class PythonActivity(android.app.Activity):
    mActivity: typing.ClassVar[PythonActivity]
class JavaException(Exception): ...
def bind(
    on_activity_result: typing.Callable[[int, int, android.content.Intent], None] = ...,
    on_new_intent: typing.Callable[[android.content.Intent], None] = ...,
) -> None: ...
"""


def with_names(source):
    packages = set()

    def name(java_class):
        package = java_class.rpartition(".")[0].replace("org.kivy.android", "launcher")
        packages.add(package)
        return f"{package}.{java_class.rpartition('.')[2].replace('$', '.')}"

    source = re.sub(r'autoclass\("(.+?)"\)', lambda call: name(call[1]), source)
    source = re.sub(r'cast\("(.+?)"', lambda call: f"cast({name(call[1])}", source)
    source = source.replace("from android.activity import", "from launcher import")
    imports = (
        f"from launcher import JavaException; from typing import cast; import {', '.join(packages)}"
    )
    return re.sub("from jnius import .*", imports, source)


def test_every_java_call_is_in_api_36(top, tmp_path):
    source = (top / "src/netapp/platform/android.py").read_text("utf-8")
    (tmp_path / "calls.py").write_text(with_names(source), "utf-8")
    (tmp_path / "launcher.pyi").write_text(LAUNCHER)
    for stubs in (top / "build/android/check/stubs").glob("*-stubs"):
        (tmp_path / stubs.name.removesuffix("-stubs")).symlink_to(stubs)
    (tmp_path / "mypy.ini").write_text(
        f"[mypy]\nmypy_path = {top / 'src'}\nignore_errors = True\n"
        "[mypy-calls]\nignore_errors = False\nstrict_optional = False\n"  # the stubs guess at nulls
        "disallow_any_expr = True\ndisallow_any_unimported = True\n"
    )
    command = (
        sys.executable,
        "-m",
        "mypy",
        "--cache-dir",
        top / "build/android/check/mypy",
        "calls.py",
    )
    verdict = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr


def test_the_launcher_has_what_we_take_from_it(top):
    p4a = top / "build/android/p4a/pythonforandroid"
    activity = p4a / "bootstraps/sdl2/build/src/main/java/org/kivy/android/PythonActivity.java"
    assert "public static PythonActivity mActivity" in activity.read_text()
    events = (p4a / "recipes/android/src/android/activity.py").read_text()
    assert all(f"'{event}'" in events for event in ("on_activity_result", "on_new_intent"))
