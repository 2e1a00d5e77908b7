"""The colours by which sides are known, in the picture and in everything laid over it.

Blue is cool and pale, red is warm and dark, so the two differ in value as well as in hue.
"""

Colour = tuple[int, int, int]

# Indexed by side: blue, red, neutral.
SIDE_COLOURS: tuple[Colour, ...] = ((96, 190, 255), (255, 104, 56), (232, 224, 200))

# The outline that keeps a marker readable against any sky.
INK: Colour = (14, 18, 28)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
        round(start[2] + (end[2] - start[2]) * share),
    )
