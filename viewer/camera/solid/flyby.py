"""A camera that stands beside the subject's path, and pans and zooms as it passes."""

from dataclasses import dataclass
from math import atan, degrees, dist, hypot

import numpy as np

from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.units import TICK_RATE
from viewer.camera.framing import WIDE
from viewer.camera.perspective import CameraPose, looking_at
from viewer.camera.solid.clearance import above_ground, lift_needed
from viewer.camera.solid.subject import Subject, chosen_thing, subject_of, tracks_around
from viewer.picture.land import land_of

_PASS_TICKS = 4 * TICK_RATE
_HALF_PICTURE_LENGTHS = 1.1  # Half the picture's height, in the subject's lengths.
_MIN_FOV_DEG = 7.0


class Tripod:
    """It stands where the subject is at `passing_tick`, and sees it all through `ticks`."""

    def __init__(self, moment: Moment, subject: Subject, ticks: range, passing_tick: float) -> None:
        self._subject = subject
        during = (subject.ticks >= ticks.start) & (subject.ticks <= ticks.stop)
        # The faster the subject, the further back it stands, so that the pan is never a blur.
        back_m = 1.5 * subject.length_m + 15.0 + 0.25 * float(subject.speed_mps[during].max())
        eye = subject.point_at(passing_tick) + np.array([0.0, 0.16 * back_m, back_m])
        targets = subject.points[during]
        lifts = lift_needed(land_of(moment), np.broadcast_to(eye, targets.shape), targets)
        self._eye = float(eye[0]), float(eye[1] + lifts.max()), float(eye[2])

    def at(self, moment: Moment) -> CameraPose:
        x, y, z = self._subject.point_at(moment.time).tolist()
        half_m = _HALF_PICTURE_LENGTHS * self._subject.length_m + 4.0
        fov_deg = hypot(2 * degrees(atan(half_m / dist(self._eye, (x, y, z)))), _MIN_FOV_DEG)
        return above_ground(looking_at(self._eye, (x, y, z), fov_deg), moment)


@dataclass(frozen=True)
class FlybyCamera:
    """Cuts to a new place every few seconds."""

    playback: Playback
    seat: int = 0
    thing: int | None = None

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        start = int(moment.time // _PASS_TICKS) * _PASS_TICKS
        ticks = range(start, start + _PASS_TICKS)
        tracks = tracks_around(self.playback, ticks.start, ticks.stop)
        subject = subject_of(tracks, moment, chosen_thing(moment, self.seat, self.thing))
        return Tripod(moment, subject, ticks, start + 0.6 * _PASS_TICKS).at(moment)
