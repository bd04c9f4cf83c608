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


@pytest.mark.parametrize(("size", "language", "shade"), LOOKS)
def test_nothing_is_clipped_overlapping_or_too_small(launch, size, language, shade):
    d = launch(size=size, language=language, theme=shade, reduced_motion=True)
    d.draws = False
    faults = {scene: d.faults() for tour in (ways, scenes) for scene in tour(d)}
    assert len(faults) >= 30
    assert {scene: found for scene, found in faults.items() if found} == {}


def luminance(colour):
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("palette", [theme.LIGHT, theme.DARK])
def test_text_has_contrast(palette):
    on_both = [(text, ground) for text in ("ink", "soft", "hint") for ground in ("paper", "card")]
    for pair in *on_both, ("server", "card"):
        dark, light = sorted(luminance(getattr(palette, name)) for name in pair)
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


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


@pytest.mark.parametrize("look", [look for pair in looks.LOOKS.values() for look in pair])
def test_cables_and_signs_are_plain_to_see_in_every_look(look):
    for name in "case_off", "tiny_off", "case_on", "alarm", "hint", "reason", "mark", "what_if":
        dark, light = sorted(map(luminance, (getattr(look, name), look.ground)))
        assert (light + 0.05) / (dark + 0.05) >= 3, name
