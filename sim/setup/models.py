"""The catalogue: every model's numbers. Models are shared by all states and never change."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.setup.tuning import Tuning
from sim.units import AIR, GROUND, SEA

CLIMATES: Final = ("temperate", "desert", "arctic", "tropical")

AIRPLANE_TYPES: Final = ("airplane", "bomber", "transport")
INACTIVE_TYPES: Final = ("tree", "rock")

# Each generic type of thing, with where it can be attacked; 0 for those that cannot.
THING_TYPES: Final = {
    "airplane": AIR,
    "bomber": AIR,
    "transport": AIR,
    "helicopter": AIR,
    "balloon": AIR,
    "parachutist": AIR,
    "carrier": SEA,
    "warship": SEA,
    "cargo_ship": SEA,
    "submarine": SEA,
    "tank": GROUND,
    "truck": GROUND,
    "train": GROUND,
    "infantry": GROUND,
    "flak": GROUND,
    "missile_site": GROUND,
    "radar": GROUND,
    "tower": GROUND,
    "building": GROUND,
    "bridge": GROUND,
    "fuel_depot": GROUND,
    "runway": GROUND,
    "pickup": 0,
    "chunk": 0,
    "tree": 0,
    "rock": 0,
}

# A weapon's type is that of the projectile that it fires.
DROPPED_TYPES: Final = ("bomb", "cluster", "napalm", "bunker_buster", "earth_bomb")
GUIDED_TYPES: Final = ("heat_seeker", "radar_missile")
WEAPON_TYPES: Final = (
    "cannon",
    "shell",
    "flak_shell",
    "rocket",
    *DROPPED_TYPES,
    "torpedo",
    *GUIDED_TYPES,
    "flare",
)


class Model:
    """One sub-type of a generic type, such as the tree `oak`. docs/catalogue.md has the keys."""

    def __init__(self, index: int, type: str, name: str) -> None:
        self.index: i64 = index
        self.type = type
        self.name = name
        self.title = name
        self.domain: i64 = THING_TYPES.get(type, 0)
        self.length_m = 1.0
        self.height_m = 1.0
        self.health = 1.0
        self.armour = 0.0
        self.speed_mps = 0.0
        self.sight_m = 0.0
        self.weapons: list[Weapon] = []
        self.cargo: Model | None = None
        self.cargo_count: i64 = 0
        self.period_ticks: i64 = 60
        self.life_ticks: i64 = 0
        self.reach_m = 0.0
        self.damage = 0.0
        self.burst_m = 0.0
        self.burst_damage = 0.0
        self.tether_m = 0.0
        self.bounce = 0.0
        self.repair = 0.0
        self.refuel = 0.0
        self.rearm = False
        self.climates: list[str] = []

        # The box that shots hit, about the thing's (x, y).
        self.half_length_m = 0.5
        self.half_height_m = 0.5
        self.centre_m = 0.0


@final
class Weapon(Model):
    """A launcher that any combatant can mount, and the projectile that it fires."""

    def __init__(self, index: int, type: str, name: str) -> None:
        super().__init__(index, type, name)
        self.dropped = type in DROPPED_TYPES
        self.guided = type in GUIDED_TYPES
        self.gravity_mps2 = 0.0
        self.targets: i64 = 0
        self.turret = False
        self.range_m = 0.0
        self.thrust_mps2 = 0.0
        self.burn_ticks: i64 = 0
        self.drag = 0.0
        self.turn_radps = 0.0
        self.run_mps = 0.0
        self.pierce_m = 0.0
        self.blast_m = 0.0
        self.crater_m = 0.0
        self.displacement_m = 0.0
        self.spread_rad = 0.0
        self.reload_ticks: i64 = 1
        self.salvo: i64 = 1
        self.rest_ticks: i64 = 0
        self.rounds: i64 = 0
        self.mass_kg = 0.0


@final
class Airframe(Model):
    """What an airplane, bomber or transport adds."""

    def __init__(self, index: int, type: str, name: str) -> None:
        super().__init__(index, type, name)
        self.playable = False
        self.thrust_mps2 = 1.0
        self.stall_mps = 1.0
        self.turn_radps = 1.0
        self.mass_kg = 1.0
        self.fuel_kg = 0.0
        self.endurance_s = 0.0
        self.skill = 0.0
        self.flares: i64 = 0
        self.loadout: list[Weapon | None] = []
        self.stores: list[Weapon] = []

        # How far the wheels hang below (x, y), and the hook behind it.
        self.wheels_m = 0.0
        self.hook_m = 0.0


@final
class Catalogue:
    def __init__(self, models: list[Model], tuning: Tuning) -> None:
        self.tuning = tuning
        self.models = models
        self.by_name = {model.name: model for model in models}
        self.weapons = {model.name: model for model in models if isinstance(model, Weapon)}

        # The rules call for these by name, and do without any that a catalogue lacks.
        self.scrap = self._named("scrap", "chunk")
        self.rubble = self._named("rubble", "chunk")
        self.ember = self._named("ember", "chunk")
        self.pilot = self._named("pilot", "parachutist")
        self.flare = self._named("flare", "flare")

    def _named(self, name: str, type: str) -> Model | None:
        model = self.by_name.get(name)
        return model if model is not None and model.type == type else None
