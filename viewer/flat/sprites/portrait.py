"""A model's picture, for menus."""

from collections.abc import Sequence

import pygame
from PIL import Image
from pygame import Surface

from sim.scene import AirplaneView, MountView, ThingView
from sim.setup.models import Model, Weapon
from viewer.flat.sprites.library import Library
from viewer.flat.sprites.materials import Look
from viewer.flat.sprites.matrix import IDENTITY, Matrix, bounds, compose, placed, union
from viewer.flat.sprites.motions import Situation
from viewer.flat.sprites.pose import pose
from viewer.flat.sprites.press import Press
from viewer.flat.sprites.shapes import Sprite, sprite_box

_FILL = 0.94


def draw_portrait(
    library: Library,
    press: Press,
    model: Model,
    stores: Sequence[Weapon | None],
    look: Look,
    size: tuple[int, int],
) -> Surface:
    sprites = _at_rest(library, model, stores)
    solid = [(sprite, inner) for sprite, inner in sprites if not sprite[0][0].glows]
    boxes = [bounds(inner, sprite_box(sprite)) for sprite, inner in solid or sprites]
    left, bottom, right, top = union(boxes)
    scale = _FILL * min(size[0] / (right - left), size[1] / (top - bottom))
    x, y = size[0] - (left + right) * scale, size[1] + (bottom + top) * scale
    picture = Surface(size, pygame.SRCALPHA)
    for sprite, inner in sprites:
        press.print(picture, sprite, look, compose(placed(x / 2, y / 2, scale, -scale), inner))
    return _straightened(picture)


def _at_rest(
    library: Library, model: Model, stores: Sequence[Weapon | None]
) -> list[tuple[Sprite, Matrix]]:
    """A weapon shows as it is carried, and a runway by its shelter."""
    drawing = library.drawing(model)
    if isinstance(model, Weapon) or model.type == "runway":
        return [(((drawing.carried, IDENTITY),), IDENTITY)]
    thing = ThingView(0, model, 0)
    thing.airplane = AirplaneView()
    thing.airplane.pylons = [MountView(weapon, 1) for weapon in stores]
    return pose(drawing, Situation(thing, 0.0, 0.0, 0.0, 0.0, False, library.drawing))


def _straightened(picture: Surface) -> Surface:
    """A copy of a premultiplied surface with straight alpha."""
    image = Image.frombytes("RGBa", picture.size, pygame.image.tobytes(picture, "BGRA"))
    return pygame.image.frombytes(image.convert("RGBA").tobytes(), picture.size, "BGRA")
