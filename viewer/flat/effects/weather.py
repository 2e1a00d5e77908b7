"""Rain, snow and fog."""

import math

import numpy as np
import pygame
from pygame import Surface

from viewer.flat.context import PaintContext
from viewer.gfx.colours import blend, pack, rgb
from viewer.gfx.noise import hashes
from viewer.gfx.pixels import surface_of, tint_rows

_RAINDROPS = 900  # In the picture, in the heaviest rain.
_SNOWFLAKES = 1100
_GRADES = 4  # From far and faint to near and bold.


def draw_weather(ctx: PaintContext) -> None:
    _draw_fog(ctx)
    air, unit, cached, grades = ctx.air, ctx.view.unit, ctx.textures.cached, range(_GRADES)
    if air.rain:
        slant = round(max(-0.7, min(0.7, air.wind_mps / 36)) * 20) / 20
        drops = [cached(_raindrop, grade, slant, unit) for grade in grades]
        _draw_falling(ctx, drops, _RAINDROPS * air.rain, 0.34, 0.0)
    if air.snow:
        flakes = [cached(_flake, grade, unit) for grade in grades]
        _draw_falling(ctx, flakes, _SNOWFLAKES * air.snow, 0.03, 1.0)


def _draw_fog(ctx: PaintContext) -> None:
    """Fog is thickest over low ground, and thins out below sea level."""
    view, light = ctx.view, ctx.light
    if light.fog_level < 0.02:
        return
    y = view.bounds[3] - np.arange(view.height) / view.scale
    thickness = np.interp(y, (-70, 20, 110, 420, 1200), (0.04, 0.4, 0.42, 0.28, 0.12))
    colour = blend(light.horizon, light.middle, 0.2)
    tint_rows(ctx.surface, 0, pack(colour, thickness * light.fog_level**1.5))


def _draw_falling(
    ctx: PaintContext, grades: list[Surface], count: float, tiles_per_s: float, sway: float
) -> None:
    """Drops are fixed to a square tile of the world that is larger than the picture.

    Zooming moves them, a drop at a time, to a tile of twice or half the size.
    """
    view = ctx.view
    octave = math.log2(max(view.width, view.height) * 1.05 / view.scale)
    level, towards_next = math.ceil(octave), 1 - (math.ceil(octave) - octave)
    for number, share in ((level, 1 - towards_next), (level + 1, towards_next)):
        tile_m = 2.0**number
        tile = tile_m * view.scale
        wanted = count * ctx.detail.particles * share * tile * tile / (view.width * view.height)
        across, down, speed = hashes(np.arange(int(wanted)), 3, number)
        pace = 0.75 + 0.5 * speed
        across += pace * ctx.air.drift_m * max(tiles_per_s / 36, 0.0022) - view.camera.x / tile_m
        down += pace * ctx.seconds * tiles_per_s + view.camera.y / tile_m
        if sway:
            across += sway * 0.004 * np.sin(ctx.seconds * (1 + speed) + 90 * speed)
        columns = (across % 1 - 0.5) * tile + view.width / 2
        rows = (down % 1 - 0.5) * tile + view.height / 2
        floor = np.minimum(ctx.ground_rows, min(ctx.sea_row, view.height))
        shown = (columns >= 0) & (columns < view.width) & (rows > -20 * view.unit)
        shown &= rows < floor.take(columns.astype(int), mode="clip")
        places = np.array([columns[shown], rows[shown], speed[shown] ** 2 * _GRADES], int)
        blits = [
            (grades[grade], (column - grades[grade].width // 2, row - grades[grade].height // 2))
            for column, row, grade in places.T.tolist()
        ]
        ctx.surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)


def _raindrop(grade: int, slant: float, unit: float) -> Surface:
    length = max(2, round((22 + 11 * grade) * unit))
    down = np.linspace(-0.5, 0.5, length)[:, None]
    reach = int(abs(slant) * length / 2 + 2 * unit) + 1
    off = np.abs(np.arange(-reach, reach + 1) - down * length * slant)
    cover = np.clip((0.5 + 0.17 * grade) * unit + 0.5 - off, 0, 1) * min(1.0, 1.5 * unit)
    return surface_of(pack(rgb("dce8f6"), cover * (0.6 + down) * (0.36 + 0.11 * grade)))


def _flake(grade: int, unit: float) -> Surface:
    radius = (1.5 + 0.95 * grade) * unit
    axis = np.arange(-int(radius) - 1, int(radius) + 2)
    cover = np.clip((radius + 0.4 - np.hypot(axis, axis[:, None])) / (1 + 0.4 * radius), 0, 1)
    return surface_of(pack(rgb("ffffff"), cover * (0.65 + 0.1 * grade)))
