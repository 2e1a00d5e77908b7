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
    "pack",
    "recover",
    "sync_test",
    "unpack",
    "verify",
    "write_trace",
]

if TYPE_CHECKING:
    from replay.check.difference import Difference, diff
    from replay.check.recovery import recover
    from replay.check.states import Field
    from replay.check.sync import SyncError, sync_test
    from replay.check.traces import write_trace
    from replay.check.verdict import Verdict, verify
    from replay.games.packing import pack, unpack
    from replay.games.plain import PlainGame
    from replay.play.playhead import Playhead
    from replay.play.runner import Divergence, Failure
    from replay.record.recorder import Recorder
else:
    # Modules that simulate are loaded on first use, so that listing recordings starts quickly.
    _LOADED_LATE = {
        "check.difference": ("Difference", "diff"),
        "games.packing": ("pack", "unpack"),
        "games.plain": ("PlainGame",),
        "play.playhead": ("Playhead",),
        "record.recorder": ("Recorder",),
        "check.recovery": ("recover",),
        "play.runner": ("Divergence", "Failure"),
        "check.states": ("Field",),
        "check.sync": ("SyncError", "sync_test"),
        "check.traces": ("write_trace",),
        "check.verdict": ("Verdict", "verify"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LOADED_LATE.items():
            if name in names:
                return getattr(import_module(f"replay.{module}"), name)
        raise AttributeError(f"module 'replay' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
