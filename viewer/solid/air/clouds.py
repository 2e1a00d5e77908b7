"""Solid clouds, one to each cell of a grid that drifts with the wind."""

from functools import lru_cache
from itertools import combinations

import moderngl
import numpy as np

from viewer.camera.perspective import points_at
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import hash32, hashes
from viewer.solid.context import BREEZE_MPS, SolidContext, load_program

_SHAPES = 3
_CELL_M = 1150.0
_CELLS = 9  # To each side of the eye.
_HEIGHTS_M = (720.0, 1450.0)
_CLEAR_LANE_M = (-80.0, 420.0)  # No cloud is between these z, where it would hide the action.


class CloudPainter:
    def __init__(self, gl: moderngl.Context) -> None:
        self._program = load_program(gl, "clouds")
        self._instances = gl.buffer(reserve=24 * (2 * _CELLS + 1) ** 2)
        self._shapes = [
            gl.vertex_array(
                self._program,
                [
                    (gl.buffer(vertices), "3f 4f", "normal", "ball"),
                    (self._instances, "4f 2f/i", "place", "shape"),
                ],
                gl.buffer(triangles),
            )
            for vertices, triangles in map(_cloud_mesh, range(_SHAPES))
        ]

    def draw(self, ctx: SolidContext) -> None:
        light = ctx.picture.light
        self._program["cloud_lit"] = tuple(light.cloud_lit / 255 * light.ambient)
        self._program["cloud_shade"] = tuple(light.cloud_shade / 255 * light.ambient)
        clouds, shapes = clouds_in_sight(ctx)
        for shape, mesh in enumerate(self._shapes):
            if len(chosen := clouds[shapes == shape]):
                self._instances.orphan()
                self._instances.write(chosen)
                mesh.render(instances=len(chosen))


def clouds_in_sight(ctx: SolidContext) -> tuple[Array, Array]:
    """Rows of x, y, z, radius, turn and tallness, and the number of each one's shape."""
    picture, (eye_x, _, eye_z) = ctx.picture, ctx.view.pose.eye
    drift_m = picture.air.drift_m + BREEZE_MPS * picture.seconds
    x, z, height, size, turn, tall, rank = _cells(
        picture.seed, int((eye_x - drift_m) // _CELL_M), int(eye_z // _CELL_M)
    )
    x = x + drift_m

    # As the cover thickens, more clouds form, and each grows wider and flatter.
    cover = max(picture.air.cloud, picture.light.overcast * (1 - picture.light.fog_level / 2))
    radius_m = (260 + 480 * size**2) * (1 + 0.8 * cover**3)
    z = z + np.where(z > 0, _CLEAR_LANE_M[1] + radius_m, _CLEAR_LANE_M[0] - radius_m)
    radius_m = radius_m * smoothstep(1.2 * cover**0.8 - rank, 0.0, 0.08)
    reach = _CELLS - 1 if picture.detail.extras else _CELLS - 3
    radius_m *= smoothstep(np.hypot(x - eye_x, z - eye_z) / _CELL_M, reach, reach - 1.5)
    y = _HEIGHTS_M[0] + (_HEIGHTS_M[1] - _HEIGHTS_M[0]) * height**2
    tallness = (0.55 + 0.45 * tall) * (1 - 0.4 * cover**3)
    (shown,) = ((radius_m > 1) & ctx.sees(points_at(x, y, z), 1.3 * radius_m)).nonzero()
    clouds = np.array([x, y, z, radius_m, 2 * np.pi * turn, tallness], np.float32).T[shown]
    return clouds, (turn[shown] * 997).astype(int) % _SHAPES


@lru_cache(4)
def _cells(seed: int, column: int, row: int) -> Array:
    """For the cells round this one: rows of x, z and five random numbers."""
    columns, rows = np.mgrid[-_CELLS : _CELLS + 1, -_CELLS : _CELLS + 1].reshape(2, -1)
    columns, rows = columns + column, rows + row
    table = hashes(hash32(columns, seed) + rows, 7)
    table[:2] = (table[:2] * 0.8 + [columns, rows] + 0.1) * _CELL_M
    return table


def _cloud_mesh(shape: int) -> tuple[Array, Array]:
    """A tall ball with smaller ones round it. Triangles that are buried in another are left out."""
    turn, size, out = hashes(np.arange(9), 3, shape)
    angle = (np.arange(9) + 0.6 * turn) * 2.4
    out = np.sqrt(np.arange(9) / 8) * (0.62 + 0.16 * out)
    radius = (0.44 - 0.29 * out) * (0.8 + 0.4 * size)
    height = radius * (0.75 - 0.65 * out)
    centres = np.stack([out * np.cos(angle), height, 0.62 * out * np.sin(angle)], axis=1)

    normals, faces = _ball()
    points = centres[:, None] + normals * radius[:, None, None]
    buried = np.linalg.norm(points[:, :, None] - centres, axis=-1) < 0.8 * radius
    triangles = faces + len(normals) * np.arange(9)[:, None, None]
    kept = triangles[~buried[:, faces].all(axis=2).any(axis=-1)]
    balls = np.column_stack([centres, radius]).repeat(len(normals), axis=0)
    return np.hstack([np.tile(normals, (9, 1)), balls]).astype(np.float32), kept.astype(np.int32)


def _ball() -> tuple[Array, Array]:
    """An icosahedron with each face split in four. The triangles run anticlockwise from outside."""
    golden = (1 + 5**0.5) / 2
    corners = [np.roll([0, a, b * golden], n) for a in (-1, 1) for b in (-1, 1) for n in range(3)]
    middles = [a + b for a, b in combinations(corners, 2) if a @ b > 1]
    points = np.array([point / np.linalg.norm(point) for point in (*corners, *middles)])
    joined = points @ points.T > 0.8
    faces = np.array(
        [
            (a, b, c)
            for a, b, c in combinations(range(len(points)), 3)
            if joined[a, b] and joined[b, c] and joined[a, c]
        ]
    )
    return points, np.where(np.linalg.det(points[faces])[:, None] > 0, faces, faces[:, ::-1])
