"""Zooms and pans over a finished picture, such as a frame of another game."""

from pygame import FRect, Vector2

from viewer.camera.view import Camera, View
from viewer.source.protocol import Size
from viewer.source.scaling import fitted

MAX_MAGNIFICATION = 64.0


class PictureZoom:
    """A magnification of 1 shows the whole picture. No edge comes further in than it must."""

    def __init__(self) -> None:
        self.magnification = 1.0
        self.view = View(Camera(0, 0), 1, 1)
        self._picture_size = 1, 1
        self._centre = Vector2(0.5, 0.5)  # As shares of the picture's width and height.

    def place(self, picture_size: Size, view_size: Size) -> FRect:
        """Returns where the whole picture lies in the view."""
        self._picture_size, self.view = picture_size, View(self.view.camera, *view_size)
        return self._area()

    def pan(self, right_px: float, down_px: float) -> None:
        area = self._area()
        self._centre -= right_px / area.width, down_px / area.height

    def zoom(self, factor: float, pivot_px: tuple[float, float]) -> None:
        """What is under the pivot stays there."""
        area, (x, y) = self._area(), pivot_px
        self._centre.update((x - area.left) / area.width, (y - area.top) / area.height)
        before = self.magnification
        self.magnification = min(max(before * factor, 1.0), MAX_MAGNIFICATION)
        width, height = Vector2(area.size) * (self.magnification / before)
        self._centre -= (x - self.view.width / 2) / width, (y - self.view.height / 2) / height

    def reset(self) -> None:
        self.magnification = 1.0

    def _area(self) -> FRect:
        view_size = self.view.width, self.view.height
        area = fitted(self._picture_size, view_size).scale_by(self.magnification)
        for axis in range(2):
            half_seen = min(0.5, view_size[axis] / area.size[axis] / 2)
            self._centre[axis] = min(max(self._centre[axis], half_seen), 1 - half_seen)
        area.topleft = Vector2(view_size) / 2 - self._centre.elementwise() * Vector2(area.size)
        return area
