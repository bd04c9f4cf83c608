"""What Amazon KDP asks of a paperback's interior in black ink. Lengths are in points."""

from __future__ import annotations

from netcore._render import INCH, MM

FEWEST_PAGES = 24
FEWEST_FOR_SPINE_TEXT = 80
# The most pages for a trim size up to so many inches wide: 6x9in, 8.25x6in, A4 and letter.
MOST_PAGES = {8.0: 828, 8.25: 800, 8.27: 780, 8.5: 590}
WIDTHS, HEIGHTS = (4.0, 8.5), (6.0, 11.69)  # the least and most inches of a trim size
# The least inner margin in inches, for a book of up to so many pages.
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
PAGE_THICKNESS = {"white": 0.002252, "cream": 0.0025}  # inches


def most_pages(trim: tuple[float, float]) -> int:
    width, _ = _inches(trim)
    return next((most for widest, most in MOST_PAGES.items() if width <= widest), MOST_PAGES[8.5])


def report(trim: tuple[float, float], pages: int, padding: int) -> str:
    """What a maker must know to design the cover. `padding` pages were added to be bound."""
    spines = " or ".join(
        f"{pages * inches:.3f} in ({pages * inches * INCH / MM:.1f} mm) on {paper}"
        for paper, inches in PAGE_THICKNESS.items()
    )
    narrow = ", too narrow for text" if pages < FEWEST_FOR_SPINE_TEXT else ""
    lines = [f"The interior has {pages} pages. Its spine is {spines} paper{narrow}."]
    if padding:
        lines.append(
            f"It ends with pages for notes, since Amazon KDP binds {FEWEST_PAGES} or more."
        )
    width, height = _inches(trim)
    if not (WIDTHS[0] <= width <= WIDTHS[1] and HEIGHTS[0] <= height <= HEIGHTS[1]):
        lines.append(
            f"Amazon KDP does not print this size: its pages are {WIDTHS[0]:g} to {WIDTHS[1]:g} in"
            f" wide and {HEIGHTS[0]:g} to {HEIGHTS[1]:g} in high."
        )
    return "\n".join(lines)


def _inches(trim: tuple[float, float]) -> tuple[float, float]:
    return round(trim[0] / INCH, 2), round(trim[1] / INCH, 2)
