"""What build-apk refuses, and the verdicts of start-on-device."""

import os
import subprocess

import pytest

STARTED = "I python  : INFO:kivy:Base: Start application main loop"
# It answers with a log and a process, and the process is gone after the command in $FATAL.
ADB = """#!/bin/sh
case "$*" in
"$FATAL") touch "$0.dead" ;;
"logcat -d") echo "$LOG" ;;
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


def test_a_missing_part_of_the_sdk_is_named(top, sdk):
    (sdk / "platform-tools").rmdir()
    refusal = run(top / "android/build-apk", "--check-sdk", ANDROID_HOME=sdk)
    assert refusal.stderr.endswith("sdkmanager 'platform-tools'\n")


@pytest.mark.parametrize(
    ("log", "fatal", "says"),
    [
        (STARTED, "", "The game starts"),
        ("I python  : Initializing", "", "did not get to its first screen"),
        (f"{STARTED}\nI python  : Traceback (most recent", "", "raised an error at: start"),
        (STARTED, "shell input keyevent KEYCODE_BACK", "died at: back"),
        (STARTED, "shell cmd window user-rotation lock 1", "died at: landscape"),
    ],
)
def test_the_verdict_on_a_device(top, tmp_path, log, fatal, says):
    for name, text in ("adb", ADB), ("sleep", "#!/bin/sh\n"):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    script, path = top / "android/start-on-device", f"{tmp_path}:{os.environ['PATH']}"
    verdict = run(script, __file__, tmp_path / "out", PATH=path, LOG=log, FATAL=fatal)
    assert says in verdict.stdout + verdict.stderr
    assert verdict.returncode == (says != "The game starts")
