"""The land on both sides of the flight line, grown from a seed or read from a height image."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from flight.terrain.maps import pads_under
from flight.terrain.relief import Relief
from sim.setup.reader import Setup
from sim.units import SEA, UNDERSEA
from viewer.gfx.maths import Array, bilinear, smoothstep
from viewer.gfx.noise import fractal_noise, smooth_noise
from viewer.picture.climates import CLIMATES
from viewer.picture.ground import profile_of

# The table's points are even along the map. Past its ends, and sideways, they spread as a sinh.
SIDE_ROWS, ROW_STEP_M, END_COLUMNS, SPREAD_M = 176, 14.0, 128, 600.0
_MIN_COLUMN_STEP_M, _MAX_MAP_COLUMNS = 20.0, 3000

_SEA_DEPTH_M = 65.0
_SEA_ROOM_M = 500.0
_MAX_RIVERS = 24

# By climate: how much land there is far from the line, and how high its ranges are.
_RELIEFS = {
    "temperate": (0.02, 1100.0),
    "desert": (0.16, 700.0),
    "arctic": (0.0, 1300.0),
    "tropical": (-0.13, 900.0),
}


@dataclass(frozen=True, eq=False)
class Countryside:
    """`table` is (row, column, value). The values are a height, and the size of the bumps on it."""

    length_m: float
    step_m: float
    table: Array

    def at(self, x: Array, z: Array) -> Array:
        return bilinear(self.table, *self.entries(x, z))

    def entries(self, x: Array, z: Array) -> tuple[Array, Array]:
        """The column and the row of each place, as fractions."""
        on_map = np.minimum(np.maximum(x, 0.0), self.length_m)
        along_m = on_map + SPREAD_M * np.arcsinh((x - on_map) / SPREAD_M)
        row = SIDE_ROWS + SPREAD_M / ROW_STEP_M * np.arcsinh(z / SPREAD_M)
        return np.asarray(END_COLUMNS + along_m / self.step_m), np.asarray(row)


@lru_cache(2)
def countryside_of(setup: Setup, relief: Relief | None) -> Countryside:
    grid = _LandGrid(setup)
    if relief and relief.alone:
        heights = np.full((len(grid.z), len(grid.x)), -_SEA_DEPTH_M)
    else:
        heights = _kept_low(grid, _wilderness(grid, setup.climate))
    if relief:
        heights = _with_relief(grid, heights, relief)
    heights = _joined_to_line(grid, heights)
    if not relief:
        heights = _with_clear_view(grid, heights)
    heights = _with_rivers(grid, _with_sea_room(grid, heights, setup), setup)
    pads = grid.near([(pad.left_x, pad.right_x) for pad in pads_under(setup.placements)], 60, 240)
    heights += (grid.line - heights) * pads
    bumps_m = (0.25 + np.minimum(np.abs(heights) * 0.022, 2.6)) * (1 - pads)
    table = np.stack([heights, bumps_m], -1).astype(np.float32)
    return Countryside(setup.terrain.length_m, grid.step_m, table)


class _LandGrid:
    """Where the table's points are, and the flight line's ground at each column."""

    def __init__(self, setup: Setup) -> None:
        length_m = setup.terrain.length_m
        columns = min(ceil(length_m / _MIN_COLUMN_STEP_M), _MAX_MAP_COLUMNS)
        self.step_m = length_m / columns
        along_m = np.arange(-END_COLUMNS, columns + END_COLUMNS + 1) * self.step_m
        on_map = along_m.clip(0.0, length_m)
        beyond = np.minimum(
            np.abs(along_m - on_map) / SPREAD_M, 4.5 + np.abs(along_m - on_map) / 1e5
        )
        self.x = on_map + SPREAD_M * np.sinh(beyond) * np.sign(along_m - on_map)
        self.z = SPREAD_M * np.sinh(np.arange(-SIDE_ROWS, SIDE_ROWS + 1) * ROW_STEP_M / SPREAD_M)
        self.aside_m = np.abs(self.z).astype(np.float32)[:, None]
        self.line = profile_of(setup.terrain).heights_at(self.x)
        self.salt = setup.seed % 1_000_003 * 101

    def noise(self, size_m: float, salt: int, octaves: int) -> Array:
        return fractal_noise(self.x / size_m, self.z / size_m, self.salt + 10 * salt, octaves)

    def blurred(self, line: Array, width_m: float) -> Array:
        reach = max(round(2 * width_m / self.step_m), 1)
        weights = np.hanning(2 * reach + 3)[1:-1]
        return np.convolve(np.pad(line, reach, "edge"), weights / weights.sum(), "valid")

    def spread(self, line: Array) -> Array:
        """Copies a line to every row, along wandering curves so that it does not look extruded."""
        spread: Array = line.astype(np.float32).take(self._wandering[0]) * (1 - self._wandering[1])
        spread += line.astype(np.float32).take(self._wandering[0] + 1) * self._wandering[1]
        return spread

    @cached_property
    def _wandering(self) -> tuple[Array, Array]:
        shift_m = self.noise(520, 0, 3) * np.minimum(self.aside_m * 1.1, 520)
        places = (np.arange(len(self.x)) + shift_m / self.step_m).clip(0, len(self.x) - 1.001)
        return places.astype(np.intp), (places % 1).astype(np.float32)

    def within(self, distance_m: float) -> Array:
        """1 on the line, fading to a third at this distance from it."""
        return np.exp(-np.minimum((self.aside_m / distance_m) ** 2, 30))

    def near(self, spans: list[tuple[float, float]], inner_m: float, outer_m: float) -> Array:
        """1 within `inner_m` of any of these stretches of the line, and 0 beyond `outer_m`."""
        gap_m = np.full(len(self.x), 1e6, np.float32)
        for left_x, right_x in spans:
            gap_m = np.minimum(gap_m, np.maximum(left_x - self.x, self.x - right_x).clip(0))
        near: Array = smoothstep(np.hypot(gap_m, self.aside_m), outer_m, inner_m)
        return near


def _wilderness(grid: _LandGrid, climate: str) -> Array:
    """Coasts, hills and ranges, which near the line take after the line's own."""
    dryness, range_m = _RELIEFS[climate]
    ashore = grid.spread(grid.blurred(np.sign(grid.line), 160))
    inland = grid.noise(4200, 1, 2) + dryness + 0.12 * smoothstep(-grid.z[:, None], 1500, 6000)
    inland += (0.42 * ashore - inland) * grid.within(1000)
    inland += 0.27 * grid.noise(760, 2, 4)

    # Each finer ridge is strongest on the crests of the last, which leaves the valleys smooth.
    ridges, crest = np.zeros_like(inland), np.ones_like(inland)
    for octave, size_m in enumerate((1900, 830, 370, 170)):
        ridge = (1 - np.abs(grid.noise(size_m, 3 + octave, 2)) * 1.7).clip(0) ** 2
        ridges += ridge * crest * 0.62 * 0.45**octave
        crest = 0.25 + 0.75 * ridge
    ranges_m = 70 + range_m * smoothstep(grid.noise(3600, 7, 1) + inland * 0.6, -0.25, 0.5)
    local_m = 30 + 1.7 * grid.spread(grid.blurred(grid.line.clip(0), 300))
    ranges_m += (local_m - ranges_m) * grid.within(1100)
    upland = smoothstep(inland, 0.01, 0.4) * ranges_m * (0.12 + ridges)
    if mesa := CLIMATES[climate].mesa:
        steps, share = np.divmod(upland / 85, 1)
        upland += ((steps + 0.2 * share + 0.8 * smoothstep(share, 0.5, 0.9)) * 85 - upland) * mesa
    shelf = (-inland / 0.3).clip(0, 1)
    heights: Array = upland + 7 * (inland / 0.05).clip(0, 1) - _SEA_DEPTH_M * shelf * (2 - shelf)
    return heights


def _kept_low(grid: _LandGrid, heights: Array) -> Array:
    """Hills rise gently from the line, and more so on the side where cameras usually are."""
    slope = np.where(grid.z > 0, 0.07, 0.36)[:, None]
    line_m = np.minimum(grid.blurred(grid.line, 200), grid.blurred(grid.line, 600)).clip(0)
    limit_m = 12 + grid.spread(line_m) + slope * grid.aside_m * (1 + 0.7 * grid.noise(900, 8, 1))
    return np.where(heights > 0, limit_m * np.tanh(heights / limit_m), heights)


def _with_relief(grid: _LandGrid, heights: Array, relief: Relief) -> Array:
    """The image where it reaches, and the wilderness beyond. Its sea gets a bed."""
    image_m = relief.heights_m
    rows, columns = image_m.shape
    offshore = (image_m <= 0).astype(float)
    depth = np.zeros_like(offshore)
    for _ in range(8):
        wide = np.pad(offshore, 1, "edge")
        offshore = (wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]) / 4
        depth += offshore**4 / 8
    image_m = np.where(image_m > 0, image_m, np.minimum(image_m, -2 - 43 * depth))
    width_m = relief.length_m * relief.aspect
    across, down = grid.x / relief.length_m, relief.line + grid.z[:, None] / width_m
    real = bilinear(image_m[..., None], across * (columns - 1), down * (rows - 1))[..., 0]
    outside_m = np.hypot(
        (across - across.clip(0, 1)) * relief.length_m, (down - down.clip(0, 1)) * width_m
    )
    mixed: Array = real + (heights - real) * smoothstep(outside_m, 0, 1500)
    return mixed


def _joined_to_line(grid: _LandGrid, heights: Array) -> Array:
    """Adds what the line differs by. Each feature reaches about as far sideways as it is long."""
    rest = grid.line - heights[SIDE_ROWS]
    for width_m in (400, 150, 50):
        broad = grid.blurred(rest, width_m)
        heights = heights + grid.spread(broad) * grid.within(1.7 * width_m + 50)
        rest = rest - broad
    joined: Array = heights + grid.spread(rest) * grid.within(70)
    return joined


def _with_clear_view(grid: _LandGrid, heights: Array) -> Array:
    """Takes most of the height off whatever would hide the line from a camera at its side."""
    sight_m = 4 + grid.blurred(grid.line.clip(0), 30) + 0.15 * grid.aside_m
    lowered: Array = heights - 0.75 * (heights - sight_m).clip(0) * (grid.z[:, None] > 0)
    return lowered


def _with_sea_room(grid: _LandGrid, heights: Array, setup: Setup) -> Array:
    ships = [each for each in setup.placements if each.model.domain in (SEA, UNDERSEA)]
    routes = [[each.x, *each.order.route] for each in ships]
    near = grid.near([(min(route), max(route)) for route in routes], 0.4 * _SEA_ROOM_M, _SEA_ROOM_M)
    afloat = near * smoothstep(grid.line, 0, -12)
    lowered: Array = heights + np.minimum(grid.line - heights, 0) * afloat
    return lowered


def _with_rivers(grid: _LandGrid, heights: Array, setup: Setup) -> Array:
    """The gorge under each bridge winds on to both sides."""
    bridges = [each for each in setup.placements if each.model.type == "bridge"]
    z = grid.z[:, None]
    for number, bridge in enumerate(bridges[:_MAX_RIVERS]):
        near = np.abs(grid.x - bridge.x) < 1000
        bend = smooth_noise(z / 330, grid.salt % 9973 + number) * np.minimum(
            grid.aside_m * 0.5, 200
        )
        half_width_m = 0.5 * bridge.model.length_m + 0.14 * np.minimum(grid.aside_m, 1200)
        valley = smoothstep(np.abs(grid.x[near] - bridge.x - bend) / half_width_m, 1.0, 0.15)
        valley *= smoothstep(grid.aside_m, 2600, 900)
        floor_m = np.interp(bridge.x, grid.x, grid.line)
        heights[:, near] += np.minimum(floor_m - heights[:, near], 0) * valley
    return heights
