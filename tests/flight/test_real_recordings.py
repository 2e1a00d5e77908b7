"""The toolkit's promises, held against the real game and not a toy."""

import json
import random
import subprocess
import sys
import time
from itertools import pairwise

import pytest

import replay
from flight import edits
from flight.game import Angels22
from flight.missions import mission as missions
from flight.session.live import Flight
from sim import commands
from tests.support import forge
from tests.support.command import a22
from tests.support.flights import record

SHORT_MAP = '[terrain]\nlength_m = 2000\n[[seat]]\nmodel = "kestrel"\nx = 500\ny = 700\n'


def flight_of(path, held, due=None):
    with Flight(missions.load_mission("free-flight"), 1, path) as flight:
        for tick, command in enumerate(held):
            flight.step([command], (due or {}).get(tick, ()))
    assert flight.recorder.warnings == []
    return flight.recorder.recording


@pytest.fixture(scope="module")
def edited():
    due = {
        5: [edits.chunks(4300, 140, count=8), edits.ground(900, [70.0] * 30)],
        61: [edits.add({"model": "kestrel", "x": 3300, "y": 250})],
        130: [edits.weather("wind_mps", -20), edits.remove(1)],
    }
    return flight_of(None, [commands.GUN | commands.RELEASE] * 300, due)


def test_seeking_about_among_edits_equals_playing(edited):
    straight = replay.Playhead(edited, Angels22())
    states = [straight.game.digests()]
    while straight.tick < edited.ticks:
        straight.step()
        states.append(straight.game.digests())
    playhead = replay.Playhead(edited, Angels22())
    for tick in random.Random(1).choices(range(edited.ticks + 1), k=40):
        playhead.seek(tick)
        assert playhead.game.digests() == states[tick]


def test_between_ticks_a_looping_jet_never_turns_the_long_way_round():
    angles = []
    with Flight(missions.load_mission("free-flight"), 1, None) as flight:
        for _ in range(600):
            flight.step([commands.UP | commands.FASTER])
            moment, jet = flight.moment(flight.tick - 0.5), flight.game.world.seats[0].jet
            (view,) = (thing for thing in moment.scene.things if thing.id == jet)
            assert abs(moment.pose(view)[2] - view.angle) < 0.1
            angles.append(view.angle)
    assert any(abs(now - before) > 6 for before, now in pairwise(angles))


def test_nothing_leaks_from_one_replay_into_the_next(edited, tmp_path):
    game, other = Angels22(), record(tmp_path / "other.a22", "battle", seconds=2)
    assert [replay.verify(each, game).status for each in (edited, other, edited)] == ["ok"] * 3


def test_a_recording_outlives_its_mission_and_the_catalogue(tmp_path, monkeypatch):
    mission = tmp_path / "mod.toml"
    mission.write_text(f"{SHORT_MAP}[catalogue.airplane.kestrel]\nthrust_mps2 = 60\n")
    path = record(tmp_path / "mod.a22", mission, seconds=2)
    mission.unlink()
    monkeypatch.setattr(missions, "builtin_catalogue", dict)
    assert a22("verify", path).code == 0


def test_the_pace_of_play_changes_nothing(tmp_path):
    for name, *pace in (("quick.a22",), ("paced.a22", "--realtime")):
        assert a22("record", "battle", "--seconds", 0.5, "-o", tmp_path / name, *pace).code == 0
    assert a22("diff", tmp_path / "quick.a22", tmp_path / "paced.a22").code == 0


def test_a_killed_flight_recovers_as_the_flight_that_it_was(tmp_path):
    killed, saved = tmp_path / "killed.a22", tmp_path / "saved.a22"
    command = [sys.executable, "-P", "-m", "a22", "record", "battle", "--realtime", "-o", killed]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not a22("info", killed, "--json").objects[0].get("ticks"):
            time.sleep(0.1)
        process.kill()
    assert a22("verify", killed).code == 3
    assert a22("recover", killed, "-o", saved).code == a22("verify", saved).code == 0
    seconds = replay.open_recording(saved).ticks / 60
    assert a22("diff", saved, record(tmp_path / "whole.a22", "battle", seconds)).code == 0


def test_diff_names_the_buttons_and_the_things(tmp_path):
    flight_of(tmp_path / "a.a22", [0] * 20)
    flight_of(tmp_path / "b.a22", [0] * 10 + [commands.GUN | commands.stick(-0.4)] * 10)
    code, out, _ = a22("diff", tmp_path / "a.a22", tmp_path / "b.a22")
    assert code == 1 and "(tick 10)" in out and "things/kestrel" in out
    assert "seat 0 holds nothing in A, and gun + stick -0.4 in B" in out


@pytest.mark.parametrize(("stick_changes_per_s", "max_bytes"), [(0, 900), (8, 1500)])
def test_a_minute_of_play_stays_within_its_bytes(tmp_path, stick_changes_per_s, max_bytes):
    def held(minutes):
        rng, keys, stick = random.Random(1), 0, 0
        for _ in range(minutes * 3600):
            if rng.random() < 8 / 60:
                keys ^= 1 << rng.randrange(8)
            if rng.random() < stick_changes_per_s / 60:
                stick = commands.stick(rng.uniform(-1, 1))
            yield keys | stick

    short, long = (flight_of(tmp_path / f"{n}.a22", held(n)).path.stat().st_size for n in (1, 4))
    assert (long - short) / 3 <= max_bytes


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"heights": [0] * 100_001}, "100,000"),
        ({"thing": [{"model": "oak", "x": 9, "count": 200, "spacing_m": 1}] * 101}, "20,000"),
        ({"thing": [{"model": "kestrel", "x": 9, "count": 200, "spacing_m": 1}] * 5}, "1,000"),
        ({"weather": {"hour": float("nan")}}, "hour"),
        ({"seat": [{"model": "kestrel", "x": 1e999}]}, "inf"),
        ({"thing": [[]] * 1_500_000}, "4 MB"),
    ],
    ids=["points", "inactive things", "combatants", "not a number", "infinite", "bytes"],
)
def test_a_setup_past_a_limit_is_refused_by_name(edited, tmp_path, change, named):
    setup = json.dumps(json.loads(edited.header.setup) | {"script": ""} | change).encode()
    (tmp_path / "odd.a22").write_bytes(forge.forge(forge.header(game="angels22", setup=setup)))
    code, out, _ = a22("verify", tmp_path / "odd.a22")
    assert code == 2 and named in out
