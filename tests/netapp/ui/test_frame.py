"""What all screens share: routes, text fields, and text that cannot be drawn."""

import os
import weakref

import pytest

import netcore


def test_every_route_opens_a_screen(launch):
    d = launch(reduced_motion=True)
    d.draws = False
    for route in d.app.routes:
        d.app.visit(route, *(["loop"] if route == "drill" else []))
        d.frames()
        assert len(d.app.navigator.stack) == 2, route
        assert d.texts(), route
        d.key("escape")


def test_a_text_field_gets_backspace_the_arrows_and_enter(launch):
    d = launch()
    from netapp.ui.widgets.field import Field

    entered = []
    field = Field("", lambda: entered.append(field.text))
    d.app.sheet("Name", field)
    field.focus()
    d.wait(lambda: d.app.navigator.typing)
    d.type("abcd")
    d.key("backspace", "left", "left")
    d.type("x")
    d.key("f1", "enter")
    assert entered == ["axbc"]
    assert len(d.app.root_window.children) == 1
    d.key("escape")
    assert d.app.navigator.sheet is None


def test_a_file_whose_name_is_not_utf8_opens_and_stays_listed(launch, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.txt")
    path.write_text("\n".join(board.id for board in netcore.generate(4, 3, seed=1)))
    d = launch(str(path))
    d.wait(lambda: d.shows("Play board 1"))
    d.restart()
    d.app.visit("packs")
    d.frames()
    d.press(path.stem)
    d.wait(lambda: d.shows("Play board 1"))
    path.unlink()
    d.key("escape")
    d.press(path.stem)
    d.wait(lambda: d.shows("There is no file"))


def test_any_text_can_be_drawn(launch):
    d = launch()
    d.app.notice("a\ud800\0b", "c\udfff\0d")
    d.app.toast("\ud800")
    assert d.faults() == []


def test_a_toast_goes_with_its_screen(launch):
    d = launch()
    d.app.toast("A tip")
    assert d.shows("A tip")
    d.app.visit("settings")
    assert not d.shows("A tip")


def test_a_screen_that_is_left_frees_its_pictures_at_once(launch):
    from netapp.ui.widgets.layout import Picture

    d = launch()
    pictures = d.widgets(Picture)  # these keep the old screen from being collected
    textures = [weakref.ref(picture.canvas.children[-1].texture) for picture in pictures]
    d.app.visit("settings")
    d.frames()
    assert [texture() for texture in textures] == [None] * 3


@pytest.mark.parametrize("size", [(360, 640), (915, 412)])
def test_a_toast_hides_whole_texts_of_the_header_and_nothing_else(play, size):
    from netapp.i18n import _
    from netapp.ui.widgets.text import Text

    d = play(size=size, language="ru")
    d.app.toast(_("Stroke across a side: once for a cable, again for none"))
    d.frames()
    toast, bar = d.app.navigator.toast, d.screen.frame.bar
    under = [text for text in d.widgets(Text) if text.text and toast.collide_widget(text)]
    assert bar.title in under
    for text in under:
        assert text in bar.walk(restrict=True)
        assert toast.collide_point(*text.pos)
        assert toast.collide_point(text.right, text.top)
