"""The Custom screen: any size, tiling, shape, walls and level, and boards from elsewhere."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net.modes.dealer import Dealer, open_new
from netapp.net.modes.pickers import level_picker, shape_picker, tiling_picker
from netapp.net.modes.puzzles import MAX_SIDE, Recipe
from netapp.net.rules import RULES
from netapp.shell import sources
from netapp.store.documents import Document
from netapp.store.slot import Slot
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page
from netapp.ui.widgets.buttons import Button
from netapp.ui.widgets.controls import Slider, Stepper, Switch, group
from netapp.ui.widgets.layout import Column, Row

RECIPE = Document("net/recipe", Recipe.read)
_SLIDER_SIDES = *range(2, 26), *range(30, 51, 5), *range(60, MAX_SIDE + 1, 10)


class CustomScreen(Page):
    two_columns = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self.recipe, self._dealer = RECIPE.read(app.store) or Recipe(), Dealer(app)

    def title(self) -> str:
        return _("Custom board")

    def content(self) -> Iterable[Widget]:
        app, recipe = self.app, self.recipe
        bring = Row(
            Button(_("Paste an ID"), partial(sources.paste, app), icon="paste"),
            Button(_("From a file"), partial(sources.open_file, app), icon="folder"),
        )
        outline = group(
            tiling_picker(recipe.tiling, partial(self._set_and_rebuild, "tiling")),
            shape_picker(recipe, partial(self._set_and_rebuild, "shape")),
        )
        walls = Stepper(
            _("Walls"),
            range(0, 101, 10),
            recipe.walls,
            partial(self._set, "walls"),
            lambda share: f"{share}%" if share else _("none"),
        )
        self._levels = Column(self._level_picker())
        rest = group(
            self._side(_("Width"), "width"),
            self._side(_("Height"), "height"),
            Switch(_("Wrap"), recipe.wrap, partial(self._set, "wrap"), _("Opposite edges join")),
            walls if recipe.tiling == "square" else None,
            self._levels,
        )
        yield self.columns([bring, outline], [rest])

    def footer(self) -> Widget:
        return Button(_("Play"), self._play, "primary")

    def leave(self) -> None:
        self._dealer.rest()

    def _play(self) -> None:
        slot = Slot(self.app.store, f"net/custom/{self.recipe.size}", RULES)
        open_new(self.app, self._dealer, slot, self.recipe.in_reach())

    def _level_picker(self) -> Widget:
        return level_picker(self.recipe, partial(self._set, "level"), with_any=True)

    def _side(self, title: str, name: str) -> Widget:
        def change(side: int) -> None:
            self._set(name, side)
            stepper.show(side)
            slider.show(side)

        sides = self.recipe.sides
        stepper = Stepper(title, sides, getattr(self.recipe, name), change)
        slider = Slider([side for side in _SLIDER_SIDES if side in sides], stepper.value, change)
        return Column(stepper, slider, spacing=-12)

    def _set(self, name: str, value: Any) -> None:
        """Only the levels are made anew: a finger may still be on a slider."""
        self.recipe = replace(self.recipe, **{name: value}).fitted()
        RECIPE.write(self.app.store, asdict(self.recipe))
        self._levels.clear_widgets()
        self._levels.add(self._level_picker())

    def _set_and_rebuild(self, name: str, value: str) -> None:
        self._set(name, value)
        self.rebuild()
