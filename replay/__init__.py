"""Record a deterministic game as its commands; then seek, verify, diff and branch it.

See docs/toolkit.md for a guide, and docs/format.md for the bytes.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from replay.errors import ReplayError, UnsupportedError
from replay.format.header import Header, Parent
from replay.game import Game
from replay.recording import Recording, open_recording
from replay.times import clock

__all__ = [
    "Difference",
    "Divergence",
    "Failure",
    "Field",
    "Game",
    "Header",
    "Parent",
    "PlainGame",
    "Playhead",
    "Recorder",
    "Recording",
    "ReplayError",
    "SyncError",
    "UnsupportedError",
    "Verdict",
    "clock",
    "diff",
    "open_recording",
    "recover",
    "sync_test",
    "verify",
    "write_trace",
]

if TYPE_CHECKING:
    from replay.difference import Difference, diff
    from replay.plain import PlainGame
    from replay.playhead import Playhead
    from replay.recorder import Recorder
    from replay.recovery import recover
    from replay.run import Divergence, Failure
    from replay.states import Field
    from replay.sync import SyncError, sync_test
    from replay.traces import write_trace
    from replay.verdict import Verdict, verify
else:
    # What simulates is loaded on first use, so that merely listing recordings starts quickly.
    _LOADED_LATE = {
        "difference": ("Difference", "diff"),
        "plain": ("PlainGame",),
        "playhead": ("Playhead",),
        "recorder": ("Recorder",),
        "recovery": ("recover",),
        "run": ("Divergence", "Failure"),
        "states": ("Field",),
        "sync": ("SyncError", "sync_test"),
        "traces": ("write_trace",),
        "verdict": ("Verdict", "verify"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LOADED_LATE.items():
            if name in names:
                return getattr(import_module(f"replay.{module}"), name)
        raise AttributeError(f"module 'replay' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
