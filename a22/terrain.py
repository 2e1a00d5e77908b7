from typing import Annotated

import typer

from a22.output import say, warn
from flight.heights.images import USUAL_MAX_HEIGHT_M, Channel, read_height_image
from flight.heights.shelf import find_image
from replay import ReplayError

_TALLEST_M = 100_000


def run(
    image: Annotated[
        str,
        typer.Argument(
            metavar="IMAGE", help="A PNG, BMP, TGA, JPEG, TIFF or .npy file, or a shipped name."
        ),
    ],
    row: Annotated[
        int | None,
        typer.Option(metavar="N", show_default="the middle one", help="From 0, at the top."),
    ] = None,
    max_height: Annotated[
        float, typer.Option(metavar="M", help="The height of full scale, in metres.")
    ] = USUAL_MAX_HEIGHT_M,
    channel: Annotated[
        Channel, typer.Option(case_sensitive=False, help="The colour component to read.")
    ] = Channel.RED,
) -> None:
    """Print the heights along one row of an image, in metres, one pixel a line.

    An elevation grid (signed or floating-point TIFF, or .npy) is in metres as it stands.

    Example: a22 terrain valley.png --row 40 --max-height 500
    """
    if not 0 < max_height <= _TALLEST_M:
        raise ReplayError(f"--max-height must be more than 0 and at most {_TALLEST_M}")
    picture = read_height_image(find_image(image), channel)
    line = picture.line(row, max_height)
    if picture.notice:
        warn(picture.notice)
    for height_m in line:
        say(f"{height_m:z.3f}")
