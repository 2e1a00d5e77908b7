"""The whole map in a strip: the land, every combatant, and what the camera sees."""

import numpy as np
import pygame
from pygame import FRect, Surface

from flight.session.moment import Moment
from sim.terrain.ground import Terrain
from sim.units import NEVER
from viewer.camera.view import WorldView
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.polygons import smooth_polygons

SIZE = 620, 104

_MIN_HEIGHT_M, _MAX_HEIGHT_M = -120.0, 1100.0
_SEA, _LAND = (34, 66, 104), (98, 116, 104)


def place_at(box: FRect, terrain: Terrain, point: Point) -> Point:
    """The place in the world that a point of the strip stands for."""
    along = min(max((point[0] - box.left) / box.width, 0.0), 1.0)
    up = min(max((box.bottom - point[1]) / box.height, 0.0), 1.0)
    return along * terrain.length_m, _MIN_HEIGHT_M + up * (_MAX_HEIGHT_M - _MIN_HEIGHT_M)


def draw_minimap(canvas: Canvas, box: FRect, view: WorldView, moment: Moment, seat: int) -> None:
    scene = moment.scene
    terrain, size = scene.setup.terrain, canvas.pixels(box).size

    def point(x: float, y: float) -> Point:
        along = min(max(x / terrain.length_m, 0), 1)
        up = min(max((y - _MIN_HEIGHT_M) / (_MAX_HEIGHT_M - _MIN_HEIGHT_M), 0), 1)
        return box.left + box.width * along, box.bottom - box.height * up

    canvas.box(box.inflate(16, 16), theme.PANEL, theme.RADIUS)
    land = canvas.cache.get(("minimap", terrain.digest(), size), lambda: _land(terrain, size))
    canvas.surface.blit(land, canvas.pixels(box))
    for thing in scene.things:
        if thing.domain and thing.wrecked_tick == NEVER:
            canvas.circle(point(thing.x, thing.y), 3, SIDE_COLOURS[thing.side])
    if jet := scene.jet(seat):
        canvas.circle(point(jet.x, jet.y), 4.5, theme.WHITE)
    left, bottom, right, top = view.bounds
    (x0, y0), (x1, y1) = point(left, top), point(right, bottom)
    seen = canvas.pixels((x0, y0, max(x1 - x0, 4), max(y1 - y0, 4)))
    pygame.draw.rect(canvas.surface, theme.ACCENT, seen, max(1, round(1.5 * canvas.unit)))


def _land(terrain: Terrain, size: tuple[int, int]) -> Surface:
    width, height = 2 * size[0], 2 * size[1]
    rows_per_m = height / (_MAX_HEIGHT_M - _MIN_HEIGHT_M)
    shore = int(_MAX_HEIGHT_M * rows_per_m)
    sea = (0, shore), (width, shore), (width, height), (0, height)
    places = np.linspace(0.0, terrain.length_m, width).tolist()
    outline = [
        (at, (_MAX_HEIGHT_M - terrain.height(x)) * rows_per_m) for at, x in enumerate(places)
    ]
    land = (0, height), *outline, (width, height)
    return smooth_polygons(size, 2, [(sea, _SEA), (land, _LAND)], (*_LAND, 0))
