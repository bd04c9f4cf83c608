import io
import itertools

import numpy as np
import pypdfium2
import pytest

import netcore
from netcore import Board, RequestError
from netcore._formats.pictures import geometry, layout
from netcore._formats.pictures.book import write_book
from netcore._formats.pictures.sheet import MM
from netcore._formats.pictures.words import RUSSIAN
from netcore._net.batch import Batch
from netcore._net.solve import judge
from tests.net.oracle import STEP

EVERYTHING = Board.parse("3x2w:1v008h00")  # wraps, with walls and holes


def batches(boards):
    return [judge(Batch.from_board(board)) for board in boards]


def made(boards, **options):
    file = io.BytesIO()
    assert write_book(file, batches(boards), **options) == len(boards)
    return file.getvalue()


def pages(boards, **options):
    return list(pypdfium2.PdfDocument(made(boards, **options)))


def words(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def some(size, count):
    return list(netcore.generate(size, count, seed=1))


def test_cover_rules_numbered_puzzles_and_solutions():
    boards = some("5x5", 14)
    cover, rules, *puzzles, first, second = map(words, pages(boards, title="Rainy days"))
    assert cover.startswith("Rainy days 14 puzzles · 5×5")
    assert rules.startswith("How to play")
    assert "Walls" not in rules
    assert [page.count("par ") for page in puzzles] == [6, 6, 2]
    for index, verdict in enumerate(map(netcore.solve, boards)):
        assert f"{index + 1} {verdict.grade} 5×5 · par {verdict.par} " in puzzles[index // 6]
    assert [page[-17:] for page in puzzles] == [f"Solutions: page {page}" for page in (6, 6, 7)]
    assert first.startswith("Solutions 1 2 3 4 5 6 7 8 9 10 11 12")
    assert second.startswith("13 14")


def tiles_read(page, board, probe):
    """Finds the only board on a page by its border, and reads the ink at each tile's sides."""
    dark = np.array(page.render(3).to_pil().convert("L")) < 70
    rows, columns = (np.flatnonzero(dark.sum(axis) > 300) for axis in (1, 0))
    tile = (columns[-1] - columns[0]) / (board.width + 0.12)
    centre, reach = probe

    def inked(x, y):
        return dark[round(rows[0] + (y + 0.06) * tile), round(columns[0] + (x + 0.06) * tile)]

    return [
        sum(
            side * inked(x + centre + reach * dx, y + centre + reach * dy)
            for side, (dx, dy) in STEP.items()
        )
        for y in range(board.height)
        for x in range(board.width)
    ]


def test_the_printed_pieces_and_solution_are_the_boards():
    (board,) = some("6x5", 1)
    *_, puzzle, solution = pages([board])
    assert tiles_read(puzzle, board, (0.255, 0.145)) == board.tiles.ravel().tolist()
    assert (
        tiles_read(solution, board, (0.5, 0.42)) == netcore.solve(board).solution.ravel().tolist()
    )


def test_most_of_each_square_is_left_to_draw_in():
    for glyph, _, _ in geometry.to_draw_in(some("5x5", 1)[0]).stamps:
        piece = [box for box in glyph if box.x < 0.4 and box.y < 0.4]
        assert max(max(box.x + box.width, box.y + box.height) for box in piece) < 0.45


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("title", ["Сеть: «ёлки» и <b>щуки</b> & (100%)", "Щ" * 120, "ю " * 60])
def test_a_russian_book_with_every_feature_stays_on_its_pages(paper, size, title):
    boards = [EVERYTHING, *some("2x9", 2), *some("30x30", 1)]
    book = pages(boards, title=title, paper=paper)
    assert words(book[0]).startswith(title.strip())
    assert all(name in words(book[1]) for name, _ in RUSSIAN.features.values())
    for page in book:
        assert tuple(map(round, page.get_size())) == size
        text = page.get_textpage()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        for left, bottom, right, top in boxes:
            assert 10 * MM < left < right < size[0] - 10 * MM
            assert 10 * MM < bottom < top < size[1] - 10 * MM
        for a, b in itertools.combinations(boxes, 2):
            assert a[2] <= b[0] + 1 or b[2] <= a[0] + 1 or a[3] <= b[1] or b[3] <= a[1]


def test_the_font_is_in_the_file_and_the_file_is_the_same_each_time():
    boards = some("5x5", 2)
    book = made(boards, title="Сеть")
    assert b"/FontFile2" in book
    assert b"Helvetica" not in book
    assert book == made(boards, title="Сеть")


@pytest.mark.parametrize(("size", "a_page"), [("7x7", 6), ("9x9", 4), ("11x11", 2), ("15x15", 1)])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_page_takes_as_many_as_leave_room_to_draw(size, a_page, paper):
    assert words(pages(some(size, 6), paper=paper)[2]).count("par ") == a_page


def test_mixed_sizes_keep_their_order():
    boards = [*some("5x5", 3), *some("15x15", 1), *some("5x5", 1)]
    puzzles = [layout.Puzzle(n, board, None, "easy", 1) for n, board in enumerate(boards, 1)]
    style = layout.Style(list(layout.PUZZLE_GRIDS.values()), 8.5 * MM, 20 * MM, 0, 0)
    book = layout.paginate(puzzles, layout.body(595, 842), style)
    assert [[placed.puzzle.number for placed in page] for page in book] == [[1, 2], [3], [4], [5]]


def test_russian_plurals():
    endings = [
        RUSSIAN.counted(count).split("головолом")[1] for count in (1, 3, 5, 11, 21, 112, 102)
    ]
    assert endings == ["ка", "ки", "ок", "ок", "ка", "ок", "ки"]


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([], {}, "at least one puzzle"),
        ([Board.parse("2x1w:11")], {}, "1 is ambiguous"),
        ([Board([[1, *[5] * 29, 1]])], {}, "up to 30, but board 1 is 31x1"),
        ([Board([[1, *[5] * 20, 1]])], {"per_page": 4}, "put fewer on a page"),
        ([EVERYTHING], {"per_page": 3}, "one of 1, 2, 4, 6"),
        ([EVERYTHING], {"paper": "a5"}, "one of a4, letter"),
        ([EVERYTHING], {"title": "網"}, r"U\+7DB2"),
        ([EVERYTHING], {"title": "x" * 121}, "at most 120"),
    ],
)
def test_what_cannot_be_printed_is_refused(boards, options, message):
    with pytest.raises(RequestError, match=message):
        write_book(io.BytesIO(), batches(boards), **options)


def test_reading_stops_at_the_limit():
    with pytest.raises(RequestError, match="at most 2,000"):
        write_book(io.BytesIO(), itertools.cycle(batches([EVERYTHING])))
