"""What the arcade says and asks between its boards, and the bar that shows the time running out."""

import math
from collections.abc import Callable

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.pictures.easel import title_of
from netapp.fifteen.modes.arcade import levels, scores
from netapp.fifteen.modes.arcade.levels import Surprise
from netapp.fifteen.modes.arcade.run import Run
from netapp.fifteen.modes.arcade.saved import Phase
from netapp.fifteen.words import _, count_lives, count_moves
from netapp.i18n import number
from netapp.store.clock import as_time
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.widgets.buttons import Action, Button
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row
from netapp.ui.widgets.paint import Rounded
from netapp.ui.widgets.text import Text, paragraph

BADGES = {Surprise.TIME: "clock", Surprise.LIFE: "heart"}
_RED_SHARE = 0.2  # of the limit; the last seconds are red too, where that is more


def is_running_out(run: Run) -> bool:
    return run.seconds_left <= max(run.terms.limit * _RED_SHARE, levels.LAST_SECONDS)


class TimeBar(Widget):
    """It shrinks to the left. Seconds that were won are gold."""

    def __init__(self, run: Run) -> None:
        super().__init__(size_hint_y=None, height=dp(8))
        self._run, colours = run, theme.colours
        self._track, self._won = Rounded(colours.hatch, 4), Rounded(colours.glow, 4)
        self.left = Rounded(colours.ink, 4)
        for part in (self._track, self._won, self.left):
            self.canvas.add(part)
        self.bind(pos=self.refresh, size=self.refresh)

    def refresh(self, *_: object) -> None:
        run, thick = self._run, self.height
        if run.slot.empty:  # the run has been closed, and its screen is going
            return
        left, late = run.seconds_left, is_running_out(run)
        scale = self.width / (run.terms.limit + run.seconds_won)
        own = left if late else max(left - run.seconds_won, 0)
        self.left.colour.rgba = theme.colours.server if late else theme.colours.ink
        self._track.place(*self.pos, *self.size)
        for part, seconds in ((self._won, left if own < left else 0), (self.left, own)):
            part.place(*self.pos, *((max(seconds * scale, thick), thick) if seconds else (0, 0)))


def news(run: Run) -> str:
    """One line about what is special on the board just now, if anything is."""
    terms = run.terms
    if run.surprise is Surprise.FOG:
        return _("Fog! It will lift in a moment")
    if tile := run.gift_tile:
        words = _("Bring {tile} home in {time} to win a life")
        if run.surprise is Surprise.TIME:
            words = _("Bring {tile} home in {time} to win {seconds} s")
        time = as_time(math.ceil(terms.until - run.clock.seconds))
        return words.format(tile=tile, time=time, seconds=terms.gift_seconds)
    return ""


def tip(run: Run) -> str:
    if not run.seconds_left:
        return _("The time is gone, but an immortal plays on")
    if run.terms.gift_taken:
        won = _("{seconds} seconds won!").format(seconds=run.seconds_won)
        return won if run.seconds_won else _("A life won!")
    return _("Tiles at home show their piece of the picture")


def panel(run: Run, onward: Action) -> Widget | None:
    if run.phase is Phase.PLAYING:
        return None
    if run.phase is Phase.WON:
        return _won(run, onward)
    return _over(run, onward) if run.phase is Phase.OVER else _ready(run, onward)


def _ready(run: Run, onward: Action) -> Widget:
    standing, limit = run.standing, as_time(run.terms.limit)
    if run.phase is Phase.LATE:
        text = _("A new deal, and {limit} again.").format(limit=limit)
        if not standing.immortal:
            text = (
                _("You have {lives} left.").format(lives=count_lives(standing.lives)) + " " + text
            )
        return _card(_("Time is up"), text, "clock", _("Try again"), onward)
    title = _("Level {level} in {limit}").format(level=standing.level, limit=limit)
    return _card(title, _("The clock starts when the tiles turn over."), None, _("Start"), onward)


def _won(run: Run, onward: Action) -> Widget:
    award, moves = run.terms.award, count_moves(run.history.count)
    left = _("{time} left").format(time=as_time(run.seconds_shown))
    if award.lives:
        left += f" · {count_lives(run.standing.lives)}"
    lines = [
        (left, award.time + award.lives),
        (_("{moves}, shortest {par}").format(moves=moves, par=run.terms.shortest), award.moves),
    ]
    rows = (
        Row(Text(words, 15), Text(f"+{number(points)}", 15, bold=True).snug())
        for words, points in lines
    )
    words = Column(
        Text(title_of(run.standing.level), 20, bold=True), *rows, spacing=2, padding=(4, 0)
    )
    button = Button(_("Finish") if run.completed else _("Next level"), onward, "primary")
    return Card(words, button, spacing=10, padding=14)


def _over(run: Run, onward: Action) -> Widget:
    title = _("The run is over")
    if run.completed:
        title = _("All twelve done!") if run.standing.first_level == 1 else _("The last is done!")
    if run.standing.immortal and run.place():
        text = _("Sign the table of immortals, where everyone wins.")
        return _card(title, text, "star", _("Enter your name"), onward)
    if place := run.place():
        text = _("That is place {place} in the high scores.").format(place=place)
        return _card(title, text, "star", _("Enter your name"), onward)
    text = _("No high score this time.") if run.ranked else _("A practice run, so not ranked.")
    return _card(title, text, None, _("Done"), onward)


def ask_name(app: NetApp, then: Callable[[str], object]) -> None:
    from netapp.ui.widgets.field import Field

    def sign() -> None:
        name = scores.tidy_name(field.text)
        app.close_sheet()
        app.change(player_name=name)
        then(name or _("Player"))

    known = scores.tidy_name(app.settings.player_name)
    field = Field(known, sign, placeholder=_("Player"), limit=scores.LONGEST_NAME)
    app.sheet(_("Your name"), field, Button(_("Save"), sign, "primary"))
    field.focus()


def _card(title: str, text: str, icon: str | None, button: str, action: Action) -> Widget:
    words = Column(Text(title, 20, bold=True), paragraph(text, 15, soft=True), spacing=3)
    colour = theme.colours.glow if icon == "star" else theme.colours.server
    top = Row(words, Icon(icon, 34, colour) if icon else None, padding=(4, 0))
    return Card(top, Button(button, action, "primary"), spacing=10, padding=14)
