from fractions import Fraction

import pygame
from hypothesis import given, settings
from hypothesis import strategies as st

from viewer.source.blur import draw_blurred
from viewer.source.protocol import SAMPLE_RATE, FrameTime
from viewer.video.timing import FrameSchedule, TimeMap

RATES = st.sampled_from([Fraction(n) for n in (1, 24, 25, 60, 144)] + [Fraction(30000, 1001)])
RAMP = TimeMap(lambda time: 1 - 0.8 * min(max(time - 100, 0), 50) / 50, range(100, 150))


def times(start, end, fps, time_map):
    schedule = FrameSchedule(time_map.video_time(start), time_map.video_time(end), 60, fps)
    return [round(time_map.game_time(schedule[frame].time), 6) for frame in range(len(schedule))]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.floats(0, 300), min_size=3, max_size=3), RATES, st.sampled_from([TimeMap(), RAMP])
)
def test_two_adjoining_ranges_hold_the_frames_of_the_whole(marks, fps, time_map):
    start, middle, end = sorted(marks)
    halves = times(start, middle, fps, time_map) + times(middle, end, fps, time_map)
    assert halves == times(start, end, fps, time_map)


def test_slow_motion_falls_between_ticks():
    assert times(10, 11, Fraction(60), TimeMap(lambda _: 0.25)) == [10, 10.25, 10.5, 10.75]


def test_the_speeds_at_the_ends_of_a_ramp_hold_beyond_it():
    assert times(90, 93, Fraction(60), RAMP) == [90, 91, 92]
    assert len(times(200, 210, Fraction(60), RAMP)) == 50


def test_sound_does_not_drift_at_a_rate_that_leaves_part_of_a_sample():
    schedule = FrameSchedule(0, 60 * 1001, 60, Fraction(30000, 1001))
    assert len(schedule) == 30000
    assert sum(map(schedule.samples, range(len(schedule)))) == 1001 * SAMPLE_RATE


def test_blur_is_the_mean_of_the_first_half_of_the_frame():
    surface, drawn = pygame.Surface((4, 4), 0, 32), []

    def draw(time):
        drawn.append(time)
        surface.fill((200 if time == 8 else 0, 255, 0))
        return time

    assert draw_blurred(surface, FrameTime(8, 10), 4, draw) == 8
    assert drawn == [8, 8.25, 8.5, 8.75]
    assert surface.get_at((1, 1))[:3] == (50, 255, 0)
