"""Two ways to show a relief: in 3D, by the 3D view's own painters, or as a plain shaded map."""

from dataclasses import dataclass
from functools import cached_property
from math import cos, sin
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Surface

from flight.files.tomlfile import TomlFile
from flight.game import Angels22
from flight.missions.mission import mission_from
from flight.session.history import History
from flight.session.moment import Moment
from flight.terrain.landscape import Heights
from flight.terrain.relief import Relief
from sim.limits import HIGHEST_GROUND_M
from sim.units import RULESET
from viewer.camera.perspective import PerspectiveView, looking_at
from viewer.gfx.colours import gradient
from viewer.gfx.maths import Array, bilinear
from viewer.picture.climates import CLIMATES, SNOW

if TYPE_CHECKING:
    from viewer.solid.renderer import SolidRenderer

Size = tuple[int, int]

BACKGROUND = (15, 23, 36)

_SIDE_M = 2400.0  # Any image is shown this long, so that its hills stand out.
_MIN_ASPECT = 0.1
_SHORE_POINTS = 4
_FINENESS = 3.0
_WEATHER = {"hour": 9.0, "cloud": 0.0, "wind_mps": 0.0}


@dataclass(frozen=True)
class ReliefOrbit:
    turn_rad: float = -0.42
    tilt_rad: float = 0.62
    zoom: float = 1.0


class SolidRelief:
    """The image as an island, in a flight that has nothing else to show."""

    def __init__(self, renderer: "SolidRenderer", heights_m: Heights, aspect: float) -> None:
        """`aspect` is the image's height over its width."""
        self._renderer = renderer
        self._shape = np.array(heights_m.shape)
        heights_m = np.pad(heights_m, _SHORE_POINTS, constant_values=-45.0)
        aspect = min(max(aspect, _MIN_ASPECT), 1 / _MIN_ASPECT)
        length_m = max(2 * round(_SIDE_M / max(aspect, 1.0) / 2), 600)
        self._relief = Relief(heights_m, aspect, 0.5, length_m, alone=True)

    @cached_property
    def _moment(self) -> Moment:
        return _empty_flight(self._relief)

    def line(self, share: float, orbit: ReliefOrbit, size: Size) -> Array:
        """The pixels of the row that lies this share of the way down the image."""
        relief, (rows, columns) = self._relief, self._shape
        row = np.full(columns, _SHORE_POINTS + share * (rows - 1))
        column = _SHORE_POINTS + np.arange(columns)
        x = column / (relief.heights_m.shape[1] - 1) * relief.length_m
        y = bilinear(relief.heights_m[..., None], column, row)[:, 0].clip(0)
        z = (row / (len(relief.heights_m) - 1) - 0.5) * relief.length_m * relief.aspect
        view = self._view(orbit, size)
        seen = (np.stack([x, y, z], -1) - view.pose.eye) @ view.pose.axes.T
        pixels: Array = np.divide(size, 2) + seen[:, :2] / seen[:, 2:] * (1, -1) * view.focal_px
        return pixels

    def paint(self, orbit: ReliefOrbit, size: Size) -> Surface:
        surface = Surface(size, 0, 32)
        pose = self._view(orbit, size).pose
        self._renderer.draw_land(surface, self._moment, pose, _FINENESS)
        return surface

    def _view(self, orbit: ReliefOrbit, size: Size) -> PerspectiveView:
        centre = np.array([self._relief.length_m / 2, -120.0, 0.0])
        level = cos(orbit.tilt_rad)
        away = -sin(orbit.turn_rad) * level, sin(orbit.tilt_rad), cos(orbit.turn_rad) * level
        eye = centre + np.multiply(away, 1.6 * _SIDE_M)
        # From above the image stands taller, so the lens is wider.
        fov_deg = (21 + 18 * sin(orbit.tilt_rad)) / orbit.zoom
        return PerspectiveView(looking_at(tuple(eye), tuple(centre), fov_deg), *size)


def _empty_flight(relief: Relief) -> Moment:
    columns = np.arange(relief.heights_m.shape[1])
    middle = np.full(len(columns), (len(relief.heights_m) - 1) / 2)
    line = bilinear(relief.heights_m[..., None], columns, middle)[:, 0]
    heights_m = np.where(line > 0, line.clip(max=HIGHEST_GROUND_M), -30.0).tolist()
    terrain = {"length_m": relief.length_m, "trees_per_km": 0, "heights_m": heights_m}
    seat = {"model": "shrike", "x": 0, "y": 1000}
    tables = {"terrain": terrain, "weather": _WEATHER, "seat": [seat]}
    game = Angels22()
    game.start(mission_from(TomlFile(Path("relief"), "", tables)).setup(0), 0, 1, RULESET)
    return Moment(0.0, game.scene(), History(), relief)


class ShadedMap:
    """The image from above, for a machine with no OpenGL. It neither turns nor zooms."""

    def __init__(self, heights_m: Heights, aspect: float) -> None:
        self._aspect = min(max(aspect, _MIN_ASPECT), 1 / _MIN_ASPECT)
        climate = CLIMATES["temperate"]
        stops = 0.0, 0.1, 6.0, 200.0, 320.0, 400.0
        tints = climate.sea[0], climate.sand, *climate.grass, climate.beds[0], SNOW
        south, east = np.gradient(heights_m.clip(0), _SIDE_M / max(heights_m.shape))
        light = 0.25 + 0.75 * ((0.5 * (east + south) + 0.8) / np.sqrt(1 + east**2 + south**2)).clip(
            0
        )
        colours = gradient(heights_m.ravel(), stops, tints).reshape(*heights_m.shape, 3)
        pixels = (colours * light[..., None]).clip(0, 255).astype(np.uint8)
        self._image = pygame.image.frombytes(pixels.tobytes(), heights_m.shape[::-1], "RGB")

    def line(self, share: float, orbit: ReliefOrbit, size: Size) -> Array:
        box = self._box(size)
        y = box.top + share * box.height
        return np.linspace((box.left, y), (box.right, y), 64)

    def paint(self, orbit: ReliefOrbit, size: Size) -> Surface:
        surface, box = Surface(size, 0, 32), self._box(size)
        surface.fill(BACKGROUND)
        surface.blit(pygame.transform.smoothscale(self._image, box.size), box)
        return surface

    def _box(self, size: Size) -> pygame.FRect:
        return pygame.FRect(0, 0, 1, self._aspect).fit(pygame.FRect((0, 0), size).scale_by(0.82))
