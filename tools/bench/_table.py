"""What a benchmark reports, and how it times things."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Row:
    """One measure, with a value from each repeat. A target is `at_least` or `at_most`."""

    measure: str
    values: Sequence[float]
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.median < self.at_least
        return too_low or (self.at_most is not None and self.median > self.at_most)


def rows_of(benchmark: str) -> list[Row]:
    """Runs it in a fresh process, so that no other benchmark has fragmented its heap."""
    return in_fresh_process(partial(_measure, benchmark))


def in_fresh_process(work: Callable[[], Result]) -> Result:
    """`work` and its result must pickle."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()


def _measure(benchmark: str) -> list[Row]:
    return list(import_module(f"tools.bench.{benchmark}").measure())


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def interpreted(module: str, *arguments: str) -> float:
    """What a module prints when it is run in the checkout, where the rules are plain source."""
    command, checkout = [sys.executable, "-m", module, *arguments], Path(__file__).parents[2]
    return float(subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.PIPE).stdout)
