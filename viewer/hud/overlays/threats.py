"""Range rings for the enemy's anti-aircraft guns and missiles."""

from math import tau

import numpy as np
import pygame

from flight.session.moment import Moment
from sim.units import AIR, NEUTRAL, NEVER
from viewer.camera.view import WorldView
from viewer.flat.palette import SIDE_COLOURS, mix
from viewer.gfx.canvas import Canvas

_TURN = np.linspace(0.0, tau, 145)
_MAX_PIXELS = 20_000.0


def draw_threats(canvas: Canvas, view: WorldView, moment: Moment, side: int) -> None:
    """A ring round each threat to `side`. It is dashed until one of that side's seats is inside."""
    scene = moment.scene
    jets = [jet for seat in scene.seats if seat.side == side and (jet := scene.find(seat.jet))]
    left, _, right, _ = view.bounds
    for thing in scene.things:
        if thing.side in (side, NEUTRAL) or thing.wrecked_tick != NEVER or thing.domain in (0, AIR):
            continue
        reach_m = max((w.range_m for w in thing.model.weapons if w.targets & AIR), default=0.0)
        x, y, _ = moment.pose(thing)
        if not reach_m or x + reach_m < left or x - reach_m > right:
            continue
        xs, ys = x + reach_m * np.cos(_TURN), y + reach_m * np.sin(_TURN)
        in_air = [up > scene.terrain.surface(along) for along, up in zip(xs, ys, strict=True)]
        in_front = view.zoom_at(xs, ys) > 0
        ring = np.column_stack(view.to_screen(xs, ys)).clip(-_MAX_PIXELS, _MAX_PIXELS).tolist()
        entered = any(np.hypot(jet.x - x, jet.y - y) < reach_m for jet in jets)
        colour = mix(SIDE_COLOURS[thing.side], (255, 255, 255), 0.0 if entered else 0.15)
        width = max(1, round((2 if entered else 1.4) * canvas.unit))
        for at in range(0, len(ring) - 1, 1 if entered else 2):
            if in_air[at] and in_air[at + 1] and in_front[at] and in_front[at + 1]:
                pygame.draw.aaline(canvas.surface, colour, ring[at], ring[at + 1], width)
