"""The radar strip: the land and the combatants for a few kilometres either way."""

from collections.abc import Callable

import numpy as np
import pygame
from pygame import FRect, Surface
from pygame.math import clamp

from flight.session.moment import Moment
from sim.scene import SeatView
from sim.terrain.ground import Terrain
from sim.units import NEUTRAL
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.hud.context import GLASS, RADIUS, HudContext, draw_dart, emblem_of, goals_of

HEIGHT = 76

_WIDTH = 760
_SPAN_M = 7000.0
_CEILING_M = 900.0
_LAND = (150, 168, 186, 120)
_SEA = (96, 160, 220, 130)


def draw_radar(hud: HudContext) -> None:
    panel = FRect(0, 0, hud.area.width if hud.narrow else _WIDTH, HEIGHT)
    panel.midtop = hud.area.midtop
    hud.canvas.box(panel, GLASS, RADIUS)
    plot, (west, _, east, _) = panel.inflate(-32, -24), hud.view.bounds
    in_view = FRect(0, 0, plot.width * min(1.0, (east - west) / _SPAN_M), HEIGHT - 12)
    off_centre = round(((west + east) / 2 - hud.view.camera.x) / _SPAN_M, 3)  # Only in 3D.
    in_view.center = panel.centerx + plot.width * off_centre, panel.centery
    in_view.clamp_ip(panel)
    hud.canvas.box(in_view, (255, 255, 255, 22), 4)
    draw_plot(hud.canvas, plot, hud.moment, hud.seat, hud.view.camera.x - _SPAN_M / 2, _SPAN_M)


def own_row_height(narrow: bool) -> float:
    """On a narrow picture the radar has a row to itself, and the corners' panels go below it."""
    return HEIGHT + 12 if narrow else 0


def draw_plot(
    canvas: Canvas, plot: FRect, moment: Moment, seat: SeatView, west_m: float, span_m: float
) -> Callable[[float, float], Point]:
    """Draws part of the map. Returns a function from world points to the plot, clamped to it."""

    def place(x: float, y: float) -> Point:
        across, up = clamp((x - west_m) / span_m, 0, 1), clamp(y / _CEILING_M, 0, 1)
        return plot.left + across * plot.width, plot.bottom - up * plot.height

    scene = moment.scene
    _draw_land(canvas, plot, scene.setup.terrain, west_m, span_m)
    goals = goals_of(scene)
    blips = [emblem_of(canvas, side, 3, colour) for side, colour in enumerate(SIDE_COLOURS)]
    for thing in scene.things:
        if thing.domain and thing.side != NEUTRAL and thing.id != seat.jet:
            if thing.airfield:
                x, y = place(thing.x, thing.y)
                canvas.box((x - 9, y - 3, 18, 5), SIDE_COLOURS[thing.side], 2)
            elif 0 < thing.x - west_m < span_m:
                canvas.picture(blips[thing.side], place(thing.x, thing.y))
    for thing in goals:
        x, y = place(thing.x, thing.y)
        canvas.polygon([(x - 5, y - 15), (x + 5, y - 15), (x, y - 6)], theme.ACCENT)
    if jet := scene.find(seat.jet):
        x, y, angle = moment.pose(jet)
        draw_dart(canvas, place(x, y), -angle, 0.72, theme.WHITE)
    return place


def _draw_land(canvas: Canvas, plot: FRect, terrain: Terrain, west_m: float, span_m: float) -> None:
    land = FRect(plot.left - west_m / span_m * plot.width, plot.top, 0, plot.height)
    land.width = terrain.length_m / span_m * plot.width
    size = max(1, round(land.width * canvas.unit)), max(1, round(land.height * canvas.unit))
    skyline = canvas.cache.get(("radar", terrain.digest(), size), lambda: _skyline(terrain, size))
    with canvas.clipped(plot):
        canvas.surface.blit(skyline, canvas.pixels(land))
    canvas.box((*plot.bottomleft, plot.width, 2), _SEA)


def _skyline(terrain: Terrain, size: tuple[int, int]) -> Surface:
    width, height = size
    tops = np.array([terrain.height(x) for x in np.linspace(0, terrain.length_m, width).tolist()])
    cover = tops[:, None] * (height / _CEILING_M) - np.arange(height)[::-1]
    skyline = Surface(size, pygame.SRCALPHA)
    skyline.fill(_LAND)
    pygame.surfarray.pixels_alpha(skyline)[:] = cover.clip(0, 1) * _LAND[3]
    return skyline
