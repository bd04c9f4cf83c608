"""The list of packs: the starter pack, and the files that were opened before."""

from collections.abc import Iterator
from functools import cache, partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

import netcore
from netapp import theme
from netapp.i18n import _
from netapp.packs.opening import open_pack
from netapp.packs.parts import Thumbnail, tally, title_of
from netapp.packs.shelf import STARTER, Progress, Shelf
from netapp.screens.page import Page
from netapp.screens.reasons import pick_file
from netapp.widgets.buttons import Button, IconButton, Pressable
from netapp.widgets.layout import CARD_RADIUS, Column, Row, as_card
from netapp.widgets.progress import Bar
from netapp.widgets.text import Text, paragraph


@cache
def _starter() -> netcore.Pack:
    return netcore.load(STARTER)


class PacksScreen(Page):
    def title(self) -> str:
        return _("Packs")

    def content(self) -> Iterator[Widget]:
        shelf, records = Shelf(self.app.store), self.app.records.solved_boards()
        yield self._starter_card(shelf.progress_of(_starter(), STARTER), records)
        files = [progress for progress in shelf.all() if progress.path]
        for progress in files:
            remove = IconButton("close", partial(self._ask_to_forget, progress), _("Remove"))
            remove.icon.colour.rgba = theme.colours.soft
            yield self._card(progress, records, None, remove)
        if not files:
            note = _("Have a pack of your own, or a list of game IDs? Open it, and it stays here.")
            yield Column(paragraph(note, 15, soft=True, align="center"), padding=(16, 12))

    def footer(self) -> Widget:
        pick = partial(pick_file, self.app, partial(open_pack, self.app))
        return Button(_("Open a pack file"), pick, icon="folder")

    def _starter_card(self, progress: Progress, records: set[str]) -> Widget:
        due = progress.next_unsolved(records, progress.place)
        solution = _starter().verdict(-1).solution if due is None else None
        picture = Thumbnail(netcore.Position(_starter()[-1 if due is None else due], solution))
        picture.size_hint_x, picture.width = None, dp(80)
        picture.pos_hint = {"center_y": 0.5}
        return self._card(progress, records, picture, None, _("From easy 5×5 to hard wrapping"))

    def _card(
        self,
        progress: Progress,
        records: set[str],
        lead: Widget | None,
        end: Widget | None,
        about: str = "",
    ) -> Widget:
        solved, title = len(progress.solved(records)), title_of(progress)
        lines = Column(
            Text(title, 18, bold=True),
            paragraph(about, 14, soft=True) if about else None,
            Column(Bar(solved / progress.count), padding=(0, 6, 0, 2)),
            Text(tally(solved, progress.count), 14, theme.colours.soft),
            spacing=2,
        )
        action = partial(open_pack, self.app, progress.file, progress.title)
        padding = (14 if lead else 18, 14, 4 if end else 18, 14)
        face = Pressable(
            action, lead, lines, name=title, spacing=14, padding=padding, radius=CARD_RADIUS
        )
        card = Row(face, end, spacing=0, padding=(0, 0, 4 if end else 0, 0))
        as_card(card)
        return card

    def _ask_to_forget(self, progress: Progress) -> None:
        def forget() -> None:
            Shelf(self.app.store).forget(progress)
            self.rebuild()

        self.app.sheet(
            _("Remove this pack from the list?"),
            paragraph(_("Your file and your records stay as they are.")),
            Button(_("Remove"), self.app.closing_sheet(forget), "primary"),
            Button(_("Cancel"), self.app.close_sheet),
        )
