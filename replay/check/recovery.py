"""Makes a finished recording of the good part of a damaged one."""

from pathlib import Path

from replay.check.verdict import Verdict, verdict_of
from replay.files import writing
from replay.format.header import End
from replay.game import Game
from replay.play.runner import Runner
from replay.record.buffer import Packer, RecordingBuffer, copy_ticks, with_summary
from replay.recording import Recording, StrPath, as_recording


def recover(
    recording: Recording | StrPath, game: Game, path: StrPath, *, overwrite: bool = False
) -> Verdict:
    """Write the good part to a new file, and return what `verify` will say of that.

    The digests are copied, so a flight that diverges here is saved whole but not made to pass.
    """
    source = as_recording(recording)
    with writing(Path(path), overwrite) as file:
        # The path makes an error name the source.
        buffer = RecordingBuffer(source.header, source.path)
        copy_ticks(source, buffer, source.ticks, source.check_at)
        run = Runner(buffer, game)
        run.advance(buffer.ticks)
        if source.end is not None:
            buffer.finish(source.end)
        elif run.divergence or run.failure:
            buffer.finish(End(buffer.ticks, (), {}))
        else:
            end = End(buffer.ticks, tuple(game.digests()), {})
            buffer.finish(with_summary(end, game, buffer.header))
        file.write(Packer(buffer).whole())
    return verdict_of(run)
