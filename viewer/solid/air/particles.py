"""Sorts the particles and draws them."""

from itertools import pairwise

import moderngl
import numpy as np

from viewer.gfx.maths import Array, last_within
from viewer.picture.effects.kinds import ParticleShape
from viewer.solid.air.billows import SIZE, billow_texels
from viewer.solid.air.instances import StripBatch
from viewer.solid.air.particle_table import ALPHA, RADIUS, SHAPE, particle_table
from viewer.solid.context import SolidContext, load_program

_TEXTURE_UNIT = 7
_MAX_OVERDRAW = 200  # In whole frames. Past this the particles at the back are left out.

# In the sort, fire counts as this many of its radii nearer, so that it shows through its smoke.
_FIRE = np.array([each in (ParticleShape.FIREBALL, ParticleShape.TONGUE) for each in ParticleShape])
_FIRE_BIAS = 0.9

# The layer of each shape. They are drawn in this order, and each is sorted within itself.
# Debris comes before fire and smoke, so that it flies out of a blast and does not speckle it.
_FOAM_LAYER, _GLOWS, _DEBRIS, _BODIES, _SPARKS = range(5)
_LAYERS = {"froth": _FOAM_LAYER, "glow": _GLOWS, "ring": _GLOWS, "clod": _DEBRIS}
_LAYERS |= {"star": _SPARKS, "streak": _SPARKS}
_LAYER_OF = np.array([_LAYERS.get(each.value, _BODIES) for each in ParticleShape], np.int8)

_MAX_SMOKE_RUNS = 3  # Each takes two more draw calls.
_MIN_SMOKE_RUN = 0.02  # The share of the frame that one must cover.


class SolidParticlePainter:
    def __init__(self, gl: moderngl.Context) -> None:
        self._foam, self._glows = _batch(gl, "foam"), _batch(gl, "glow")
        self._bodies, self._smoke = _batch(gl, "particles"), _batch(gl, "particles", True)
        self._sparks = _batch(gl, "sparks")
        self._billows = gl.texture((SIZE, SIZE), 4, billow_texels())
        self._billows.build_mipmaps()
        self._billows.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR

    def draw(self, ctx: SolidContext) -> None:
        view, table = ctx.view, particle_table(ctx.picture)
        radius_m, shape = table[RADIUS], table[SHAPE].astype(np.intp)
        offsets = table[:3] - np.array(view.pose.eye)[:, None]
        range_m, fire = np.sqrt(np.add.reduce(offsets * offsets)), _FIRE.take(shape)
        order = (_FIRE_BIAS * fire * radius_m - range_m).argsort(kind="stable")
        covers = (radius_m / (range_m + 1)) ** 2 * (4 * view.focal_px**2 / view.width / view.height)
        covers = np.minimum(covers, 1) * (table[ALPHA] > 0)
        order = order[last_within(covers[order], _MAX_OVERDRAW)]
        layers = _LAYER_OF.take(shape.take(order))
        order = order.take(layers.argsort(kind="stable"))

        glows, debris, bodies, sparks = np.bincount(layers, minlength=_SPARKS).cumsum()[:_SPARKS]
        runs = _smoke_runs(fire[order[bodies:sparks]], covers[order[bodies:sparks]])
        bounds = [0, glows, debris, bodies, *(bodies + edge for edge in runs), sparks, len(order)]
        batches = [self._foam, self._glows, self._sparks, self._bodies]
        batches += [self._smoke, self._bodies] * (len(runs) // 2) + [self._sparks]
        rows = table.take(order, 1).T.copy()
        self._billows.use(_TEXTURE_UNIT)
        for batch, (start, end) in zip(batches, pairwise(bounds), strict=True):
            batch.draw(rows[start:end], vertices=8)


def _batch(gl: moderngl.Context, shader: str, smoke_only: bool = False) -> StripBatch:
    constants = {"SMOKE_ONLY": smoke_only}
    program = load_program(gl, "scatter", "particle_quad", shader, constants=constants)
    if "billows" in program:
        program["billows"] = _TEXTURE_UNIT
    return StripBatch(program, place=4, tail=4, state=4, bright=4, dark=3)


def _smoke_runs(fire: Array, covers: Array) -> list[int]:
    """The start and end of each of the largest runs with no fire in them, in order.

    llvmpipe runs every branch of a shader, so these are twice as quick with one for smoke alone.
    """
    fenced, sums = np.ones(len(fire) + 2, bool), np.zeros(len(fire) + 1)
    fenced[1:-1], sums[1:] = fire, covers.cumsum()
    edges = (fenced[1:] != fenced[:-1]).nonzero()[0].reshape(-1, 2)
    areas = sums[edges[:, 1]] - sums[edges[:, 0]]
    largest = (-areas).argsort(kind="stable")[:_MAX_SMOKE_RUNS]
    return sorted(edges[largest[areas[largest] > _MIN_SMOKE_RUN]].ravel().tolist())
