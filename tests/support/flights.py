"""Short flights by the autopilot, for tests that need a recording."""

from flight.autopilot import Autopilot
from flight.live import Flight
from flight.missions import load_mission
from flight.playback import Playback
from replay import open_recording
from sim.units import TICK_RATE


def fly(mission="first-strike", seconds=10, path=None, seed=1, **choices):
    """A closed Flight, which ran until the mission ended or the seconds were up."""
    pilots = [Autopilot(seat) for seat in range(choices.get("seats", 1))]
    with Flight(load_mission(mission), seed, path, **choices) as flight:
        while flight.tick < seconds * TICK_RATE and not flight.over:
            flight.step([pilot.command(flight.scene()) for pilot in pilots])
    return flight


def record(path, mission="first-strike", seconds=10, seed=1, **choices):
    fly(mission, seconds, path, seed, **choices)
    return path


def playback_of(path):
    return Playback(open_recording(path))
