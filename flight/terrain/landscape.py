"""Makes ground from a seed: islands with beaches, plains and ranges, and what grows on them.

It is no part of the rules. The heights travel in each recording, so this is free to improve.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from sim.setup.models import Model
from sim.terrain.ground import SPACING_M

Heights = NDArray[np.float64]

# For each style: the length of its broadest feature, and how much of it is sharp ridges.
STYLES = {"plains": (1500.0, 0.0), "hills": (900.0, 0.25), "mountains": (1300.0, 0.85)}

_SEA_DEPTH_M = 70.0
_SHELF_M = 260.0
_BEACH_M = 110.0
_TREE_LINE_M = 300.0
_MAX_WOOD_SLOPE = 0.6


@dataclass(frozen=True)
class Landmass:
    left_x: float
    right_x: float
    height_m: float
    style: str


@dataclass(frozen=True)
class Flat:
    """Level ground, at a given height or at whatever height is there."""

    left_x: float
    right_x: float
    height_m: float | None = None


def random_islands(length_m: float, seed: int) -> list[Landmass]:
    rng = random.Random(f"islands {seed}")
    lands, x = [], length_m * 0.16
    while x < length_m - 1200:
        end_x = min(x + 1500 + 2800 * rng.random(), length_m - 300)
        style, height_m = [("plains", 50), ("hills", 140), ("mountains", 330)][
            int(rng.random() * 3)
        ]
        lands.append(Landmass(x, end_x, height_m * (0.7 + 0.6 * rng.random()), style))
        x = end_x + 400 + 900 * rng.random()
    return lands


def generate(length_m: float, lands: Sequence[Landmass], seed: int) -> Heights:
    """Lands that overlap merge, so a range can stand in the middle of a plain."""
    x = _places(round(length_m / SPACING_M) + 1)
    noise = _Noise(seed, x)
    seabed = -_SEA_DEPTH_M * (0.75 + 0.5 * noise.fractal(700.0, 4))
    heights = seabed
    for land in lands:
        inland_m = np.minimum(x - land.left_x, land.right_x - x)
        rise_m = min(land.height_m * 3.0 + 150.0, (land.right_x - land.left_x) * 0.4)
        upland = eased((inland_m - _BEACH_M * 0.5) / rise_m) * noise.relief(land.style)
        ashore = 4.0 * np.clip(inland_m / _BEACH_M, 0.0, 1.0) + land.height_m * upland
        shelf = np.clip(-inland_m / _SHELF_M, 0.0, 1.0)
        afloat = seabed * (0.35 * shelf + 0.65 * eased(shelf))
        heights = np.maximum(heights, np.where(inland_m >= 0.0, ashore, afloat))
    roughness_m = np.clip(np.abs(heights) * 0.03, 0.0, 2.5)
    return _within_limits(heights + roughness_m * (noise.fractal(45.0, 3) - 0.5) * 2.0)


def levelled(heights: Heights, flats: Sequence[Flat]) -> Heights:
    heights = heights.copy()
    for flat in flats:
        near, levelled_m = levelled_part(heights, flat)
        heights[near] = levelled_m
    return heights


def levelled_part(heights: Heights, flat: Flat) -> tuple[slice, Heights]:
    """The points that levelling reads and changes, and their new heights."""
    near = _points_between(flat.left_x - SPACING_M, flat.right_x + SPACING_M)
    if not len(under := heights[near]):
        return near, under
    mean_m = float(under.sum()) / len(under)
    level_m = max(round(mean_m), 3.0) if flat.height_m is None else flat.height_m
    skirt_m = 20.0 + 5.0 * float(max(abs(under[0] - level_m), abs(under[-1] - level_m)))
    near = _points_between(flat.left_x - skirt_m, flat.right_x + skirt_m)
    x = _places(len(heights[near])) + near.start * SPACING_M
    outside_m = np.maximum(flat.left_x - x, x - flat.right_x)
    return near, level_m + (heights[near] - level_m) * eased(outside_m / skirt_m)


def resampled(line: Heights, points: int) -> Heights:
    """The same line through more or fewer points: smooth, and never above or below its own."""
    if len(line) in (1, points):
        return np.resize(line, points)
    if (group := len(line) // points) > 1:
        wide = np.pad(line, (group // 2, (group - 1) // 2), mode="edge")
        line = np.convolve(wide, np.ones(group) / group, mode="valid")
    rises = np.diff(line)
    before, after = np.append(rises[0], rises), np.append(rises, rises[-1])
    # The harmonic mean of the slopes on either side is what keeps a cubic from overshooting.
    slopes = np.zeros(len(line))
    np.divide(2.0 * before * after, before + after, out=slopes, where=before * after > 0.0)
    along = np.linspace(0.0, len(line) - 1.0, points)
    knot = np.minimum(along.astype(int), len(line) - 2)
    share = along - knot
    bow = share * (1.0 - share) * (slopes[knot] * (1.0 - share) - slopes[knot + 1] * share)
    curve: Heights = line[knot] + rises[knot] * eased(share) + bow
    return curve


def gorge(heights: Heights, centre_x: float, width_m: float) -> Heights:
    """Cuts a river's bed for a bridge to cross."""
    x = _places(len(heights))
    depth = eased((1.0 - np.abs(x - centre_x) / (width_m * 0.46)) * 1.5)
    floor_m = max(float(np.interp(centre_x, x, heights)) - 45.0, -9.0)
    return heights + np.minimum(floor_m - heights, 0.0) * depth


def scatter(
    heights: Heights, models: Sequence[Model], per_km: float, clearings: Sequence[Flat], seed: int
) -> dict[str, list[int]]:
    """Places woods of one or two kinds, and rocks on steep ground: whole metres, by model."""
    trees = [model.name for model in models if model.type == "tree"]
    rocks = [model.name for model in models if model.type == "rock"]
    x = _places(len(heights))
    noise, rng = _Noise(seed + 1, x), random.Random(f"scatter {seed}")
    wooded = eased((noise.fractal(420.0, 2) - 0.32) * 3.5) * 1.7 + 0.08
    stand = noise.fractal(600.0, 1) * 3.0 * len(trees)
    bare = (np.abs(np.gradient(heights, SPACING_M)) > _MAX_WOOD_SLOPE) | (heights > _TREE_LINE_M)
    chance = np.where(bare, 0.12, wooded) * per_km * SPACING_M / 1000.0 * (heights > 2.5)
    for clearing in clearings:
        chance[(x > clearing.left_x - 8.0) & (x < clearing.right_x + 8.0)] = 0.0

    places: dict[str, list[int]] = {}
    for point in np.flatnonzero(chance).tolist():
        if rng.random() < chance[point]:
            kinds = rocks if bare[point] or rng.random() < 0.06 else trees
            mixing = rng.random() * (2.0 if kinds is trees else len(rocks))
            if kinds:
                name = kinds[int(stand[point] / 3.0 + mixing) % len(kinds)]
                places.setdefault(name, []).append(int(x[point] + rng.random() * SPACING_M))
    return places


class _Noise:
    """Smooth random curves from 0 to 1, each call giving a new one."""

    def __init__(self, seed: int, x: Heights) -> None:
        self._rng = random.Random(f"ground {seed}")
        self._x = x

    def fractal(self, wavelength_m: float, octaves: int, ridged: float = 0.0) -> Heights:
        total, weights, weight = np.zeros_like(self._x), 0.0, 1.0
        for _ in range(octaves):
            curve = self._curve(wavelength_m)
            total += weight * (curve + ridged * (1.0 - np.abs(2.0 * curve - 1.0) - curve))
            weights += weight
            weight, wavelength_m = weight * 0.42, wavelength_m * 0.47
        return total / weights

    def relief(self, style: str) -> Heights:
        wavelength_m, ridged = STYLES[style]
        curve = self.fractal(wavelength_m, 5, ridged)
        return 0.2 + 0.8 * (curve - float(curve.min())) / max(float(np.ptp(curve)), 1e-9)

    def _curve(self, wavelength_m: float) -> Heights:
        along = self._x / (wavelength_m / 2.0) + self._rng.random()
        knot = along.astype(int)
        knots = np.array([self._rng.random() for _ in range(int(knot[-1]) + 2)])
        curve: Heights = knots[knot] + (knots[knot + 1] - knots[knot]) * eased(along - knot)
        return curve


def _places(points: int) -> Heights:
    return np.arange(0.0, points * SPACING_M, SPACING_M, dtype=np.float64)


def _points_between(left_x: float, right_x: float) -> slice:
    first, last = math.ceil(left_x / SPACING_M), math.floor(right_x / SPACING_M)
    return slice(max(first, 0), max(last + 1, 0))


def eased(share: Heights) -> Heights:
    """From 0 to 1, and level at both ends."""
    share = np.minimum(np.maximum(share, 0.0), 1.0)  # On a short stretch, quicker than clip.
    curve: Heights = share * share * (3.0 - 2.0 * share)
    return curve


def _within_limits(heights: Heights) -> Heights:
    return np.clip(heights, LOWEST_GROUND_M, HIGHEST_GROUND_M)
