"""The replay that comes before an export's first frame."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from sim.units import TICK_RATE
from viewer.camera.director.incidents import MAX_FLIGHT_TICKS
from viewer.camera.director.shots import planned_from
from viewer.film.film import Clip
from viewer.sound.bank import make_sounds
from viewer.source.protocol import Seekable
from viewer.video.writer import CancelledError, ExportListener

# No picture, gauge or sound looks further back than this.
LOOKBACK_TICKS = 60 * TICK_RATE

_EARLY_TICKS = 2 * TICK_RATE  # A camera asks for the shots a little before its own time.
_STRIDE_TICKS = 600


def first_tick_seen(clip: Clip) -> int:
    """How much of the history a clip depends on. Its keys must be resolved."""
    follows = clip.follow is not None or any(key.follow is not None for key in clip.cut.keys)
    # A thing that is followed may have stood still, or been gone, for any length of time.
    if follows or clip.results_at is not None:
        return 0
    shots_from = planned_from(clip.start - _EARLY_TICKS) - MAX_FLIGHT_TICKS
    return max(0, min(shots_from, int(clip.start) - _EARLY_TICKS - LOOKBACK_TICKS))


@contextmanager
def making_sounds() -> Iterator[None]:
    """A replay uses one core, so another makes the sounds that the first frame would wait for."""
    done = Event()
    maker = Thread(target=make_sounds, args=(lambda: not done.is_set(),), name="sounds")
    maker.start()
    try:
        yield
    finally:
        done.set()
        maker.join()


def replay_to(playhead: Seekable, goal: int, tick_rate: int, listener: ExportListener) -> None:
    """Reports its progress, and raises CancelledError as soon as it is asked to stop."""
    while playhead.tick < (goal := min(goal, playhead.length)):
        listener.replaying(playhead.tick / tick_rate, goal / tick_rate)
        if listener.cancelled():
            raise CancelledError
        playhead.seek(min(goal, playhead.tick + _STRIDE_TICKS))
