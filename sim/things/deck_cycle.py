"""The deck cycle: the state machine that takes an airplane from touchdown back into the air.

Each Phase has one handler, which does a tick's work and returns the phase to be in next.
Nobody waits for a launch slot while holding the elevator, so the deck cannot deadlock.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim import commands
from sim.events import Kind
from sim.phases import Phase
from sim.scene import Scene
from sim.things import aerodynamics, airplane, landing, steering
from sim.things.airfield import HANGAR_DEPTH_M, SLOTS, WIRES, Airfield, Carrier
from sim.trig import PI, atan2, clamp, sign, toward, wrap
from sim.units import AIR, NOBODY, TICK_S

if TYPE_CHECKING:
    from sim.things.airplane import Airplane
    from sim.world import World

AT_SPEED: Final = (Phase.TOUCHDOWN, Phase.BOLTER, Phase.ARRESTED, Phase.ROLL_OUT, Phase.LAUNCHING)
_IN_HANGAR: Final = (Phase.SERVICING, Phase.DIALOG, Phase.LOADOUT, Phase.QUEUED)
_CAN_ESCAPE: Final = (Phase.TOUCHDOWN, Phase.BOLTER, Phase.READY, Phase.LAUNCHING)


def start_aboard(plane: Airplane, world: World, group: i64) -> None:
    """Ready to launch, or in the hangar if no slot is free. With no airfield, it stays aloft."""
    for field in world.combatants:
        if isinstance(field, Airfield) and field.belongs_to(group):
            plane.airfield = field.id
            plane.gear, plane.gear_wanted, plane.throttle = 1.0, True, 0.2
            plane.face(field.facing)
            if _take_slot(plane, world, field):
                plane.phase, plane.along_m = Phase.READY, field.slot_m(plane.slot)
            else:
                plane.phase, plane.along_m = Phase.QUEUED, field.hangar_m()
                plane.folded = 1.0 if isinstance(field, Carrier) else 0.0
            _ride(plane, field)
            return


def advance(plane: Airplane, world: World) -> None:
    if plane.phase is Phase.CLIMB_OUT:
        _climb_out(plane, world)
        return
    field = world.thing(plane.airfield)
    if not isinstance(field, Airfield) or not (field.alive() or plane.phase in _CAN_ESCAPE):
        plane.perish(world, "airfield lost")
        return
    phase = _next_phase(plane, world, field)
    if not plane.alive():
        return
    plane.along_m += plane.along_mps * TICK_S
    if phase is not plane.phase:
        plane.enter(phase, world)
    _ride(plane, field)
    if phase is Phase.CLIMB_OUT:
        plane.domain, plane.slot, plane.vy = AIR, airplane.NO_SLOT, 5.0


def _next_phase(plane: Airplane, world: World, field: Airfield) -> Phase:
    phase, tuning = plane.phase, world.tuning.deck
    step = world.tuning.flight.throttle_per_s * TICK_S
    plane.throttle = toward(plane.throttle, _deck_throttle(plane), step)
    if phase in _IN_HANGAR:
        return _in_hangar(plane, world, field)
    if phase is Phase.TAXIING_OUT:
        arrived = _taxi(plane, world, field, field.slot_m(plane.slot), tuning.taxi_mps)
        return Phase.READY if arrived else phase
    if phase is Phase.READY:
        return _ready(plane, world, field)
    if isinstance(field, Carrier):
        return _on_carrier(plane, world, field)
    return _on_runway(plane, world, field)


def _on_carrier(plane: Airplane, world: World, ship: Carrier) -> Phase:
    phase, tuning = plane.phase, world.tuning.deck
    if phase is Phase.TOUCHDOWN:
        return _feel_for_a_wire(plane, world, ship)
    if phase is Phase.ARRESTED:
        stop_m = ship.wire_m(plane.wire) + plane.airframe.hook_m + tuning.arrest_m
        braking = plane.along_mps * plane.along_mps / (2.0 * max(stop_m - plane.along_m, 0.1))
        plane.along_mps = toward(plane.along_mps, 0.0, max(braking, 5.0) * TICK_S)
        return Phase.ROLLING_BACK if plane.along_mps == 0.0 else phase
    if phase is Phase.ROLLING_BACK:
        plane.wire = 0
        clear = ship.call_elevator(plane.id, 0.0)
        goal_m = ship.hangar_m() + (0.0 if clear else plane.model.length_m * 1.3)
        arrived = _taxi(plane, world, ship, goal_m, tuning.tow_mps)
        return Phase.FOLDING if arrived and clear else phase
    if phase is Phase.FOLDING:
        plane.folded = toward(plane.folded, 1.0, tuning.fold_per_s * TICK_S)
        return Phase.DESCENDING if plane.folded == 1.0 else phase
    if phase is Phase.DESCENDING:
        if not ship.call_elevator(plane.id, 1.0):
            return phase
        ship.release_elevator()
        return Phase.SERVICING
    if phase is Phase.ASCENDING:
        return Phase.UNFOLDING if ship.call_elevator(plane.id, 0.0) else phase
    if phase is Phase.UNFOLDING:
        plane.folded = toward(plane.folded, 0.0, tuning.fold_per_s * TICK_S)
        if plane.folded > 0.0:
            return phase
        ship.release_elevator()
        return Phase.TAXIING_OUT

    # A bolter, or the catapult's stroke.
    to_bow_m = ship.model.length_m - plane.along_m
    airspeed_mps = aerodynamics.approach_speed(plane) * tuning.catapult_share
    flying_mps = airspeed_mps + _tailwind_mps(world, ship)
    needed = (flying_mps * flying_mps - plane.along_mps * plane.along_mps) / (
        2.0 * max(to_bow_m, 1.0)
    )
    plane.along_mps += clamp(needed, 5.0, 90.0) * TICK_S
    return Phase.CLIMB_OUT if to_bow_m <= 0.0 else phase


def _feel_for_a_wire(plane: Airplane, world: World, ship: Carrier) -> Phase:
    plane.along_mps = max(plane.along_mps, world.tuning.deck.tow_mps)  # Whatever the headwind.
    hook_m = plane.along_m - plane.airframe.hook_m
    for wire in range(1, WIRES + 1):
        if ship.alive() and hook_m <= ship.wire_m(wire) < hook_m + plane.along_mps * TICK_S:
            plane.wire = wire
            if plane.grade == "good":
                plane.grade = "perfect" if wire == 3 else "fair" if wire == 1 else "good"
            event = world.report(Kind.TRAP, plane)
            event.other, event.value, event.label = ship.id, float(wire), plane.grade
            return Phase.ARRESTED
    if hook_m <= ship.wire_m(WIRES):
        return Phase.TOUCHDOWN
    plane.grade = ""
    world.report(Kind.BOLTER, plane).other = ship.id
    return Phase.BOLTER


def _on_runway(plane: Airplane, world: World, runway: Airfield) -> Phase:
    phase, tuning = plane.phase, world.tuning.deck
    if phase is Phase.TAXIING_IN:
        arrived = _taxi(plane, world, runway, runway.hangar_m(), tuning.taxi_mps)
        return Phase.SERVICING if arrived else phase
    if not 0.0 <= plane.along_m <= runway.model.length_m:
        if phase is Phase.LAUNCHING:
            return Phase.CLIMB_OUT
        plane.perish(world, "overran")
    elif runway.is_holed(world, plane.x) and abs(plane.along_mps) > 20.0:
        plane.perish(world, "crater")
    elif phase is Phase.LAUNCHING:
        plane.along_mps += plane.airframe.thrust_mps2 * 0.8 * TICK_S
        flying_mps = aerodynamics.approach_speed(plane) + _tailwind_mps(world, runway)
        return Phase.CLIMB_OUT if plane.along_mps > flying_mps else phase
    else:
        plane.along_mps = toward(plane.along_mps, 0.0, tuning.brake_mps2 * TICK_S)
        if plane.along_mps == 0.0:
            event = world.report(Kind.LANDING, plane)
            event.other, event.label = runway.id, plane.grade
            return Phase.TAXIING_IN
    return phase


def _in_hangar(plane: Airplane, world: World, field: Airfield) -> Phase:
    phase, tuning = plane.phase, world.tuning.deck
    if phase is Phase.SERVICING:
        plane.mend(1.0 / float(tuning.service_ticks))
        plane.fuel = min(plane.fuel + 1.0 / float(tuning.service_ticks), 1.0)
        if plane.phase_ticks < tuning.service_ticks:
            return phase
        plane.health, plane.fuel = plane.model.health, 1.0
        plane.stores.refill()
        return Phase.DIALOG
    if phase is Phase.QUEUED:
        if plane.slot == airplane.NO_SLOT and not _take_slot(plane, world, field):
            return phase
        if not isinstance(field, Carrier):
            return Phase.TAXIING_OUT
        return Phase.ASCENDING if field.call_elevator(plane.id, 1.0) else phase

    if phase is Phase.LOADOUT and commands.pylon_of(plane.command):
        plane.stores.fit(commands.pylon_of(plane.command), commands.store_of(plane.command))
    if plane.pressed & commands.TAKEOFF:
        return Phase.QUEUED
    if plane.pressed & commands.LOADOUT:
        return Phase.LOADOUT if phase is Phase.DIALOG else Phase.DIALOG
    return phase


def _ready(plane: Airplane, world: World, field: Airfield) -> Phase:
    if plane.facing != field.facing:
        plane.face(field.facing)
    clear = field.open
    if isinstance(field, Carrier):
        field.manned_slots |= 1 << plane.slot
        clear = field.deflectors[plane.slot] == 1.0
    if plane.command & commands.UP or commands.stick_of(plane.command) > 0.5:
        plane.saluted = True
    # A seat has longer, so that computer pilots make room first.
    patience_ticks = world.tuning.deck.patience_ticks * (1 if plane.seat == airplane.NO_SEAT else 3)
    hurried = plane.phase_ticks > patience_ticks and _someone_queues(world, field)
    if field.alive() and not (clear and (plane.saluted or hurried)):
        return Phase.READY
    plane.saluted, plane.grade = False, ""
    world.report(Kind.LAUNCH, plane).other = field.id
    return Phase.LAUNCHING


def _climb_out(plane: Airplane, world: World) -> None:
    plane.gear_wanted = plane.phase_ticks < 15
    plane.lever = 1.0
    direction, tuning = plane.facing, world.tuning.deck
    least_rad = steering.least_climb(world.terrain, plane.x, plane.y, direction, 10.0)
    climb = max(tuning.climb_rad, least_rad)
    error = wrap(steering.course(direction, min(climb, 0.6)) - atan2(plane.vy, plane.vx))
    aerodynamics.fly(plane, world, clamp(error * 4.0, -1.0, 1.0) * plane.facing, 1.0)
    landing.check_ground(plane, world)
    if plane.alive() and plane.phase_ticks >= tuning.climb_ticks:
        plane.lever = 0.7
        plane.enter(Phase.FLYING, world)


def _taxi(plane: Airplane, world: World, field: Airfield, goal_m: float, top_mps: float) -> bool:
    """Rolls toward a place, and returns whether it is there. It waits short of a crater."""
    gap_m = goal_m - plane.along_m
    if abs(gap_m) < 0.2:
        plane.along_m, plane.along_mps = goal_m, 0.0
        return True
    ahead_x = field.x_at(plane.along_m + sign(gap_m) * min(abs(gap_m), plane.model.length_m))
    blocked = not field.open and field.is_holed(world, ahead_x)
    wanted_mps = 0.0 if blocked else sign(gap_m) * min(top_mps, 3.0 + abs(gap_m) * 2.0)
    plane.along_mps = toward(plane.along_mps, wanted_mps, 70.0 * TICK_S)
    if not isinstance(field, Carrier) and plane.facing != sign(gap_m) * field.facing:
        plane.face(-plane.facing)
    return False


def _ride(plane: Airplane, field: Airfield) -> None:
    """Puts the airplane where its place on the airfield now is."""
    sheltered = plane.phase in _IN_HANGAR
    depth = 0.0
    if isinstance(field, Carrier):
        riding = plane.phase is Phase.DESCENDING or plane.phase is Phase.ASCENDING
        depth = field.elevator if riding else 1.0 if sheltered else 0.0
    plane.domain = 0 if sheltered else field.model.domain
    plane.x = field.x_at(plane.along_m)
    plane.y = field.deck_y() + plane.airframe.wheels_m - depth * HANGAR_DEPTH_M
    plane.vx, plane.vy = field.vx + plane.along_mps * field.facing, 0.0
    level = 0.0 if plane.facing > 0.0 else PI
    plane.angle = wrap(level + toward(wrap(plane.angle - level), 0.0, 0.6 * TICK_S))
    plane.stick, plane.roll, plane.stalled, plane.airbrake = 0.0, 0.0, False, False


def _tailwind_mps(world: World, field: Airfield) -> float:
    """The speed that a launch must add, since a wing cares only for the air."""
    return max((world.weather.air_mps - field.vx) * field.facing, 0.0)


def _deck_throttle(plane: Airplane) -> float:
    if plane.phase in (Phase.TOUCHDOWN, Phase.BOLTER, Phase.LAUNCHING):
        return 1.0
    return 0.0 if plane.phase in _IN_HANGAR else 0.6 if plane.phase is Phase.READY else 0.15


def _aboard(world: World, field: Airfield) -> list[Airplane]:
    return [
        thing
        for thing in world.grid.near(field.x, field.model.half_length_m)
        if isinstance(thing, airplane.Airplane) and thing.airfield == field.id
    ]


def _take_slot(plane: Airplane, world: World, field: Airfield) -> bool:
    taken = [other.slot for other in _aboard(world, field)]
    for slot in range(SLOTS):
        if slot not in taken:
            plane.slot = slot
            return True
    return False


def _someone_queues(world: World, field: Airfield) -> bool:
    waiting = [other for other in _aboard(world, field) if other.phase is Phase.QUEUED]
    return any(other.slot == airplane.NO_SLOT for other in waiting)


def show_wire(plane: Airplane, scene: Scene) -> None:
    """Stretches the caught wire to the hook, in the carrier's view."""
    if plane.phase is Phase.ARRESTED and plane.airfield != NOBODY:
        ship = scene.find(plane.airfield)
        if ship is not None and ship.airfield is not None:
            ship.airfield.caught_wire = plane.wire - 1
            ship.airfield.hook_x = plane.x - plane.facing * plane.airframe.hook_m
