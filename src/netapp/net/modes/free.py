"""Free play: a size, a level, a tiling and wrap. Each such choice keeps a game of its own."""

import threading
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _
from netapp.net import names
from netapp.net.modes.bests import TableScreen
from netapp.net.modes.dealer import Dealer, dealt_screen, open_new
from netapp.net.modes.pickers import board_card, level_picker, tiling_picker
from netapp.net.modes.puzzles import ANY, Recipe
from netapp.net.rules import RULES, NetState
from netapp.store.clock import as_time
from netapp.store.documents import Document
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.buttons import Button, IconButton
from netapp.ui.widgets.controls import Choice, Switch, group
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import Text

SIDES = 5, 7, 9, 11, 15, 25


@dataclass(frozen=True)
class Choices:
    side: int = 7
    level: str = "easy"
    tiling: str = "square"
    wrap: bool = False

    def __post_init__(self) -> None:
        named = self.level in netcore.LEVELS and self.tiling in netcore.TILINGS
        if not (named and self.side in SIDES and isinstance(self.wrap, bool)):
            raise ValueError(f"{self} cannot be chosen")

    @property
    def recipe(self) -> Recipe:
        """The level stays as it was chosen, for the next size that can reach it."""
        return Recipe.about(self.side, self.tiling, wrap=self.wrap, level=self.level).in_reach()


CHOICES = Document("net/free", lambda stored: Choices(**stored))


def remembered(app: NetApp) -> Choices:
    return CHOICES.read(app.store) or Choices()


def choose(app: NetApp, **changes: Any) -> Choices:
    choices = replace(remembered(app), **changes)
    CHOICES.write(app.store, asdict(choices))
    return choices


def slot_of(app: NetApp, recipe: Recipe) -> Slot[NetState]:
    return Slot(app.store, f"net/free/{recipe.size}/{recipe.level}", RULES)


def open_side(app: NetApp, side: int) -> None:
    """With the other choices as they are remembered."""
    _resume_or_deal(app, Dealer(app), choose(app, side=side).recipe)


def _resume_or_deal(app: NetApp, dealer: Dealer, recipe: Recipe) -> None:
    slot = slot_of(app, recipe)
    if slot.in_play:
        app.open(dealt_screen(app, slot, recipe))
    else:
        open_new(app, dealer, slot, recipe)


def _example(recipe: Recipe, cancel: threading.Event) -> NetState:
    """A solved board of any level, to show what the choices come to."""
    pack = replace(recipe, level=ANY).generate(seed=0, cancel=cancel)
    return NetState(netcore.Position(pack[0], pack.verdict(0).solution))


class FreePlay(Page):
    two_columns = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self.choices, self._dealer = remembered(app), Dealer(app)
        self.previewed: NetState | None = None
        self._drawing = Task()

    def title(self) -> str:
        return _("Free play")

    def actions(self) -> Iterable[Widget]:
        category = self.choices.recipe.category(self.choices.recipe.level)
        return [
            IconButton(
                "records", partial(self.app.open, TableScreen(self.app, category)), _("Records")
            )
        ]

    def content(self) -> Iterable[Widget]:
        choices, recipe = self.choices, self.choices.recipe
        best = self.app.records.table(recipe.category(recipe.level)).best
        best_time = names.best_time(best.seconds) if best else ""
        facts = () if self.app.navigator.tall else (names.size_name(recipe.topology), best_time)
        summary = Text(" · ".join(filter(None, facts)), 15, theme.colours.soft, align="right")
        sides = Choice({side: str(side) for side in SIDES}, choices.side, self._setter("side"))
        title = Row(Text(_("Size")).snug(), summary, padding=(8, 0))
        size = Column(title, sides, spacing=8, padding=(8, 12))
        wrap = Switch(_("Wrap"), choices.wrap, self._setter("wrap"), _("Opposite edges join"))
        board = group(size, level_picker(recipe, self._setter("level")))
        tiling = group(tiling_picker(choices.tiling, self._setter("tiling")), wrap)
        if self.app.navigator.tall:
            yield self.columns([self._preview(recipe, best_time)], [board, tiling])
        else:
            yield self.columns([board], [tiling])

    def footer(self) -> Widget:
        app, recipe = self.app, self.choices.recipe
        slot, play = slot_of(app, recipe), partial(_resume_or_deal, app, self._dealer, recipe)
        if not (slot.in_play and slot.game.started):
            return Button(_("Play"), play, "primary")
        time = f" · {as_time(slot.game.clock.seconds)}" if app.settings.show_clock else ""
        new = Button(_("New board"), partial(open_new, app, self._dealer, slot, recipe))
        resume = Button(_("Continue") + time, play, "primary")
        resume.name, resume.size_hint_x = _("Continue"), 1.4
        return Row(new, resume, spacing=8)

    def enter(self) -> None:
        self._dealer.prepare(self.choices.recipe)

    def leave(self) -> None:
        self._dealer.rest()
        self._drawing.cancel()

    def _preview(self, recipe: Recipe, best_time: str) -> Widget:
        """The game that is under way, or an example. The last one stays until that is made."""

        def show(state: NetState | None) -> None:
            self.previewed, title = state, names.tiling_name(recipe.tiling)
            holder.clear_widgets()
            holder.add(board_card(self.app, state, title, facts, best_time))

        holder, slot = Column(), slot_of(self.app, recipe)
        facts = [names.size_name(recipe.topology), names.level_name(recipe.level)]
        facts += [_("wraps")] * recipe.wrap
        if slot.in_play and slot.game.started:
            self._drawing.cancel()
            show(slot.game.state)
        else:
            self._drawing.start(partial(_example, recipe), show)
            show(self.previewed)
        return holder

    def _setter(self, name: str) -> partial[None]:
        return partial(self._set, name)

    def _set(self, name: str, value: object) -> None:
        self.choices = choose(self.app, **{name: value})
        self._dealer.prepare(self.choices.recipe)
        self.rebuild()
