"""Reads recipes.toml into one table, with a column for each particle of each effect."""

import math
import tomllib
from dataclasses import dataclass, fields
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from viewer.gfx.maths import Array
from viewer.gfx.noise import hashed, hashes
from viewer.picture.effects.kinds import PARTICLE_KINDS

Span = tuple[float, float]

NO_RECIPE = -1


@dataclass(frozen=True)
class ParticleGroup:
    """Particles that behave alike. Lengths are in units of the effect's size, times in seconds."""

    kind: str
    life: Span
    radius: Span  # At birth and at death.
    count: int = 1
    chain: int = 1  # Each is a tapering jet of this many.
    delay: Span = (0.0, 0.0)
    opacity: float = 1.0
    throw: Span = (0.0, 0.0)  # How far they fly before the air stops them,
    settle: float = 0.15  # and how soon.
    aim: float = 0.0  # Degrees, anticlockwise from the effect's own direction,
    spread: float = 180.0  # give or take.
    squash: float = 1.0  # Of the throw's height.
    scatter: float = 0.0  # Of the starting place, to either side.
    lift: float = 0.0  # Of the starting place.
    rise: float = 0.0  # Per second.
    fall: float = 0.0  # Per second squared. What falls vanishes at the ground or the sea.
    carry: float = 0.0  # How long they keep the speed of their source.
    drift: float = 0.5  # The share of the wind that they take.


class ParticleTraits(NamedTuple):
    """The rows of the table."""

    kind: Array
    delay: Array
    life: Array
    rank: Array  # From 0 to 1. The highest are dropped first, with distance or less detail.
    seed: Array  # The particles of a chain share theirs.
    first_radius: Array
    last_radius: Array
    least_throw: Array
    most_throw: Array
    scatter: Array
    lift: Array
    rise: Array
    fall: Array
    opacity: Array
    settle: Array
    aim: Array
    spread: Array
    squash: Array
    carry: Array
    drift: Array


@dataclass(frozen=True)
class Recipes:
    numbers: dict[str, int]
    table: Array
    firsts: Array
    counts: Array
    seconds: Array  # Until the last particle is gone.


@cache
def load_recipes() -> Recipes:
    data = tomllib.loads(resources.files(__package__).joinpath("recipes.toml").read_text("utf-8"))
    parts = {name: [_group(keys) for keys in groups] for name, groups in data["parts"].items()}
    effects = {name: {name: 1.0} for name in parts}
    for name, surfaces in data["explosions"].items():
        effects |= {f"{name}.{surface}": mix for surface, mix in surfaces.items()}

    tables = []
    for mix in effects.values():
        groups = [(group, scale) for part, scale in mix.items() for group in parts[part]]
        tables.append(np.hstack([_columns(*pair, 1000 * n) for n, pair in enumerate(groups)]))
    counts = np.array([table.shape[1] for table in tables])
    return Recipes(
        {name: number for number, name in enumerate(effects)},
        np.hstack(tables),
        np.cumsum(counts) - counts,
        counts,
        np.array(
            [(traits.delay + traits.life).max() for traits in map(ParticleTraits._make, tables)]
        ),
    )


def _group(keys: dict[str, Any]) -> ParticleGroup:
    """A span may be written as one number."""
    spans = {field.name for field in fields(ParticleGroup) if field.type == Span}
    whole: dict[str, Any] = {name: np.resize(keys[name], 2) for name in spans & keys.keys()}
    return ParticleGroup(**keys | whole)


def _columns(group: ParticleGroup, scale: float, first_seed: int) -> Array:
    jet, link = np.divmod(np.arange(group.count * group.chain), group.chain)
    out = (link + 1) / group.chain
    taper, bend = np.full(len(jet), scale), 0.0
    if group.chain > 1:
        bulge, sway = hashes(np.arange(len(jet)), 2)
        taper, bend = taper * (1.6 - 1.2 * out) * (0.8 + 0.45 * bulge), 0.1 * (sway - 0.5)
    slot = math.radians(group.spread) / group.count  # Each gets its own sector of the spread.
    fan = slot * (
        2 * np.argsort(hashed(np.arange(group.count)), kind="stable")[jet] + 1 - group.count
    )
    traits: tuple[Any, ...] = (
        list(PARTICLE_KINDS).index(group.kind),
        np.interp(jet, (0, max(group.count - 1, 1)), group.delay),
        np.interp(hashed(jet + first_seed), (0, 1), group.life),
        np.maximum(jet * 0.618 % 1, 0.4 * (link % 2)),
        jet + first_seed,
        *(radius * taper for radius in group.radius),
        *(throw * out * scale for throw in group.throw),
        *(length * scale for length in (group.scatter, group.lift, group.rise)),
        group.fall * scale * out,
        *(group.opacity, group.settle, math.radians(group.aim) + fan + bend, slot),
        *(group.squash, max(group.carry, 1e-6), group.drift),
    )
    columns = np.empty((len(traits), len(jet)), np.float32)
    for row, values in enumerate(traits):
        columns[row] = values
    return columns
