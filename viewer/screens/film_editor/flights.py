"""What the editor knows of a film's flights. They are opened and replayed between frames."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from pathlib import Path
from time import perf_counter

from viewer.film.film import Clip
from viewer.film.flight_source import indexed_for
from viewer.film.footage import Footage
from viewer.film.timeline import FilmTimeline
from viewer.screens.event_log import EventLog
from viewer.ui.timeline.ruler import Mark

# Footage keeps only a few flights open, so only those nearest to the playhead are replayed.
_MAX_REPLAYED = 6


class FilmFlights:
    def __init__(self, footage: Footage) -> None:
        self.version = 0  # It rises whenever there is something new to draw.
        self._footage = footage
        self._problems: dict[Hashable, str | None] = {}
        self._events: dict[Path, Sequence[Mark]] = {}
        self._replayed: list[Path] = []
        self._done: tuple[Sequence[Clip], int] | None = None

    def problem(self, clip: Clip) -> str | None:
        """Why the clip cannot be shown. It opens the recording if need be."""
        if (key := _needs(clip)) not in self._problems:
            problem = self._footage.problem(clip)
            self._problems[key] = problem and problem.replace(
                str(clip.recording), clip.recording.name
            )
            self.version += bool(problem)
        return self._problems[key]

    def known_problem(self, clip: Clip) -> str | None:
        return self._problems.get(_needs(clip))

    def look_again(self, clips: Sequence[Clip]) -> bool:
        """Returns whether a recording that was missing has come back."""
        faulty = {_needs(clip): clip for clip in clips if self.known_problem(clip)}
        mended = [key for key, clip in faulty.items() if not self._footage.problem(clip)]
        for key in mended:
            self._problems[key], self._done = None, None
        return bool(mended)

    def progress(self, clip: Clip) -> float:
        """The share that is done of the replaying that the clip needs."""
        if self.problem(clip):
            return 1.0
        playback = self._footage.playback(clip.recording)
        needed = playback.ticks if clip.results_at is not None else indexed_for(clip.end)
        return min(playback.playhead.indexed / max(min(needed, playback.ticks), 1), 1.0)

    def is_ready(self, clip: Clip) -> bool:
        """Like `progress`, but it opens nothing."""
        return clip.recording in self._replayed and self.progress(clip) == 1

    def length(self, clip: Clip) -> float:
        """How far the clip's end may go."""
        ticks = 0 if self.problem(clip) else self._footage.recording(clip.recording).ticks
        return max(ticks, clip.end)

    def events(self, clip: Clip) -> Sequence[Mark]:
        """Those that concern a pilot, in the whole of the clip's recording."""
        return self._events.get(clip.recording, ())

    def film_events(self, timeline: FilmTimeline) -> list[Mark]:
        marks = []
        for index, clip in enumerate(timeline.clips):
            events = self.events(clip)
            first, end = (
                bisect_left(events, it, key=lambda mark: mark.tick) for it in (clip.start, clip.end)
            )
            for mark in events[first:end]:
                marks.append(mark._replace(tick=round(timeline.film_time(index, mark.tick))))
        return marks

    def busy(self, clips: Sequence[Clip], index: int) -> bool:
        return self._done is None or self._done[0] is not clips or self._done[1] != index

    def work(self, clips: Sequence[Clip], index: int, seconds: float) -> None:
        """Works outward from one clip, for about this long."""
        if not self.busy(clips, index):
            return
        deadline, usable = perf_counter() + seconds, list[Clip]()
        for at in sorted(range(len(clips)), key=lambda at: abs(at - index - 0.25)):
            if _needs(clips[at]) not in self._problems and usable and perf_counter() > deadline:
                break
            if not self.problem(clips[at]):
                usable.append(clips[at])
        self._replayed = [*dict.fromkeys(clip.recording for clip in usable)][:_MAX_REPLAYED]
        waiting = (it for it in usable if it.recording in self._replayed and self.progress(it) < 1)
        if clip := next(waiting, None):
            self._footage.playback(clip.recording).index(seconds)
        elif path := next((it for it in self._replayed if it not in self._events), None):
            self._read_events(path, seconds)
        elif all(_needs(clip) in self._problems for clip in clips):
            self._done = clips, index

    def _read_events(self, path: Path, seconds: float) -> None:
        playback = self._footage.playback(path)
        if playback.index(seconds):
            log = EventLog(playback.history, playback.setup.catalogue)
            log.update()
            self._events[path] = log.major
            self.version += 1


def _needs(clip: Clip) -> Hashable:
    """All that a clip's problem depends on. The whole clip may hold thousands of keys."""
    camera = clip.camera, clip.view, clip.follow, bool(clip.keys)
    return clip.recording, clip.recording_id, clip.shown_seat, clip.start, camera
