"""Carriers and runways: their layout, and the machinery that aircraft share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.orders import Verb
from sim.scene import AirfieldView, ThingView
from sim.setup.models import Model
from sim.terrain.ground import SPACING_M
from sim.things import movers
from sim.things.combatant import THINK_TICKS, Combatant
from sim.things.thing import Thing
from sim.trig import sign, toward
from sim.units import NOBODY, TICK_S
from sim.weapons import blasts

if TYPE_CHECKING:
    from sim.things.airplane import Airplane
    from sim.world import World

GLIDE_SLOPE: Final = 0.12
SLOTS: Final = 2
WIRES: Final = 4
HANGAR_DEPTH_M: Final = 12.0


@mypyc_attr(acyclic=True)
class Airfield(Combatant):
    """Places on it are metres "along" from its stern, or from the end that it faces away from."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.open = True

    def deck_y(self) -> float:
        return self.y

    def x_at(self, along_m: float) -> float:
        return self.x + self.facing * (along_m - self.model.half_length_m)

    def along_m(self, x: float) -> float:
        return (x - self.x) * self.facing + self.model.half_length_m

    def hangar_m(self) -> float:
        return self.model.length_m * 0.08

    def slot_m(self, slot: i64) -> float:
        """Where a jet waits to launch. Slot 0 is the foremost."""
        return self.model.length_m * (0.24 - 0.08 * float(slot))

    def is_holed(self, world: World, x: float) -> bool:
        return abs(world.terrain.height(x) - self.y) > world.tuning.deck.pothole_m

    def landing_direction(self, plane: Airplane) -> float:
        """A runway is landed on from the nearer end, until a jet is there with its gear down."""
        committed = plane.gear > 0.0 and abs(self.x - plane.x) < self.model.length_m
        return sign(plane.vx if committed else self.x - plane.x)

    def aim_x(self, direction: float) -> float:
        return self.x - direction * self.model.length_m * 0.3

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Airfield)
        self.open = source.open

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.flag("open", self.open)

    def show(self, view: ThingView, world: World) -> None:
        field = view.airfield = AirfieldView()
        field.deck_y = self.deck_y()
        field.open = self.open
        field.hangar_x = self.x_at(self.hangar_m())


@final
@mypyc_attr(acyclic=True)
class Runway(Airfield):
    """Its crews fill craters in, and it is closed until they have."""

    def begin(self, world: World) -> None:
        super().begin(world)
        self.y = self.placement.height_or(max(world.terrain.height(self.x), 1.0))

    def think(self, world: World) -> None:
        if self.open and world.tick - max(world.reshaped_tick, self.born_tick) > THINK_TICKS:
            return
        terrain = world.terrain
        first = terrain.segment(self.x - self.model.half_length_m) + 1
        last = terrain.segment(self.x + self.model.half_length_m)
        worst_m = 0.0
        for index in range(first, last + 1):
            worst_m = max(worst_m, abs(terrain.point(index) - self.y))
        self.open = worst_m < world.tuning.deck.pothole_m
        if worst_m > 0.0 and self.model.repair > 0.0:
            step_m = self.model.repair
            heights = [toward(terrain.point(at), self.y, step_m) for at in range(first, last + 1)]
            world.reshape(terrain.reshaped(first, heights, False))
            blasts.resettle(world, float(first - 1) * SPACING_M, float(last + 1) * SPACING_M, False)


@final
@mypyc_attr(acyclic=True)
class Carrier(Airfield):
    """To go back, it stops and goes about once no aircraft is using its deck."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.wanted_mps = 0.0
        self.elevator = 0.0
        self.elevator_goal = 0.0
        self.elevator_user: i64 = NOBODY
        self.deflectors = [0.0] * SLOTS
        self.manned_slots: i64 = 0  # A bit for each catapult with a jet on it since the last tick.

    def begin(self, world: World) -> None:
        super().begin(world)
        self.y = self.placement.height_or(world.terrain.surface(self.x))

    def think(self, world: World) -> None:
        direction = self.course(world, 40.0, world.tuning.ships.carrier_stand_off_m)
        if self.order.verb is Verb.ROAM:
            direction = self.facing
        self.wanted_mps = 0.0
        if direction == -self.facing and world.ruleset.carriers_go_about:
            if self.vx == 0.0:
                self._go_about(world)
        elif direction != 0.0 and movers.sea_room(self, world, direction):
            astern = direction != self.facing
            self.wanted_mps = direction * self.model.speed_mps * (0.5 if astern else 1.0)

    def _go_about(self, world: World) -> None:
        """Turns with what is parked on it, unless that would upset an aircraft that uses it."""
        near = world.grid.near(self.x, world.tuning.deck.turning_room_m)
        users = [thing for thing in near if thing.uses(self)]
        if all(plane.is_parked() for plane in users):
            self.face(-self.facing)
            for plane in users:
                plane.face(self.facing)

    def move(self, world: World) -> None:
        tuning = world.tuning.deck
        movers.sail(self, world, self.wanted_mps)
        if self.elevator_user != NOBODY and world.combatant(self.elevator_user) is None:
            self.release_elevator()
        self.elevator = toward(self.elevator, self.elevator_goal, tuning.elevator_per_s * TICK_S)
        for slot in range(SLOTS):
            goal = 1.0 if self.manned_slots >> slot & 1 else 0.0
            if self.deflectors[slot] != goal:
                self.deflectors[slot] = toward(
                    self.deflectors[slot], goal, tuning.deflector_per_s * TICK_S
                )
        self.manned_slots = 0

    def call_elevator(self, user: i64, goal: float) -> bool:
        """Takes the elevator if it is free and sends it. True once it is there for this user."""
        if self.elevator_user != NOBODY and self.elevator_user != user:
            return False
        self.elevator_user, self.elevator_goal = user, goal
        return self.elevator == goal

    def release_elevator(self) -> None:
        self.elevator_user, self.elevator_goal = NOBODY, 0.0

    def deck_y(self) -> float:
        return self.y + self.model.height_m

    def wire_m(self, wire: i64) -> float:
        """Wires count from 1, from the stern."""
        return self.model.length_m * (0.1 + 0.06 * float(wire))

    def hangar_m(self) -> float:
        return self.model.length_m * 0.37

    def slot_m(self, slot: i64) -> float:
        return self.model.length_m * (0.74 - 0.12 * float(slot))

    def landing_direction(self, plane: Airplane) -> float:
        return self.facing

    def aim_x(self, direction: float) -> float:
        """Wheels that touch here drop the hook between the second wire and the third."""
        return self.x_at(self.model.length_m * 0.25 + 10.0)

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Carrier)
        self.wanted_mps = source.wanted_mps
        self.elevator = source.elevator
        self.elevator_goal = source.elevator_goal
        self.elevator_user = source.elevator_user
        self.deflectors = source.deflectors.copy()
        self.manned_slots = source.manned_slots

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.real("wanted_mps", self.wanted_mps)
        out.real("elevator", self.elevator)
        out.real("elevator_goal", self.elevator_goal)
        out.whole("elevator_user", self.elevator_user)
        out.real("fore deflector", self.deflectors[0])
        out.real("aft deflector", self.deflectors[1])
        out.whole("manned_slots", self.manned_slots)

    def show(self, view: ThingView, world: World) -> None:
        super().show(view, world)
        field = view.airfield
        assert field is not None
        field.elevator = self.elevator
        field.hangar_depth_m = HANGAR_DEPTH_M
        field.wires_x = [self.x_at(self.wire_m(wire)) for wire in range(1, WIRES + 1)]
        field.catapults_x = [self.x_at(self.slot_m(slot)) for slot in range(SLOTS)]
        field.deflectors = self.deflectors.copy()
