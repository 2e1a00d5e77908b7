"""A camera's path, planned at the history's samples and smoothed between them."""

from dataclasses import replace
from math import exp, log, tau

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flight.files.cut import FOV_DEG
from flight.session.history import SAMPLE_TICKS
from flight.session.moment import Moment
from viewer.camera.framing import Floats, bell
from viewer.camera.perspective import CameraPose, looking_at, orbiting
from viewer.camera.solid.clearance import above_ground, lift_needed
from viewer.camera.solid.subject import smoothed
from viewer.picture.land import land_of

_POSITION_TICKS = 24
_LIFT_TICKS = 36


class PosePath:
    """Looks at each of `targets` in a direction and from a distance, and rises over the land."""

    def __init__(
        self,
        moment: Moment,
        ticks: Floats,
        targets: Floats,
        yaw: Floats,
        pitch: Floats,
        distance_m: Floats,
    ) -> None:
        self._ticks, self._targets = ticks, targets
        self._eyes = targets - directions(yaw, pitch) * distance_m[:, None]
        # The camera starts to rise before a hill, so that smoothing takes nothing off the top.
        slots = _LIFT_TICKS // SAMPLE_TICKS
        lifts = np.pad(lift_needed(land_of(moment), self._eyes, targets), slots, "edge")
        highest = sliding_window_view(lifts, 2 * slots + 1).max(axis=1)
        self._eyes[:, 1] += smoothed(highest, _LIFT_TICKS)

    def at(self, moment: Moment, fov_deg: float = FOV_DEG) -> CameraPose:
        weights = bell((self._ticks - moment.time) / _POSITION_TICKS)
        eye, target = (tuple((weights @ each).tolist()) for each in (self._eyes, self._targets))
        return above_ground(looking_at(eye, target, fov_deg), moment)


def directions(yaw: Floats, pitch: Floats) -> Floats:
    level = np.cos(pitch)
    return np.column_stack([np.sin(yaw) * level, np.sin(pitch), -np.cos(yaw) * level])


def blend_poses(first: CameraPose, second: CameraPose, share: float) -> CameraPose:
    """Swings round what the two look at, so that a subject which they share stays in the middle."""

    def between(a: float, b: float) -> float:
        return a + (b - a) * share

    def turned(a: float, b: float) -> float:
        return a + ((b - a + tau / 2) % tau - tau / 2) * share

    x, y, z = map(between, first.target, second.target)
    pose = orbiting(
        (x, y, z),
        turned(first.yaw, second.yaw),
        between(first.pitch, second.pitch),
        exp(between(log(first.focus_m), log(second.focus_m))),
        between(first.fov_deg, second.fov_deg),
    )
    return replace(pose, roll=turned(first.roll, second.roll))
