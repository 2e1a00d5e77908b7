"""Turns drawn pixels into the frames that an encoder takes."""

from collections.abc import Iterable
from fractions import Fraction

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

from viewer.source.protocol import Size
from viewer.video.plan import Pixels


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
