"""Finds what each figure's shadow falls on: a deck, the land or the sea."""

from collections.abc import Sequence

import numpy as np

from sim.setup.models import WEAPON_TYPES
from viewer.gfx.maths import Array
from viewer.picture.figure import DeckParts, Figure
from viewer.picture.ground import HeightProfile
from viewer.solid.models.instances import NO_SHADOW, ON_DECK, ON_LAND, ON_SEA

_SHADOWLESS = frozenset((*WEAPON_TYPES, "runway", "bridge"))
_MAX_DROP_M, _MAX_DRAUGHT_M = 400.0, 4.0
_DECK_HALF_WIDTH_M = 14.0


def shadow_floors(ground: HeightProfile, figures: Sequence[Figure], ray: Array) -> Array:
    """A height and a receiver for each figure. `ray` is the way of sunlight in falling a metre."""
    x, y = np.array([figure.x for figure in figures]), np.array([figure.y for figure in figures])
    floors = np.maximum(ground.heights_at(x), 0.0)
    receivers = np.where(floors > 0, ON_LAND, ON_SEA)
    receivers[(y - floors > _MAX_DROP_M) | (y < -_MAX_DRAUGHT_M)] = NO_SHADOW
    for ship in figures:
        if isinstance(ship.airfield, DeckParts) and not ship.wear.burnt:
            above_m = y - ship.y - ship.model.height_m
            over = np.abs(x + above_m * ray[0] - ship.x) < ship.model.length_m / 2 - 6
            over &= (above_m > 1) & (np.abs(above_m * ray[2]) < _DECK_HALF_WIDTH_M)
            floors[over], receivers[over] = ship.y + ship.model.height_m, ON_DECK
    receivers[[figure.model.type in _SHADOWLESS for figure in figures]] = NO_SHADOW
    return np.array([floors, receivers]).T
