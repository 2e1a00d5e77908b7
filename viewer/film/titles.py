"""Draws a film's cards and captions."""

from dataclasses import dataclass

import numpy as np
from pygame import FRect, Surface

from viewer.camera.view import unit_of
from viewer.film.film import Clip
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.gfx.maths import smoothstep
from viewer.gfx.text import Colour, Style
from viewer.source.protocol import FrameTime, Size, Stereo

_FADE_S = 0.35
_MARGIN = 96
_CARD_LINES = 3
_CAPTION_FEET = 24, 226, 388  # By the rows of panels below it.
_CAPTION_PAD = 32
# Upright, a caption stands in the sky: ground targets and a phone app's own words are lower down.
_UPRIGHT_CAPTION_TOP, _UPRIGHT_CAPTION_LOWERED = 0.11, 0.3
_TWO_LINE_SCALE = 0.45  # Of a headline, two of whose lines then take the room of one.
_CAPTION_SCALES = 1.0, 0.85, 0.7, 0.55

_HEADLINE = theme.TITLE.sized(112)
_KICKER = theme.LABEL.sized(30)
_WORDS = theme.BODY.sized(34)
_CAPTION = theme.TITLE.sized(56)
_DETAIL = theme.CONTROL.sized(38).coloured(theme.ACCENT)


@dataclass(frozen=True)
class TitleCard:
    """`figures` are (value, name) pairs."""

    kicker: str
    headline: str
    words: str
    colour: Colour = theme.ACCENT
    figures: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Slate:
    """Stands in for a clip that cannot be shown, and says why."""

    cause: str
    cache: DrawCache

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        surface.fill(theme.NIGHT)
        canvas = title_canvas(surface, self.cache)
        box = canvas.rect.inflate(-2 * _MARGIN, -0.7 * canvas.rect.height)
        canvas.paragraph(self.cause, box, _WORDS)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        return np.zeros((2, samples), np.float32)


def title_canvas(surface: Surface, cache: DrawCache) -> Canvas:
    return Canvas(surface, unit_of(*surface.size), cache)


def draw_divergence(canvas: Canvas) -> None:
    """Marks the picture itself, because a video is shared without the export's warnings."""
    words, style = "Replay diverged: not as flown", theme.LABEL.sized(22).coloured(theme.WHITE)
    box = FRect(0, 0, canvas.text_width(words, style) + 40, 44)
    box.midtop = canvas.rect.centerx, canvas.rect.height * 0.16
    canvas.box(box, (170, 30, 24), theme.RADIUS)
    canvas.text(words, box.center, style, "centre")


def _eased(seconds: float) -> float:
    return float(smoothstep(seconds, 0.0, _FADE_S))


def _faded(style: Style, shown: float, colour: Colour | None = None) -> Style:
    return style.coloured(theme.faded(colour or style.colour, shown))


def draw_card(canvas: Canvas, card: TitleCard, shown_s: float) -> None:
    """Draws at the top, so that the jet stays visible. It fades as `shown_s` nears 0."""
    whole, shown = canvas.rect, _eased(shown_s)
    width, left = min(whole.width - 2 * _MARGIN, 1400), _MARGIN - 50 * (1 - shown)
    lines = len(canvas.wrapped(card.words, _WORDS, width)[:_CARD_LINES])
    top, shade = 0.07 * whole.height, theme.faded((*theme.NIGHT, 170), shown)
    edge = top + 110 + 48 * lines + (116 if card.figures else 0)
    canvas.box((0, 0, whole.width, edge), shade)
    canvas.fade((0, edge, whole.width, 220), shade, "down")

    canvas.box((left, top + 10, 56, 6), theme.faded(card.colour, shown))
    canvas.text(card.kicker, (left + 76, top + 13), _faded(_KICKER, shown, card.colour))
    title = " ".join(card.headline.splitlines())
    scale = 0.98 * min(1.0, width / max(1.0, canvas.text_width(title, _HEADLINE)))
    headline = _faded(_HEADLINE.sized(_HEADLINE.size * max(scale, _TWO_LINE_SCALE)), shown)
    rows = canvas.first_lines(title, headline, width, 2 if scale < _TWO_LINE_SCALE else 1)
    for row, line in enumerate(rows):
        canvas.text(line, (left, top + 96 + 56 * (row - (len(rows) - 1) / 2)), headline)
    words = FRect(left, top + 160, width, 48 * _CARD_LINES)
    top = words.top + canvas.paragraph(card.words, words, _faded(_WORDS, shown))
    for column, (value, name) in enumerate(card.figures):
        x = left + column * min(240, width / len(card.figures))
        canvas.text(value, (x, top + 54), _faded(_CAPTION.sized(58), shown))
        canvas.text(name, (x, top + 106), _faded(theme.LABEL.sized(22), shown))


def draw_caption(canvas: Canvas, clip: Clip, shown_s: float, under_title: bool) -> None:
    if not (shown := _eased(shown_s)):
        return
    whole = canvas.rect
    lines = _caption_lines(canvas, clip, whole.width - 2 * (_MARGIN + _CAPTION_PAD))
    if not lines:
        return
    extent = lines[0][2].unionall([place for _, _, place in lines])
    box = extent.inflate(2 * _CAPTION_PAD, 20)
    box.left = _MARGIN - 40 * (1 - shown)
    panel_rows = clip.hud + any(name in clip.overlays for name in ("inputs", "telemetry"))
    box.bottom = whole.bottom - _CAPTION_FEET[panel_rows]
    if whole.height > whole.width:
        lowered = under_title or clip.results_at is not None or "minimap" in clip.overlays
        top = _UPRIGHT_CAPTION_LOWERED if lowered else _UPRIGHT_CAPTION_TOP
        box.top = top * whole.height
    canvas.box(box, theme.faded((*theme.NIGHT, 200), shown))
    canvas.box((*box.topleft, 8, box.height), theme.faded(theme.ACCENT, shown))
    for line, style, place in lines:
        at = place.move(box.left + _CAPTION_PAD, box.top + 10).midleft
        canvas.text(line, at, _faded(style, shown))


def _caption_lines(canvas: Canvas, clip: Clip, room: float) -> list[tuple[str, Style, FRect]]:
    """The detail stands beside the caption if it fits, so that both stay below ground targets."""
    lines: list[tuple[str, Style, FRect]] = []
    for words, full, height in ((clip.caption, _CAPTION, 66), (clip.detail, _DETAIL, 50)):
        for scale in _CAPTION_SCALES:
            style = full.sized(full.size * scale)
            if len(canvas.wrapped(words, style, room)) <= _CARD_LINES:
                break
        for line in canvas.first_lines(words, style, room, _CARD_LINES):
            top, width = lines[-1][2].bottom if lines else 0, canvas.text_width(line, style)
            lines.append((line, style, FRect(0, top, width, height * scale)))
    if [style for _, style, _ in lines] == [_CAPTION, _DETAIL]:
        caption, detail = (place for _, _, place in lines)
        if caption.width + _CAPTION_PAD + detail.width <= room:
            detail.midleft = caption.right + _CAPTION_PAD, caption.centery + 2
    return lines
