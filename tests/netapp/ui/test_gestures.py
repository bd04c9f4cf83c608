import pytest

from netapp.ui.gestures import Flick, Fling, Gestures, Hold, Pan, Stroke, Sweep, Tap, Zoom

AT = (100, 100)


@pytest.fixture
def hand():
    gestures = Gestures(slop=10)
    gestures.flicks = ["left"]
    gestures.down(1, AT, 0)
    return gestures


def test_a_wobble_is_still_a_tap_where_it_began(hand):
    assert hand.move(1, (106, 94), 0.05) == []
    assert hand.up(1, (107, 95), 0.1) == [Tap(AT)]


def test_a_hold_fires_while_down_and_its_release_does_nothing(hand):
    assert hand.hold() == [Hold(AT)]
    assert hand.hold() == []
    assert hand.move(1, (104, 100), 0.5) == []
    assert hand.move(1, (160, 100), 0.6) == [Sweep(AT, (160, 100))]
    assert hand.up(1, AT, 0.7) == [Sweep((160, 100), AT)]


def test_a_finger_that_strayed_neither_holds_nor_taps(hand):
    hand.move(1, (100, 140), 0.1)
    hand.move(1, AT, 0.2)
    assert hand.hold() == []
    assert hand.up(1, AT, 0.5) == []


@pytest.mark.parametrize(("end", "flicks"), [((70, 105), 1), ((130, 100), 0), ((95, 140), 0)])
def test_only_the_wanted_direction_flicks(hand, end, flicks):
    assert hand.up(1, end, 0.1) == [Flick(AT, "left")] * flicks


@pytest.mark.parametrize(
    ("end", "time", "outcome"),
    [
        ((70, 100), 0.1, Flick(AT, "left")),
        ((70, 100), 0.4, Pan((-30, 0))),
        ((60, 100), 0.15, Pan((-40, 0))),
        ((130, 100), 0.15, Pan((30, 0))),
    ],
)
def test_where_a_drag_pans_only_a_short_quick_one_flicks(hand, end, time, outcome):
    hand.pans = True
    assert hand.move(1, end, time) + hand.up(1, end, time) == [outcome]


def test_a_short_drag_that_stops_before_it_lifts_is_a_pan(hand):
    hand.pans = True
    assert hand.move(1, (70, 100), 0.1) + hand.up(1, (70, 100), 0.6) == [Pan((-30, 0))]


def test_a_pan_that_ends_in_motion_flings_and_the_next_quick_stroke_is_no_flick(hand):
    hand.pans = True
    for step in 1, 2, 3:
        hand.move(1, (100 - 50 * step, 100), step / 16)
    assert hand.up(1, (-50, 100), 3 / 16) == [Fling((-800, 0))]
    hand.down(1, AT, 0.4)
    assert hand.up(1, (75, 100), 0.55) == [Pan((-25, 0))]
    hand.down(1, AT, 1)
    assert hand.up(1, (75, 100), 1.15) == [Flick(AT, "left")]


def test_neither_a_pan_that_came_to_rest_nor_the_last_finger_of_a_pinch_flings(hand):
    hand.pans = True
    hand.move(1, (0, 100), 0.05)
    assert hand.up(1, (0, 100), 0.5) == []
    hand.down(1, AT, 1)
    hand.down(2, (200, 100), 1)
    hand.up(2, (200, 100), 1.01)
    hand.move(1, (50, 100), 1.02)
    assert hand.up(1, (0, 100), 1.05) == [Pan((-50, 0))]


def test_a_finger_that_catches_a_coasting_board_neither_taps_nor_holds():
    hand = Gestures(slop=10)
    hand.down(1, AT, 0, catches=True)
    assert hand.hold() + hand.up(1, AT, 0.1) == []


def test_where_a_drag_draws_it_neither_flicks_nor_pans(hand):
    hand.draws = hand.pans = True
    assert hand.move(1, (95, 100), 0.01) == []
    assert hand.move(1, (80, 100), 0.05) == [Stroke(AT), Sweep(AT, (80, 100))]
    assert hand.up(1, (75, 100), 0.1) == [Sweep((80, 100), (75, 100))]


def test_a_second_finger_cancels_everything_until_both_have_lifted(hand):
    hand.down(2, (200, 100), 0.05)
    assert hand.hold() == []
    assert hand.move(2, (300, 100), 0.1) == [Pan((50, 0)), Zoom((200, 100), 2)]
    assert hand.up(2, (300, 100), 0.2) + hand.up(1, (70, 100), 0.2) == []
    hand.down(3, AT, 1)
    assert hand.up(3, AT, 1.1) == [Tap(AT)]


def test_a_cancelled_touch_is_forgotten(hand):
    hand.cancel()
    assert hand.hold() + hand.up(1, AT, 0.1) == []
