"""Unguided projectiles that do something more than fly and explode."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.events import IN_AIR, ON_GROUND, ON_WATER, Kind
from sim.setup.models import Weapon
from sim.things import chunk, sensors
from sim.trig import clamp, length, sign, toward
from sim.units import SEA, TICK_RATE, TICK_S
from sim.weapons import blasts
from sim.weapons.projectile import Projectile

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World


@final
@mypyc_attr(acyclic=True)
class FlakShell(Projectile):
    """Bursts in the air, at the moment when its gun expected it to meet the target."""

    def time_fuse(self, world: World, seconds: float) -> None:
        error_s = world.weapon_rng.spread(world.tuning.weapons.flak_fuse_spread_s)
        self.end_tick = world.tick + i64((seconds + error_s) * TICK_RATE)


@final
@mypyc_attr(acyclic=True)
class Cluster(Projectile):
    """Opens on its way down, and sows its bomblets along the ground."""

    def update(self, world: World) -> None:
        super().update(world)
        tuning = world.tuning.weapons
        armed = world.tick - self.born_tick >= tuning.cluster_arms_ticks and self.vy < 0.0
        opens_m = tuning.cluster_opens_m
        if armed and not self.gone and self.y - world.terrain.surface(self.x) < opens_m:
            self.explode(world, IN_AIR)

    def explode(self, world: World, surface: str) -> None:
        super().explode(world, surface)
        bomblet, spread_mps = self.weapon.cargo, world.tuning.weapons.cluster_spread_mps
        if isinstance(bomblet, Weapon):
            for _ in range(self.weapon.cargo_count):
                shot = Projectile(world.new_id(), bomblet, self.side)
                shot.x, shot.y = self.x, self.y + 1.0
                shot.vx = self.vx + world.weapon_rng.between(-spread_mps, spread_mps)
                shot.vy = self.vy + world.weapon_rng.between(-10.0, 10.0)
                shot.owner, shot.facing = self.owner, self.facing
                shot.end_tick = world.tick + bomblet.life_ticks
                world.add(shot)


@final
@mypyc_attr(acyclic=True)
class Napalm(Projectile):
    """Splashes burning fuel ahead, which clings to the ground and goes on hurting."""

    def explode(self, world: World, surface: str) -> None:
        super().explode(world, surface)
        fuel = self.weapon.cargo
        if fuel is None or surface == ON_WATER:
            return
        blasts.scorch(world, self.x, self.y, max(self.weapon.blast_m, 1.0))
        splash = world.tuning.weapons.napalm_splash_share
        for _ in range(self.weapon.cargo_count):
            vx = self.vx * world.debris_rng.between(0.0, splash) + world.debris_rng.spread(12.0)
            vy = world.debris_rng.between(6.0, 20.0)
            flame = chunk.throw(world, fuel, self.x, self.y + 1.0, vx, vy)
            flame.side, flame.owner = self.side, self.owner


@final
@mypyc_attr(acyclic=True)
class BunkerBuster(Projectile):
    """Goes through roofs and on into the ground, and explodes from beneath."""

    def update(self, world: World) -> None:
        if not self.immersed:
            super().update(world)
            return
        self.x += self.vx * TICK_S
        self.y += self.vy * TICK_S
        if world.tick >= self.end_tick:
            self.explode(world, ON_GROUND)

    def can_strike(self, thing: Combatant) -> bool:
        return thing.domain == SEA

    def strike(self, world: World, surface: str, victim: Combatant | None) -> None:
        if surface != ON_GROUND:
            super().strike(world, surface, victim)
            return
        self.immersed = True
        self.end_tick = world.tick + world.tuning.weapons.burrow_ticks
        # The ground turns it downward, however flat its path was.
        self.vy = min(self.vy, -abs(self.vx))
        slowing = self.weapon.pierce_m / (
            float(world.tuning.weapons.burrow_ticks) * TICK_S * max(length(self.vx, self.vy), 1.0)
        )
        self.vx *= slowing
        self.vy *= slowing
        world.report(Kind.BOUNCE, self).label = ON_GROUND


@final
@mypyc_attr(acyclic=True)
class Torpedo(Projectile):
    """Runs under the sea, rising or diving to the nearest enemy. From too high, it breaks up."""

    def update(self, world: World) -> None:
        self.immersed = self.immersed or self.y <= 0.0
        if self.immersed:
            self._run(world)
            self.travel(world)
        else:
            super().update(world)

    def _run(self, world: World) -> None:
        reach, tuning = self.weapon.targets, world.tuning.weapons
        prey = sensors.nearest_enemy(
            world, self.side, self.x, self.y, tuning.torpedo_hears_m, reach
        )
        depth_y = min(prey.centre_y() if prey is not None else 0.0, -tuning.torpedo_depth_m)
        self.vx = toward(self.vx, sign(self.vx) * self.weapon.run_mps, 60.0 * TICK_S)
        self.vy = toward(self.vy, clamp((depth_y - self.y) * 2.0, -12.0, 12.0), 160.0 * TICK_S)

    def strike(self, world: World, surface: str, victim: Combatant | None) -> None:
        if surface == ON_WATER and self.vy > -world.tuning.weapons.torpedo_breaks_mps:
            self.immersed = True
            event = world.report(Kind.BOUNCE, self)
            event.label, event.value = ON_WATER, abs(self.vy)
        elif self.immersed:
            super().strike(world, ON_WATER, victim)
        else:
            world.report(Kind.BOUNCE, self).label = ON_WATER if surface == ON_WATER else ON_GROUND
            world.remove(self)
