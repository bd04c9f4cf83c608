import pytest

from netapp.play.gestures import Flick, Gestures, Hold, Pan, Sweep, Tap, Zoom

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
    assert hand.move(1, (160, 100), 0.6) == [Sweep((104, 100), (160, 100))]
    assert hand.up(1, (160, 100), 0.7) == []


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
        ((20, 100), 0.1, Pan((-80, 0))),
        ((130, 100), 0.1, Pan((30, 0))),
    ],
)
def test_where_a_drag_pans_only_a_short_quick_one_flicks(hand, end, time, outcome):
    hand.pans = True
    assert hand.move(1, end, time) + hand.up(1, end, time) == [outcome]


def test_a_short_drag_that_stops_before_it_lifts_is_a_pan(hand):
    hand.pans = True
    assert hand.move(1, (70, 100), 0.1) + hand.up(1, (70, 100), 0.6) == [Pan((-30, 0))]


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
