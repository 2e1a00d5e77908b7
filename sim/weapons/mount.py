"""A weapon on a thing: fixed, on a pylon, or in a turret that finds and leads its own targets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.intrinsics import as_float
from sim.scene import MountView
from sim.setup.models import Weapon
from sim.things import sensors
from sim.trig import PI, atan2, clamp, length, wrap
from sim.units import AIR, NOBODY, SEA, TICK_S
from sim.weapons.ballistics import OUT_OF_REACH, flight_time
from sim.weapons.projectile import Projectile
from sim.weapons.projectiles import launch

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World

_STOWED_RAD: Final = 0.2


@final
@mypyc_attr(acyclic=True)
class Mount:
    def __init__(self, weapon: Weapon) -> None:
        self.weapon: Final = weapon
        self.rounds = weapon.rounds
        self.ready_tick: i64 = 0
        self.in_salvo: i64 = 0
        self.target: i64 = NOBODY
        self.lob = False  # A hill is in the way, so shells take the high arc.
        self.aim = _STOWED_RAD
        self.wanted_aim = _STOWED_RAD
        self.next_aiming: Mount | None = None  # Its owner sets these while it has a target.
        self.number: i64 = 0

    def stow(self, owner: Combatant) -> None:
        """Points ahead: a little up from the surface, and a little down from the air."""
        lift = -_STOWED_RAD if owner.model.domain == AIR else _STOWED_RAD
        self.aim = self.wanted_aim = lift if owner.facing > 0.0 else wrap(PI - lift)

    def loaded(self) -> bool:
        return self.rounds > 0 or self.weapon.rounds == 0

    def ready(self, tick: i64) -> bool:
        return tick >= self.ready_tick and self.loaded()

    def fire(
        self, world: World, owner: Combatant, x: float, y: float, angle: float, target: i64
    ) -> Projectile:
        weapon = self.weapon
        self.rounds = max(self.rounds - 1, 0)
        self.ready_tick = world.tick + weapon.reload_ticks
        self.in_salvo += 1
        if self.in_salvo >= weapon.salvo:
            self.in_salvo = 0
            self.ready_tick += weapon.rest_ticks
        if weapon.spread_rad > 0.0:
            share = world.tuning.weapons.spotted_spread if world.tick <= owner.cued_tick else 1.0
            angle += world.weapon_rng.spread(weapon.spread_rad * share)
        return launch(world, weapon, owner, x, y, angle, target)

    def choose_target(self, world: World, owner: Combatant) -> None:
        """Whatever its owner was sent against, if that is in range; or else the nearest enemy."""
        weapon = self.weapon
        self.target = NOBODY
        if not self.loaded() or owner.domain == 0:
            return
        range_m = min(weapon.range_m, owner.sight_m(world))
        enemy = world.combatant(owner.target)
        if enemy is None or not enemy.domain & weapon.targets or owner.distance_to(enemy) > range_m:
            enemy = sensors.nearest_enemy(
                world, owner.side, owner.x, owner.y, range_m, weapon.targets
            )
        if enemy is None:
            return
        top_y = enemy.centre_y() + enemy.model.half_height_m
        self.lob = sensors.hidden(world.terrain, owner.x, _muzzle_y(owner), enemy.x, top_y)
        if not self.lob or weapon.type == "shell":
            self.target = enemy.id

    def track(self, world: World, owner: Combatant, look: bool) -> None:
        """Slews, as does the rest of its chain. With `look`, each leads afresh and may fire."""
        if self.target != NOBODY:
            step = world.tuning.weapons.slew_radps * TICK_S
            self.aim = wrap(self.aim + clamp(wrap(self.wanted_aim - self.aim), -step, step))
            if look:
                self._look(world, owner)
        if self.next_aiming is not None:
            self.next_aiming.track(world, owner, look)

    def _look(self, world: World, owner: Combatant) -> None:
        enemy = world.combatant(self.target)
        if enemy is None:
            self.target = NOBODY
            return
        x, y = _muzzle_x(owner, self.number), _muzzle_y(owner)
        seconds = self._lead(world, owner, enemy, enemy.x - x, enemy.centre_y() - y)
        on_target = abs(wrap(self.wanted_aim - self.aim)) < world.tuning.weapons.on_target_rad
        if self.ready(world.tick) and seconds != OUT_OF_REACH and on_target:
            self.fire(world, owner, x, y, self.aim, enemy.id).time_fuse(world, seconds)

    def _lead(
        self, world: World, owner: Combatant, enemy: Combatant, dx: float, dy: float
    ) -> float:
        """Aims where shot and target will meet, and returns the seconds until they do."""
        weapon = self.weapon
        if weapon.guided or weapon.thrust_mps2 > 0.0 or weapon.run_mps > 0.0 or weapon.dropped:
            lofted = weapon.guided and owner.domain != AIR
            loft_m = world.tuning.weapons.missile_loft * abs(dx) if lofted else 0.0
            self.wanted_aim = atan2(dy + loft_m, dx)
            return 0.0
        closing_x, closing_y = enemy.vx - owner.vx, enemy.vy - owner.vy
        seconds = length(dx, dy) / max(weapon.speed_mps, 1.0)
        for _round in range(2):
            ahead_x, ahead_y = dx + closing_x * seconds, dy + closing_y * seconds
            seconds = flight_time(ahead_x, ahead_y, weapon.speed_mps, weapon.gravity_mps2, self.lob)
            if seconds == OUT_OF_REACH:
                return seconds
        drop_m = 0.5 * weapon.gravity_mps2 * seconds * (seconds + TICK_S)
        self.wanted_aim = atan2(dy + closing_y * seconds + drop_m, dx + closing_x * seconds)
        return seconds

    def clone(self) -> Mount:
        twin = Mount(self.weapon)
        twin.rounds = self.rounds
        twin.ready_tick = self.ready_tick
        twin.in_salvo = self.in_salvo
        twin.target = self.target
        twin.lob = self.lob
        twin.aim = self.aim
        twin.wanted_aim = self.wanted_aim
        return twin

    def fields(self, out: Fields, part: str, number: i64) -> None:
        outer = out.enter(part, number + 1)
        out.whole("weapon", self.weapon.index)
        out.whole("rounds", self.rounds)
        out.whole("ready_tick", self.ready_tick)
        out.whole("in_salvo", self.in_salvo)
        out.whole("target", self.target)
        out.flag("lob", self.lob)
        out.real("aim", self.aim)
        out.real("wanted_aim", self.wanted_aim)
        out.prefix = outer

    def view(self) -> MountView:
        return MountView(self.weapon, self.rounds)


def _muzzle_x(owner: Combatant, number: i64) -> float:
    """A ship's turrets stand in a row from the bow."""
    if owner.model.domain != SEA:
        return owner.x
    share = as_float(number) / as_float(max(len(owner.turrets) - 1, 1))
    return owner.x + owner.facing * owner.model.length_m * (0.3 - 0.6 * share)


def _muzzle_y(owner: Combatant) -> float:
    return owner.y if owner.model.domain == AIR else owner.y + owner.model.height_m * 0.75
