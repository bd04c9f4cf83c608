"""The home screen, and what the app opens with."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen import entries as fifteen
from netapp.i18n import _
from netapp.net import names
from netapp.net.board.painter import Style, picture
from netapp.net.modes import daily, free, journey
from netapp.net.modes.chapters import JourneyProgress, stages
from netapp.net.modes.days import Daily, Diary, dailies_of
from netapp.net.modes.pictures import thumbnail
from netapp.net.modes.sharing import hue_of
from netapp.net.modes.unfinished import left_games, left_ids
from netapp.shell import sources
from netapp.store.clock import today
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.widgets.buttons import Action, IconButton, Pressable
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Card, Column, Row, as_card, stretch
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.progress import Bar, Stars
from netapp.ui.widgets.scroll import Scroller
from netapp.ui.widgets.text import Text

# What `app.visit` opens. Each is called with the app, and is imported only then.
ROUTES = {
    "calendar": "netapp.net.modes.daily:Calendar",
    "daily": "netapp.net.modes.daily:daily_screen",
    "drill": "netapp.net.modes.practice:DrillScreen",
    "free": "netapp.shell.home:free_play",
    "help": "netapp.shell.pages:HelpScreen",
    "journey": "netapp.net.modes.journey:Gallery",
    "lesson": "netapp.net.play.lesson:lesson_screen",
    "packs": "netapp.net.modes.packs.screen:PacksScreen",
    "practice": "netapp.net.modes.practice:Practice",
    "records": "netapp.net.modes.bests:Tables",
    "settings": "netapp.shell.pages:SettingsScreen",
    "stage": "netapp.net.modes.journey:stage_screen",
    "unfinished": "netapp.net.modes.unfinished:UnfinishedScreen",
    **fifteen.ROUTES,
}


def begin(app: NetApp, source: str | None = None) -> None:
    """Opens the first screens: home, and over it the named board or the first lesson."""
    sources.listen(app)
    app.routes = ROUTES
    home = Home(app)
    app.navigator.stack = [home]  # built only if nothing comes to lie over it
    if source is not None:
        sources.open_argument(app, source)
    elif not app.settings.taught:
        app.visit("lesson")
    home.rebuild()


def free_play(app: NetApp) -> Screen:
    """What is pasted or opened there may be either game's, which only the shell can tell."""
    return free.FreePlay(app, partial(sources.paste, app), partial(sources.open_file, app))


class Home(Screen):
    def build(self) -> Widget:
        navigator, diary = self.app.navigator, Diary(self.app.records)
        self._side = (
            150 if navigator.tablet else 76 if navigator.tall else 60
        )  # of a picture, in dp
        gap = 16 if navigator.tablet else 10
        now = [daily.streak_rescue(self.app, diary), self._continue()]
        now.append(self._dailies(diary, self._poster_height(sum(card is not None for card in now))))
        others = [self._journey(), self._practice(), self._free_play(), self._fifteen()]
        if navigator.wide:
            halves = Column(*now, spacing=gap), Column(*others, spacing=gap)
            for half in halves:
                half.pos_hint = {"top": 1}
            cards, widest = Row(*halves, spacing=16), 1120
        else:
            cards, widest = Column(*now, *others, spacing=gap), 680
        scroller = Scroller(Column(self._masthead(), cards, spacing=4, padding=(16, 8)), widest)
        scroller.centred = navigator.tablet
        return scroller

    def key(self, key: Key) -> bool:
        app = self.app
        actions: dict[str, Action] = {
            **{str(side): partial(free.open_outline, app, (side, side)) for side in (5, 7, 9)},
            "d": partial(app.visit, "daily"),
            "j": partial(app.visit, "journey"),
            "f1": partial(app.visit, "help"),
        }
        if key.ctrl:
            actions = {"v": partial(sources.paste, app), "o": partial(sources.open_file, app)}
        if key.name in actions:
            actions[key.name]()
        return key.name in actions

    def _masthead(self) -> Widget:
        titles = {"records": _("Records"), "help": _("How to play"), "settings": _("Settings")}
        links = (self._link(route, route, title) for route, title in titles.items())
        return Row(Text(_("Net"), 32, bold=True), *links, spacing=0, padding=(4, 4, 0, 4))

    def _poster_height(self, cards_above: int) -> float:
        """The daily boards' pictures take the height that the other cards leave, within reason."""
        navigator = self.app.navigator
        others = 230 if navigator.wide else 500 + self._side
        spare = navigator.height / dp(1) - others - cards_above * (self._side + 24)
        return float(min(max(spare, 92), 420 if navigator.tablet else 240))

    def _link(self, icon: str, route: str, name: str) -> IconButton:
        return IconButton(icon, partial(self.app.visit, route), name)

    def _continue(self) -> Widget | None:
        left = next(left_games(self.app), None)
        if left is None:
            return None
        colours = theme.colours
        words = Column(
            Text(_("Continue"), 18, bold=True),
            Text(left.titles()[0], 14, colours.soft),
            Text(left.so_far(), 14, colours.server),
            spacing=1,
        )
        others = None
        if len(left_ids(self.app)) > 1:
            others = self._link("list", "unfinished", _("Unfinished games"))
        card = _split_card(
            _("Continue"), left.resume, thumbnail(left.game.state, self._side), words, others
        )
        as_card(card)
        return card

    def _dailies(self, diary: Diary, height: float) -> Widget:
        streak = diary.streak(today())
        words = Column(
            Text(_("Daily boards"), 18, bold=True),
            Text(names.streak_name(streak), 14, theme.colours.server) if streak else None,
            spacing=0,
        )
        calendar = partial(self.app.visit, "calendar")
        head = Pressable(calendar, words, Icon("calendar"), name=_("Calendar"), padding=(10, 2))
        boards = Row(*(self._daily(diary, one, height) for one in dailies_of(today())), spacing=6)
        week = Row(daily.week_strip(diary), padding=(4, 2, 4, 4))
        return Card(head, boards, week, spacing=6, padding=6)

    def _daily(self, diary: Diary, board: Daily, height: float) -> Widget:
        game, stars = board.slot(self.app.saves).game, diary.stars(board)
        hue, navigator = hue_of(board), self.app.navigator
        colours = (theme.night if stars else theme.palette)(hue)
        style: Style = "won" if game.solved and stars else "play"
        width = min(navigator.width / dp(1) / (4 if navigator.wide else 2) - 56, 240)
        drawn = picture(game.state, (width, height), colours.paper, style=style, hue=hue)
        still = Row(stretch(), drawn, stretch(), spacing=0)
        still.at_least(height)
        title = Text(
            _("Small") if board.size == "small" else _("Large"), 15, colours.ink, bold=True
        )
        level = Text(names.level_name(names.level_of(game)), 14, colours.soft).snug()
        foot = Row(title, Stars(stars, 15, colours) if stars else level, spacing=4)
        return Pressable(
            partial(self.app.visit, "daily", board),
            Column(still, foot, spacing=8),
            name=names.daily_name(board.size),
            padding=(12, 12, 12, 8),
            fill=colours.paper,
        )

    def _journey(self) -> Widget:
        progress = JourneyProgress(self.app.records)
        stage = progress.due or stages()[-1]
        colours = journey.chapter_colours(stage.chapter, progress)
        done = Column(Bar(progress.solved(*stages()) / len(stages()), colours.lines))
        words = Column(
            Text(_("Journey"), 18, colours.ink, bold=True),
            Text(stage.name if progress.due else _("Every board is solved"), 14, colours.soft),
            Row(done, journey.star_count(progress.total_stars, colours), spacing=10),
            spacing=2,
        )
        still = journey.chapter_picture(stage.chapter, progress, self._side)
        play = partial(self.app.visit, "stage" if progress.due else "journey")
        gallery = self._link("grid", "journey", _("Chapters"))
        gallery.icon.colour.rgba = colours.ink
        card = _split_card(_("Journey"), play, still, words, gallery)
        backdrop(card, colours.paper, CARD_RADIUS)
        return card

    def _practice(self) -> Widget:
        return self._entry("target", "practice", _("Practice"), _("One technique at a time"))

    def _fifteen(self) -> Widget:
        return self._entry("swap", "fifteen", _("Fifteen"), fifteen.summary(self.app))

    def _entry(self, icon: str, route: str, title: str, subtitle: str, card: bool = True) -> Widget:
        words = Column(
            Text(title, 18, bold=True), Text(subtitle, 14, theme.colours.soft), spacing=0
        )
        parts = Icon(icon, 26), words, Icon("forward", 20, theme.colours.soft)
        visit, padding = partial(self.app.visit, route), (16, 10) if card else (10, 4)
        return Pressable(visit, *parts, name=title, spacing=14, padding=padding, card=card)

    def _free_play(self) -> Widget:
        app, colours = self.app, theme.colours
        facts = free.facts(free.remembered(app).in_reach())
        head = self._entry("size", "free", _("Free play"), facts, False)
        sizes, fill = Row(spacing=3), theme.mixed(colours.card, colours.lines, 0.45)
        for outline in free.OUTLINES:
            name = free.outline_name(outline)
            label = Text(name.replace(" ", ""), 15, bold=True, align="center")
            play = partial(free.open_outline, app, outline)
            sizes.add(Pressable(play, label, name=name, fill=fill, radius=12))
        return Card(head, sizes, spacing=4, padding=6)


def _split_card(name: str, play: Action, still: Widget, words: Widget, more: Widget | None) -> Row:
    """Most of it plays a board, and a button at its end leads to the others."""
    padding = 12, 10, 0 if more else 16, 10
    face = Pressable(play, still, words, name=name, spacing=14, padding=padding, radius=CARD_RADIUS)
    return Row(face, more, spacing=0, padding=(0, 0, 4 if more else 0, 0))
