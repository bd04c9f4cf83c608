"""Tells the steps of a proof as pages: a few sentences each, and what they point at on the board.

The words for what is drawn never change. The tile in question is "ringed", one that is settled is
"amber", one that can still turn is "dotted", and one where something breaks is "dashed".
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby
from operator import and_, or_
from typing import NamedTuple

from netapp.i18n import _, ngettext
from netapp.net.board.geometry import Geometry
from netapp.net.board.scene import Highlight
from netapp.net.rules import NetState, Tile
from netcore import Position, Step

Sides = Mapping[Tile, int]


class Remark(NamedTuple):
    """A page of the card under the board."""

    title: str
    text: str
    highlight: Highlight
    tile: Tile | None  # to be brought into view
    alarming: bool = False
    position: Position | None = None  # shown in place of the game's own
    footnote: str = ""
    reason: str = ""  # of the step that it tells
    # For each tile that can be asked about, the step that explains it, if there is one.
    grounds: Mapping[Tile, int | None] = {}


def rule_of(reason: str) -> tuple[str, str]:
    """The title of a hint's reason, and its rule in one sentence."""
    edge = _("The edge"), _("No cable points off the board.")
    islands = _("No islands")
    return {
        "border": edge,
        "hole": edge,
        "wall": (_("A wall"), _("No cable crosses a wall.")),
        "shape": (_("Any way round"), _("This tile is the same however it turns.")),
        "cable": (_("Follow the cable"), _("Every cable must meet another.")),
        "no-cable": (_("Nothing to meet"), _("No cable points at a bare side.")),
        "neighbours": (
            _("The neighbours"),
            _("A cable meets a cable, and a bare side a bare side."),
        ),
        "loop": (_("No loops"), _("No cable may close a loop.")),
        "two-computers": (islands, _("Two computers are never joined to each other.")),
        "island": (islands, _("No group may be sealed off from the rest.")),
        "what-if": (_("What if?"), _("Suppose a position, and follow it until it breaks.")),
        "choice": (_("A free choice"), _("No rule decides here, but this leads to a solution.")),
    }[reason]


class Reasoning:
    """The steps of one proof, to be told over the board as it is in `state`.

    Tiles that are locked there count as settled, unless the proof is `from_scratch`.
    """

    def __init__(
        self,
        state: NetState,
        geometry: Geometry,
        steps: Iterable[Step],
        *,
        from_scratch: bool = False,
    ) -> None:
        self.steps = list(steps)
        self._state, self._geometry, self._from_scratch = state, geometry, from_scratch
        self._numbers: dict[Tile, list[int]] = {}
        for number, step in enumerate(self.steps):
            self._numbers.setdefault(step.tile, []).append(number)

    def latest(self, tile: Tile, before: float = math.inf) -> int | None:
        """The number of the last step about a tile."""
        return max((n for n in self._numbers.get(tile, ()) if n < before), default=None)

    def pages(self, number: int, lead_in: Step | None = None) -> list[Remark]:
        """The step, after the story of the last what-if that it needs, if there is one.

        `lead_in` is an earlier step that is the real insight. It is told too if it is a what-if,
        or if it bars a side of this step's tile from the other side.
        """
        tile, own = self.steps[number].tile, self._own(number)
        story = max((n for n in own if self.steps[n].chain), default=-1)
        told = [n for n in own if n > story]
        bars = [(n, int(self.steps[n].barred)) for n in told if self.steps[n].barred]
        if lead_in and lead_in.tile != tile and story < 0:
            its = self.steps.index(lead_in)
            if facing := self._both_ends({lead_in.tile: int(lead_in.barred)}).get(tile):
                bars.append((its, facing))
            elif lead_in.chain:
                story = its
        if story < 0:
            return [self._step_page(told, bars)]
        pages = [*self._story(story), self._verdict(story)]
        if told:
            last = self._step_page(told, bars)
            if self.steps[story].tile != tile:
                moved_on = _("That settles the tile that is ringed now.")
                last = last._replace(text=f"{moved_on} {last.text}")
            pages.append(last)
        title = _("What if? {number} of {count}")
        return [
            page._replace(
                title=title.format(number=count, count=len(pages)),
                highlight=replace(page.highlight, inked=False),
            )
            for count, page in enumerate(pages, 1)
        ]

    def _own(self, number: int) -> list[int]:
        """A step, and the earlier ones about its tile that it builds on, in order."""
        step = self.steps[number]
        earlier = self.latest(step.tile, number) if step.recalls else None
        return [number] if earlier is None else [*self._own(earlier), number]

    def _known_sides(self, numbers: list[int]) -> tuple[int, int]:
        """The sides on which those steps use that a cable arrives, and that none can."""
        steps = [self.steps[number] for number in numbers]
        return _union(step.cables for step in steps), _union(step.gaps for step in steps)

    # One step

    def _step_page(self, told: list[int], bars: list[tuple[int, int]]) -> Remark:
        """Tells steps about one tile as one. `bars` are the steps that bar sides, with those."""
        step, (cables, gaps) = self.steps[told[-1]], self._known_sides(told)
        tile, barred = step.tile, _union(sides for _number, sides in bars)
        gaps &= ~barred
        used = [beyond for beyond, _back in self._beyond(tile, cables | gaps).values()]
        used += [ground for n, _sides in bars for ground in self.steps[n].rests_on]
        page = self._page(told[-1], tile, [ground for ground in used if ground != tile])
        drawn = self._with_marks(page.highlight, {tile: cables}, {tile: gaps})
        drawn = replace(drawn, barred={tile: barred} if barred else {})
        if len(step.positions) == 1:
            drawn = replace(drawn, ghosts={**drawn.ghosts, tile: step.positions[0]})
        if bars:  # a loop or an island is the insight, so the plainer facts are only summed up
            sentences = [self._choices_left(told[0], cables, gaps)] if cables | gaps else []
        else:
            sentences = list(self._facts(tile, cables, gaps))
            if turning := {*drawn.cables, *drawn.gaps} - {tile}:
                one = _("That holds however the dotted tile turns.")
                several = _("That holds however the dotted tiles turn.")
                sentences.append(one if len(turning) == 1 else several)
        for reason, same in groupby(bars, lambda bar: self.steps[bar[0]].reason):
            sides = 0
            for n, its in same:
                drawn, sides = self._with_route(drawn, self.steps[n], closed=False), sides | its
            sentences.append(_harm(reason).format(ways=self._ways(tile, sides, _("or"))))
        if step.reason == "shape":
            sentences.append(rule_of("shape")[1])
        elif bars or step.positions != (cables,):
            sentences += self._outcome(step, cables, gaps | barred)
        reason = self.steps[bars[-1][0]].reason if bars else step.reason
        text = " ".join(sentences)
        return page._replace(title=rule_of(reason)[0], text=text, highlight=drawn, reason=reason)

    def _choices_left(self, number: int, cables: int, gaps: int) -> str:
        """How many of the positions that a step's tile had before it suit those sides."""
        *earlier, _itself = self._own(number)
        tile = self.steps[number].tile
        ways = self.steps[earlier[-1]].positions if earlier else self._state.positions(tile)
        count = sum(way & cables == cables and not way & gaps for way in ways)
        return ngettext(
            "Its surroundings leave it {n} position.",
            "Its surroundings leave it {n} positions.",
            count,
        )

    def _facts(self, tile: Tile, cables: int, gaps: int) -> Iterator[str]:
        if cables:
            yield (
                _("It must point {ways}, where a cable is waiting.")
                if cables.bit_count() == 1
                else _("It must point {ways}, where cables are waiting.")
            ).format(ways=self._ways(tile, cables, _("and")))
        if gaps.bit_count() > 2:
            yield ngettext(
                "On {n} of its sides, nothing would meet a cable.",
                "On {n} of its sides, nothing would meet a cable.",
                gaps.bit_count(),
            )
        elif gaps:
            cell = self._state.cell(tile)
            if not gaps & ~self._geometry.outer_sides.item(cell):
                text = _("It cannot point {ways}, off the board.")
            elif not gaps & ~self._state.board.walls.item(cell):
                text = _("It cannot point {ways}, into a wall.")
            else:
                text = _("It cannot point {ways}, where nothing would meet it.")
            yield text.format(ways=self._ways(tile, gaps, _("or")))

    def _outcome(self, step: Step, cables: int, gaps: int) -> list[str]:
        """What the step adds to the sides that have been spoken of."""
        tile, positions = step.tile, step.positions
        if len(positions) == 1:
            if positions[0].bit_count() > 2:
                return [_("So it lies as shown in blue.")]
            return [_("So it points {ways}.").format(ways=self._ways(tile, positions[0], _("and")))]
        count = len(positions)
        said = [ngettext("That leaves it {n} position.", "That leaves it {n} positions.", count)]
        if always := reduce(and_, positions) & ~cables:
            ways = self._ways(tile, always, _("and"))
            said.append(_("Each of them points {ways}.").format(ways=ways))
        if never := sum(self._beyond(tile, ~_union(positions) & ~gaps)):
            ways = self._ways(tile, never, _("or"))
            said.append(_("None of them points {ways}.").format(ways=ways))
        return said

    # A what-if

    def _story(self, number: int) -> list[Remark]:
        """Suppose this; then these follow; here it breaks."""
        chain = self.steps[number].chain
        first, pages = chain[0].tile, [self._supposition(number)]
        supposed, touched = {first: chain[0].positions[0]}, {first}
        for moves in _beats(chain[1:]):
            tiles, last = [move.tile for move in moves], moves[-1]
            touched |= set(tiles)
            supposed |= {m.tile: m.positions[0] for m in moves if len(m.positions) == 1}
            used = {ground for move in moves for ground in move.rests_on} - touched
            page = self._page(number, first, used)
            drawn = replace(page.highlight, ghosts={**page.highlight.ghosts, **supposed})
            cables = {move.tile: int(move.cables) for move in moves}
            drawn = self._with_marks(drawn, cables, {move.tile: int(move.gaps) for move in moves})
            # In a story, dots mean only the tiles that this page is about.
            drawn = replace(drawn, narrowed=tiles if last.positions else [])
            if not last.positions:
                again = any(earlier.highlight.loop for earlier in pages)
                drawn, text = self._breaks(drawn, last, again=again)
            elif last.barred:
                drawn = self._with_route(drawn, last, closed=False)
                drawn, text = replace(drawn, barred={last.tile: int(last.barred)}), _avoids(last)
            elif len(last.positions) > 1:
                drawn, text = self._narrows(drawn, moves, chain)
            elif len(moves) == 1:
                text = _("Then the dotted tile would have to lie like this, to fit.")
            else:
                text = _("Then the dotted tiles would have to lie like this, to fit.")
            grounds = {tile: page.grounds[tile] for tile in drawn.reasons}
            pages.append(Remark("", text, drawn, last.tile, grounds=grounds))
        return pages

    def _supposition(self, number: int) -> Remark:
        """Earlier what-ifs about the same tile are told only if the player asks for them."""
        step, own = self.steps[number], self._own(number)
        cables, gaps = self._known_sides(own)
        beside = [beyond for beyond, _back in self._beyond(step.tile, cables | gaps).values()]
        page = self._page(number, step.tile, set(beside) - {step.tile})
        drawn = self._with_marks(page.highlight, {step.tile: cables}, {step.tile: gaps})
        ghosts = {**drawn.ghosts, step.tile: step.chain[0].positions[0]}
        text = ngettext(
            "The ringed tile has {n} position left. Suppose that it lay like this.",
            "The ringed tile has {n} positions left. Suppose that it lay like this.",
            len(step.positions) + 1,
        )
        page = page._replace(text=text, highlight=replace(drawn, ghosts=ghosts))
        if all(self.steps[earlier].rule == "side" for earlier in own[:-1]):
            return page
        footnote = _("Tap it to see what ruled out the others.")
        return page._replace(footnote=footnote, grounds={**page.grounds, step.tile: own[-2]})

    def _verdict(self, number: int) -> Remark:
        step = self.steps[number]
        drawn = Highlight(focus=[step.tile], spotlight=True)
        if len(step.positions) == 1:
            text = _("So the supposition was wrong: it lies the other way, as shown in blue.")
            drawn = replace(drawn, ghosts={step.tile: step.positions[0]})
        else:
            outcome = self._outcome(step, *self._known_sides(self._own(number)))
            text = " ".join([_("So the supposition was wrong."), *outcome])
        return Remark("", text, drawn, step.tile)

    def _narrows(
        self, drawn: Highlight, moves: list[Step], chain: Sequence[Step]
    ) -> tuple[Highlight, str]:
        """Marks the sides of those tiles that the rest of the story depends on."""
        needed: dict[Tile, int] = {}
        for later in chain[chain.index(moves[-1]) + 1 :]:
            for tile, back in self._beyond(later.tile, int(later.cables | later.gaps)).values():
                needed[tile] = needed.get(tile, 0) | back
            for tile, sides in later.route:
                needed[tile] = needed.get(tile, 0) | sides
        cables = {m.tile: needed.get(m.tile, 0) & reduce(and_, m.positions) for m in moves}
        gaps = {m.tile: needed.get(m.tile, 0) & ~_union(m.positions) for m in moves}
        drawn = replace(drawn, cables=self._both_ends(cables), gaps=self._both_ends(gaps))
        if drawn.cables and drawn.gaps:
            text = _("Then there would have to be a cable at a green disc, and none at a cross.")
        elif drawn.cables:
            text = _("Then there would have to be a cable wherever a green disc is.")
        elif drawn.gaps:
            text = _("Then there could be no cable wherever a green cross is.")
        else:
            text = _("Then each dotted tile would have fewer positions left.")
        return drawn, text

    def _breaks(self, drawn: Highlight, last: Step, *, again: bool) -> tuple[Highlight, str]:
        """The contradiction. It is a loop `again` if the story has just avoided one."""
        if not last.barred:
            ghosts = {tile: way for tile, way in drawn.ghosts.items() if tile != last.tile}
            text = _("Here it breaks: no position of the dashed tile would fit its neighbours.")
            return replace(drawn, alarm=[last.tile], ghosts=ghosts), text
        drawn = self._with_route(drawn, last, closed=True)
        if last.rule == "loop" and again:
            return drawn, _("Here it breaks: that avoids one loop, but closes this striped one.")
        if last.rule == "loop":
            return drawn, _("Here it breaks: the striped cables would have to close a loop.")
        return drawn, _("Here it breaks: the dashed tiles would be sealed off from the rest.")

    # What is drawn

    def _page(self, number: int, tile: Tile, used: Iterable[Tile]) -> Remark:
        """A page without words: a ring, and the tiles that a step uses as they are known then."""
        grounds = {ground: self.latest(ground, number) for ground in used}
        settled: dict[Tile, int] = {}
        for ground, earlier in grounds.items():
            if earlier is not None and len(self.steps[earlier].positions) == 1:
                settled[ground] = self.steps[earlier].positions[0]
            elif self._state.locked(ground) and not self._from_scratch:
                settled[ground] = self._state.cables(ground)
        ghosts = {at: way for at, way in settled.items() if way != self._state.cables(at)}
        narrowed = [ground for ground in grounds if ground not in settled]
        drawn = Highlight(
            focus=[tile], reasons=list(settled), narrowed=narrowed, ghosts=ghosts, spotlight=True
        )
        footnote = ""
        if grounds:
            footnote = _("Tap an amber tile to see why it is settled.")
            footnote = footnote if settled else _("Tap a dotted tile to see why.")
        return Remark("", "", drawn, tile, footnote=footnote, grounds=grounds)

    def _with_marks(self, drawn: Highlight, cables: Sides, gaps: Sides) -> Highlight:
        """Marks those of the known sides that no settled or supposed neighbour makes plain."""
        plain = {*drawn.reasons, *drawn.ghosts}

        def unexplained(known: Sides) -> dict[Tile, int]:
            return self._both_ends(
                {
                    tile: sum(
                        side
                        for side, (beyond, _back) in self._beyond(tile, sides).items()
                        if beyond not in plain
                    )
                    for tile, sides in known.items()
                }
            )

        return replace(drawn, cables=unexplained(cables), gaps=unexplained(gaps))

    def _with_route(self, drawn: Highlight, step: Step, *, closed: bool) -> Highlight:
        """Draws a step's loop or island: whole if it is `closed`, and else but for the bar."""
        missing = {} if closed else self._both_ends({step.tile: int(step.barred)})
        route = {tile: sides & ~missing.get(tile, 0) for tile, sides in step.route}
        ghosts = dict(drawn.ghosts)
        for tile, sides in route.items():
            if (shown := ghosts.get(tile, self._state.cables(tile))) & sides != sides:
                fitting = (way for way in self._state.positions(tile) if way & sides == sides)
                ghosts[tile] = next(fitting, shown | sides)
        if step.rule == "loop":
            return replace(drawn, ghosts=ghosts, loop={**drawn.loop, **route})
        island = [tile for tile in route if closed or tile not in drawn.focus]
        return replace(drawn, ghosts=ghosts, alarm=[*drawn.alarm, *island])

    # Sides

    def _beyond(self, tile: Tile, sides: int) -> dict[int, tuple[Tile, int]]:
        """For each of those sides that a cable could cross: the tile there, and its side."""
        state, topology = self._state, self._state.board.topology
        cell = state.cell(tile)
        sides &= ~(self._geometry.outer_sides.item(cell) | state.board.walls.item(cell))
        ends = {
            side: (cell, side.bit_length() - 1) for side in topology.sides(cell) if side & sides
        }
        return {
            side: (topology.place(topology.neighbours.item(end)), topology.backs.item(end))
            for side, end in ends.items()
        }

    def _both_ends(self, sides: Sides) -> dict[Tile, int]:
        """Those sides, as the tiles on both sides of them know them."""
        found: dict[Tile, int] = {}
        for tile, its in sides.items():
            for side, (beyond, back) in self._beyond(tile, its).items():
                found[tile] = found.get(tile, 0) | side
                found[beyond] = found.get(beyond, 0) | back
        return found

    def _ways(self, tile: Tile, sides: int, conjunction: str) -> str:
        """Such as "up, left or down-right", as they are seen on the screen."""
        names = _("up|up-right|right|down-right|down|down-left|left|up-left").split("|")
        kind = self._geometry.kind_of(self._state.cell(tile))
        eighths = (
            round(math.atan2(x, -y) / math.tau * 8) % 8
            for side, (x, y) in zip(kind.sides, kind.normals, strict=True)
            if side & sides
        )
        *most, last = (names[eighth] for eighth in sorted(eighths))
        return f"{', '.join(most)} {conjunction} {last}" if most else last


def _union(sides: Iterable[int]) -> int:
    return reduce(or_, map(int, sides), 0)


def _beats(chain: Sequence[Step]) -> Iterator[list[Step]]:
    """The moves of a what-if that share a page: those of one wave that one sentence fits."""
    *moves, last = chain
    while moves and last.barred and moves[-1].barred and moves[-1].tile == last.tile:
        moves.pop()  # it is the same tile, finding its other way out closed as well
    for _wave, grouped in groupby(moves, lambda move: move.wave):
        wave = list(grouped)
        fixed = [move for move in wave if not move.barred and len(move.positions) == 1]
        narrowed = [move for move in wave if not move.barred and len(move.positions) > 1]
        yield from filter(None, (fixed, narrowed, *([move] for move in wave if move.barred)))
    yield [last]


def _harm(reason: str) -> str:
    return {
        "two-computers": _("It cannot point {ways}: two computers would be cut off together."),
        "island": _("It cannot point {ways}: that would seal off the dashed tiles."),
        "loop": _("It cannot point {ways}: that would close the striped loop."),
    }[reason]


def _avoids(move: Step) -> str:
    if move.rule == "loop":
        return _(
            "Then the dotted tile would have to turn away from the red cross, to avoid a loop."
        )
    return _("Then the dotted tile would have to turn away from the red cross, to avoid an island.")
