import signal
from dataclasses import replace
from fractions import Fraction

import pygame
import pytest

from flight.files.cut import CameraKey
from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.live import Flight
from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import open_recording
from sim.commands import DOWN
from sim.events import Kind
from sim.units import TICK_RATE
from tests.support.command import a22
from tests.support.films import Watcher
from tests.support.flights import record
from tests.support.scripted import Actor, Scripted
from viewer.camera.director import Director, shots
from viewer.film.film import OVERLAYS, Clip, Film
from viewer.film.footage import Footage
from viewer.film.job import ExportJob, export
from viewer.film.request import ExportRequest
from viewer.film.run_up import LOOKBACK_TICKS, first_tick_seen

LATE_S = 124
LATE = LATE_S * TICK_RATE


@pytest.fixture(scope="module")
def long_battle(tmp_path_factory):
    return record(tmp_path_factory.mktemp("long") / "battle.a22", "battle", LATE_S + 6)


@pytest.fixture(autouse=True)
def early_sections(monkeypatch):
    """Two minutes of flight then stand for twelve."""
    monkeypatch.setattr(shots, "_FIRST_SECTION_TICKS", 2 * 60 * TICK_RATE)


def frames_and_sound(source, times):
    surface = pygame.Surface((320, 180), 0, 32)
    for time in times:
        source.draw(surface, time)
        yield pygame.image.tobytes(surface, "RGB"), source.sound(surface.size, time, 4000).tobytes()


def test_a_late_clip_skips_the_history_and_looks_and_sounds_the_same(long_battle, monkeypatch):
    looked_back = []
    for name in ("recent_events", "recent_samples"):

        def spy(moment, ticks, *kinds, query=getattr(Moment, name)):  # noqa: B008
            looked_back.append(ticks)
            return query(moment, ticks, *kinds)

        monkeypatch.setattr(Moment, name, spy)
    request = ExportRequest(long_battle, long_battle.with_suffix(".mp4"), LATE_S, LATE_S + 4)
    job = ExportJob(replace(request, overlays=OVERLAYS), Watcher())
    plan = job.plan()
    times = [*plan.schedule(Fraction(2))]
    clip = Clip(long_battle, LATE, LATE + 4 * TICK_RATE, overlays=OVERLAYS)
    whole = Footage()

    quick = [*frames_and_sound(plan.open_source(), times)]
    assert quick == [*frames_and_sound(whole.film_source(Film((clip,)), LATE), times)]
    assert len(set(quick)) == len(times)
    assert max(looked_back) <= LOOKBACK_TICKS
    kept, everything = (it.playback(long_battle).history for it in (job._footage, whole))
    first = first_tick_seen(clip)
    assert len(kept.events(0, first - 1)) < 10 < 1000 < len(everything.events(0, first - 1))
    assert not len(kept.samples(0, first))


def test_a_flight_is_stepped_once_and_its_progress_is_reported(long_battle, tmp_path, monkeypatch):
    steps, step = [], Angels22.step
    monkeypatch.setattr(Angels22, "step", lambda *given: steps.append(0) or step(*given))
    watcher = Watcher()
    export(ExportRequest(long_battle, tmp_path / "a.png", LATE_S, size=(64, 36)), watcher)
    assert LATE < len(steps) < 1.1 * LATE
    assert watcher.replayed_s == [*range(0, LATE_S, 10)]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_stops_the_replay_at_once_and_leaves_nothing(
    long_battle, tmp_path, monkeypatch, stop
):
    reached, step = [], Angels22.step

    def interrupted(game, commands):
        reached.append(game.world.tick)
        if game.world.tick == 700:
            signal.raise_signal(stop)
        return step(game, commands)

    monkeypatch.setattr(Angels22, "step", interrupted)
    monkeypatch.setattr("a22.export_progress._LOGGED_REPLAY_S", 60)
    result = a22("export", long_battle, "--from", LATE_S, "-o", tmp_path / "a.mp4")
    assert (result.code, [*tmp_path.glob("*a.mp4*")]) == (130, [])
    assert result.err.startswith("Replaying, 0:00 of 2:10\n")
    assert result.err.endswith("nothing was written\n")
    assert max(reached) < 1200


@pytest.mark.parametrize(
    "choice",
    [{"follow": 5}, {"keys": (CameraKey(0, follow=5),)}, {"results_at": LATE}],
)
def test_a_clip_that_may_look_back_without_limit_keeps_all(choice, tmp_path):
    clip = Clip(tmp_path, LATE, LATE + 60)
    assert first_tick_seen(replace(clip, **choice)) == 0 < first_tick_seen(clip)


def test_all_is_kept_from_the_loss_of_a_last_jet(tmp_path):
    with Flight(load_mission("survival"), 1, tmp_path / "lost.a22") as flight:
        while flight.game.world.seats[0].lives and flight.tick < LATE:
            flight.step([DOWN if flight.tick % 20 < 4 else 0])
        for _ in range(TICK_RATE):
            flight.step([0])
    recording = open_recording(tmp_path / "lost.a22")
    whole, quick = Playback(recording), Playback(recording, history_from=LATE)
    for playback in (whole, quick):
        playback.index_to(playback.ticks)
    kills = whole.history.events(0, whole.ticks, Kind.KILL)
    *_, before, last = kills["tick"][kills["value"] == 0].tolist()
    assert not len(quick.history.samples(before, last))
    since = [it.history.events(last, it.ticks)[["tick", "thing"]].tolist() for it in (whole, quick)]
    assert since[0] == since[1] != []


def test_a_quiet_flight_passes_into_a_new_section_without_a_jump():
    jet = Actor(1, "kestrel", lambda t: (30 * t, 400), seat=0)
    director = Director(Scripted(LATE_S + 20, [jet]))
    from_the_start = [it for it in director.shots(0, LATE + 300) if it.end > LATE]
    assert director.shots(LATE, LATE + 300) == from_the_start
    assert shots.planned_from(LATE) > 0
