"""One flight of a reel: where its action lies, where to cut it, its launch and its ending."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from flight.files.cut import MIN_SPEED
from flight.reports.highlights import Highlight, HighlightKind
from sim.units import TICK_RATE
from viewer.film.film import Clip
from viewer.film.reel_clips import is_directed

DISSOLVE_S = 0.4
MIN_ENDING_S = 2.0
MIN_JUMP_TICKS = 90  # A shorter jump looks like a glitch, so the video plays through it.

_ENDING_LEAD = 0.4  # This share of the ending comes before the landing.
_RESULTS_S = 2.4  # The card needs this long to be read, so it may come before the landing.
_CLEARANCE_TICKS = 2 * TICK_RATE  # Other clips keep this far from the launch and the landing.
_MIN_SHOT_TICKS = TICK_RATE  # Less of a shot than this, at either end of a clip, is a flash.


@dataclass(frozen=True)
class ReelFlight:
    """Every clip of this flight is a copy of `whole`, and lies within it.

    `shot_starts` are the ticks on which the director changes shot, in order.
    """

    whole: Clip
    title: str
    highlights: Sequence[Highlight]
    shot_starts: Sequence[int] = ()

    @property
    def action(self) -> list[Highlight]:
        deck = HighlightKind.LAUNCH, HighlightKind.LANDING
        return [it for it in self.highlights if it.kind not in deck]

    def span(self, highlight: Highlight, padding: float) -> tuple[float, float]:
        """The ticks that show a highlight, less any scrap of another shot at either end."""
        span, dissolve = highlight.span(padding), round(DISSOLVE_S * TICK_RATE)
        start, end = span.start, span.stop
        starts = self.shot_starts if is_directed(highlight) else ()
        for tick in starts[bisect_right(starts, start) : bisect_right(starts, end + dissolve)]:
            if tick < min(span.start + _MIN_SHOT_TICKS, highlight.tick - _MIN_SHOT_TICKS // 2):
                start = tick
            if tick > max(span.stop - _MIN_SHOT_TICKS, highlight.last_tick + _MIN_SHOT_TICKS):
                return start, tick - dissolve  # Under a dissolve, a clip plays on past its end.
        return start, end


def _deck_events(flight: ReelFlight, kind: HighlightKind) -> list[Highlight]:
    whole = flight.whole
    return [
        it for it in flight.highlights if it.kind is kind and whole.start <= it.tick < whole.end
    ]


def _last_landing(flight: ReelFlight) -> Highlight | None:
    """A landing that is followed by more fighting does not end the flight."""
    last_kill = max(
        (it.tick for it in flight.highlights if it.kills and it.tick < flight.whole.end), default=0
    )
    landings = [it for it in _deck_events(flight, HighlightKind.LANDING) if it.tick > last_kill]
    return landings[-1] if landings else None


def action_bounds(flight: ReelFlight, ending: Sequence[Clip]) -> tuple[float, float]:
    """From the launch to the ending, widened to take in any bookmark, kill or objective."""
    start, end = flight.whole.start, flight.whole.end
    ticks = [
        it.tick
        for it in flight.action
        if (it.kills or it.named or it.decisive) and start <= it.tick < end
    ]
    launches, landing = _deck_events(flight, HighlightKind.LAUNCH), _last_landing(flight)
    first = launches[0].tick + _CLEARANCE_TICKS if launches else start
    last = landing.tick - _CLEARANCE_TICKS if landing else end
    last = min([last, *(clip.start for clip in ending)])
    first = max(start, min([first, *(tick - _CLEARANCE_TICKS for tick in ticks)]))
    last = min(end, max([last, *(tick + _CLEARANCE_TICKS for tick in ticks)]))
    return (first, last) if last - first >= MIN_JUMP_TICKS else (start, end)


def launch_clips(flight: ReelFlight, seconds: float) -> list[Clip]:
    whole, ticks = flight.whole, int(seconds * flight.whole.speed * TICK_RATE)
    for launch in _deck_events(flight, HighlightKind.LAUNCH)[:1]:
        start = max(whole.start, launch.tick - ticks // 6)
        end = min(whole.end, start + max(ticks, 1))
        return [replace(whole, start=start, end=end, chapter=launch.caption)]
    return []


def ending_clip(flight: ReelFlight, seconds: float) -> Clip:
    """The landing, or else the last moments, with the results over it."""
    whole, ticks = flight.whole, max(int(seconds * flight.whole.speed * TICK_RATE), 1)
    landing = _last_landing(flight)
    start = landing.tick - round(_ENDING_LEAD * ticks) if landing else whole.end - ticks
    start = max(start, whole.start)
    clip = replace(whole, start=start, end=start + ticks, results_at=start, chapter="Results")
    if landing is None:
        return clip
    latest = max(start, clip.end - round(_RESULTS_S * whole.speed * TICK_RATE))
    return replace(clip, results_at=min(landing.tick, latest), chapter=landing.caption)


def ending_after(flight: ReelFlight, ending: Clip, before: Clip) -> Clip:
    """The ending, moved so that it neither repeats the clip before nor skips a moment after it."""
    landed = _last_landing(flight) is not None
    near_tick = ending.start - (0 if landed else MIN_JUMP_TICKS)
    if before.recording == ending.recording and before.end >= near_tick:
        # It holds the flight's last frame only if the results could not be read otherwise.
        start = before.end
        end = max(flight.whole.end, start + MIN_ENDING_S * ending.speed * TICK_RATE)
        end = min(end, start + ending.end - ending.start)
        results_at = max(start, ending.results_at or 0) if landed else start
        ending = replace(ending, start=start, end=end, results_at=results_at)
    return ending if landed else _in_one_shot(flight, ending)


def _in_one_shot(flight: ReelFlight, ending: Clip) -> Clip:
    """A cut under the card would distract, so the longest shot is slowed to take all its time."""
    cuts = [tick for tick in flight.shot_starts if ending.start < tick < ending.end]
    start, end = max(pairwise([ending.start, *cuts, ending.end]), key=lambda it: it[1] - it[0])
    speed = ending.speed * (end - start) / (ending.end - ending.start)
    speed = max(round(speed, 3), MIN_SPEED) if cuts else ending.speed
    return replace(ending, start=start, end=end, speed=speed, results_at=start)
