"""The brushes of `brushes/*.c`, if they were compiled. Their callers can all do without them."""

from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from pygame import BufferProxy, Rect

from viewer.gfx.maths import Array


class Brushes(Protocol):
    """Surfaces are passed as `get_view()`. Arrays have two axes, and items of 32 bits."""

    def bands(self, pixels: BufferProxy, left: int, edges: Array, words: Array, /) -> None: ...

    def rock(
        self,
        pixels: BufferProxy,
        texels: Array,
        rows: Array,
        pairs: Array,
        edge: Array,
        tints: BufferProxy,
        sharing: int,
        /,
    ) -> None: ...

    def strokes(
        self, pixels: BufferProxy, strokes: Array, words: Array, max_pixels: int, /
    ) -> None: ...

    def stamps(
        self, pixels: BufferProxy, clip: Rect, textures: tuple[BufferProxy, ...], stamps: Array, /
    ) -> None: ...

    def scaled(
        self, pixels: BufferProxy, clip: Rect, texture: BufferProxy, /, *x_y_wide_tall: float
    ) -> None: ...

    def turned(
        self,
        pixels: BufferProxy,
        clip: Rect,
        texture: BufferProxy,
        to_pixels: tuple[float, ...],
        margin: int,
        /,
    ) -> None: ...

    def yuv(self, planes: Array, pixels: Array, /) -> None:
        """The planes are bytes, of any shape."""


# It stands outside `viewer`, so that a checkout finds the installed one.
brushes = cast(Brushes, import_module("a22_brushes")) if find_spec("a22_brushes") else None
