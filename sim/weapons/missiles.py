"""Guided missiles, and the flares that fool some of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import mypyc_attr

from sim.events import IN_AIR, Kind
from sim.things.thing import Thing
from sim.trig import clamp, length
from sim.units import AIR, NOBODY, TICK_S
from sim.weapons.projectile import Projectile

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World


@mypyc_attr(acyclic=True)
class Missile(Projectile):
    """Steers to meet its target, and explodes beside it. A lock once lost is lost for good."""

    def update(self, world: World) -> None:
        prey = self.prey(world)
        if prey is None:
            self.target = NOBODY
        else:
            self._home(world, prey)
        if not self.gone:
            super().update(world)

    def look_ahead(self, world: World) -> None:
        """It may turn anywhere, so it tests for everything on every tick."""

    def prey(self, world: World) -> Thing | None:
        enemy = world.combatant(self.target)
        if enemy is not None:
            enemy.threat_tick = world.tick
        return enemy

    def _home(self, world: World, prey: Thing) -> None:
        tuning = world.tuning.weapons
        dx, dy = prey.x - self.x, prey.y + prey.model.centre_m - self.y
        distance_m, speed_mps = length(dx, dy), max(length(self.vx, self.vy), 1.0)
        fuse_m = self.weapon.blast_m * tuning.proximity_share + prey.model.half_height_m * 0.5
        if distance_m <= fuse_m:
            self.explode(world, IN_AIR)
            return
        if self.vx * dx + self.vy * dy < tuning.seeker_view_cos * speed_mps * distance_m:
            self.target = NOBODY
            return
        seconds = min(distance_m / (speed_mps + 150.0), 1.0)
        dx += prey.vx * seconds
        dy += prey.vy * seconds
        off = (self.vx * dy - self.vy * dx) / (speed_mps * max(length(dx, dy), 1.0))
        turn = clamp(off * 8.0, -self.weapon.turn_radps, self.weapon.turn_radps) * TICK_S
        keep = 1.0 - turn * turn / 2.0
        self.vx, self.vy = self.vx * keep - self.vy * turn, self.vy * keep + self.vx * turn


@final
@mypyc_attr(acyclic=True)
class HeatSeeker(Missile):
    """Needs nothing from its launcher, but will chase a flare."""

    def prey(self, world: World) -> Thing | None:
        enemy = super().prey(world)
        if enemy is not None:
            return enemy
        flare = world.thing(self.target)
        return flare if isinstance(flare, Flare) else None


@final
@mypyc_attr(acyclic=True)
class RadarMissile(Missile):
    """Ignores flares, but goes blind if its launcher dies or its target hugs the ground.

    One fired from the surface is also lost when its target is out of the launcher's sight.
    """

    def prey(self, world: World) -> Thing | None:
        enemy, launcher = world.combatant(self.target), world.combatant(self.owner)
        if enemy is None or launcher is None:
            return None
        if launcher.model.domain != AIR and launcher.distance_to(enemy) > launcher.sight_m(world):
            return None
        clutter_m = world.tuning.weapons.clutter_m
        if enemy.domain == AIR and enemy.y - world.terrain.surface(enemy.x) < clutter_m:
            return None
        return super().prey(world)


@final
@mypyc_attr(acyclic=True)
class Flare(Projectile):
    """Has one chance, as it lights, to draw off each heat seeker that is after its owner."""

    def update(self, world: World) -> None:
        if world.tick == self.born_tick + 1:
            self._lure(world)
        super().update(world)

    def can_strike(self, thing: Combatant) -> bool:
        return False

    def _lure(self, world: World) -> None:
        for thing in world.active:
            if isinstance(thing, HeatSeeker) and thing.target == self.owner and not thing.gone:
                near = length(thing.x - self.x, thing.y - self.y) < self.weapon.range_m
                if near and world.weapon_rng.chance(world.tuning.weapons.decoy_chance):
                    thing.target = self.id
                    world.report(Kind.DECOY, thing).other = self.id
