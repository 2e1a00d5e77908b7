"""Turns a film into a plan for the video writer: its range, its chapters and its sound level."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from math import ceil
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from flight.files.cut import Bookmark
from flight.files.cutfile import load_cut
from replay import ReplayError, clock
from sim.units import TICK_RATE
from viewer.camera.choice import SOLID_CAMERAS
from viewer.camera.perspective import ViewKind
from viewer.film.chapters import clip_chapters
from viewer.film.film import Clip, Film
from viewer.film.film_check import clip_flaws
from viewer.film.film_reader import film_name
from viewer.film.film_source import FilmSource
from viewer.film.flight_source import FlightPainters, indexed_for
from viewer.film.footage import Footage
from viewer.film.request import ExportRequest
from viewer.film.run_up import replay_to
from viewer.film.timeline import FilmTimeline
from viewer.gfx.text import TextRenderer
from viewer.source.protocol import SAMPLE_RATE, FrameTime, Size, Stereo
from viewer.video.loudness import gain_for
from viewer.video.plan import VideoPlan
from viewer.video.writer import CancelledError, ExportListener

_MEASURED_TICKS = 6  # To measure it, the sound is mixed in steps this long.
_MEASURED_SAMPLES = _MEASURED_TICKS * SAMPLE_RATE // TICK_RATE


def usable_film(
    film: Film, request: ExportRequest, footage: Footage, listener: ExportListener
) -> tuple[Film, list[str]]:
    """Applies the flags, and replays every clip. Returns what can be shown, and the faults."""
    clips, causes = [], defaultdict[tuple[str, str], list[int]](list)
    flagged = [_with_flags(request, clip) for clip in film.clips]
    footage.skip_unseen(clip for clip in flagged if not footage.problem(clip))
    for number, clip in enumerate(flagged, 1):
        if problem := footage.problem(clip):
            causes["left out", problem].append(number)
            continue
        playhead = footage.playback(clip.recording).playhead
        replay_to(playhead, indexed_for(clip.end), TICK_RATE, listener)
        for _, cause in clip_flaws(clip, footage):
            causes["", cause].append(number)
        clips.append(footage.resolved(clip))
    faults = [f"{_numbered(numbers, fate)}: {cause}" for (fate, cause), numbers in causes.items()]
    if not clips:
        cause = faults[0] if faults else "it has no clips"
        raise ReplayError(f"{request.recording}: nothing to export; {cause}")
    music = film.music if request.settings.audio_bps else None
    if music and (problem := footage.music_problem(film)):
        faults.append(f"the music is left out: {problem}")
        music = None
    return replace(film, clips=tuple(clips), music=music), faults


def film_range(film: Film, request: ExportRequest) -> tuple[float, float]:
    """`--from` and `--to` are times of the film as it is written, before any `--speed`."""
    length, speed = FilmTimeline(film.clips).end, request.speed
    start = round((request.from_s or 0) * TICK_RATE / speed, 6)
    if start >= length:
        at, end = (clock(ceil(it * speed), TICK_RATE) for it in (start, length))
        raise ReplayError(f"{request.recording}: nothing to export from {at}; it ends at {end}")
    if request.to_s is None:
        return start, length
    return start, min(round(request.to_s * TICK_RATE / speed, 6), length)


def plan_film(
    film: Film, request: ExportRequest, footage: Footage, listener: ExportListener, start: float = 0
) -> VideoPlan:
    """The whole of a film whose time begins at `start`, at the game's own sound level."""
    words = [film.title, film.subtitle, *(it.caption + it.detail for it in film.clips)]
    for clip in {it.recording: it for it in film.clips if it.hud or it.results_at}.values():
        playback = footage.playback(clip.recording)
        words += [playback.setup.title, *playback.history.texts]
        words += [objective.text for objective in playback.setup.objectives]
    if notice := TextRenderer().notice("".join(words)):
        listener.warn(notice)
    size, timeline = request.settings.size, FilmTimeline(film.clips, start)
    source = partial(_open_film, film, start, footage, request.subframes, size)
    bookmarks = cache(_bookmarks)
    chapters = clip_chapters(timeline, lambda clip: bookmarks(clip.recording))
    title = film.title or film_name(request.recording)
    return VideoPlan(title, TICK_RATE, start, timeline.end, source, chapters)


def levelling_gain(source: FilmSource, size: Size, listener: ExportListener) -> float | None:
    """Mixes the whole film once, so that a part of it is as loud as it is in the whole."""
    if source.film.loudness_lufs is None:
        return None
    with TemporaryFile() as file:
        for time in range(0, ceil(source.timeline.end), _MEASURED_TICKS):
            if listener.cancelled():
                raise CancelledError
            frame = FrameTime(time, time + _MEASURED_TICKS)
            file.write(source.sound(size, frame, _MEASURED_SAMPLES).T.tobytes())

        def blocks() -> Iterator[Stereo]:
            file.seek(0)
            while block := file.read(8 * SAMPLE_RATE):
                yield np.frombuffer(block, np.float32).reshape(-1, 2).T

        return gain_for(blocks, source.film.loudness_lufs)


def _numbered(numbers: list[int], fate: str) -> str:
    """One line names all the clips that share a fault."""
    noun, verb = ("clip", "is") if len(numbers) == 1 else ("clips", "are")
    subject = f"{noun} {', '.join(map(str, numbers))}"
    return f"{subject} {verb} {fate}" if fate else subject


def _with_flags(request: ExportRequest, clip: Clip) -> Clip:
    """`--camera`, `--follow`, `--seat` and `--view` are for clips that do not choose their own."""
    unsuited = clip.view is ViewKind.FLAT and request.camera in SOLID_CAMERAS
    if not (clip.camera or clip.follow or clip.keys or unsuited):
        clip = replace(clip, camera=request.camera, follow=request.follow)
    if clip.view is None and request.view is ViewKind.SOLID:
        clip = replace(clip, view=request.view)
    return replace(
        clip,
        speed=clip.speed * request.speed,
        seat=request.seat if clip.seat is None else clip.seat,
        hud=clip.hud and request.hud,
    )


def _bookmarks(recording: Path) -> tuple[Bookmark, ...]:
    """A faulty cut costs a film no more than a few chapters."""
    try:
        return load_cut(recording).bookmarks
    except ReplayError:
        return ()


def _open_film(
    film: Film, start: float, footage: Footage, subframes: int, size: Size
) -> FilmSource:
    """Each thread that draws needs painters of its own, for its own OpenGL context."""
    painters = FlightPainters(subframes=subframes, size=size)
    return footage.with_painters(painters).film_source(film, start)
