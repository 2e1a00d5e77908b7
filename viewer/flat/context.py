"""What the painters of one frame share."""

import numpy as np
from pygame import Surface

from viewer.camera.view import View
from viewer.gfx.maths import Array
from viewer.gfx.textures import Textures
from viewer.picture.picture import Picture


class PaintContext:
    def __init__(self, surface: Surface, view: View, picture: Picture, textures: Textures) -> None:
        self.surface, self.view, self.picture, self.textures = surface, view, picture, textures
        self.light, self.climate = picture.light, picture.light.climate
        self.seconds, self.detail, self.air = picture.seconds, picture.detail, picture.air
        self._columns_from_middle = np.arange(view.width) + (0.5 - view.width / 2)
        self.columns_x = self.columns_at(view.scale)
        self.ground_y = picture.ground.heights_at(self.columns_x)
        self.ground_rows = self.rows_of(self.ground_y)
        self.sea_row = view.to_screen(0.0, 0.0)[1]

    def columns_at(self, scale: float) -> Array:
        """The world's x in the middle of each column of pixels, for a plane at this scale."""
        return self._columns_from_middle / scale + self.view.camera.x

    def rows_of(self, y: Array) -> Array:
        return (self.view.camera.y - y) * self.view.scale + self.view.height / 2

    def ends_on_screen(self, ends: Array) -> list[Array]:
        """Rows of x0, y0, x1 and y1, from metres to pixels."""
        return [*self.view.to_screen(ends[0], ends[1]), *self.view.to_screen(ends[2], ends[3])]
