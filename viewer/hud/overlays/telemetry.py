"""One thing's figures, with a plot of its speed and height."""

from math import ceil, hypot

import numpy as np
import pygame
from pygame import FRect

from flight.session.moment import Moment
from sim.scene import ThingView
from sim.units import TICK_RATE
from viewer.camera.framing import Floats
from viewer.flat.palette import SIDE_COLOURS, Colour
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.overlays.labels import name_of

SIZE = 690, 144

_FIGURES_WIDTH = 336
_PLOT_S = 20
_SPEED_INK, _HEIGHT_INK = theme.ACCENT, theme.GOOD
_CAPTION = theme.LABEL.sized(14)
_FIGURE = theme.NUMBER.sized(22)
_SCALE = theme.SMALL.sized(16)


def draw_telemetry(canvas: Canvas, box: FRect, moment: Moment, thing: ThingView) -> None:
    canvas.box(box, theme.PANEL, theme.RADIUS)
    figures = FRect(box.left + 14, box.top + 12, _FIGURES_WIDTH, box.height - 24)
    y = figures.top + 10
    room = figures.width - 28
    room -= canvas.text(f"id {thing.id}", (figures.right - 16, y), _SCALE, "right")
    style = theme.CONTROL.sized(22).coloured(SIDE_COLOURS[thing.side])
    name = canvas.shortened(name_of(moment.scene, thing), style, room)
    canvas.text(name, (figures.left, y), style)
    for index, (caption, figure, ink) in enumerate(_figures(thing)):
        x, y = figures.left + index % 3 * figures.width / 3, figures.top + 40 + index // 3 * 46
        canvas.text(caption, (x, y), _CAPTION)
        canvas.text(figure, (x, y + 20), _FIGURE.coloured(ink))
    plot = FRect(figures.right, figures.top, box.right - 14 - figures.right, figures.height - 18)
    _draw_plot(canvas, plot, moment, thing)


def _figures(thing: ThingView) -> list[tuple[str, str, Colour]]:
    figures = [
        ("Speed", f"{hypot(thing.vx, thing.vy):.0f} m/s", _SPEED_INK),
        ("Height", f"{round(thing.y)} m", _HEIGHT_INK),
        ("Climb", f"{round(thing.vy):+} m/s", theme.WHITE),
        ("Health", f"{max(thing.health, 0):.0%}", theme.WHITE),
    ]
    if airplane := thing.airplane:
        figures.append(("Throttle", f"{airplane.throttle:.0%}", theme.WHITE))
        figures.append(("Fuel", f"{airplane.fuel:.0%}", theme.WHITE))
    return figures


def _draw_plot(canvas: Canvas, box: FRect, moment: Moment, thing: ThingView) -> None:
    canvas.box(box, theme.WELL)
    canvas.text(f"{_PLOT_S} s ago", (box.left, box.bottom + 13), _SCALE)
    canvas.text("now", (box.right, box.bottom + 13), _SCALE, "right")
    track = moment.recent_samples(_PLOT_S * TICK_RATE)
    track = track[track["thing"] == thing.id]
    if len(track) < 3:
        return
    seconds = (track["tick"] - moment.time) / TICK_RATE
    x, y = track["x"].astype(float), track["y"].astype(float)
    speeds = np.hypot(np.gradient(x, seconds), np.gradient(y, seconds))
    columns = box.right + np.maximum(seconds / _PLOT_S, -1.0) * box.width
    for row, (values, step, unit, ink) in enumerate(
        ((speeds, 100, "m/s", _SPEED_INK), (y, 200, "m", _HEIGHT_INK))
    ):
        top = max(1, ceil(values.max() / step)) * step
        _draw_curve(canvas, columns, box.bottom - 1 - values.clip(0) / top * (box.height - 2), ink)
        at = box.left + 6 + 78 * row, box.top + 12
        canvas.text(f"{top} {unit}", at, _SCALE.coloured(ink))


def _draw_curve(canvas: Canvas, columns: Floats, rows: Floats, ink: Colour) -> None:
    points = np.column_stack([columns, rows]) * canvas.unit
    for offset in (-0.4, 0.4):
        pygame.draw.aalines(canvas.surface, ink, False, (points + offset).tolist())
