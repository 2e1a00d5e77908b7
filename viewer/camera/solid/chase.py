"""Cameras that travel with their subject: chase, follow, overview, orbit and weapon."""

from dataclasses import dataclass
from math import tau
from typing import NamedTuple

import numpy as np

from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.events import Kind
from sim.setup.models import Weapon
from sim.units import AIR, TICK_RATE
from viewer.camera.director.tracks import Trajectory
from viewer.camera.framing import WIDE
from viewer.camera.perspective import CameraPose
from viewer.camera.solid.path import PosePath
from viewer.camera.solid.subject import Subject, chosen_thing, smoothed, subject_of, tracks_around
from viewer.gfx.maths import smoothstep

_TURN_TICKS = 84
_STOPPED_M = 95.0  # From here a crash or a jet on deck is seen with its surroundings.
_BLAST_M = 220.0, 35.0  # From this far, and aimed this high, a large fireball fits the picture.
_BURST_RADII = 2.6  # Any nearer to a thing that bursts, the camera would be inside its fireball.

_UNRIDDEN = ("cannon", "flare", "flak_shell", "shell")
_SALVO_TICKS = 2 * TICK_RATE
_MAX_RIDE_TICKS = 30 * TICK_RATE
_HOLD_TICKS = 100


class Framing(NamedTuple):
    """Where a camera keeps station. Angles are in radians.

    It stays on the flat view's side of the line of flight, so east is always to the right, and
    through a reversal it swings by way of the side.
    """

    swing: float  # The yaw when the subject flies east: positive is from behind.
    pitch: float
    lengths: float  # The distance is this many of the subject's lengths, plus `metres`.
    metres: float
    climb: float = 0.0  # The share of the subject's climb by which the camera tilts.
    turn_per_s: float = 0.0
    steepest: float = tau / 4  # It looks down no further than this.


CHASE = Framing(1.22, -0.20, 1.9, 12.0, climb=0.45)
AHEAD = Framing(-0.85, -0.14, 2.1, 12.0, climb=-0.2)
FOLLOW = Framing(0.6, -0.2, 3.2, 50.0, climb=0.15)
OVERVIEW = Framing(0.35, -0.42, 0.0, 1500.0)
ORBIT = Framing(0.0, -0.3, 2.4, 20.0, turn_per_s=tau / 24)


def path_beside(moment: Moment, subject: Subject, framing: Framing) -> PosePath:
    (vx, vy), speed_mps, model = subject.velocity, subject.speed_mps, subject.model
    flies = model is None or model.domain == AIR or isinstance(model, Weapon)
    heading = smoothed(np.tanh(vx / (50.0 if flies else 12.0)), _TURN_TICKS)
    climb = smoothed(np.arcsin(vy / (speed_mps + 20.0)), _TURN_TICKS)
    distance_m = framing.lengths * subject.length_m + framing.metres
    if model is not None:
        distance_m = max(distance_m, _BURST_RADII * model.burst_m)
    stopped = smoothed(1.0 - smoothstep(speed_mps, 12.0, 45.0), _TURN_TICKS // 2) * flies
    back_m, up_m = _BLAST_M if isinstance(model, Weapon) else (_STOPPED_M, 0.0)
    return PosePath(
        moment,
        subject.ticks,
        subject.points + np.outer(stopped, (0.0, up_m, 0.0)),
        yaw=framing.swing * heading + framing.turn_per_s * subject.ticks / TICK_RATE,
        pitch=np.maximum(framing.pitch + framing.climb * climb - 0.08 * stopped, -framing.steepest),
        distance_m=distance_m + max(back_m - distance_m, 0.0) * stopped,
    )


@dataclass(frozen=True)
class ChaseCamera:
    """Keeps station on a seat's jet through its respawns, or on one given thing."""

    playback: Playback
    framing: Framing = CHASE
    seat: int = 0
    thing: int | None = None

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        tracks = tracks_around(self.playback, moment.time, moment.time)
        subject = subject_of(tracks, moment, chosen_thing(moment, self.seat, self.thing))
        return path_beside(moment, subject, self.framing).at(moment)


@dataclass(frozen=True)
class WeaponCamera:
    """Rides the first bomb, rocket or missile of each salvo to its end, and else chases."""

    playback: Playback
    seat: int = 0
    thing: int | None = None

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        tracks = tracks_around(self.playback, moment.time, moment.time)
        owner = chosen_thing(moment, self.seat, self.thing)
        subject = subject_of(tracks, moment, owner)
        if shot := _ridden_shot(moment, owner):
            projectile, fired_tick = shot
            flight = subject_of(tracks, moment, projectile)
            path = np.where(tracks.ticks <= fired_tick, subject.path, flight.path)
            subject = Subject(tracks.ticks, Trajectory(*path), flight.model)
        return path_beside(moment, subject, CHASE).at(moment)


def _ridden_shot(moment: Moment, owner: int) -> tuple[int, int] | None:
    """Returns the projectile to ride and the tick on which it was fired."""
    ridden = np.array([it.type not in _UNRIDDEN for it in moment.scene.setup.catalogue.models])
    shots = moment.recent_events(_MAX_RIDE_TICKS, Kind.SHOT)
    shots = shots[(shots["other"] == owner) & ridden[shots["model"]]]
    firsts = shots[np.diff(shots["tick"], prepend=-_SALVO_TICKS) >= _SALVO_TICKS]
    if not len(firsts):
        return None
    projectile, fired_tick = firsts[["thing", "tick"]][-1].tolist()
    lately = (
        moment.scene.find(projectile) or projectile in moment.recent_samples(_HOLD_TICKS)["thing"]
    )
    return (projectile, fired_tick) if lately else None
