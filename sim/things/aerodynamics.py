"""How an airplane flies: thrust, drag, lift and gravity, under a fly-by-wire nose.

The stick asks for a rate of turn. The nose goes to whatever angle of attack gives that, as far
as the wing allows, so with the stick at rest the airplane holds its path.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.setup.tuning import FlightTuning
from sim.trig import PI, atan2, clamp, length, sign, toward, wrap
from sim.units import GRAVITY_MPS2, TICK_S

if TYPE_CHECKING:
    from sim.things.airplane import Airplane
    from sim.world import World

CRUISE: Final = 0.55
AFTERBURNER: Final = 0.8

_STALL_ANGLE_RAD: Final = 0.26
_FLAPS_STALL: Final = 0.88
_APPROACH_MARGIN: Final = 1.5


def stall_speed(plane: Airplane) -> float:
    flaps = 1.0 - (1.0 - _FLAPS_STALL) * plane.gear
    return plane.airframe.stall_mps * math.sqrt(plane.mass_kg() / plane.airframe.mass_kg) * flaps


def approach_speed(plane: Airplane) -> float:
    clean_mps = plane.airframe.stall_mps * math.sqrt(plane.mass_kg() / plane.airframe.mass_kg)
    return clean_mps * _FLAPS_STALL * _APPROACH_MARGIN


def fly(plane: Airplane, world: World, stick: float, push: float) -> None:
    """One tick in the air. `push` is 1 while `faster` is held, and -1 while `slower` is."""
    airframe, tuning = plane.airframe, world.tuning.flight
    air_vx = plane.vx - world.weather.air_mps
    speed = max(length(air_vx, plane.vy), 0.01)
    forward_x, forward_y = air_vx / speed, plane.vy / speed
    path = atan2(forward_y, forward_x)
    air = clamp((tuning.no_air_m - plane.y) / (tuning.no_air_m - tuning.thin_air_m), 0.0, 1.0)
    lightness = airframe.mass_kg / plane.mass_kg()

    margin = speed / stall_speed(plane)
    plane.stalled = margin * margin * air < 1.0
    most_lift = (
        GRAVITY_MPS2 * margin * margin * air * (tuning.stalled_lift if plane.stalled else 1.0)
    )
    full_thrust = airframe.thrust_mps2 * lightness * air if plane.fuel > 0.0 else 0.0
    pace = speed / airframe.speed_mps
    clean_drag = airframe.thrust_mps2 * lightness * pace * pace
    drag = clean_drag * (1.0 + tuning.gear_drag * plane.gear)
    _set_throttle(plane, tuning, push, speed, drag + GRAVITY_MPS2 * forward_y, full_thrust)
    thrust = full_thrust * plane.throttle

    stick = _turned_back(plane, world, stick, forward_x, forward_y)
    _move_stick(plane, tuning, stick, forward_x)
    authority = tuning.push_authority if plane.stick < 0.0 else 1.0
    pull = plane.stick * authority * (1.0 - 0.4 * plane.gear)
    turning = plane.facing * pull * min(airframe.turn_radps * speed, most_lift + GRAVITY_MPS2)
    lift_per_rad = most_lift / _STALL_ANGLE_RAD
    wanted = (turning + GRAVITY_MPS2 * forward_x) / (lift_per_rad + thrust + 1.0)
    wanted = clamp(wanted, -_STALL_ANGLE_RAD, _STALL_ANGLE_RAD)

    attack = wrap(plane.angle - path)
    swing = 3.0 * clamp(margin, 0.45, 1.0) * TICK_S
    attack += clamp((wanted - attack) * 0.3, -swing, swing)
    bite = clamp(attack, -_STALL_ANGLE_RAD, _STALL_ANGLE_RAD)
    lift = bite * (lift_per_rad + thrust + 1.0)
    drag += tuning.induced_drag * abs(lift * bite) / _STALL_ANGLE_RAD
    drag += tuning.airbrake_drag * clean_drag if plane.airbrake else 0.0
    surge = thrust * max(1.0 - attack * attack / 2.0, -1.0) - drag

    # Turning must not add speed, so the along-path part gives back what the sideways part adds.
    sideways = (lift - GRAVITY_MPS2 * forward_x) * TICK_S
    turn = clamp(sideways / speed, -0.05, 0.05)
    along = surge * TICK_S - sideways * turn / 2.0
    plane.vx += forward_x * along - forward_y * lift * TICK_S
    plane.vy += forward_y * along + (forward_x * lift - GRAVITY_MPS2) * TICK_S
    plane.x += plane.vx * TICK_S
    plane.y += plane.vy * TICK_S
    plane.angle = wrap(path + attack + (0.0 if plane.stalled else turn))


def _set_throttle(
    plane: Airplane, tuning: FlightTuning, push: float, speed: float, drag: float, thrust: float
) -> None:
    """With the gear down it holds the approach speed by itself, unless the pilot overrules it."""
    wanted = plane.lever
    plane.airbrake = push < 0.0 and plane.lever == 0.0
    if plane.gear_wanted:
        needed = (drag + (approach_speed(plane) - speed) * 1.5) / max(thrust, 0.01)
        wanted = 1.0 if push > 0.0 else 0.0 if push < 0.0 else clamp(needed, 0.0, 1.0)
        plane.airbrake = push < 0.0 or (push == 0.0 and needed < 0.0)
    step = tuning.throttle_per_s * TICK_S
    plane.throttle = toward(plane.throttle, wanted if plane.fuel > 0.0 else 0.0, step)
    if plane.airframe.endurance_s > 0.0:
        thirst = tuning.afterburner_burn if plane.throttle > AFTERBURNER else 1.0
        burn = plane.throttle / CRUISE * thirst
        plane.fuel = max(plane.fuel - burn * TICK_S / plane.airframe.endurance_s, 0.0)


def _turned_back(
    plane: Airplane, world: World, stick: float, forward_x: float, forward_y: float
) -> float:
    """Past either end of the map, a seat's jet pulls up and over until it is heading back."""
    outward = -1.0 if plane.x < 0.0 else 1.0 if plane.x > world.terrain.length_m else 0.0
    if plane.seat < 0 or outward == 0.0 or (forward_x * outward < 0.0 and forward_y < 0.15):
        return stick
    if forward_x * outward < -0.95:
        return stick
    plane.lever = max(plane.lever, AFTERBURNER)
    return outward * plane.facing


def _move_stick(plane: Airplane, tuning: FlightTuning, stick: float, forward_x: float) -> None:
    """A key eases the stick over, so a tap is a fine change. Left upside down, it rolls upright."""
    outward = stick * sign(plane.stick) > abs(plane.stick)
    rate = tuning.stick_per_s if outward else tuning.stick_return_per_s
    plane.stick = toward(plane.stick, stick, rate * TICK_S)
    plane.roll = max(plane.roll - tuning.roll_radps * TICK_S, 0.0)
    inverted = forward_x * plane.facing < -0.25 and abs(stick) < 0.35
    plane.inverted_ticks = plane.inverted_ticks + 1 if inverted else i64(0)
    if plane.inverted_ticks >= tuning.roll_after_ticks:
        plane.inverted_ticks = 0
        plane.facing = -plane.facing
        plane.stick = -plane.stick
        plane.roll = plane.previous_roll = PI
