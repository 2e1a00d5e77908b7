"""A mission's `[terrain]` table, and the heights and scenery that a seed makes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from flight.terrain import landscape
from flight.terrain.landscape import STYLES, Flat, Heights, Landmass
from flight.terrain.relief import Relief
from sim import limits
from sim.setup.models import CLIMATES, INACTIVE_TYPES, Catalogue
from sim.setup.placements import Placement
from sim.setup.reader import FEWEST_POINTS, HEIGHT_STEP_M
from sim.setup.table import Table, unknown
from sim.terrain.ground import SPACING_M
from sim.units import GROUND, SEA

DEFAULT_TREES_PER_KM = 55.0

_MAX_LENGTH_M = (limits.MAX_TERRAIN_POINTS - 1) * SPACING_M
_MAX_AREAS = 200
_MAX_RELIEF_CHARS = 50_000

# What gets level ground to stand on, and how much to spare at each end.
_PADS_M = {
    "runway": 70.0,
    "bridge": 25.0,
    **dict.fromkeys(("building", "fuel_depot", "radar", "tower", "flak", "missile_site"), 5.0),
}


@dataclass(frozen=True)
class MapPlan:
    length_m: float
    climate: str
    seed: int | None
    trees_per_km: float
    lands: Sequence[Landmass] | None
    flats: Sequence[Flat]
    heights_m: Sequence[float] = ()  # Evenly spaced from end to end, in place of any lands.
    scenery: Mapping[str, Sequence[int]] = field(default_factory=dict)
    relief: Relief | None = None

    @property
    def points(self) -> int:
        return round(self.length_m / SPACING_M) + 1

    def bare_ground(self, seed: int) -> Heights:
        """The heights before anything is built on them."""
        seed = seed if self.seed is None else self.seed
        if self.heights_m:
            heights = landscape.resampled(np.array(self.heights_m), self.points)
        elif self.lands is None:
            islands = landscape.random_islands(self.length_m, seed)
            heights = landscape.generate(self.length_m, islands, seed)
        else:
            heights = landscape.generate(self.length_m, self.lands, seed)
        return landscape.levelled(heights, self.flats)

    def scenery_on(
        self,
        bare_ground: Heights,
        seed: int,
        climate: str,
        catalogue: Catalogue,
        placements: Sequence[Placement],
    ) -> dict[str, list[int]]:
        """Where each model of tree and rock stands: those listed, and those generated."""
        seed = seed if self.seed is None else self.seed
        native = [model for model in catalogue.models if climate in model.climates]
        listed = sum(len(xs) for xs in self.scenery.values())
        room = max(limits.MAX_INACTIVE - len(placements) - listed, 0)
        per_km = min(self.trees_per_km, room / self.length_m * 500.0)
        clearings = [*self.flats, *pads_under(placements)]
        heights = built_on(bare_ground, placements)
        places = landscape.scatter(heights, native, per_km, clearings, seed)
        placed = sum(each.model.type in INACTIVE_TYPES for each in placements)
        spare = max(limits.MAX_INACTIVE - placed - listed, 0)
        # Some seeds generate more than a nearly full map can hold.
        for generated in places.values():
            del generated[spare:]
            spare -= len(generated)
        for name, xs in self.scenery.items():
            places[name] = sorted([*places.get(name, []), *xs])
        return places

    def setup_fields(
        self, seed: int, climate: str, catalogue: Catalogue, placements: Sequence[Placement]
    ) -> dict[str, object]:
        """The setup's `heights` and `scatter`."""
        bare_ground = self.bare_ground(seed)
        heights = built_on(bare_ground, placements)
        places = self.scenery_on(bare_ground, seed, climate, catalogue, placements)
        steps = np.rint(heights / HEIGHT_STEP_M).astype(int)
        return {
            "heights": np.diff(steps, prepend=0).tolist(),
            "scatter": {
                name: [b - a for a, b in pairwise([0, *xs])] for name, xs in places.items()
            },
        }


def built_on(heights: Heights, placements: Sequence[Placement]) -> Heights:
    """With level ground under what needs it, and a river under each bridge."""
    return with_rivers(landscape.levelled(heights, pads_under(placements)), placements)


def with_rivers(heights: Heights, placements: Sequence[Placement]) -> Heights:
    for placement in placements:
        if placement.model.type == "bridge" and placement.y is None:
            heights = landscape.gorge(heights, placement.x, placement.model.length_m)
    return heights


def stranded(placement: Placement, heights: Heights) -> bool:
    """Whether a thing for the land starts in the water, or a ship on the land."""
    model = placement.model
    if placement.y is not None or model.domain not in (GROUND, SEA) or model.type == "bridge":
        return False
    reach_m = model.half_length_m if model.domain == SEA else 0.0
    first, last = (round((placement.x + side * reach_m) / SPACING_M) for side in (-1, 1))
    under = heights[max(first, 0) : max(last + 1, 0)]
    return bool((under >= 0.0).any() if model.domain == SEA else (under < 0.0).any())


def pads_under(placements: Sequence[Placement]) -> list[Flat]:
    return _merged([_pad(placement) for placement in placements if needs_pad(placement)])


def needs_pad(placement: Placement) -> bool:
    return placement.model.type in _PADS_M and placement.y is None


def read_scenery(table: Table, catalogue: Catalogue, length_m: float) -> dict[str, list[int]]:
    """A mission's `[scenery]`: for each model of tree or rock, its places in whole metres."""
    names = [model.name for model in catalogue.models if model.type in INACTIVE_TYPES]
    scenery = {}
    for name in table.names():
        if name in names:
            places = table.numbers(name, 0.0, length_m, limits.MAX_INACTIVE)
            scenery[name] = [round(x) for x in places]
        else:
            table.fault(name, unknown("tree or rock", name, names))
    return scenery


def read_map_plan(table: Table) -> MapPlan:
    plan = MapPlan(
        length_m=table.number("length_m", FEWEST_POINTS * SPACING_M, _MAX_LENGTH_M, 12_000.0),
        climate=table.choice("climate", CLIMATES, CLIMATES[0]),
        seed=table.whole("seed", 0, 2**63 - 1) if table.has("seed") else None,
        trees_per_km=table.number("trees_per_km", 0.0, 500.0, DEFAULT_TREES_PER_KM),
        lands=[_read_land(each) for each in table.tables("land", _MAX_AREAS)]
        if table.has("land")
        else None,
        flats=[_read_flat(each) for each in table.tables("flat", _MAX_AREAS)],
        heights_m=table.numbers(
            "heights_m", limits.LOWEST_GROUND_M, limits.HIGHEST_GROUND_M, limits.MAX_TERRAIN_POINTS
        ),
        relief=_read_relief(table),
    )
    if plan.heights_m and plan.lands is not None:
        table.fault("land", "cannot stand beside heights_m, which gives all of the ground")
    table.finish()
    return plan


def _read_relief(table: Table) -> Relief | None:
    text = table.text("relief", "", _MAX_RELIEF_CHARS)
    relief = Relief.from_text(text)
    if text and relief is None:
        table.fault("relief", "is damaged; delete it, or choose the picture again in the editor")
    return relief


def _read_land(table: Table) -> Landmass:
    left_x, right_x = read_span(table)
    height_m = table.number("height_m", 0.0, limits.HIGHEST_GROUND_M, 120.0)
    land = Landmass(left_x, right_x, height_m, table.choice("style", STYLES, "hills"))
    table.finish()
    return land


def _read_flat(table: Table) -> Flat:
    left_x, right_x = read_span(table)
    height_m = None
    if table.has("height_m"):
        height_m = table.number("height_m", limits.LOWEST_GROUND_M, limits.HIGHEST_GROUND_M)
    table.finish()
    return Flat(left_x, right_x, height_m)


def read_span(table: Table) -> tuple[float, float]:
    faults = len(table.faults)
    left_x = table.number("from", -limits.FARTHEST_M, limits.FARTHEST_M)
    right_x = table.number("to", -limits.FARTHEST_M, limits.FARTHEST_M)
    if right_x <= left_x and len(table.faults) == faults:
        table.fault("to", f"must be greater than from, which is {left_x:g}")
    return left_x, right_x


def _pad(placement: Placement) -> Flat:
    half_m = placement.model.half_length_m + _PADS_M[placement.model.type]
    return Flat(placement.x - half_m, placement.x + half_m)


def _merged(pads: list[Flat]) -> list[Flat]:
    """Neighbours share one level, and the largest is levelled last so that none spoils it."""
    merged: list[Flat] = []
    for pad in sorted(pads, key=lambda each: each.left_x):
        if merged and pad.left_x - merged[-1].right_x < 45.0:
            merged[-1] = Flat(merged[-1].left_x, max(merged[-1].right_x, pad.right_x))
        else:
            merged.append(pad)
    return sorted(merged, key=lambda each: each.right_x - each.left_x)
