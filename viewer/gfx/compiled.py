"""The brushes of `brushes/*.c`, if they were compiled. Their callers can all do without them."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol, cast

from numpy.typing import NDArray

# `viewer.picture` reaches this module, so it may not import pygame for the names of these.
Pixels = object  # What a surface's `get_view` returns.
Clip = Iterable[int]


class Brushes(Protocol):
    """Unless it is said otherwise, arrays have two axes and items of 32 bits."""

    def bands(
        self, pixels: Pixels, left: int, edges: NDArray[Any], words: NDArray[Any], /
    ) -> None: ...

    def rock(
        self,
        pixels: Pixels,
        texels: NDArray[Any],
        rows: NDArray[Any],
        pairs: NDArray[Any],
        edge: NDArray[Any],
        tints: Pixels,
        sharing: int,
        /,
    ) -> None: ...

    def strokes(
        self, pixels: Pixels, strokes: NDArray[Any], words: NDArray[Any], max_pixels: int, /
    ) -> None: ...

    def stamps(
        self, pixels: Pixels, clip: Clip, textures: tuple[Pixels, ...], stamps: NDArray[Any], /
    ) -> None: ...

    def scaled(
        self, pixels: Pixels, clip: Clip, texture: Pixels, /, *x_y_wide_tall: float
    ) -> None: ...

    def turned(
        self,
        pixels: Pixels,
        clip: Clip,
        texture: Pixels,
        to_pixels: tuple[float, ...],
        margin: int,
        /,
    ) -> None: ...

    def yuv(self, planes: NDArray[Any], pixels: NDArray[Any], /) -> None:
        """The planes are bytes, of any shape."""

    def interpolated(
        self,
        values: NDArray[Any],
        x: NDArray[Any],
        table: NDArray[Any],
        rows: int,
        first: float,
        step: float,
        /,
    ) -> None:
        """Here and in `noise`, arrays are contiguous and of any shape, and x has 64 bits."""

    def noise(
        self, values: NDArray[Any], x: NDArray[Any], levels: NDArray[Any], first: int, /
    ) -> None: ...


# It stands outside `viewer`, so that a checkout finds the installed one.
brushes = cast(Brushes, import_module("a22_brushes")) if find_spec("a22_brushes") else None
