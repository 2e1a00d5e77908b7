"""The `--terrain` option of the commands that fly."""

from typing import Annotated

import typer

from a22.output import warn
from flight.missions import Mission

TerrainImage = Annotated[
    str | None,
    typer.Option("--terrain", metavar="IMAGE", help="Fly over the middle row of a height image."),
]


def with_terrain(mission: Mission, image: str | None) -> Mission:
    if image is None:
        return mission
    # The decoders are slow to import, and most flights need none.
    from flight.heights.fitting import on_new_ground
    from flight.heights.images import read_height_image
    from flight.heights.shelf import find_image

    picture = read_height_image(find_image(image))
    if picture.notice:
        warn(picture.notice)
    return on_new_ground(mission, picture.line(), lambda notice: warn(f"{image}: {notice}"))
