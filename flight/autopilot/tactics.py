"""How the autopilot fights an aircraft, attacks the surface, and lands."""

import math

from flight.autopilot.controls import FlightControls
from sim import commands
from sim.scene import ApproachView, ThingView
from sim.setup.models import Weapon
from sim.things import steering
from sim.things.landing import APPROACH_M
from sim.trig import clamp, sign, wrap
from sim.units import AIR
from sim.weapons.ballistics import impact_point

_RUN_IN_M = 620.0
_BOMBING_HEIGHT_M = 105.0


def weapon_for(controls: FlightControls, target: ThingView) -> Weapon | None:
    """The first store that will hurt it, or else the gun. A moving target calls for aimed fire."""

    def hurts(weapon: Weapon) -> bool:
        damage = max(weapon.damage, weapon.cargo.damage if weapon.cargo else 0.0)
        return bool(weapon.targets & target.domain) and damage * 0.7 > target.model.armour

    def catches(weapon: Weapon) -> bool:
        return hurts(weapon) and (abs(target.vx) < 8.0 or not weapon.dropped)

    gun = controls.gun if controls.gun and hurts(controls.gun) else None
    return controls.store(catches) or controls.store(hurts) or gun


def dogfight(controls: FlightControls, enemy: ThingView) -> int:
    jet, gun = controls.jet, controls.gun
    distance_m = controls.distance_m(enemy)
    seconds = min(distance_m / gun.speed_mps, 1.0) if gun else 0.0
    x, y = enemy.x + (enemy.vx - jet.vx) * seconds, enemy.y + (enemy.vy - jet.vy) * seconds
    off = controls.angle_off_nose(x, y)
    buttons = 0
    if (
        gun
        and distance_m < gun.range_m
        and off < 0.02 + enemy.model.half_height_m * 2 / (distance_m + 1)
    ):
        buttons |= commands.GUN
    missile = controls.store(lambda weapon: bool(weapon.targets & AIR))
    if missile and enemy.model.health > 40 and not _has_missile_on(controls, enemy):
        buttons |= controls.fire(missile, off < 0.3 and 220 < distance_m < missile.range_m * 0.75)

    slow = math.hypot(enemy.vx, enemy.vy) < 60.0
    if slow and distance_m < (420.0 if off > 1.2 else 70.0):
        return buttons | controls.cruise(controls.direction, enemy.y + 70.0)
    throttle = 0.35 if off < 0.6 and distance_m < 260.0 else 0.9
    return buttons | controls.steer(controls.bearing(x, y), throttle, aiming=off < 0.5)


def strike(controls: FlightControls, target: ThingView, weapon: Weapon) -> int:
    jet = controls.jet
    ahead_m = (target.x - jet.x) * controls.direction
    onward = controls.direction if ahead_m > -_RUN_IN_M else -controls.direction
    if weapon.run_mps:
        steady = jet.y < 50.0 and abs(jet.vy) < 8.0 and 260.0 < ahead_m < 620.0
        buttons = controls.fire(weapon, steady and not _torpedo_running(controls))
        onward = controls.direction if ahead_m > -1000.0 else -controls.direction
        height_y = 30.0 if ahead_m > 240.0 else 110.0
        course = steering.cruise(onward, (height_y - jet.y) * 1.6)
        return buttons | controls.steer(course, 0.6, clearance_m=22.0)
    if weapon.dropped:
        buttons = controls.fire(
            weapon, 0.0 < ahead_m < 900.0 and _should_drop(controls, target, weapon)
        )
        return buttons | controls.cruise(onward, max(target.y, 0.0) + _BOMBING_HEIGHT_M)

    aim_y = target.y + target.model.centre_m
    in_the_dive = 130.0 < ahead_m < 680.0 and jet.y - aim_y < ahead_m * 0.9
    off = controls.angle_off_nose(target.x, aim_y)
    on_target = in_the_dive and off < 0.012 + target.model.half_height_m / max(ahead_m, 1.0)
    on_target = on_target and ahead_m < weapon.range_m
    if weapon is controls.gun:
        buttons = commands.GUN if on_target else 0
    else:
        buttons = controls.fire(weapon, on_target and _in_flight(controls, weapon) < 2)
    if not in_the_dive:
        return buttons | controls.cruise(onward, max(target.y, 0.0) + 190.0)
    return buttons | controls.steer(controls.bearing(target.x, aim_y), 0.45, True, 22.0)


def fly_low(controls: FlightControls) -> int:
    return controls.steer(steering.course(controls.direction, -0.6), 0.7, clearance_m=20.0)


def land(controls: FlightControls, field: ThingView, approach: ApproachView | None) -> int:
    jet = controls.jet
    if approach is None:
        return controls.gear(False) | controls.cruise(sign(field.x - jet.x), field.y + 190.0, 0.8)
    direction = approach.direction
    to_go_m = (approach.aim_x - jet.x) * direction
    wheels_y = jet.y - jet.model.height_m / 2.0
    above_m = wheels_y - approach.deck_y - to_go_m * approach.slope
    inbound = controls.direction == direction
    lined_up = inbound and to_go_m > -70.0 and abs(above_m) < 10.0 + max(to_go_m, 0.0) * 0.3
    is_open = field.airfield is not None and field.airfield.open
    if lined_up and is_open and to_go_m < APPROACH_M and abs(jet.vx) > abs(jet.vy):
        sink = approach.slope * (1.0 - field.vx / jet.vx) + clamp(above_m / 80.0, -0.15, 0.35)
        error = wrap(steering.course(direction, -sink) - controls.path)
        return controls.gear(True) | commands.stick(clamp(error * 7.0, -1.0, 1.0) * jet.facing)
    turns_in = to_go_m > 1050.0 or (inbound and to_go_m > -250.0)
    height_y = approach.deck_y + (130.0 if inbound else 45.0)
    return controls.gear(False) | controls.cruise(
        direction if turns_in else -direction, height_y, 0.6
    )


def _should_drop(controls: FlightControls, target: ThingView, weapon: Weapon) -> bool:
    jet, scene = controls.jet, controls.scene
    x, y = impact_point(weapon, jet.x, jet.y, jet.vx, jet.vy, scene.weather.air_mps, scene.terrain)
    seconds = abs(x - jet.x) / max(abs(jet.vx) * 0.8, 1.0)
    # A tall target, or a bridge, is met before the ground behind it is.
    x -= controls.direction * max(target.y + target.model.centre_m - y, 0.0) * 0.8
    miss_m = abs(x - target.x - target.vx * seconds)
    hits_needed = math.ceil(target.health * target.model.health / max(weapon.damage * 0.8, 1.0))
    wanted = 1 if weapon.cargo else hits_needed
    return miss_m < target.model.half_length_m * 0.6 + 6.0 and _in_flight(controls, weapon) < wanted


def _in_flight(controls: FlightControls, weapon: Weapon) -> int:
    return sum(it.model is weapon and it.owner == controls.jet.id for it in controls.scene.things)


def _torpedo_running(controls: FlightControls) -> bool:
    jet, things = controls.jet, controls.scene.things
    return any(it.model.type == "torpedo" and it.owner == jet.id for it in things)


def _has_missile_on(controls: FlightControls, enemy: ThingView) -> bool:
    return any(
        it.owner == controls.jet.id and it.target == enemy.id for it in controls.scene.things
    )
