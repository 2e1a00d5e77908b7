"""From the approach to the moment that the wheels touch, or that something else does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from sim.events import Kind
from sim.phases import Phase
from sim.scene import ApproachView
from sim.setup.tuning import DeckTuning
from sim.terrain.ground import CLEAR
from sim.things import aerodynamics, pilot
from sim.things.airfield import GLIDE_SLOPE, Airfield, Carrier
from sim.trig import cos, length, sign
from sim.units import NOBODY, TICK_S

if TYPE_CHECKING:
    from sim.things.airplane import Airplane
    from sim.world import World

APPROACH_M: Final = 1100.0

_GATES: Final = 4
_GATE_GAP_M: Final = 240.0


def find_airfield(plane: Airplane, world: World) -> None:
    """Notes the nearest friendly airfield. A pilot who wants one looks however far it takes."""
    if plane.seat < 0 and not pilot.wants_to_land(plane, world.tuning.pilot):
        plane.airfield = NOBODY
        return
    notice_m = world.tuning.deck.notice_m
    near = world.grid.around(plane.x, notice_m) if plane.seat >= 0 else world.combatants
    least_m = 0.0
    plane.airfield = NOBODY
    for field in near:
        if isinstance(field, Airfield) and field.side == plane.side:
            distance_m = abs(field.x - plane.x)
            nearer = distance_m < least_m or (distance_m == least_m and field.id < plane.airfield)
            if plane.airfield == NOBODY or nearer:
                plane.airfield, least_m = field.id, distance_m


def check_contact(plane: Airplane, world: World) -> None:
    field = world.combatant(plane.airfield)
    if isinstance(field, Airfield):
        _follow_approach(plane, world, field)
        along_m = field.along_m(plane.x)
        over = 0.0 <= along_m <= field.model.length_m
        wheels_m = plane.airframe.wheels_m
        if over and field.y - wheels_m < plane.y <= field.deck_y() + wheels_m:
            _meet_deck(plane, world, field, along_m)
            return
    elif plane.phase is Phase.APPROACH:
        plane.enter(Phase.FLYING, world)
    check_ground(plane, world)


def check_ground(plane: Airplane, world: World) -> None:
    share = world.terrain.sweep(plane.previous_x, plane.previous_y, plane.x, plane.y)
    if share != CLEAR:
        plane.x = plane.previous_x + (plane.x - plane.previous_x) * share
        plane.y = world.terrain.height(plane.x)
        plane.vx = plane.vx * 0.1
        plane.vy = 0.0
        plane.perish(world, "ground")
    elif plane.y < 0.0:
        plane.perish(world, "water")


def _follow_approach(plane: Airplane, world: World, field: Airfield) -> None:
    """Flying through a gate at a modest speed lowers the gear and the hook."""
    direction = field.landing_direction(plane)
    to_go_m = (field.aim_x(direction) - plane.x) * direction
    inbound = plane.vx * direction > 0.0 and -field.model.length_m < to_go_m < APPROACH_M
    if inbound and not plane.gear_wanted and plane.seat >= 0:
        tuning = world.tuning.deck
        gate = int(to_go_m / _GATE_GAP_M) + 1
        closed_m = (abs(plane.vx) + abs(field.vx)) * TICK_S
        passed = to_go_m + closed_m >= float(gate) * _GATE_GAP_M
        off_m = plane.y - plane.airframe.wheels_m - field.deck_y() - to_go_m * GLIDE_SLOPE
        modest = length(plane.vx, plane.vy) < tuning.gear_limit_mps
        if passed and 1 <= gate <= _GATES and abs(off_m) < tuning.gate_half_height_m and modest:
            plane.gear_wanted = True
    phase = Phase.APPROACH if inbound and plane.gear_wanted else Phase.FLYING
    if phase is not plane.phase:
        plane.enter(phase, world)


def _meet_deck(plane: Airplane, world: World, field: Airfield, along_m: float) -> None:
    tuning = world.tuning.deck
    fault = _fault(plane, field, world.weather.air_mps, tuning)
    if fault:
        plane.vx = plane.vx * 0.2
        plane.perish(world, fault)
        return
    event = world.report(Kind.TOUCHDOWN, plane)
    event.other, event.value = field.id, -plane.vy
    plane.grade = _grade(-plane.vy, tuning)
    plane.along_m = along_m
    plane.along_mps = (plane.vx - field.vx) * field.facing
    plane.y = field.deck_y() + plane.airframe.wheels_m
    plane.vy = 0.0
    plane.domain = field.domain
    plane.enter(Phase.TOUCHDOWN if isinstance(field, Carrier) else Phase.ROLL_OUT, world)


def _grade(sink_mps: float, tuning: DeckTuning) -> str:
    if sink_mps < tuning.good_sink_mps:
        return "good"
    return "fair" if sink_mps < tuning.fair_sink_mps else "rough"


def _fault(plane: Airplane, field: Airfield, air_mps: float, tuning: DeckTuning) -> str:
    """Why this is a crash and not a landing, if it is."""
    if plane.previous_y - plane.airframe.wheels_m < field.deck_y() - 1.0:
        return "too low"
    if plane.gear < 0.9:
        return "gear up"
    direction = sign(plane.vx)
    if direction != field.landing_direction(plane):
        return "wrong way"
    askew = plane.facing != direction or cos(plane.angle) * direction < 0.8
    if askew or -plane.vy > tuning.hardest_sink_mps:
        return "too hard"
    # The throttle holds an airspeed, so a tailwind is not the pilot's fault.
    speed_mps = min(abs(plane.vx - field.vx), abs(plane.vx - air_mps))
    if speed_mps > aerodynamics.approach_speed(plane) * tuning.fastest_share:
        return "too fast"
    return ""


def approach_view(plane: Airplane, field: Airfield, tuning: DeckTuning) -> ApproachView:
    direction = field.landing_direction(plane)
    view = ApproachView(direction, field.aim_x(direction), field.deck_y(), GLIDE_SLOPE)
    view.gate_half_height_m = tuning.gate_half_height_m
    for gate in range(1, _GATES + 1):
        out_m = float(gate) * _GATE_GAP_M
        view.gates.append((view.aim_x - direction * out_m, view.deck_y + out_m * GLIDE_SLOPE))
    height_m = plane.y - plane.airframe.wheels_m - view.deck_y
    if plane.vy < -0.5 and height_m > 0.0:
        view.touchdown_x = plane.x + (plane.vx - field.vx) * height_m / -plane.vy
    return view
