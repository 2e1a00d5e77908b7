"""What effects need to know of a catalogue, as arrays that a column of model numbers can index."""

from dataclasses import dataclass

import numpy as np

from sim.events import IN_AIR, ON_GROUND, ON_THING, ON_WATER
from sim.setup.models import AIRPLANE_TYPES, Model, Weapon
from sim.units import AIR, GROUND, SEA
from viewer.draw.effects.recipes import load_recipes
from viewer.draw.frame import Frame
from viewer.draw.paint.noise import Array

SURFACES = (IN_AIR, ON_GROUND, ON_WATER, ON_THING)
NO_RECIPE = -1

_SOFT_TYPES = ("infantry", "parachutist")
_MUZZLES = {
    "cannon": "muzzle",
    "shell": "gun_blast",
    "flak_shell": "gun_blast",
    "rocket": "ignition",
    "heat_seeker": "ignition",
    "radar_missile": "ignition",
}


@dataclass(frozen=True)
class Models:
    """Each array has one more entry at its end, for NO_MODEL."""

    type: Array
    length_m: Array
    height_m: Array
    bulk_m: Array  # The size of its end: a weapon's explosion, or a thing's when it is killed.
    flies: Array
    winged: Array
    burns: Array  # It stays where it is killed, and burns there.
    fiery: Array  # A chunk that is on fire.
    blast: Array  # A recipe for each of SURFACES.
    kill: Array
    muzzle: Array

    @staticmethod
    def of(frame: Frame) -> "Models":
        catalogue = frame.moment.scene.setup.catalogue
        return frame.textures.get(("models", catalogue), lambda: _tabulate(catalogue.models))


def explosion(name: str, surface: str) -> int:
    """A recipe's number. A hit on a thing looks like one in the air, unless it has its own."""
    numbers = load_recipes().numbers
    return numbers.get(f"{name}.{surface}", numbers.get(f"{name}.{IN_AIR}", NO_RECIPE))


def is_fiery(model: Model) -> bool:
    return model.type == "chunk" and (model.damage > 0 or model.name == "scrap")


def _tabulate(models: list[Model]) -> Models:
    numbers = load_recipes().numbers
    rows = [
        (
            model.type,
            model.length_m,
            model.height_m,
            _bulk_m(model),
            model.domain == AIR and model.type not in _SOFT_TYPES,
            model.type in AIRPLANE_TYPES,
            model.domain == GROUND and model.type not in (*_SOFT_TYPES, "runway", "bridge"),
            is_fiery(model),
            [explosion(model.type, surface) for surface in SURFACES],
            _kill(model),
            numbers.get(_MUZZLES.get(model.type, ""), NO_RECIPE),
        )
        for model in [*models, Model(-1, "", "")]
    ]
    return Models(*map(np.array, zip(*rows, strict=True)))


def _bulk_m(model: Model) -> float:
    if isinstance(model, Weapon):
        return max(model.blast_m, 1.5 + model.length_m)
    return min(14 + 0.55 * model.length_m, 62.0)


def _kill(model: Model) -> int:
    if model.type in _SOFT_TYPES:
        return explosion("fallen", IN_AIR)
    surfaces = {AIR: IN_AIR, GROUND: ON_GROUND, SEA: ON_WATER}
    return explosion("kill", surfaces[model.domain]) if model.domain in surfaces else NO_RECIPE
