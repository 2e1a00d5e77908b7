"""Finds the plane that each figure's shadow falls on: a deck, the land or the sea."""

from collections.abc import Sequence

import numpy as np

from sim.setup.models import WEAPON_TYPES
from viewer.gfx.maths import Array
from viewer.picture.figure import DeckParts, Figure
from viewer.picture.land import Land
from viewer.solid.models.instances import NO_SHADOW, ON_DECK, ON_LAND, ON_SEA, land_planes

_SHADOWLESS = frozenset((*WEAPON_TYPES, "chunk", "runway", "bridge"))
_MAX_DROP_M = 400.0
_DECK_HALF_WIDTH_M = 14.0


def shadow_planes(land: Land, figures: Sequence[Figure], shadow_m: Array) -> Array:
    """For each figure, an x and a z on its plane, the height there, two slopes and the receiver."""
    planes = np.zeros((len(figures), 6))
    casters = [n for n, figure in enumerate(figures) if figure.model.type not in _SHADOWLESS]
    if not casters:
        return planes
    x, y = np.array([(figures[n].x, figures[n].y) for n in casters]).T
    drop_m = np.maximum(y - np.maximum(land.original_ground.heights_at(x), 0.0), 0.0)
    east, near = x + drop_m * shadow_m[0], drop_m * shadow_m[2]
    floors = land_planes(land, east, near)
    receivers = np.where(floors[:, 0] > 0, ON_LAND, ON_SEA)
    floors[receivers == ON_SEA] = 0.0
    receivers[(drop_m > _MAX_DROP_M) | (y < -4)] = NO_SHADOW
    for ship in figures:
        if isinstance(ship.airfield, DeckParts) and not ship.wear.burnt:
            above_m = y - ship.y - ship.model.height_m
            over = np.abs(x + above_m * shadow_m[0] - ship.x) < ship.model.length_m / 2 - 6
            over &= (above_m > 1) & (np.abs(above_m * shadow_m[2]) < _DECK_HALF_WIDTH_M)
            floors[over], receivers[over] = (ship.y + ship.model.height_m, 0.0, 0.0), ON_DECK
    planes[casters] = np.column_stack([east, near, floors, receivers])
    return planes
