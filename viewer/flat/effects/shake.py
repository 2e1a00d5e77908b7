"""A little shake of the camera when something large goes off close by."""

from dataclasses import replace

import numpy as np

from flight.session.history import CODE
from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_S
from viewer.camera.view import Camera
from viewer.gfx.noise import hashed

_SHAKE_TICKS = 40
_KILL_RADIUS_M = 28.0

# In 1080p pixels.
_MAX_SHAKE = 7.0
_FELT_WITHIN = 1300.0
_MIN_RADIUS = 55.0


def shaken(camera: Camera, moment: Moment, strength: float) -> Camera:
    if not strength:
        return camera
    rows = moment.recent_events(_SHAKE_TICKS, Kind.BLAST, Kind.BURST, Kind.KILL, Kind.CRASH)
    sized = (rows["kind"] == CODE[Kind.BLAST]) | (rows["kind"] == CODE[Kind.BURST])
    radius = np.where(sized, rows["value"], _KILL_RADIUS_M) * camera.zoom
    away = np.hypot(rows["x"] - camera.x, rows["y"] - camera.y) * camera.zoom
    ticks = moment.time - rows["tick"]
    force = np.clip(radius / _MIN_RADIUS - 1, 0, 2) * np.maximum(1 - away / _FELT_WITHIN, 0)
    if not force.any():
        return camera
    force *= np.maximum(1 - ticks / _SHAKE_TICKS, 0) ** 2
    sideways = np.sin(ticks * TICK_S * 53) * (2 * hashed(rows["thing"]) - 1)
    jolts = np.array([force * sideways, force * np.sin(ticks * TICK_S * 67)]).sum(axis=1)
    dx, dy = (_MAX_SHAKE * np.tanh(0.7 * jolts) * strength / camera.zoom).tolist()
    return replace(camera, x=camera.x + dx, y=camera.y + dy)
