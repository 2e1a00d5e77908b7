"""What a 3D camera films: one thing's path over a span of the past and the future."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flight.session.history import SAMPLE_TICKS
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.setup.models import Model
from sim.units import TICK_RATE
from viewer.camera.director.tracks import Tracks, Trajectory
from viewer.camera.framing import Floats, bell

# A camera at one time depends on the path this far to either side.
REACH_TICKS = 180

_UNKNOWN_LENGTH_M = 20.0


@dataclass(frozen=True, eq=False)
class Subject:
    ticks: Floats
    path: Trajectory
    model: Model | None

    @property
    def length_m(self) -> float:
        return self.model.length_m if self.model else _UNKNOWN_LENGTH_M

    @cached_property
    def points(self) -> Floats:
        """Rows of x, y and z of its middle. The camera stays at the surface over what is sunk."""
        y = np.maximum(self.path.y + (self.model.centre_m if self.model else 0.0), 0.0)
        return np.column_stack([self.path.x, y, np.zeros_like(y)])

    @cached_property
    def velocity(self) -> Trajectory:
        return Trajectory(*(np.gradient(each) * TICK_RATE / SAMPLE_TICKS for each in self.path))

    @property
    def speed_mps(self) -> Floats:
        speed: Floats = np.hypot(*self.velocity)
        return speed

    def point_at(self, time: float) -> Floats:
        point: Floats = bell((self.ticks - time) / (4 * SAMPLE_TICKS)) @ self.points
        return point


def tracks_around(playback: Playback, first: float, last: float) -> Tracks:
    end = int(last) + REACH_TICKS
    playback.index_to(end + 2 * SAMPLE_TICKS)
    return Tracks(playback.history, int(first) - REACH_TICKS, end)


def subject_of(tracks: Tracks, moment: Moment, thing: int) -> Subject:
    """A thing that never moves is in no sample, so the scene gives its place."""
    if view := moment.scene.find(thing):
        return Subject(tracks.ticks, tracks.path(thing, (view.x, view.y)), view.model)
    return Subject(tracks.ticks, tracks.path(thing), model_of(tracks, moment, thing))


def model_of(tracks: Tracks, moment: Moment, thing: int) -> Model | None:
    index = tracks.model(thing)
    return None if index is None else moment.scene.setup.catalogue.models[index]


def chosen_thing(moment: Moment, seat: int, thing: int | None) -> int:
    """The seat's jet stands in for a thing that has yet to appear."""
    scene = moment.scene
    if thing is None or (not scene.find(thing) and not _has_been(moment, thing)):
        return scene.seats[seat].jet
    return thing


def _has_been(moment: Moment, thing: int) -> bool:
    spans = (REACH_TICKS, 10 * REACH_TICKS, moment.scene.tick)
    return any(thing in moment.recent_events(ticks)["thing"] for ticks in spans)


def smoothed(values: Floats, ticks: int) -> Floats:
    """Averages each value with those up to `ticks` before and after it."""
    slots = ticks // SAMPLE_TICKS
    weights = bell(np.arange(-slots, slots + 1) / slots)
    return np.convolve(np.pad(values, slots, "edge"), weights, "valid")
