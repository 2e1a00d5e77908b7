"""Record, verify and scrub any pygame program, with no change to its code. See docs/capture.md."""

from replay.capture.comparison import diff
from replay.capture.cues import MUSIC, Cue
from replay.capture.inputs import HeldInput
from replay.capture.live import CaptureResult, branch, record
from replay.capture.log import CaptureEnding, CaptureLog, is_capture, open_capture
from replay.capture.pictures import Frame
from replay.capture.player import CapturePlayer
from replay.capture.program import Program
from replay.capture.verification import assert_replays, debug, verify
from replay.capture.writer import recover

__all__ = [
    "MUSIC",
    "CaptureEnding",
    "CaptureLog",
    "CapturePlayer",
    "CaptureResult",
    "Cue",
    "Frame",
    "HeldInput",
    "Program",
    "assert_replays",
    "branch",
    "debug",
    "diff",
    "is_capture",
    "open_capture",
    "record",
    "recover",
    "verify",
]
