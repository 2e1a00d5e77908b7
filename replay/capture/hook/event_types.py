"""Event types as the log spells them.

SDL's types keep their numbers. pygame's own, `USEREVENT` among them, are renumbered from one
version to the next, so they go by name, and a capture outlives an upgrade.
"""

from __future__ import annotations

from typing import Any

_FIRST_OF_PYGAME = 0x8000
_FAMILIES = "ACTIVEEVENT", "MIDI", "VIDEO", "WINDOW"
_USER = "USEREVENT+"


class EventTypes:
    def __init__(self, pygame: Any) -> None:
        self._first_user: int = pygame.USEREVENT
        self._numbers: dict[str, int] = {
            name: number
            for name, number in vars(pygame.constants).items()
            if name.startswith(_FAMILIES) and _FIRST_OF_PYGAME <= number < self._first_user
        }
        self._names = {number: name for name, number in self._numbers.items()}

    def encode(self, kind: int) -> int | str:
        if kind >= self._first_user:
            return f"{_USER}{kind - self._first_user}"
        return self._names.get(kind, kind)

    def decode(self, kind: int | str) -> int:
        """A name that this pygame lacks becomes `NOEVENT`."""
        if isinstance(kind, int):
            return kind
        if kind.startswith(_USER):
            return self._first_user + int(kind[len(_USER) :])
        return self._numbers.get(kind, 0)
