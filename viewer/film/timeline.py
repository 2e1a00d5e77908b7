"""Where each clip of a film begins, and which clips show at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from sim.units import TICK_RATE
from viewer.film.film import Clip, ClipTransition

_DIGITS = 6  # Without rounding, tick 30 could be 30.000000000000004 and be drawn from tick 31.


class FilmTimeline:
    """Film time is in ticks on screen, and begins at `start`."""

    def __init__(
        self, clips: Sequence[Clip], start: float = 0.0, tick_rate: int = TICK_RATE
    ) -> None:
        self.clips, self.tick_rate = clips, tick_rate
        # This has one entry more than there are clips: the last is the end of the film.
        self.starts = [*accumulate((clip.length for clip in clips), initial=start)]
        self.start, self.end = start, self.starts[-1]

    def index_at(self, time: float) -> int:
        """The first and last clips extend past the ends of the film, which must not be empty."""
        return bisect_right(self.starts, time + 10**-_DIGITS, 1, len(self.clips)) - 1

    def clip_time(self, index: int, time: float) -> float:
        """The tick of its recording that a clip shows at a film time."""
        return round(self.clips[index].time_at(time - self.starts[index]), _DIGITS)

    def film_time(self, index: int, clip_time: float) -> float:
        return self.starts[index] + self.clips[index].offset_of(clip_time)

    def dissolve_ticks(self, index: int) -> float:
        """For this long after a clip begins, the one before plays on under it."""
        if (
            not 0 < index < len(self.clips)
            or self.clips[index].transition != ClipTransition.DISSOLVE
        ):
            return 0.0
        return min(self.clips[index].transition_s * self.tick_rate, self.clips[index].length)

    def fade_ticks(self, index: int) -> float:
        """A fade takes this long on each side of a clip's start."""
        if index >= len(self.clips) or self.clips[index].transition != ClipTransition.FADE:
            return 0.0
        return self.clips[index].transition_s * self.tick_rate / 2
