"""The pilot's view."""

from dataclasses import dataclass
from math import cos, pi, sin

from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.phases import Phase
from sim.trig import wrap
from sim.units import NEVER
from viewer.camera.framing import WIDE
from viewer.camera.perspective import CameraPose
from viewer.camera.solid.chase import CHASE, ChaseCamera
from viewer.camera.solid.clearance import above_ground
from viewer.camera.solid.subject import chosen_thing

_FOV_DEG = 58.0
_AHEAD_LENGTHS, _UP_HEIGHTS = 0.36, 0.26  # Just ahead of the canopy, which is opaque.
_LOOK_DOWN = 0.09  # It shows the nose, and more of the ground.
_UNDER_COVER = (
    *(Phase.DESCENDING, Phase.SERVICING, Phase.DIALOG),
    *(Phase.LOADOUT, Phase.QUEUED, Phase.ASCENDING),
)


@dataclass(frozen=True)
class CockpitCamera:
    """Pitches and rolls with an airplane. It chases a wreck, a jet in a hangar or anything else."""

    playback: Playback
    seat: int = 0
    thing: int | None = None

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        jet = moment.scene.find(chosen_thing(moment, self.seat, self.thing))
        airplane = jet.airplane if jet and jet.wrecked_tick == NEVER else None
        if not jet or not airplane or airplane.phase in _UNDER_COVER:
            return ChaseCamera(self.playback, CHASE, self.seat, self.thing).at(moment, aspect)

        x, y, angle = moment.pose(jet)
        roll = airplane.previous_roll + (airplane.roll - airplane.previous_roll) * moment.blend
        roll += pi * (jet.facing < 0)
        ahead_m, up_m = _AHEAD_LENGTHS * jet.model.length_m, _UP_HEIGHTS * jet.model.height_m
        eye = (
            x + ahead_m * cos(angle) - up_m * cos(roll) * sin(angle),
            y + ahead_m * sin(angle) + up_m * cos(roll) * cos(angle),
            up_m * sin(roll),
        )
        yaw, pitch = pi / 2, wrap(angle - _LOOK_DOWN * cos(roll))
        if abs(pitch) > pi / 2:  # The same attitude, in the angles that other cameras use.
            yaw, pitch, roll = -yaw, wrap(pi - pitch), roll + pi
        return above_ground(CameraPose(eye, yaw, pitch, wrap(roll), _FOV_DEG), moment)
