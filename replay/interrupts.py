"""The signals that a terminal sends to every process of a program when the user interrupts it."""

import signal
import sys

if sys.platform == "win32":
    INTERRUPTS = (signal.SIGINT, signal.SIGBREAK)  # Ctrl-C and Ctrl-Break.
else:
    INTERRUPTS = (signal.SIGINT,)


def ignore_interrupts() -> None:
    """For a child process whose parent decides when it stops."""
    for interrupt in INTERRUPTS:
        signal.signal(interrupt, signal.SIG_IGN)
