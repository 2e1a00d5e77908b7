"""Makes a finished recording of the good part of a damaged one."""

from pathlib import Path

from replay.check.verdict import Verdict, judge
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
        tape = RecordingBuffer(source.header, source.path)  # So that an error names the source.
        copy_ticks(source, tape, source.ticks, source.check_at)
        run = Runner(tape, game)
        run.advance(tape.ticks)
        if source.end is not None:
            tape.finish(source.end)
        elif run.divergence or run.failure:
            tape.finish(End(tape.ticks, (), {}))
        else:
            end = End(tape.ticks, tuple(game.digests()), {})
            tape.finish(with_summary(end, game, tape.header))
        file.write(Packer(tape).whole())
    return judge(run)
