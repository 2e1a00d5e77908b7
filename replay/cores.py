"""How many processes are worth starting."""

import os
import sys


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
