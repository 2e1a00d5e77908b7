"""The ground: a line of equally spaced heights, in blocks that saved states share."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from sim.fields import Fields, digest_of, pack
from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from sim.trig import PI, clamp, cos, length

SPACING_M: Final = 2.0
BLOCK_SHIFT: Final = 7
BLOCK_POINTS: Final = 128
BLOCK_M: Final = 256.0

# A block knows the highest point of each short stretch of itself.
_STRETCHES_SHIFT: Final = 4
_STRETCHES: Final = 16
_STRETCH_POINTS: Final = 8
_STRETCH_M: Final = 16.0

# What a sweep returns for a path that stays clear: more than any fraction of it.
CLEAR: Final = 2.0


@final
class Block:
    """BLOCK_POINTS heights and burn marks (0 or 1), then the first of the next block again.

    A block never changes, so `digest()` is a sound key for a cache. The last may be short.
    """

    def __init__(self, heights: list[float], burnt: bytes) -> None:
        self.heights: Final = heights
        self.burnt: Final = burnt
        self.tops: Final = [
            _highest(heights, first, first + _STRETCH_POINTS + 1)
            for first in range(0, len(heights), _STRETCH_POINTS)
        ]
        self.top = _highest(self.tops, 0, len(self.tops))
        self._digest = b""

    def digest(self) -> bytes:
        if not self._digest:
            self._digest = digest_of(pack(self.heights) + self.burnt)
        return self._digest


@final
class Terrain:
    """Point n stands at x = n * SPACING_M. Past either end the ground runs on level.

    A terrain never changes: reshaping returns a new one that shares the untouched blocks.
    """

    def __init__(self, blocks: list[Block], points: i64) -> None:
        self.blocks: Final = blocks
        self.points = points
        self.length_m = float(points - 1) * SPACING_M
        self._digest = b""

    def point(self, index: i64) -> float:
        return self.blocks[index >> BLOCK_SHIFT].heights[index & (BLOCK_POINTS - 1)]

    def is_burnt(self, index: i64) -> bool:
        return self.blocks[index >> BLOCK_SHIFT].burnt[index & (BLOCK_POINTS - 1)] != 0

    def segment(self, x: float) -> i64:
        """The point at the left end of the segment under `x`."""
        return int(clamp(x, 0.0, self.length_m - SPACING_M) / SPACING_M)

    def height(self, x: float) -> float:
        place = (0.0 if x < 0.0 else self.length_m if x > self.length_m else x) / SPACING_M
        whole = int(place)
        index: i64 = whole
        heights = self.blocks[index >> BLOCK_SHIFT].heights
        offset = index & (BLOCK_POINTS - 1)
        left, share = heights[offset], place - float(whole)
        return left if share == 0.0 else left + (heights[offset + 1] - left) * share

    def surface(self, x: float) -> float:
        """The ground or the sea, whichever is on top: whatever lies below sea level is flooded."""
        return max(self.height(x), 0.0)

    def covers(self, x: float, y: float) -> bool:
        """Whether a place is under the ground or the sea."""
        return y < 0.0 or self.buries(x, y)

    def buries(self, x: float, y: float) -> bool:
        """Whether a place is under the ground."""
        number: i64 = int(clamp(x, 0.0, self.length_m) / BLOCK_M)
        return y < self.blocks[number].top and y < self.height(x)

    def lies_below(self, y: float, left_x: float, right_x: float) -> bool:
        """A quick test that errs toward no: is all the ground between two places below `y`?"""
        first: i64 = int(clamp(left_x, 0.0, self.length_m) / _STRETCH_M)
        last: i64 = int(clamp(right_x, 0.0, self.length_m) / _STRETCH_M)
        for number in range(first, last + 1):
            block = self.blocks[number >> _STRETCHES_SHIFT]
            if y < block.top and y < block.tops[number & (_STRETCHES - 1)]:
                return False
        return True

    def normal(self, x: float) -> tuple[float, float]:
        """The unit vector out of the segment under `x`, from the heights as they are now."""
        index = self.segment(x)
        rise = self.point(index + 1) - self.point(index)
        span = length(SPACING_M, rise)
        return -rise / span, SPACING_M / span

    def sweep(self, x0: float, y0: float, x1: float, y1: float) -> float:
        """The fraction of a straight move at which it first goes below the ground, or CLEAR."""
        if self.lies_below(min(y0, y1), min(x0, x1), max(x0, x1)):
            return CLEAR
        return self._walk(x0, y0, x1, y1)

    def _walk(self, x0: float, y0: float, x1: float, y1: float) -> float:
        """Every point on the way is tried, so nothing is fast enough to pass through a peak."""
        first, last = self._point_before(x0), self._point_before(x1)
        done, above = 0.0, y0 - self.height(x0)
        if above < 0.0:
            return 0.0
        while True:
            if first == last:
                reached, gap = 1.0, y1 - self.height(x1)
            else:
                corner = first + 1 if last > first else first
                first += 1 if last > first else -1
                reached = (float(corner) * SPACING_M - x0) / (x1 - x0)
                gap = y0 + (y1 - y0) * reached - self.point(corner)
            if gap < 0.0:
                return done + (reached - done) * above / (above - gap)
            if reached >= 1.0:
                return CLEAR
            done, above = reached, gap

    def _point_before(self, x: float) -> i64:
        """The last point that is not east of `x`, or -1, so that the map's ends are corners too."""
        if x < 0.0:
            return -1
        return int(min(x, self.length_m) / SPACING_M)

    def cratered(self, x: float, radius_m: float, half_displacement_m: float) -> Terrain:
        """Burnt within the radius, and moved by a raised cosine that reaches zero at the rim."""
        first: i64 = max(0, math.ceil((x - radius_m) / SPACING_M))
        last: i64 = min(self.points - 1, i64(math.floor((x + radius_m) / SPACING_M)))
        scale = PI / max(radius_m, 0.001)
        heights: list[float] = []
        for index in range(first, last + 1):
            distance = abs(float(index) * SPACING_M - x)
            heights.append(self.point(index) + half_displacement_m * (cos(distance * scale) + 1.0))
        return self.reshaped(first, heights, True)

    def reshaped(self, first: i64, heights: list[float], burnt: bool) -> Terrain:
        """With new heights from point `first` on, each marked as burnt or as clean."""
        if not heights:
            return self
        end = first + len(heights)
        blocks = self.blocks.copy()
        for number in range(max(first - 1, 0) >> BLOCK_SHIFT, ((end - 1) >> BLOCK_SHIFT) + 1):
            old = blocks[number]
            start: i64 = number << BLOCK_SHIFT
            low, high = max(first, start) - start, min(end, start + len(old.heights)) - start
            points = old.heights.copy()
            for offset in range(low, high):
                height = heights[start + offset - first]
                points[offset] = clamp(height, LOWEST_GROUND_M, HIGHEST_GROUND_M)
            marks = (b"\1" if burnt else b"\0") * (high - low)
            blocks[number] = Block(points, old.burnt[:low] + marks + old.burnt[high:])
        return Terrain(blocks, self.points)

    def fields(self, out: Fields) -> None:
        for index in range(self.points):
            outer = out.enter("point", index)
            out.real("height", self.point(index))
            out.flag("burnt", self.is_burnt(index))
            out.prefix = outer

    def digest(self) -> bytes:
        if not self._digest:
            self._digest = digest_of(b"".join([block.digest() for block in self.blocks]))
        return self._digest


def _highest(heights: list[float], first: i64, end: i64) -> float:
    top = LOWEST_GROUND_M
    for index in range(first, min(end, i64(len(heights)))):
        top = max(top, heights[index])
    return top


def terrain_from(heights: list[float]) -> Terrain:
    """Unburnt ground with these heights, of which there must be at least two."""
    runs = [heights[at : at + BLOCK_POINTS + 1] for at in range(0, len(heights), BLOCK_POINTS)]
    return Terrain([Block(run, bytes(len(run))) for run in runs], len(heights))
