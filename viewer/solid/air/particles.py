"""Spreads the picture's particles in depth, sorts them and draws them."""

from functools import lru_cache

import moderngl
import numpy as np

from viewer.gfx.colours import gradient
from viewer.gfx.maths import Array, last_within
from viewer.gfx.noise import hashes
from viewer.picture.climates import Climate
from viewer.picture.effects.kinds import KIND_LIST, PARTICLE_KINDS, ParticleShape, has_shape
from viewer.picture.effects.recipes import load_recipes
from viewer.picture.picture import Picture
from viewer.solid.air.billows import SIZE, billow_texels
from viewer.solid.air.instances import QuadBatch
from viewer.solid.context import SolidContext

_TEXTURE_UNIT = 7
_TONES = 32
_MAX_OVERDRAW = 200  # In whole frames. Past this the particles at the back are left out.
_FOAM_HEIGHT_M = 0.05
_WIDENING = 1.3  # A fan that is swung round looks narrower from every side, unless it is widened.

_SHAPES = np.array([list(ParticleShape).index(kind.shape) for kind in KIND_LIST])
_FOAM = list(PARTICLE_KINDS).index("foam")
_FLOATS = has_shape(ParticleShape.FROTH, ParticleShape.BUBBLE)
_WISP = has_shape(ParticleShape.WISP)
_CENTRED = has_shape(ParticleShape.GLOW, ParticleShape.STAR, ParticleShape.RING)

# In the sort, each counts as this many of its radii nearer, so that fire shows through its smoke.
_SORT_BIAS = 0.9 * has_shape(ParticleShape.FIREBALL, ParticleShape.TONGUE)
_SORT_BIAS += 3.0 * has_shape(ParticleShape.STAR)

# In the order in which they are drawn, and the one for each kind.
_SHADERS = ("foam", "glow", "particles")
_SHADER_OF = np.select([_FLOATS, has_shape(ParticleShape.GLOW, ParticleShape.RING)], [0, 1], 2)

# These leave a ship on both sides: how far out they start and end, in their own radii.
_WAKE_ARMS = {"bow_wave": (0.5, 3.2), "wake": (0.6, 2.6)}


class SolidParticlePainter:
    def __init__(self, gl: moderngl.Context) -> None:
        inputs = {"place": 4, "tail": 4, "state": 4, "bright": 4, "dark": 3}
        self._batches = [QuadBatch(gl, "particle_quad", name, **inputs) for name in _SHADERS]
        for batch in self._batches:
            if "billows" in batch.program:
                batch.program["billows"] = _TEXTURE_UNIT
        self._billows = gl.texture((SIZE, SIZE), 4, billow_texels())
        self._billows.build_mipmaps()
        self._billows.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR

    def draw(self, ctx: SolidContext) -> None:
        if not len(ctx.picture.particles.kind):
            return
        view, (table, kind) = ctx.view, particle_table(ctx.picture)
        radius_m = table[3]
        range_m = np.sqrt(((table[:3].T - view.pose.eye) ** 2).sum(axis=1))
        order = np.argsort(_SORT_BIAS[kind] * radius_m - range_m, kind="stable")
        covers = (2 * radius_m * view.focal_px / (range_m + 1)) ** 2 / (view.width * view.height)
        order = order[last_within(np.minimum(covers, 1)[order], _MAX_OVERDRAW)]
        self._billows.use(_TEXTURE_UNIT)
        shaders = _SHADER_OF[kind[order]]
        for number, batch in enumerate(self._batches):
            batch.draw(table.T[order[shaders == number]])


def particle_table(picture: Picture) -> tuple[Array, Array]:
    """A column of particle_quad.glsl's inputs for each particle, and the kind of each."""
    particles = picture.particles
    kind, radius_m, progress = particles.kind, particles.radius_m, particles.progress
    turn, aside, own = hashes(particles.seed, 3, 16).astype(np.float32)

    # What was thrown to the side is swung round the upright through its source.
    turn = (turn - 0.5) * np.pi
    x = np.array([particles.x, particles.tail_x]) + particles.thrown_m * (
        _WIDENING * np.cos(turn) - 1
    )
    width_m = np.minimum(0.7 * np.abs(particles.scattered_m), 3 * radius_m) + 0.5 * radius_m
    z = (
        np.abs(particles.thrown_m) * _WIDENING * np.sin(turn)
        + (2 * aside - 1) * width_m * ~_CENTRED[kind]
    )
    floor = picture.ground.heights_at(x[0])

    # Whatever is under water shows as foam on it.
    floats = _FLOATS[kind] | (_WISP[kind] & (particles.y < 0) & (floor < 0))
    kind, y = np.where(floats, _FOAM, kind), np.where(floats, _FOAM_HEIGHT_M, particles.y)

    table = np.empty((19, len(kind)), np.float32)
    table[:8] = x[0], y, z[0], radius_m, x[1], particles.tail_y, z[1], np.maximum(floor, 0)
    table[8:12] = _SHAPES[kind], particles.alpha, progress, (own + particles.variant * 0.618) % 1
    table[12:] = _colours(picture.light.climate)[kind, (progress * (_TONES - 1)).astype(int)].T

    tables, kinds = [table], [kind]
    for name, (first, last) in _WAKE_ARMS.items():
        if len(chosen := np.flatnonzero(particles.recipe == load_recipes().numbers[name])):
            arms = table[:, np.tile(chosen, 2)]
            arms[2] = (
                arms[3] * (first + (last - first) * arms[10]) * np.repeat([-1, 1], len(chosen))
            )
            arms[3] *= 0.55
            tables.append(arms)
            kinds.append(np.tile(kind[chosen], 2))
    return np.hstack(tables), np.hstack(kinds)


@lru_cache(4)
def _colours(climate: Climate) -> Array:
    """By kind and by step through its life: its lit colour, whether it shines, and its shade."""
    table = np.empty((len(KIND_LIST), _TONES, 7), np.float32)
    for row, kind in zip(table, KIND_LIST, strict=True):
        tones = np.array([kind.colours_at(tone, climate).ravel() for tone in range(kind.tones)])
        smooth = gradient(np.linspace(0, kind.tones - 1, _TONES), np.arange(kind.tones), tones)
        row[:] = np.insert(smooth / 255, 3, kind.shines, axis=1)
    return table
