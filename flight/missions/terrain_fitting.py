"""Fits a line of heights to a mission, so that its ships float and its tanks stand dry.

The ground changes and the things keep their places, so that the script still works.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from flight.files.tomlfile import listed_tables
from flight.missions.mission import Mission
from flight.terrain import landscape
from flight.terrain.landscape import Heights
from flight.terrain.maps import DEFAULT_TREES_PER_KM
from flight.terrain.relief import MAX_SIDE, Relief
from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from sim.orders import NO_GROUP
from sim.setup.models import Catalogue, Model
from sim.setup.placements import Placement
from sim.setup.table import plain
from sim.terrain.ground import SPACING_M
from sim.units import AIR, GROUND, SEA

if TYPE_CHECKING:
    from flight.terrain.images import HeightImage

_DEPTH_M = 45.0
_SHELF_M = 240.0
_DRY_M = 4.0
_COAST_SLOPE = 0.45
_SEA_ROOM_M = 120.0
_CARRIER_ROOM_M = 900.0  # For the climb off the bow, and the glide to the stern.
_CLEARANCE_M = 120.0
_LOOK_AHEAD_M = 600.0


def heights_from_row(line: Heights, points: int, on_notice: Callable[[str], object]) -> Heights:
    """A row of an image as a map's heights. Ground at sea level is lowered into a seabed."""
    if (high_m := float(line.max())) > HIGHEST_GROUND_M:
        drop_m, scale = _drop_and_scale(line)
        line = (line - drop_m) * scale
        squeeze = f" and scaled to {scale:.0%}" if scale < 0.995 else ""
        on_notice(
            f"the ground reaches {high_m:,.0f} m and a map only {HIGHEST_GROUND_M:g} m, so it is "
            f"lowered by {drop_m:,.0f} m{squeeze}"
        )
    heights = np.clip(landscape.resampled(line, points), LOWEST_GROUND_M, HIGHEST_GROUND_M)
    offshore_m = _distance_to(heights > 0.0)
    shelf = -_DEPTH_M * landscape.eased(offshore_m / _SHELF_M)
    return np.where(heights > 0.0, heights, np.minimum(heights, shelf))


def relief_of(image: "HeightImage", row: int | None, max_height_m: float | None) -> Relief:
    """The image as a small grid, lowered and scaled just as `heights_from_row` does that row."""
    row = image.rows // 2 if row is None else row
    heights_m = thinned(image, max_height_m)
    drop_m, scale = _drop_and_scale(image.line(row, max_height_m))
    # A valley that is lower than the line stays dry.
    heights_m = np.maximum((heights_m - drop_m) * scale, heights_m.clip(max=_DRY_M * scale))
    aspect = max(image.rows - 1, 1) / max(image.columns - 1, 1)
    return Relief(heights_m, aspect, row / max(image.rows - 1, 1))


def thinned(image: "HeightImage", max_height_m: float | None) -> Heights:
    """The image in metres, with from 2 to MAX_SIDE points on each side."""
    shrink = min(1.0, MAX_SIDE / max(image.rows, image.columns))
    picks = [
        np.linspace(0, side - 1, max(round(side * shrink), 2)).round().astype(int)
        for side in (image.rows, image.columns)
    ]
    return image.metres(image.samples[np.ix_(*picks)], max_height_m)


def _drop_and_scale(line: Heights) -> tuple[float, float]:
    """What brings a line within a map's heights."""
    low_m, high_m = float(line.min()), float(line.max())
    if high_m <= HIGHEST_GROUND_M:
        return 0.0, 1.0
    drop_m = min(max(low_m - _DRY_M, 0.0), high_m - HIGHEST_GROUND_M)
    return drop_m, HIGHEST_GROUND_M / (high_m - drop_m)


def fit_to_placements(heights: Heights, placements: Sequence[Placement]) -> Heights:
    """With open sea along every ship's route, and land along every vehicle's."""
    needs_sea, needs_land = np.zeros((2, len(heights)), dtype=bool)
    for each in placements:
        if each.model.domain in (SEA, GROUND):
            room_m = each.model.half_length_m
            if each.model.domain == SEA:
                room_m += _CARRIER_ROOM_M if each.model.type == "carrier" else _SEA_ROOM_M
            elif each.model.type == "train" and each.model.cargo:
                room_m += float(each.model.cargo_count) * each.model.cargo.length_m * 1.2
            places = [each.x, *each.order.route]
            first = max(int((min(places) - room_m) / SPACING_M), 0)
            last = max(int((max(places) + room_m) / SPACING_M), 0)
            (needs_sea if each.model.domain == SEA else needs_land)[first : last + 2] = True
    needs_sea &= _distance_to(needs_land) > _SEA_ROOM_M
    sea_m = _distance_to(needs_sea)
    shore = (heights + _DEPTH_M).clip(0.0) / _COAST_SLOPE + _SEA_ROOM_M
    heights = np.minimum(heights, (heights + _DEPTH_M) * landscape.eased(sea_m / shore) - _DEPTH_M)
    return heights.clip(_DRY_M - (_distance_to(needs_land) - 20.0).clip(0.0) * _COAST_SLOPE)


def fit_to_ground(table: Mapping[str, Any], model: Model, heights: Heights) -> dict[str, Any]:
    """A thing's table for new ground: a ground unit loses its `y`, and an aircraft is raised."""
    fields = dict(table)
    if "y" not in fields or "on" in fields:
        return fields
    if model.domain != AIR and model.type != "pickup":
        del fields["y"]
        return fields
    row_m = (fields.get("count", 1) - 1) * fields.get("spacing_m", model.length_m * 2.0)
    left_x, right_x = sorted((fields["x"], fields["x"] + row_m))
    first = min(max(int((left_x - _LOOK_AHEAD_M) / SPACING_M), 0), len(heights) - 1)
    near = heights[first : max(int((right_x + _LOOK_AHEAD_M) / SPACING_M), first) + 1]
    if near.max() > 0.0:
        fields["y"] = max(fields["y"], round(float(near.max()) + _CLEARANCE_M))
    return fields


def with_heights(
    mission: Mission,
    line: Heights,
    on_notice: Callable[[str], object],
    relief: Relief | None = None,
) -> Mission:
    """The same mission over one row of a height image, with its trees generated again."""
    plan, outline = mission.plan, mission.outline
    standing = [each for each in outline.placements if each.airfield == NO_GROUP]
    heights = fit_to_placements(heights_from_row(line, plan.points, on_notice), standing)
    tables = {
        key: _fit_all_to_ground(mission.data[key], outline.catalogue, heights)
        for key in ("seat", "thing")
        if key in mission.data
    }
    per_km = plan.trees_per_km or (DEFAULT_TREES_PER_KM if plan.scenery else 0.0)
    plan = replace(plan, heights_m=heights.tolist(), flats=(), scenery={}, trees_per_km=per_km)
    relief = relief and replace(relief, length_m=plan.length_m)
    return mission.changed(replace(plan, relief=relief), tables)


def _fit_all_to_ground(tables: Any, catalogue: Catalogue, heights: Heights) -> list[dict[str, Any]]:
    return [
        fit_to_ground(table, catalogue.by_name[plain(table["model"])], heights)
        for table in listed_tables(tables)
    ]


def _distance_to(marked: np.typing.NDArray[np.bool_]) -> Heights:
    """From each point to the nearest marked one, in metres."""
    x = np.arange(len(marked)) * SPACING_M
    behind = np.maximum.accumulate(np.where(marked, x, -np.inf))
    ahead = np.minimum.accumulate(np.where(marked, x, np.inf)[::-1])[::-1]
    distance: Heights = np.minimum(x - behind, ahead - x)
    return distance
