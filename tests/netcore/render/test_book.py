import base64
import io
import itertools
import re
import shlex
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import netcore
from netcore import TILINGS, Board, Pack, RequestError
from netcore._net.model.batch import Batch
from netcore._net.model.board import on_both_sides
from netcore._net.solve.verdict import judge
from netcore._render import INCH, MM, Look, Matter, binding, book, front, trim_size
from netcore._render.words import RUSSIAN
from tests.netcore.net.oracle import BACK, STEP, positions, quarter_turn
from tests.system import needs

EVERYTHING = Board.parse("3x2w:1v008h00")  # wraps, with walls and holes


def batches(boards):
    return [judge(Batch.from_board(board)) for board in boards]


def made(boards, title="", **options):
    return written(batches(boards), Matter(title), **options)[0]


def written(solved, matter, **options):
    """The PDF, and what its maker is told."""
    file = io.BytesIO()
    report = book.write_book(file, solved, matter, Look(**options).checked("pdf"))
    return file.getvalue(), report


def pages(boards, **options):
    return list(pypdfium2.PdfDocument(made(boards, **options)))


def words(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def some(size, count, **options):
    return list(netcore.generate(size, count, seed=1, **options))


def margins(page):
    """From the left, right, top and bottom edges to the nearest ink, in inches."""
    ink = np.array(page.render(100 / 72, grayscale=True).to_pil().convert("L")) < 250
    columns, rows = ink.any(0), ink.any(1)
    return [line.argmax() / 100 for line in (columns, columns[::-1], rows, rows[::-1])]


def printed(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_cover_rules_numbered_puzzles_and_solutions():
    boards = some("5x5", 14)
    cover, rules, *puzzles, first, second = map(words, pages(boards, title="Rainy days"))
    assert cover.startswith("Rainy days 14 puzzles · 5×5")
    assert rules.startswith("How to play")
    assert "Walls" not in rules
    assert [page.count("Time") for page in puzzles] == [6, 6, 2]
    for index, board in enumerate(boards):
        assert f"{index + 1} {netcore.rate(board).level} 5×5 Time" in puzzles[index // 6]
    assert not re.search(r"\bpar\b", " ".join([rules, *puzzles]), re.IGNORECASE)
    assert re.findall(r"Solutions: page (\S+)", " ".join(puzzles)) == ["6", "6", "7"]
    assert first.startswith("Solutions 1 2 3 4 5 6 7 8 9 10 11 12")
    assert second.startswith("13 14")


def tiles_read(page, board, reach, lightest):
    """Finds the only board on a page by its border, and reads the ink towards each side."""
    pixels = np.array(page.render(3).to_pil().convert("L"))
    dark = pixels < 70
    rows, columns = (np.flatnonzero(dark.sum(axis) > 300) for axis in (1, 0))
    tile = (columns[-1] - columns[0]) / (board.width + 0.06)

    def inked(x, y):
        at = round(rows[0] + (y + 0.53) * tile), round(columns[0] + (x + 0.53) * tile)
        return pixels[at] < lightest

    return np.array(
        [
            sum(side * inked(x + reach * dx, y + reach * dy) for side, (dx, dy) in STEP.items())
            for y, x in np.ndindex(board.height, board.width)
        ]
    ).reshape(board.height, board.width)


def test_the_printed_pieces_and_solution_are_the_boards():
    (board,) = some("6x5", 1)
    *_, puzzle, solution = pages([board])
    assert (tiles_read(puzzle, board, 0.17, 180) == board.tiles).all()
    assert not tiles_read(puzzle, board, 0.17, 130).any()  # pale
    assert not tiles_read(puzzle, board, 0.38, 250).any()  # and small
    assert (tiles_read(solution, board, 0.42, 70) == netcore.solve(board).solution).all()


@pytest.fixture(scope="module")
def interior(tmp_path_factory):
    """With every tiling, out of order, and boards whose tiles are as small as they may be."""
    sizes = [*(f"{tiling}-3x3" for tiling in reversed(TILINGS)), "hexagonal-17x17w", "24x24"]
    boards = [EVERYTHING, *(board for size in sizes for board in some(size, 1))]
    path = tmp_path_factory.mktemp("book") / "interior.pdf"
    Pack(boards, title="<b>R&D</b> (1)").save(path, paper="6x9in", interior=True, chapters="tiling")
    return path


@needs("pdfinfo", "pdffonts", "gs")
def test_other_programs_find_the_trim_size_embedded_fonts_and_no_colour(interior, tmp_path):
    info = printed("pdfinfo", "-box", interior)
    count = int(re.search(r"Pages: +(\d+)", info)[1])
    assert count % 2 == 0
    assert re.search(r"Page size: +432 x 648 pts", info)
    assert re.search(r"TrimBox: +0.00 +0.00 +432.00 +648.00", info)
    assert re.search(r"Title: +(.*)", info)[1] == "<b>R&D</b> (1)"
    fonts = printed("pdffonts", interior).splitlines()[2:]
    assert [font.split()[-5] for font in fonts] == ["yes", "yes"]

    def coloured(path):
        inks = printed("gs", "-q", "-r40", "-o", "-", "-sDEVICE=inkcov", path).splitlines()
        return [any(map(float, page.split()[:3])) for page in inks]

    assert coloured(interior) == [False] * count
    Pack(["2x1:22"]).save(tmp_path / "colour.pdf")
    assert all(coloured(tmp_path / "colour.pdf"))


def test_an_interior_has_only_grey_and_no_thin_line_or_small_text(interior):
    streams = re.findall(rb"\nstream\n([!-uz\s]*~>)", interior.read_bytes())
    drawing = b"\n".join(zlib.decompress(base64.a85decode(s, adobe=True)) for s in streams).decode()
    drawing = re.sub(r"\(.*\) Tj", "", drawing)

    def operands(operator, count=1):
        return re.findall(rf"((?:[-\d.]+ ){{{count}}}){operator}\s", drawing)

    assert not any(map(operands, ["rg", "RG", "k", "K", "sc", "SC", "scn", "SCN"]))
    assert {matrix[:8] for matrix in operands("cm", 6)} == {"1 0 0 1 "}  # so sizes are true
    assert 0.75 <= min(map(float, operands("w"))) < 0.8
    assert 7 <= min(map(float, operands("Tf"))) < 7.1
    assert max(grey for grey in map(float, operands("[gG]")) if grey < 1) <= 0.9


def test_an_interiors_margins_mirror_and_it_has_no_cover(interior):
    document = pypdfium2.PdfDocument(interior)
    for number, page in enumerate(document, 1):
        if words(page):
            left, right, top, bottom = margins(page)
            inner, outer = (left, right) if number % 2 else (right, left)
            assert inner >= 0.6
            assert min(outer, top, bottom) >= 0.45
    assert np.mean(document[0].render(0.5).to_numpy()) > 245


@pytest.mark.parametrize(
    ("count", "least"), [(150, 0.375), (152, 0.5), (300, 0.5), (302, 0.625), (502, 0.75)]
)
def test_the_inner_margin_grows_with_the_page_count(monkeypatch, count, least):
    monkeypatch.setattr(book, "_pages", lambda *_: [book.Page(foot="") for _ in range(count)])
    right_hand, left_hand, *_ = pages([EVERYTHING], paper="6x9in", interior=True)
    for inner in (margins(right_hand)[0], margins(left_hand)[1]):
        assert inner == pytest.approx(least + 0.25, abs=0.02)


@pytest.mark.parametrize(("paper", "most"), [("6x9in", 828), ("a4", 780), ("letter", 590)])
def test_the_most_pages_depend_on_the_trim_size(monkeypatch, paper, most):
    def bound(count):
        monkeypatch.setattr(book, "_pages", lambda *_: [book.Page() for _ in range(count)])
        return written(batches([EVERYTHING]), Matter(), paper=paper, interior=True)[1]

    assert bound(most).startswith(f"The interior has {most} pages.")
    with pytest.raises(RequestError, match=f"at most {most} pages, but this one needs {most + 1}"):
        bound(most + 1)


def test_a_thin_interior_is_filled_up_with_notes_and_has_no_bookmarks():
    pdf, report = written(batches(some("5x5", 2)), Matter(), paper="6x9in", interior=True)
    document = pypdfium2.PdfDocument(pdf)
    assert len(document) == 24
    assert words(document[23]).startswith("Notes")
    assert not list(document.get_toc())
    assert "0.054 in (1.4 mm) on white or 0.060 in (1.5 mm) on cream paper, too narrow" in report
    assert "pages for notes" in report


def test_a_maker_is_told_of_a_size_that_kdp_does_not_print():
    assert binding.report(trim_size("a4"), 200, 0).splitlines() == [
        "The interior has 200 pages. Its spine is 0.450 in (11.4 mm) on white"
        " or 0.500 in (12.7 mm) on cream paper."
    ]
    assert "does not print this size" in binding.report(trim_size("9x12in"), 200, 0)


def check_chapters(document, names):
    """Follows the contents to each chapter, and gives the text of each."""
    texts = [words(page) for page in document]
    assert texts[2].startswith("Contents")
    names = [*names, "Solutions"]
    listed = re.search(" ".join(rf"{re.escape(name)} (\d+)" for name in names), texts[2])
    starts = [int(number) - 1 for number in listed.groups()]
    for name, start in zip(names, starts, strict=True):
        assert start % 2 == 0
        assert name in texts[start][: len(name) + 12]
    for text in texts[starts[0] : starts[-1]]:
        if found := re.search(r"Solutions: page (\d+)", text):
            first = re.search(r"(\d+) (easy|medium|hard|expert|master) ", text)[1]
            assert first in texts[int(found[1]) - 1].split()
    return [" ".join(texts[start:end]) for start, end in itertools.pairwise(starts)]


def test_chapters_by_tiling_each_begin_with_a_worked_example(interior):
    names = ["Squares", "Hexagons", "Octagons", "Triangles", "Houses", "Pinwheels", "Cubes"]
    chapters = check_chapters(pypdfium2.PdfDocument(interior), [*names, "Wicker", "Flowers"])
    assert [chapter.count(" Time") for chapter in chapters] == [3, 2, *[1] * 7]
    assert [chapter.count("The first steps") for chapter in chapters] == [0, *[1] * 8]


def test_the_makers_words_are_printed_as_text_and_in_the_makers_order():
    sections = (
        ("Zenith <i>", "Look up & (down).\n\n" + "Far. " * 900),
        ("Solutions", ""),
        ("No", ""),
    )
    matter = Matter("Tangles", "R&D <Press>", "978-0-306-40615-7", "Dear\nreader.", sections)
    names = "Solutions", "Zenith <i>", "", "Zenith <i>"
    solved = [
        batch.labelled(name, f"2027-01-0{day}")
        for day, (batch, name) in enumerate(zip(batches(some(5, 4)), names, strict=True), 1)
    ]
    document = pypdfium2.PdfDocument(written(solved, matter, paper="6x9in")[0])
    cover, rights, _, introduction = (words(document[page]) for page in range(4))
    assert cover.startswith("Tangles R&D <Press> 4 puzzles")
    assert "© R&D <Press> All rights reserved. ISBN 978-0-306-40615-7" in rights
    assert introduction.startswith("Introduction Dear reader.")
    assert document.get_metadata_value("Author") == "R&D <Press>"
    chapters = check_chapters(document, ["Zenith <i>", "Solutions", "Puzzles"])
    assert "Look up & (down). Far." in chapters[0]
    assert chapters[0].count("Far.") == 900
    days = [re.findall(r"(\d) \w+ 2027-01-0(\d)", chapter) for chapter in chapters]
    assert days == [[("1", "2"), ("2", "4")], [("3", "1")], [("4", "3")]]
    outline = [mark.get_title() for mark in document.get_toc()]
    assert outline[:4] == ["Contents", "Introduction", "How to play", "Zenith <i>"]


@pytest.mark.parametrize(
    ("size", "options", "rules"),
    [
        ("7x7", {"level": "easy"}, {"Corner"}),
        ("7x7", {"level": "easy", "shape": "heart"}, {"Corner"}),
        ("9x9", {"level": "easy", "shape": "ring"}, {"Corner", "Holes"}),
        ("7x7", {"level": "medium"}, {"Corner", "No loops"}),
        ("5x5w", {"level": "hard"}, {"Corner", "No loops", "What if?", "Wrapping"}),
        ("hexagonal-5", {"level": "easy"}, {"Turning"}),
    ],
)
def test_the_rules_are_only_those_that_the_book_needs(size, options, rules):
    text = " ".join(map(words, pages(some(size, 1, **options))))
    names = "Corner", "No loops", "What if?", "Turning", "Cubes", "Wrapping", "Walls", "Holes"
    assert {name for name in names if name in text} == rules


def test_chapters_by_level_show_each_puzzles_level():
    boards = [some("9x9", 1, level=level)[0] for level in ("expert", "easy", "hard", "easy")]
    document = pypdfium2.PdfDocument(made(boards, chapters="level"))
    chapters = check_chapters(document, ["Easy", "Hard", "Expert"])
    shown = [re.findall(r"(\d \w+) 9×9 Time", chapter) for chapter in chapters]
    assert shown == [["1 easy", "2 easy"], ["3 hard"], ["4 expert"]]


def test_chapters_by_size_from_the_command_line(cli):
    ids = [board.id for size in ("7x7", "5x5", "7x7", "5x5w") for board in some(size, 1)]
    assert cli("convert", *ids, "--chapters", "size", "--paper", "A5", "-o", "a.pdf").status == 0
    document = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())
    chapters = check_chapters(document, ["5×5", "5×5 · wraps", "7×7"])
    assert [chapter.count(" Time") for chapter in chapters] == [1, 1, 2]


@pytest.mark.parametrize(
    ("paper", "millimetres"),
    [
        ("A5", (148, 210)),
        ("6x9in", (152.4, 228.6)),
        (' 6" × 9" ', (152.4, 228.6)),
        ("5,5 X 8,5 inches", (139.7, 215.9)),
        ("148x210mm", (148, 210)),
        ("21x14.8cm", (210, 148)),
    ],
)
def test_a_trim_size_as_people_type_it(paper, millimetres):
    assert np.array(trim_size(paper)) / MM == pytest.approx(millimetres)


@pytest.mark.parametrize(
    ("paper", "interior", "title"),
    [
        ("a4", False, "Сеть: «ёлки» и <b>щуки</b> & (100%)"),
        ("letter", False, "Щ" * 120),
        ("8.25x6in", False, "ю " * 60),
        ("6x9in", True, "Щ" * 120),
        ("100x100mm", True, "ю " * 60),
        ("100x100mm", False, "Щ" * 120),
    ],
)
def test_a_russian_book_with_every_feature_stays_on_its_pages(paper, interior, title):
    boards = [
        EVERYTHING,
        *some("2x7", 1),
        *some("4x4w", 1, level="hard"),
        *some("cube-2x2w", 1),
        *some("octagonal-2x2w", 1),
    ]
    whole = pages(boards, title=title, paper=paper, interior=interior, chapters="size")
    assert words(whole[0]).replace(" ", "").startswith(title.replace(" ", ""))
    assert all(name in " ".join(map(words, whole)) for name, _ in RUSSIAN.features.values())
    width, height = trim_size(paper)
    for page in whole:
        assert page.get_size() == pytest.approx((width, height))
        text = page.get_textpage()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        for left, bottom, right, top in boxes:
            assert 0.3 * INCH < left < right < width - 0.3 * INCH
            assert 0.3 * INCH < bottom < top < height - 0.3 * INCH
        for a, b in itertools.combinations(boxes, 2):
            assert a[2] <= b[0] + 1 or b[2] <= a[0] + 1 or a[3] <= b[1] or b[3] <= a[1]


def test_the_manuals_commands_run(cli):
    manual = (Path(__file__).parents[3] / "docs" / "printing.md").read_text()
    for line in re.findall(r"^netcore (.*)", manual, re.MULTILINE):
        assert cli(*shlex.split(line.replace("200", "20"))).status == 0
    assert {path.name for path in Path().iterdir()} == {"levels.html", "boards", "book.pdf"}


def test_the_file_is_the_same_each_time():
    boards = some("5x5", 2)
    assert made(boards, title="Сеть") == made(boards, title="Сеть")


@pytest.mark.parametrize(("size", "a_page"), [("6x6", 6), ("9x9", 4), ("10x10", 2), ("15x15", 1)])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_page_takes_as_many_as_leave_room_to_draw(size, a_page, paper):
    assert words(pages(some(size, 6), paper=paper)[2]).count("Time") == a_page


def test_mixed_sizes_keep_their_order():
    boards = [*some("5x5", 3), *some("15x15", 1), *some("5x5", 1)]
    found = [re.findall(r"(\d) (?:easy|medium|hard)", words(page)) for page in pages(boards)[2:6]]
    assert found == [["1", "2"], ["3"], ["4"], ["5"]]


def turned_lessons():
    for lesson in front.LESSONS:
        for _ in range(4):
            yield lesson
            lesson = front.Lesson(*map(quarter_turn, lesson))


def test_every_lesson_is_true():
    for tile, known_cables, known_gaps, cables, gaps in turned_lessons():
        fitting = [t for t in positions(tile) if t & (known_cables | known_gaps) == known_cables]
        assert fitting
        assert all(t & (cables | gaps) == cables for t in fitting)


def taught(board):
    """The cables that a reader finds with the rules page's lessons alone."""
    cables, gaps = np.zeros((2, board.height + 2, board.width + 2), int)
    gaps[0], gaps[-1], gaps[:, 0], gaps[:, -1] = 15, 15, 15, 15
    lessons, before = list(turned_lessons()), -1
    while before < (before := cables.sum() + gaps.sum()):
        for (y, x), tile in np.ndenumerate(board.tiles):
            at, turns = (y + 1, x + 1), positions(tile)
            for known, (side, (dx, dy)) in itertools.product((cables, gaps), STEP.items()):
                known[at] |= side * bool(known[y + 1 + dy, x + 1 + dx] & BACK[side])
            for lesson in (lesson for lesson in lessons if lesson.tile in turns):
                if not (lesson.known_cables & ~cables[at] or lesson.known_gaps & ~gaps[at]):
                    cables[at] |= lesson.cables
                    gaps[at] |= lesson.gaps
    return cables[1:-1, 1:-1]


def test_the_rules_page_teaches_all_that_easy_boards_need():
    needs_a_corner = Board.parse("5x5:9312c1deccceed251abd48941")
    for board in [needs_a_corner, front.example("square")[0], *some("5x5", 20, grades="easy")]:
        assert (taught(board) == netcore.solve(board).solution).all()
    assert "Opposite an empty side is a cable" in words(pages([needs_a_corner])[1])


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_first_steps_are_right_and_no_cable_stops_halfway(tiling):
    board, solution = front.example(tiling)
    cables, gaps = front.first_steps(board)
    assert cables.any()
    assert (cables != solution.ravel()).any()
    assert not (cables & ~solution.ravel()).any()
    assert not (gaps & solution.ravel()).any()
    assert (on_both_sides(cables, board.topology.size) == cables).all()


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
        ([Board([[1, *[5] * 28, 1]])], {"paper": "a5"}, "larger paper"),
        ([EVERYTHING], {"per_page": 3}, "one of 1, 2, 4, 6"),
        ([EVERYTHING], {"paper": "6x9"}, "with its unit"),
        ([EVERYTHING], {"paper": "6inx9mm"}, "with its unit"),
        ([EVERYTHING], {"paper": "6x9mm"}, "from 100 to 450 mm, but 6x9mm is 6 by 9"),
        ([EVERYTHING], {"paper": "148x210in"}, "from 100 to 450 mm"),
        ([EVERYTHING], {"chapters": "colour"}, "one of level, size, tiling"),
        ([EVERYTHING], {"language": "fr"}, "one of en, ru"),
        ([EVERYTHING], {"title": "網"}, r"U\+7DB2"),
        ([EVERYTHING], {"title": "x" * 121}, "at most 120"),
    ],
)
def test_what_cannot_be_printed_is_refused(boards, options, message):
    with pytest.raises(RequestError, match=message):
        made(boards, **options)


def test_reading_stops_at_the_limit():
    batch = batches([EVERYTHING])[0][np.zeros(1001, np.intp)]
    with pytest.raises(RequestError, match="at most 2,000"):
        book.write_book(io.BytesIO(), itertools.repeat(batch), Matter(), Look())
