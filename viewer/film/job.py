"""Carries out an order, for the command line and the window alike."""

from dataclasses import replace
from functools import partial
from math import ceil

from flight.files.cut import Cut
from flight.files.cutfile import load_cut
from flight.session.history import GAP_NOTICE
from flight.session.playback import Playback
from replay import Playhead, Recording, ReplayError, clock, open_recording
from replay.files import check_target
from replay.games.loading import load_game
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.choice import choose_camera
from viewer.film.cards import closing_card, opening_card
from viewer.film.data.writer import write_data
from viewer.film.footage import FlightFootage
from viewer.film.highlights import chapters, find_highlights
from viewer.film.order import DATA_SUFFIXES, Order
from viewer.film.reel import edit_reel
from viewer.film.titles import Titles
from viewer.gfx.text import TextRenderer
from viewer.video.budget import Budget
from viewer.video.drawable import DrawableFootage, picture_size
from viewer.video.film import KEYFRAME_BYTES, Film
from viewer.video.formats import FORMATS
from viewer.video.grid import Pace, Passage
from viewer.video.writer import CancelledError, Watcher, Written, write_film

_SCOUTING_TICKS = 600  # Between looks at whether the export was cancelled.


def export(order: Order, watcher: Watcher) -> Written:
    """Raises ReplayError for a refusal or a fault, and CancelledError if nothing was made."""
    order.check()
    check_target(order.out, order.overwrite)
    job = Job(order, watcher)
    if order.suffix in DATA_SUFFIXES:
        written = job.write_data()
    else:
        written = write_film(
            job.film(),
            order.out,
            order.spec,
            watcher,
            cap_bytes=order.cap_bytes,
            overwrite=order.overwrite,
        )
    return replace(written, faithful=job.faithful)


class Job:
    """Plays the recording through once, to learn its events and its faults before any drawing."""

    def __init__(self, order: Order, watcher: Watcher) -> None:
        self.faithful = True
        self._order = order
        self._watcher = watcher
        self._recording = recording = order.opened or Snapshot(open_recording(order.recording))
        if order.seat not in range(recording.header.seats):
            last = recording.header.seats - 1
            raise ReplayError(f"{recording.name}: has no seat {order.seat}; its last is {last}")
        self._cut = self._cut_in_use()
        self._start, self._end = self._range()
        if recording.problem:
            watcher.warn(f"{recording.name}: {recording.problem}; exporting that part")

    def write_data(self) -> Written:
        playback = self._scouted_flight()
        return write_data(self._order, playback, self._start, self._end, self._watcher)

    def film(self) -> Film:
        order, passage = self._order, self._passage()
        if order.cap_bytes is not None and order.highlights_s is None:
            seconds = passage.film_ticks / self._recording.header.tick_rate
            Budget(order.spec, FORMATS[order.suffix], seconds, order.cap_bytes).plan()
        return self._flight_film() if order.game is None else self._other_film(order.game)

    def _other_film(self, name: str) -> Film:
        new_game, order, header = load_game(name), self._order, self._recording.header
        playhead = Playhead(self._recording, new_game(), budget_bytes=KEYFRAME_BYTES)
        picture_size(playhead.game)
        self._scout(playhead)
        shoot = partial(DrawableFootage, self._recording, name, order.subframes)
        return Film(header.game, header.tick_rate, [self._passage()], shoot)

    def _flight_film(self) -> Film:
        order, playback = self._order, self._scouted_flight()
        history, setup, divergence = playback.history, playback.setup, playback.playhead.divergence
        highlights = find_highlights(history, setup.catalogue, order.seat, self._cut.bookmarks)
        words = [setup.title, setup.briefing, *setup.debriefing.values(), *history.texts]
        words += [it.text for it in setup.objectives] + [it.caption for it in highlights]
        if notice := TextRenderer().notice("".join(words)):
            self._watcher.warn(notice)
        passages, titles = [self._passage()], None
        if order.highlights_s is not None:
            ticks = range(ceil(self._start), ceil(self._end))
            reel = edit_reel(highlights, ticks, order.highlights_s, order.speed)
            closing = closing_card(setup, history, order.seat, ticks.stop)
            titles = Titles(reel, opening_card(setup), closing)
            passages, highlights = list(reel.passages), list(reel.highlights)
        diverged_tick = divergence and divergence.tick
        shoot = partial(FlightFootage, self._recording, order, self._cut, titles, diverged_tick)
        return Film(setup.title, TICK_RATE, passages, shoot, chapters(highlights, passages))

    def _scouted_flight(self) -> Playback:
        order, playback = self._order, Playback(self._recording, budget_bytes=KEYFRAME_BYTES)
        choose_camera(order.camera, playback, self._cut, follow=order.follow, seat=order.seat)
        self._scout(playback.playhead)
        if (gap := playback.history.first_gap_tick) is not None and gap < self._end:
            self._watcher.warn(f"{self._recording.name}: at {clock(gap, TICK_RATE)}, {GAP_NOTICE}")
        if order.follow is not None:
            events = playback.history.events(0, playback.history.ticks)
            if order.follow <= 0 or order.follow not in events["thing"]:
                raise ReplayError(
                    f"--follow {order.follow}: there is no such thing by the end of the range;"
                    " a22 events lists the ids"
                )
        return playback

    def _scout(self, playhead: Playhead) -> None:
        """Goes a second past the range, since digests are compared only that often."""
        goal = ceil(self._end) + self._recording.header.tick_rate
        while playhead.tick < min(goal, playhead.length):
            if self._watcher.cancelled():
                raise CancelledError
            playhead.seek(min(goal, playhead.tick + _SCOUTING_TICKS))
        if playhead.divergence:
            self._doubt(f"{playhead.divergence}; from there on it is not the flight as flown")
        if playhead.failure and playhead.length < self._end:
            if playhead.length <= self._start:
                raise ReplayError(f"{self._recording.name}: {playhead.failure}")
            self._end = playhead.length
            self._doubt(f"{playhead.failure}; exporting what came before")

    def _doubt(self, message: str) -> None:
        self.faithful = False
        self._watcher.warn(f"{self._recording.name}: {message}")

    def _cut_in_use(self) -> Cut:
        """Its ramps and marks count only when it works the camera. Its bookmarks always do."""
        order = self._order
        if order.game is not None or order.suffix in DATA_SUFFIXES:
            return Cut()
        unchosen = order.camera is None and order.follow is None and order.highlights_s is None
        wanted = order.camera == "cut" or unchosen
        try:
            cut = order.cut or load_cut(order.recording)
        except ReplayError as error:
            if wanted:
                raise
            self._watcher.warn(f"ignoring the cut: {error}")
            return Cut()
        return cut if wanted and cut.keys else Cut(bookmarks=cut.bookmarks)

    def _range(self) -> tuple[float, float]:
        order, recording = self._order, self._recording
        rate, start, end = recording.header.tick_rate, 0.0, float(recording.ticks)
        if order.from_s is None and order.to_s is None:
            start, end = self._cut.in_tick or start, self._cut.out_tick or end
        start = start if order.from_s is None else round(order.from_s * rate, 6)
        end = end if order.to_s is None else round(order.to_s * rate, 6)
        if order.suffix == ".png" and round(start) <= recording.ticks:  # A length is shown rounded.
            return min(start, recording.ticks), min(start, recording.ticks)
        if start >= min(end, recording.ticks):
            raise ReplayError(_nothing_in(recording, start))
        return start, min(end, recording.ticks)

    def _passage(self) -> Passage:
        cut, speed = self._cut, self._order.speed
        ramps = (
            range(cut.keys[0].tick, min(cut.keys[-1].tick, self._recording.ticks))
            if cut.keys
            else range(0)
        )
        pace = Pace(lambda time: speed * cut.speed_at(time), ramps)
        if self._order.suffix != ".png":
            return Passage(self._start, self._end, pace)
        frame_ticks = float(self._recording.header.tick_rate / self._order.spec.fps)
        return Passage(self._start, pace.game_time(pace.film_time(self._start) + frame_ticks), pace)


def _nothing_in(recording: Recording, start: float) -> str:
    rate = recording.header.tick_rate
    return (
        f"{recording.name}: nothing to export from {clock(round(start), rate)};"
        f" it ends at {clock(recording.ticks, rate)}"
    )
