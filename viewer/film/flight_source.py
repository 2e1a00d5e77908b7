"""The source for one clip of a flight. It uses the same renderers and mixer as the window."""

from dataclasses import replace
from functools import cached_property, lru_cache, partial
from math import ceil

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from flight.session.history import CODE
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.camera.choice import SeatCameras, camera_name
from viewer.camera.director import LOOKAHEAD_TICKS
from viewer.camera.perspective import AnyCamera, as_flat
from viewer.camera.view import Camera, View, WorldView
from viewer.film.cards import results_card
from viewer.film.film import Clip
from viewer.film.titles import TitleCard, draw_card, draw_divergence, title_canvas
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import Hud
from viewer.hud.overlays.ghost import Ghost
from viewer.hud.overlays.layout import Overlay, Overlays
from viewer.renderers import Renderers
from viewer.sound import mixer
from viewer.source.blur import draw_blurred
from viewer.source.protocol import FrameTime, Size, Stereo

_MAX_SPAN_TICKS = 600
_STRIDE_TICKS = 600
# An export seldom returns to a place, so the cache need only hold what a few frames use.
_TEXTURE_BYTES, _BYTES_PER_PIXEL = 32 << 20, 18

# How an explosion's level rises and falls, by the ticks since it.
_BLAST_TICKS, _BLAST_LEVELS = (-6, 0, 24, 80), (0.0, 1.0, 1.0, 0.0)
_FULL_BLAST_M = 45.0  # A smaller one that kills nothing counts for less, or flak would drown music.
_NEAR_M, _FAR_M = 500.0, 1500.0


def indexed_for(time: float) -> int:
    """How far to replay before showing a time. Each look ahead costs a seek, so steps are long."""
    return ceil((time + LOOKAHEAD_TICKS + 1) / _STRIDE_TICKS) * _STRIDE_TICKS


class FlightPainters:
    """What all the clips of a film draw with. A window passes its own renderers."""

    def __init__(
        self,
        renderer: Renderer | None = None,
        renderers: Renderers | None = None,
        subframes: int = 1,
        size: Size = (1920, 1080),
    ) -> None:
        self.subframes = subframes
        self._renderer, self._renderers = renderer, renderers
        self._texture_bytes = _TEXTURE_BYTES + _BYTES_PER_PIXEL * size[0] * size[1]

    @cached_property
    def flat(self) -> Renderer:
        return self._renderer or Renderer(self._texture_bytes)

    @cached_property
    def world(self) -> Renderers:
        return self._renderers or Renderers(self.flat)

    @cached_property
    def hud(self) -> Hud:
        return Hud(self.flat)

    @cached_property
    def cache(self) -> DrawCache:
        return DrawCache(self.flat.textures)


class FlightSource:
    def __init__(
        self,
        playback: Playback,
        clip: Clip,
        cameras: SeatCameras,
        painters: FlightPainters,
        ghost: Playback | None = None,
    ) -> None:
        self._playback, self._clip, self._painters, self._ghost = playback, clip, painters, ghost
        view = clip.shown_view
        name = camera_name(clip.camera, clip.cut, clip.follow, view)
        self._camera = cameras.named(name, view, clip.cut, clip.follow)
        self._overlays = Overlays()
        self._overlays.shown = {Overlay[name.upper()] for name in clip.overlays}
        if clip.hud:
            self._overlays.shown.add(Overlay.HUD)
        # A frame's sound ends at the next frame's time, so each time is asked for twice.
        self._view_at = lru_cache(2)(self._find_view)
        self._mix_state_at = lru_cache(2)(self._listen)

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        clip, painters = self._clip, self._painters
        moment, _ = self._view_at(frame.time, surface.size)
        view = draw_blurred(surface, frame, painters.subframes, partial(self._draw_world, surface))
        canvas = Canvas(surface, view.unit, painters.cache)
        if clip.results_at is None or frame.time < clip.results_at:
            self._draw_overlays(canvas, view, moment)
        else:
            since_s = (clip.offset_of(frame.time) - clip.offset_of(clip.results_at)) / TICK_RATE
            draw_card(title_canvas(surface, painters.cache), self._results, since_s)
        divergence = self._playback.playhead.divergence
        if divergence and frame.time >= divergence.tick:
            draw_divergence(canvas)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        span = min(ceil(abs(frame.next_time - frame.time)), _MAX_SPAN_TICKS)
        before, after = (self._mix_state_at(time, size, span) for time in frame)
        return mixer.mix(before, after, samples)

    def blast_levels(self, size: Size, frame: FrameTime, samples: int) -> NDArray[np.float64]:
        """For each sample, from 0 to 1, how much of an explosion near the camera is heard."""
        before, after = (self._blast_level(time, size) for time in frame)
        return np.linspace(before, after, samples, endpoint=False)

    def _blast_level(self, time: float, size: Size) -> float:
        moment, camera = self._view_at(time, size)
        first, end = max(ceil(time) - _BLAST_TICKS[-1], 0), ceil(time) - _BLAST_TICKS[0]
        blasts = moment.history.events(first, end, Kind.BLAST, Kind.BURST, Kind.KILL)
        radius_m = np.where(blasts["kind"] == CODE[Kind.KILL], _FULL_BLAST_M, blasts["value"])
        place = as_flat(camera)
        away_m = np.hypot(blasts["x"] - place.x, blasts["y"] - place.y)
        levels = (
            np.interp(time - blasts["tick"], _BLAST_TICKS, _BLAST_LEVELS)
            * np.interp(away_m, (_NEAR_M, _FAR_M), (1.0, 0.0))
            * np.minimum(radius_m / _FULL_BLAST_M, 1.0) ** 3
        )
        return float(levels.max(initial=0.0))

    @cached_property
    def _results(self) -> TitleCard:
        playback = self._playback
        playback.index_to(playback.ticks)
        return results_card(playback.setup, playback.history, self._clip.shown_seat, playback.ticks)

    def _draw_world(self, surface: Surface, time: float) -> WorldView:
        (moment, camera), painters = self._view_at(time, surface.size), self._painters
        if self._ghost is None:
            return painters.world.draw(surface, moment, camera)
        self._ghost.index_to(ceil(time))
        ghost = Ghost(self._ghost, painters.flat.things)
        figures = () if isinstance(camera, Camera) else ghost.figures(time)
        view = painters.world.draw(surface, moment, camera, ghosts=figures)
        if isinstance(view, View):
            ghost.draw(Canvas(surface, view.unit, painters.cache), view, time)
        return view

    def _draw_overlays(self, canvas: Canvas, view: WorldView, moment: Moment) -> None:
        clip, overlays, scene = self._clip, self._overlays, moment.scene
        overlays.draw_on_world(canvas, view, moment, clip.shown_seat)
        if clip.hud:
            bottom = round(overlays.panels_height * canvas.unit)
            self._painters.hud.draw(canvas.surface, view, moment, clip.shown_seat, bottom=bottom)
        subject = scene.jet(clip.shown_seat) if clip.follow is None else scene.find(clip.follow)
        overlays.draw_panels(canvas, moment, clip.shown_seat, subject)
        overlays.draw_minimap(canvas, view, moment, clip.shown_seat, needed=False)

    def _find_view(self, time: float, size: Size) -> tuple[Moment, AnyCamera]:
        self._playback.index_to(indexed_for(time))
        moment = self._playback.moment(time)
        return moment, self._camera.at(moment, size[0] / size[1])

    def _listen(self, time: float, size: Size, span_ticks: int) -> mixer.MixState:
        """Past the end of the recording the picture freezes, but sounds play to their end."""
        moment, camera = self._view_at(time, size)
        return mixer.listen(replace(moment, time=time), camera, self._clip.shown_seat, span_ticks)
