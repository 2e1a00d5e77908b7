"""The ground: a line of equally spaced heights, in blocks that saved states share."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from sim.fields import Fields, digest_of
from sim.intrinsics import REAL_BYTES, as_float, floor_within, put_real, real_at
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

# From whole metres to the number of a point, a stretch and a block.
_SPACING_M_SHIFT: Final = 1
_STRETCH_M_SHIFT: Final = 4
_BLOCK_M_SHIFT: Final = 8

# What a sweep returns for a path that stays clear: more than any fraction of it.
CLEAR: Final = 2.0


@final
class Block:
    """BLOCK_POINTS heights and burn marks (0 or 1), then the first of the next block again.

    A block never changes, so `digest()` is a sound key for a cache. The last may be short.
    """

    def __init__(self, packed: bytes, burnt: bytes) -> None:
        self.packed: Final = packed  # The heights, as little-endian doubles.
        self.burnt: Final = burnt
        points: i64 = len(burnt)
        tops = [
            _highest(packed, first, min(first + _STRETCH_POINTS + 1, points))
            for first in range(0, points, _STRETCH_POINTS)
        ]
        self._tops: Final = _pack(tops)
        self.top = _highest(self._tops, 0, len(tops))
        self._digest = b""

    @property
    def heights(self) -> list[float]:
        return [real_at(self.packed, offset) for offset in range(i64(len(self.burnt)))]

    def height(self, offset: i64, share: float) -> float:
        """That share of the way from one of its points to the next."""
        left = real_at(self.packed, offset)
        return left if share == 0.0 else left + (real_at(self.packed, offset + 1) - left) * share

    def top_of(self, stretch: i64) -> float:
        return real_at(self._tops, stretch)

    def digest(self) -> bytes:
        if len(self._digest) == 0:
            self._digest = digest_of(self.packed + self.burnt)
        return self._digest


@final
class Terrain:
    """Point n stands at x = n * SPACING_M. Past either end the ground runs on level.

    A terrain never changes: reshaping returns a new one that shares the untouched blocks.
    """

    def __init__(self, blocks: list[Block], tops: bytes, points: i64) -> None:
        self.blocks: Final = blocks
        self._tops: Final = tops  # Each block's, packed.
        self.points = points
        self.length_m = float(points - 1) * SPACING_M
        self.changed_from_x = 0.0  # Outside these, it is the terrain that it was made from.
        self.changed_to_x = self.length_m
        self._digest = b""

    def point(self, index: i64) -> float:
        return real_at(self.blocks[index >> BLOCK_SHIFT].packed, index & (BLOCK_POINTS - 1))

    def is_burnt(self, index: i64) -> bool:
        return self.blocks[index >> BLOCK_SHIFT].burnt[index & (BLOCK_POINTS - 1)] != 0

    def segment(self, x: float) -> i64:
        """The point at the left end of the segment under `x`."""
        return floor_within(x, self.length_m - SPACING_M) >> _SPACING_M_SHIFT

    def height(self, x: float) -> float:
        index = floor_within(x, self.length_m) >> _SPACING_M_SHIFT
        if not 0.0 < x < self.length_m:
            return self.point(index)
        block, share = self.blocks[index >> BLOCK_SHIFT], x / SPACING_M - as_float(index)
        return block.height(index & (BLOCK_POINTS - 1), share)

    def surface(self, x: float) -> float:
        """The ground or the sea, whichever is on top: whatever lies below sea level is flooded."""
        return max(self.height(x), 0.0)

    def covers(self, x: float, y: float) -> bool:
        """Whether a place is under the ground or the sea."""
        return y < 0.0 or self.buries(x, y)

    def buries(self, x: float, y: float) -> bool:
        """Whether a place is under the ground."""
        number = floor_within(x, self.length_m) >> _BLOCK_M_SHIFT
        return y < real_at(self._tops, number) and y < self.height(x)

    def lies_below(self, y: float, left_x: float, right_x: float) -> bool:
        """A quick test that errs toward no: is all the ground between two places below `y`?"""
        first = floor_within(left_x, self.length_m) >> _STRETCH_M_SHIFT
        last = floor_within(right_x, self.length_m) >> _STRETCH_M_SHIFT
        number = first >> _STRETCHES_SHIFT
        if number == last >> _STRETCHES_SHIFT and y >= real_at(self._tops, number):
            return True
        return self._stretches_lie_below(y, first, last)

    def _stretches_lie_below(self, y: float, first: i64, last: i64) -> bool:
        for number in range(first, last + 1):
            if y < self.blocks[number >> _STRETCHES_SHIFT].top_of(number & (_STRETCHES - 1)):
                return False
        return True

    def ceiling(self, left_x: float, right_x: float) -> float:
        """A height that no ground between two places is above, though it may be far too high."""
        first = floor_within(left_x, self.length_m) >> _BLOCK_M_SHIFT
        last = floor_within(right_x, self.length_m) >> _BLOCK_M_SHIFT
        return _highest(self._tops, first, last + 1)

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
                reached = (as_float(corner) * SPACING_M - x0) / (x1 - x0)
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
        return floor_within(x, self.length_m) >> _SPACING_M_SHIFT

    def cratered(self, x: float, radius_m: float, half_displacement_m: float) -> Terrain:
        """Burnt within the radius, and moved by a raised cosine that reaches zero at the rim."""
        first: i64 = max(0, math.ceil((x - radius_m) / SPACING_M))
        last: i64 = min(self.points - 1, i64(math.floor((x + radius_m) / SPACING_M)))
        scale = PI / max(radius_m, 0.001)
        heights: list[float] = []
        for index in range(first, last + 1):
            distance = abs(as_float(index) * SPACING_M - x)
            heights.append(self.point(index) + half_displacement_m * (cos(distance * scale) + 1.0))
        return self.reshaped(first, heights, True)

    def reshaped(self, first: i64, heights: list[float], burnt: bool) -> Terrain:
        """With new heights from point `first` on, each marked as burnt or as clean."""
        if not heights:
            return self
        end = first + len(heights)
        blocks, tops = self.blocks.copy(), bytearray(self._tops)
        for number in range(max(first - 1, 0) >> BLOCK_SHIFT, ((end - 1) >> BLOCK_SHIFT) + 1):
            old = blocks[number]
            start: i64 = number << BLOCK_SHIFT
            low, high = max(first, start) - start, min(end, start + len(old.burnt)) - start
            packed = bytearray(old.packed)
            for offset in range(low, high):
                height = heights[start + offset - first]
                put_real(packed, offset, clamp(height, LOWEST_GROUND_M, HIGHEST_GROUND_M))
            marks = (b"\1" if burnt else b"\0") * (high - low)
            blocks[number] = Block(bytes(packed), old.burnt[:low] + marks + old.burnt[high:])
            put_real(tops, number, blocks[number].top)
        terrain = Terrain(blocks, bytes(tops), self.points)
        terrain.changed_from_x = as_float(first - 1) * SPACING_M
        terrain.changed_to_x = as_float(end) * SPACING_M
        return terrain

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


def _highest(packed: bytes, first: i64, end: i64) -> float:
    top = LOWEST_GROUND_M
    for index in range(first, end):
        top = max(top, real_at(packed, index))
    return top


def _pack(reals: list[float]) -> bytes:
    packed = bytearray(len(reals) * REAL_BYTES)
    for index in range(i64(len(reals))):
        put_real(packed, index, reals[index])
    return bytes(packed)


def terrain_from(heights: list[float]) -> Terrain:
    """Unburnt ground with these heights, of which there must be at least two."""
    runs = [heights[at : at + BLOCK_POINTS + 1] for at in range(0, len(heights), BLOCK_POINTS)]
    blocks = [Block(_pack(run), bytes(len(run))) for run in runs]
    return Terrain(blocks, _pack([block.top for block in blocks]), len(heights))
