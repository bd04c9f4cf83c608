"""What build-apk refuses, and the verdicts of start-on-device."""

import os
import subprocess
import tarfile
from zipfile import ZipFile

import pytest

STARTED = "I python  : INFO:kivy:Base: Start application main loop"
# It answers with a log and a process. The process is gone after the command in $FATAL, and does
# not hear of one that matches $LOST.
ADB = """#!/bin/sh
case "$*" in
"$FATAL") touch "$0.dead" ;;
$LOST) ;;
*SEND*) echo "I python  : Screens: Home > NetScreen" >>"$0.log" ;;
*KEYCODE_BACK) echo "I python  : Screens: Home" >>"$0.log" ;;
"logcat -d") echo "$LOG"; echo "I python  : Screens: Home"; cat "$0.log" 2>/dev/null || true ;;
"shell pidof org.netpuzzle.net") [ ! -e "$0.dead" ] && echo 4242 ;;
esac
"""


def run(*command, **settings):
    inherited = {name: value for name, value in os.environ.items() if "P4A_" not in name}
    return subprocess.run(command, env=inherited | settings, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("mode", "folder", "says"),
    [
        ("release", "work", "P4A_RELEASE_KEYSTORE is not set"),
        ("debug", "my work", "no spaces"),
        ("debug", "w" * 110, "at most 110 characters"),
    ],
)
def test_a_build_that_could_not_finish_is_refused_at_once(top, sdk, mode, folder, says):
    script, work = top / "android/build-apk", sdk.with_name(folder)
    refusal = run(script, mode, ANDROID_HOME=sdk, BUILDOZER_BUILD_DIR=work)
    assert (refusal.returncode, work.exists()) == (1, False)
    assert says in refusal.stderr


@pytest.mark.parametrize("version", ["1.1", "1.1.0rc1", "1.100.0", "1.02.0", "v1.1.0", "1.1.0.1"])
def test_a_version_that_android_would_misorder_is_refused(top, version):
    script = top / "android/build-apk"
    assert "three plain numbers" in run(script, "--version", version).stderr
    assert run(script, "--version", "10.0.99").stdout == "10.0.99\n"


@pytest.mark.parametrize(("mebibytes", "status"), [(39, 0), (40, 1)])
def test_a_bundle_that_unpacks_to_too_much_is_refused(top, tmp_path, mebibytes, status):
    (tmp_path / "module").write_bytes(bytes(mebibytes << 20))
    with tarfile.open(tmp_path / "bundle", "w:gz", compresslevel=1) as bundle:
        bundle.add(tmp_path / "module")
    with ZipFile(tmp_path / "net.apk", "w") as apk:
        apk.write(tmp_path / "bundle", "lib/arm64-v8a/libpybundle.so")
    verdict = run(top / "android/check-size", tmp_path / "net.apk")
    assert (verdict.returncode, f"{mebibytes}.0 MiB in 1 files" in verdict.stdout) == (status, True)


def test_a_missing_part_of_the_sdk_is_named(top, sdk):
    (sdk / "platform-tools").rmdir()
    refusal = run(top / "android/build-apk", "--check-sdk", ANDROID_HOME=sdk)
    assert refusal.stderr.endswith("sdkmanager 'platform-tools'\n")


@pytest.mark.parametrize(
    ("log", "mishap", "says"),
    [
        (STARTED, {}, "The game starts"),
        ("I python  : Initializing", {}, "did not get to its first screen"),
        (f"{STARTED}\nI python  : Traceback (most recent", {}, "raised an error at: start"),
        (STARTED, {"LOST": "*SEND*"}, "the shared board did not open"),
        (STARTED, {"LOST": "*KEYCODE_BACK"}, "Back did not lead"),
        (STARTED, {"FATAL": "shell input keyevent KEYCODE_BACK"}, "died at: back"),
        (STARTED, {"FATAL": "shell cmd window user-rotation lock 1"}, "died at: landscape"),
    ],
)
def test_the_verdict_on_a_device(top, tmp_path, log, mishap, says):
    for name, text in ("adb", ADB), ("sleep", "#!/bin/sh\n"):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    script, path = top / "android/start-on-device", f"{tmp_path}:{os.environ['PATH']}"
    verdict = run(script, __file__, tmp_path / "out", PATH=path, LOG=log, **mishap)
    assert says in verdict.stdout + verdict.stderr
    assert verdict.returncode == (says != "The game starts")
