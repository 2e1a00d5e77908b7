"""The source for a flight. It uses the same renderer and mixer as the window."""

from dataclasses import replace
from functools import lru_cache, partial
from math import ceil, prod

import numpy as np
from pygame import Surface

from flight.files.cut import Cut
from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import Recording
from viewer.camera.choice import SeatCameras, camera_name
from viewer.camera.director import LOOKAHEAD_TICKS
from viewer.camera.perspective import AnyCamera
from viewer.camera.view import WorldView
from viewer.film.reel_camera import ReelCamera
from viewer.film.request import ExportRequest
from viewer.film.titles import Titles, draw_divergence
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import Hud
from viewer.renderers import Renderers
from viewer.sound import mixer
from viewer.source.blur import draw_blurred
from viewer.source.protocol import SAMPLE_RATE, FrameTime, Size, Stereo
from viewer.video.plan import KEYFRAME_BYTES

_MAX_SPAN_TICKS = 600
_FADE_S = 0.2
_STRIDE_TICKS = 600
# An export never returns to a place, so the cache need only hold what a few frames use.
_TEXTURE_BYTES, _BYTES_PER_PIXEL = 32 << 20, 18


class FlightSource:
    def __init__(
        self,
        recording: Recording,
        request: ExportRequest,
        cut: Cut,
        titles: Titles | None,
        diverged_tick: int | None,
    ) -> None:
        self._request = request
        self._titles = titles
        self._diverged_tick = diverged_tick
        self._playback = Playback(recording, budget_bytes=KEYFRAME_BYTES)
        self.playhead = self._playback.playhead
        name = camera_name(request.camera, cut, request.follow, request.view)
        if request.held:
            name, cut = "cut", Cut((request.held,))
        cameras = SeatCameras(self._playback, request.seat)
        self._camera = cameras.named(name, request.view, cut, request.follow)
        if titles and name == "director":
            self._camera = ReelCamera(
                self._camera, titles.reel, partial(cameras.aside, request.view)
            )
        self._renderer = Renderer(_TEXTURE_BYTES + _BYTES_PER_PIXEL * prod(request.settings.size))
        self._renderers = Renderers(self._renderer)
        self._hud = Hud(self._renderer)
        self._draw_cache = DrawCache(self._renderer.textures)
        # A frame's sound ends at the next frame's time, so each time is asked for twice.
        self._view_at = lru_cache(2)(self._find_view)
        self._mix_state_at = lru_cache(2)(self._listen)

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        moment, _ = self._view_at(frame.time, surface.size)
        view = draw_blurred(
            surface, frame, self._request.subframes, partial(self._draw_world, surface)
        )
        canvas = Canvas(surface, view.unit, self._draw_cache)
        if self._titles:
            self._titles.draw(canvas, frame, captions=self._request.hud)
        elif self._request.hud:
            self._hud.draw(surface, view, moment, self._request.seat)
        if self._diverged_tick is not None and frame.time >= self._diverged_tick:
            draw_divergence(canvas)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        """In a reel, the sound fades out and in at each wipe."""
        span = min(ceil(frame.next_time - frame.time), _MAX_SPAN_TICKS)
        before, after = (
            self._mix_state_at(time, size, span) for time in (frame.time, frame.next_time)
        )
        sound = mixer.mix(before, after, samples)
        if self._titles:
            since_s = frame.since_s + np.arange(samples) / SAMPLE_RATE
            left_s = frame.left_s + frame.since_s - since_s
            sound *= np.minimum(np.minimum(since_s, left_s) / _FADE_S, 1.0)
        return sound

    def _draw_world(self, surface: Surface, time: float) -> WorldView:
        return self._renderers.draw(surface, *self._view_at(time, surface.size))

    def _find_view(self, time: float, size: Size) -> tuple[Moment, AnyCamera]:
        # Index in long steps, because each look ahead by the director costs a seek back.
        self._playback.index_to(ceil((time + LOOKAHEAD_TICKS + 1) / _STRIDE_TICKS) * _STRIDE_TICKS)
        moment = self._playback.moment(time)
        return moment, self._camera.at(moment, size[0] / size[1])

    def _listen(self, time: float, size: Size, span_ticks: int) -> mixer.MixState:
        """Past the end of the recording the picture freezes, but sounds play to their end."""
        moment, camera = self._view_at(time, size)
        return mixer.listen(replace(moment, time=time), camera, self._request.seat, span_ticks)
