"""Every screen at every size, the palettes, and the catalogues."""

import gettext
import re

import pytest

from netapp import i18n
from netapp.net.board import looks
from netapp.ui import theme
from tests.netapp.scenes import scenes, ways
from tools import catalogues

# Themes change no measure, so each size has one of them. Russian is the longer language.
LOOKS = [
    ((360, 640), "ru", "light"),
    ((360, 640), "en", "dark"),
    ((412, 915), "ru", "dark"),
    ((740, 360), "ru", "light"),
    ((1280, 800), "en", "dark"),
]


@pytest.mark.parametrize(("size", "language", "light"), LOOKS)
def test_nothing_is_clipped_overlapping_or_too_small(launch, size, language, light):
    d = launch(size=size, language=language, theme=light, reduced_motion=True)
    d.draws = False
    faults = {scene: d.faults() for tour in (ways, scenes) for scene in tour(d)}
    assert len(faults) >= 30
    assert {scene: found for scene, found in faults.items() if found} == {}


def luminance(colour):
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.fixture(params=[False, True], ids=["light", "dark"])
def shade(request, monkeypatch):
    monkeypatch.setattr(theme, "is_dark", request.param)


@pytest.mark.usefixtures("shade")
def test_text_has_contrast_in_every_palette():
    on_both = [(text, ground) for text in ("ink", "soft", "hint") for ground in ("paper", "card")]
    for hue in None, *range(360):
        for palette in theme.palette(hue), theme.night(hue or 0):
            for pair in *on_both, ("server", "card"), ("what_if", "card"):
                assert contrast(*(getattr(palette, name) for name in pair)) >= 4.5, (hue, pair)


@pytest.mark.parametrize("domain", catalogues.DOMAINS)
def test_every_message_is_in_the_compiled_russian_catalogue(domain):
    written = catalogues.read(domain)
    compiled = gettext.translation(domain, i18n.LOCALE, ["ru"])
    for message in list(catalogues.messages(domain))[1:]:
        entry = written.get(message.id)
        assert entry, f"run tools/catalogues.py for {message.id!r}"
        if message.pluralizable:
            original, forms = message.id[1], list(entry.string)
            assert [compiled.ngettext(*message.id, n) for n in (21, 3, 11)] == forms
        else:
            original, forms = message.id, [entry.string]
            assert compiled.gettext(original) == entry.string
        for form in forms:
            assert form, original
            assert set(re.findall(r"{.*?}", form)) == set(re.findall(r"{.*?}", original)), form


@pytest.mark.usefixtures("shade")
def test_cables_and_signs_are_plain_to_see_in_every_palette():
    for hue in None, *range(360):
        look = looks.look_of(hue)
        for name in "rim", "ink", "red", "alarm", "hint", "settled", "mark", "what_if":
            assert contrast(getattr(look, name), look.ground) >= 3, (hue, name)
        assert contrast(look.hatch, look.ground) >= 1.5, hue
        for name in "near", "far", "screen":
            assert contrast(getattr(look, name), theme.night(hue or looks.SAND).card) >= 3, hue
