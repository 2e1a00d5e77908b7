"""A mission's `[terrain]` table, and the heights and scenery that a seed makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from flight import landscape
from flight.landscape import STYLES, Flat, Land
from sim import limits
from sim.setup.models import CLIMATES, Catalogue
from sim.setup.placements import Placement
from sim.setup.reader import FEWEST_POINTS, HEIGHT_STEP_M
from sim.setup.table import Table
from sim.terrain.ground import SPACING_M

_LONGEST_M = (limits.MAX_TERRAIN_POINTS - 1) * SPACING_M
_MOST_AREAS = 200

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
    lands: Sequence[Land] | None
    flats: Sequence[Flat]

    @property
    def points(self) -> int:
        return round(self.length_m / SPACING_M) + 1

    def realise(
        self, seed: int, climate: str, catalogue: Catalogue, placements: Sequence[Placement]
    ) -> dict[str, object]:
        """The setup's `heights` and `scatter`, with level ground under what needs it."""
        seed = seed if self.seed is None else self.seed
        lands = landscape.random_islands(self.length_m, seed) if self.lands is None else self.lands
        heights = landscape.generate(self.length_m, lands, seed)
        built = [each for each in placements if each.model.type in _PADS_M and each.y is None]
        pads = _merged([_pad(placement) for placement in built])
        for flat in [*self.flats, *pads]:
            heights = landscape.levelled(heights, flat)
        for placement in built:
            if placement.model.type == "bridge":
                heights = landscape.gorge(heights, placement.x, placement.model.length_m)

        native = [model for model in catalogue.models if climate in model.climates]
        room = max(limits.MAX_INACTIVE - len(placements), 0)
        per_km = min(self.trees_per_km, room / self.length_m * 500.0)
        places = landscape.scatter(heights, native, per_km, [*self.flats, *pads], seed)
        steps = np.rint(heights / HEIGHT_STEP_M).astype(int)
        return {
            "heights": np.diff(steps, prepend=0).tolist(),
            "scatter": {
                name: [b - a for a, b in pairwise([0, *xs])] for name, xs in places.items()
            },
        }


def read_map_plan(table: Table) -> MapPlan:
    plan = MapPlan(
        length_m=table.number("length_m", FEWEST_POINTS * SPACING_M, _LONGEST_M, 12_000.0),
        climate=table.choice("climate", CLIMATES, CLIMATES[0]),
        seed=table.whole("seed", 0, 2**63 - 1) if table.has("seed") else None,
        trees_per_km=table.number("trees_per_km", 0.0, 500.0, 55.0),
        lands=[_read_land(each) for each in table.tables("land", _MOST_AREAS)]
        if table.has("land")
        else None,
        flats=[_read_flat(each) for each in table.tables("flat", _MOST_AREAS)],
    )
    table.finish()
    return plan


def _read_land(table: Table) -> Land:
    left_x, right_x = _read_span(table)
    height_m = table.number("height_m", 0.0, limits.HIGHEST_GROUND_M, 120.0)
    land = Land(left_x, right_x, height_m, table.choice("style", STYLES, "hills"))
    table.finish()
    return land


def _read_flat(table: Table) -> Flat:
    left_x, right_x = _read_span(table)
    height_m = None
    if table.has("height_m"):
        height_m = table.number("height_m", limits.LOWEST_GROUND_M, limits.HIGHEST_GROUND_M)
    table.finish()
    return Flat(left_x, right_x, height_m)


def _read_span(table: Table) -> tuple[float, float]:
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
