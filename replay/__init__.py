"""Record a deterministic game as its commands; then seek, verify, diff and branch it.

See docs/toolkit.md for a guide, and docs/format.md for the bytes.
"""

from replay.difference import Difference, diff
from replay.errors import ReplayError, UnsupportedError
from replay.format.header import Header, Parent
from replay.game import Game
from replay.playhead import Playhead
from replay.recorder import Recorder
from replay.recording import Recording, open_recording
from replay.recovery import recover
from replay.run import Divergence, Failure
from replay.states import Field
from replay.times import clock
from replay.traces import write_trace
from replay.verdict import Verdict, verify

__all__ = [
    "Difference",
    "Divergence",
    "Failure",
    "Field",
    "Game",
    "Header",
    "Parent",
    "Playhead",
    "Recorder",
    "Recording",
    "ReplayError",
    "UnsupportedError",
    "Verdict",
    "clock",
    "diff",
    "open_recording",
    "recover",
    "verify",
    "write_trace",
]
