"""Poses things by hand, in states that a flight would take long to reach."""

import tomllib
from collections.abc import Callable, Sequence
from importlib.resources import files
from math import pi
from typing import Any

from flight.session.history import History
from flight.session.moment import Moment
from sim.scene import AirfieldView, AirplaneView, MountView, Scene, ThingView
from sim.setup.models import INACTIVE_TYPES, Airframe
from sim.setup.reader import read_setup
from sim.terrain.ground import SPACING_M, terrain_from
from sim.terrain.scenery import bare_scenery
from sim.things.airfield import HANGAR_DEPTH_M
from sim.things.prop import Prop
from sim.units import BLUE, RULESET
from sim.weather import steady_weather

MIDDLE_X = 1000.0
LAND_Y = 40.0
TICK = 600

_POINTS = 1001


def land(x: float) -> float:
    return LAND_Y


def sea(x: float) -> float:
    return -80.0


class Studio:
    def __init__(self) -> None:
        self._data = {
            "catalogue": tomllib.loads(
                (files("flight") / "data/catalogue.toml").read_text("utf-8")
            ),
            "heights": [0] * _POINTS,
            "seat": [{"model": "kestrel", "x": MIDDLE_X, "y": 300}],
        }
        self.catalogue = read_setup(self._data, 1, RULESET).catalogue

    def thing(
        self, name: str, east_m: float = 0.0, y: float = LAND_Y, side: int = BLUE, **fields: Any
    ) -> ThingView:
        """Stands `east_m` from the middle. `fields` are its own, its airplane's or airfield's."""
        model = self.catalogue.by_name[name]
        thing = ThingView(model.index + 1, model, side)
        thing.x, thing.y, thing.domain = MIDDLE_X + east_m, y, model.domain
        thing.facing = fields.pop("facing", 1.0)
        thing.angle = 0.0 if thing.facing > 0 else pi
        if isinstance(model, Airframe):
            thing.airplane = AirplaneView()
            thing.airplane.pylons = [MountView(weapon, 1) for weapon in model.loadout]
        elif model.type in ("carrier", "runway"):
            thing.airfield = _airfield(thing)
        for key, value in fields.items():
            owners = (thing, thing.airplane, thing.airfield)
            setattr(next(owner for owner in owners if hasattr(owner, key)), key, value)
        thing.previous_x, thing.previous_y, thing.previous_angle = thing.x, thing.y, thing.angle
        if thing.airplane:
            thing.airplane.previous_roll = thing.airplane.roll
        return thing

    def moment(
        self,
        things: Sequence[ThingView],
        ground: Callable[[float], float] = land,
        tick: int = TICK,
        **weather: float,
    ) -> Moment:
        """`ground` gives the height at a distance east of the middle."""
        heights = [float(ground(point * SPACING_M - MIDDLE_X)) for point in range(_POINTS)]
        setup = read_setup(self._data, 1, RULESET)
        setup.terrain = terrain_from(heights)
        plants = [thing for thing in things if thing.model.type in INACTIVE_TYPES]
        scenery = bare_scenery(len(setup.terrain.blocks)).with_all([*map(_prop, plants)])
        scene = Scene(tick, setup, setup.terrain, scenery, steady_weather(setup.weather | weather))
        scene.things = [thing for thing in things if thing.model.type not in INACTIVE_TYPES]
        return Moment(float(tick), scene, History())


def _prop(plant: ThingView) -> Prop:
    prop = Prop(plant.id, plant.model, plant.side)
    prop.x, prop.y = plant.x, plant.y
    prop.wrecked_tick, prop.burnt_tick = plant.wrecked_tick, plant.burnt_tick
    return prop


def _airfield(thing: ThingView) -> AirfieldView:
    def from_stern(share: float) -> float:
        return thing.x + (share - 0.5) * thing.model.length_m * thing.facing

    airfield = AirfieldView()
    airfield.deck_y, airfield.hangar_x = thing.y, from_stern(0.37)
    if thing.model.type == "carrier":
        airfield.deck_y += thing.model.height_m
        airfield.hangar_depth_m = HANGAR_DEPTH_M
        airfield.wires_x = [from_stern(share) for share in (0.16, 0.22, 0.28, 0.34)]
        airfield.catapults_x = [from_stern(0.62), from_stern(0.74)]
        airfield.deflectors = [0.0, 0.0]
    return airfield
