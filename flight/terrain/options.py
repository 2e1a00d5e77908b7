"""The choices in reading a height file. Commands import these without loading any decoder."""

from enum import StrEnum

DEFAULT_MAX_HEIGHT_M = 400.0


class ColourChannel(StrEnum):
    RED = "r"
    GREEN = "g"
    BLUE = "b"


class Encoding(StrEnum):
    """How a web map's tile spreads one height over red, green and blue."""

    TERRAIN_RGB = "terrain-rgb"
    TERRARIUM = "terrarium"
