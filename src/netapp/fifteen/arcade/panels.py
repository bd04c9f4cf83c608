"""What the arcade says between its boards, and the bar that shows the time running out."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.fifteen import icons
from netapp.fifteen.arcade import levels
from netapp.fifteen.arcade.levels import Surprise
from netapp.fifteen.arcade.run import Phase, Run
from netapp.fifteen.pictures.album import title_of
from netapp.fifteen.words import _, count_lives, count_moves, grouped
from netapp.play.clock import as_time
from netapp.widgets.buttons import Action, Button
from netapp.widgets.icons import Glyph, Icon
from netapp.widgets.layout import Card, Column, Row
from netapp.widgets.paint import Rounded, backdrop
from netapp.widgets.text import Text, paragraph

BADGES = {Surprise.TIME: icons.CLOCK, Surprise.LIFE: icons.HEART, Surprise.FOG: icons.FOG}


class TimeBar(Widget):
    def __init__(self) -> None:
        super().__init__(size_hint_y=None, height=dp(7))
        self._share = 1.0
        backdrop(self, theme.colours.lines, 4)
        self._left = Rounded(theme.colours.server, 4)
        self.canvas.add(self._left)
        self.bind(pos=self._follow, size=self._follow)

    def show(self, share: float) -> None:
        self._share = min(share, 1)
        self._follow()

    def _follow(self, *_: object) -> None:
        self._left.colour.a = float(self._share > 0)
        self._left.place(self.x, self.y, max(self.width * self._share, self.height), self.height)


def tip(run: Run) -> str:
    """One line about what is special on the board just now."""
    if run.foggy:
        return _("Fog! It will lift in a moment")
    if run.gift_tile and run.surprise is Surprise.TIME:
        words = _("Bring {tile} home for {seconds} more seconds")
        return words.format(tile=run.gift_tile, seconds=levels.GIFT_SECONDS)
    if run.gift_tile:
        return _("Bring {tile} home before half time for a life").format(tile=run.gift_tile)
    return _("Tiles at home show their piece of the picture")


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
        return _card(_("Time is up"), text, icons.CLOCK, _("Try again"), onward)
    news = {
        Surprise.NONE: _("The clock starts when the tiles turn over."),
        Surprise.TIME: _("A tile with a clock gives time at home."),
        Surprise.LIFE: _("Be quick, and the tile with a heart gives a life."),
        Surprise.FOG: _("Fog is on its way."),
    }[run.surprise]
    title = _("Level {level} in {limit}").format(level=standing.level, limit=limit)
    return _card(title, news, BADGES.get(run.surprise), _("Start"), onward)


def _won(run: Run, onward: Action) -> Widget:
    award, moves = run.award, count_moves(run.history.count)
    left = _("{time} left").format(time=as_time(run.seconds_shown))
    if award.lives:
        left += f" · {count_lives(run.standing.lives)}"
    lines = [
        (left, award.time + award.lives),
        (_("{moves}, shortest {par}").format(moves=moves, par=run.shortest), award.moves),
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
    title = _("All twelve done!") if run.completed else _("The run is over")
    if place := run.place():
        text = _("That is place {place} in the high scores.").format(place=place)
        return _card(title, text, "star", _("Enter your name"), onward)
    text = _("No high score this time.") if run.ranked else _("A practice run, so not ranked.")
    return _card(title, text, None, _("Done"), onward)


def _card(title: str, text: str, icon: str | Glyph | None, button: str, action: Action) -> Widget:
    words = Column(Text(title, 20, bold=True), paragraph(text, 15, soft=True), spacing=3)
    colour = theme.colours.glow if icon == "star" else theme.colours.server
    top = Row(words, Icon(icon, 34, colour) if icon else None, padding=(4, 0))
    return Card(top, Button(button, action, "primary"), spacing=10, padding=14)
