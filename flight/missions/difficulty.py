"""Difficulties. Each is a few changes to a setup's numbers, so the rules know nothing of them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flight.missions.catalogue import (
    CatalogueData,
    builtin_data,
    overridden,
    playable_jets,
    read_changes,
)
from sim.setup.models import Airframe, Model
from sim.setup.reader import Setup
from sim.setup.table import Table
from sim.things.sensors import hostile

DIFFICULTIES = ("easy", "normal", "hard")
NORMAL = "normal"

_MAX_LIVES = 1000


class Scale(NamedTuple):
    """The models and the key that a factor multiplies, and the catalogue's range for that key."""

    models: str
    key: str
    low: float
    high: float


_SCALES = {
    "jet_health": Scale("jets", "health", 1.0, 100_000.0),
    "jet_flares": Scale("jets", "flares", 0, 1000),
    "enemy_skill": Scale("enemy aircraft", "skill", 0.0, 1.0),
    "enemy_damage": Scale("enemy weapons", "damage", 0.0, 10_000.0),
    "enemy_spread": Scale("enemy weapons", "spread_rad", 0.0, 1.0),
    "enemy_reload": Scale("enemy weapons", "reload_ticks", 1, 36_000),
}


@dataclass(frozen=True)
class Difficulty:
    extra_lives: int
    factors: Mapping[str, float]
    catalogue: CatalogueData

    def lives(self, seat: Mapping[str, Any]) -> dict[str, Any]:
        """A seat's table, with its lives changed unless they are unlimited."""
        lives = seat.get("lives", 1)
        if isinstance(lives, str) or not self.extra_lives:
            return dict(seat)
        return {**seat, "lives": min(max(int(lives) + self.extra_lives, 1), _MAX_LIVES)}

    def scaled(self, setup: Setup) -> CatalogueData:
        """The changes that the factors make to a setup's catalogue."""
        models, changes = _models_by_role(setup), CatalogueData()
        for name, factor in self.factors.items():
            role, key, low, high = _SCALES[name]
            for model in models[role] if factor != 1.0 else ():
                value = min(max(getattr(model, key) * factor, low), high)
                keys = changes.setdefault(model.type, {}).setdefault(model.name, {})
                keys[key] = round(value) if isinstance(low, int) else round(value, 4)
        return changes

    def catalogue_for(self, catalogue: CatalogueData, setup: Setup) -> CatalogueData:
        """`catalogue` is that of `setup`. A mission's own numbers are set after the scaling."""
        return overridden(overridden(catalogue, self.scaled(setup)), self.catalogue)


def read_difficulties(table: Table, ruleset: int) -> dict[str, Difficulty]:
    """A mission's `[difficulty]` table. What it leaves out comes from the built-in difficulties."""
    usual = builtin_data("difficulties", ruleset)
    difficulties = {name: _read(table.table(name), usual.get(name, {})) for name in DIFFICULTIES}
    table.finish()
    return difficulties


def difficulty_of(setup: bytes) -> str:
    """The difficulty that a recording's setup names. One that names none was flown on normal."""
    try:
        name = json.loads(setup).get("difficulty")
    except (ValueError, RecursionError, AttributeError):
        return NORMAL
    return str(name) if name in DIFFICULTIES else NORMAL


def _read(table: Table, usual: Mapping[str, Any]) -> Difficulty:
    difficulty = Difficulty(
        table.whole("extra_lives", -_MAX_LIVES, _MAX_LIVES, usual.get("extra_lives", 0)),
        {name: table.number(name, 0.0, 100.0, usual.get(name, 1.0)) for name in _SCALES},
        read_changes(table.table("catalogue")),
    )
    table.finish()
    return difficulty


def _models_by_role(setup: Setup) -> dict[str, list[Model]]:
    """What a player can fly or fire never counts as the enemy's."""
    models = setup.catalogue.models
    jets = playable_jets(setup.catalogue)
    players = {*jets, *(it for jet in jets for it in (*jet.weapons, *jet.stores, *jet.loadout))}
    enemies = {
        model
        for each in setup.placements
        if any(hostile(seat.side, each.side) for seat in setup.seats)
        for model in (*_with_parts(each.model), *(each.loadout or ()))
    }
    theirs = [model for model in models if model in enemies - players]
    return {
        "jets": list(jets),
        "enemy aircraft": [model for model in theirs if isinstance(model, Airframe)],
        "enemy weapons": [model for model in theirs if model.name in setup.catalogue.weapons],
    }


def _with_parts(model: Model) -> Iterator[Model | None]:
    """A model and its cargo, with their weapons. A train can be its own cargo."""
    chain = [model]
    while chain[-1].cargo and chain[-1].cargo not in chain:
        chain.append(chain[-1].cargo)
    for each in chain:
        yield each
        yield from each.weapons
        yield from each.loadout if isinstance(each, Airframe) else ()
