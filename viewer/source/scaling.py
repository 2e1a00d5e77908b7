"""Scales a game's picture so that its pixels stay square and sharp."""

from math import ceil, floor

import pygame
from pygame import FRect, Rect, Surface

from viewer.source.protocol import Size

_MAX_SMOOTHED_SCALE = 4  # Beyond this, nobody sees that some pixels are one row taller.


def fitted(size: Size, box: Size) -> FRect:
    """Where a picture lies when it fills a box. The one row that pads an odd size stays empty."""
    if all(0 <= outer - inner <= 1 for inner, outer in zip(size, box, strict=True)):
        return FRect((0, 0), size)
    return FRect((0, 0), size).fit((0, 0), box)


def draw_scaled(surface: Surface, picture: Surface, area: FRect) -> None:
    """Draws the picture over an area that may overhang the surface. The rest is black."""
    scale = area.width / picture.width
    seen = area.clip(surface.get_rect()).move(-area.left, -area.top)
    left, top = floor(seen.left / scale), floor(seen.top / scale)
    part = Rect(left, top, ceil(seen.right / scale) - left, ceil(seen.bottom / scale) - top)
    part = part.clip(picture.get_rect())
    corner = round(area.left + left * scale), round(area.top + top * scale)
    target = Rect(corner, (round(part.width * scale), round(part.height * scale)))
    if not target.contains(surface.get_rect()):
        surface.fill("black")
    if part and target:
        surface.blit(_resized(picture.subsurface(part), target.size), target)


def _resized(picture: Surface, size: Size) -> Surface:
    """Enlarging by a whole factor and then shrinking blends only the seams between pixels."""
    factor = ceil(size[0] / picture.width)
    if factor > _MAX_SMOOTHED_SCALE:
        return pygame.transform.scale(picture, size)
    if factor > 1:
        picture = pygame.transform.scale_by(picture, factor)
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)
