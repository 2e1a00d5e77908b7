"""Reads the catalogue's tables into models. Each type takes only the keys that it uses."""

from typing import Final

from sim.limits import MAX_MODELS, MAX_PYLONS, MAX_STORES
from sim.rulesets import Ruleset
from sim.setup.models import (
    AIRPLANE_TYPES,
    CLIMATES,
    INACTIVE_TYPES,
    THING_TYPES,
    WEAPON_TYPES,
    Airframe,
    Catalogue,
    Model,
    Weapon,
)
from sim.setup.table import Table, unknown
from sim.setup.tuning import Tuning
from sim.units import AIR, GRAVITY_MPS2, GROUND, SEA, UNDERSEA

EMPTY_PYLON: Final = "none"
TUNING: Final = "tuning"

_DOMAINS: Final = {"air": AIR, "ground": GROUND, "sea": SEA, "undersea": UNDERSEA}
_MAX_TICKS: Final = 36_000
_MAX_WEAPONS: Final = 6

_LANDABLE: Final = ("tank", "truck", "infantry", "pickup")

# The types that each type can carry.
_CARGO: Final[dict[str, tuple[str, ...]]] = {
    "transport": ("parachutist",),
    "parachutist": _LANDABLE,
    "cargo_ship": _LANDABLE,
    "building": _LANDABLE,
    "train": ("train",),
    "cluster": ("bomb",),
    "napalm": ("chunk",),
}


def read_catalogue(table: Table, ruleset: Ruleset) -> Catalogue:
    entries: list[tuple[Model, Table]] = []
    by_name: dict[str, Model] = {}
    tuning = Tuning(Table({}, (), []))
    for type in table.names():
        models = table.table(type)
        if type == TUNING and ruleset.catalogue_has_tuning:
            tuning = Tuning(models)
            continue
        if type not in THING_TYPES and type not in WEAPON_TYPES:
            table.fault(type, unknown("type", type, [*THING_TYPES, *WEAPON_TYPES]))
            continue
        for name in models.names():
            if name in by_name:
                models.fault(name, f"is already the name of a {by_name[name].type}")
            elif len(entries) == MAX_MODELS:
                models.fault(name, f"is past the limit of {MAX_MODELS:,} models")
            else:
                by_name[name] = _blank(len(entries), type, name)
                entries.append((by_name[name], models.table(name)))

    catalogue = Catalogue([model for model, _ in entries], tuning)
    for model, entry in entries:
        _read_model(model, entry, catalogue, ruleset)
        entry.finish()
    return catalogue


def read_loadout(table: Table, catalogue: Catalogue) -> list[Weapon | None]:
    names = table.choices("loadout", [EMPTY_PYLON, *catalogue.weapons], MAX_PYLONS)
    return [catalogue.weapons.get(name) for name in names]


def _blank(index: int, type: str, name: str) -> Model:
    if type in WEAPON_TYPES:
        return Weapon(index, type, name)
    return Airframe(index, type, name) if type in AIRPLANE_TYPES else Model(index, type, name)


def _read_model(model: Model, entry: Table, catalogue: Catalogue, ruleset: Ruleset) -> None:
    model.title = entry.name("title", model.name)
    model.length_m = entry.number("length_m", 0.5, 1000.0)
    model.height_m = entry.number("height_m", 0.1, 200.0, max(0.1, model.length_m / 6.0))
    _size_hit_box(model)
    if model.type in _CARGO:
        fitting = [other.name for other in catalogue.models if other.type in _CARGO[model.type]]
        model.cargo = catalogue.by_name.get(entry.choice("cargo", fitting, ""))
        model.cargo_count = entry.whole("cargo_count", 0, 30, 1 if model.cargo else 0)
    if isinstance(model, Weapon):
        _read_weapon(model, entry)
        return
    if model.domain:
        _read_combatant(model, entry, catalogue)
    if isinstance(model, Airframe):
        _read_airframe(model, entry, catalogue)
    _read_speciality(model, entry, ruleset)


def _size_hit_box(model: Model) -> None:
    model.half_length_m = model.length_m / 2.0
    model.half_height_m = model.height_m / 2.0
    if model.domain == AIR:
        # The box does not turn with an aircraft, so it is squarer than the aircraft is.
        model.half_length_m = model.length_m * 0.42
        model.half_height_m = max(model.half_height_m, model.length_m * 0.2)
    elif model.domain == SEA:
        draught_m = max(model.height_m * 0.35, 4.0)
        model.half_height_m += draught_m / 2.0
        model.centre_m = model.half_height_m - draught_m
    elif model.type == "bridge":
        model.half_height_m = 3.0
        model.centre_m = -3.0
    elif model.domain == GROUND:
        model.centre_m = model.half_height_m


def _read_combatant(model: Model, entry: Table, catalogue: Catalogue) -> None:
    model.health = entry.number("health", 1.0, 100_000.0)
    model.armour = entry.number("armour", 0.0, 10_000.0, 0.0)
    model.speed_mps = entry.number("speed_mps", 0.0, 500.0, 0.0)
    model.sight_m = entry.number("sight_m", 0.0, 5000.0, 0.0)
    model.burst_m = entry.number("burst_m", 0.0, 300.0, 0.0)
    model.burst_damage = entry.number("burst_damage", 0.0, 10_000.0, 0.0)
    names = entry.choices("weapons", catalogue.weapons, _MAX_WEAPONS)
    model.weapons = [catalogue.weapons[name] for name in names]


def _read_speciality(model: Model, entry: Table, ruleset: Ruleset) -> None:
    type = model.type
    if type in ("transport", "cargo_ship", "building", "submarine"):
        model.period_ticks = entry.whole("period_ticks", 16, _MAX_TICKS, 60)
    if type in ("radar", "tower", "truck", "chunk"):
        model.reach_m = entry.number("reach_m", 0.0, 100.0 if type == "chunk" else 5000.0, 0.0)
    if type in ("truck", "runway", "pickup"):
        model.repair = entry.number("repair", 0.0, 1.0, 0.0)
    if type in ("balloon", "chunk"):
        model.damage = entry.number("damage", 0.0, 10_000.0, 0.0)
    if type == "balloon":
        model.tether_m = entry.number("tether_m", 20.0, 1000.0)
    if type == "chunk":
        model.bounce = entry.number("bounce", 0.0, 0.95)
        model.life_ticks = entry.whole("life_ticks", 1, 3600)
    if type == "pickup":
        model.refuel = entry.number("refuel", 0.0, 1.0, 0.0)
        model.rearm = entry.flag("rearm")
        if ruleset.pickups_expire:
            model.life_ticks = entry.whole("life_ticks", 0, _MAX_TICKS, 0)
    if type in INACTIVE_TYPES:
        model.climates = entry.choices("climates", CLIMATES, len(CLIMATES)) or list(CLIMATES)


def _read_airframe(model: Airframe, entry: Table, catalogue: Catalogue) -> None:
    model.playable = entry.flag("playable")
    model.speed_mps = entry.number("speed_mps", 40.0, 500.0)
    model.thrust_mps2 = entry.number("thrust_mps2", 1.0, 100.0)
    model.stall_mps = entry.number("stall_mps", 20.0, 150.0)
    model.turn_radps = entry.number("turn_radps", 0.1, 3.0)
    model.mass_kg = entry.number("mass_kg", 500.0, 1_000_000.0)
    model.fuel_kg = entry.number("fuel_kg", 0.0, 100_000.0, 0.0)
    model.endurance_s = entry.number("endurance_s", 0.0, 100_000.0, 0.0)
    model.skill = entry.number("skill", 0.0, 1.0, 0.7)
    model.flares = entry.whole("flares", 0, 1000, 0)
    model.loadout = read_loadout(entry, catalogue)
    names = entry.choices("stores", catalogue.weapons, MAX_STORES)
    model.stores = [catalogue.weapons[name] for name in names]
    model.wheels_m = model.height_m * 0.5
    model.hook_m = model.length_m * 0.4


def _read_weapon(weapon: Weapon, entry: Table) -> None:
    for name in entry.choices("targets", _DOMAINS, len(_DOMAINS)):
        weapon.targets |= _DOMAINS[name]
    weapon.gravity_mps2 = 0.0 if weapon.type == "cannon" else GRAVITY_MPS2
    weapon.turret = entry.flag("turret")
    weapon.speed_mps = entry.number("speed_mps", 0.0, 2000.0, 0.0)
    weapon.range_m = entry.number("range_m", 0.0, 5000.0, 0.0)
    weapon.life_ticks = entry.whole("life_ticks", 1, 3600, 1500)
    weapon.drag = entry.number("drag", 0.0, 10.0, 0.0)
    weapon.thrust_mps2 = entry.number("thrust_mps2", 0.0, 1000.0, 0.0)
    weapon.burn_ticks = entry.whole("burn_ticks", 0, 600, 0)
    weapon.damage = entry.number("damage", 0.0, 10_000.0, 0.0)
    weapon.blast_m = entry.number("blast_m", 0.0, 300.0, 0.0)
    weapon.crater_m = entry.number("crater_m", 0.0, 300.0, 0.0)
    weapon.displacement_m = entry.number("displacement_m", -100.0, 100.0, 0.0)
    weapon.spread_rad = entry.number("spread_rad", 0.0, 1.0, 0.0)
    weapon.reload_ticks = entry.whole("reload_ticks", 1, _MAX_TICKS, 60)
    weapon.salvo = entry.whole("salvo", 1, 100, 1)
    weapon.rest_ticks = entry.whole("rest_ticks", 0, _MAX_TICKS, 0)
    weapon.rounds = entry.whole("rounds", 0, 10_000, 0)
    weapon.mass_kg = entry.number("mass_kg", 0.0, 10_000.0, 0.0)
    if weapon.guided:
        weapon.turn_radps = entry.number("turn_radps", 0.0, 10.0)
    if weapon.type == "torpedo":
        weapon.run_mps = entry.number("run_mps", 1.0, 200.0)
    if weapon.type == "bunker_buster":
        weapon.pierce_m = entry.number("pierce_m", 0.0, 100.0)
