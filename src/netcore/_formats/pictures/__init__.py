"""Boards as SVG and PNG pictures, and as a PDF book. All three draw what geometry.py lays out."""

PAPERS = ("a4", "letter")
PER_PAGE = (1, 2, 4, 6)
LANGUAGES = ("en", "ru")

MAX_PICTURE_SIDE = 250
MAX_BOOK_SIDE = 30  # on a page of its own, such a board has tiles of 6 mm
MAX_PUZZLES = 2000
MAX_BOOK_TITLE = 120
