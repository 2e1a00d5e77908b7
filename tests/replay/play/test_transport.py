import pytest

from replay.play.transport import Transport


def transport(length=600, at=0):
    made = Transport(60, length)
    made.seek(at)
    return made


def test_slow_motion_moves_between_ticks():
    clock = transport()
    clock.change_speed(-99)
    clock.advance(1 / 60)
    assert (clock.speed, clock.time, clock.tick) == (0.02, pytest.approx(0.02), 1)


def test_the_shuttle_speeds_up_to_a_hundred_and_turns_round_at_normal_speed():
    clock = transport(at=300)
    for _ in range(20):
        clock.shuttle(1)
    assert clock.velocity == 100
    clock.shuttle(-1)
    clock.advance(1)
    assert (clock.velocity, clock.time) == (-1, 240)


@pytest.mark.parametrize(
    ("start", "way", "end"), [(10, 1, 11), (10.4, 1, 11), (10.4, -1, 10), (0, -1, 0)]
)
def test_a_step_pauses_on_the_next_whole_tick(start, way, end):
    clock = transport(at=start)
    clock.step(way)
    assert (clock.time, clock.playing) == (end, False)


def test_it_stops_at_the_end_and_play_starts_over():
    clock = transport()
    clock.advance(11)
    assert (clock.time, clock.playing) == (600, False)
    clock.toggle()
    assert (clock.time, clock.playing) == (0, True)


@pytest.mark.parametrize(("way", "end"), [(1, 130), (-1, 150)])
def test_a_loop_wraps_both_ways_and_keeps_the_remainder(way, end):
    clock = transport(at=140)
    clock.loop, clock.direction = (100, 180), way
    clock.advance(70 / 60)
    assert clock.time == pytest.approx(end)


def test_a_loop_does_not_catch_a_playhead_that_is_past_it():
    clock = transport(at=300)
    clock.loop = 100, 180
    clock.advance(1)
    assert clock.time == 360


def test_at_the_edge_of_a_growing_file_it_waits_for_enough_to_play_smoothly():
    clock = transport(at=590)
    clock.growing = True
    clock.advance(1)
    clock.length += 15
    clock.advance(0.1)
    assert (clock.time, clock.playing) == (600, True)
    clock.length += 30
    clock.advance(0.1)
    assert clock.time == 606
