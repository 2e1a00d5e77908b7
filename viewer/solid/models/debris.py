"""Tracers and chunks. They come by the hundred and have no joints, so they are set out at once."""

from collections.abc import Sequence

import numpy as np

from sim.setup.models import Model
from viewer.camera.perspective import points_at
from viewer.gfx.maths import Array
from viewer.picture.figure import Figure
from viewer.solid.context import SolidContext
from viewer.solid.models.instances import COLUMNS, MESH, SIDE, apparent_scale
from viewer.solid.models.meshes import MeshLevel, ModelMeshes

DEBRIS_TYPES = ("cannon", "chunk")

# Lengths in 1080p pixels. A tracer shorter than the last is widened, or it would not show.
_MIN_PIXELS, _FINE_PIXELS, _TRACER_PIXELS = 0.7, 16.0, 7.0

_TAIL = 4.0  # No tracer reaches further than this many of its lengths.


def debris_rows(ctx: SolidContext, meshes: ModelMeshes, figures: Sequence[Figure]) -> Array:
    rows = np.zeros((len(figures), COLUMNS), np.float32)
    if not figures:
        return rows
    models: dict[Model, int] = {}
    numbers: list[float] = []
    for each in figures:
        numbers += each.x, each.y, each.angle, each.size, each.side
        numbers.append(models.setdefault(each.model, len(models)))
    x, y, angle, size, side, kind = np.array(numbers).reshape(-1, 6).T
    table = []
    for model in models:
        path, stretch, _ = meshes.size(model)
        levels = [meshes.mesh(path, level).body for level in (MeshLevel.FINE, MeshLevel.STILL)]
        table.append((*levels, stretch[0], model.length_m, model.type == "cannon"))
    fine, still, long, length_m, tracer = np.array(table).T.take(kind.astype(np.intp), 1)

    positions = points_at(x, y, 0.0)
    pixels = length_m * apparent_scale(ctx.view, positions)[1]
    wide = long * np.maximum(tracer * _TRACER_PIXELS / pixels, 1.0)
    cos, sin, long = np.cos(angle), np.sin(angle), long * size
    cells = cos * long, -sin * wide, x, sin * long, cos * wide, y, wide
    rows[:, [0, 1, 3, 4, 5, 7, 10]] = np.array(cells).T
    rows[:, MESH], rows[:, SIDE] = np.where(pixels > _FINE_PIXELS, fine, still), side
    shown: Array = rows[(pixels > _MIN_PIXELS) & ctx.sees(positions, _TAIL * length_m + wide)]
    return shown
