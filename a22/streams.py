"""Standard output and error that may be closed, full or without a reader."""

import errno
import io
import os
import sys
from typing import TextIO

from replay.errors import reason


class OutputError(Exception):
    """Standard output cannot be written to.

    It is not an OSError, which would be blamed on a file.
    """

    def __init__(self, error: OSError) -> None:
        cause = "it is closed" if error.errno == errno.EBADF else reason(error)
        super().__init__(f"cannot write to standard output: {cause}")
        # Windows reports a pipe with no reader as an invalid argument.
        self.reader_left = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )


class _GuardedStream:
    """After a failure it discards everything. If it is `essential`, each write raises too."""

    def __init__(self, stream: TextIO, essential: bool) -> None:
        self._stream, self._essential = stream, essential
        self._error: OutputError | None = None

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if self._error:  # Typer tries an empty write first, and swallows what that raises.
            raise self._error
        try:
            self._stream.write(text)
        except OSError as error:
            self._discard_output(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._discard_output(error)

    def _discard_output(self, error: OSError) -> None:
        # What is still buffered would fail again as Python exits, and change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        if self._essential:
            self._error = OutputError(error)
            raise self._error from error


def guard_streams() -> None:
    """Makes a failed write to stdout end the command, and one to stderr be ignored."""
    # In this order, each closed stream gets its own descriptor back. Otherwise the next file
    # opened would get it, and a library's message could land in a recording.
    sys.stdin = sys.stdin or _null_stream(os.O_RDONLY, "r")
    stdout = sys.stdout or _null_stream(os.O_RDONLY, "w")  # Read-only, so that writing still fails.
    stderr = sys.stderr or _null_stream(os.O_WRONLY, "w")
    for stream in (stdout, stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.stdout = _GuardedStream(stdout, essential=True)
    sys.stderr = _GuardedStream(stderr, essential=False)


def _null_stream(flags: int, mode: str) -> io.TextIOWrapper:
    descriptor = os.open(os.devnull, flags)
    os.set_inheritable(descriptor, True)
    return io.TextIOWrapper(io.FileIO(descriptor, mode, closefd=False), "utf-8", write_through=True)
