"""Runs an export request, for both the command line and the window. Every video is a film."""

from collections.abc import Callable
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from functools import partial

from replay import ReplayError
from replay.files import check_target
from viewer.film.chapters import highlight_chapters
from viewer.film.film import Aspect, Film
from viewer.film.film_plan import film_range, levelling_gain, plan_film, usable_film
from viewer.film.film_reader import load_film
from viewer.film.film_source import FilmSource
from viewer.film.film_writer import save_film
from viewer.film.flight_data import write_data
from viewer.film.footage import Footage
from viewer.film.recording_export import RecordingExport
from viewer.film.reel import edit_reel
from viewer.film.reel_flight import ReelFlight
from viewer.film.request import DATA_SUFFIXES, ExportRequest
from viewer.film.run_up import making_sounds
from viewer.film.timeline import FilmTimeline
from viewer.source.opening import GameChoice, open_to_export
from viewer.source.protocol import FrameSource
from viewer.video.budget import SizeBudget
from viewer.video.formats import FORMATS
from viewer.video.plan import KEYFRAME_BYTES, VideoPlan
from viewer.video.writer import ExportListener, ExportResult, write_video


def export(request: ExportRequest, listener: ExportListener) -> ExportResult:
    """Raises ReplayError if the export fails, and CancelledError if nothing was written."""
    request.check()
    for path in filter(None, (request.out, request.save_film)):
        check_target(path, request.overwrite)
    with closing(ExportJob(request, listener)) as job:
        result = job.write_data() if request.suffix in DATA_SUFFIXES else job.write_video()
    return replace(result, faithful=job.faithful)


class ExportJob:
    """Replays every recording before any drawing, to find its events and any divergence."""

    def __init__(self, request: ExportRequest, listener: ExportListener) -> None:
        self.faithful = True
        self._request, self._listener = request, listener
        self._footage = Footage(
            opened={request.recording: request.opened} if request.opened else {}
        )
        self._cleanup = ExitStack()

    def write_data(self) -> ExportResult:
        part = self._open(self._request)
        return write_data(self._request, part.replay_flight(), part.start, part.end, self._listener)

    def write_video(self) -> ExportResult:
        audible = self._request.game is None and self._request.settings.audio_bps
        with making_sounds() if audible else nullcontext():
            plan = self.plan()
        request = self._request
        return write_video(
            plan,
            request.out,
            request.settings,
            self._listener,
            cap_bytes=request.cap_bytes,
            overwrite=request.overwrite,
        )

    def plan(self) -> VideoPlan:
        request = self._request
        if request.is_film:
            plan = self._film_plan(request.film or load_film(request.recording))
        elif request.game is not None:
            plan = self._game_plan(request.game)
        elif request.highlights_s is not None:
            plan = self._reel_plan(request.highlights_s)
        else:
            plan = self._flight_plan()
        if request.suffix == ".png":
            return replace(plan, end=plan.start + float(plan.tick_rate / request.settings.fps))
        return plan

    def close(self) -> None:
        self._cleanup.close()

    def _film_plan(self, film: Film) -> VideoPlan:
        request = self._request
        size = request.size or film.aspect.size(FORMATS[request.suffix].default_size)
        self._request = request = replace(request, size=size)
        if film.music and film.music.resolve() == request.out.resolve():
            raise ReplayError(f"{request.out}: is the film's music as well; choose another name")
        film, faults = usable_film(film, request, self._footage, self._listener)
        for fault in faults:
            self._report_fault(f"{request.recording}: {fault}")
        return self._levelled_plan(film, *film_range(film, request))

    def _reel_plan(self, seconds: float) -> VideoPlan:
        request, flights = self._request, []
        for path in dict.fromkeys((request.recording, *request.more_recordings)):
            part = self._open(replace(request, recording=path))
            title = part.replay_flight().setup.title
            whole = replace(part.clip(), hud=False)
            flights.append(ReelFlight(whole, title, part.highlights(), part.shot_starts()))
        film = edit_reel(flights, seconds)
        if not request.hud:
            bare = [
                replace(
                    it, caption="", detail="", caption_at=None, chapter=it.chapter or it.caption
                )
                for it in film.clips
            ]
            film = replace(film, clips=tuple(bare))
        self._keep(film)
        return self._levelled_plan(film, 0, FilmTimeline(film.clips).end)

    def _flight_plan(self) -> VideoPlan:
        part = self._open(self._request)
        self._check_cap(part.clip().length / part.tick_rate)
        self._footage.skip_unseen([part.clip()])
        title = part.replay_flight().setup.title
        film, start = Film((part.clip(),), loudness_lufs=None), part.film_start()
        self._keep(film)
        plan = plan_film(film, self._request, self._footage, self._listener, start)
        chapters = highlight_chapters(FilmTimeline(film.clips, start), part.highlights())
        return replace(plan, title=title, chapters=chapters)

    def _game_plan(self, game: GameChoice) -> VideoPlan:
        """Also settles what the request leaves to the game: its size, and whether it has sound."""
        request, part = self._request, self._open(self._request)
        reopen = partial(open_to_export, part.recording, game, request.subframes, KEYFRAME_BYTES)
        source = self._cleanup.enter_context(closing(reopen()))
        size = part.replay_game(source)
        self._request = replace(request, size=size, audio=request.audio and source.audible)
        film, start, rate = Film((part.clip(),)), part.film_start(), part.tick_rate
        timeline = FilmTimeline(film.clips, start, rate)
        names = [
            (timeline.film_time(0, it.tick), it.name or "Bookmark") for it in part.cut.bookmarks
        ]
        title = part.recording.header.title or part.recording.header.game
        # A captured game has a process of its own, and another would replay it from the start.
        parallel = isinstance(game, str)
        open_film = partial(_game_film, film, start, rate, reopen if parallel else lambda: source)
        return VideoPlan(title, rate, start, timeline.end, open_film, names, parallel)

    def _levelled_plan(self, film: Film, start: float, end: float) -> VideoPlan:
        request, listener = self._request, self._listener
        plan = replace(plan_film(film, request, self._footage, listener), start=start, end=end)
        self._check_cap(plan.seconds)
        if not request.settings.audio_bps:
            return plan
        source = self._footage.film_source(film)
        return replace(plan, gain_db=levelling_gain(source, request.settings.size, listener))

    def _keep(self, film: Film) -> None:
        if path := self._request.save_film:
            save_film(path, replace(film, aspect=Aspect.nearest(self._request.settings.size)), True)

    def _check_cap(self, seconds: float) -> None:
        request = self._request
        if request.cap_bytes is not None:
            SizeBudget(request.settings, FORMATS[request.suffix], seconds, request.cap_bytes).plan()

    def _open(self, request: ExportRequest) -> RecordingExport:
        return RecordingExport(request, self._footage, self._listener, self._report_fault)

    def _report_fault(self, message: str) -> None:
        self.faithful = False
        self._listener.warn(message)


def _game_film(
    film: Film, start: float, rate: int, open_game: Callable[[], FrameSource]
) -> FilmSource:
    return FilmSource(film, lambda _: open_game(), start=start, tick_rate=rate)
