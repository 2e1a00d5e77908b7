"""Saves and restores what is drawn on the surfaces and masks in a game's state."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import zstandard


class SurfaceSnapshot(NamedTuple):
    surface: Any
    style: tuple[Any, ...]
    packed: bytes


class MaskSnapshot(NamedTuple):
    mask: Any
    bits: Any


class PixelTracker:
    """Most of a game's pictures never change, so saved states share one snapshot of each.

    The tracker remembers the pixels of each as they last were, which makes a change quick to see.
    """

    def __init__(self) -> None:
        self._surfaces: dict[int, tuple[SurfaceSnapshot, bytes]] = {}
        self._masks: dict[int, MaskSnapshot] = {}
        self._changing: set[int] = set()

    def save(self, assets: Iterable[Any]) -> list[SurfaceSnapshot | MaskSnapshot]:
        surfaces, masks = {}, {}
        for asset in assets:
            if type(asset).__name__ == "Mask":
                masks[id(asset)] = self._save_mask(asset)
            elif type(asset).__name__ == "Surface":
                with suppress(RuntimeError):  # pygame's error for a display that has closed.
                    for surface in (asset, asset.get_abs_parent()):
                        if id(surface) not in surfaces:
                            surfaces[id(surface)] = self._save_surface(surface)
        self._surfaces, self._masks = surfaces, masks
        self._changing &= {*surfaces, *masks}
        return [*(snapshot for snapshot, _ in surfaces.values()), *masks.values()]

    def restore(self, snapshot: SurfaceSnapshot | MaskSnapshot) -> None:
        """Put the pixels back in place, so that every reference to the picture sees them."""
        if isinstance(snapshot, MaskSnapshot):
            if not _same_bits(*snapshot):
                self._changing.add(id(snapshot.mask))
                snapshot.mask.clear()
                snapshot.mask.draw(snapshot.bits, (0, 0))
            return
        surface = snapshot.surface
        with suppress(RuntimeError):
            last, pixels = self._surfaces.get(id(surface), (None, b""))
            if last is None or last.packed is not snapshot.packed:
                pixels = zstandard.decompress(snapshot.packed)
            if _paint(surface, snapshot.style, pixels):
                self._changing.add(id(surface))
            self._surfaces[id(surface)] = snapshot, pixels

    def copies(self, snapshots: Sequence[SurfaceSnapshot | MaskSnapshot]) -> dict[int, Any]:
        """For a second game: its own copy of each picture that this one draws on, by id."""
        copies = {}
        for snapshot in snapshots:
            if id(snapshot[0]) not in self._changing:
                continue
            if isinstance(snapshot, MaskSnapshot):
                copies[id(snapshot.mask)] = snapshot.bits.copy()
            elif snapshot.surface is not sys.modules["pygame.display"].get_surface():
                copy = copies[id(snapshot.surface)] = snapshot.surface.copy()
                _paint(copy, snapshot.style, zstandard.decompress(snapshot.packed))
        for part, style, _ in (each for each in snapshots if isinstance(each, SurfaceSnapshot)):
            if part.get_parent() and (whole := copies.get(id(part.get_abs_parent()))):
                copies[id(part)] = whole.subsurface(part.get_abs_offset(), part.get_size())
                _paint(copies[id(part)], style, b"")
        return copies

    def changing_bytes(self) -> int:
        """What the pictures that change add to each saved state."""
        surfaces = (last for last, _ in self._surfaces.values())
        sizes = {id(last.surface): len(last.packed) for last in surfaces}
        for key, last in self._masks.items():
            sizes[key] = last.bits.get_size()[0] * last.bits.get_size()[1] // 8
        return sum(sizes.get(key, 0) for key in self._changing)

    def _save_mask(self, mask: Any) -> MaskSnapshot:
        if last := self._masks.get(id(mask)):
            if _same_bits(*last):
                return last
            self._changing.add(id(mask))
        return MaskSnapshot(mask, mask.copy())

    def _save_surface(self, surface: Any) -> tuple[SurfaceSnapshot, bytes]:
        style, buffer = _style(surface), _buffer(surface)
        if known := self._surfaces.get(id(surface)):
            last, pixels = known
            if last.style == style and _same_pixels(pixels, buffer):
                return known
            self._changing.add(id(surface))
        pixels = bytes(buffer)
        return SurfaceSnapshot(surface, style, zstandard.compress(pixels, 1)), pixels


def _buffer(surface: Any) -> memoryview:
    """A subsurface has no pixels of its own: they are saved with its parent."""
    empty = surface.get_parent() or 0 in surface.get_size()
    return memoryview(bytearray() if empty else surface.get_buffer())


def _style(surface: Any) -> tuple[Any, ...]:
    palette = surface.get_palette() if surface.get_bitsize() == 8 else None
    return surface.get_alpha(), surface.get_colorkey(), surface.get_clip(), palette


def _paint(surface: Any, style: tuple[Any, ...], pixels: bytes) -> bool:
    """Returns whether that changed the surface."""
    setters = surface.set_alpha, surface.set_colorkey, surface.set_clip, surface.set_palette
    changed = False
    for setter, wanted, present in zip(setters, style, _style(surface), strict=True):
        if wanted != present:
            setter(wanted)
            changed = True
    buffer = _buffer(surface)
    if len(buffer) == len(pixels) and not _same_pixels(pixels, buffer):  # A window can be resized.
        buffer[:] = pixels
        changed = True
    return changed


def _same_pixels(pixels: bytes, buffer: memoryview) -> bool:
    return len(pixels) == len(buffer) and pixels.startswith(buffer)  # `==` goes byte by byte.


def _same_bits(a: Any, b: Any) -> bool:
    return bool(a.count() == b.count() == a.overlap_area(b, (0, 0)))
