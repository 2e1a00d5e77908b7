"""Draws a reel's cards, captions and wipes, which replace the HUD."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from flight.reports.highlights import Highlight, HighlightKind
from sim.units import TICK_RATE
from viewer.film.reel import Reel
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.maths import smoothstep
from viewer.gfx.text import Colour, Style
from viewer.source.protocol import FrameTime

_FADE_S = 0.35
_WIPE_S = 0.18  # A wipe lasts this long on each side of a jump.
_CAPTION_S = 3.0
_MARGIN = 96
_CARD_LINES = 3

_HEADLINE = theme.TITLE.sized(112)
_KICKER = theme.LABEL.sized(30)
_WORDS = theme.BODY.sized(34)
_CAPTION = theme.TITLE.sized(50)
_DETAIL = theme.CONTROL.sized(32).coloured(theme.ACCENT)


@dataclass(frozen=True)
class TitleCard:
    """`figures` are (value, name) pairs."""

    kicker: str
    headline: str
    words: str
    colour: Colour = theme.ACCENT
    figures: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Titles:
    reel: Reel
    opening: TitleCard
    closing: TitleCard

    def draw(self, canvas: Canvas, frame: FrameTime, captions: bool) -> None:
        opening_left_s = -self._since_s(frame, self.reel.opening_end)
        closing_s = self._since_s(frame, self.reel.closing_start)
        if closing_s >= 0:
            _draw_card(canvas, self.closing, _eased(closing_s))
        elif opening_left_s > 0:
            _draw_card(canvas, self.opening, _eased(opening_left_s))
        elif captions:
            self._draw_caption(canvas, frame, min(-opening_left_s, -closing_s))
        if frame.segment > 0 and frame.since_s < _WIPE_S:
            _draw_wipe(canvas, frame.since_s / _WIPE_S)
        elif frame.segment < len(self.reel.segments) - 1 and frame.left_s < _WIPE_S:
            _draw_wipe(canvas, -frame.left_s / _WIPE_S)

    def _since_s(self, frame: FrameTime, tick: int) -> float:
        time_map = self.reel.segments[frame.segment].time_map
        return (time_map.video_time(frame.time) - time_map.video_time(tick)) / TICK_RATE

    def _draw_caption(self, canvas: Canvas, frame: FrameTime, clear_s: float) -> None:
        start = self.reel.segments[frame.segment].start
        begun = [it for it in self.reel.highlights if start <= it.tick <= frame.time]
        if begun:
            since_s = self._since_s(frame, begun[-1].tick)
            left_s = _CAPTION_S - self._since_s(frame, begun[-1].last_tick)
            if shown := _eased(min(2 * since_s, left_s, clear_s)):
                _draw_caption(canvas, begun[-1], shown)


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


def _draw_card(canvas: Canvas, card: TitleCard, shown: float) -> None:
    """Draws at the top of the picture, so that the jet stays visible."""
    whole = canvas.rect
    width, left = min(whole.width - 2 * _MARGIN, 1400), _MARGIN - 50 * (1 - shown)
    lines = len(canvas.wrapped(card.words, _WORDS, width)[:_CARD_LINES])
    top, shade = 0.07 * whole.height, theme.faded((*theme.NIGHT, 195), shown)
    edge = top + 110 + 48 * lines + (116 if card.figures else 0)
    canvas.box((0, 0, whole.width, edge), shade)
    canvas.fade((0, edge, whole.width, 280), shade, "down")

    canvas.box((left, top + 10, 56, 6), theme.faded(card.colour, shown))
    canvas.text(card.kicker, (left + 76, top + 13), _faded(_KICKER, shown, card.colour))
    squeeze = min(1.0, width / max(1.0, canvas.text_width(card.headline, _HEADLINE)))
    headline = _faded(_HEADLINE.sized(_HEADLINE.size * max(0.98 * squeeze, 0.5)), shown)
    canvas.text(canvas.shortened(card.headline, headline, width), (left, top + 96), headline)
    words = FRect(left, top + 160, width, 48 * _CARD_LINES)
    top = words.top + canvas.paragraph(card.words, words, _faded(_WORDS, shown))
    for column, (value, name) in enumerate(card.figures):
        x = left + column * min(240, width / len(card.figures))
        canvas.text(value, (x, top + 54), _faded(_CAPTION.sized(58), shown))
        canvas.text(name, (x, top + 106), _faded(theme.LABEL.sized(22), shown))


def _draw_caption(canvas: Canvas, highlight: Highlight, shown: float) -> None:
    """For a radio call, the speaker's name is small and the words are bright."""
    radio, room = highlight.kind is HighlightKind.RADIO, canvas.rect.width - 2 * _MARGIN - 64
    large, small = (_KICKER.coloured(theme.ACCENT), _WORDS) if radio else (_CAPTION, _DETAIL)
    caption = canvas.shortened(highlight.caption, large, room)
    lines = canvas.wrapped(highlight.detail, small, room)[:_CARD_LINES]
    widths = [canvas.text_width(caption, large), *(canvas.text_width(it, small) for it in lines)]
    box = FRect(_MARGIN - 40 * (1 - shown), 0, max(widths) + 64, 88 + 44 * len(lines))
    box.bottom = canvas.rect.bottom - _MARGIN
    canvas.box(box, theme.faded((*theme.NIGHT, 200), shown))
    canvas.box((*box.topleft, 8, box.height), theme.faded(theme.ACCENT, shown))
    canvas.text(caption, (box.left + 32, box.top + 44), _faded(large, shown))
    for row, line in enumerate(lines):
        canvas.text(line, (box.left + 32, box.top + 96 + 44 * row), _faded(small, shown))


def _draw_wipe(canvas: Canvas, position: float) -> None:
    """Draws a slanting band that crosses as `position` goes from -1 to 1, and covers all at 0."""
    width, height = canvas.surface.size
    slant, rim = 0.35 * height, 26 * canvas.unit
    shift = position * (width + slant + rim)
    for colour, extra in ((theme.ACCENT, rim), (theme.NIGHT, 0.0)):
        left, right = shift - slant - extra, shift + width + extra
        corners = (left + slant, 0), (right + slant, 0), (right, height), (left, height)
        pygame.draw.polygon(canvas.surface, colour, corners)
