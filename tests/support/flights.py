"""Short flights by the autopilot, for tests that need a recording."""

from flight.missions.mission import load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight
from flight.session.playback import Playback
from replay import open_recording
from sim.units import TICK_RATE


def fly(mission="first-strike", seconds=10, path=None, seed=1, **choices):
    """A closed Flight, which ran until the mission ended or the seconds were up."""
    with Flight(load_mission(mission), seed, path, **choices) as flight:
        fly_headless(flight, round(seconds * TICK_RATE))
    return flight


def record(path, mission="first-strike", seconds=10, seed=1, **choices):
    fly(mission, seconds, path, seed, **choices)
    return path


def playback_of(path):
    return Playback(open_recording(path))
