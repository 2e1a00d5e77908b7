"""Another flight's jets, drawn see-through over this one."""

from math import ceil

import pygame
from pygame import Surface

from flight.session.playback import Playback
from viewer.camera.view import Camera, View
from viewer.flat.sprites.figures import draw_figure, draw_lights, style_of
from viewer.flat.sprites.painter import ThingPainter
from viewer.gfx.canvas import Canvas
from viewer.picture.figure import Figure
from viewer.picture.things import figure_of

_TINT, _GLOW = (120, 150, 170, 150), (110, 105, 85, 0)
_CATCHING_UP_S = 0.02


class Ghost:
    """It appears at `first_tick`, because a branch equals its parent until then.

    Its own clock runs `lead_ticks` ahead, which aligns an event of its flight with one of this.
    """

    def __init__(
        self, playback: Playback, painter: ThingPainter, first_tick: int = 0, lead_ticks: int = 0
    ) -> None:
        self.playback = playback
        self._painter = painter
        self._first_tick = first_tick
        self._lead_ticks = lead_ticks

    def lags(self, time: float) -> bool:
        """Whether it is not yet replayed to `time`. Each frame replays a little more."""
        return self.playback.playhead.indexed < time + self._lead_ticks <= self.playback.ticks

    def figures(self, time: float) -> list[Figure]:
        if self.lags(time):
            self.playback.index(_CATCHING_UP_S)
        own_time = time + self._lead_ticks
        if self.lags(time) or not self._first_tick <= own_time <= self.playback.ticks:
            return []
        own = self.playback.moment(own_time)
        return [
            figure_of(own, jet) for seat in own.scene.seats if (jet := own.scene.find(seat.jet))
        ]

    def draw(self, canvas: Canvas, view: View, time: float) -> None:
        """For the flat view. The 3D renderer takes `figures`, so that hills can hide them."""
        for figure in self.figures(time):
            self._draw_jet(canvas.surface, view, figure)

    def _draw_jet(self, surface: Surface, view: View, figure: Figure) -> None:
        column, row = view.to_screen(figure.x, figure.y)
        half = ceil(figure.model.length_m * view.scale) + 16
        area = pygame.Rect(round(column) - half, round(row) - half, 2 * half, 2 * half)
        area = area.clip(surface.get_rect())
        if not area:
            return
        layer = Surface(area.size, pygame.SRCALPHA)
        x, y = view.to_world(area.left + area.width / 2, area.top + area.height / 2)
        patch = View(Camera(x, y, view.scale / View(view.camera, *area.size).unit), *area.size)
        sprites = self._painter.canvas(layer, patch)
        draw_figure(sprites, figure, style_of(figure))
        draw_lights(sprites, [figure], 0.0)  # From far away, this draws its icon.
        layer.fill(_TINT, special_flags=pygame.BLEND_RGBA_MULT)
        layer.fill(_GLOW, special_flags=pygame.BLEND_RGBA_ADD)
        surface.blit(layer, area)
