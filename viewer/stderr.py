"""Keeps the system's libraries from printing about devices that are merely absent."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def stderr_muted() -> Iterator[None]:
    """ALSA writes eight lines when there is no sound card, and Wayland one with no session."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as void:
            stderr = os.dup(2)
            undo.callback(os.close, stderr)
            undo.callback(os.dup2, stderr, 2)
            os.dup2(void.fileno(), 2)
        yield
