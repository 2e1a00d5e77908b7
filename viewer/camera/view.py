"""Where the camera is, and how that maps the world onto a surface."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any, Protocol, TypeVar

from numpy.typing import NDArray

Number = TypeVar("Number", float, NDArray[Any])

# The zoom at which a jet is followed: a 26 m jet is then 78 pixels long at 1080p.
FOLLOW_ZOOM = 3.0


def unit_of(width: int, height: int) -> float:
    """The size of one 1080p pixel on a surface of any shape."""
    return sqrt(width * height / (1920 * 1080))


@dataclass(frozen=True)
class Camera:
    """The world point at the centre of the picture, and pixels to the metre at 1920×1080."""

    x: float
    y: float
    zoom: float = FOLLOW_ZOOM


class WorldView(Protocol):
    """How the plane of flight lies on a surface, flat or in perspective: what the HUD needs."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    @property
    def unit(self) -> float:
        """The size of one 1080p pixel here."""

    @property
    def camera(self) -> Camera:
        """The place that is looked at, and the zoom there."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """A box round all of the plane that is in view: left, bottom, right, top."""

    def to_screen(self, x: Number, y: Number) -> tuple[Number, Number]:
        """A point behind the camera lands far off the surface, on the side where it lies."""

    def zoom_at(self, x: Number, y: Number) -> Number:
        """Pixels to the metre at 1920×1080. It is 0 behind the camera."""


@dataclass(frozen=True)
class View:
    """A camera and a surface's size. Every size and shape shows the same area in square metres."""

    camera: Camera
    width: int
    height: int

    @cached_property
    def unit(self) -> float:
        """The size of one 1080p pixel here, for text and line widths."""
        return unit_of(self.width, self.height)

    @cached_property
    def scale(self) -> float:
        """Pixels to the metre."""
        return self.camera.zoom * self.unit

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The world in view: left, bottom, right, top."""
        return (*self.to_world(0, self.height), *self.to_world(self.width, 0))

    def to_screen(self, x: Number, y: Number) -> tuple[Number, Number]:
        return (
            (x - self.camera.x) * self.scale + self.width / 2,
            (self.camera.y - y) * self.scale + self.height / 2,
        )

    def zoom_at(self, x: Number, y: Number) -> Number:
        zoom: Number = x * 0.0 + self.camera.zoom
        return zoom

    def to_world(self, column: float, row: float) -> tuple[float, float]:
        return (
            self.camera.x + (column - self.width / 2) / self.scale,
            self.camera.y - (row - self.height / 2) / self.scale,
        )
