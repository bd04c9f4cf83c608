"""What the arcade says and asks between its boards, and the bar that shows the time running out."""

import math
from collections.abc import Callable

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.pictures.easel import title_of
from netapp.fifteen.modes.arcade import levels, scores
from netapp.fifteen.modes.arcade.levels import Surprise
from netapp.fifteen.modes.arcade.run import Phase, Run
from netapp.fifteen.words import _, count_lives, count_moves, grouped
from netapp.store.clock import as_time
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.widgets.buttons import Action, Button
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row
from netapp.ui.widgets.paint import Rounded
from netapp.ui.widgets.text import Text, paragraph

BADGES = {Surprise.TIME: "clock", Surprise.LIFE: "heart", Surprise.FOG: "fog"}
_RED_SHARE = 0.2  # of the limit; the last seconds are red too, where that is more


def is_running_out(run: Run) -> bool:
    return run.seconds_left <= max(run.limit * _RED_SHARE, levels.LAST_SECONDS)


class TimeBar(Widget):
    """It shrinks to the left. Seconds won are gold, and a pin marks where a surprise is due."""

    def __init__(self, run: Run) -> None:
        super().__init__(size_hint_y=None, height=dp(24))
        self._run, colours = run, theme.colours
        self._track, self._won = Rounded(colours.lines, 4), Rounded(colours.glow, 4)
        self.left, self._pin = Rounded(colours.ink, 4), Rounded(colours.paper, 12)
        self._icon = Icon(BADGES.get(run.surprise, "clock"), 20, colours.server)
        for part in (self._track, self._won, self.left, self._pin):
            self.canvas.add(part)
        self.add_widget(self._icon)
        self.bind(pos=self.refresh, size=self.refresh)

    def refresh(self, *_: object) -> None:
        run, thick = self._run, dp(8)
        left, y = run.seconds_left, self.y + (self.height - thick) / 2
        scale = self.width / (run.limit + run.seconds_won)
        late = is_running_out(run)
        own = left if late else max(left - run.seconds_won, 0)
        self.left.colour.rgba = theme.colours.server if late else theme.colours.ink
        self._track.place(self.x, y, self.width, thick)
        for part, seconds in ((self._won, left * (own < left)), (self.left, own)):
            part.place(self.x, y, seconds and max(seconds * scale, thick), thick * bool(seconds))
        due_in = run.life_lost_in or run.fog_in
        pinned = 0 < due_in < math.inf and run.phase is not Phase.WON
        x = self.x + (left - due_in) * scale if pinned else self.x
        self._pin.place(x - dp(13), self.y, dp(26) * pinned, self.height * pinned)
        self._icon.opacity = float(pinned)
        self._icon.size, self._icon.pos = (dp(20), dp(20)), (round(x - dp(10)), self.y + dp(2))


def tip(run: Run) -> tuple[str, bool]:
    """One line about what is special on the board just now, and whether it is news."""
    tile = run.gift_tile
    if run.foggy:
        return _("Fog! It will lift in a moment"), True
    if 0 < run.fog_in < math.inf:
        near = run.fog_in <= levels.FOG_WARNING
        return _("Fog in {time}").format(time=as_time(math.ceil(run.fog_in))), near
    if run.gift_is_news:
        won = _("{seconds} seconds won!").format(seconds=run.seconds_won)
        return won if run.surprise is Surprise.TIME else _("A life won!"), True
    if tile and run.surprise is Surprise.TIME:
        words = _("Bring {tile} home for {seconds} more seconds")
        return words.format(tile=tile, seconds=run.deal.gift_seconds), False
    if tile:
        words, seconds = _("Bring {tile} home within {time} for a life"), run.life_lost_in
        near = seconds <= levels.LAST_SECONDS
        return words.format(tile=tile, time=as_time(math.ceil(seconds))), near
    if not run.seconds_left:
        return _("The time is gone, but an immortal plays on"), False
    return _("Tiles at home show their piece of the picture"), False


def panel(run: Run, onward: Action) -> Widget | None:
    if run.phase is Phase.PLAYING:
        return None
    if run.phase is Phase.WON:
        return _won(run, onward)
    return _over(run, onward) if run.phase is Phase.OVER else _ready(run, onward)


def _ready(run: Run, onward: Action) -> Widget:
    standing, limit = run.standing, as_time(run.limit)
    if run.phase is Phase.LATE:
        text = _("A new deal, and {limit} again.").format(limit=limit)
        if not standing.immortal:
            text = (
                _("You have {lives} left.").format(lives=count_lives(standing.lives)) + " " + text
            )
        return _card(_("Time is up"), text, "clock", _("Try again"), onward)
    no_use = standing.immortal and run.surprise is Surprise.LIFE
    surprise = Surprise.NONE if no_use else run.surprise
    news = {
        Surprise.NONE: _("The clock starts when the tiles turn over."),
        Surprise.TIME: _("A tile with a clock gives time at home."),
        Surprise.LIFE: _("Be quick, and the tile with a heart gives a life."),
        Surprise.FOG: _("Fog is on its way."),
    }[surprise]
    title = _("Level {level} in {limit}").format(level=standing.level, limit=limit)
    return _card(title, news, BADGES.get(surprise), _("Start"), onward)


def _won(run: Run, onward: Action) -> Widget:
    award, moves = run.award, count_moves(run.history.count)
    left = _("{time} left").format(time=as_time(run.seconds_shown))
    if award.lives:
        left += f" · {count_lives(run.standing.lives)}"
    lines = [
        (left, award.time + award.lives),
        (_("{moves}, shortest {par}").format(moves=moves, par=run.deal.shortest), award.moves),
    ]
    rows = (
        Row(Text(words, 15), Text(f"+{grouped(points)}", 15, bold=True).snug())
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


def confirm(app: NetApp, title: str, text: str, no: str, yes: str, action: Action) -> None:
    buttons = Button(no, app.close_sheet), Button(yes, app.closing_sheet(action), "primary")
    app.sheet(title, paragraph(text), Row(*buttons))


def _card(title: str, text: str, icon: str | None, button: str, action: Action) -> Widget:
    words = Column(Text(title, 20, bold=True), paragraph(text, 15, soft=True), spacing=3)
    colour = theme.colours.glow if icon == "star" else theme.colours.server
    top = Row(words, Icon(icon, 34, colour) if icon else None, padding=(4, 0))
    return Card(top, Button(button, action, "primary"), spacing=10, padding=14)
