"""One frame's surface, view and moment, with the means to put art on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil, cos, floor, sin

import pygame
from pygame import Rect, Surface

from flight.session.moment import Moment
from viewer.camera.view import View
from viewer.flat.palette import Colour
from viewer.flat.sprites.library import Library
from viewer.flat.sprites.materials import Look
from viewer.flat.sprites.matrix import IDENTITY, Matrix, compose
from viewer.flat.sprites.press import Place, Press
from viewer.flat.sprites.shapes import Sprite
from viewer.gfx.textures import Textures

Point = tuple[float, float]


@dataclass(frozen=True)
class Stage:
    surface: Surface
    view: View
    moment: Moment
    library: Library
    press: Press
    textures: Textures

    def matrix(
        self, x: float, y: float, wide: float = 1.0, tall: float = 1.0, angle: float = 0.0
    ) -> Matrix:
        """From the metres of art that is stretched, turned and set at (x, y), to pixels."""
        column, row = self.view.to_screen(x, y)
        along, across = cos(angle) * self.view.scale, sin(angle) * self.view.scale
        return (along * wide, -across * tall, column, -across * wide, -along * tall, row)

    def sprite(self, sprite: Sprite, look: Look, matrix: Matrix, inner: Matrix = IDENTITY) -> None:
        if look.lamplight and not look.moonlight and not any(part.shines for part, _ in sprite):
            return
        outer = matrix if inner is IDENTITY else compose(matrix, inner)
        self.press.print(self.surface, sprite, look, outer)

    def fleeting(
        self, sprite: Sprite, look: Look, wide: float, tall: float, places: list[Place]
    ) -> None:
        """Draws copies of a sprite about where `matrix` would put them, and far more quickly."""
        to_screen, scale = self.view.to_screen, self.view.scale
        places = [(*to_screen(x, y), angle) for x, y, angle in places]
        self.press.print_fleeting(self.surface, sprite, look, (wide * scale, tall * scale), places)

    def part(self, name: str, look: Look, matrix: Matrix) -> None:
        """Draws one of the shared parts."""
        self.sprite(((self.library.part(name), IDENTITY),), look, matrix)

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
