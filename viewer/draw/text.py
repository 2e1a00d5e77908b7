"""Type, set at its exact pixel size from fonts that dependencies ship: the same everywhere."""

import unicodedata
from dataclasses import dataclass, replace
from enum import Enum
from importlib.resources import files
from math import ceil

import pygame

Colour = tuple[int, int, int] | tuple[int, int, int, int]

_CAP_HEIGHT = 0.7  # Of Barlow, as a share of its size.
_NO_GLYPH = "\uf8f0"  # No font has it, so it measures as any missing character does.
_LONGEST_LINE = 400  # Characters. No screen is wider, and a file's text may be any length.


class Weight(Enum):
    REGULAR = "Regular"
    MEDIUM = "Medium"
    BOLD = "SemiBold"
    DISPLAY = "ExtraBoldItalic"


@dataclass(frozen=True)
class Style:
    size: float = 26
    colour: Colour = (240, 244, 248)
    weight: Weight = Weight.MEDIUM
    capitals: bool = False
    tracking: float = 0.0  # Extra space after each letter, as a share of the size.
    tabular: bool = False  # Digits are equally wide, so a changing number holds still.
    halo: bool = False  # A soft dark edge, for text that lies straight on the sky.

    def coloured(self, colour: Colour) -> "Style":
        return replace(self, colour=colour)

    def sized(self, size: float) -> "Style":
        return replace(self, size=size)


class Typesetter:
    """Measures and renders single lines. Here a style's size is in real pixels."""

    def __init__(self) -> None:
        pygame.font.init()
        self._fonts: dict[tuple[Weight | None, int], pygame.Font] = {}

    def width(self, text: str, style: Style) -> int:
        return ceil(sum(advance for _, _, advance in self._runs(text, style)))

    def origin(self, style: Style) -> tuple[int, int]:
        """Where a rendered line starts, at half the height of its capitals."""
        margin, ascent = self._margin(style), self._font(style.weight, style.size).get_ascent()
        return margin, margin + ascent - round(style.size * _CAP_HEIGHT / 2)

    def render(self, text: str, style: Style) -> pygame.Surface:
        own, margin, ink = self._font(style.weight, style.size), self._margin(style), style.colour
        size = self.width(text, style) + 2 * margin, own.get_height() + 2 * margin
        line = pygame.Surface(size, pygame.SRCALPHA)
        line.fill((*ink[:3], 0))
        x = float(margin)
        for run, font, advance in self._runs(text, style):
            if font.size(run)[0] > 0:
                glyphs = font.render(run, True, ink[:3])
                inset = (advance - glyphs.width) / 2 if style.tabular and run.isdigit() else 0
                top = margin + own.get_ascent() - font.get_ascent()
                line.blit(glyphs, (round(x + inset), top), special_flags=pygame.BLEND_RGBA_MAX)
            x += advance
        if style.halo:
            line = _with_halo(line, max(1, margin // 2))
        if len(ink) == 4:
            line.fill((255, 255, 255, ink[3]), special_flags=pygame.BLEND_RGBA_MULT)
        return line

    def _runs(self, text: str, style: Style) -> list[tuple[str, pygame.Font, float]]:
        """The pieces that are set in one go, each with its font and its advance."""
        text = _printable(text.upper() if style.capitals else text)
        font = self._font(style.weight, style.size)
        if not text.isascii() and font.metrics(_NO_GLYPH)[0] in font.metrics(text):
            font = self._font(None, style.size)
        if not style.tracking and not style.tabular:
            return [(text, font, font.size(text)[0])]
        digit, gap = font.size("0")[0], style.tracking * style.size
        return [
            (char, font, gap + (digit if style.tabular and char.isdigit() else font.size(char)[0]))
            for char in text
        ]

    def _font(self, weight: Weight | None, size: float) -> pygame.Font:
        """Barlow, or with no weight pygame's own font, which has Greek and Cyrillic."""
        key = weight, max(4, round(size))
        if key not in self._fonts:
            if weight is None:
                path = files("pygame") / pygame.font.get_default_font()
            else:
                path = files("fontpkg_barlow") / "files" / f"Barlow-{weight.value}.ttf"
            self._fonts[key] = pygame.Font(str(path), key[1])
        return self._fonts[key]

    @staticmethod
    def _margin(style: Style) -> int:
        return 2 + round(min(style.size, 60) / 6)


def _printable(text: str) -> str:
    text = text[:_LONGEST_LINE]
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(char if char.isprintable() else " " for char in composed)


def _with_halo(line: pygame.Surface, radius: int) -> pygame.Surface:
    shade = line.copy()
    shade.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shade.fill((4, 10, 20, 0), special_flags=pygame.BLEND_RGBA_ADD)
    halo = pygame.transform.box_blur(shade, radius, False)
    halo.blit(pygame.transform.box_blur(shade, 1, False), (0, 1))
    halo.blit(line, (0, 0))
    return halo
