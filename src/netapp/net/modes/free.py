"""Free play: a board of any size, level and tiling. Each such setup keeps a game of its own."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net import names
from netapp.net.modes.bests import TableScreen
from netapp.net.modes.dealer import Dealer, dealt_screen, open_new
from netapp.net.modes.pickers import level_picker, shape_picker, tiling_picker
from netapp.net.modes.puzzles import MAX_SIDE, Setup
from netapp.net.rules import RULES, NetState
from netapp.store.clock import as_time
from netapp.store.documents import Document, checked
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, link
from netapp.ui.widgets.buttons import Action, Button, Entry, IconButton
from netapp.ui.widgets.controls import Choice, Slider, Stepper, Switch, group
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import Text

Outline = tuple[int, int]  # squares across and down; other tilings come as near to it as they can
OUTLINES = (5, 5), (7, 7), (9, 9), (5, 8), (7, 11), (9, 14)  # classic, and then upright
_SLIDER_SIDES = *range(2, 26), *range(30, 51, 5), *range(60, MAX_SIDE + 1, 10)


def _from_a_side(choices: dict[str, Any]) -> dict[str, Any]:
    """Version 1 of the document had one side, for a board with the outline of a square."""
    side = checked(choices.pop("side", 7), int, 2, 25)
    return asdict(Setup.about((side, side), **choices))


SETUP = Document("net/free", Setup.read, [_from_a_side])


def remembered(app: NetApp) -> Setup:
    """Its level is as it was chosen, even if its size cannot reach that."""
    return SETUP.read(app.store) or Setup(level="easy")


def choose(app: NetApp, outline: Outline | None = None, **changes: Any) -> Setup:
    """Changes the remembered setup. One of the `OUTLINES` is kept on a change of tiling."""
    before = remembered(app)
    setup = replace(before, **changes)
    if outline := outline or ("tiling" in changes and _outline_of(before)) or None:
        sized = Setup.about(outline, setup.tiling)
        setup = replace(setup, width=sized.width, height=sized.height)
    SETUP.write(app.store, asdict(setup.fitted()))
    return setup.fitted()


def outline_name(outline: Outline) -> str:
    return "{} × {}".format(*outline)


def facts(setup: Setup) -> str:
    """All but its size."""
    words = [names.level_name(setup.level), names.tiling_name(setup.tiling).lower()]
    return " · ".join(words + _extras(setup))


def slot_of(app: NetApp, setup: Setup) -> Slot[NetState]:
    return app.saves.slot(setup.category(setup.level).replace("net/", "net/free/"), RULES)


def open_outline(app: NetApp, outline: Outline) -> None:
    """Plays that size, with the other choices as they are remembered."""
    _resume_or_deal(app, Dealer(app), choose(app, outline).in_reach())


def _outline_of(setup: Setup) -> Outline | None:
    sizes = {outline: Setup.about(outline, setup.tiling) for outline in OUTLINES}
    sides = setup.width, setup.height
    return next((name for name, one in sizes.items() if (one.width, one.height) == sides), None)


def _extras(setup: Setup) -> list[str]:
    extras = {
        _("wraps"): setup.wrap,
        names.shape_name(setup.shape).lower(): setup.shape,
        _("walls"): setup.walls,
    }
    return [name for name, chosen in extras.items() if chosen]


def _resume_or_deal(app: NetApp, dealer: Dealer, setup: Setup) -> None:
    slot = slot_of(app, setup)
    if slot.in_play:
        app.open(dealt_screen(app, slot, setup))
    else:
        open_new(app, dealer, slot, setup)


class FreePlay(Page):
    two_columns = True

    def __init__(self, app: NetApp, paste: Action, open_file: Action) -> None:
        super().__init__(app)
        self._paste, self._open_file = paste, open_file
        self.setup, self._dealer = remembered(app), Dealer(app)
        self._unfolded = False

    def title(self) -> str:
        return _("Free play")

    def actions(self) -> Iterable[Widget]:
        return [IconButton("records", self._show_records, _("Records"))]

    def content(self) -> Iterable[Widget]:
        app, setup = self.app, self.setup
        self._size_and_level = Column(self._size_and_level_card())
        arrow = Icon("minus" if self._unfolded else "plus", 20, theme.colours.soft)
        extras = " · ".join(_extras(setup)) or _("Wrap, shapes, walls and any size")
        more = Entry(_("More choices"), self._fold, extras, end=arrow, card=False)
        tiling = tiling_picker(setup.tiling, partial(self._set, "tiling"))
        rest = group(tiling, more, *(self._rarer_choices() if self._unfolded else ()))
        packs = link("list", _("Packs"), _("Boards that others made"), partial(app.visit, "packs"))
        bring = Row(
            Button(_("Paste an ID"), self._paste, icon="paste"),
            Button(_("From a file"), self._open_file, icon="folder"),
        )
        if self.side_by_side:
            yield self.columns([self._size_and_level, packs, bring], [rest])
        else:
            yield from (self._size_and_level, rest, packs, bring)

    def footer(self) -> Widget:
        self._buttons = Column(self._play_buttons())
        return self._buttons

    def enter(self) -> None:
        self._dealer.prepare(self.setup.in_reach())

    def leave(self) -> None:
        self._dealer.rest()

    def _size_and_level_card(self) -> Widget:
        setup = self.setup.in_reach()
        best = self.app.records.table(setup.category(setup.level)).best
        figures = [names.size_name(setup.topology), names.best_time(best.seconds) if best else ""]
        summary = Text(" · ".join(filter(None, figures)), 15, theme.colours.soft, align="right")
        options: dict[Outline | None, str] = {one: outline_name(one) for one in OUTLINES}
        outlines = Choice(options, _outline_of(setup), partial(self._set, "outline"))
        title = Row(Text(_("Size")).snug(), summary, padding=(8, 0))
        size = Column(title, outlines, spacing=8, padding=(8, 12))
        return group(size, level_picker(self.setup, partial(self._set, "level")))

    def _rarer_choices(self) -> Iterable[Widget]:
        setup = self.setup
        yield Switch(_("Wrap"), setup.wrap, partial(self._set, "wrap"), _("Opposite edges join"))
        yield shape_picker(setup, partial(self._set, "shape"))
        yield self._side(_("Width"), "width")
        yield self._side(_("Height"), "height")
        if setup.tiling == "square":
            yield Stepper(
                _("Walls"),
                range(0, 101, 10),
                setup.walls,
                partial(self._set, "walls"),
                lambda share: f"{share}%" if share else _("none"),
            )

    def _side(self, title: str, name: str) -> Widget:
        def change(side: int) -> None:
            """The page is not built anew, because a finger may still be on the slider."""
            self.setup = choose(self.app, None, **{name: side})
            stepper.show(side)
            slider.show(side)
            for holder, part in (
                (self._size_and_level, self._size_and_level_card()),
                (self._buttons, self._play_buttons()),
            ):
                holder.clear_widgets()
                holder.add(part)

        sides = self.setup.sides
        stepper = Stepper(title, sides, getattr(self.setup, name), change)
        slider = Slider([side for side in _SLIDER_SIDES if side in sides], stepper.value, change)
        return Column(stepper, slider, spacing=-12)

    def _play_buttons(self) -> Widget:
        app, setup = self.app, self.setup.in_reach()
        slot, play = slot_of(app, setup), partial(_resume_or_deal, app, self._dealer, setup)
        if not (slot.in_play and slot.game.started):
            return Button(_("Play"), play, "primary")
        time = f" · {as_time(slot.game.clock.seconds)}" if app.settings.show_clock else ""
        new = Button(_("New board"), partial(open_new, app, self._dealer, slot, setup))
        resume = Button(_("Continue") + time, play, "primary")
        resume.name, resume.size_hint_x = _("Continue"), 1.4
        return Row(new, resume, spacing=8)

    def _show_records(self) -> None:
        setup = self.setup.in_reach()
        self.app.open(TableScreen(self.app, setup.category(setup.level)))

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self.rebuild()

    def _set(self, name: str, value: Any) -> None:
        self.setup = choose(self.app, **{name: value})
        self._dealer.prepare(self.setup.in_reach())
        self.rebuild()
