"""tools/check-android runs these. They run the real build, on a stand-in for the Android SDK."""

import os
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import pytest

TOP = Path(__file__).parents[2]
STAND_INS = Path(__file__).with_name("stand_ins")
TOOLS = TOP / "build/android/check"
P4A = TOP / "build/android/p4a/pythonforandroid"
CPUS = ("arm64-v8a", "armeabi-v7a")
STORAGE = f"android/platform/build-{'_'.join(CPUS)}"


@dataclass
class Build:
    folder: Path

    @property
    def project(self):
        """What Gradle is given."""
        return self.folder / STORAGE / "dists/net"

    @property
    def product(self):
        (product,) = (self.folder / "out").iterdir()
        return product

    @property
    def log(self):
        return (self.folder / "log.txt").read_text()

    @property
    def compiler_calls(self):
        (calls,) = self.folder.glob("stand-in/ndk/*/toolchains/llvm/prebuilt/*/bin/clang.calls")
        return calls.read_text().splitlines()

    def unpack(self, cpu, folder):
        """As the app does at its first start."""
        with ZipFile(self.product) as apk:
            for name in "assets/private.tar", f"lib/{cpu}/libpybundle.so":
                with apk.open(name) as member, tarfile.open(fileobj=member) as archive:
                    archive.extractall(folder, filter="data")


def program(path, line):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)


def make_sdk(sdk):
    parts = subprocess.check_output([TOP / "android/build-apk", "--list-sdk"], text=True).split()
    folders = {part.partition(";")[0]: sdk / part.replace(";", "/") for part in parts}
    for folder in folders.values():
        folder.mkdir(parents=True)
    api = folders["platforms"].name.removeprefix("android-")
    program(folders["cmdline-tools"] / "bin/avdmanager", f"echo ' API level: {api}'")
    program(folders["build-tools"] / "aidl", "exit 1")  # as it does without arguments
    ndk = folders["ndk"]
    (ndk / "source.properties").write_text(f"Pkg.Revision = {ndk.name}\n")
    llvm = ndk / "toolchains/llvm/prebuilt/linux-x86_64/bin"
    program(llvm / "llvm-strip", "true")
    (llvm / "clang").symlink_to(STAND_INS / "clang")
    for name in "javac", "keytool":
        program(sdk / "jdk/bin" / name, "true")
    (sdk / "jdk/bin/java").symlink_to(STAND_INS / "java")


def build(mode, depth, **settings):
    folder = TOOLS / mode
    shutil.rmtree(folder, ignore_errors=True)
    make_sdk(folder / "stand-in")
    recipes = folder / STORAGE / "recipes"  # looked in after our own recipes, and before theirs
    recipes.mkdir(parents=True)
    for real in (P4A / "recipes").glob("*/__init__.py"):
        (recipes / real.parent.name).symlink_to(STAND_INS / "recipe")
    settings |= {
        "ANDROID_HOME": folder / "stand-in",
        "JAVA_HOME": folder / "stand-in/jdk",
        "BUILDOZER_BUILD_DIR": folder,
        "BUILDOZER_BIN_DIR": folder / "out",
        "CHECK_TOOLS": TOOLS,
        "CHECK_DEPTH": depth,
    }
    log = folder / "log.txt"
    with log.open("w") as output:
        command = TOP / "android/build-apk", mode
        done = subprocess.run(command, env=os.environ | settings, stdout=output, stderr=output)
    if done.returncode:
        story = log.read_text().partition("# ENVIRONMENT:")[0]
        pytest.fail(f"The build stopped. From {log}:\n{story[-4000:]}", pytrace=False)
    return Build(folder)


@pytest.fixture(scope="session")
def apk():
    return build("debug", os.environ["CHECK_DEPTH"])


@pytest.fixture(scope="session")
def release():
    secrets = {f"P4A_RELEASE_{name}": "stand-in" for name in ("KEYALIAS", "KEYALIAS_PASSWD")}
    secrets |= {"P4A_RELEASE_KEYSTORE": __file__, "P4A_RELEASE_KEYSTORE_PASSWD": "stand-in"}
    return build("release", "quick", **secrets)


@pytest.fixture(scope="session", params=CPUS)
def installed(apk, request):
    """The app's folder on a phone with that CPU."""
    apk.unpack(request.param, apk.folder / request.param)
    return apk.folder / request.param


@pytest.fixture
def sdk(tmp_path):
    make_sdk(tmp_path / "sdk")
    return tmp_path / "sdk"


@pytest.fixture(scope="session")
def top():
    return TOP
