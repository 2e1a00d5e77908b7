from viewer.video.meter import ProgressMeter


def test_it_shows_the_replay_until_the_first_frame():
    meter = ProgressMeter()
    meter.replaying(90.5, 362)
    assert (str(meter), meter.share) == ("Replaying, 1:30 of 6:02", 0.25)
    meter.advance(1, 10)
    assert (str(meter), meter.share) == ("Starting", 0.1)
