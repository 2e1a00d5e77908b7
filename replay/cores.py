"""How many processes are worth starting, and work on files spread over them."""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import TypeVar

from replay.errors import ReplayError
from replay.interrupts import ignore_interrupts

T = TypeVar("T")


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_in_workers(
    work: Callable[[Path], T], files: Sequence[Path], workers: int
) -> Generator[T, None, None]:
    """The results in order. Closing the generator early ends the workers."""
    # Slow to import, and one file has no use for them.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    context = get_context("spawn" if "pygame" in sys.modules else None)  # Its mixer has a thread.
    # Ctrl-C is for this process alone, which then ends the workers.
    with ProcessPoolExecutor(workers, context, initializer=ignore_interrupts) as pool:
        results = [pool.submit(work, file) for file in files]
        try:
            for file, result in zip(files, results, strict=True):
                if isinstance(result.exception(), BrokenProcessPool):
                    raise ReplayError(f"the game's process died at or after {file}")
                yield result.result()
        finally:
            if not all(result.done() for result in results):
                for worker in active_children():
                    worker.terminate()
