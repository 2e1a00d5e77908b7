"""Medals, and differences of time and score, as every screen shows them."""

from math import cos, sin, tau

from sim.units import TICK_RATE
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour

MEDAL_COLOURS = {"bronze": (214, 140, 88), "silver": (206, 216, 228), "gold": (255, 204, 72)}

# Each medal has its own number of stars, so that colour is never the only cue.
_STARS = {
    "bronze": (0.5, [(0.0, 0.02)]),
    "silver": (0.33, [(-0.33, 0.02), (0.33, 0.02)]),
    "gold": (0.3, [(0.0, -0.33), (-0.33, 0.22), (0.33, 0.22)]),
}


def draw_medal(canvas: Canvas, at: Point, radius: float, medal: str | None) -> None:
    """With no medal, it draws an empty ring."""
    if medal is None:
        canvas.circle(at, radius, theme.RULE, outline=2)
        return
    colour = MEDAL_COLOURS[medal]
    red, green, blue = (round(channel * 0.42) for channel in colour)
    dark = red, green, blue
    canvas.circle(at, radius, colour)
    canvas.circle(at, radius * 0.86, (*dark, 110), outline=max(1.0, radius / 22))
    size, places = _STARS[medal]
    for across, down in places:
        canvas.polygon(_star((at[0] + across * radius, at[1] + down * radius), size * radius), dark)


def time_gap(ticks: int) -> tuple[str, Colour]:
    """How much later than another flight, as "+1.25" seconds in red or "−0.50" in green."""
    return _signed(f"{abs(ticks) / TICK_RATE:.2f}", ticks), _colour(-ticks)


def points_gap(points: int) -> tuple[str, Colour]:
    return _signed(f"{abs(points):,}", points), _colour(points)


def _signed(digits: str, value: int) -> str:
    return ("+" if value > 0 else "−" if value < 0 else "") + digits


def _colour(gain: int) -> Colour:
    return theme.GOOD if gain > 0 else theme.BAD if gain < 0 else theme.MUTED


def _star(at: Point, radius: float) -> list[Point]:
    corners = [(tau * step / 10, radius * (0.45 if step % 2 else 1.0)) for step in range(10)]
    return [(at[0] + reach * sin(angle), at[1] - reach * cos(angle)) for angle, reach in corners]
