import tracemalloc

import pytest

from flight.missions.mission import load_mission
from flight.session import history as histories
from flight.session.headless import fly_headless
from flight.session.history import EVENT_LIMITS, GAP_NOTICE, EventLimit, History
from flight.session.live import Flight
from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import open_recording
from sim.events import Event, Kind
from tests.support.command import a22
from viewer.camera.view import Camera
from viewer.screens.event_log import EventLog
from viewer.sound.cues import cues

MAP = '[terrain]\nlength_m = 3000\n[[seat]]\nmodel = "kestrel"\nx = 500\ny = 900\n'
CHATTER = 'script = """\nevery 0.1 seconds:\n' + 'say Tower "Hello"\n' * 900 + '"""\n' + MAP
JET = 7


def flown(folder, text, ticks):
    (folder / "raid.toml").write_text(text)
    with Flight(load_mission(folder / "raid.toml"), 1, folder / "raid.a22") as flight:
        fly_headless(flight, ticks)
    return flight


def contents(history):
    return history.first_gap_tick, history.events(0, 9999).tolist()


def flooded(history, ticks):
    for _ in range(ticks):
        history.append([Event(history.ticks, Kind.DIALOG, 0.0, 0.0)] * (history.ticks % 7))
    return history


def test_a_script_that_never_stops_talking_leaves_a_small_history_and_a_whole_event_list(tmp_path):
    flight = flown(tmp_path, CHATTER, 120)
    assert len(flight.history.events(0, 120, Kind.DIALOG)) == 2 * 32
    assert len(a22("events", tmp_path / "raid.a22", "--kind", "dialog").out.splitlines()) == 17_100

    playback = Playback(open_recording(tmp_path / "raid.a22"))
    for tick in (70, 10, 120):
        playback.moment(tick)
    assert contents(playback.history) == contents(flight.history)
    assert playback.history.first_gap_tick == 6


@pytest.mark.parametrize("tick", [0, 5, 12, 61, 150])
def test_a_rollback_and_a_branch_leave_out_the_same_events_as_straight_play(tick):
    expected = contents(flooded(History(), 200))
    history = flooded(History(), 170)
    assert contents(flooded(history.copy(tick), 200 - tick)) == expected
    history.truncate(tick)
    assert contents(history) == contents(flooded(History(), tick))
    assert contents(flooded(history, 200 - tick)) == expected


def test_a_full_history_still_takes_what_concerns_a_seat(monkeypatch):
    monkeypatch.setitem(EVENT_LIMITS, Kind.KILL, EventLimit(per_second=1000, total=50))
    monkeypatch.setattr(histories, "MAX_SAMPLES", 50)
    history = History()
    for tick in range(20):
        kills = [Event(tick, Kind.KILL, 0.0, 0.0) for _ in range(10)]
        kills[-1].other = JET
        samples = [(tick + 1, thing, 0, 0, 0, 0, 0, 0, 1) for thing in range(1, 11)]
        history.append(kills, samples, jets=[JET])
    assert history.events(0, 20)["other"].tolist().count(JET) == 20
    assert len(history.events(0, 20)) == 50 + 20
    assert len(history.track(JET, 0, 21)) == 20
    assert len(history.samples(0, 21)) == 50 + 15


def test_a_battle_loses_nothing():
    with Flight(load_mission("battle"), 1, None) as flight:
        fly_headless(flight, 1200)
    assert flight.history.first_gap_tick is None


def test_the_keyframes_of_a_crowded_world_keep_to_their_budget(tmp_path):
    crowd = '[[thing]]\nmodel = "light_tank"\nside = "blue"\nx = 9\ncount = 199\nspacing_m = 8\n'
    flown(tmp_path, MAP + crowd * 5, 1300)
    playback = Playback(open_recording(tmp_path / "raid.a22"), budget_bytes=4 << 20)
    tracemalloc.start()
    try:
        playback.index_to(1300)
        assert tracemalloc.get_traced_memory()[0] < 4 << 20
    finally:
        tracemalloc.stop()


def test_the_event_list_says_where_it_begins_to_leave_things_out(tmp_path):
    flight = flown(tmp_path, CHATTER, 30)
    event_log = EventLog(flight.history, flight.setup.catalogue)
    event_log.update()
    assert len(event_log.entries) == 32 + 1
    assert GAP_NOTICE.capitalize() in event_log.entries[-1].mark


def test_a_flood_of_events_gives_the_mixer_a_bounded_number_of_sounds(tmp_path):
    flight = flown(tmp_path, MAP, 3)
    history = History()
    history.append([Event(0, Kind.LIGHTNING, 500.0, 0.0)] * 1500)
    assert len(list(cues(Moment(3, flight.scene(), history), Camera(500, 0, 1), 1))) == 1000
