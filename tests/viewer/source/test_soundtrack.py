import wave

import numpy as np
import pytest

from replay.capture import MUSIC, Cue
from viewer.source.protocol import SAMPLE_RATE
from viewer.source.soundtrack import Soundtrack


def write_wave(path, samples, rate=SAMPLE_RATE):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((np.asarray(samples) * 32768).astype("<i2").tobytes())
    return path


@pytest.fixture
def ramp(tmp_path):
    """One second whose level is half of how far into it one is."""
    return write_wave(tmp_path / "ramp.wav", np.arange(22050) / 44100, 22050)


def cue(time_s, action, channel=0, **details):
    return Cue(0, time_s, channel, action, **details)


def track(*cues):
    soundtrack = Soundtrack()
    for each in cues:
        soundtrack.add(each)
    return soundtrack


def level_at(soundtrack, time_s):
    return soundtrack.mix(time_s, time_s + 0.001, 48)[:, 0]


QUEUE = {"action": "queue", "volume": (0.5, 0.5)}
CASES = {
    "once": ({}, [], {-0.5: 0, 0.5: 0.5, 1.5: 0}),
    "twice": ({"loops": 1}, [], {1.25: 0.25, 2.25: 0}),
    "for ever": ({"loops": -1}, [], {3600.25: 0.25}),
    "from the middle": ({"start_s": 0.5}, [], {0.25: 0.75, 0.75: 0}),
    "limited": ({"loops": -1, "limit_ms": 1500}, [], {1.4: 0.4, 1.6: 0}),
    "fading in": ({"fade_ms": 800}, [], {0.4: 0.2, 0.9: 0.9}),
    "stopped": ({}, [(0.5, {"action": "stop"})], {0.4: 0.4, 0.6: 0}),
    "faded": ({}, [(0.4, {"action": "stop", "fade_ms": 400})], {0.6: 0.3, 0.9: 0}),
    "quieter": ({}, [(0.5, {"action": "volume", "volume": (0.5, 0.5)})], {0.4: 0.4, 0.8: 0.4}),
    "restarted": ({}, [(0.5, {"action": "play"})], {0.75: 0.25, 1.25: 0.75}),
    "sought": ({}, [(0.2, {"action": "seek", "start_s": 0.7})], {0.3: 0.8, 0.6: 0}),
    "paused": (
        {},
        [(0.5, {"action": "pause"}), (5, {"action": "unpause"})],
        {0.75: 0, 5.25: 0.75, 5.75: 0},
    ),
    "queued": ({}, [(0.5, QUEUE)], {0.8: 0.8, 1.8: 0.4, 2.8: 0}),
    "queued in silence": ({}, [(3, QUEUE)], {2.5: 0, 3.8: 0.4}),
    "queued and stopped": ({}, [(0.5, QUEUE), (0.7, {"action": "stop"})], {1.5: 0}),
    "queued and paused": (
        {},
        [(0.2, QUEUE), (0.5, {"action": "pause"}), (2.5, {"action": "unpause"})],
        {1.5: 0, 2.75: 0.75, 3.8: 0.4, 4.5: 0},
    ),
    "queued only once": ({}, [(0.5, QUEUE), (1.5, {"action": "unpause"})], {1.8: 0.4, 2.5: 0}),
}


@pytest.mark.parametrize(("play", "later", "levels"), CASES.values(), ids=CASES)
def test_a_channel_does_as_it_was_told(ramp, play, later, levels):
    cues = [cue(time_s, file=ramp, **details) for time_s, details in later]
    soundtrack = track(cue(0, "play", file=ramp, **play), *cues)
    heard = {time_s: 2 * level_at(soundtrack, time_s)[0] for time_s in levels}
    assert heard == pytest.approx(levels, abs=0.002)


def test_channels_add_up_on_each_side(ramp):
    left = cue(0, "play", file=ramp, volume=(1, 0))
    soundtrack = track(left, cue(0.25, "play", MUSIC, file=ramp))
    assert level_at(soundtrack, 0.5) == pytest.approx([0.375, 0.125], abs=0.002)


def test_it_plays_slowly_and_backwards(ramp):
    soundtrack = track(cue(0, "play", file=ramp))
    played = soundtrack.mix(0.8, 0.4, SAMPLE_RATE)[0]
    assert played == pytest.approx(np.linspace(0.4, 0.2, SAMPLE_RATE), abs=0.002)


def test_long_music_plays_to_its_end(tmp_path):
    music = write_wave(tmp_path / "long.wav", np.full(20 * 8000, 0.25), 8000)
    soundtrack = track(cue(0, "play", MUSIC, file=music))
    levels = [level_at(soundtrack, at)[1] for at in (19.9, 20.1)]
    assert levels == pytest.approx([0.25, 0], abs=1e-3)


def test_a_sound_that_cannot_be_read_is_named_once_and_the_rest_plays(ramp, tmp_path):
    (tmp_path / "tune.mid").write_bytes(b"MThd")
    files = tmp_path / "tune.mid", tmp_path / "tune.mid", tmp_path / "gone.ogg", ramp
    soundtrack = track(*(cue(0, "play", n, file=file) for n, file in enumerate(files)))
    assert soundtrack.warnings == [
        "the sound tune.mid is left out: it cannot be decoded",
        "the sound gone.ogg is left out: no such file or directory",
    ]
    assert level_at(soundtrack, 0.5)[0] == pytest.approx(0.25, abs=0.002)
