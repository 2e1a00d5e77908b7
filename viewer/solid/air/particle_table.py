"""Spreads the picture's particles in depth, as a table of the shaders' inputs."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from sim.units import SEA
from viewer.gfx.colours import gradient
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import hashes
from viewer.picture.climates import Climate
from viewer.picture.effects.kinds import KIND_LIST, PARTICLE_KINDS, ParticleShape, has_shape
from viewer.picture.effects.recipes import load_recipes
from viewer.picture.picture import Picture

_TONES = 32
_FOAM_HEIGHT_M = 0.05
_WIDENING = 1.3  # A fan that is swung round looks narrower from every side, unless it is widened.

_SHAPES = np.array([list(ParticleShape).index(kind.shape) for kind in KIND_LIST])
_FOAM = list(PARTICLE_KINDS).index("foam")
_FLOATS = has_shape(ParticleShape.FROTH, ParticleShape.BUBBLE)
_WISP = has_shape(ParticleShape.WISP)
_CENTRED = has_shape(ParticleShape.GLOW, ParticleShape.STAR, ParticleShape.RING)

# The puffs of these overlap many times as they grow, so only this share of them grows old.
_DENSE_TRAILS, _SURVIVORS = ("wreck_smoke", "damage_smoke"), 0.45

# Some rows of the table.
_X, _Y, _Z, RADIUS, SHAPE, ALPHA, _PROGRESS, _COLOURS, _ROWS = 0, 1, 2, 3, 8, 9, 10, 12, 19

_HULL = np.linspace(-1, 1, 13)  # From one end of a ship to the other.

# These leave a ship on both sides: how far out they start and end, in their own radii.
_WAKE_ARMS = {"bow_wave": (0.5, 3.2), "wake": (0.6, 2.6)}


def particle_table(picture: Picture) -> Array:
    """A column of particle_quad.glsl's inputs for each particle."""
    particles = picture.particles
    kind, radius_m, progress = particles.kind, particles.radius_m, particles.progress
    turn, aside, own, rank = hashes(particles.seed, 4, 16).astype(np.float32)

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

    dense = _dense_recipes().take(particles.recipe)
    thinned, alpha = dense * smoothstep(progress, 0.05, 0.25), particles.alpha
    alpha = alpha * (1 + thinned * np.where(rank < _SURVIVORS, 1 - alpha, -1))

    table = np.empty((_ROWS, len(kind)), np.float32)
    table[:SHAPE] = x[0], y, z[0], radius_m, x[1], particles.tail_y, z[1], np.maximum(floor, 0)
    own = own + particles.variant * 0.618  # The particles of a chain share a seed.
    table[SHAPE:_COLOURS] = _SHAPES[kind], alpha, progress, own - np.floor(own)
    tone = (progress * (_TONES - 1)).astype(np.intp)
    colours = _colours(picture.light.climate).reshape(_ROWS - _COLOURS, -1)
    table[_COLOURS:] = colours.take(kind * _TONES + tone, 1)

    return np.concatenate([table, *_wake_arms(table, particles.recipe), *_hull_foam(picture)], 1)


@cache
def _dense_recipes() -> Array:
    return np.array([name in _DENSE_TRAILS for name in load_recipes().numbers])


def _wake_arms(table: Array, recipes: Array) -> Iterator[Array]:
    """Two smaller copies of each particle, which move out to both sides."""
    for name, (first, last) in _WAKE_ARMS.items():
        (wake,) = (recipes == load_recipes().numbers[name]).nonzero()
        if len(wake):
            arm = table.take(wake, 1)
            arm[_Z] = arm[RADIUS] * (first + (last - first) * arm[_PROGRESS])
            arm[RADIUS] *= 0.55
            mirrored = arm.copy()
            mirrored[_Z] *= -1
            yield from (arm, mirrored)


def _hull_foam(picture: Picture) -> Iterator[Array]:
    """A row of patches under each ship, which stick out round its waterline."""
    ships = [
        (ship.x, ship.model.length_m, 1 + min(ship.y, 0.0) / (0.7 * ship.model.height_m))
        for ship in picture.figures
        if ship.model.domain == SEA and ship.y > -0.7 * ship.model.height_m
    ]
    if not ships:
        return
    x, length_m, afloat = np.array(ships).T[..., None]
    table = np.zeros((_ROWS, len(ships), len(_HULL)), np.float32)
    table[_X], table[_Y] = x + 0.44 * length_m * _HULL, _FOAM_HEIGHT_M
    table[RADIUS] = (2.5 + 0.075 * length_m) * (1 - 0.45 * _HULL**2)
    table[SHAPE], table[ALPHA], table[_PROGRESS] = _SHAPES[_FOAM], 0.8 * afloat, 0.1
    table[_COLOURS:] = _colours(picture.light.climate)[:, _FOAM, 0, None, None]
    yield table.reshape(_ROWS, -1)


@lru_cache(4)
def _colours(climate: Climate) -> Array:
    """The lit colour, whether it shines, and the shade: each by kind and by step through life."""
    table = np.empty((len(KIND_LIST), _TONES, 7), np.float32)
    for row, kind in zip(table, KIND_LIST, strict=True):
        tones = np.array([kind.colours_at(tone, climate).ravel() for tone in range(kind.tones)])
        smooth = gradient(np.linspace(0, kind.tones - 1, _TONES), np.arange(kind.tones), tones)
        row[:] = np.insert(smooth / 255, 3, kind.shines, axis=1)
    return table.transpose(2, 0, 1).copy()
