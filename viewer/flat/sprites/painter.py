"""Holds the art of things, and draws portraits of models for menus."""

from collections.abc import Mapping, Sequence

import pygame
from PIL import Image
from pygame import Surface

from sim.setup.models import Airframe, Model, Weapon
from viewer.camera.view import View
from viewer.flat.sprites.blitter import SpriteBlitter
from viewer.flat.sprites.canvas import SpriteCanvas
from viewer.flat.sprites.figures import style_of
from viewer.flat.sprites.library import ArtLibrary
from viewer.flat.sprites.matrix import IDENTITY, bounds, compose, placed, union
from viewer.flat.sprites.posing import posed_sprites
from viewer.flat.sprites.shapes import sprite_box
from viewer.gfx.textures import Textures
from viewer.picture.figure import Figure, MovingParts
from viewer.picture.swings import Swing

_PORTRAIT_FILL = 0.94


class ThingPainter:
    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._library = ArtLibrary()
        self._blitter = SpriteBlitter(textures, self._library.materials)

    def canvas(
        self, surface: Surface, view: View, swings: Mapping[int, Swing] | None = None
    ) -> SpriteCanvas:
        return SpriteCanvas(
            surface, view, self._library, self._blitter, self._textures, swings or {}
        )

    def portrait(
        self,
        model: Model,
        side: int,
        size: tuple[int, int],
        stores: Sequence[Weapon | None] | None = None,
    ) -> Surface:
        """A model at rest, as large as fits, on a clear surface that any plain blit can draw.

        An airplane carries `stores`, or else its usual loadout. The surface is shared: copy it
        before drawing on it.
        """
        if stores is None:
            stores = model.loadout if isinstance(model, Airframe) else []
        return self._textures.cached(self._portrait, model, side, size, tuple(stores))

    def _portrait(
        self, model: Model, side: int, size: tuple[int, int], stores: Sequence[Weapon | None]
    ) -> Surface:
        drawing = self._library.drawing(model)
        figure = Figure(model, 0, side, parts=MovingParts(stores=stores))
        sprites = posed_sprites(drawing, figure, self._library.drawing)
        if isinstance(model, Weapon) or model.type == "runway":  # As carried, or by its shelter.
            sprites = [(((drawing.carried, IDENTITY),), IDENTITY)]
        solid = [(sprite, inner) for sprite, inner in sprites if not sprite[0][0].glows]
        boxes = [bounds(inner, sprite_box(sprite)) for sprite, inner in solid or sprites]
        left, bottom, right, top = union(boxes)
        scale = _PORTRAIT_FILL * min(size[0] / (right - left), size[1] / (top - bottom))
        x, y = size[0] - (left + right) * scale, size[1] + (bottom + top) * scale
        surface, matrix = Surface(size, pygame.SRCALPHA), placed(x / 2, y / 2, scale, -scale)
        for sprite, inner in sprites:
            self._blitter.draw(surface, sprite, style_of(figure), compose(matrix, inner))
        # A plain blit needs straight alpha, and sprites are premultiplied.
        image = Image.frombytes("RGBa", size, pygame.image.tobytes(surface, "BGRA"))
        return pygame.image.frombytes(image.convert("RGBA").tobytes(), size, "BGRA")
