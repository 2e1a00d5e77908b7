"""How the autopilot fights an aircraft, attacks the surface, and lands."""

import math

from flight.autopilot.cockpit import Cockpit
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


def weapon_for(cockpit: Cockpit, target: ThingView) -> Weapon | None:
    """The first store that will hurt it, or else the gun. A moving target calls for aimed fire."""

    def hurts(weapon: Weapon) -> bool:
        blow = max(weapon.damage, weapon.cargo.damage if weapon.cargo else 0.0)
        return bool(weapon.targets & target.domain) and blow * 0.7 > target.model.armour

    def catches(weapon: Weapon) -> bool:
        return hurts(weapon) and (abs(target.vx) < 8.0 or not weapon.dropped)

    gun = cockpit.gun if cockpit.gun and hurts(cockpit.gun) else None
    return cockpit.store(catches) or cockpit.store(hurts) or gun


def dogfight(cockpit: Cockpit, enemy: ThingView) -> int:
    jet, gun = cockpit.jet, cockpit.gun
    distance_m = cockpit.distance_m(enemy)
    seconds = min(distance_m / gun.speed_mps, 1.0) if gun else 0.0
    x, y = enemy.x + (enemy.vx - jet.vx) * seconds, enemy.y + (enemy.vy - jet.vy) * seconds
    off = cockpit.off_the_nose(x, y)
    buttons = 0
    if (
        gun
        and distance_m < gun.range_m
        and off < 0.02 + enemy.model.half_height_m * 2 / (distance_m + 1)
    ):
        buttons |= commands.GUN
    missile = cockpit.store(lambda weapon: bool(weapon.targets & AIR))
    if missile and enemy.model.health > 40 and not _chased(cockpit, enemy):
        buttons |= cockpit.fire(missile, off < 0.3 and 220 < distance_m < missile.range_m * 0.75)

    slow = math.hypot(enemy.vx, enemy.vy) < 60.0
    if slow and distance_m < (420.0 if off > 1.2 else 70.0):
        return buttons | cockpit.cruise(cockpit.direction, enemy.y + 70.0)
    throttle = 0.35 if off < 0.6 and distance_m < 260.0 else 0.9
    return buttons | cockpit.steer(cockpit.bearing(x, y), throttle, aiming=off < 0.5)


def strike(cockpit: Cockpit, target: ThingView, weapon: Weapon) -> int:
    jet = cockpit.jet
    ahead_m = (target.x - jet.x) * cockpit.direction
    onward = cockpit.direction if ahead_m > -_RUN_IN_M else -cockpit.direction
    if weapon.run_mps:
        steady = jet.y < 50.0 and abs(jet.vy) < 8.0 and 260.0 < ahead_m < 620.0
        buttons = cockpit.fire(weapon, steady and not _running(cockpit))
        onward = cockpit.direction if ahead_m > -1000.0 else -cockpit.direction
        height_y = 30.0 if ahead_m > 240.0 else 110.0
        course = steering.cruise(onward, (height_y - jet.y) * 1.6)
        return buttons | cockpit.steer(course, 0.6, clearance_m=22.0)
    if weapon.dropped:
        buttons = cockpit.fire(
            weapon, 0.0 < ahead_m < 900.0 and _on_the_mark(cockpit, target, weapon)
        )
        return buttons | cockpit.cruise(onward, max(target.y, 0.0) + _BOMBING_HEIGHT_M)

    aim_y = target.y + target.model.centre_m
    in_the_dive = 130.0 < ahead_m < 680.0 and jet.y - aim_y < ahead_m * 0.9
    off = cockpit.off_the_nose(target.x, aim_y)
    on_target = in_the_dive and off < 0.012 + target.model.half_height_m / max(ahead_m, 1.0)
    on_target = on_target and ahead_m < weapon.range_m
    if weapon is cockpit.gun:
        buttons = commands.GUN if on_target else 0
    else:
        buttons = cockpit.fire(weapon, on_target and _in_flight(cockpit, weapon) < 2)
    if not in_the_dive:
        return buttons | cockpit.cruise(onward, max(target.y, 0.0) + 190.0)
    return buttons | cockpit.steer(cockpit.bearing(target.x, aim_y), 0.45, True, 22.0)


def hug_the_ground(cockpit: Cockpit) -> int:
    return cockpit.steer(steering.course(cockpit.direction, -0.6), 0.7, clearance_m=20.0)


def land(cockpit: Cockpit, field: ThingView, approach: ApproachView | None) -> int:
    jet = cockpit.jet
    if approach is None:
        return cockpit.gear(False) | cockpit.cruise(sign(field.x - jet.x), field.y + 190.0, 0.8)
    direction = approach.direction
    to_go_m = (approach.aim_x - jet.x) * direction
    wheels_y = jet.y - jet.model.height_m / 2.0
    above_m = wheels_y - approach.deck_y - to_go_m * approach.slope
    inbound = cockpit.direction == direction
    lined_up = inbound and to_go_m > -70.0 and abs(above_m) < 10.0 + max(to_go_m, 0.0) * 0.3
    is_open = field.airfield is not None and field.airfield.open
    if lined_up and is_open and to_go_m < APPROACH_M and abs(jet.vx) > abs(jet.vy):
        sink = approach.slope * (1.0 - field.vx / jet.vx) + clamp(above_m / 80.0, -0.15, 0.35)
        error = wrap(steering.course(direction, -sink) - cockpit.path)
        return cockpit.gear(True) | commands.stick(clamp(error * 7.0, -1.0, 1.0) * jet.facing)
    turns_in = to_go_m > 1050.0 or (inbound and to_go_m > -250.0)
    height_y = approach.deck_y + (130.0 if inbound else 45.0)
    return cockpit.gear(False) | cockpit.cruise(
        direction if turns_in else -direction, height_y, 0.6
    )


def _on_the_mark(cockpit: Cockpit, target: ThingView, weapon: Weapon) -> bool:
    jet, scene = cockpit.jet, cockpit.scene
    x, y = impact_point(weapon, jet.x, jet.y, jet.vx, jet.vy, scene.weather.air_mps, scene.terrain)
    seconds = abs(x - jet.x) / max(abs(jet.vx) * 0.8, 1.0)
    # A tall target, or a bridge, is met before the ground behind it is.
    x -= cockpit.direction * max(target.y + target.model.centre_m - y, 0.0) * 0.8
    miss_m = abs(x - target.x - target.vx * seconds)
    blows = math.ceil(target.health * target.model.health / max(weapon.damage * 0.8, 1.0))
    wanted = 1 if weapon.cargo else blows
    return miss_m < target.model.half_length_m * 0.6 + 6.0 and _in_flight(cockpit, weapon) < wanted


def _in_flight(cockpit: Cockpit, weapon: Weapon) -> int:
    return sum(it.model is weapon and it.owner == cockpit.jet.id for it in cockpit.scene.things)


def _running(cockpit: Cockpit) -> bool:
    jet, things = cockpit.jet, cockpit.scene.things
    return any(it.model.type == "torpedo" and it.owner == jet.id for it in things)


def _chased(cockpit: Cockpit, enemy: ThingView) -> bool:
    return any(it.owner == cockpit.jet.id and it.target == enemy.id for it in cockpit.scene.things)
