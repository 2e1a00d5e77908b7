"""Text, rendered at its exact pixel size.

Latin, Greek and Cyrillic come from fonts that dependencies ship, and are the same everywhere.
Any other script comes from the system's fonts.
"""

import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache, partial
from importlib.resources import files
from math import ceil
from typing import NamedTuple

import pygame

Colour = tuple[int, int, int] | tuple[int, int, int, int]

_CAP_HEIGHT = 0.7  # Of Barlow, as a share of its size.
_NO_GLYPH = "\uf8f0"  # No font has it, so it measures as any missing character does.
_MAX_LINE_CHARS = 400  # Characters. No screen is wider, and a file's text may be any length.
_MAX_OPEN_FONTS = 96  # Each holds a file open.
_GREEK_AND_CYRILLIC = str(files("pygame") / pygame.font.get_default_font())

# These are invisible, and steer how their neighbours are joined or ordered.
_JOINERS = "\N{ZWNJ}\N{ZWJ}\N{LRM}\N{RLM}"
_JOINERS_TO_SPACES = dict.fromkeys(map(ord, _JOINERS), " ")


class Weight(StrEnum):
    REGULAR = "Regular"
    MEDIUM = "Medium"
    BOLD = "SemiBold"
    DISPLAY = "ExtraBoldItalic"


_CSS_WEIGHTS = {Weight.REGULAR: 400, Weight.MEDIUM: 500, Weight.BOLD: 600, Weight.DISPLAY: 800}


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
        return _restyled(self, self.size, colour)

    def sized(self, size: float) -> "Style":
        return _restyled(self, size, self.colour)


@lru_cache(1024)  # The HUD asks for the same few on every frame, and `replace` is slow.
def _restyled(style: Style, size: float, colour: Colour) -> Style:
    return replace(style, size=size, colour=colour)


class _Span(NamedTuple):
    """Characters that are rendered together. `start` is their index in the line as typed."""

    text: str
    font: pygame.Font
    advance: float
    start: int
    right_to_left: bool


class TextRenderer:
    """Measures and renders single lines. Here a style's size is in real pixels."""

    def __init__(self) -> None:
        pygame.font.init()
        self._font = lru_cache(_MAX_OPEN_FONTS)(_open_font)
        self._latin = self._font(_barlow(Weight.MEDIUM), 20)

    def width(self, text: str, style: Style) -> int:
        return ceil(sum(span.advance for span in self._spans(text, style)))

    def caret_x(self, text: str, index: int, style: Style) -> float:
        """How far from the left of the line a caret stands, after `index` characters."""
        if self._is_plain(_printable(text)):
            return self.width(text[:index], style)
        x, index = 0.0, len(_printable(text[:index]))
        for span in self._spans(text, style):
            if span.start < max(index, 1) <= span.start + len(span.text):
                typed = span.text[: index - span.start]
                part = min(span.font.size(typed)[0], span.advance)
                return x + (span.advance - part if span.right_to_left else part)
            x += span.advance
        return x

    def origin(self, text: str, style: Style) -> tuple[int, int]:
        """Where a rendered line starts, at half the height of its capitals."""
        side, top = self._margins(text, style)
        return side, top + self._own_font(style).get_ascent() - round(style.size * _CAP_HEIGHT / 2)

    def render(self, text: str, style: Style) -> pygame.Surface:
        own, (side, top), colour = self._own_font(style), self._margins(text, style), style.colour
        size = self.width(text, style) + 2 * side, own.get_height() + 2 * top
        line = pygame.Surface(size, pygame.SRCALPHA)
        line.fill((*colour[:3], 0))
        x = float(side)
        for run, font, advance, *_ in self._spans(text, style):
            if font.size(run)[0] > 0:
                glyphs = font.render(run, True, colour[:3])
                inset = (advance - glyphs.width) / 2 if style.tabular and run.isdigit() else 0
                y = top + own.get_ascent() - font.get_ascent()
                line.blit(glyphs, (round(x + inset), y), special_flags=pygame.BLEND_RGBA_MAX)
            x += advance
        if style.halo:
            line = _with_halo(line, max(1, side // 2))
        if len(colour) == 4:
            line.fill((255, 255, 255, colour[3]), special_flags=pygame.BLEND_RGBA_MULT)
        return line

    def notice(self, text: str) -> str | None:
        """What to tell the user if no font has some letter of a text, however long."""
        for char in dict.fromkeys(unicodedata.normalize("NFC", text)):
            if char.isprintable() and not self._is_plain(char):
                from viewer.gfx.system_fonts import font_for

                if font_for(frozenset(char), _CSS_WEIGHTS[Weight.MEDIUM]) is None:
                    name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()
                    return f"no font on this machine has {name}; install one, such as Noto Sans"
        return None

    def _spans(self, text: str, style: Style) -> list[_Span]:
        """From left to right."""
        text = _printable(text.upper() if style.capitals else text)
        own, size = self._own_font(style), _pixels(style)
        if self._is_plain(text):
            text = text.translate(_JOINERS_TO_SPACES)
            font = own if _has(own, text) else self._font(_GREEK_AND_CYRILLIC, size)
            return _spaced(text, 0, font, style)
        # These libraries take time to load, and most people never need them.
        from viewer.gfx.text_runs import split_runs

        spans = []
        for run in split_runs(text, _CSS_WEIGHTS[style.weight], partial(_has, own)):
            path = run.path
            if path is None and run.script != "Latn":
                path = _GREEK_AND_CYRILLIC if self._is_plain(run.text) else None
            if path is None and not run.right_to_left:
                spans += _spaced(run.text, run.start, own, style)
            else:  # Letters that join cannot be spaced out.
                font = self._font(
                    path or _barlow(style.weight), size, run.script, run.right_to_left
                )
                advance = font.size(run.text)[0]
                spans.append(_Span(run.text, font, advance, run.start, run.right_to_left))
        return spans

    def _is_plain(self, text: str) -> bool:
        """Whether one of the game's own fonts can set the text from left to right."""
        if text.isascii():
            return True
        text = text.translate(_JOINERS_TO_SPACES)
        return _has(self._latin, text) or (
            _has(self._font(_GREEK_AND_CYRILLIC, 20), text)
            and not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)
        )

    def _own_font(self, style: Style) -> pygame.Font:
        return self._font(_barlow(style.weight), _pixels(style))

    def _margins(self, text: str, style: Style) -> tuple[int, int]:
        """At the sides, and above and below. Other scripts reach further than Latin does."""
        side = 2 + round(min(style.size, 60) / 6)
        return side, side if self._is_plain(_printable(text)) else side + round(style.size / 2)


def is_typable(char: str) -> bool:
    """Persian and Hindi are spelt with joiners, and Chinese has its own space."""
    return char.isprintable() or char in _JOINERS or char == "\N{IDEOGRAPHIC SPACE}"


@cache
def _barlow(weight: Weight) -> str:
    return str(files("fontpkg_barlow") / "files" / f"Barlow-{weight.value}.ttf")


def _open_font(path: str, size: int, script: str = "", right_to_left: bool = False) -> pygame.Font:
    font = pygame.Font(path, size)
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


def _pixels(style: Style) -> int:
    return max(4, round(style.size))


def _has(font: pygame.Font, text: str) -> bool:
    return text.isascii() or font.metrics(_NO_GLYPH)[0] not in font.metrics(text)


def _spaced(text: str, start: int, font: pygame.Font, style: Style) -> list[_Span]:
    if not style.tracking and not style.tabular:
        return [_Span(text, font, font.size(text)[0], start, False)]
    digit, gap = font.size("0")[0], style.tracking * style.size
    widths = [digit if style.tabular and char.isdigit() else font.size(char)[0] for char in text]
    return [_Span(text[n], font, gap + width, start + n, False) for n, width in enumerate(widths)]


def _printable(text: str) -> str:
    text = text[:_MAX_LINE_CHARS]
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(char if char.isprintable() or char in _JOINERS else " " for char in composed)


def _with_halo(line: pygame.Surface, radius: int) -> pygame.Surface:
    shade = line.copy()
    shade.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shade.fill((4, 10, 20, 0), special_flags=pygame.BLEND_RGBA_ADD)
    halo = pygame.transform.box_blur(shade, radius, False)
    halo.blit(pygame.transform.box_blur(shade, 1, False), (0, 1))
    halo.blit(line, (0, 0))
    return halo
