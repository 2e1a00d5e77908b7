"""What a game told its mixer, which is enough to mix its sound again."""

from pathlib import Path
from typing import Literal, NamedTuple

from replay.capture.hook.music import MUSIC

__all__ = ["MUSIC", "Cue"]


class Cue(NamedTuple):
    """One order to one channel, which plays one thing at a time. Music is the channel `MUSIC`.

    `time_s` is on the clock of the frames, and so negative before the first.

    | action | meaning |
    |---|---|
    | `play` | Start `file` at `start_s`, cutting off what played and what was queued. It plays |
    |        | `loops` more times (-1: for ever), for `limit_ms` at most, fading in for `fade_ms`. |
    | `queue` | Play `file` when the channel falls silent by itself: at once, if it is silent. |
    | `stop` | Fade out for `fade_ms`, and stop. |
    | `pause`, `unpause` | Hold, and go on. |
    | `seek` | Jump to `start_s`. |
    | `volume` | Go on at `volume`, which is the whole gain of the left and the right side. |

    `file` is a wave file, or the music's own. It lasts as long as the player is open.
    """

    tick: int
    time_s: float
    channel: int
    action: Literal["play", "queue", "stop", "pause", "unpause", "seek", "volume"]
    file: Path | None = None
    volume: tuple[float, float] = (1.0, 1.0)
    loops: int = 0
    start_s: float = 0.0
    fade_ms: int = 0
    limit_ms: int | None = None
