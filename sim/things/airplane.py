"""Fighters, bombers and transports. A seat or a pilot gives commands; the airplane obeys."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim import commands
from sim.events import Kind
from sim.fields import Fields
from sim.orders import NO_GROUP
from sim.phases import Phase
from sim.scene import AirplaneView, ThingView
from sim.setup.models import Airframe, Model
from sim.setup.placements import Placement
from sim.things import aerodynamics, deck_cycle, landing, pilot
from sim.things.combatant import Combatant
from sim.things.thing import Thing
from sim.trig import clamp, toward
from sim.units import AIR, GROUND, NEUTRAL, NEVER, NOBODY, SEA, TICK_S
from sim.weapons.mount import Mount
from sim.weapons.stores import Stores

if TYPE_CHECKING:
    from sim.world import World

NO_SEAT: Final = -1
NO_SLOT: Final = -1


@final
@mypyc_attr(acyclic=True)
class Airplane(Combatant):
    """AirplaneView explains most of the fields."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        assert isinstance(model, Airframe)
        self.airframe: Final = model
        self.stores: Final = Stores(model)
        self.seat: i64 = NO_SEAT
        self.command: i64 = 0
        self.pressed: i64 = 0  # The buttons that went down on this tick.
        self.lever = aerodynamics.CRUISE  # Where the pilot left the throttle.
        self.throttle = aerodynamics.CRUISE
        self.airbrake = False
        self.stick = 0.0
        self.stalled = False
        self.inverted_ticks: i64 = 0
        self.roll = 0.0
        self.previous_roll = 0.0
        self.fuel = 1.0
        self.gear = 0.0
        self.gear_wanted = False
        self.folded = 0.0
        self.phase = Phase.FLYING
        self.phase_ticks: i64 = 0
        self.airfield: i64 = NOBODY
        self.along_m = 0.0  # On an airfield: from its stern, with the speed that way.
        self.along_mps = 0.0
        self.slot: i64 = NO_SLOT  # The catapult, or place on the runway, that it has been given.
        self.saluted = False  # It has asked to launch, and goes as soon as the deck is ready.
        self.wire: i64 = 0
        self.grade = ""
        self.route_x = 0.0  # Where its pilot is heading, when there is nothing to fight.
        self.route_y = 0.0

    def begin(self, world: World) -> None:
        self.turrets.extend([Mount(weapon) for weapon in self.model.weapons if weapon.turret])
        loadout = self.placement.loadout
        self.stores.load(self.airframe.loadout if loadout is None else loadout)
        usual_y = world.terrain.surface(self.x) + world.tuning.flight.start_height_m
        self.y = self.placement.height_or(usual_y)
        self.vx = self.facing * self.model.speed_mps * world.tuning.flight.start_speed_share
        if self.placement.airfield != NO_GROUP:
            deck_cycle.start_aboard(self, world, self.placement.airfield)
        self.route_x, self.route_y = self.x + self.facing * 1000.0, self.y

    def give(self, command: i64) -> None:
        self.pressed = command & ~self.command
        self.command = command

    def think(self, world: World) -> None:
        if self.in_control():
            landing.find_airfield(self, world)
            if self.seat == NO_SEAT:
                pilot.plan(self, world)

    def move(self, world: World) -> None:
        if self.seat == NO_SEAT:
            self.pressed = 0
            if (world.tick + self.id) & 3 == 0:
                self.give(pilot.decide(self, world))
        self.phase_ticks += 1
        self.previous_roll = self.roll
        gear_step = world.tuning.flight.gear_per_s * TICK_S
        self.gear = toward(self.gear, 1.0 if self.gear_wanted else 0.0, gear_step)
        if self.in_control():
            self._obey_command(world)
            landing.check_contact(self, world)
        else:
            deck_cycle.advance(self, world)

    def _obey_command(self, world: World) -> None:
        command = self.command
        stick = commands.stick_of(command)
        stick += (1.0 if command & commands.UP else 0.0) - (1.0 if command & commands.DOWN else 0.0)
        push = (1.0 if command & commands.FASTER else 0.0) - (
            1.0 if command & commands.SLOWER else 0.0
        )
        if self.pressed & commands.GEAR:
            self.gear_wanted = not self.gear_wanted
        if not self.gear_wanted:
            nudge = push * world.tuning.flight.lever_per_s * TICK_S
            self.lever = clamp(self.lever + nudge, 0.0, 1.0)
        aerodynamics.fly(self, world, clamp(stick, -1.0, 1.0), push)

        if self.pressed & commands.NEXT:
            self.stores.select_next()
        if command & commands.GUN:
            self.stores.fire_guns(world, self)
        if command & commands.RELEASE:
            self.stores.release(world, self)
        if command & commands.FLARE:
            self.stores.drop_flare(world, self)

    def in_control(self) -> bool:
        return self.phase is Phase.FLYING or self.phase is Phase.APPROACH

    def possible_domains(self) -> i64:
        return AIR | GROUND | SEA

    def uses(self, airfield: Combatant) -> bool:
        return self.airfield == airfield.id

    def is_parked(self) -> bool:
        """It stands on an airfield, with no player in it."""
        return self.seat == NO_SEAT and self.phase in (Phase.DIALOG, Phase.READY)

    def has_landed(self) -> bool:
        """It has flown, and has come to rest on an airfield."""
        return self.grade != "" and self.domain != AIR and self.phase not in deck_cycle.AT_SPEED

    def enter(self, phase: Phase, world: World) -> None:
        self.phase = phase
        self.phase_ticks = 0
        event = world.report(Kind.PHASE, self)
        event.other, event.label = self.airfield, phase.value

    def mass_kg(self) -> float:
        return self.airframe.mass_kg + self.airframe.fuel_kg * self.fuel + self.stores.mass_kg

    def seat_number(self) -> i64:
        return self.seat

    def destroy(self, world: World, killer: i64, weapon: i64, cause: str) -> None:
        super().destroy(world, killer, weapon, cause)
        if self.seat != NO_SEAT:
            world.seats[self.seat].note_loss(world, self)
        self.throttle = 0.0
        self.previous_roll = self.roll
        chute = world.setup.catalogue.pilot
        high = self.y - world.terrain.surface(self.x) > world.tuning.flight.eject_height_m
        if chute is not None and high and self.model.type == "airplane":
            placement = Placement(chute, NEUTRAL, self.x, self.facing)
            placement.y = self.y + self.model.height_m
            survivor = world.place(placement)
            if survivor is not None:
                survivor.vx, survivor.vy = self.vx * 0.5, 45.0

    def power(self) -> float:
        return self.throttle

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Airplane)
        self.stores.copy(source.stores)
        self.seat = source.seat
        self.command = source.command
        self.pressed = source.pressed
        self.lever = source.lever
        self.throttle = source.throttle
        self.airbrake = source.airbrake
        self.stick = source.stick
        self.stalled = source.stalled
        self.inverted_ticks = source.inverted_ticks
        self.roll = source.roll
        self.previous_roll = source.previous_roll
        self.fuel = source.fuel
        self.gear = source.gear
        self.gear_wanted = source.gear_wanted
        self.folded = source.folded
        self.phase = source.phase
        self.phase_ticks = source.phase_ticks
        self.airfield = source.airfield
        self.along_m = source.along_m
        self.along_mps = source.along_mps
        self.slot = source.slot
        self.saluted = source.saluted
        self.wire = source.wire
        self.grade = source.grade
        self.route_x = source.route_x
        self.route_y = source.route_y

    def fields(self, out: Fields) -> None:
        super().fields(out)
        self.stores.fields(out)
        out.whole("seat", self.seat)
        out.whole("command", self.command)
        out.whole("pressed", self.pressed)
        out.real("lever", self.lever)
        out.real("throttle", self.throttle)
        out.flag("airbrake", self.airbrake)
        out.real("stick", self.stick)
        out.flag("stalled", self.stalled)
        out.whole("inverted_ticks", self.inverted_ticks)
        out.real("roll", self.roll)
        out.real("fuel", self.fuel)
        out.real("gear", self.gear)
        out.flag("gear_wanted", self.gear_wanted)
        out.real("folded", self.folded)
        out.text("phase", self.phase._value_)  # `value` would run interpreted.
        out.whole("phase_ticks", self.phase_ticks)
        out.whole("airfield", self.airfield)
        out.real("along_m", self.along_m)
        out.real("along_mps", self.along_mps)
        out.whole("slot", self.slot)
        out.flag("saluted", self.saluted)
        out.whole("wire", self.wire)
        out.text("grade", self.grade)
        out.real("route_x", self.route_x)
        out.real("route_y", self.route_y)

    def show(self, view: ThingView, world: World) -> None:
        state = view.airplane = AirplaneView()
        self.stores.show(state)
        state.seat = self.seat
        state.phase = self.phase
        state.phase_ticks = self.phase_ticks
        state.airfield = self.airfield
        state.roll = self.roll
        state.previous_roll = self.previous_roll
        state.gear = self.gear
        state.gear_wanted = self.gear_wanted
        state.folded = self.folded
        state.throttle = self.throttle
        state.afterburner = self.throttle > aerodynamics.AFTERBURNER
        state.airbrake = self.airbrake
        state.stick = self.stick
        state.stalled = self.stalled
        state.threatened = self.is_threatened(world)
        state.fuel = self.fuel
        state.mass_kg = self.mass_kg()
        state.stall_mps = aerodynamics.stall_speed(self)
        state.approach_mps = aerodynamics.approach_speed(self)
        state.grade = self.grade

    def is_threatened(self, world: World) -> bool:
        return self.threat_tick != NEVER and world.tick - self.threat_tick <= 2
