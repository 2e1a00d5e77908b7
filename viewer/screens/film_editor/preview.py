"""The film as it will be exported: its picture in its own shape, and its sound."""

from math import gcd

import numpy as np
import pygame
from pygame import FRect, Surface

from sim.units import TICK_RATE
from viewer.film.film import Aspect
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.session import FilmSession
from viewer.screens.quality import QualityController
from viewer.source.protocol import SAMPLE_RATE, FrameSource, FrameTime, Size
from viewer.ui.widgets.chips import draw_hint

_WIDE = 1920, 1080
_MAX_HEARD_S, _MAX_HEARD_SPEED = 0.2, 4.0
_MIN_RESOLUTION = 0.5


class FilmPreview:
    def __init__(self, app: App, session: FilmSession, flights: FilmFlights) -> None:
        self.picture = Surface((16, 9), 0, 32)
        self._app, self._session, self._flights = app, session, flights
        self._quality = QualityController()
        self._drawn: tuple[FrameSource, float, Size] | None = None

    def progress(self) -> float:
        """Below 1 while the picture waits for a flight to be replayed."""
        session = self._session
        timeline, index, clips = session.source.timeline, session.index, session.film.clips
        dissolving = session.time < timeline.starts[index] + timeline.dissolve_ticks(index)
        return min(map(self._flights.progress, clips[index - dissolving : index + 1]), default=1.0)

    def play(self, start: float) -> None:
        """Sounds the film from a time up to the playhead."""
        transport, app = self._session.transport, self._app
        seconds = abs(transport.time - start) / TICK_RATE / transport.speed
        if seconds <= _MAX_HEARD_S and transport.speed <= _MAX_HEARD_SPEED and app.settings.volume:
            frame, count = FrameTime(start, transport.time), round(seconds * SAMPLE_RATE)
            sound = self._session.source.sound(self.picture.size, frame, count)
            app.speakers.play_samples(np.clip(sound, -1, 1), app.settings.volume)

    def render(self, room: Size, moving: bool) -> None:
        """A moving picture gets fewer pixels if the machine cannot keep up."""
        film, share = self._session.film, 1.0
        if moving and self._app.settings.adapt_quality:
            if cost_s := self._app.window.frame_cost_s:
                self._quality.observe(cost_s)
            share = max(self._quality.quality.resolution, _MIN_RESOLUTION)
        if film.clips and self.progress() == 1:
            width, height = fitting(film.aspect, room)
            self._render(fitting(film.aspect, (round(width * share), round(height * share))))

    def draw(self, canvas: Canvas, box: FRect) -> None:
        film = self._session.film
        size = fitting(film.aspect, canvas.pixels(box).size)
        frame = FRect(0, 0, size[0] / canvas.unit, size[1] / canvas.unit).move_to(center=box.center)
        canvas.box(frame.inflate(4, 4), theme.RULE)
        if not film.clips:
            canvas.box(frame, theme.NIGHT)
            return
        picture = self.picture
        canvas.picture(
            picture if picture.size == size else pygame.transform.smoothscale(picture, size),
            box.center,
        )
        if (progress := self.progress()) < 1:
            canvas.box(frame, theme.SHADE)
            draw_hint(canvas, f"Replaying up to there: {progress:.0%}", box.center)

    def _render(self, size: Size) -> None:
        """During a trim it shows the clip's own edge, which a transition would hide."""
        session = self._session
        source: FrameSource = session.source
        time = session.time
        if session.trying and session.clip:
            source, time = session.footage.clip_source(session.clip), session.clip_time
        if (source, time, size) != self._drawn:
            if self.picture.size != size:
                self.picture = Surface(size, 0, 32)
            source.draw(self.picture, FrameTime(time, time + 1))
            self._drawn = source, time, size


def fitting(aspect: Aspect, room: Size) -> Size:
    """The largest size of exactly that shape, since a camera frames by the shape."""
    width, height = aspect.size(_WIDE)
    across, down = (side // gcd(width, height) for side in (width, height))
    scale = max(min(room[0] // across, room[1] // down), 1)
    return across * scale, down * scale
