"""Affine maps of the plane, as plain tuples so that they can be part of a cache key."""

from math import cos, sin

# (a, b, c, d, e, f) takes (x, y) to (a x + b y + c, d x + e y + f).
Matrix = tuple[float, float, float, float, float, float]

# The least x and y, then the greatest.
Box = tuple[float, float, float, float]

IDENTITY: Matrix = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)


def placed(x: float, y: float, wide: float = 1.0, tall: float = 1.0, angle: float = 0.0) -> Matrix:
    """Stretches, then turns anticlockwise, then moves to (x, y)."""
    along, across = cos(angle), sin(angle)
    return (along * wide, -across * tall, x, across * wide, along * tall, y)


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    """`inner` first, then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return (
        a * g + b * j,
        a * h + b * k,
        a * i + b * m + c,
        d * g + e * j,
        d * h + e * k,
        d * i + e * m + f,
    )


def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    area = a * e - b * d
    a, b, d, e = e / area, -b / area, -d / area, a / area
    return (a, b, -a * c - b * f, d, e, -d * c - e * f)


def apply(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return a * x + b * y + c, d * x + e * y + f


def bounds(matrix: Matrix, box: Box) -> Box:
    """The upright box round the image of `box`."""
    a, b, c, d, e, f = matrix
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    half_x, half_y = box[2] - x, box[3] - y
    x, y = a * x + b * y + c, d * x + e * y + f
    half_x, half_y = abs(a) * half_x + abs(b) * half_y, abs(d) * half_x + abs(e) * half_y
    return x - half_x, y - half_y, x + half_x, y + half_y


def union(boxes: list[Box]) -> Box:
    left, bottom, right, top = zip(*boxes, strict=True)
    return min(left), min(bottom), max(right), max(top)


def overlap(first: Box, second: Box) -> Box:
    """Inside out if the two do not meet."""
    left, bottom, right, top = zip(first, second, strict=True)
    return max(left), max(bottom), min(right), min(top)
