from math import cos, sin

import numpy as np
import pytest

from sim.events import Kind
from tests.support.scripted import Actor, Scripted
from viewer.camera.follow import FollowCamera
from viewer.camera.view import View

WIDE, UPRIGHT = (1920, 1080), (1080, 1920)


def jet(place, **fields):
    return Actor(fields.pop("id", 1), "kestrel", place, seat=0, **fields)


def view_of(flight, time, size=WIDE, camera=None):
    return View((camera or FollowCamera()).at(flight.moment(time), size[0] / size[1]), *size)


def loops(t):
    return 3000 + 125 * sin(1.3 * t), 200 - 125 * cos(1.3 * t)


def take_off(t):
    rolling = max(t - 4, 0)
    return 1000 + 12 * rolling**2, 5 + 4 * max(rolling - 2, 0) ** 2


def dive(t):
    return 1000 + 110 * t, 1150 - 140 * t


@pytest.mark.parametrize("way", [1, -1])
def test_it_leaves_room_ahead_from_the_first_frame(way):
    flight = Scripted(5, [jet(lambda t: (5000 + way * 150 * t, 800))])
    for tick in (0, 3, 60, 300):
        column, _ = view_of(flight, tick).to_screen(5000 + way * 2.5 * tick, 800)
        assert column == pytest.approx(960 - way * 430, abs=25)


@pytest.mark.parametrize("height", [10, 100, 200, 300])
def test_the_ground_is_in_view_below_a_low_jet(height):
    flight = Scripted(4, [jet(lambda t: (150 * t, height))])
    assert -140 < view_of(flight, 240).bounds[1] < -10


def test_a_climbing_jet_has_room_above_it():
    flight = Scripted(4, [jet(lambda t: (140 * t, 100 + 45 * t))])
    assert view_of(flight, 240).bounds[3] > 280 + 140


@pytest.mark.parametrize("size", [WIDE, UPRIGHT])
@pytest.mark.parametrize("place", [loops, take_off, dive])
def test_the_jet_stays_large_and_in_the_picture_which_never_jitters(place, size):
    flight, times = Scripted(8, [jet(place)]), np.arange(0, 480, 0.75)
    views = [view_of(flight, time, size) for time in times]
    points = np.array(
        [view.to_screen(*place(time / 60)) for view, time in zip(views, times, strict=True)]
    )
    assert min(view.scale for view in views) * 26 >= 70
    assert (abs(points / size - 0.5) < 0.42).all()
    assert abs(np.diff(points, 2, axis=0)).max() < 1  # Pixels.


def test_it_does_not_depend_on_the_future():
    live, replay = (Scripted(8, [jet(loops)]) for _ in range(2))
    replay.index_to(480)
    for time in (0, 5.5, 6, 101.25, 300):
        assert view_of(live, time) == view_of(replay, time)


def test_it_settles_on_a_crash_and_then_goes_to_the_next_jet():
    first = jet(lambda t: (1000 + 100 * t, 300 - 100 * t), ends_s=2.95)
    second = jet(lambda t: (8000 - 150 * t, 400), id=2, born_s=30)
    flight = Scripted(31, [first, second], [first.event(Kind.CRASH, 2.95)])
    xs = [view_of(flight, tick).camera.x for tick in range(150, 400)]
    assert abs(np.diff(xs)).max() < 2.5
    assert view_of(flight, 29 * 60).camera.x == pytest.approx(1295)
    assert view_of(flight, 30 * 60).camera.x == pytest.approx(3350, abs=30)


def test_it_follows_another_thing_and_the_jet_until_that_exists():
    ship = Actor(7, "supercarrier", lambda t: (9000, 0), born_s=2)
    flight = Scripted(4, [jet(loops), ship])
    assert view_of(flight, 60, camera=FollowCamera(thing=7)) == view_of(flight, 60)
    left, _, right, _ = view_of(flight, 180, camera=FollowCamera(thing=7)).bounds
    assert (left + right) / 2 == pytest.approx(9000)
    assert right - left > 1.5 * ship.view(0).model.length_m
