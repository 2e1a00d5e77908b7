"""A figure: one thing as it is to be seen, with its pose, its paint and its moving parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import pi
from typing import NamedTuple

from sim.setup.models import AIRPLANE_TYPES, Model, Weapon

AIRCRAFT_TYPES = frozenset((*AIRPLANE_TYPES, "helicopter"))
STRUCTURE_TYPES = ("building", "tower", "radar", "fuel_depot")
FOOTED_TYPES = frozenset((*STRUCTURE_TYPES, "flak", "missile_site"))


class Wear(StrEnum):
    CLEAN = "clean"
    SCARRED = "scarred"
    BATTERED = "battered"
    STRIPPED = "stripped"  # A tree that has lost its leaves, but has not burnt.
    CHARRED = "charred"  # Black all over, and bare of leaves and cloth.
    BROKEN = "broken"  # Charred, with the tail torn off.
    RUINED = "ruined"  # Charred, with the top torn off.

    @cached_property
    def burnt(self) -> bool:
        return self in (Wear.CHARRED, Wear.BROKEN, Wear.RUINED)

    @cached_property
    def bare(self) -> bool:
        """Whether its leaves and cloth are gone."""
        return self.burnt or self is Wear.STRIPPED


@dataclass(slots=True, eq=False)
class MovingParts:
    """A model ignores those that it lacks. Angles are in radians."""

    rotor: float = 0.0
    propeller: float = 0.0
    fan: float = 0.0  # A tail rotor, or whatever else spins facing the side.
    aerial: float = 0.0  # A radar's, or a lighthouse's beam.
    sway: float = 0.0  # Of a parachute.
    flag_s: float = 0.0  # How long its flags have been waving.
    stride: float = pi / 4  # The phase of a walk.
    rolled_m: float = 0.0  # How far its wheels have rolled forwards.
    aims: Sequence[float] = ()  # Each turret's, from the front towards the top.
    flame: float = 0.0  # The length of an afterburner's or a motor's, against its usual one.
    roll: float = 0.0  # About its length, from pi (inverted) to 0.
    gear: float = 0.0  # 1 is down.
    folded: float = 0.0  # Of the wings, from 0 to 1.
    airbrake: bool = False
    stores: Sequence[Weapon | None] = ()  # What hangs on each pylon.


AT_REST = MovingParts()


class DeckParts(NamedTuple):
    """A carrier's. Places are in metres ahead of its middle."""

    hangar_m: float
    hangar_depth_m: float
    lowered_m: float  # Of the elevator.
    catapults: list[tuple[float, float]]  # The place of each, and how far its deflector is up.
    wires_m: list[float]
    caught_wire: int  # An index into `wires_m`, or -1.
    hook: tuple[float, float]  # The x and y that the caught wire is pulled to.


class RunwayParts(NamedTuple):
    shelter_x: float
    paving: list[tuple[float, float]]  # The left and right x of each stretch that is unbroken.


class Figure(NamedTuple):
    """`x`, `y`, `angle` and `facing` are as in `sim.scene.ThingView`, at this very instant."""

    model: Model
    id: int  # It keeps this for life.
    side: int
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    facing: float = 1.0
    wear: Wear = Wear.CLEAN
    size: float = 1.0  # Against its model's. A tracer is only shortened.
    fallen: float = 0.0  # How far a felled tree or a broken bridge has come down, from 0 to 1.
    parts: MovingParts = AT_REST
    combatant: bool = False  # It can be attacked.
    player: bool = False  # A seat flies it.
    clearance_m: float = 0.0  # The drop to the ground beneath a footing or a tether.
    airfield: DeckParts | RunwayParts | None = None
