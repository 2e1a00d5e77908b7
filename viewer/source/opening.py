"""Opens the recording of another game, whichever way it was made."""

from replay import Recording
from replay.capture import CapturePlayer, Program
from replay.loading import load_game
from viewer.source.capture import CaptureSource
from viewer.source.game import GameSource
from viewer.source.pictures import PictureSource
from viewer.source.threaded_capture import ThreadedCaptureSource

GameChoice = str | Program  # A `module:Class` on the explicit API, or a captured program.

_EXPORT_CHECKPOINT_BYTES = 160 << 20


def open_to_watch(recording: Recording, game: GameChoice) -> PictureSource:
    if isinstance(game, str):
        return GameSource(recording, load_game(game)())
    return ThreadedCaptureSource(CapturePlayer(recording, game))


def open_to_export(
    recording: Recording, game: GameChoice, subframes: int, keyframe_bytes: int
) -> PictureSource:
    if isinstance(game, str):
        return GameSource(recording, load_game(game)(), subframes, budget_bytes=keyframe_bytes)
    player = CapturePlayer(recording, game, budget_bytes=_EXPORT_CHECKPOINT_BYTES)
    return CaptureSource(player, subframes)
