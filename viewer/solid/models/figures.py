"""Sets out the meshes of figures: bodies, moving parts, stores, and what stands around them."""

from collections.abc import Sequence
from math import atan2, hypot, pi, radians

import numpy as np

from sim.setup.models import Weapon
from viewer.gfx.maths import Array
from viewer.picture.figure import FOOTED_TYPES, STRUCTURE_TYPES, DeckParts, Figure, Wear
from viewer.picture.swings import Swing
from viewer.solid.context import SolidContext
from viewer.solid.models.instances import (
    COLUMNS,
    MESH,
    MOONLIT,
    SIDE,
    SOOT,
    SOOT_OF,
    apparent_scale,
    instance_rows,
)
from viewer.solid.models.meshes import MeshLevel, ModelMeshes
from viewer.solid.models.motions import JointPose
from viewer.solid.models.shapes import rotations

# A figure's size on the screen, in 1080p pixels, below which it is coarse, and then still.
_COARSE_PIXELS, _STILL_PIXELS = 80.0, 34.0

_MAX_FOOTING_M = 24.0
_WIRE_HALF_M, _ELEVATOR_HALF_M = 12.0, 15.0
_DEFLECTOR_BEHIND_M, _DEFLECTOR_RAISED_RAD = 16.0, radians(55)

_ORIGIN = 0.0, 0.0, 0.0
_AT_ORIGIN = *_ORIGIN, *JointPose()


def figure_rows(
    ctx: SolidContext, meshes: ModelMeshes, figures: Sequence[Figure], ray: Array
) -> tuple[Array, Array]:
    """The instances of the figures in view, and for each the index of its figure.

    A figure counts as in view if its shadow, which falls along `ray`, may be.
    """
    numbers: list[float] = []
    for each in figures:
        radius_m = meshes.size(each.model).radius_m + abs(each.clearance_m)
        numbers += each.x, each.y, 0.0, radius_m, max(each.model.length_m, each.model.height_m)
    table = np.array(numbers).reshape(-1, 5)
    centres, half_m = table[:, :3], np.abs(table[:, 1]) / 2
    pixels = table[:, 4] * apparent_scale(ctx.view, centres)[1]
    reach_m = table[:, 3] + (table[:, 3] + half_m) * hypot(*ray)
    shown = np.flatnonzero(ctx.sees(centres + half_m[:, None] * ray, reach_m) & (pixels > 1))

    layout = _Layout(ctx, meshes)
    for index, across in zip(shown.tolist(), pixels[shown].tolist(), strict=True):
        layout.add(index, figures[index], across)
    rows, owners = layout.rows()
    for index in shown.tolist() if ctx.swings else ():
        if swing := ctx.swings.get(figures[index].id):
            rows[owners == index, :12] = _swung(rows[owners == index, :12], swing)
    return rows, owners


def _swung(matrices: Array, swing: Swing) -> Array:
    axis = np.zeros((3, 4))
    axis[0, 3] = swing.x
    turn = rotations(np.array([[swing.yaw, 0.0, 0.0]]))
    turned: Array = turn @ (matrices.reshape(-1, 3, 4) - axis) + axis
    return turned.reshape(-1, 12)


class _Layout:
    """Gathers plain tuples, which become matrices in one go. A piece is a mesh in a frame."""

    def __init__(self, ctx: SolidContext, meshes: ModelMeshes) -> None:
        self._ground, self._meshes = ctx.picture.ground, meshes
        self._frames: list[float] = []
        self._pieces: list[float] = []  # For each: its frame, its mesh, a pivot and a JointPose.
        self._frame = -1

    def rows(self) -> tuple[Array, Array]:
        if not self._pieces:
            return np.zeros((0, COLUMNS), np.float32), np.zeros(0, np.intp)
        frames = np.fromiter(self._frames, float, len(self._frames)).reshape(-1, 12)
        pieces = np.fromiter(self._pieces, float, len(self._pieces)).reshape(-1, 13)
        owners = pieces[:, 0].astype(np.intp)
        outer = (rotations(frames[:, 3:6]) * frames[:, None, 6:9])[owners]
        inner = rotations(pieces[:, 5:8]) * pieces[:, None, 8:11]
        pieces[:, 2:4] += pieces[:, 11:13]
        frames = frames[owners]
        rows = instance_rows(outer @ inner, frames[:, :3] + (outer @ pieces[:, 2:5, None])[..., 0])
        rows[:, MESH], rows[:, SIDE], rows[:, SOOT] = pieces[:, 1], frames[:, 9], frames[:, 10]
        rows[:, MOONLIT] = 1.0
        return rows, frames[:, 11].astype(np.intp)

    def add(self, index: int, figure: Figure, pixels: float) -> None:
        model, parts, wear = figure.model, figure.parts, figure.wear
        path, (long, tall, wide), _ = self._meshes.size(model)
        type, soot = model.type, SOOT_OF[wear]
        level = MeshLevel.FINE if pixels > _COARSE_PIXELS else MeshLevel.COARSE
        if pixels < _STILL_PIXELS and not parts.flame and type != "bridge":
            level = MeshLevel.STILL
        yaw, pitch, roll = 0.0, figure.angle, parts.roll + (pi if figure.facing < 0 else 0.0)
        if type == "parachutist":
            pitch += parts.sway
        elif type == "pickup":
            yaw = parts.aerial
        elif figure.airfield:  # Mirrored, so that an island or a shelter stays on the far side.
            wide *= figure.facing
            figure = figure._replace(size=long)
        elif type == "bridge":
            banks = figure.x + np.linspace(-0.5, 0.5, 17) * model.length_m
            drop_m = figure.y - float(self._ground.heights_at(banks).min()) + 4
            figure, pitch, roll = figure._replace(clearance_m=drop_m / tall), 0.0, 0.0

        place = figure.x, figure.y, 0.0
        self._begin(*place, yaw, pitch, roll, long, tall, wide, figure.side, soot, index)
        body, joints = self._meshes.mesh(path, level, wear if soot == 1 else Wear.CLEAN)
        pieces, frame = self._pieces, self._frame
        pieces += (frame, body)
        pieces += _AT_ORIGIN
        for joint, motion, mesh in joints:
            if pose := motion(joint, figure):
                if joint.motion == "pylon" and (store := parts.stores[joint.number]):
                    mesh, pose = self._store(store, level, pose.long / long)
                pieces += (frame, mesh, *joint.pivot, *pose)

        if isinstance(figure.airfield, DeckParts):
            deck = figure.angle, roll, 1.0, 1.0, figure.facing
            self._begin(*place, 0.0, *deck, figure.side, soot, index)
            self._deck(figure, figure.airfield, long)
        elif type in FOOTED_TYPES or type == "balloon":
            self._begin(*place, *_ORIGIN, 1.0, 1.0, 1.0, figure.side, 0.0, index)
            self._supports(figure)

    def _begin(self, *frame: float) -> None:
        """A place, three angles, a stretch, a side, its soot and the figure's index."""
        self._frames += frame
        self._frame += 1

    def _part(self, name: str, *pivot: float, **pose: float) -> None:
        self._pieces += (self._frame, self._meshes.part(name), *pivot, *JointPose(**pose))

    def _store(self, store: Weapon, level: MeshLevel, scale: float) -> tuple[int, JointPose]:
        size = self._meshes.size(store)
        scale *= size.stretch[0]
        mesh = self._meshes.mesh(size.path, level, Wear.CLEAN, "carried").body
        return mesh, JointPose(0.0, 0.0, 0.0, scale, scale, scale)

    def _rope(
        self, name: str, start: Sequence[float], end: Sequence[float], thick_m: float
    ) -> None:
        x, y, z = (to - since for to, since in zip(end, start, strict=True))
        yaw, pitch = atan2(-z, x), atan2(y, hypot(x, z))
        self._part(
            name, *start, yaw=yaw, pitch=pitch, long=hypot(x, y, z), tall=thick_m, wide=thick_m
        )

    def _supports(self, figure: Figure) -> None:
        model, drop_m = figure.model, figure.clearance_m
        if model.type == "balloon":
            if not figure.wear.burnt:
                self._rope("tether", (0, -model.height_m / 2, 0), (0, -drop_m, 0), 0.25)
                self._part("winch", 0, -drop_m, 0)
            return
        half_m = model.length_m / 2
        if drop_m > 0.4:
            depth_m = min(drop_m + 4, _MAX_FOOTING_M)
            self._part("footing", *_ORIGIN, long=half_m, tall=depth_m, wide=min(half_m, 15.0))
        if figure.wear is Wear.RUINED and model.type in STRUCTURE_TYPES:
            self._part("rubble", *_ORIGIN, long=half_m / 9, wide=half_m / 9)

    def _deck(self, ship: Figure, deck: DeckParts, stretch: float) -> None:
        deck_m = ship.model.height_m
        self._part(
            "elevator", deck.hangar_m, deck_m - deck.lowered_m, 0, long=stretch, wide=stretch
        )
        for ahead_m, raised in deck.catapults:
            self._part("catapult", ahead_m, deck_m, 0)
            hinge = ahead_m - _DEFLECTOR_BEHIND_M, deck_m, 0
            self._part("deflector", *hinge, pitch=-raised * _DEFLECTOR_RAISED_RAD)
        hook = (deck.hook[0] - ship.x) * ship.facing, deck.hook[1] - ship.y, 0.0
        for number, ahead_m in enumerate(deck.wires_m):
            on_elevator = abs(ahead_m - deck.hangar_m) < _ELEVATOR_HALF_M * stretch
            y = deck_m - (deck.lowered_m if on_elevator else 0.0)
            middle = hook if number == deck.caught_wire else (ahead_m, y + 0.2, 0.0)
            for z in (-_WIRE_HALF_M * stretch, _WIRE_HALF_M * stretch):
                self._part("sheave", ahead_m, y, z)
                self._rope("wire", (ahead_m, y + 0.2, z), middle, 0.13)
