"""The primitives that a line of art can name, each turned into polygons.

A point is a complex number, x + yj, which keeps the geometry short.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import pi
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from viewer.gfx.maths import ease

Points = NDArray[np.complex128]

_CURVE_STEPS = np.linspace(0.0, 1.0, 10, endpoint=False)
_CIRCLE = np.exp(2j * pi * np.arange(48) / 48)
_LEAF = np.array([-1, -0.5 + 0.5j, 0.25 + 0.55j, 1.1, 0.25 - 0.55j, -0.5 - 0.5j])


class PolygonGroup(NamedTuple):
    """Polygons that are filled as one, `tone` steps lighter than the line's colour."""

    polygons: list[Points]
    tone: float = 0.0


class Corner(complex):
    """A point at which a curve breaks."""


def poly(*points: complex) -> list[PolygonGroup]:
    return [PolygonGroup([np.array(points)])]


def curve(*points: complex) -> list[PolygonGroup]:
    return [PolygonGroup([_spline([points[-1], *points, *points[:2]])])]


def box(first: complex, second: complex, rounding: complex = 0) -> list[PolygonGroup]:
    left, right = sorted((first.real, second.real))
    bottom, top = sorted((first.imag, second.imag))
    radius = rounding.real
    left, right, bottom, top = left + radius, right - radius, bottom + radius, top - radius
    centres = map(complex, (right, left, left, right), (top, top, bottom, bottom))
    arc = radius * _CIRCLE[: 13 if radius else 1]
    return [PolygonGroup([np.concatenate([at + arc * 1j**n for n, at in enumerate(centres)])])]


def disc(centre: complex, radii: complex) -> list[PolygonGroup]:
    return [PolygonGroup([centre + _stretched(_CIRCLE, radii)])]


def line(width: complex, *points: complex) -> list[PolygonGroup]:
    return [PolygonGroup([_ribbon(np.array(ends), width.real / 2) for ends in pairwise(points)])]


def limb(widths: complex, *points: complex) -> list[PolygonGroup]:
    """A smooth stroke that tapers from one width to the other."""
    spine = _spine(points)
    return [PolygonGroup([_ribbon(spine, np.linspace(widths.real, widths.imag, len(spine)) / 2)])]


def lattice(
    width: complex, bays: complex, start: complex, end: complex, start2: complex, end2: complex
) -> list[PolygonGroup]:
    """Two chords with crossed braces between them."""
    count = int(bays.real) + 1
    rungs = list(zip(np.linspace(start, end, count), np.linspace(start2, end2, count), strict=True))
    crosses = [ends for (a, b), (c, d) in pairwise(rungs) for ends in ((a, d), (b, c))]
    braces = [_ribbon(np.array(ends), width.real * 0.28) for ends in (*crosses, *rungs)]
    chords = [_ribbon(np.array(ends), width.real / 2) for ends in ((start, end), (start2, end2))]
    return [PolygonGroup(braces, -0.8), PolygonGroup(chords)]


def leaves(centre: complex, radii: complex, leaf: complex = 0.55) -> list[PolygonGroup]:
    """A clump of foliage: ever smaller and lighter masses, stacked towards the light."""
    rng = _rng(centre, radii)
    groups = []
    for size, lift, tone in ((1, 0, -1.7), (0.84, 0.15, -0.5), (0.6, 0.36, 0.6), (0.3, 0.6, 1.5)):
        lobes = 1 + 0.1 * np.sin(np.angle(_CIRCLE) * rng.choice((3, 4, 5)) + rng.uniform(0, 6))
        rim = centre + _stretched(_CIRCLE * lobes * size * 0.9 + lift * (1j - 0.35), radii)
        count = int(6 * size * abs(radii) / leaf.real)
        where, astray, turn = (np.array(rng.choices(range(48), k=count), int) for _ in range(3))
        stalks = rim[where] + _CIRCLE[astray] * leaf.real * 0.6
        blades = stalks[:, None] + _CIRCLE[turn, None] * _LEAF * leaf.real
        groups.append(PolygonGroup([rim, *blades], tone))
    return groups


def frond(width: complex, *points: complex) -> list[PolygonGroup]:
    """A palm or fern leaf: a spine with leaflets that hang from it."""
    spine = _spine(points)
    ahead = np.gradient(spine)
    along = np.linspace(0.1, 0.95, len(spine))
    reach = width.real * np.sin(along * pi) ** 0.6
    groups = []
    for side in (1j, -1j):
        outward = ahead / abs(ahead) * (side * 0.75 + 0.6)
        tips = spine + (outward - 0.4j) * reach
        leaflets = np.stack([spine - ahead * 0.7, spine + ahead * 0.9, tips], axis=1)
        groups.append(PolygonGroup(list(leaflets), 0.7 if outward.imag.mean() > 0 else -0.7))
    return groups


def boughs(foot: complex, tip: complex, spread: complex, tiers: complex) -> list[PolygonGroup]:
    """A conifer's skirts, from the lowest up. `spread` is the half width, then the droop."""
    rng = _rng(foot, tip)
    count = int(tiers.real)
    step = (tip - foot) / (count + 0.7)
    groups = []
    for tier in range(count):
        half = spread.real * (1 - tier / (count + 0.4)) * rng.uniform(0.88, 1.08)
        base = foot + step * tier + rng.uniform(-0.06, 0.06) * half
        across = np.linspace(1, -1, 2 * int(2 + half * 1.3) + 1)
        teeth = np.array([rng.uniform(0.1, 0.5) * (n % 2) for n in range(len(across))])
        droop = spread.imag * across**2 * half / spread.real
        hem = base + across * half + teeth * step - 1j * droop
        peak, waist = base + step * 1.7, base + step * 0.65
        skirt = np.array([peak, waist + half * 0.45, *hem, waist - half * 0.45])
        sunny = np.array([peak, *(hem[len(hem) // 2 - 1 :] + step * 0.2), waist - half * 0.45])
        groups.append(PolygonGroup([(skirt - base) * 0.8 + base - step * 0.3], -2.6))
        groups += [
            PolygonGroup([skirt], tier / count - 1.0),
            PolygonGroup([sunny], tier / count + 0.7),
        ]
    return groups


def spikes(centre: complex, radii: complex, count: complex) -> list[PolygonGroup]:
    """A tuft of needles or blades."""
    rng = _rng(centre, radii)
    groups = []
    for size, tone in ((1.0, -0.9), (0.72, 0.7)):
        points = 2 * int(count.real)
        reach = [rng.uniform(0.75, 1.1) if n % 2 else 0.38 for n in range(points)]
        star = np.exp(2j * pi * (np.arange(points) / points + rng.random())) * reach
        groups.append(
            PolygonGroup([centre + _stretched(star * size + (1 - size) * 0.5j, radii)], tone)
        )
    return groups


PRIMITIVES: dict[str, Callable[..., list[PolygonGroup]]] = {
    make.__name__: make
    for make in (poly, curve, box, disc, line, limb, lattice, leaves, frond, boughs, spikes)
}

# These are too thin or too ragged for a lit edge and a shadow.
THIN_PRIMITIVES = ("line", "lattice", "leaves", "frond", "boughs", "spikes")


def _spline(points: Sequence[complex]) -> Points:
    """A smooth path from the second point to the last but one, without that end."""
    t = _CURVE_STEPS
    spans = []
    for before, start, end, after in zip(points, points[1:], points[2:], points[3:], strict=False):
        leaving = _tangent(before, start, end, end - start)
        arriving = _tangent(start, end, after, end - start)
        eased = start + (end - start) * ease(t)
        spans.append(eased + leaving * t * (1 - t) ** 2 - arriving * t * t * (1 - t))
    return np.concatenate(spans)


def _tangent(before: complex, point: complex, after: complex, chord: complex) -> complex:
    """As long as the chord, so that a short span beside a long one does not overshoot."""
    if isinstance(point, Corner):
        return chord
    return (after - before) / abs(after - before) * abs(chord)


def _spine(points: Sequence[complex]) -> Points:
    return np.append(_spline([points[0], *points, points[-1]]), points[-1])


def _ribbon(spine: Points, half_width: float | NDArray[np.float64]) -> Points:
    ahead = np.gradient(spine)
    aside = 1j * ahead / abs(ahead) * half_width
    return np.concatenate([spine + aside, (spine - aside)[::-1]])


def _stretched(points: Points, radii: complex) -> Points:
    stretched = points.real * radii.real + 1j * points.imag * (radii.imag or radii.real)
    return np.asarray(stretched, np.complex128)


def _rng(*points: complex) -> Random:
    """Seeded by a primitive's own numbers, so that it always comes out the same."""
    return Random(repr(points))
