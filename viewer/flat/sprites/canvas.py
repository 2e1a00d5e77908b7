"""Draws sprites on a surface, at places given in metres."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import ceil, copysign, cos, floor, hypot, sin

import pygame
from pygame import Rect, Surface

from viewer.camera.view import View
from viewer.flat.palette import Colour
from viewer.flat.sprites.blitter import SpriteBlitter
from viewer.flat.sprites.library import ArtLibrary
from viewer.flat.sprites.materials import SpriteStyle
from viewer.flat.sprites.matrix import IDENTITY, Matrix, compose
from viewer.flat.sprites.shapes import Sprite
from viewer.gfx.canvas import Point
from viewer.gfx.textures import Textures
from viewer.picture.figure import Figure
from viewer.picture.swings import Swing

_BEAM_SHARE = 0.14  # How wide a ship looks from ahead, against its length.


@dataclass(frozen=True)
class SpriteCanvas:
    surface: Surface
    view: View
    library: ArtLibrary
    blitter: SpriteBlitter
    textures: Textures
    swings: Mapping[int, Swing]
    narrowing: Matrix | None = None  # From pixels to pixels.

    def swung(self, swing: Swing) -> "SpriteCanvas":
        """For a ship that goes about: its side narrows, and opens again the other way round."""
        along = cos(swing.yaw)
        share = copysign(hypot(along, _BEAM_SHARE * sin(swing.yaw)), along)
        axis = self.view.to_screen(swing.x, 0.0)[0]
        return replace(self, narrowing=(share, 0.0, axis * (1 - share), 0.0, 1.0, 0.0))

    def matrix(
        self, x: float, y: float, wide: float = 1.0, tall: float = 1.0, angle: float = 0.0
    ) -> Matrix:
        """From the metres of art that is stretched, turned and set at (x, y), to pixels."""
        (column, row), scale = self.view.to_screen(x, y), self.view.scale
        along, across = cos(angle) * scale, sin(angle) * scale
        return (along * wide, -across * tall, column, -across * wide, -along * tall, row)

    def sprite(
        self, sprite: Sprite, style: SpriteStyle, matrix: Matrix, inner: Matrix = IDENTITY
    ) -> None:
        if style.lamplight and not style.moonlight and not any(part.shines for part, _ in sprite):
            return
        outer = matrix if inner is IDENTITY else compose(matrix, inner)
        if self.narrowing:
            outer = compose(self.narrowing, outer)
        self.blitter.draw(self.surface, sprite, style, outer, bool(self.narrowing))

    def copies(
        self, sprite: Sprite, style: SpriteStyle, wide: float, tall: float, figures: list[Figure]
    ) -> None:
        """Draws copies of a sprite near where `matrix` would put them, and far faster."""
        (column, row), scale = self.view.to_screen(0.0, 0.0), self.view.scale
        places = [(column + it.x * scale, row - it.y * scale, it.angle) for it in figures]
        self.blitter.draw_copies(self.surface, sprite, style, (wide * scale, tall * scale), places)

    def part(self, name: str, style: SpriteStyle, matrix: Matrix) -> None:
        """Draws one of the shared parts."""
        self.sprite(((self.library.part(name), IDENTITY),), style, matrix)

    def rope(self, colour: Colour, start: Point, end: Point, width_m: float) -> None:
        ends = self.view.to_screen(*start), self.view.to_screen(*end)
        pygame.draw.aaline(self.surface, colour, *ends, max(1, round(width_m * self.view.scale)))

    @contextmanager
    def within(self, left: float, bottom: float, right: float, top: float) -> Iterator[None]:
        """Confines drawing to a box of the world."""
        (x0, y0), (x1, y1) = self.view.to_screen(left, top), self.view.to_screen(right, bottom)
        before = self.surface.get_clip()
        box = Rect(floor(x0), floor(y0), ceil(x1) - floor(x0), ceil(y1) - floor(y0))
        self.surface.set_clip(before.clip(box))
        try:
            yield
        finally:
            self.surface.set_clip(before)
