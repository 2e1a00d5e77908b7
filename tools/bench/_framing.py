"""What a camera of either view has in its frame, without drawing it."""

from math import atan

import numpy as np

from flight.session.moment import Moment
from viewer.camera.perspective import AnyCamera, PerspectiveView, view_of
from viewer.picture.ground import profile_of
from viewer.picture.land import land_of

_EDGE = 0.05  # A share of the frame, at each side, that does not count as in it.
_ACROSS = (np.arange(20) + 0.5) / 20 - 0.5
_RIGHT, _UP = (each.ravel() for each in np.meshgrid(_ACROSS, _ACROSS))
_ALONG_RAY = np.linspace(0.25, 1.0, 4)[:, None, None]


class CameraFrame:
    def __init__(self, moment: Moment, camera: AnyCamera, size: tuple[int, int]) -> None:
        self.moment, self._view = moment, view_of(camera, *size)

    def shows(self, x: float, y: float, edge: float = _EDGE) -> bool:
        view = self._view
        column, row = view.to_screen(x, y)
        return max(abs(column / view.width - 0.5), abs(row / view.height - 0.5)) < 0.5 - edge

    def width_share(self, x: float, y: float, length_m: float) -> float:
        """The share of the frame's width that this length takes up there, seen side-on."""
        return length_m * self._view.zoom_at(x, y) * self._view.unit / self._view.width

    def has_horizon(self) -> bool:
        """A 3D camera that has lost it shows nothing but land or sea."""
        view = self._view
        if not isinstance(view, PerspectiveView):
            return True
        return view.pose.pitch + atan(view.height * (0.5 - _EDGE) / view.focal_px) > 0.0

    def underground_share(self) -> float:
        """In 3D, where the land is nearer than what the camera looks at. Water is not ground."""
        view = self._view
        right, up = _RIGHT * view.width, _UP * view.height
        if not isinstance(view, PerspectiveView):
            ground = profile_of(self.moment.scene.terrain)
            x, y = view.camera.x + right / view.scale, view.camera.y + up / view.scale
            return float(np.mean(y < ground.heights_at(x)))
        pose = view.pose
        rays = np.column_stack([right, up, np.full_like(up, view.focal_px)]) @ pose.axes
        x, y, z = (pose.eye + rays * pose.focus_m / view.focal_px * _ALONG_RAY).T
        heights = land_of(self.moment).heights_at(x, z)
        return float(((y < heights) & (heights > 0)).any(axis=1).mean())
