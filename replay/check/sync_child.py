"""The child process of a sync test. It writes a state trace while its clocks jump."""

import sys
import time
from collections.abc import Callable
from itertools import count

from replay.check.traces import write_trace
from replay.loading import load_game

_JUMP_NS = 1_370_000_001


def _jumping(clock_ns: Callable[[], int], in_seconds: bool) -> Callable[[], float]:
    """A clock that jumps at each reading, so that even a count of whole seconds shows."""
    jumps = count(_JUMP_NS, _JUMP_NS)

    def read() -> float:
        now_ns = clock_ns() + next(jumps)
        return now_ns / 1e9 if in_seconds else now_ns

    return read


def main(game: str, recording: str, trace: str) -> None:
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        clock_ns = getattr(time, f"{name}_ns")
        setattr(time, name, _jumping(clock_ns, in_seconds=True))
        setattr(time, f"{name}_ns", _jumping(clock_ns, in_seconds=False))
    write_trace(recording, load_game(game)(), trace, overwrite=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
