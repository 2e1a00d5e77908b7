"""The sky's gradient with the sea below it, and the sun, moon and stars."""

from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from viewer.flat.backdrop.distance import horizon_row
from viewer.flat.context import PaintContext
from viewer.flat.ground.sea import water_colours
from viewer.gfx.colours import blend, faded, gradient, in_256ths, mixed, pack, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import fractal_noise, hashes
from viewer.gfx.pixels import blit_over, surface_of, words_of
from viewer.picture.light import Light

# Sizes in 1080p pixels.
_DISC_RADIUS = 34
_HALO_RADIUS = 270

_PHASES = 4  # The disc is cached at this many offsets within a pixel.
_STEPS = 512  # In each gradient.
_DEEP_M = 150.0

_STAR_X, _STAR_Y, _STAR_SIZE, _STAR_PHASE = hashes(np.arange(520), 4)


class SunDisc(NamedTuple):
    """The sun or the moon: its place, the pixels just after it was drawn, and its texture."""

    area: Rect
    drawn: Array
    texture: Surface


def apply_ambient_light(ctx: PaintContext, disc: SunDisc | None) -> None:
    """The disc must stay bright, so it is drawn again wherever nothing has covered it."""
    if disc:
        now = pygame.surfarray.array3d(ctx.surface.subsurface(disc.area)).astype(np.int16)
        red, green, blue = np.abs(now - disc.drawn).T
        showing = (256 - 3 * (red + green) - 6 * blue).clip(0, 256).astype(np.uint32)
    ambient = np.rint(ctx.light.ambient * 255).astype(int).tolist()
    if min(ambient) < 255:
        ctx.surface.fill(ambient, special_flags=pygame.BLEND_RGB_MULT)
    if disc:
        uncovered = surface_of(faded(words_of(disc.texture), showing))
        blit_over(ctx.surface, uncovered, *disc.area.topleft)


def far_sea_colours(light: Light, nearness: Array) -> Array:
    """The open sea mirrors the horizon far off, and shows its own colour close by."""
    own = water_colours(light, np.array(12.0))
    mirrored = blend(light.horizon, light.middle, np.minimum(0.15 + nearness * 3, 1))
    mirrored = blend(mirrored, light.zenith, light.dusk * 0.6 * nearness**0.6)
    mirrored = blend(mirrored, light.horizon, light.fog_level)
    clear = (0.1 + 0.72 * nearness**0.55) * (1 - light.fog_level * (1 - nearness))
    return blend(mirrored, own, clear * (1 - 0.6 * light.dusk))


def light_column(ctx: PaintContext) -> float:
    """Where the sun or moon stands across the screen."""
    return ctx.view.width * (0.5 + 0.33 * ctx.light.across)


def draw_sky(ctx: PaintContext, land_rows: Array) -> SunDisc | None:
    """Leaves out what lies below `land_rows` in every column."""
    view, light = ctx.view, ctx.light
    horizon = horizon_row(view)
    wet = ctx.ground_rows.max() > ctx.sea_row - 2
    _fill(ctx, horizon, (ctx.ground_rows if wet else land_rows).max())

    sky_rows = int(min(max(horizon, 0), view.height))
    if not sky_rows:
        return None
    above = ctx.surface.subsurface(0, 0, view.width, sky_rows)
    _draw_stars(ctx, above, horizon)
    x = light_column(ctx)
    climb = float(np.interp(light.height, (-0.16, 0.04, 1), (-0.12, 0.36, 1)))  # Over the hills.
    y = horizon - climb * min(0.62 * view.height, max(horizon, 0.4 * view.height) * 0.8)
    _draw_halo(ctx, above, x, y)
    return _draw_disc(ctx, above, x, y)


def _fill(ctx: PaintContext, horizon: float, end_row: float) -> None:
    """Sky down to the horizon, then the open sea, then the deep water."""
    view = ctx.view
    rows = np.arange(int(min(end_row + 2, view.height))) + 0.5
    top, deep = horizon - 0.42 * view.height - 460 * view.unit, ctx.sea_row + _DEEP_M * view.scale
    steps = np.interp(rows, (top, horizon, ctx.sea_row, deep), np.arange(4) * _STEPS)
    table = ctx.textures.cached(_row_words, ctx.light)
    words = table.take(steps.astype(np.intp), mode="clip")
    if 0 <= horizon < len(rows):
        words[int(horizon)] = mixed(table[_STEPS], table[_STEPS - 1], int(horizon % 1 * 256))
    words_of(ctx.surface)[: len(rows)] = words[:, None]


def _row_words(light: Light) -> Array:
    shares = np.linspace(0, 1, _STEPS)
    sky = gradient(shares, (0, 0.65, 0.965), [light.zenith, light.middle, light.horizon])
    under = water_colours(light, shares * _DEEP_M)
    return pack(np.vstack([sky, far_sea_colours(light, shares), under]))


def _draw_stars(ctx: PaintContext, sky: Surface, horizon: float) -> None:
    """Stars are so far away that they are fixed to the screen."""
    strength = ctx.light.night * (1 - ctx.light.overcast) * min(1.0, 2 * ctx.view.unit)
    if strength < 0.02:
        return
    columns = (_STAR_X * sky.width).astype(int)
    rows = (_STAR_Y * ctx.view.height).astype(int)
    twinkle = 0.82 + 0.18 * np.sin(ctx.seconds * (1.5 + 3 * _STAR_PHASE) + 40 * _STAR_PHASE)
    glow = strength * twinkle * smoothstep(horizon - rows, 0.0, 260 * ctx.view.unit)
    radius = ctx.view.unit * (0.8 + 1.5 * _STAR_SIZE**5)
    reach = int(radius.max()) + 1
    dx, dy = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1, 1)
    cover = np.clip(radius + 0.3 - np.hypot(dx, dy), 0, 1) * glow * (0.45 + 0.55 * _STAR_SIZE)
    columns, rows = columns + dx, rows + dy
    lit = (cover > 0) & (columns >= 0) & (columns < sky.width) & (rows >= 0) & (rows < sky.height)
    pixels, at = words_of(sky), (rows[lit], columns[lit])
    pixels[at] = mixed(pixels[at], pack(rgb("fffcf0")), in_256ths(cover[lit]))


def _draw_halo(ctx: PaintContext, sky: Surface, x: float, y: float) -> None:
    light = ctx.light
    low = 1 - smoothstep(light.height, 0.05, 0.5)
    strength = (0.6 + 0.3 * low if light.sun_up else 0.3) * smoothstep(light.height, -0.16, -0.02)
    strength *= 1 - 0.85 * light.overcast
    radius = max(2, round(_HALO_RADIUS * ctx.view.unit))
    if opacity := round(strength * 48) / 48:
        halo = ctx.textures.cached(_halo, radius, opacity, round(low * 12) / 12 * light.sun_up)
        blit_over(sky, halo, int(x - radius), int(y - radius))


def _halo(radius: int, opacity: float, warmth: float) -> Surface:
    axis = np.linspace(-1, 1, 160)
    out = np.minimum(np.hypot(axis, axis[:, None]), 1)
    alpha = (0.5 * (1 - out) ** 2 + 0.75 * (1 - out) ** 6).clip(0, 1) * opacity
    small = surface_of(pack(blend(rgb("fffbea"), rgb("ffd890"), warmth), alpha))
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


def _draw_disc(ctx: PaintContext, sky: Surface, x: float, y: float) -> SunDisc | None:
    light = ctx.light
    radius = _DISC_RADIUS * ctx.view.unit * (1.35 - 0.35 * smoothstep(light.height, 0, 0.4))
    strength = (1 - smoothstep(light.overcast, 0.3, 0.8)) * smoothstep(light.height, -0.16, -0.1)
    if not strength:
        return None
    column, across = divmod(round(x * _PHASES), _PHASES)
    row, down = divmod(round(y * _PHASES), _PHASES)
    texture = ctx.textures.cached(
        _disc, ctx.light, radius, strength, across / _PHASES, down / _PHASES
    )
    corner = column - texture.width // 2, row - texture.height // 2
    area = sky.blit(texture, corner, special_flags=pygame.BLEND_PREMULTIPLIED)
    if not area or light.ambient.min() > 0.96:
        return None
    part = texture.subsurface(area.move(-corner[0], -corner[1]))
    return SunDisc(area, pygame.surfarray.array3d(sky.subsurface(area)).astype(np.int16), part)


def _disc(light: Light, radius: float, strength: float, dx: float, dy: float) -> Surface:
    axis = np.arange(-int(radius) - 2, int(radius) + 2) + 0.5
    across, down = (axis - dx) / radius, (axis - dy) / radius
    out = np.hypot(across, down[:, None])
    if light.sun_up:
        colours = blend(rgb("ffe9a8"), rgb("fffff6"), smoothstep(light.height, -0.05, 0.3))
    else:
        seas = smoothstep(fractal_noise(across * 2.2 + 9, down * 2.2 + 9, 4, 3), 0.0, 0.3)
        colours = blend(rgb("f2f2e6"), rgb("b9c2d2"), 0.6 * seas + 0.3 * np.minimum(out, 1) ** 4)
    return surface_of(pack(colours, np.clip((1 - out) * radius / 1.5 + 0.5, 0, 1) * strength))
