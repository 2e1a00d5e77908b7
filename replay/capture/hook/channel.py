"""Messages between the toolkit and the hook: one JSON array a line, over a pair of descriptors."""

from __future__ import annotations

import json
import os
from _thread import RLock
from collections import deque
from contextlib import suppress
from typing import Any

_READ_BYTES = 1 << 16

to_json = json.JSONEncoder(separators=(",", ":")).encode


class Channel:
    """Nothing is buffered on the way out, so a crash loses no message."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reading = reading
        self._writing = writing
        self._lines: deque[bytes] = deque()
        self._partial: list[bytes] = []
        self._lock = RLock()

    def send(self, *message: object) -> None:
        data = (to_json(message) + "\n").encode()
        with self._lock:
            while data:
                data = data[os.write(self._writing, data) :]

    def receive(self) -> list[Any] | None:
        """Wait for the next message. None means that the other side has gone."""
        while not self._lines:
            try:
                data = os.read(self._reading, _READ_BYTES)
            except OSError:
                return None
            if not data:
                return None
            *whole, rest = data.split(b"\n")
            if whole:
                whole[0] = b"".join([*self._partial, whole[0]])
                self._partial.clear()
                self._lines.extend(whole)
            self._partial.append(rest)
        message: list[Any] = json.loads(self._lines.popleft())
        return message

    def close(self) -> None:
        for descriptor in {self._reading, self._writing} - {-1}:
            with suppress(OSError):
                os.close(descriptor)
        self._reading = self._writing = -1
