"""Thin trails and lightning."""

import moderngl
import numpy as np

from viewer.gfx.maths import Array
from viewer.picture.effects.lightning import Bolt
from viewer.picture.effects.trails import Ribbons
from viewer.solid.air.instances import StripBatch
from viewer.solid.context import SolidContext, load_program

# Red, green, blue, and 1 for what shines.
_VAPOUR, _SOOT = (0.98, 0.99, 1.0, 0.0), (0.22, 0.2, 0.23, 0.0)
_BOLT, _BOLT_HALO = (1.0, 1.0, 1.0, 1.0), (0.6, 0.66, 1.0, 1.0)


class LinePainter:
    def __init__(self, gl: moderngl.Context) -> None:
        program = load_program(gl, "scatter", "lines")
        self._batch = StripBatch(program, start=4, start_way=4, end=4, end_way=4, paint=4)

    def draw(self, ctx: SolidContext) -> None:
        tables = [table for bolt in ctx.picture.bolts for table in _bolt_tables(bolt)]
        if len(ctx.picture.ribbons.alpha):
            tables.append(_ribbon_table(ctx.picture.ribbons))
        if tables:
            self._batch.draw(np.vstack(tables))


def _ribbon_table(ribbons: Ribbons) -> Array:
    paint = np.where(ribbons.sooty[:, None], _SOOT, _VAPOUR)
    return _joined(ribbons.ends, np.zeros(2)[:, None], 0.8 * ribbons.width_m, ribbons.alpha, paint)


def _bolt_tables(bolt: Bolt) -> list[Array]:
    """Its depth is a function of its height and its lean, so that its forks stay joined to it."""
    x, y = bolt.ends[::2] - bolt.x, bolt.ends[1::2]
    z = 0.7 * x * np.sin(y / 170) + np.minimum(y - y.min(), 5) * np.sin(y / 9 + x)
    alpha = min(1.0, 2 * bolt.brightness) * bolt.weights**0.5
    return [
        _joined(bolt.ends, z, 9 * bolt.weights, 0.3 * alpha, _BOLT_HALO),
        _joined(bolt.ends, z, 1.5 * bolt.weights, alpha, _BOLT),
    ]


def _joined(
    ends: Array, z: Array, width_m: Array, alpha: Array, paint: Array | tuple[float, ...]
) -> Array:
    """Where one piece follows another, both take the mean of their width, direction and opacity."""
    table = np.empty((len(alpha), 5, 4))
    points, ways = table[:, 0:4:2], table[:, 1:4:2]
    points[..., 0], points[..., 1], points[..., 2] = ends[::2].T, ends[1::2].T, z.T
    ways[..., :3] = points[:, 1:, :3] - points[:, :1, :3]
    points[..., 3], ways[..., 3], table[:, 4] = width_m[:, None], alpha[:, None], paint
    follows = np.flatnonzero(np.abs(ends[:2, 1:] - ends[2:, :-1]).sum(axis=0) < 0.5)
    mean = (table[follows, 2:4] + table[follows + 1, :2]) / 2
    table[follows, 2:4] = table[follows + 1, :2] = mean
    return table.reshape(-1, 20)
