"""Verifies that a recording plays here as it did when it was made."""

from dataclasses import dataclass
from typing import Literal

from replay.digests import combine
from replay.errors import ReplayError, reason
from replay.game import Game, require_instance
from replay.play.runner import Divergence, Runner
from replay.recording import Recording, StrPath, as_recording

Status = Literal["ok", "diverged", "failed", "incomplete", "unreadable"]


@dataclass(frozen=True)
class Verdict:
    """`ticks` were simulated, and `digest` is of the state that they led to.

    `message` says what is wrong, and is empty for `ok`. It names the file if that is unreadable.
    """

    status: Status
    ticks: int = 0
    digest: str | None = None
    message: str = ""
    divergence: Divergence | None = None

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def __bool__(self) -> bool:
        """This makes `assert verify(...)` fail for a bad recording."""
        return self.ok


def verify(recording: Recording | StrPath, game: Game) -> Verdict:
    """Simulate a whole recording, checking every digest. A bad file is a verdict, not an error."""
    require_instance(game)
    try:
        run = Runner(as_recording(recording), game)
    except ReplayError as error:
        return Verdict("unreadable", message=str(error))
    except Exception as error:
        return Verdict("failed", message=f"the game failed to start: {reason(error)}")
    return verdict_of(run)


def verdict_of(run: Runner) -> Verdict:
    """Play a runner to the end of its recording, and return the verdict."""
    recording, game = run.recording, run.game
    run.advance(recording.ticks)
    digest, failure = None, run.failure and str(run.failure)
    if not failure:
        try:
            digest = combine(game.digests())
        except Exception as error:
            failure = f"the game failed to digest its final state: {reason(error)}"
    if run.divergence:
        return Verdict("diverged", run.tick, digest, str(run.divergence), run.divergence)
    if failure:
        return Verdict("failed", run.tick, None, failure)
    if not recording.complete:
        return Verdict("incomplete", run.tick, digest, recording.problem or "still being recorded")
    return Verdict("ok", run.tick, digest)
