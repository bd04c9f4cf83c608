"""What a board, a position and a pack show in a notebook."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from html import escape

from netcore._net.model.board import Board
from netcore._net.model.position import Position
from netcore._render import images, screen

MOST_CELLS = 2500  # the picture of a larger board would take megabytes of a notebook
BOARD_PIXELS, THUMBNAIL_PIXELS = 420, 150
THUMBNAILS, MOST_COUNTS = 6, 12


def svg(shown: Board | Position, pixels: int = BOARD_PIXELS) -> str | None:
    """A picture in the game's style, or None for a board so large that text must do."""
    position = shown if isinstance(shown, Position) else Position(shown)
    size = position.board.topology.size
    if size.area > MOST_CELLS:
        return None
    return images.svg(screen.as_played(position), f"Net {size}", pixels)


def pack_html(
    title: str,
    count: int,
    counts: Mapping[str, Mapping[str, int]],
    board_at: Callable[[int], Board],
) -> str:
    """A summary with pictures of a few boards that are spread through the pack.

    `counts` has a row for each way of counting the boards, as in {"Sizes": {"5x5": 20}}.
    """
    boards = f"{count:,} board{'' if count == 1 else 's'}"
    heading = f"<b>{escape(title)}</b> · {boards}" if title else f"<b>{boards}</b>"
    rows = (
        f'<tr><th>{escape(name)}</th><td style="text-align:left">{_listed(row)}</td></tr>'
        for name, row in counts.items()
        if row
    )
    steps = range(min(count, THUMBNAILS))
    places = [step * (count - 1) // max(len(steps) - 1, 1) for step in steps]
    figures = (_figure(place, board_at(place)) for place in places)
    return (
        f"<div><p>{heading}</p><table>{''.join(rows)}</table>"
        '<div style="display:flex;flex-wrap:wrap;gap:12px;align-items:flex-end">'
        f"{''.join(figures)}</div></div>"
    )


def _listed(counts: Mapping[str, int]) -> str:
    parts = [f"{escape(name)}: {count:,}" for name, count in counts.items()]
    if len(parts) > MOST_COUNTS:
        parts[MOST_COUNTS:] = [f"and {len(parts) - MOST_COUNTS:,} more"]
    return " · ".join(parts)


def _figure(place: int, board: Board) -> str:
    caption = f"<figcaption><small>[{place}] {board.topology.size}</small></figcaption>"
    return f'<figure style="margin:0">{svg(board, THUMBNAIL_PIXELS) or ""}{caption}</figure>'
