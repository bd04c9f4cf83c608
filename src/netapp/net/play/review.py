"""After a game: where the time went, and the board's hardest step."""

from collections import Counter

import netcore
from netapp.i18n import _
from netapp.net import rules
from netapp.net.board.geometry import Geometry
from netapp.net.board.scene import Highlight
from netapp.net.play.assists import proved_by
from netapp.net.play.reasons import Reasoning, Remark
from netapp.net.rules import NetState, Tile
from netapp.store.clock import as_time
from netapp.store.game import TimedGame
from netcore import Board, Step

_HARDNESS = {"side": 0, "island": 1, "loop": 1, "what-if": 2}


def review(game: TimedGame[NetState], geometry: Geometry) -> list[Remark]:
    return [*_time_pages(game), *_hardest_pages(game.state.board, geometry)]


def seconds_by_tile(game: TimedGame[NetState]) -> Counter[Tile]:
    """The time before each move goes to the last tile that it plays, with any undone since."""
    spent: dict[Tile, float] = {}
    moves = game.history.moves[: game.history.cursor - game.revealed]
    since = None
    for move, at in zip(moves, game.move_times, strict=False):
        tiles = list(rules.tiles_of(move))
        if tiles and at is not None:
            spent[tiles[-1]] = spent.get(tiles[-1], 0) + at - (at if since is None else since)
            since = at
    return Counter(spent)


def heat(game: TimedGame[NetState]) -> dict[Tile, float]:
    """For each tile that took any time, that time as a share of the longest."""
    spent = +seconds_by_tile(game)
    most = max(spent.values(), default=1)
    return {tile: seconds / most for tile, seconds in spent.items()}


def _time_pages(game: TimedGame[NetState]) -> list[Remark]:
    spent = +seconds_by_tile(game)
    if not spent:
        return []
    ((tile, most),) = spent.most_common(1)
    text = _("The redder a tile, the longer you thought. The ringed one took {time} of {whole}.")
    text = text.format(time=as_time(most), whole=as_time(game.clock.seconds))
    return [Remark(_("Where the time went"), text, Highlight(focus=[tile], heat=heat(game)), tile)]


def _hardest_pages(board: Board, geometry: Geometry) -> list[Remark]:
    steps = list(netcore.explain(board).steps)
    hardest = max(range(len(steps)), key=lambda n: _hardness(steps[n]), default=None)
    if hardest is None or not _HARDNESS[steps[hardest].rule]:
        text = _("There was none: matching each tile to its neighbours solves this board.")
        if netcore.solve(board).grade != "easy":
            text = _("The rules alone do not finish this board.")
        return [Remark(_("The hardest step"), text, Highlight(), None)]
    state = NetState(proved_by(board, steps[:hardest]))
    step = steps[hardest]
    text = _("Once the hatched tiles are worked out, the ringed one is the next step.")
    opening = Remark(_("The hardest step"), text, Highlight(focus=[step.tile]), step.tile)
    pages = [opening, *Reasoning(state, geometry, steps[: hardest + 1]).pages(hardest)]
    return [page._replace(position=state.position, footnote="", grounds={}) for page in pages]


def _hardness(step: Step) -> tuple[int, int, int]:
    return (
        _HARDNESS[step.rule],
        step.chain[-1].wave if step.chain else 0,
        len(step.chain or step.rests_on),
    )
