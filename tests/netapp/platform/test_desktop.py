import os
import subprocess
import sys

import pytest

from netapp import platform
from netapp.platform import Insets, PickerMissingError, desktop, dialogs
from netapp.platform.desktop import Desktop
from tests.system import needs


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes a Linux desktop on which the only programs are those that the test writes."""
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", "utf-8")
        (tmp_path / name).chmod(0o755)

    return write


def python(code, **variables):
    environment = {**os.environ, "PYTHONUTF8": "1", **variables}
    command = [sys.executable, "-c", f"import sys\nfrom netapp import platform\n{code}"]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_a_desktop_is_no_phone():
    device = platform.current()
    device.vibrate()
    assert (device.is_phone, device.insets(), device.leave()) == (False, Insets(), False)
    assert platform.ICON.read_bytes().startswith(b"\x89PNG")


def test_the_data_folder_is_made_in_a_bare_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    folder = Desktop().data_dir()
    assert folder.is_dir()
    assert folder.is_relative_to(tmp_path)


def test_netapp_home_overrides_the_data_folder_even_if_it_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("NETAPP_HOME", str(tmp_path / "a file" / "saves"))
    assert Desktop().data_dir() == tmp_path / "a file" / "saves"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ru:en"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "de_DE@euro"}, "de"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "POSIX"}, "en"),
        ({}, "en"),
    ],
)
def test_language(program, monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert Desktop().language() == language


@pytest.mark.parametrize(
    ("gsettings", "gtk_theme", "dark"),
    [("prefer-dark", "", True), ("default", "", False), ("", "", False), ("", "Yaru:dark", True)],
)
def test_theme(program, monkeypatch, gsettings, gtk_theme, dark):
    monkeypatch.setattr(desktop, "_system_theme", desktop._system_theme.__wrapped__)
    monkeypatch.setenv("GTK_THEME", gtk_theme)
    if gsettings:
        program("gsettings", f"echo \"'{gsettings}'\"")
    assert Desktop().prefers_dark() is dark


def test_the_chosen_file_arrives(program, picked):
    program("zenity", 'echo "/packs/${2#--title=} .npz"')
    Desktop().pick_file("Набор $HOME", *picked.callbacks)
    assert str(picked.wait()) == "/packs/Набор $HOME .npz"


def test_cancelling_opens_no_other_dialog(program):
    program("zenity", "exit 1")
    program("kdialog", "echo /second")
    assert dialogs.choose_file("Open") is None


def test_kde_gets_its_own_dialog_and_a_broken_one_gives_way(program, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    program("zenity", "echo /gnome")
    program("kdialog", "echo /kde")
    assert dialogs.choose_file("Open").name == "kde"
    program("kdialog", "exit 127")
    assert dialogs.choose_file("Open").name == "gnome"


def test_no_dialog_at_all_is_an_error_that_says_what_to_install(program, picked):
    Desktop().pick_file("Open", *picked.callbacks)
    error = picked.wait()
    assert isinstance(error, PickerMissingError)
    assert "zenity" in str(error)


def test_without_kivy_it_gives_the_command_that_installs_it():
    result = python("sys.modules['kivy'] = None\nplatform.current().prepare()")
    assert result.returncode == 1
    assert result.stderr.endswith('-m pip install ".[app]"\n')


def test_without_a_screen_it_says_so():
    blank = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "KIVY_WINDOW"), "")
    result = python("sys.platform = 'linux'\nplatform.current().prepare()", **blank)
    assert (result.returncode, result.stderr) == (1, desktop.NO_SCREEN + "\n")


@pytest.mark.screen
@needs("libGL", "libEGL_mesa", "libmtdev")
def test_sharing_copies_and_kivy_keeps_quiet(tmp_path):
    code = """
device = platform.current()
device.prepare()
from kivy.core.window import Window
print(repr(device.paste()), device.share('2x2:1248 ж', 'Share'), device.paste())
"""
    result = python(code, SDL_VIDEODRIVER="offscreen", HOME=str(tmp_path), DISPLAY="")
    assert result.stdout == "'' False 2x2:1248 ж\n"
    assert "Cutbuffer" not in result.stderr
    assert not (tmp_path / ".kivy").exists()
