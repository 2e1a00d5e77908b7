"""Smooth shapes and text on a surface, measured in units that scale with it."""

import unicodedata
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import ceil, floor, hypot
from typing import ClassVar, Literal

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from viewer.gfx.maths import ease
from viewer.gfx.polygons import smooth_polygons
from viewer.gfx.text import Colour, Style, TextRenderer
from viewer.gfx.textures import Textures

Point = tuple[float, float]
Box = FRect | tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]

LEADING = 1.4  # The line spacing of a paragraph, as a multiple of the font size.

_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_OVERSAMPLE = 4
_BUDGET_BYTES = 64 << 20


class DrawCache:
    """Caches fonts, rendered text and shapes. Reuse one across frames."""

    # Called once, for the first letter that no font has.
    on_missing_letter: ClassVar[Callable[[str], object] | None] = None

    def __init__(self, textures: Textures | None = None) -> None:
        self.text_renderer = TextRenderer()
        self.textures = Textures(_BUDGET_BYTES) if textures is None else textures

    def check_letters(self, text: str) -> None:
        if (report := DrawCache.on_missing_letter) and (notice := self.text_renderer.notice(text)):
            DrawCache.on_missing_letter = None
            report(notice)

    def get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        return self.textures.get(("canvas", key), make)


class Canvas:
    """`unit` is the pixels in one unit: 1 at 1920×1080. Any colour may have an alpha."""

    def __init__(self, surface: Surface, unit: float, cache: DrawCache) -> None:
        self.surface = surface
        self.unit = unit
        self.cache = cache
        self.rect = FRect(0, 0, surface.width / unit, surface.height / unit)

    def pixels(self, box: Box) -> Rect:
        (x, y, width, height), unit = box, self.unit
        left, top = round(x * unit), round(y * unit)
        right, bottom = round(x * unit + width * unit), round(y * unit + height * unit)
        return Rect(left, top, max(1, right - left), max(1, bottom - top))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(box)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        align: Align = "left",
        max_width: float | None = None,
    ) -> float:
        """Draws one line with the middle of its capitals at `at`, and returns its width."""
        if max_width is not None:
            text = self.shortened(text, style, max_width)

        def render() -> tuple[Surface, tuple[int, int]]:
            renderer, scaled = self.cache.text_renderer, self._scaled(style)
            if not text.isascii():
                self.cache.check_letters(text)
            return renderer.render(text, scaled), renderer.origin(text, scaled)

        line, (left, middle) = self.cache.textures.get(("text", text, style, self.unit), render)
        width = line.width - 2 * left
        x = round(at[0] * self.unit - width * _ALIGN[align])
        self.surface.blit(line, (x - left, round(at[1] * self.unit) - middle))
        return width / self.unit

    def text_width(self, text: str, style: Style) -> float:
        def measure() -> float:
            return self.cache.text_renderer.width(text, self._scaled(style)) / self.unit

        return self.cache.textures.get(("width", text, style, self.unit), measure)

    def caret_x(self, text: str, index: int, style: Style) -> float:
        """How far from the left of a line a caret stands, after `index` characters."""
        return self.cache.text_renderer.caret_x(text, index, self._scaled(style)) / self.unit

    def shortened(self, text: str, style: Style, width: float) -> str:
        """The text, or as much of it as fits before an ellipsis."""
        if self.text_width(text, style) <= width:
            return text
        return text[: self._fitting(text, style, width - style.size)].rstrip() + "…"

    def wrapped(self, text: str, style: Style, width: float) -> list[str]:
        """Lines that fit, broken at spaces or between Chinese characters where there are any."""
        key = "wrapped", text, style, width, self.unit
        return list(self.cache.textures.get(key, lambda: self._wrapped(text, style, width)))

    def _wrapped(self, text: str, style: Style, width: float) -> list[str]:
        lines = []
        for rest in text.splitlines():
            while (count := max(1, self._fitting(rest, style, width))) < len(rest):
                count = next((at for at in range(count, 0, -1) if _may_break(rest, at)), count)
                lines.append(rest[:count])
                rest = rest[count:].lstrip()
            lines.append(rest)
        return lines

    def first_lines(self, text: str, style: Style, width: float, count: int) -> list[str]:
        """So many wrapped lines at most. The last ends in an ellipsis if more would follow."""
        lines = self.wrapped(text, style, width)
        if len(lines) > count:
            lines[count - 1 :] = [self.shortened(lines[count - 1] + " …", style, width)]
        return lines

    def paragraph(self, text: str, box: Box, style: Style, align: Align = "left") -> float:
        """Draws as many wrapped lines as the box holds, and returns their height."""
        box, leading = FRect(box), style.size * LEADING
        lines = self.first_lines(text, style, box.width, max(1, int(box.height / leading + 0.01)))
        for row, line in enumerate(lines):
            at = box.left + box.width * _ALIGN[align], box.top + leading * (row + 0.5)
            self.text(line, at, style, align)
        return leading * len(lines)

    def box(self, box: Box, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        """A rectangle, filled or else outlined."""
        area = self.pixels(box)
        if not area.colliderect(self.surface.get_clip()):
            return
        corner = min(round(radius * self.unit), area.width // 2, area.height // 2)
        edge = max(1, round(outline * self.unit)) if outline else 0
        if not corner and not edge and len(colour) == 3:
            self.surface.fill(colour, area.clip(self.surface.get_rect()))
            return
        key = "box", area.size, colour, corner, edge
        self.surface.blit(self.cache.get(key, lambda: _box(area.size, colour, corner, edge)), area)

    def circle(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        side = round(2 * radius * self.unit) / self.unit
        left, top = (round((at - side / 2) * self.unit) / self.unit for at in centre)
        self.box((left, top, side, side), colour, side, outline)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """A small filled shape, placed to a quarter of a pixel."""
        self._shapes([points], colour)

    def lines(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """A short stroke through the points. Its cost grows with the area that it spans."""
        self._shapes([_stroke(start, end, width) for start, end in pairwise(points)], colour)

    def fade(
        self, box: Box, colour: Colour, toward: Literal["left", "right", "up", "down"]
    ) -> None:
        """A gradient that becomes transparent toward one side."""
        area = self.pixels(box)
        key = "fade", area.size, colour, toward
        self.surface.blit(self.cache.get(key, lambda: _fade(area.size, colour, toward)), area)

    def picture(self, picture: Surface, centre: Point) -> None:
        """A surface at its own size in pixels."""
        x, y = round(centre[0] * self.unit), round(centre[1] * self.unit)
        self.surface.blit(picture, picture.get_rect(center=(x, y)))

    def _scaled(self, style: Style) -> Style:
        return style.sized(round(style.size * self.unit))

    def _fitting(self, text: str, style: Style, width: float) -> int:
        """How many characters fit."""
        fits, too_many = 0, min(len(text), 300) + 1
        while too_many - fits > 1:
            middle = (fits + too_many) // 2
            if self.text_width(text[:middle], style) <= width:
                fits = middle
            else:
                too_many = middle
        while 1 < fits < len(text) and unicodedata.category(text[fits]).startswith("M"):
            fits -= 1  # A vowel sign or an accent stays with its letter.
        return fits

    def _shapes(self, shapes: Sequence[Sequence[Point]], colour: Colour) -> None:
        xs = [x * self.unit for shape in shapes for x, _ in shape]
        ys = [y * self.unit for shape in shapes for _, y in shape]
        if not xs:
            return
        left, top = floor(min(xs)), floor(min(ys))
        area = Rect(left, top, ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1)
        if not area.colliderect(self.surface.get_clip()):
            return
        scale, dx, dy = self.unit * _OVERSAMPLE, left * _OVERSAMPLE, top * _OVERSAMPLE
        fine = tuple(
            tuple((round(x * scale) - dx, round(y * scale) - dy) for x, y in shape)
            for shape in shapes
        )
        key = fine, area.size, colour
        self.surface.blit(self.cache.get(key, lambda: _filled(fine, area.size, colour)), area)


def _may_break(text: str, at: int) -> bool:
    """A line may start at a space, or with a wide letter that follows no opening bracket."""
    wide = unicodedata.east_asian_width(text[at]) == "W" and text[at].isalpha()
    return text[at] == " " or (wide and unicodedata.category(text[at - 1]) != "Ps")


def _stroke(start: Point, end: Point, width: float) -> list[Point]:
    (x0, y0), (x1, y1) = start, end
    reach = width / 2 / (hypot(x1 - x0, y1 - y0) or 1.0)
    dx, dy = (x1 - x0) * reach, (y1 - y0) * reach
    return [
        *((x0 + dy, y0 - dx), (x0 - dx, y0 - dy), (x0 - dy, y0 + dx)),
        *((x1 - dy, y1 + dx), (x1 + dx, y1 + dy), (x1 + dy, y1 - dx)),
    ]


def _clear(size: tuple[int, int], colour: Colour) -> Surface:
    """A transparent surface of that colour, so that smoothing leaves no dark fringe."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*colour[:3], 0))
    return surface


def _filled(shapes: Sequence[Sequence[Point]], size: tuple[int, int], colour: Colour) -> Surface:
    polygons = [(shape, colour) for shape in shapes]
    return smooth_polygons(size, _OVERSAMPLE, polygons, (*colour[:3], 0))


def _box(size: tuple[int, int], colour: Colour, corner: int, edge: int) -> Surface:
    """Only the corners need smoothing: they are the quarters of one circle."""
    box = _clear(size, colour)
    pygame.draw.rect(box, colour, box.get_rect(), edge)
    if corner:
        offsets = np.arange(2 * corner) + 0.5 - corner
        depth = corner - np.hypot(offsets[:, None], offsets) + 0.5
        cover = depth.clip(0, 1) - ((depth - edge).clip(0, 1) if edge else 0)
        disc = cover * (colour[3] if len(colour) == 4 else 255)
        alpha = pygame.surfarray.pixels_alpha(box)
        for columns in (slice(corner), slice(-corner, None)):
            for rows in (slice(corner), slice(-corner, None)):
                alpha[columns, rows] = disc[columns, rows].round()
    return box


def _fade(size: tuple[int, int], colour: Colour, toward: str) -> Surface:
    gradient, across = _clear(size, colour), toward in ("left", "right")
    ramp = np.linspace(0, 1, size[0 if across else 1])[:: 1 if toward in ("left", "up") else -1]
    eased = ease(ramp) * (colour[3] if len(colour) == 4 else 255)
    pygame.surfarray.pixels_alpha(gradient)[:] = eased[:, None] if across else eased
    return gradient
