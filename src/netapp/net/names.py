"""What boards, their levels and their tables of records are called."""

import re
from typing import Any, NamedTuple

import netcore
from netapp.i18n import _, ngettext
from netapp.store.clock import as_time
from netapp.store.game import TimedGame
from netcore import Topology

# Tables whose boards are too unlike each other for a time to be ranked.
BROUGHT, JOURNEY = "net/brought", "net/journey"
LESSON = "net/lesson"  # the slot of the first board, which counts for nothing


class TableName(NamedTuple):
    order: tuple[int, ...]
    category: str
    family: str
    title: str
    ranked: bool = True


def table_name(category: str) -> TableName | None:
    """Of `net/SIZE/LEVEL`, perhaps with a shape and walls. None if it is not a table of Net's."""
    if category in (JOURNEY, BROUGHT):
        title = _("Journey") if category == JOURNEY else _("Packs and your own boards")
        return TableName((100,), category, _("Not ranked"), title, ranked=False)
    if not (match := re.fullmatch(r"net/([^/]+)(?:/([a-z]+)((?:/[a-z]+)*))?", category)):
        return None
    size, level, extras = match[1], match[2], (match[3] or "").split("/")[1:]
    rank = netcore.LEVELS.index(level) if level in netcore.LEVELS else len(netcore.LEVELS)
    words = [level_name(level) if level else _("any level")]
    if size in ("small", "daily"):
        return TableName((-1, size == "daily", rank), category, daily_name(size), words[0])
    try:
        topology = Topology.of(size)
    except ValueError:
        return None
    words = [size_name(topology), *words, *_wraps(topology)]
    words += [_("walls") if extra == "walls" else shape_name(extra).lower() for extra in extras]
    order = netcore.TILINGS.index(topology.tiling), len(topology), topology.wrap, rank
    return TableName(order, category, tiling_name(topology.tiling), " · ".join(words))


def titles(game: TimedGame[Any], title: str = "", subtitle: str = "") -> tuple[str, str]:
    """For the top bar. The occasion's own, where it has them, come first."""
    topology = game.state.board.topology
    size, level, *rest = facts(game)
    if title:
        news = (fact for fact in (level, *rest) if fact.casefold() != subtitle.casefold())
        return title, " · ".join(filter(None, (subtitle, *news)))
    if topology.tiling == "square":
        return f"{_('Net')} {size}", " · ".join((level, *rest))
    return size, " · ".join((tiles(int((game.state.board.tiles > 0).sum())), level, *rest))


def facts(game: TimedGame[Any]) -> list[str]:
    """The size of squares or else the tiling, the level, and whether it wraps."""
    topology = game.state.board.topology
    kind = size_name(topology) if topology.tiling == "square" else tiling_name(topology.tiling)
    return [kind, level_name(level_of(game)), *_wraps(topology)]


def _wraps(topology: Topology) -> list[str]:
    return [_("wraps")] if topology.wrap else []


def level_of(game: TimedGame[Any]) -> str:
    """The grade, for a board that has no level or was dealt by release 1."""
    return str(game.details.get("level") or game.details.get("grade"))


def size_name(topology: Topology) -> str:
    if topology.tiling == "square":
        return f"{topology.width} × {topology.height}"
    return tiles(len(topology))


def level_name(level: str) -> str:
    names = {
        "any": _("any"),
        "easy": _("easy"),
        "medium": _("medium"),
        "hard": _("hard"),
        "expert": _("expert"),
        "master": _("master"),
        "guess": _("needs a guess"),
        "ambiguous": _("several solutions"),
    }
    return names.get(level, _("not graded"))


def level_meaning(level: str) -> str:
    meanings = {
        "easy": _("Edges and neighbours settle every tile."),
        "medium": _("You will need to rule out loops and islands."),
        "hard": _("You will need to look a step or two ahead."),
        "expert": _("You will need to look three or four steps ahead."),
        "master": _("You will need to look five steps ahead or more."),
    }
    return meanings.get(level, "")


def tiling_name(tiling: str) -> str:
    names = {
        "square": _("Squares"),
        "hexagonal": _("Hexagons"),
        "octagonal": _("Octagons"),
        "triangular": _("Triangles"),
        "etrat": _("Houses"),
        "snubsquare": _("Pinwheels"),
        "cube": _("Cubes"),
        "trihexagonal": _("Wicker"),
        "rhombitrihexagonal": _("Flowers"),
    }
    return names.get(tiling, tiling)


def idea(feature: str) -> tuple[str, str]:
    """The title and the one-line idea of a tiling other than squares, or of "wrap"."""
    if feature == "wrap":
        return _("No border"), _("A cable that leaves the board comes back in at the far side.")
    ideas = {
        "hexagonal": _("A hexagon has six sides, so a tap turns it by a sixth."),
        "octagonal": _("An octagon has eight positions and a diamond only four: begin there."),
        "triangular": _(
            "A triangle with three cables is always right, and settles its neighbours."
        ),
        "etrat": _("Rows of squares lie between rows of triangles. One row settles the next."),
        "snubsquare": _("Triangles come in pairs between tilted squares. Count each tile’s sides."),
        "cube": _("Each face of a cube is a square seen at a slant, and it turns like one."),
        "trihexagonal": _("Hexagons meet only through triangles, which have just three positions."),
        "rhombitrihexagonal": _(
            "Every cable passes through a square, so settle the squares first."
        ),
    }
    return tiling_name(feature), ideas[feature]


def technique_name(technique: str) -> str:
    return {
        "edge": _("The edge"),
        "cable": _("Follow the cable"),
        "two-computers": _("Two computers"),
        "island": _("No islands"),
        "loop": _("No loops"),
        "wrap": _("No border"),
        "what-if": _("What if?"),
    }[technique]


def technique_rule(technique: str) -> str:
    return {
        "edge": _("No cable may point off the board. Begin in the corners and along the edges."),
        "cable": _("A cable must meet a cable, and a bare side a bare side."),
        "two-computers": _("Two computers never face each other: nothing else could reach them."),
        "island": _("No group may be sealed off from the rest, not even a pair of computers."),
        "loop": _("Cables never close a ring, so two tiles that are joined already stay apart."),
        "wrap": idea("wrap")[1],
        "what-if": _(
            "When no rule helps, suppose a position and follow it. If it fails, it is out."
        ),
    }[technique]


def daily_name(size: str) -> str:
    return _("Small daily") if size == "small" else _("Large daily")


def drill_for(game: TimedGame[Any]) -> str | None:
    """The technique that the game's hints were most often about; the harder one of two equals."""
    follows = "wrap" if game.state.board.wrap else "cable"
    techniques = {
        **dict.fromkeys(("border", "wall", "hole"), "edge"),
        **dict.fromkeys(("cable", "no-cable", "neighbours", "corner"), follows),
        **{reason: reason for reason in ("two-computers", "island", "loop", "what-if")},
    }
    hinted = game.details.get("hinted")
    needed = [techniques.get(str(reason)) for reason in hinted] if isinstance(hinted, list) else []
    hardest_first = [name for name in reversed(techniques.values()) if name in needed]
    return max(hardest_first, key=needed.count, default=None)


def shape_name(shape: str) -> str:
    names = {
        "": _("Full"),
        "circle": _("Circle"),
        "ring": _("Ring"),
        "heart": _("Heart"),
        "diamond": _("Diamond"),
        "hexagon": _("Hexagon"),
        "cross": _("Cross"),
        "star": _("Star"),
    }
    return names.get(shape, shape)


def best_time(seconds: float) -> str:
    return _("best {time}").format(time=as_time(seconds))


def tiles(count: int) -> str:
    return ngettext("{n} tile", "{n} tiles", count)


def turns(count: int) -> str:
    return ngettext("{n} turn", "{n} turns", count)


def streak_name(count: int) -> str:
    return ngettext("{n} day in a row", "{n} days in a row", count)
