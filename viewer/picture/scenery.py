"""Makes figures of the trees, rocks and cold wrecks. They seldom change, so they are cached."""

from functools import lru_cache
from math import inf, pi

from flight.session.moment import Moment
from sim.limits import MAX_INACTIVE
from sim.scene import ThingView
from sim.setup.models import INACTIVE_TYPES, Model
from sim.terrain.ground import Terrain
from sim.terrain.scenery import Patch
from sim.units import NEUTRAL, NEVER, TICK_RATE
from viewer.picture.figure import Figure, Wear
from viewer.picture.region import Region
from viewer.picture.things import OVERHANG_M, fallen_share, figure_of

# A felled tree or a small wreck reaches this far sideways.
SCENERY_REACH_M = 40.0

_LEAVES_BURN_TICKS, _TREE_FALL_TICKS = 2 * TICK_RATE, 1.1 * TICK_RATE
_SETTLING_TICKS = _LEAVES_BURN_TICKS + 1  # By then, whatever was damaged has stopped changing.
_TREE_SIZES = (1.0, 0.84, 1.12, 0.92, 1.05)
_TREE_PROPS = (0.05, 0.2, 0.09, 0.14)  # The angles at which felled trees rest on their branches.


class _PatchFigures:
    """Only the figures of damaged things depend on the time, and on the ground beside them."""

    def __init__(self, patch: Patch) -> None:
        things = [prop.view() for prop in patch.props]
        self.patch = patch
        self.top_y = max(
            (it.y + it.model.length_m + it.model.height_m for it in things), default=-inf
        )
        self._standing = [_standing_plant(it.model, it.id, it.x, it.y) for it in things]
        self._damaged = [(index, it) for index, it in enumerate(things) if _is_damaged(it)]
        ticks = (max(it.burnt_tick, it.wrecked_tick) for _, it in self._damaged)
        self._settled_tick = max(ticks, default=0) + _SETTLING_TICKS
        self._last: tuple[tuple[Terrain, float] | None, list[Figure]] = None, []

    def at(self, moment: Moment) -> list[Figure]:
        if not self._damaged:
            return self._standing
        key = moment.scene.terrain, min(moment.time, self._settled_tick)
        last_key, figures = self._last
        if key != last_key:
            figures = self._standing.copy()
            for index, thing in self._damaged:
                if thing.model.type in INACTIVE_TYPES:
                    figures[index] = _damaged_plant(moment, thing, figures[index])
                else:
                    figures[index] = figure_of(moment, thing, moves=False)
            self._last = key, figures
        return figures


# The last patch that was seen at each place along a map.
_cached_patches: dict[int, _PatchFigures] = {}


def scenery_in(moment: Moment, region: Region) -> list[Figure]:
    step_m, (left, right) = region.scenery_step_m, region.span(SCENERY_REACH_M)
    left, right = left // step_m * step_m, (right // step_m + 1) * step_m
    far_left, far_right = left - 2 * OVERHANG_M, right + 2 * OVERHANG_M
    scenery, patches = moment.scene.scenery, []
    for number in range(scenery.patch_number(far_left), scenery.patch_number(far_right) + 1):
        cached = _cached_patches.get(number)
        if cached is None or cached.patch is not scenery.patches[number]:
            cached = _cached_patches[number] = _PatchFigures(scenery.patches[number])
        patches.append(cached)
    if max(patch.top_y for patch in patches) < region.y - region.half_height_m - SCENERY_REACH_M:
        return []
    return [
        figure
        for patch in patches
        for figure in patch.at(moment)
        if left <= figure.x < right or (far_left <= figure.x <= far_right and _is_long(figure))
    ]


def _is_damaged(thing: ThingView) -> bool:
    intact = thing.burnt_tick == thing.wrecked_tick == NEVER
    return not intact or thing.model.type not in INACTIVE_TYPES


def _is_long(figure: Figure) -> bool:
    return figure.model.length_m > SCENERY_REACH_M and figure.model.type not in INACTIVE_TYPES


def _damaged_plant(moment: Moment, thing: ThingView, standing: Figure) -> Figure:
    model, number, side, x, y, angle, facing, wear, size = standing[:9]
    fallen = 0.0
    if thing.burnt_tick != NEVER and moment.time > thing.burnt_tick + _LEAVES_BURN_TICKS:
        wear = Wear.CHARRED
    if thing.wrecked_tick != NEVER and model.type == "tree":
        if wear is Wear.CLEAN:  # Squashed on the ground, a whole crown no longer reads as one.
            wear = Wear.STRIPPED
        run_m = -facing * model.height_m * 0.7
        slope = (moment.scene.terrain.height(x + run_m) - y) / run_m
        lean = facing * (pi / 2 - _TREE_PROPS[number % 4]) + max(-0.8, min(slope, 0.8))
        fallen = fallen_share(moment, thing, _TREE_FALL_TICKS)
        angle += lean * fallen
    return Figure(model, number, side, x, y, angle, facing, wear, size, fallen)


@lru_cache(MAX_INACTIVE)  # A blast replaces a whole patch, but leaves most of it standing.
def _standing_plant(model: Model, number: int, x: float, y: float) -> Figure:
    """A tree or a rock. Each is mirrored and sized by its id, so that neighbours differ."""
    angle, facing = (pi, -1.0) if number * 7 % 13 > 6 else (0.0, 1.0)
    return Figure(model, number, NEUTRAL, x, y, angle, facing, size=_TREE_SIZES[number % 5])
