"""Runs an export request, for both the command line and the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil

from flight.files.cut import Cut
from flight.files.cutfile import load_cut
from flight.reports.highlights import find_highlights
from flight.session.history import GAP_NOTICE
from flight.session.playback import Playback
from replay import Playhead, Recording, ReplayError, clock, open_recording
from replay.files import check_target
from replay.loading import load_game
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.choice import choose_camera
from viewer.film.cards import closing_card, opening_card
from viewer.film.flight_data import write_data
from viewer.film.flight_source import FlightSource
from viewer.film.reel import chapters, edit_reel
from viewer.film.request import DATA_SUFFIXES, ExportRequest
from viewer.film.titles import Titles
from viewer.gfx.text import TextRenderer
from viewer.source.game import GameSource
from viewer.source.protocol import Seekable, Source
from viewer.video.budget import SizeBudget
from viewer.video.formats import FORMATS
from viewer.video.plan import KEYFRAME_BYTES, VideoPlan
from viewer.video.timing import Segment, TimeMap
from viewer.video.writer import CancelledError, ExportListener, ExportResult, write_video

_CANCEL_CHECK_TICKS = 600  # The first replay checks for a cancel this often.


def export(request: ExportRequest, listener: ExportListener) -> ExportResult:
    """Raises ReplayError if the export fails, and CancelledError if nothing was written."""
    request.check()
    check_target(request.out, request.overwrite)
    job = ExportJob(request, listener)
    if request.suffix in DATA_SUFFIXES:
        result = job.write_data()
    else:
        result = write_video(
            job.plan(),
            request.out,
            request.settings,
            listener,
            cap_bytes=request.cap_bytes,
            overwrite=request.overwrite,
        )
    return replace(result, faithful=job.faithful)


class ExportJob:
    """Replays the recording once before any drawing, to find its events and any divergence."""

    def __init__(self, request: ExportRequest, listener: ExportListener) -> None:
        self.faithful = True
        self._request = request
        self._listener = listener
        self._recording = recording = request.opened or Snapshot(open_recording(request.recording))
        if request.seat not in range(recording.header.seats):
            last = recording.header.seats - 1
            raise ReplayError(f"{recording.name}: has no seat {request.seat}; its last is {last}")
        self._cut = self._cut_in_use()
        self._start, self._end = self._range()
        if recording.problem:
            listener.warn(f"{recording.name}: {recording.problem}; exporting that part")

    def write_data(self) -> ExportResult:
        playback = self._replayed_flight()
        return write_data(self._request, playback, self._start, self._end, self._listener)

    def plan(self) -> VideoPlan:
        request, segment = self._request, self._segment()
        if request.cap_bytes is not None and request.highlights_s is None:
            seconds = segment.video_ticks / self._recording.header.tick_rate
            SizeBudget(request.settings, FORMATS[request.suffix], seconds, request.cap_bytes).plan()
        if request.game is None:
            return self._flight_plan()
        return self._source_plan(
            partial(_open_game, self._recording, request.game, request.subframes)
        )

    def _source_plan(self, open_source: Callable[[], Source]) -> VideoPlan:
        """The plan for any source but a flight, which also has chapters and highlights."""
        self._replay_range(open_source().playhead)
        header = self._recording.header
        return VideoPlan(header.game, header.tick_rate, [self._segment()], open_source)

    def _flight_plan(self) -> VideoPlan:
        request, playback = self._request, self._replayed_flight()
        history, setup, divergence = playback.history, playback.setup, playback.playhead.divergence
        highlights = find_highlights(history, setup.catalogue, request.seat, self._cut.bookmarks)
        words = [setup.title, setup.briefing, *setup.debriefing.values(), *history.texts]
        words += [it.text for it in setup.objectives] + [it.caption for it in highlights]
        if notice := TextRenderer().notice("".join(words)):
            self._listener.warn(notice)
        segments, titles = [self._segment()], None
        if request.highlights_s is not None:
            ticks = range(ceil(self._start), ceil(self._end))
            reel = edit_reel(highlights, ticks, request.highlights_s, request.speed)
            closing = closing_card(setup, history, request.seat, ticks.stop)
            titles = Titles(reel, opening_card(setup), closing)
            segments, highlights = list(reel.segments), list(reel.highlights)
        diverged_tick = divergence and divergence.tick
        source = partial(FlightSource, self._recording, request, self._cut, titles, diverged_tick)
        return VideoPlan(setup.title, TICK_RATE, segments, source, chapters(highlights, segments))

    def _replayed_flight(self) -> Playback:
        request, playback = self._request, Playback(self._recording, budget_bytes=KEYFRAME_BYTES)
        choose_camera(request.camera, playback, self._cut, follow=request.follow, seat=request.seat)
        self._replay_range(playback.playhead)
        if (gap := playback.history.first_gap_tick) is not None and gap < self._end:
            self._listener.warn(f"{self._recording.name}: at {clock(gap, TICK_RATE)}, {GAP_NOTICE}")
        if request.follow is not None:
            events = playback.history.events(0, playback.history.ticks)
            if request.follow <= 0 or request.follow not in events["thing"]:
                raise ReplayError(
                    f"--follow {request.follow}: there is no such thing by the end of the range;"
                    " a22 events lists the ids"
                )
        return playback

    def _replay_range(self, playhead: Seekable) -> None:
        """Replays a second past the range, because digests are compared only once a second."""
        goal = ceil(self._end) + self._recording.header.tick_rate
        while playhead.tick < min(goal, playhead.length):
            if self._listener.cancelled():
                raise CancelledError
            playhead.seek(min(goal, playhead.tick + _CANCEL_CHECK_TICKS))
        if playhead.divergence:
            self._report_fault(
                f"{playhead.divergence}; from there on it is not the flight as flown"
            )
        if playhead.failure and playhead.length < self._end:
            if playhead.length <= self._start:
                raise ReplayError(f"{self._recording.name}: {playhead.failure}")
            self._end = playhead.length
            self._report_fault(f"{playhead.failure}; exporting what came before")

    def _report_fault(self, message: str) -> None:
        self.faithful = False
        self._listener.warn(f"{self._recording.name}: {message}")

    def _cut_in_use(self) -> Cut:
        """A cut's speeds and range apply only if its camera is used. Its bookmarks always do."""
        request = self._request
        if request.game is not None or request.suffix in DATA_SUFFIXES:
            return Cut()
        unchosen = (request.camera, request.follow, request.highlights_s) == (None, None, None)
        wanted = request.camera == "cut" or unchosen
        try:
            cut = request.cut or load_cut(request.recording)
        except ReplayError as error:
            if wanted:
                raise
            self._listener.warn(f"ignoring the cut: {error}")
            return Cut()
        return cut if wanted and cut.keys else Cut(bookmarks=cut.bookmarks)

    def _range(self) -> tuple[float, float]:
        request, recording = self._request, self._recording
        rate, start, end = recording.header.tick_rate, 0.0, float(recording.ticks)
        if request.from_s is None and request.to_s is None:
            start, end = self._cut.in_tick or start, self._cut.out_tick or end
        start = start if request.from_s is None else round(request.from_s * rate, 6)
        end = end if request.to_s is None else round(request.to_s * rate, 6)
        # Lengths are shown rounded, so a still may ask for a time just past the end.
        if request.suffix == ".png" and round(start) <= recording.ticks:
            return min(start, recording.ticks), min(start, recording.ticks)
        if start >= min(end, recording.ticks):
            raise ReplayError(_nothing_in(recording, start))
        return start, min(end, recording.ticks)

    def _segment(self) -> Segment:
        cut, speed = self._cut, self._request.speed
        ramps = (
            range(cut.keys[0].tick, min(cut.keys[-1].tick, self._recording.ticks))
            if cut.keys
            else range(0)
        )
        time_map = TimeMap(lambda time: speed * cut.speed_at(time), ramps)
        if self._request.suffix != ".png":
            return Segment(self._start, self._end, time_map)
        frame_ticks = float(self._recording.header.tick_rate / self._request.settings.fps)
        end = time_map.game_time(time_map.video_time(self._start) + frame_ticks)
        return Segment(self._start, end, time_map)


def _open_game(recording: Recording, name: str, subframes: int) -> Source:
    playhead = Playhead(recording, load_game(name)(), budget_bytes=KEYFRAME_BYTES)
    return GameSource(playhead, subframes)


def _nothing_in(recording: Recording, start: float) -> str:
    rate = recording.header.tick_rate
    return (
        f"{recording.name}: nothing to export from {clock(round(start), rate)};"
        f" it ends at {clock(recording.ticks, rate)}"
    )
