"""The records of classic play, a table for each size that has been solved."""

from collections.abc import Mapping

from netapp.fifteen.entries import chosen_slot
from netapp.fifteen.rules import BROUGHT, SLOTS, USUAL_SIZES, spaced
from netapp.fifteen.words import _
from netapp.screens.records import RecordsScreen


class FifteenRecords(RecordsScreen):
    def categories(self) -> Mapping[str, str]:
        played = {name for name in self.app.records.categories() if name.startswith(SLOTS)}
        usual = {SLOTS + size for size in (*USUAL_SIZES, chosen_slot(self.app)[0])}
        ordered = sorted(played | usual, key=lambda name: (len(name), name))
        names = {name: spaced(name.removeprefix(SLOTS)) for name in ordered}
        return names | ({BROUGHT: _("Your own")} if BROUGHT in played else {})

    def count_name(self) -> str:
        return _("moves / shortest")

    def title(self) -> str:
        return _("Fifteen: records")
