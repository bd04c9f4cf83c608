import os
import sys
import threading

import pytest

from netapp import platform
from netapp.platform import Insets
from tests.netapp.platform.fake_android import NIGHT_YES, RESULT_CANCELED, Document, Intent, Phone

SEND, VIEW = Intent.ACTION_SEND, Intent.ACTION_VIEW


@pytest.fixture
def phone(tmp_path, monkeypatch):
    phone = Phone(tmp_path)
    for name, module in phone.modules().items():
        monkeypatch.setitem(sys.modules, name, module)
    return phone


def pick(phone, picked, document):
    phone.boot().pick_file("Open", *picked.callbacks)
    phone.answer(document)
    return picked.wait()


def join_workers():
    for thread in threading.enumerate():
        if thread.name == "file picker":
            thread.join()


def test_the_launcher_s_variable_chooses_android(phone, monkeypatch):
    expected = type(phone.boot())
    monkeypatch.setenv("ANDROID_ARGUMENT", "/data/user/0/org.netpuzzle.net/files/app")
    device = platform.current.__wrapped__()
    assert isinstance(device, expected)
    assert device.is_phone


def test_saves_are_kept_outside_the_folder_that_an_update_wipes(phone, monkeypatch):
    monkeypatch.setattr("logging.basicConfig", lambda level: None)
    device = phone.boot()
    device.prepare()
    assert device.data_dir() == phone.home / "files" / "saves"
    assert device.data_dir().is_dir()
    assert os.environ["NETCORE_CACHE"] == str(phone.home / "cache" / "tables")


def test_language_and_theme_follow_the_phone(phone):
    device = phone.boot()
    assert (device.language(), device.prefers_dark()) == ("en", False)
    phone.language, phone.night = "ru", NIGHT_YES
    assert (device.language(), device.prefers_dark()) == ("ru", True)


@pytest.mark.parametrize(("seconds", "milliseconds"), [(0.02, 20), (0, 1)])
@pytest.mark.parametrize("api", [24, 25, 26, 36])
def test_vibration(phone, api, seconds, milliseconds):
    phone.api = api
    phone.boot().vibrate(seconds)
    (vibration,) = phone.vibrations
    assert (vibration.milliseconds if api >= 26 else vibration) == milliseconds


def test_sharing_opens_the_share_sheet(phone):
    assert phone.boot().share("2x2:1248", "Поделиться")
    (chooser,) = phone.started
    assert chooser.title == "Поделиться"
    assert chooser.target.action == "android.intent.action.SEND"
    assert chooser.target.type == "text/plain"
    assert chooser.target.extras == {"android.intent.extra.TEXT": "2x2:1248"}


def test_sharing_copies_where_there_is_no_share_sheet(phone):
    phone.has_apps = False
    device, copied = phone.boot(), []
    device.copy = copied.append
    assert not device.share("2x2:1248", "Share")
    assert copied == ["2x2:1248"]


def test_a_picked_document_is_copied_under_its_own_name(phone, picked):
    document = Document("Набор 1.npz", bytes(range(256)) * 20)
    path = pick(phone, picked, document)
    (intent,) = phone.started
    assert intent.action == "android.intent.action.OPEN_DOCUMENT"
    assert (intent.type, intent.categories) == ("*/*", ["android.intent.category.OPENABLE"])
    assert (path.name, path.read_bytes()) == (document.name, document.content)
    assert document.open_handles == 0


def test_copies_do_not_pile_up(phone, picked):
    first = pick(phone, picked, Document("first.npz"))
    second = pick(phone, picked, Document("second.npz"))
    assert list(first.parent.iterdir()) == [second]


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../files/saves/net.db", "net.db"),
        ("..", "file"),
        ("", "file"),
        (None, "file"),
        ("a\0b\n.npz", "ab.npz"),
        ("ж" * 300 + ".npz", "ж" * 56 + ".npz"),
    ],
)
def test_an_odd_name_stays_inside_the_cache(phone, picked, name, safe):
    assert pick(phone, picked, Document(name)) == phone.home / "cache" / "picked" / safe


@pytest.mark.parametrize("fault", ["denied", "crashed", "cut"])
def test_a_document_that_fails_gives_an_error_and_leaves_nothing(phone, picked, fault):
    document = Document("pack.npz", b"the first half", fault)
    error = pick(phone, picked, document)
    assert isinstance(error, OSError)
    assert "could not be read" in str(error)
    assert "\n" not in str(error)
    assert not list(phone.home.rglob("pack.npz"))
    assert document.open_handles == 0


def test_cancelling_and_stray_answers_call_nothing(phone, picked):
    phone.boot().pick_file("Open", *picked.callbacks)
    phone.answer(Document("another's.npz"), request=7)
    phone.answer(None, RESULT_CANCELED)
    phone.answer(Document("late.npz"))
    join_workers()
    assert picked.posted.empty()


def test_a_picture_is_shared_with_the_right_to_read_it_and_no_other(phone):
    device = phone.boot()
    for name in "old.png", "day 1.png":
        assert device.share_picture(b"png", name, "My time", "Share")
    send, address = phone.started[-1].target, "content://org.netpuzzle.net.pictures/day%201.png"
    assert send.extras == {Intent.EXTRA_TEXT: "My time", Intent.EXTRA_STREAM: address}
    assert (send.type, send.flags) == ("image/png", Intent.FLAG_GRANT_READ_URI_PERMISSION)
    assert [path.name for path in phone.home.glob("cache/shared/*")] == ["day 1.png"]


@pytest.mark.parametrize("fault", ["", "denied", "crashed", "cut"])
def test_a_file_is_saved_where_the_player_chooses_or_the_failure_is_told(phone, picked, fault):
    content, document = bytes(range(256)) * 999, Document("mine.sqlite", fault=fault)
    phone.boot().save_file("Export", "net.sqlite", content, *picked.callbacks)
    assert phone.started[0].extras == {Intent.EXTRA_TITLE: "net.sqlite"}
    phone.answer(document)
    if fault:
        assert isinstance(picked.wait(), OSError)
    else:
        assert (picked.wait(), document.content) == ("mine.sqlite", content)
    assert document.open_handles == 0


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize(
    ("intent", "arrives"),
    [
        (Intent(SEND, "text/plain", text="2x2:1248"), "2x2:1248"),
        (Intent(SEND, "text/plain", text="link", attached=Document("icon.png")), "link"),
        (Intent(SEND, "text/plain", attached=Document("list.txt", b"list")), b"list"),
        (Intent(SEND, "application/zip", text="Look!", attached=Document("p", b"pack")), b"pack"),
        (Intent(VIEW, "application/octet-stream", data=Document("a.sav", b"save")), b"save"),
    ],
)
def test_what_another_app_sends_arrives(phone, picked, running, intent, arrives):
    if not running:
        phone.intent = intent
    phone.boot().receive(*picked.callbacks)
    if running:
        phone.send(intent)
    source = picked.wait()
    assert (source if isinstance(source, str) else source.read_bytes()) == arrives


def test_a_start_from_the_recent_apps_does_not_open_an_old_share_again(phone, picked):
    phone.intent = Intent(SEND, text="2x2:1248", flags=Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY)
    phone.boot().receive(*picked.callbacks)
    phone.send(Intent(SEND))
    join_workers()
    assert picked.posted.empty()


@pytest.mark.parametrize(
    ("document", "says"),
    [
        (Document("netapp.sqlite", scheme="file"), "not the file itself"),
        (Document("endless.npz", bytes(3 << 20)), "larger than 1 MB"),
    ],
)
def test_a_path_or_an_endless_file_from_another_app_is_refused(phone, picked, document, says):
    phone.boot().receive(*picked.callbacks)
    sys.modules["netapp.platform.android"].MAX_MEGABYTES = 1  # each boot imports it afresh
    phone.send(Intent(VIEW, data=document))
    assert says in str(picked.wait())
    assert not list(phone.home.rglob(document.name))


def test_a_phone_without_a_picker_gives_an_error(phone, picked):
    phone.has_apps = False
    phone.boot().pick_file("Open", *picked.callbacks)
    (error,) = picked.outcomes
    assert "did not open" in str(error)


@pytest.mark.parametrize(
    ("api", "cutout", "expected"),
    [
        (24, None, Insets()),
        (28, None, Insets()),
        (28, (90, 1, 2, 3), Insets(90, 1, 90, 3)),
        (30, None, Insets(0, 60, 0, 40)),
        (36, (5, 0, 90, 0), Insets(90, 60, 90, 40)),
    ],
)
def test_insets(phone, api, cutout, expected):
    phone.api, phone.cutout, phone.bars = api, cutout, (0, 60, 0, 40)
    device = phone.boot()
    assert device.insets() == expected
    phone.attached = False
    assert device.insets() == Insets()


@pytest.mark.parametrize(("api", "expected"), [(28, Insets()), (29, Insets(30, 24, 31, 32))])
def test_swipe_edges(phone, api, expected):
    phone.api, phone.swipe_edges = api, (30, 24, 31, 32)
    assert phone.boot().swipe_edges() == expected


def test_leaving_keeps_the_app_alive_in_the_background(phone):
    assert phone.boot().leave()
    assert phone.in_background
