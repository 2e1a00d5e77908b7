"""Lines along the recent paths of aircraft and missiles."""

import numpy as np
import pygame

from flight.session.moment import Moment
from sim.setup.models import Weapon
from sim.units import AIR, TICK_RATE
from viewer.camera.view import WorldView
from viewer.flat.palette import INK, SIDE_COLOURS, Colour, mix
from viewer.gfx.canvas import Canvas
from viewer.gfx.maths import Array

TRAIL_TICKS = 6 * TICK_RATE

_UNTRAILED = ("flare", "flak_shell")


def draw_trails(canvas: Canvas, view: WorldView, moment: Moment) -> None:
    models = moment.scene.setup.catalogue.models
    trailed = np.array(
        [m.domain == AIR or (isinstance(m, Weapon) and m.type not in _UNTRAILED) for m in models]
    )
    samples = moment.recent_samples(TRAIL_TICKS)
    samples = samples[trailed[samples["model"]]]
    left, _, right, _ = view.bounds
    in_view = samples["thing"][(samples["x"] > left) & (samples["x"] < right)]
    for thing in np.unique(in_view).tolist():
        track = samples[samples["thing"] == thing]
        x, y = track["x"].astype(float), track["y"].astype(float)
        on_second = track["tick"] % TICK_RATE == 0
        if present := moment.scene.find(thing):
            now_x, now_y, _ = moment.pose(present)
            x, y = np.append(x, [now_x]), np.append(y, [now_y])
            on_second = np.append(on_second, [False])
        points, in_front = np.column_stack(view.to_screen(x, y)), view.zoom_at(x, y) > 0
        colour, weapon = (
            SIDE_COLOURS[track["side"][0]],
            isinstance(models[track["model"][0]], Weapon),
        )
        # A trail breaks where it passes behind the camera.
        for run in np.split(np.arange(len(x)), np.flatnonzero(np.diff(in_front)) + 1):
            if len(run) > 1 and in_front[run[0]]:
                _draw_trail(canvas, points[run], on_second[run], colour, weapon)


def _draw_trail(
    canvas: Canvas, path: Array, on_second: Array, colour: Colour, weapon: bool
) -> None:
    if weapon:
        pygame.draw.aalines(canvas.surface, mix(colour, (255, 255, 255), 0.5), False, path.tolist())
        return
    shadow = mix(colour, INK, 0.6)
    for offset, ink in (((0.0, 1.5), shadow), ((-0.5, -0.5), colour), ((0.5, 0.5), colour)):
        pygame.draw.aalines(canvas.surface, ink, False, (path + offset).tolist())
    # Draw a dot for each second, so that their spacing shows the speed.
    for x, y in (path[on_second] / canvas.unit).tolist():
        canvas.circle((x, y), 4, colour)
