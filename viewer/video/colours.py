"""Turns drawn pixels into the frames that an encoder takes."""

from collections.abc import Iterable
from enum import Enum, auto
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np
from av import VideoFormat, VideoFrame
from av.filter import Graph
from av.filter.context import FilterContext
from av.video.reformatter import (
    ColorPrimaries,
    ColorRange,
    Colorspace,
    ColorTrc,
    VideoReformatter,
)

from viewer.gfx import compiled
from viewer.source.protocol import Size
from viewer.video.plan import Pixels


class Layout(Enum):
    """How a picture lies in memory: as it was drawn, or as the three planes of yuv420p."""

    BGRA = auto()
    YUV = auto()

    def bytes(self, size: Size) -> int:
        return prod(self._shape(size))

    def allocate(self, size: Size) -> Pixels:
        """numpy asks for huge pages, which are quicker to draw on than a bytearray's."""
        return np.zeros(self.bytes(size), np.uint8)

    def view(self, buffer: Any, size: Size) -> Pixels:
        return np.frombuffer(buffer, np.uint8).reshape(self._shape(size))

    def _shape(self, size: Size) -> tuple[int, ...]:
        width, height = size
        return (height, width, 4) if self is Layout.BGRA else (3 * height // 2, width)


class PlaneConverter:
    """Converts from `Layout.BGRA` to `Layout.YUV`, whose sides must be even."""

    def __init__(self) -> None:
        self._convert = TrueColourConverter("yuv420p")

    def __call__(self, planes: Pixels, pixels: Pixels) -> None:
        if compiled.brushes:
            compiled.brushes.yuv(planes, pixels.view(np.uint32)[..., 0])
        else:
            planes[:] = self._convert(pixels).to_ndarray()


def frame_of_planes(planes: Pixels) -> VideoFrame:
    """It shares their memory, which an encoder copies as it takes the frame."""
    frame = VideoFrame.from_numpy_buffer(planes, "yuv420p")
    frame.colorspace, frame.color_range = Colorspace.ITU709, ColorRange.MPEG
    frame.color_primaries, frame.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    return frame


class TrueColourConverter:
    """Converts to RGB, or to limited-range BT.709 YUV, which is what players assume."""

    def __init__(self, pixel_format: str) -> None:
        self._format = pixel_format
        self._reformatter = VideoReformatter()

    def __call__(self, pixels: Pixels) -> VideoFrame:
        drawn = VideoFrame.from_numpy_buffer(pixels, "bgra")
        if self._format == "rgb24":
            return self._reformatter.reformat(drawn, format=self._format)
        return self._reformatter.reformat(
            drawn,
            format=self._format,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            dst_color_trc=ColorTrc.BT709,
            dst_color_primaries=ColorPrimaries.BT709,
            interpolation="AREA",
            threads=1,
        )


class GifConverter:
    """Converts to the 256 colours that best suit some sample frames.

    One palette and an ordered dither stop a GIF from shimmering, and let it be streamed to disk.
    """

    def __init__(self, size: Size, samples: Iterable[Pixels]) -> None:
        analysis = Graph()
        analysis.link_nodes(
            _input(analysis, size), analysis.add("palettegen"), analysis.add("buffersink")
        )
        analysis.configure()
        for number, pixels in enumerate(samples):
            analysis.vpush(_numbered(pixels, number))
        analysis.vpush(None)
        palette = analysis.vpull()

        self._graph = graph = Graph()
        self._pictures = _input(graph, size)
        palettes = graph.add_buffer(
            width=16, height=16, format=palette.format, time_base=Fraction(1)
        )
        mapping = graph.add("paletteuse", "dither=bayer:bayer_scale=4")
        self._pictures.link_to(mapping, 0, 0)
        palettes.link_to(mapping, 0, 1)
        mapping.link_to(graph.add("buffersink"))
        graph.configure()
        palette.pts = self._count = 0
        palettes.push(palette)
        palettes.push(None)

    def __call__(self, pixels: Pixels) -> VideoFrame:
        self._pictures.push(_numbered(pixels, self._count))
        self._count += 1
        return self._graph.vpull()


def _input(graph: Graph, size: Size) -> FilterContext:
    return graph.add_buffer(
        width=size[0], height=size[1], format=VideoFormat("bgra"), time_base=Fraction(1)
    )


def _numbered(pixels: Pixels, number: int) -> VideoFrame:
    opaque = pixels.copy()  # A filter may keep the array, and the original is reused.
    opaque[..., 3] = 255
    frame = VideoFrame.from_numpy_buffer(opaque, "bgra")
    frame.pts, frame.time_base = number, Fraction(1)
    return frame
