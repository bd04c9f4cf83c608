import netcore
from netapp.net.modes.chapters import chapters, stages, told
from netapp.net.modes.puzzles import listed
from tests.netapp.boards import play_out, touch_out, turns_left
from tools import make_journey


def test_the_journey_rises_from_a_3x3_to_master_through_every_kind_of_board():
    boards = [stage.puzzle.board for stage in stages()]
    assert len(set(boards)) == len(boards) >= 300
    assert (boards[0].id[:4], stages()[-1].puzzle.level) == ("3x3:", "master")
    assert {board.tiling for board in boards} == set(netcore.TILINGS)
    assert any(board.wrap for board in boards)
    assert any(board.walls.any() for board in boards)
    assert any(not board.tiles.all() for board in boards)
    ratings = []
    for stage, board, row in zip(stages(), boards, listed("journey.tsv"), strict=True):
        rated = netcore.rate(board)
        assert (rated.level, rated.rating) == (stage.puzzle.level, int(row["rating"]))
        assert netcore.solve(board).par == stage.puzzle.par
        ratings += [] if stage.opens_chapter else [rated.rating]
    assert ratings == sorted(ratings)


def test_each_chapter_opens_with_its_gentlest_board_and_has_its_words():
    assert list(chapters()) == [chapter.name for chapter in make_journey.CHAPTERS]
    for name, (lesson, *rest) in chapters().items():
        assert all(told(name))
        assert netcore.rate(lesson.puzzle.id).rating <= netcore.rate(rest[0].puzzle.id).rating


def test_the_command_makes_the_first_chapter_as_it_ships():
    _header, *rows = make_journey.rows(make_journey.CHAPTERS[:1])
    assert [row[-1] for row in rows] == [stage.puzzle.id for stage in chapters()["edges"]]
    assert {len(its_stages) for its_stages in chapters().values()} == {make_journey.LENGTH}


def stars_shown(driver):
    from netapp.ui.widgets.progress import Stars

    return driver.wait(lambda: driver.widgets(Stars))[0].count


def test_stars_are_won_by_touch_and_the_best_are_kept(launch):
    d = launch(reduced_motion=True)
    d.press("Journey")
    assert d.shows("Level 1") and d.shows("No cable may point off the board")
    touch_out(d)
    assert stars_shown(d) == 3
    d.press("Again")
    d.screen.slot.mark_helped()
    play_out(d.screen)
    assert stars_shown(d) == 1
    d.press("Next")
    assert d.shows("Level 2") and not d.shows("No cable may point")
    d.screen.turn(*turns_left(d.screen.game.state)[0])
    d.press("Restart")
    play_out(d.screen)
    assert (stars_shown(d), d.shows("Perfect!")) == (2, False)
    assert d.shows("A restart costs")
    d.restart()
    d.press("Chapters")
    assert d.shows(f"5 / {3 * len(stages())}")


def test_three_levels_are_open_so_a_hard_one_can_be_passed_over(launch):
    d = launch(reduced_motion=True)

    def open_levels():
        return [n for n in range(1, 19) if d.button(f"Level {n}").enabled]

    d.press("Chapters")
    assert open_levels() == [1, 2, 3]
    d.press("Level 3")
    play_out(d.screen)
    d.key("escape")
    assert (open_levels(), d.shows("Play level 4")) == ([1, 2, 3, 4], True)
    d.press("Master")
    assert not d.button(f"Level {len(stages())}").enabled
