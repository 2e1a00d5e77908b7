import os
import weakref
from itertools import accumulate, pairwise
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from flight.session.history import History
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.events import Event, Kind
from sim.scene import AirplaneView, ThingView
from sim.setup.models import Model
from tests.support.flights import fly
from viewer.camera.follow import FollowCamera
from viewer.camera.view import Camera
from viewer.sound.bank import SAMPLES_PER_TICK, sound_named
from viewer.sound.mixer import CEILING, listen, mix
from viewer.sound.recipes import LOOPS, ONE_SHOTS
from viewer.sound.speakers import Speakers

MODELS = [Model(0, "bomb", "bomb"), Model(1, "airplane", "jet")]
CAMERA = Camera(0, 100)
BLAST_TICK = 10


def blast(x=0.0, thing=7):
    event = Event(BLAST_TICK, Kind.BLAST, x, 100.0)
    event.thing, event.model, event.value, event.label = thing, 0, 44.0, "ground"
    return event


def jet(**state):
    view = ThingView(3, MODELS[1], 0)
    view.y, view.airplane = 100.0, AirplaneView()
    for name, value in state.items():
        setattr(view.airplane, name, value)
    return view


class FakeWorld:
    """Just enough of a world to be heard: a calm day over land."""

    def __init__(self, *events, things=()):
        self.history, self._things = History(), things
        for tick in range(600):
            self.history.append([event for event in events if event.tick == tick])

    def moment(self, time):
        scene = SimpleNamespace(
            tick=int(np.ceil(time)),
            things=self._things,
            jet=lambda seat: next(iter(self._things), None),
            setup=SimpleNamespace(catalogue=SimpleNamespace(models=MODELS)),
            weather=SimpleNamespace(air_mps=0.0, level=lambda name: 0.0),
            terrain=SimpleNamespace(height=lambda x: 50.0),
        )
        return Moment(time, scene, self.history)

    def play(self, start=0, end=40, speed=1.0, seat=None):
        times = np.arange(start, end + speed / 2, speed).tolist()
        heard = [listen(self.moment(time), CAMERA, seat, abs(speed)) for time in times]
        return np.hstack([mix(*pair, SAMPLES_PER_TICK) for pair in pairwise(heard)])


def pitch_hz(sound):
    power = np.abs(np.fft.rfft(sound[0])) ** 2
    return power @ np.fft.rfftfreq(sound.shape[1], 1 / 48000) / power.sum()


def test_every_sound_can_be_heard_and_every_loop_joins_up():
    for name in (*ONE_SHOTS, *LOOPS):
        sound = sound_named(name)
        wave = sound.samples(-1, sound.ticks * SAMPLES_PER_TICK)[0]
        assert 0.03 < wave.std() < 0.35, name
        assert abs(wave[1] - wave[0]) <= np.abs(np.diff(wave[1:])).max(), name


@pytest.mark.parametrize("speed", [0.25, 1.0, 2.0])
def test_an_explosion_starts_within_a_frame_of_its_event(speed):
    sound = FakeWorld(blast()).play(speed=speed)
    onset = np.flatnonzero(np.abs(sound[0]) > 0.1)[0] / SAMPLES_PER_TICK
    assert 0 <= onset - BLAST_TICK / speed < 0.25


def test_slow_motion_is_lower_and_a_very_fast_playback_is_silent():
    world = FakeWorld(things=[jet(throttle=0.5)])
    assert pitch_hz(world.play(speed=0.5)) == pytest.approx(pitch_hz(world.play()) / 2, rel=0.1)
    assert not world.play(0, 400, speed=20.0).any()


def test_reverse_is_the_same_sound_backwards():
    world = FakeWorld(blast())
    forward, backward = world.play(20, 40), world.play(40, 20, speed=-1.0)
    assert np.allclose(backward[:, :0:-1], forward[:, 1:], atol=1e-5)


def test_a_sound_comes_from_its_side_and_is_fainter_and_duller_from_afar():
    near, far = (FakeWorld(blast(x)).play(10, 20) for x in (-200.0, 1400.0))
    assert near[0].std() > 1.5 * near[1].std()
    assert far[1].std() > 2 * far[0].std()
    assert far.std() < near.std() / 2
    assert pitch_hz(far[::-1]) < pitch_hz(near) / 1.5


def test_the_engine_follows_the_throttle():
    states = {"throttle": 0.1}, {"throttle": 1.0}, {"throttle": 1.0, "afterburner": True}
    idle, full, burner = (FakeWorld(things=[jet(**state)]).play() for state in states)
    assert 1.3 * idle.std() < full.std() < burner.std() / 1.2


def test_only_the_pilot_hears_the_warnings():
    world = FakeWorld(things=[jet(threatened=True)])
    assert world.play(seat=0).std() > 1.2 * world.play(seat=None).std()


def test_a_hundred_bombs_at_once_do_not_clip():
    sound = FakeWorld(*(blast(thing=thing) for thing in range(100))).play()
    assert 0.4 < np.abs(sound).max() <= CEILING


def test_the_thick_of_battle_is_loud_and_does_not_clip():
    playback = Playback(fly("battle", seconds=30).recorder.recording)
    moments = map(playback.moment, range(1200, 1800, 3))
    heard = [listen(moment, FollowCamera().at(moment), 0, 3) for moment in moments]
    sound = np.hstack([mix(*pair, 3 * SAMPLES_PER_TICK) for pair in pairwise(heard)])
    assert sound.std() > 0.05
    assert np.abs(sound).max() < CEILING


def test_after_a_seek_the_sound_is_that_of_playing_straight_there():
    world = FakeWorld(blast())
    assert np.array_equal(world.play(30, 40), world.play(0, 40)[:, 30 * SAMPLES_PER_TICK :])


def test_a_rollback_doubles_nothing():
    world = FakeWorld(blast())
    before = world.play(0, 15)
    world.history.truncate(5)
    for tick in range(5, 40):
        world.history.append([blast()] if tick == BLAST_TICK else [])
    assert np.array_equal(np.hstack([before, world.play(15, 40)]), FakeWorld(blast()).play())


def test_with_no_audio_device_there_is_one_notice_and_no_crash(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    notices, world = [], FakeWorld(blast())
    speakers = Speakers(notices.append)
    for time in range(20):
        speakers.play(world.moment(time), CAMERA)
    speakers.fade_out()
    speakers.close()
    assert notices == ["no audio device was found, so there is no sound"]


def test_the_audio_library_does_not_add_complaints_of_its_own(monkeypatch, capfd):
    def complain(*_, **__):
        os.write(2, b"ALSA lib: cannot find card '0'\n")
        raise pygame.error

    monkeypatch.setattr(pygame.mixer, "init", complain)
    Speakers(lambda notice: os.write(2, notice.encode()))
    assert capfd.readouterr().err == "no audio device was found, so there is no sound"


class Device:
    """A channel whose time passes only in `advance`."""

    def __init__(self):
        self.output = []
        self._playing, self._next = np.zeros((2, 0)), None

    def get_busy(self):
        return self._playing.size > 0

    def get_queue(self):
        return self._next

    def play(self, sound):
        self._playing, self._next = pygame.sndarray.array(sound).T / 32767, None

    def queue(self, sound):
        self._next = sound

    def advance(self, samples):
        while samples and self.get_busy():
            self.output.append(self._playing[:, :samples])
            self._playing = self._playing[:, samples:]
            samples -= self.output[-1].shape[1]
            if not self.get_busy() and self._next is not None:
                self.play(self._next)
        self.output.append(np.zeros((2, samples)))


@pytest.fixture
def heard(monkeypatch):
    """What comes out of the speakers for some frames, each a time and how long it stands."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    device = Device()
    monkeypatch.setattr(pygame.mixer, "Channel", lambda number: device)
    speakers = Speakers(pytest.fail)

    def play(world, frames, **options):
        for time, ticks in frames:
            speakers.play(world.moment(time), CAMERA, seat=None, **options)
            device.advance(ticks * SAMPLES_PER_TICK)
        return np.hstack(device.output)

    yield play
    speakers.close()


def test_uneven_frames_play_the_exporters_sound_with_no_gap_and_little_delay(heard):
    world, times = FakeWorld(things=[jet(throttle=0.7)]), [0, *accumulate([1, 1, 3, 1, 2] * 8)]
    live = heard(world, [(now, later - now) for now, later in pairwise(times)], volume=0.5)
    delay, steady = 4 * SAMPLES_PER_TICK, slice(SAMPLES_PER_TICK, 50 * SAMPLES_PER_TICK)
    assert np.allclose(live[:, delay:][:, steady], world.play(0, 50)[:, steady] / 2, atol=1e-4)


def test_a_queued_sound_outlives_its_replacement_by_the_next(heard, monkeypatch):
    """The audio thread can take up the old one in the middle of the call that replaces it."""
    queued, queue = [], Device.queue

    def replace(device, sound):
        queue(device, sound)
        assert not queued or queued[-1]() is not None
        queued.append(weakref.ref(sound))

    monkeypatch.setattr(Device, "queue", replace)
    heard(FakeWorld(), [(time, 1) for time in range(100)])
    assert queued[0]() is None


def test_what_a_seek_skips_is_not_played(heard):
    live = heard(FakeWorld(blast()), [(time, 1) for time in (0, 1, 2, *range(500, 520))])
    assert 0 < np.abs(live).max() < 0.05
