"""How low and how high the land can be within a square, for culling."""

import numpy as np

from sim.terrain.ground import SPACING_M
from viewer.gfx.maths import Array
from viewer.picture.countryside import END_COLUMNS, ROW_STEP_M, SIDE_ROWS
from viewer.picture.craters import ROWS_Z
from viewer.picture.land import VERGE_M, Land, bumps

_DOWN_AND_UP = np.array([-1, 1], np.float32)


class HeightBounds:
    """A pyramid over the countryside's table. Each entry covers two by two blocks of its level."""

    def __init__(self, land: Land) -> None:
        self.countryside = land.countryside
        level = _extremes(land)
        levels: list[Array] = []
        while not levels or levels[-1].shape[:2] != (1, 1):
            wide = np.pad(level, ((0, 1), (0, 1), (0, 0)), "edge")
            wide = np.maximum(wide[:-1], wide[1:])
            levels.append(np.maximum(wide[:, :-1], wide[:, 1:]))
            level = levels[-1][::2, ::2]
        del levels[0]  # The finest would take most of the memory, and gain little.
        self._entries = np.concatenate([each.reshape(-1, 2) for each in levels])
        self._widths = np.array([each.shape[1] for each in levels])
        self._starts = np.cumsum([0] + [each.size // 2 for each in levels])

    def within(self, land: Land, x: Array, z: Array, width_m: Array) -> tuple[Array, Array]:
        """The floor and the ceiling of squares, given the corner with the least x and z."""
        rows, columns, _ = self.countryside.table.shape
        across, down = self.countryside.entries(
            np.array([x, x + width_m]), np.array([z, z + width_m])
        )
        left, right = np.minimum(np.maximum(across, 0), columns - 1).astype(np.intp)
        top, bottom = np.minimum(np.maximum(down, 0), rows - 1).astype(np.intp)
        shift = np.frexp(np.maximum(right - left, bottom - top) | 1)[1]
        shift = np.minimum(shift, len(self._widths)).astype(np.intp)
        start, width = self._starts.take(shift - 1), self._widths.take(shift - 1)
        entries = start + (top >> shift) * width + (left >> shift)
        depth_m, ceiling_m = self._entries.take(entries, 0).T
        dug_m, heaped_m = land.craters.extremes_m
        near_line = np.abs(z + width_m / 2) < ROWS_Z[-1] + width_m / 2
        return dug_m * near_line - depth_m, ceiling_m + heaped_m * near_line


def _extremes(land: Land) -> Array:
    """For each entry of the table: minus the least height, and the greatest."""
    country = land.countryside
    slack_m = country.table[..., 1:] * np.abs(bumps()[..., 0]).max()
    extremes: Array = country.table[..., :1] * _DOWN_AND_UP + slack_m
    heights = land.original_ground.heights[: land.terrain.points]
    columns = END_COLUMNS + np.arange(len(heights)) * SPACING_M / country.step_m
    line = np.full(extremes.shape[1:], -np.inf, np.float32)
    both = heights[:, None] * _DOWN_AND_UP
    for nudge in (-1, 0, 1):
        np.maximum.at(line, np.rint(columns).astype(np.intp) + nudge, both)
    line[:END_COLUMNS], line[-END_COLUMNS:] = line[END_COLUMNS], line[-END_COLUMNS - 1]
    reach = int(VERGE_M[1] / ROW_STEP_M) + 1
    verge = extremes[SIDE_ROWS - reach : SIDE_ROWS + reach + 1]
    np.maximum(verge, line, out=verge)
    return extremes
