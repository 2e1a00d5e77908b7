"""Draws and sounds a whole film. The window and the exporter both use it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from pygame import BLEND_RGB_MULT, Surface

from sim.units import TICK_RATE
from viewer.film.film import Clip, Film
from viewer.film.flight_source import FlightSource
from viewer.film.music import FilmMusic
from viewer.film.timeline import FilmTimeline
from viewer.film.titles import TitleCard, draw_caption, draw_card, title_canvas
from viewer.gfx.canvas import DrawCache
from viewer.gfx.maths import ease
from viewer.source.protocol import FrameSource, FrameTime, Size, Stereo

Times = NDArray[np.float64]

_CUT_S = 0.02  # Even at a plain cut the sound crosses over, or it would click.
_MUSIC_FADE_IN_S, _MUSIC_FADE_OUT_S = 0.05, 2.5
_MUSIC_FADE_SHARE = 0.3  # In a short film the music fades for at most this share.
_TITLE_SHARE = 0.5
_DUCKED_GAIN = 0.3


class FilmSource:
    """Its times are those of `timeline`. It keeps nothing costly, so make one after each edit."""

    def __init__(
        self,
        film: Film,
        open_clip: Callable[[Clip], FrameSource],
        music: FilmMusic | None = None,
        cache: DrawCache | None = None,
        start: float = 0.0,
        tick_rate: int = TICK_RATE,
    ) -> None:
        self.film, self.music = film, music
        self.timeline = timeline = FilmTimeline(film.clips, start, tick_rate)
        self._open_clip, self._rate = open_clip, tick_rate
        self._cache = cache or DrawCache()
        self._sources: dict[tuple[int, bool], FrameSource] = {}
        title_ticks = min(film.title_s * tick_rate, _TITLE_SHARE * (timeline.end - start))
        self._title_end = start + title_ticks * bool(film.title)

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        if not self.film.clips:
            surface.fill((0, 0, 0))
            return
        timeline, time = self.timeline, frame.time
        index = timeline.index_at(time)
        self._draw_clip(surface, index, frame)
        since = max(time - timeline.starts[index], 0.0)
        if since < (dissolve := timeline.dissolve_ticks(index)):
            before = Surface(surface.size, 0, 32)
            self._draw_clip(before, index - 1, frame)
            before.set_alpha(round(255 * (1 - float(ease(since / dissolve)))))
            surface.blit(before)
        if time < self._title_end:
            card = TitleCard("Angels 22", self.film.title, self.film.subtitle)
            left_s = (self._title_end - time) / self._rate
            draw_card(title_canvas(surface, self._cache), card, left_s)
        if (light := float(self._fade(index, np.array([time]))[0])) < 1:
            surface.fill([round(255 * light)] * 3, special_flags=BLEND_RGB_MULT)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        """Before levelling, which needs the whole. A window may ask for any speed, or reverse."""
        mixed, ducking = np.zeros((2, samples), np.float32), np.zeros(samples)
        if not (self.film.clips and samples):
            return mixed
        timeline = self.timeline
        edges = np.linspace(frame.time, frame.next_time, samples + 1)
        first, last = sorted(map(timeline.index_at, frame))
        for index in range(max(first - 1, 0), last + 1):
            gains = self._share(index, edges[:-1])
            if not (heard := np.flatnonzero(gains)).size:
                continue
            start, stop = int(heard[0]), int(heard[-1]) + 1
            part = self._clip_frame(index, FrameTime(float(edges[start]), float(edges[stop])))
            source, gains = self._source(index), gains[start:stop]
            faded = gains * self._fade(index, edges[start:stop])
            mixed[:, start:stop] += source.sound(size, part, stop - start) * faded
            if self.music and isinstance(source, FlightSource):
                ducking[start:stop] += faded * source.blast_levels(size, part, stop - start)
        if self.music:
            start_s, end_s = (self._music_s(time) for time in frame)
            gains = self._music_gains(edges[:-1]) * _DUCKED_GAIN**ducking
            mixed += self.music.play(start_s, end_s, samples) * gains
        return mixed

    def waveform(self, start: float, end: float, columns: int) -> NDArray[np.float64]:
        """The music's peak, from 0 to 1, in each of so many columns between two film times."""
        if self.music is None:
            return np.zeros(columns)
        peaks = self.music.peaks(self._music_s(start), self._music_s(end), columns)
        middles = start + (np.arange(columns) + 0.5) * (end - start) / max(columns, 1)
        return np.minimum(peaks * self._music_gains(middles), 1.0)

    def _source(self, index: int, hud: bool = True) -> FrameSource:
        """Only neighbours are kept, because a source holds its recording open."""
        clip = self.film.clips[index]
        key = index, hud and clip.hud
        if key not in self._sources:
            self._sources = {at: it for at, it in self._sources.items() if abs(at[0] - index) <= 2}
            self._sources[key] = self._open_clip(clip if hud else replace(clip, hud=False))
        return self._sources[key]

    def _clip_frame(self, index: int, frame: FrameTime) -> FrameTime:
        return FrameTime(*(self.timeline.clip_time(index, time) for time in frame))

    def _draw_clip(self, surface: Surface, index: int, frame: FrameTime) -> None:
        """The HUD waits for the title, which would lie over its upper half."""
        titled = bool(self.film.title) and frame.time < self._title_end
        self._source(index, hud=not titled).draw(surface, self._clip_frame(index, frame))
        clip = self.film.clips[index]
        if clip.caption or clip.detail:
            start, end = self._caption_span(index)
            shown_s = min(2 * (frame.time - start), 2 * (end - frame.time)) / self._rate
            draw_caption(title_canvas(surface, self._cache), clip, shown_s, start < self._title_end)

    def _caption_span(self, index: int) -> tuple[float, float]:
        """Neighbours with the same words, such as the halves of a split clip, share a caption."""
        clips, timeline = self.film.clips, self.timeline
        first = last = index
        while first and _words(clips[first - 1]) == _words(clips[index]):
            first -= 1
        while last + 1 < len(clips) and _words(clips[last + 1]) == _words(clips[index]):
            last += 1
        start, at = timeline.starts[first], clips[index].caption_at
        if at is not None:
            holder = next((it for it in range(first, last) if at < clips[it].end), last)
            start = max(timeline.starts[holder], timeline.film_time(holder, at))
        return start, timeline.starts[last + 1]

    def _share(self, index: int, times: Times) -> Times:
        """How much of the sound is this clip's. The shares of two clips add up to 1."""
        share = np.ones(len(times))
        if index > 0:
            share = self._crossing(index, times)
        if index + 1 < len(self.film.clips):
            share = share * (1 - self._crossing(index + 1, times))
        return share

    def _crossing(self, index: int, times: Times) -> Times:
        timeline = self.timeline
        ticks = timeline.dissolve_ticks(index) or min(
            _CUT_S * self._rate, self.film.clips[index].length
        )
        return _ramp(times - timeline.starts[index], ticks)

    def _fade(self, index: int, times: Times) -> Times:
        """1 in the clear, and 0 where a fade has reached black and silence."""
        timeline = self.timeline
        return (
            _ramp(times - timeline.starts[index], timeline.fade_ticks(index))
            * _ramp(timeline.starts[index + 1] - times, timeline.fade_ticks(index + 1))
            * _ramp(timeline.end - times, self.film.fade_out_s * self._rate)
        )

    def _music_s(self, time: float) -> float:
        return self.film.music_from_s + (time - self.timeline.start) / self._rate

    def _music_gains(self, times: Times) -> Times:
        start, end = self.timeline.start, self.timeline.end
        fade_out = min(_MUSIC_FADE_OUT_S * self._rate, _MUSIC_FADE_SHARE * (end - start))
        fade_in = _ramp(times - start, _MUSIC_FADE_IN_S * self._rate)
        return self.film.music_volume * fade_in * _ramp(end - times, fade_out) ** 2


def _words(clip: Clip) -> tuple[str, str, float | None]:
    return clip.caption, clip.detail, clip.caption_at


def _ramp(since: Times, ticks: float) -> Times:
    """Rises from 0 to 1 over so many ticks. With none it is always 1."""
    return np.clip(since / ticks, 0.0, 1.0) if ticks > 0 else np.ones(len(since))
