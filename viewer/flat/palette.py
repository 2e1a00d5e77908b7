"""The colours by which sides are known, in the picture and in everything laid over it.

Blue is cool and pale, red is warm and dark, so the two differ in value as well as in hue.
"""

from pygame import Color

Colour = tuple[int, int, int]

# Indexed by side: blue, red, neutral.
SIDE_COLOURS: tuple[Colour, ...] = ((96, 190, 255), (255, 104, 56), (232, 224, 200))

# The outline that keeps a marker readable against any sky.
INK: Colour = (14, 18, 28)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue, _ = Color(start).lerp(end, share)
    return red, green, blue
