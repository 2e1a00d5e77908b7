"""Peak memory, of a process that has done nothing else."""

import re
import resource
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.bench._table import in_fresh_process


def peak_mb(work: Callable[[], object]) -> float:
    """`work` must pickle. If it starts processes, this is the peak of the largest."""
    return in_fresh_process(partial(_peak_bytes, work)) / 1e6


def _peak_bytes(work: Callable[[], object]) -> int:
    work()
    own, children = (
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    if sys.platform != "linux":
        return max(own, children)
    # Linux starts a process's `ru_maxrss` at its parent's, and counts in KiB.
    [own_kib] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return 1024 * max(int(own_kib), children)
