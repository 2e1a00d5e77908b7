"""The one cache for everything that is drawn once and used many times."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
from pygame import Surface

Texture = TypeVar("Texture")

DEFAULT_BUDGET_BYTES = 256 * 1024 * 1024

# What an entry costs beside its pixels, so that a flood of tiny ones is bounded too.
_ENTRY_BYTES = 256


class Textures:
    """Keeps the most recently used textures within a budget of bytes.

    A key must name everything that its texture depends on, and nobody may draw on a texture
    once it is made. Then a picture is the same whatever the cache happens to hold.
    """

    def __init__(self, budget_bytes: int = DEFAULT_BUDGET_BYTES) -> None:
        self.budget_bytes = budget_bytes
        self.used_bytes = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable, make: Callable[[], Texture]) -> Texture:
        """The texture under `key`, made now if need be. `make` may itself use the cache.

        A texture is a surface, a numpy array, anything with `nbytes`, or a tuple or list of them.
        """
        entry = self._entries.get(key)
        if entry is not None:
            self._entries.move_to_end(key)
            kept: Texture = entry[0]
            return kept
        texture = make()
        size_bytes = _ENTRY_BYTES + _bytes_of(texture)
        if size_bytes <= self.budget_bytes:
            self._entries[key] = (texture, size_bytes)
            self.used_bytes += size_bytes
            while self.used_bytes > self.budget_bytes:
                self.used_bytes -= self._entries.popitem(last=False)[1][1]
        return texture

    def clear(self) -> None:
        self._entries.clear()
        self.used_bytes = 0


def _bytes_of(texture: object) -> int:
    if isinstance(texture, Surface):
        return texture.get_pitch() * texture.get_height()
    if isinstance(texture, np.ndarray):
        return texture.nbytes
    if isinstance(texture, tuple | list):
        return sum(_bytes_of(part) for part in texture)
    return getattr(texture, "nbytes", 0)
