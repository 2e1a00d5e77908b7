"""The pilot of any airplane that no seat flies. It gives commands, just as a player does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim import commands
from sim.orders import NO_GROUP, Verb
from sim.phases import Phase
from sim.setup.tuning import PilotTuning
from sim.things import aerodynamics, landing, sensors, steering
from sim.things.airfield import GLIDE_SLOPE, Airfield
from sim.things.combatant import Combatant
from sim.trig import atan2, clamp, length, sign, wrap
from sim.units import AIR
from sim.weapons.ballistics import impact_point

if TYPE_CHECKING:
    from sim.things.airplane import Airplane
    from sim.world import World

_OFF_THE_MAP_M: Final = 400.0


def plan(plane: Airplane, world: World) -> None:
    """Chooses what to attack and where to go."""
    tuning = world.tuning.pilot
    ward = plane.find_ward(world, plane.stores.reach())
    enemy = None if wants_to_land(plane, tuning) else _choose_enemy(plane, world, ward)
    plane.target = sensors.id_of(enemy)
    cruise_y = world.terrain.surface(plane.x) + tuning.cruise_height_m
    plane.route_y = plane.placement.height_or(cruise_y)

    waypoint = plane.waypoint(tuning.waypoint_m)
    if enemy is not None and enemy.domain != AIR:
        _plan_run(plane, enemy, tuning)
    elif ward is not None and plane.order.verb is Verb.GUARD:
        _plan_cover(plane, ward, tuning)
    elif waypoint is not None:
        plane.route_x = waypoint
    elif plane.model.type != "airplane" and plane.order.verb in (Verb.MOVE, Verb.ATTACK):
        plane.route_x = plane.x + sign(plane.vx) * tuning.beat_m  # Its errand is done.
        if not -_OFF_THE_MAP_M < plane.x < world.terrain.length_m + _OFF_THE_MAP_M:
            world.withdraw(plane)
    elif abs(plane.route_x - plane.x) < tuning.waypoint_m:
        home_x = plane.order.route[-1] if plane.order.route else plane.placement.x
        plane.route_x = clamp(home_x - sign(plane.vx) * tuning.beat_m, 0.0, world.terrain.length_m)

    route = plane.order.route
    if plane.cargo_left > 0 and route and abs(route[-1] - plane.x) < tuning.drop_zone_m:
        load = plane.unload(world, plane.x, plane.y - plane.model.height_m)
        if load is not None:
            load.vx = plane.vx * 0.6


def wants_to_land(plane: Airplane, tuning: PilotTuning) -> bool:
    if plane.order.verb is Verb.LAND:
        return True
    if plane.placement.airfield == NO_GROUP:
        return False
    disarmed = plane.stores.reach() == 0 and len(plane.stores.guns) + len(plane.stores.pylons) > 0
    return disarmed or plane.health_fraction() < tuning.low_health or plane.fuel < tuning.low_fuel


def decide(plane: Airplane, world: World) -> i64:
    if not plane.in_control():
        return _on_deck(plane, world)
    tuning = world.tuning.pilot
    field = world.combatant(plane.airfield)
    if isinstance(field, Airfield) and wants_to_land(plane, tuning):
        return _land(plane, world, field)
    buttons: i64 = commands.GEAR if plane.gear_wanted and not plane.command & commands.GEAR else 0
    flare_chance = plane.airframe.skill * tuning.flare_chance
    if plane.is_threatened(world) and world.mind_rng.chance(flare_chance):
        buttons |= commands.FLARE
    enemy = world.combatant(plane.target)
    if enemy is None:
        wanted = steering.cruise(plane.route_x - plane.x, plane.route_y - plane.y)
        return buttons | _steer(plane, world, wanted, False, _cruising_lever(plane, tuning))
    if enemy.domain == AIR:
        return buttons | _dogfight(plane, world, enemy)
    return buttons | _strike(plane, world, enemy)


def _choose_enemy(plane: Airplane, world: World, ward: Combatant | None) -> Combatant | None:
    reach, verb, side = plane.stores.reach(), plane.order.verb, plane.side
    if reach == 0 or verb is Verb.HOLD:
        return None
    tuning = world.tuning.pilot
    stores = plane.stores.reach_of_pylons()
    attacker = sensors.nearest_enemy(
        world, side, plane.x, plane.y, tuning.self_defence_m, reach & AIR
    )
    if verb is Verb.ATTACK and ward is not None and ward.domain & reach:
        return ward if attacker is None or stores & ward.domain else attacker
    if attacker is not None or (verb is Verb.MOVE and plane.leg < len(plane.order.route)):
        return attacker
    if verb is Verb.GUARD and ward is not None:
        return sensors.nearest_enemy(world, side, ward.x, ward.y, tuning.cover_m, reach & AIR)
    # Guns alone are for the air; it goes looking for surface targets only with stores for them.
    domains = reach if stores & ~AIR else reach & AIR
    return sensors.nearest_enemy(world, side, plane.x, plane.y, plane.sight_m(world), domains)


def _plan_run(plane: Airplane, enemy: Combatant, tuning: PilotTuning) -> None:
    """It flies on past a target until there is room to turn and line up again."""
    past_m = (plane.x - enemy.x) * sign(plane.vx)
    too_close = 0.0 < past_m < tuning.run_in_m
    plane.route_x = plane.x + sign(plane.vx) * tuning.beat_m if too_close else enemy.x


def _plan_cover(plane: Airplane, ward: Combatant, tuning: PilotTuning) -> None:
    """On the wing of one that flies; to and fro above one that does not."""
    beat_m = tuning.cover_beat_m
    if ward.domain == AIR and abs(ward.vx) > 60.0:
        plane.route_x = ward.x + sign(ward.vx) * 500.0
        plane.route_y = ward.y + tuning.wing_height_m + float(plane.id % 3) * 20.0
    elif (plane.x - ward.x) * sign(plane.vx) > 500.0 or abs(plane.route_x - ward.x) > beat_m:
        plane.route_x = ward.x - sign(plane.x - ward.x) * beat_m


def _cruising_lever(plane: Airplane, tuning: PilotTuning) -> float:
    if plane.order.verb is not Verb.GUARD:
        return tuning.cruise_throttle
    behind_m = abs(plane.route_x - plane.x) - 570.0
    return clamp(0.55 + behind_m / 200.0, 0.3, 1.0)


def _dogfight(plane: Airplane, world: World, enemy: Combatant) -> i64:
    tuning = world.tuning.pilot
    distance_m = plane.distance_to(enemy)
    gun = plane.stores.guns[0].weapon if plane.stores.guns else None
    seconds = distance_m / (gun.speed_mps + 1.0) if gun is not None else 0.0
    seconds = min(seconds, 1.0) * (0.6 + 0.4 * plane.airframe.skill)
    x, y = enemy.x + (enemy.vx - plane.vx) * seconds, enemy.y + (enemy.vy - plane.vy) * seconds
    off = abs(plane.off_the_nose(x, y))

    buttons: i64 = 0
    aimed = off < tuning.gun_cone_rad + 14.0 / (distance_m + 1.0)
    if gun is not None and distance_m < gun.range_m and aimed:
        buttons |= commands.GUN
    missile = plane.stores.select(AIR)
    farthest_m = 0.0 if missile is None else missile.weapon.range_m * tuning.missile_range_share
    has_shot = tuning.missile_least_m < distance_m < farthest_m and off < tuning.missile_cone_rad
    if has_shot and world.mind_rng.chance(plane.airframe.skill * tuning.missile_chance):
        buttons |= commands.RELEASE
    # A poor pilot runs out wide after each pass, which is the other's chance.
    extending = off > 2.0 and distance_m < tuning.extend_m * (1.0 - plane.airframe.skill)
    wanted = steering.cruise(plane.vx, 0.0) if extending else atan2(y - plane.y, x - plane.x)
    if _should_break(plane, enemy, off) and distance_m < tuning.head_on_m:
        wanted = steering.course(sign(plane.vx), 0.6 if plane.y >= enemy.y else -0.5)
    overtaking = off < 0.5 and distance_m < tuning.overtake_m
    lever = 0.4 if overtaking else tuning.fight_throttle
    return buttons | _steer(plane, world, wanted, off < 0.5, lever)


def _should_break(plane: Airplane, enemy: Combatant, off: float) -> bool:
    """Nose to nose with a player, both would die at once: it slips past and turns instead."""
    nose_to_nose = off < 1.0 and abs(enemy.off_the_nose(plane.x, plane.y)) < 0.6
    return nose_to_nose and enemy.seat_number() >= 0


def _strike(plane: Airplane, world: World, enemy: Combatant) -> i64:
    tuning = world.tuning.pilot
    mount = plane.stores.select(enemy.domain)
    if mount is None and plane.stores.guns:
        mount = plane.stores.guns[0]
    ahead_m = (enemy.x - plane.x) * sign(plane.vx)
    height_m = tuning.strike_height_m
    buttons: i64 = 0
    if mount is not None and mount.weapon.run_mps > 0.0:
        height_m = tuning.clearance_m
        in_range = tuning.torpedo_least_m < ahead_m < mount.weapon.range_m
        if in_range and plane.y < 70.0 and abs(plane.vy) < 12.0:
            buttons = commands.RELEASE
    elif mount is not None and mount.weapon.dropped:
        height_m = tuning.bombing_height_m
        if plane.model.type != "airplane":
            height_m = max(plane.route_y - enemy.y, tuning.bomber_height_m)
        if 0.0 < ahead_m < 1100.0 and _bomb_would_hit(plane, world, enemy):
            buttons = commands.RELEASE
    elif mount is not None and tuning.pull_out_m < ahead_m < tuning.run_in_m:
        aim_y = enemy.centre_y()
        on_target = abs(plane.off_the_nose(enemy.x, aim_y)) < tuning.gun_cone_rad
        if on_target and ahead_m < mount.weapon.range_m:
            buttons = commands.GUN if mount in plane.stores.guns else commands.RELEASE
        dive = atan2(aim_y - plane.y, enemy.x - plane.x)
        return buttons | _steer(plane, world, dive, True, tuning.dive_throttle)
    wanted = steering.cruise(plane.route_x - plane.x, max(enemy.y, 0.0) + height_m - plane.y)
    return buttons | _steer(plane, world, wanted, False, tuning.strike_throttle)


def _bomb_would_hit(plane: Airplane, world: World, enemy: Combatant) -> bool:
    mount = plane.stores.armed()
    if mount is None or world.tick < plane.stores.release_tick:
        return False
    air_mps = world.weather.air_mps
    x, _ = impact_point(mount.weapon, plane.x, plane.y, plane.vx, plane.vy, air_mps, world.terrain)
    tuning = world.tuning.pilot
    # A bomber walks its whole stick across the target.
    slack_m = tuning.stick_slack_m if plane.model.type == "bomber" else tuning.bomb_slack_m
    return abs(x - enemy.x - enemy.vx * 4.0) < enemy.model.half_length_m + slack_m


def _land(plane: Airplane, world: World, field: Airfield) -> i64:
    direction = field.landing_direction(plane)
    to_go_m = (field.aim_x(direction) - plane.x) * direction
    above_m = plane.y - plane.airframe.wheels_m - field.deck_y() - to_go_m * GLIDE_SLOPE
    inbound = plane.vx * direction > 0.0
    lined_up = inbound and to_go_m > -60.0 and abs(above_m) < 12.0 + max(to_go_m, 0.0) * 0.3
    final = lined_up and field.open and to_go_m < landing.APPROACH_M
    gear: i64 = (
        commands.GEAR if final != plane.gear_wanted and not plane.command & commands.GEAR else 0
    )
    if final:
        sink = GLIDE_SLOPE * (1.0 - field.vx * direction / max(abs(plane.vx), 20.0)) + clamp(
            above_m / 90.0, -0.15, 0.3
        )
        error = wrap(steering.course(direction, -sink) - atan2(plane.vy, plane.vx))
        return gear | commands.stick(clamp(error * 6.0, -1.0, 1.0) * plane.facing)
    outbound = to_go_m < landing.APPROACH_M and (not inbound or to_go_m < -200.0)
    heading = -direction if outbound else direction
    if to_go_m > landing.APPROACH_M + 300.0:
        heading = direction
    elif not inbound:
        heading = -direction
    circuit_y = field.deck_y() + world.tuning.pilot.circuit_height_m
    wanted = steering.cruise(heading, circuit_y - plane.y)
    return gear | _steer(plane, world, wanted, False, 0.6)


def _on_deck(plane: Airplane, world: World) -> i64:
    if plane.order.verb is Verb.LAND or plane.order.verb is Verb.HOLD:
        return 0
    if plane.phase is Phase.DIALOG:
        return 0 if plane.command else commands.TAKEOFF
    leader = plane.find_ward(world, 0) if plane.order.verb is Verb.GUARD else None
    waits = leader is not None and leader.seat_number() >= 0 and leader.domain != AIR
    return 0 if waits else commands.UP


def _steer(plane: Airplane, world: World, wanted: float, aiming: bool, lever: float) -> i64:
    """Stick and throttle for a course, raised as far as it takes to miss the ground."""
    terrain = world.terrain
    present = plane.angle if aiming else atan2(plane.vy, plane.vx)
    clearance_m = world.tuning.pilot.clearance_m
    safe = steering.clear_of_ground(wanted, terrain, plane.x, plane.y, clearance_m)
    stalls = length(plane.vx, plane.vy) / aerodynamics.stall_speed(plane)
    height_m = plane.y - terrain.surface(plane.x)
    turn = steering.turn_toward(safe, present, height_m, stalls)
    if stalls < 1.8 or abs(turn) == 1.0:
        lever = 1.0
    push: i64 = 0
    if abs(lever - plane.lever) > 0.05:
        push = commands.FASTER if lever > plane.lever else commands.SLOWER
    return push | commands.stick(turn * plane.facing)
