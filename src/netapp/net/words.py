"""The catalogue of translations for what is said at the board and in its help."""

from netapp.i18n import Catalogue

_own = Catalogue("board")
_, ngettext = _own.gettext, _own.ngettext
