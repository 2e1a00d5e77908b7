"""Lines along the recent paths of aircraft and missiles."""

import numpy as np
import pygame

from flight.session.moment import Moment
from sim.setup.models import Weapon
from sim.units import AIR, TICK_RATE
from viewer.camera.view import View
from viewer.flat.palette import INK, SIDE_COLOURS, mix
from viewer.gfx.canvas import Canvas

TRAIL_TICKS = 6 * TICK_RATE

_UNTRAILED = ("flare", "flak_shell")


def draw_trails(canvas: Canvas, view: View, moment: Moment) -> None:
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
        points = np.column_stack(view.to_screen(track["x"].astype(float), track["y"].astype(float)))
        path = points.tolist()
        if present := moment.scene.find(thing):
            path.append(view.to_screen(*moment.pose(present)[:2]))
        if len(path) < 2:
            continue
        colour = SIDE_COLOURS[track["side"][0]]
        if isinstance(models[track["model"][0]], Weapon):
            pygame.draw.aalines(canvas.surface, mix(colour, (255, 255, 255), 0.5), False, path)
            continue
        for offset, ink in (
            ((0.0, 1.5), mix(colour, INK, 0.6)),
            ((-0.5, -0.5), colour),
            ((0.5, 0.5), colour),
        ):
            pygame.draw.aalines(canvas.surface, ink, False, (np.array(path) + offset).tolist())
        # Draw a dot for each second, so that their spacing shows the speed.
        for x, y in (points[track["tick"] % TICK_RATE == 0] / canvas.unit).tolist():
            canvas.circle((x, y), 4, colour)
