"""The picture and sound of a flight, through the same renderer and mixer as the window's."""

from dataclasses import replace
from functools import lru_cache, partial
from math import ceil, prod

import numpy as np
from pygame import Surface

from flight.files.cut import Cut
from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import Recording
from viewer.camera.choice import choose_camera
from viewer.camera.director import LOOKAHEAD_TICKS, Director
from viewer.camera.view import Camera, View
from viewer.film.order import Order
from viewer.film.spotlight import Spotlight
from viewer.film.titles import Titles, draw_divergence
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import Hud
from viewer.sound.mixer import Hearing, Mixer
from viewer.video.blur import expose
from viewer.video.film import KEYFRAME_BYTES, Size, Stereo
from viewer.video.grid import SAMPLE_RATE, Exposure

_LONGEST_SPAN_TICKS = 600
_FADE_S = 0.2
_STRIDE_TICKS = 600
# A film never comes back to a place, so the cache need only hold what a few frames use.
_TEXTURE_BYTES, _TEXTURE_BYTES_PER_PIXEL = 32 << 20, 18


class FlightFootage:
    def __init__(
        self,
        recording: Recording,
        order: Order,
        cut: Cut,
        titles: Titles | None,
        diverged_tick: int | None,
    ) -> None:
        self._order = order
        self._titles = titles
        self._diverged_tick = diverged_tick
        self._playback = Playback(recording, budget_bytes=KEYFRAME_BYTES)
        self._operator = choose_camera(
            order.camera, self._playback, cut, follow=order.follow, seat=order.seat
        )
        if titles and isinstance(self._operator, Director):
            self._operator = Spotlight(self._operator, titles.reel, order.seat)
        self._renderer = Renderer(_TEXTURE_BYTES + _TEXTURE_BYTES_PER_PIXEL * prod(order.spec.size))
        self._hud = Hud(self._renderer)
        self._draw_cache = DrawCache(self._renderer.textures)
        self._mixer = Mixer()
        # A frame's sound runs up to the next frame, whose picture and sound then start from there.
        self._sight = lru_cache(2)(self._look)
        self._hearing = lru_cache(2)(self._listen)

    def draw(self, surface: Surface, exposure: Exposure) -> None:
        moment, _ = self._sight(exposure.time, surface.size)
        view = expose(surface, exposure, self._order.subframes, partial(self._draw_world, surface))
        canvas = Canvas(surface, view.unit, self._draw_cache)
        if self._titles:
            self._titles.draw(canvas, exposure, captions=self._order.hud)
        elif self._order.hud:
            self._hud.draw(surface, view, moment, self._order.seat)
        if self._diverged_tick is not None and exposure.time >= self._diverged_tick:
            draw_divergence(canvas)

    def sound(self, size: Size, exposure: Exposure, samples: int) -> Stereo:
        """In a reel it dips under each wipe."""
        span = min(ceil(exposure.next_time - exposure.time), _LONGEST_SPAN_TICKS)
        before, after = (
            self._hearing(time, size, span) for time in (exposure.time, exposure.next_time)
        )
        sound = self._mixer.mix(before, after, samples)
        if self._titles:
            since_s = exposure.since_s + np.arange(samples) / SAMPLE_RATE
            left_s = exposure.left_s + exposure.since_s - since_s
            sound *= np.minimum(np.minimum(since_s, left_s) / _FADE_S, 1.0)
        return sound

    def _draw_world(self, surface: Surface, time: float) -> View:
        return self._renderer.draw(surface, *self._sight(time, surface.size))

    def _look(self, time: float, size: Size) -> tuple[Moment, Camera]:
        # In strides, since each look ahead by the director costs a seek back.
        self._playback.index_to(ceil((time + LOOKAHEAD_TICKS + 1) / _STRIDE_TICKS) * _STRIDE_TICKS)
        moment = self._playback.moment(time)
        return moment, self._operator.at(moment, size[0] / size[1])

    def _listen(self, time: float, size: Size, span_ticks: int) -> Hearing:
        """Past the recording's end the picture holds, and what was sounding rings out."""
        moment, camera = self._sight(time, size)
        return self._mixer.listen(replace(moment, time=time), camera, self._order.seat, span_ticks)
