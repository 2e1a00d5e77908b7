"""A small grid of a height image, which lets the 3D view show the land beside the flight line.

It is no part of the rules. docs/format.md gives its bytes.
"""

from dataclasses import dataclass

from flight.terrain.landscape import Heights


@dataclass(frozen=True, eq=False)
class Relief:
    """Rows run from the image's top, and span the map from end to end.

    `aspect` is the image's height over its width. `line` is where the flight line crosses it,
    from 0 at the top to 1 at the bottom.
    """

    heights_m: Heights
    aspect: float
    line: float
