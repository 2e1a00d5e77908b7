"""The one cache for everything that is drawn once and used many times."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from pygame import Surface

Texture = TypeVar("Texture")

DEFAULT_BUDGET_BYTES = 256 * 1024 * 1024

# What an entry costs beside its pixels, so that a flood of tiny ones is bounded too.
_ENTRY_BYTES = 256

_MAX_SKIPS = 6
_LARGE_BYTES = 40_000


@dataclass(slots=True)
class _CachedTexture:
    texture: Any
    size_bytes: int
    max_skips: int  # How many times eviction passes over it after its last use.
    skips: int


class Textures:
    """Keeps textures within a budget of bytes. The oldest goes first, unless it is still in use.

    A key must name everything that its texture depends on, and nobody may draw on a texture
    once it is made. Then a picture is the same whatever the cache happens to hold.
    """

    def __init__(self, budget_bytes: int = DEFAULT_BUDGET_BYTES) -> None:
        self.budget_bytes = budget_bytes
        self.used_bytes = 0
        self._entries: OrderedDict[Hashable, _CachedTexture] = OrderedDict()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable, make: Callable[[], Texture]) -> Texture:
        """The texture under `key`, made now if need be. `make` may itself use the cache.

        A texture is a surface, a numpy array, anything with `nbytes`, or a tuple or list of them.
        """
        entry = self._entries.get(key)
        if entry is not None:
            entry.skips = entry.max_skips + 1  # Moving it to the end would hash its key again.
            kept: Texture = entry.texture
            return kept
        return self._keep(key, make(), _MAX_SKIPS)

    def cached(self, make: Callable[..., Texture], *arguments: Hashable) -> Texture:
        """`make(*arguments)`, for a function that depends on nothing else."""
        return self.get((make, arguments), lambda: make(*arguments))

    def get_each(
        self, family: Hashable, numbers: Iterable[int], make: Callable[[int], Texture]
    ) -> list[Texture]:
        """For textures that come by the hundred and are quick to make. Large ones go first."""
        textures = []
        for number in numbers:
            if entry := self._entries.get((family, number)):
                entry.skips = entry.max_skips + 1
                textures.append(entry.texture)
            else:
                texture = make(number)
                max_skips = _MAX_SKIPS if _bytes_of(texture) < _LARGE_BYTES else 0
                textures.append(self._keep((family, number), texture, max_skips))
        return textures

    def clear(self) -> None:
        self._entries.clear()
        self.used_bytes = 0

    def _keep(self, key: Hashable, texture: Texture, max_skips: int) -> Texture:
        size_bytes = _ENTRY_BYTES + _bytes_of(texture)
        if size_bytes <= self.budget_bytes:
            self._make_room(size_bytes)
            self._entries[key] = _CachedTexture(texture, size_bytes, max_skips, max_skips)
            self.used_bytes += size_bytes
        return texture

    def _make_room(self, size_bytes: int) -> None:
        while self.used_bytes + size_bytes > self.budget_bytes:
            key, entry = self._entries.popitem(last=False)
            if entry.skips:
                entry.skips -= 1
                self._entries[key] = entry
            else:
                self.used_bytes -= entry.size_bytes


def _bytes_of(texture: object) -> int:
    if isinstance(texture, Surface):
        return texture.get_pitch() * texture.get_height()
    if isinstance(texture, tuple | list):
        return sum(_bytes_of(part) for part in texture)
    return getattr(texture, "nbytes", 0)
