"""Draws the world in the view that a camera belongs to."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pygame import Surface

from flight.session.moment import Moment
from viewer.camera.perspective import AnyCamera, PerspectiveView
from viewer.camera.view import Camera, View
from viewer.flat.renderer import Renderer
from viewer.picture.detail import FULL, Detail
from viewer.picture.figure import Figure
from viewer.solid import open_renderer

if TYPE_CHECKING:
    from viewer.solid.renderer import SolidRenderer


class Renderers:
    """The flat renderer, and the 3D one from when it is first needed, which takes some seconds."""

    def __init__(self, flat: Renderer, announce_wait: Callable[[str], None] | None = None) -> None:
        self._flat, self._announce_wait = flat, announce_wait

    @cached_property
    def _solid(self) -> "SolidRenderer":
        if self._announce_wait:
            self._announce_wait("Preparing the 3D view…")
        return open_renderer()

    def draw(
        self,
        surface: Surface,
        moment: Moment,
        camera: AnyCamera,
        *,
        detail: Detail = FULL,
        shake: float = 1.0,
        flashes: float = 1.0,
        ghosts: Sequence[Figure] = (),
    ) -> View | PerspectiveView:
        """Only the 3D view takes `ghosts`. In the flat one they are laid over the picture."""
        if isinstance(camera, Camera):
            return self._flat.draw(
                surface, moment, camera, detail=detail, shake=shake, flashes=flashes
            )
        return self._solid.draw(
            surface, moment, camera, detail=detail, shake=shake, flashes=flashes, ghosts=ghosts
        )
