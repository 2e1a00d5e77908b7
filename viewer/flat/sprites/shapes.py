"""What art is made of once it has been read."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from viewer.flat.sprites.matrix import Box, Matrix, bounds, union
from viewer.flat.sprites.primitives import Points


class ArtFinish(Enum):
    """How a shape takes the light."""

    PANEL = "panel"  # Flat, with a lit upper edge and a shadow beneath it.
    PLAIN = "plain"  # One even tone.
    ROUND = "round"  # A lying cylinder.
    COLUMN = "column"  # A standing cylinder.
    BALL = "ball"
    PAINT = "paint"  # Recolours the last solid shape and keeps its shading.
    HALO = "halo"  # For a glow: fades from the middle outwards.
    STREAK = "streak"  # For a glow: fades from right to left.


def moved(points: Points, matrix: Matrix) -> Points:
    a, b, c, d, e, f = matrix
    return points.real * complex(a, d) + points.imag * complex(b, e) + complex(c, f)


@dataclass(frozen=True)
class ArtShape:
    """One or more polygons, whose `points` follow each other and stop at each of `ends`.

    `material` is None for paint that only lightens or darkens; `side` limits who wears it.
    """

    points: Points
    ends: list[int]
    material: int | None
    tone: float
    finish: ArtFinish
    side: int | None = None

    def moved(self, matrix: Matrix) -> "ArtShape":
        points = moved(self.points, matrix)
        return ArtShape(points, self.ends, self.material, self.tone, self.finish, self.side)


@dataclass(frozen=True, eq=False)
class Part:
    """Shapes that move as one, from back to front.

    A part that only `glows` gets no outline. One that `shines` has something to show at night.
    """

    shapes: list[ArtShape]
    box: Box
    glows: bool
    shines: bool

    @cached_property
    def size_m(self) -> float:
        return max(self.box[2] - self.box[0], self.box[3] - self.box[1])


# Parts, each in its place, that are baked into one texture.
Sprite = tuple[tuple[Part, Matrix], ...]


def sprite_box(sprite: Sprite) -> Box:
    return union([bounds(matrix, part.box) for part, matrix in sprite])


@dataclass(frozen=True)
class ArtLayer:
    """A part and how it moves. `number` counts a drawing's turrets, pylons and so on."""

    motion: str
    part: Part
    x: float = 0.0
    y: float = 0.0
    wide: float = 1.0
    tall: float = 1.0
    angle: float = 0.0
    number: int = 0


@dataclass(frozen=True, eq=False)
class Drawing:
    """The art of one model at the size given. `carried` is a store as it hangs on a pylon."""

    length_m: float
    height_m: float
    layers: list[ArtLayer]
    carried: Part
