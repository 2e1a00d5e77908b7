"""The follow camera of a replay, which knows where the hits will land."""

from dataclasses import dataclass

import numpy as np

from flight.session.history import CODE, SAMPLE_TICKS
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.camera.director.framed_path import (
    SMOOTHING_TICKS,
    FramedPath,
    FramingTarget,
    Margins,
    during,
    usable_extent,
    within_reach,
)
from viewer.camera.director.tracks import Tracks
from viewer.camera.follow import FollowCamera
from viewer.camera.framing import WIDE, AnyController, blend
from viewer.camera.perspective import CameraPose, as_flat, as_pose
from viewer.camera.solid.clearance import above_ground
from viewer.camera.solid.path import blend_poses
from viewer.camera.solid.subject import chosen_thing
from viewer.camera.view import Camera

_BEFORE_S, _AFTER_S = 0.6, 0.9
_REACH_TICKS = 2 * TICK_RATE + SMOOTHING_TICKS + SAMPLE_TICKS
_WIDEST_ZOOM = 1.2  # A kill that would need a wider picture than this is left out.
_FIREBALL = Margins(50.0, 25.0, 50.0)


@dataclass(frozen=True)
class ReplayFollowCamera:
    """As the live camera, but it takes in its subject's kills, and centres on its end.

    Given a `zoom`, it only pans.
    """

    playback: Playback
    seat: int = 0
    thing: int | None = None
    zoom: float | None = None

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        camera = FollowCamera(self.seat, self.thing, self.zoom).at(moment, aspect)
        framed, share = self.on_kills(moment, camera, aspect)
        return blend(camera, framed, share) if share else camera

    def on_kills(self, moment: Moment, usual: Camera, aspect: float) -> tuple[Camera, float]:
        """Returns a camera on the kills around this time, and how far to turn to it."""
        first, end = int(moment.time) - _REACH_TICKS, int(moment.time) + _REACH_TICKS
        self.playback.index_to(end)
        history, thing = self.playback.history, chosen_thing(moment, self.seat, self.thing)
        rows = history.events(first, end, Kind.KILL, Kind.BLAST)
        kills = (rows["kind"] == CODE[Kind.KILL]) & (rows["other"] == thing)
        rows = rows[kills | (rows["thing"] == thing)]
        if not len(rows):
            return usual, 0.0

        tracks, now = Tracks(history, first, end), np.array([moment.time])
        lead, targets, unturned = tracks.path(thing), [], 1.0
        for tick, victim, x, y in rows[["tick", "thing", "x", "y"]].tolist():
            path = tracks.to_burst(victim, (x, y), tick)
            lead = path if victim == thing else lead
            apart = (np.abs(np.subtract(path, lead)) / usable_extent(aspect)).max(axis=0)
            reach = within_reach(apart * (self.zoom or _WIDEST_ZOOM))
            fits = float(np.interp(tick, tracks.ticks, reach))
            weight = fits * during(tracks.ticks, tick, _BEFORE_S, _AFTER_S)
            targets.append(FramingTarget(path, weight, margins=_FIREBALL))
            unturned *= 1.0 - fits * float(during(now, tick, _BEFORE_S, _AFTER_S)[0])
        terrain = self.playback.setup.terrain
        framed = FramedPath(tracks.ticks, lead, targets, usual.zoom, terrain, aspect)
        camera = framed.at(moment.time)
        return Camera(camera.x, camera.y, self.zoom or camera.zoom), 1.0 - unturned


@dataclass(frozen=True)
class SolidFollowCamera:
    """A camera in 3D that swings to the side for its subject's kills."""

    usual: AnyController
    flat: ReplayFollowCamera

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        pose = as_pose(self.usual.at(moment, aspect))
        framed, share = self.flat.on_kills(moment, as_flat(pose), aspect)
        return above_ground(blend_poses(pose, as_pose(framed), share), moment) if share else pose
