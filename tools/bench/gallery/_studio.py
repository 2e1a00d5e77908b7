"""Poses things by hand, in states that a flight would take long to reach."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from math import pi
from typing import Any, cast

from flight.session.history import History
from flight.session.moment import Moment
from sim.scene import AirfieldView, AirplaneView, MountView, Scene, SeatView, ThingView
from sim.setup.models import Airframe
from sim.setup.reader import Setup, read_setup
from sim.terrain.ground import SPACING_M, Terrain, terrain_from
from sim.things.airfield import HANGAR_DEPTH_M
from sim.units import BLUE, RULESET
from sim.weather import Weather, steady_weather

MIDDLE_X = 1000.0
LAND_Y = 40.0
TICK = 600

_POINTS = 1001


def land(x: float) -> float:
    return LAND_Y


def sea(x: float) -> float:
    return -80.0


@dataclass
class _PosedScene:
    """Stands in for a Scene, whose scenery only the rules can fill."""

    tick: int
    setup: Setup
    terrain: Terrain
    weather: Weather
    things: list[ThingView]
    scenery: list[ThingView]
    seats: list[SeatView] = field(default_factory=list)

    def inactive(self, left_x: float, right_x: float) -> list[ThingView]:
        return [thing for thing in self.scenery if left_x <= thing.x <= right_x]

    def find(self, thing: int) -> ThingView | None:
        return next((view for view in self.things if view.id == thing), None)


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
        scene = _PosedScene(
            tick,
            setup,
            setup.terrain,
            steady_weather(setup.weather | weather),
            [thing for thing in things if thing.model.type not in ("tree", "rock")],
            [thing for thing in things if thing.model.type in ("tree", "rock")],
        )
        return Moment(float(tick), cast(Scene, scene), History())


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
