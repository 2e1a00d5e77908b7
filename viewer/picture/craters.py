"""Round craters, mounds and burns, worked out from how the ground differs from its start.

Events are not used: a history may have gaps, and neither an edit nor a runway's repair is a crater.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from sim.terrain.ground import SPACING_M, Terrain
from viewer.gfx.maths import Array, bilinear, smoothstep
from viewer.picture.ground import profile_of

# Both sides of the line are alike. Rows are SPACING_M apart beside it, and wider farther out.
ROWS, ROW_SCALE_M = 48, 32.0
ROWS_Z = ROW_SCALE_M * np.sinh(np.arange(ROWS) * SPACING_M / ROW_SCALE_M)

_MAX_RADIUS_POINTS = int(ROWS_Z[-2] / SPACING_M)
_MAX_PATCH_POINTS = 512  # Bounds the work that one more crater causes.
_MIN_DEPTH_M = 0.2
_MAX_BURN_RADIUS_M = 34.0
_DISTANCES_M = np.hypot(
    np.arange(-_MAX_RADIUS_POINTS, _MAX_RADIUS_POINTS + 1) * SPACING_M, ROWS_Z[:, None]
)

# A new crater changes one patch, and the others are shared with the ground before it.
_patches_in_use = WeakValueDictionary[tuple[bytes, bytes], Array]()


@dataclass(frozen=True, eq=False)
class Craters:
    """Each stretch of changed ground, by its first point: a table of (row, point, rise or burn)."""

    patches: dict[int, Array]

    def at(self, x: ArrayLike, z: ArrayLike) -> Array:
        """The rise in metres and the burn from 0 to 1, along a last axis."""
        table, points, columns = self._joined
        column = np.interp(np.divide(x, SPACING_M), points, columns)
        row = np.arcsinh(np.abs(z) / ROW_SCALE_M) * (ROW_SCALE_M / SPACING_M)
        return bilinear(table, np.asarray(column), np.asarray(row))

    @cached_property
    def extremes_m(self) -> tuple[float, float]:
        """The lowest and the highest rise."""
        rises = self._joined[0][..., 0]
        return min(float(rises.min()), 0.0), max(float(rises.max()), 0.0)

    @cached_property
    def _joined(self) -> tuple[Array, Array, Array]:
        """The patches side by side, and the point that each column stands for."""
        patches = self.patches or {0: np.zeros((ROWS, 2, 2), np.float32)}
        points = np.concatenate(
            [first + np.arange(each.shape[1]) for first, each in patches.items()]
        )
        return np.concatenate(list(patches.values()), 1), points, np.arange(len(points))


@lru_cache(2)
def craters_between(original: Terrain, terrain: Terrain) -> Craters:
    ground = profile_of(terrain)
    rise = ground.heights - profile_of(original).heights
    changed = (rise != 0) | (ground.burnt > 0)
    # A patch includes an untouched point at each end, so that the table is 0 between patches.
    changed = np.convolve(changed, np.ones(3, bool), "same")
    ends = np.flatnonzero(np.diff(changed, prepend=False, append=False)).reshape(-1, 2)
    patches = {}
    for start, end in ends.tolist():
        for first in range(start, end, _MAX_PATCH_POINTS):
            part = slice(first, min(first + _MAX_PATCH_POINTS, end))
            patches[first] = _patch(rise[part], ground.burnt[part])
    return Craters(patches)


def _patch(rise: Array, burnt: Array) -> Array:
    key = rise.tobytes(), burnt.tobytes()
    patch = _patches_in_use.get(key)
    if patch is None:
        patch = np.stack([_rounded(rise), _burns(burnt)], -1).astype(np.float32)
        _patches_in_use[key] = patch
    return patch


def _rounded(rise: Array) -> Array:
    """Takes the deepest bowl or highest heap out of a line, spins it round, and repeats."""
    reach = _MAX_RADIUS_POINTS
    rest = np.pad(rise.astype(float), reach)
    sheet = np.zeros((ROWS, len(rest)))
    for _ in range(4 + len(rise) // 8):
        middle = int(np.abs(rest).argmax())
        if abs(rest[middle]) < _MIN_DEPTH_M:
            break
        sign = np.sign(rest[middle])
        window = sign * rest[middle - reach : middle + reach + 1]
        # A neighbour adds to one side only, so the shallower side is this crater's own shape.
        section = np.minimum.accumulate(np.minimum(window[reach:], window[reach::-1])).clip(0)
        section = sign * (section - section[-1])
        radius = np.count_nonzero(section)
        distances_m = _DISTANCES_M[: radius + 1, reach - radius : reach + radius + 1]
        disc = np.interp(distances_m / SPACING_M, np.arange(reach + 1), section)
        if not radius:  # A plateau that is wider than any disc.
            break
        near = slice(middle - radius, middle + radius + 1)
        sheet[: radius + 1, near] += disc
        rest[near] -= disc[0]
    # What is left fades out sideways, at a slope that earth could hold.
    width_m = np.minimum(6.0 + 3.0 * np.abs(rest), ROWS_Z[-2])
    sheet += rest * (1 - smoothstep(ROWS_Z[:, None] / width_m, 0.0, 1.0))
    return sheet[:, reach:-reach]


def _burns(burnt: Array) -> Array:
    """A short burn is one disc, and a long one is a row of them."""
    sheet = np.zeros((ROWS, len(burnt)))
    x = np.arange(len(burnt)) * SPACING_M
    ends = np.flatnonzero(np.diff(burnt > 0.5, prepend=False, append=False)).reshape(-1, 2)
    for left_x, right_x in ((ends - 0.5) * SPACING_M).tolist():
        radius_m = (right_x - left_x) / 2
        centre_x = np.array(left_x + radius_m)
        if radius_m > _MAX_BURN_RADIUS_M:
            radius_m = 0.6 * _MAX_BURN_RADIUS_M
            span_m = right_x - left_x - 2 * radius_m
            pitch_m = span_m / np.ceil(span_m / (1.3 * radius_m))
            along_m = np.clip(x - left_x - radius_m, 0.0, span_m)
            centre_x = left_x + radius_m + np.round(along_m / pitch_m) * pitch_m
        outside_m = np.hypot(x - centre_x, ROWS_Z[:, None]) - radius_m
        sheet = np.maximum(sheet, smoothstep(outside_m, 2.5, -2.5))
    return sheet
