"""The Custom screen: any size, wrap, walls and grade, and boards from elsewhere."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.app import NetApp
from netapp.i18n import _
from netapp.net import names, opening
from netapp.net.opening import GRADES, MAX_MADE_SIDE, Recipe
from netapp.net.painter import picture
from netapp.net.rules import RULES
from netapp.play.clock import as_time
from netapp.play.documents import Document
from netapp.play.slot import Slot, unfinished
from netapp.screens.page import Page
from netapp.widgets.buttons import Action, Button, Entry
from netapp.widgets.controls import Choice, Stepper, Switch, group
from netapp.widgets.layout import Column, Row
from netapp.widgets.slider import Slider
from netapp.widgets.text import heading

_RECIPE = Document("net/recipe", Recipe.stored)
_SIDES = range(2, MAX_MADE_SIDE + 1)
_SLIDER_SIDES = *range(2, 26), *range(30, 51, 5), *range(60, MAX_MADE_SIDE + 1, 10)
_LISTED = 5


class CustomScreen(Page):
    def __init__(self, app: NetApp, paste: Action, open_file: Action) -> None:
        super().__init__(app)
        self._paste, self._open_file = paste, open_file
        self.recipe = _RECIPE.read(app.store) or Recipe()

    def title(self) -> str:
        return _("Custom board")

    def build(self) -> Widget:
        self.widest = 900 if self._side_by_side else Page.widest
        return super().build()

    @property
    def _side_by_side(self) -> bool:
        """On a phone that lies on its side, one column would hide half of the choices."""
        navigator = self.app.navigator
        return navigator.wide and not navigator.tall and navigator.width >= dp(740)

    def content(self) -> Iterable[Widget | None]:
        recipe, grades = self.recipe, {grade: names.grade_name(grade) for grade in GRADES}
        bring = Row(
            Button(_("Paste an ID"), self._paste, icon="paste"),
            Button(_("From a file"), self._open_file, icon="folder"),
        )
        sides = group(self._side(_("Width"), "width"), self._side(_("Height"), "height"))
        kind = group(
            Switch(_("Wrap"), recipe.wrap, partial(self._set, "wrap"), _("Opposite edges join")),
            Stepper(
                _("Walls"),
                range(0, 101, 10),
                recipe.walls,
                partial(self._set, "walls"),
                lambda share: f"{share}%" if share else _("none"),
            ),
            Choice(grades, recipe.grade, partial(self._set, "grade"), _("Grade")),
        )
        if self._side_by_side:
            kind.pos_hint = {"top": 1}
            yield Row(Column(bring, sides), kind)
        else:
            yield from (bring, sides, kind)
        if entries := list(self._unfinished()):
            yield Row(heading(_("Unfinished")), padding=(4, 10, 4, 0))
            yield from entries

    def footer(self) -> Widget:
        return Button(_("Play"), lambda: opening.open_custom(self.app, self.recipe), "primary")

    def _side(self, title: str, name: str) -> Widget:
        def change(side: int) -> None:
            self._set(name, side)
            stepper.show(side)
            slider.show(side)

        stepper = Stepper(title, _SIDES, getattr(self.recipe, name), change)
        slider = Slider(_SLIDER_SIDES, stepper.value, change)
        return Column(stepper, slider, spacing=-12)

    def _set(self, name: str, value: Any) -> None:
        self.recipe = replace(self.recipe, **{name: value})
        _RECIPE.write(self.app.store, asdict(self.recipe))

    def _unfinished(self) -> Iterable[Widget]:
        store = self.app.store
        keys = [unfinished(store, f"net/{kind}/*")[:_LISTED] for kind in ("custom", "board")]
        for slot in (Slot(store, key, RULES) for some in keys for key in some):
            if slot.in_play:
                game = slot.game
                title = names.category_name(game.category) or ""
                facts = f"{as_time(game.clock.seconds)} · {names.turns(game.history.count)}"
                resume = partial(opening.resume, self.app, slot)
                yield Entry(title, resume, facts, lead=picture(game.state, 56))
