"""A daily board's result, as a picture and a few lines that give nothing of the board away."""

from io import BytesIO

from kivy.graphics import ClearBuffers, ClearColor, Color, Fbo, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp

from netapp.i18n import _, as_date, as_day
from netapp.net import names
from netapp.net.board.painter import picture_pixels
from netapp.net.board.scene import Highlight
from netapp.net.modes.days import Daily, Diary
from netapp.net.play.review import heat
from netapp.net.rules import NetState
from netapp.store.clock import as_time
from netapp.store.game import TimedGame
from netapp.store.records import Record
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.reasons import share_picture
from netapp.ui.widgets.icons import ICONS, icon_texture
from netapp.ui.widgets.paint import texture_of
from netapp.ui.widgets.text import text_texture

_WIDTH, _HEIGHT = 864, 1080  # pixels, on any screen
_BOARD_ROOM = 720, 660
_STAR = 64


def hue_of(daily: Daily) -> int:
    return theme.nth_hue(2 * daily.day.toordinal() + (daily.size == "large"))


def share(app: NetApp, daily: Daily, game: TimedGame[NetState], record: Record) -> None:
    diary, title = Diary(app.records), f"{_('Net')} · {names.daily_name(daily.size)}"
    level = names.level_name(names.level_of(game))
    turns = _("{turns}, par {par}").format(turns=names.turns(record.moves), par=record.par)
    figures = " · ".join(
        [as_time(record.seconds), turns, *([_("second go")] if record.repeat else [])]
    )
    streak = diary.streak(daily.day) if daily.day in diary.on_time else 0
    run = names.streak_name(streak) if streak > 1 else ""
    lines = title, f"{as_date(daily.day)} · {level}", f"{'★' * record.stars:☆<3} {figures}", run
    heading = title, " · ".join(filter(None, (as_day(daily.day), level, run)))
    png = _poster(game, hue_of(daily), heading, record.stars, figures)
    name = f"net-{daily.day}-{daily.size}.png"
    share_picture(app, title, name, png, "\n".join(filter(None, lines)))


def _poster(
    game: TimedGame[NetState], hue: int, heading: tuple[str, str], stars: int, figures: str
) -> bytes:
    """The board's outline, coloured by where the time went, between the words. Returns a PNG."""

    def put(texture: Texture, colour: theme.Colour, y: float, x: float = _WIDTH / 2) -> None:
        Color(*colour)
        corner = round(x - texture.width / 2), round(y - texture.height / 2)
        Rectangle(texture=texture, size=texture.size, pos=corner)

    colours, room = theme.palette(hue), (_BOARD_ROOM[0] / dp(1), _BOARD_ROOM[1] / dp(1))
    spent = Highlight(heat=heat(game))
    outline = picture_pixels(
        game.state, room, colours.paper, style="heat", hue=hue, highlight=spent
    )
    sheet = Fbo(size=(_WIDTH, _HEIGHT))
    with sheet:
        ClearColor(*colours.paper)
        ClearBuffers()
        put(text_texture(heading[0], 52, True), colours.ink, 1008)
        put(text_texture(heading[1], 32), colours.soft, 950)
        put(texture_of(outline), (1, 1, 1, 1), 575)
        put(text_texture(_("The redder a tile, the longer I thought"), 24), colours.soft, 215)
        for place in range(3):
            colour = colours.glow if place < stars else colours.lines
            put(icon_texture(ICONS["star"], _STAR), colour, 140, _WIDTH / 2 + (place - 1) * _STAR)
        put(text_texture(figures, 34, True), colours.ink, 66)
    sheet.draw()
    png = BytesIO()
    sheet.texture.save(png, flipped=True, fmt="png")
    return png.getvalue()
