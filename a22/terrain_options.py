"""The options of the commands that take a height file."""

from typing import TYPE_CHECKING, Annotated

import typer

from a22.output import warn
from flight.missions.mission import Mission
from flight.missions.terrain_fitting import relief_of, with_heights
from flight.terrain.options import DEFAULT_MAX_HEIGHT_M, ColourChannel, Encoding
from replay import ReplayError

if TYPE_CHECKING:
    from flight.terrain.images import HeightImage

_MAX_FULL_SCALE_M = 100_000

TerrainImage = Annotated[
    str | None,
    typer.Option("--terrain", metavar="IMAGE", help="Fly over the middle row of a height image."),
]
MaxHeight = Annotated[
    float | None,
    typer.Option(
        metavar="M",
        show_default=f"{DEFAULT_MAX_HEIGHT_M:g}",
        help="The height of the image's full scale, in metres.",
    ),
]
TileEncoding = Annotated[
    Encoding | None,
    typer.Option(case_sensitive=False, help="How a map tile's colours hold its heights."),
]


def read_image(
    image: str,
    max_height_m: float | None,
    encoding: Encoding | None,
    row: int | None = None,
    channel: ColourChannel = ColourChannel.RED,
) -> "HeightImage":
    from flight.terrain.image_library import find_image
    from flight.terrain.images import read_height_image  # Most flights need no image.

    if max_height_m is not None and not 0 < max_height_m <= _MAX_FULL_SCALE_M:
        raise ReplayError(f"--max-height must be more than 0 and at most {_MAX_FULL_SCALE_M}")
    picture = read_height_image(find_image(image), channel, encoding)
    picture.line(row)  # A missing row is refused before anything is said about the file.
    if picture.notice:
        warn(picture.notice)
    if picture.fractional and max_height_m is None:
        warn(f"{image}: its heights are all from 0 to 1 m, so it is flat; --max-height scales them")
    return picture


def with_terrain(
    mission: Mission, image: str | None, max_height_m: float | None, encoding: Encoding | None
) -> Mission:
    if image is None:
        if encoding or max_height_m is not None:
            raise ReplayError(f"{'--encoding' if encoding else '--max-height'} needs --terrain")
        return mission
    picture = read_image(image, max_height_m, encoding)
    line, relief = picture.line(None, max_height_m), relief_of(picture, None, max_height_m)
    return with_heights(mission, line, lambda notice: warn(f"{image}: {notice}"), relief)
