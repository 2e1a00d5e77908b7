from typing import Annotated

import typer

from a22.output import say
from a22.terrain_options import MaxHeight, TileEncoding, read_image
from flight.terrain.options import ColourChannel


def run(
    image: Annotated[
        str, typer.Argument(metavar="IMAGE", help="A picture, an elevation grid or a shipped name.")
    ],
    row: Annotated[
        int | None,
        typer.Option(metavar="N", show_default="the middle one", help="From 0, at the top."),
    ] = None,
    max_height: MaxHeight = None,
    channel: Annotated[
        ColourChannel, typer.Option(case_sensitive=False, help="The colour component to read.")
    ] = ColourChannel.RED,
    encoding: TileEncoding = None,
) -> None:
    """Print the heights along one row of an image, in metres, one pixel a line.

    A picture (PNG, BMP, TGA, JPEG, WebP, PGM, TIFF, .r16, .raw) is scaled to --max-height. An
    elevation grid (GeoTIFF, signed or floating-point TIFF, .asc, .hgt, .r32, .npy) is in metres.

    Example: a22 terrain valley.png --row 40 --max-height 500
    """
    for height_m in read_image(image, max_height, encoding, row, channel).line(row, max_height):
        say(f"{height_m:z.3f}")
