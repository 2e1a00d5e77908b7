"""Changes to a draft's ground and woods. Each takes a draft and returns another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from random import Random

import numpy as np

from flight.editing import entities
from flight.editing.draft import Draft, Entity, Role, scenery_entities
from flight.editing.preview import Preview
from flight.missions import terrain_fitting
from flight.terrain import landscape
from flight.terrain.landscape import Heights
from flight.terrain.maps import DEFAULT_TREES_PER_KM, MapPlan, pads_under
from flight.terrain.relief import Relief
from replay import ReplayError
from sim.setup.models import Model
from sim.setup.placements import Placement
from sim.terrain.ground import SPACING_M

_TREE_GAP_M = 4
_SHORE_M = 0.5


class Brush(Enum):
    RAISE = "raise"
    LOWER = "lower"
    SMOOTH = "smooth"
    FLATTEN = "flatten"


def brushed(
    draft: Draft, brush: Brush, x: float, radius_m: float, amount: float, level_m: float = 0.0
) -> Draft:
    """Applies a brush once. An `amount` of 1 is a second at full strength."""
    heights = draft.heights
    inside = 1.0 - np.abs(np.arange(len(heights)) * SPACING_M - x) / radius_m
    if brush in (Brush.RAISE, Brush.LOWER):
        rise_m = amount * radius_m * (1.0 if brush is Brush.RAISE else -1.0)
        return draft.with_heights(heights + rise_m * landscape.eased(inside))
    goal = np.full_like(heights, level_m)
    if brush is Brush.SMOOTH:
        window = np.hanning(2 * max(round(radius_m / SPACING_M / 3), 2) + 1)
        goal = np.convolve(
            np.pad(heights, len(window) // 2, "edge"), window / window.sum(), "valid"
        )
    pull = np.minimum(amount * 24.0, 1.0) * landscape.eased(inside * 2.0)
    return draft.with_heights(heights + (goal - heights) * pull)


def with_sea_raised(draft: Draft, rise_m: float) -> Draft:
    """The sea is always at 0, so the ground sinks instead."""
    if not rise_m:
        return draft
    if relief := Relief.from_text(draft.get("terrain", "relief", default="")):
        heights_m = np.where(relief.heights_m > 0, relief.heights_m - rise_m, relief.heights_m)
        draft = _with_relief(draft, replace(relief, heights_m=heights_m))
    return without_drowned_trees(draft.with_heights(draft.heights - rise_m))


def with_length(draft: Draft, length_m: float) -> Draft:
    """Trims or extends the east end. Raises ReplayError if that would remove more than trees."""
    draft = draft.pin()
    beyond = [key for key, entity in draft.entities.items() if entity.fields.get("x", 0) > length_m]
    for key in beyond:
        if (entity := draft.entities[key]).role is not Role.SCENERY:
            title, x = draft.model(entity).title, entity.fields["x"]
            raise ReplayError(f"the map cannot end before the {title} at {x:g} m")
    points = round(length_m / SPACING_M) + 1
    heights = np.pad(draft.heights[:points], (0, max(points - len(draft.heights), 0)), "edge")
    draft = draft.with_setting("terrain", "length_m", value=round(length_m))
    return entities.removed(draft, beyond).with_heights(heights)


def generated(draft: Draft, seed: int) -> Draft:
    """New islands from a seed, with room made for whatever stands on the map."""
    heights = MapPlan(draft.length_m, draft.climate, seed, 0.0, None, ()).bare_ground(seed)
    draft = draft.pin().with_setting("terrain", "seed", value=seed)
    draft = _on_ground(_with_relief(draft, None), heights)
    if np.allclose(draft.heights, heights, atol=0.01):  # The file needs only the seed.
        draft = draft.with_setting("terrain", "heights_m", value=None)
        return replace(draft, heights=heights, lists_heights=False)
    return draft


def from_picture(
    draft: Draft, line: Heights, on_notice: Callable[[str], object], relief: Relief | None = None
) -> Draft:
    draft = _with_relief(draft, relief and replace(relief, length_m=draft.length_m))
    return _on_ground(draft, terrain_fitting.heights_from_row(line, len(draft.heights), on_notice))


def with_climate(draft: Draft, climate: str) -> Draft:
    """Replaces each tree or rock that does not belong to the climate with one that does."""
    natives = [model for model in draft.catalogue.models if climate in model.climates]
    changes = {}
    for key in draft.keys(Role.SCENERY):
        entity = draft.entities[key]
        kin = [model for model in natives if model.type == draft.model(entity).type]
        if kin and draft.model(entity) not in kin:
            changes[key] = entity.changed(model=kin[draft.model(entity).index % len(kin)].name)
    return draft.pin().with_setting("terrain", "climate", value=climate).with_entities(changes)


def regrown(draft: Draft) -> Draft:
    """Replaces all trees and rocks with new ones for the climate."""
    plan = MapPlan(draft.length_m, draft.climate, draft.seed, DEFAULT_TREES_PER_KM, None, ())
    draft = entities.removed(draft.pin(), draft.keys(Role.SCENERY))
    placements = Preview(draft).placements()
    woods = plan.scenery_on(draft.heights, draft.seed, draft.climate, draft.catalogue, placements)
    return draft.with_added(scenery_entities(woods, draft.length_m))


def scattered(
    draft: Draft, models: Sequence[Model], x: float, radius_m: float, tries: int, rng: Random
) -> Draft:
    """Adds a few trees around x, on dry land and not too close to each other."""
    taken = {each // _TREE_GAP_M for each in _scenery(draft, x - radius_m, x + radius_m).values()}
    trees = []
    for _ in range(tries):
        at = round(rng.triangular(x - radius_m, x + radius_m))
        if 0 <= at <= draft.length_m and at // _TREE_GAP_M not in taken and _is_dry(draft, at):
            taken.add(at // _TREE_GAP_M)
            trees.append(Entity(Role.SCENERY, {"model": rng.choice(models).name, "x": at}))
    return entities.added(draft, trees)


def cleared(draft: Draft, left_x: float, right_x: float) -> Draft:
    return draft.with_entities(dict.fromkeys(_scenery(draft, left_x, right_x)))


def cleared_under(draft: Draft, placements: Sequence[Placement]) -> Draft:
    for pad in pads_under(placements):
        draft = cleared(draft, pad.left_x, pad.right_x)
    return draft


def without_drowned_trees(draft: Draft) -> Draft:
    trees = _scenery(draft, 0.0, draft.length_m)
    return draft.with_entities({key: None for key, x in trees.items() if not _is_dry(draft, x)})


def _with_relief(draft: Draft, relief: Relief | None) -> Draft:
    return draft.with_setting("terrain", "relief", value=relief.to_text() if relief else None)


def _on_ground(draft: Draft, heights: Heights) -> Draft:
    draft = draft.with_heights(
        terrain_fitting.fit_to_placements(heights, Preview(draft).placements())
    )
    changes = {
        key: Entity(
            entity.role,
            terrain_fitting.fit_to_ground(entity.fields, draft.model(entity), draft.heights),
        )
        for key, entity in draft.entities.items()
        if "y" in entity.fields
    }
    return regrown(draft.with_entities(changes))


def _scenery(draft: Draft, left_x: float, right_x: float) -> dict[int, int]:
    return {
        key: entity.fields["x"]
        for key, entity in draft.index.near(left_x, right_x)
        if entity.role is Role.SCENERY and left_x <= entity.fields["x"] <= right_x
    }


def _is_dry(draft: Draft, x: int) -> bool:
    return bool(draft.heights[int(x / SPACING_M)] > _SHORE_M)
