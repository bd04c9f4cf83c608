"""The privacy policy, and the credits for all that the APK carries."""

from collections.abc import Iterable

from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _
from netapp.ui.screens.page import Page, section, table

# Each work, its authors and its licence. android/checks holds this list to what is really built.
WORKS = [
    ("Python", "Python Software Foundation", "PSF License"),
    ("Kivy, pyjnius, python-for-android", "Kivy Team and other contributors", "MIT"),
    ("NumPy", "NumPy Developers", "BSD 3-Clause"),
    ("Cython", "Cython developers", "Apache 2.0"),
    ("SDL2, SDL2_image, SDL2_mixer, SDL2_ttf", "Sam Lantinga", "zlib"),
    ("FreeType", "The FreeType Project, freetype.org", "FreeType License"),
    ("HarfBuzz", "Behdad Esfahbod and others", "MIT"),
    ("libtess2", "Silicon Graphics, Mikko Mononen", "SGI Free Software B 2.0"),
    ("libwebp", "Google", "BSD 3-Clause"),
    ("stb, dr_libs", "Sean Barrett, David Reid", "public domain"),
    ("SQLite3", "D. Richard Hipp", "public domain"),
    ("OpenSSL", "The OpenSSL Project Authors", "Apache 2.0"),
    ("libffi", "Anthony Green, Red Hat and others", "MIT"),
    ("libc++", "LLVM Project", "Apache 2.0 with LLVM Exceptions"),
    ("JTar", "Kamran Zafar", "Apache 2.0"),
    ("filetype", "Tomás Aparicio", "MIT"),
    ("six", "Benjamin Peterson", "MIT"),
    ("webencodings", "Simon Sapin", "BSD 3-Clause"),
    ("Roboto", "Google", "Apache 2.0"),
]


class Credits(Page):
    def title(self) -> str:
        return _("Privacy and credits")

    def content(self) -> Iterable[Widget]:
        yield section(
            _("Privacy"),
            _(
                "Net collects nothing. It has no accounts, adverts or analytics, and it never "
                "uses the network."
            ),
            _(
                "Your games, records and settings stay on this device. They leave it only when "
                "you export or share them, or in the system’s own backup if you have that on."
            ),
        )
        ours = _("Net is free software, under the MIT licence. It is built on the works below.")
        yield section(f"Net {netcore.__version__}", ours)
        rows = ((work, f"{authors}\n{licence}") for work, authors, licence in WORKS)
        yield table(_("Credits"), *rows)
