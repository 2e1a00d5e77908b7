"""What hangs in the air without wings: helicopters, balloons and parachutists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.events import NO_MODEL
from sim.fields import Fields
from sim.intrinsics import as_float
from sim.orders import Verb
from sim.setup.models import Model
from sim.things import movers, sensors
from sim.things.combatant import Combatant
from sim.things.thing import Thing
from sim.trig import clamp, sign, toward
from sim.units import AIR, GROUND, NEUTRAL, SEA, TICK_S

if TYPE_CHECKING:
    from sim.world import World

_LOOK_STEPS: Final = 8


@final
@mypyc_attr(acyclic=True)
class Helicopter(Combatant):
    """Follows the ground, and hovers short of its target to strafe it."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.goal_x = 0.0
        self.goal_y = 0.0

    def begin(self, world: World) -> None:
        super().begin(world)
        tuning = world.tuning.helicopters
        self.y = self.placement.height_or(world.terrain.surface(self.x) + tuning.hover_m)
        self.goal_x, self.goal_y = self.x, self.y

    def think(self, world: World) -> None:
        tuning = world.tuning.helicopters
        ward = self.find_ward(world, 0)
        enemy = ward if self.order.verb is Verb.ATTACK else None
        if enemy is None and self.order.verb not in (Verb.MOVE, Verb.HOLD):
            sight_m = self.sight_m(world)
            enemy = sensors.nearest_enemy(world, self.side, self.x, self.y, sight_m, GROUND | SEA)
        self.target = sensors.id_of(enemy)

        waypoint = self.waypoint(30.0)
        if enemy is not None:
            self.goal_x = enemy.x - sign(enemy.x - self.x) * (
                tuning.stand_off_m + float(self.id % 4) * 25.0
            )
        elif ward is not None:
            self.goal_x = ward.x
        elif waypoint is not None:
            self.goal_x = waypoint
        looks_at = self.goal_x if enemy is None else enemy.x
        if (looks_at - self.x) * self.facing < -20.0:
            self.face(-self.facing)

        floor_y = world.terrain.surface(self.x)
        ahead_m = self.vx * 3.0 + clamp(self.goal_x - self.x, -40.0, 40.0)
        for step in range(i64(1), _LOOK_STEPS + 1):
            share = as_float(step) / _LOOK_STEPS
            floor_y = max(floor_y, world.terrain.height(self.x + ahead_m * share))
        self.goal_y = max(
            floor_y + tuning.hover_m + float(self.id % 3) * 18.0, self.placement.height_or(0.0)
        )

    def move(self, world: World) -> None:
        tuning = world.tuning.helicopters
        # Well below its height, it climbs before it goes on.
        below = (self.goal_y - self.y) / tuning.hover_m
        top_mps = self.model.speed_mps * clamp(1.5 - 1.5 * below, 0.0, 1.0)
        wanted_vx = (self.goal_x - self.x) * 0.4
        wanted_vy = clamp(self.goal_y - self.y, -tuning.climb_mps, tuning.climb_mps)
        wanted_vx = clamp(wanted_vx + world.weather.air_mps * 0.3, -top_mps, top_mps)
        self.vx = toward(self.vx, wanted_vx, tuning.rotor_mps2 * TICK_S)
        self.vy = toward(self.vy, wanted_vy, tuning.rotor_mps2 * TICK_S)
        self.x += self.vx * TICK_S
        self.y += self.vy * TICK_S
        self.angle = movers.leaning(self, clamp(-self.vx / 220.0, -0.5, 0.5))
        if world.terrain.covers(self.x, self.y):
            self.perish(world, "ground")

    def power(self) -> float:
        return 0.6

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Helicopter)
        self.goal_x = source.goal_x
        self.goal_y = source.goal_y

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.real("goal_x", self.goal_x)
        out.real("goal_y", self.goal_y)


@final
@mypyc_attr(acyclic=True)
class Balloon(Combatant):
    """Its cable cuts into any enemy aircraft that flies under it, and parts in doing so."""

    def begin(self, world: World) -> None:
        super().begin(world)
        self.y = self.placement.height_or(world.terrain.surface(self.x) + self.model.tether_m)

    def move(self, world: World) -> None:
        self.vx = (self.placement.x + world.weather.air_mps * 1.5 - self.x) * 0.5
        self.x += self.vx * TICK_S
        victim: Combatant | None = None
        for thing in world.grid.cells[world.grid.cell(self.x)].things:
            # Updated or not yet this tick, a thing spends exactly one tick's move crossing.
            crossing = (thing.x - self.x) * (thing.x - thing.vx * TICK_S - self.x) <= 0.0
            caught = (
                crossing and thing.domain == AIR and thing.y < self.y + self.model.half_height_m
            )
            if caught and sensors.hostile(self.side, thing.side):
                victim = thing if victim is None or thing.id < victim.id else victim
        if victim is not None:
            victim.hurt(world, self.model.damage, self.id, NO_MODEL, "cable")
            self.perish(world, "cable")


@final
@mypyc_attr(acyclic=True)
class Parachutist(Combatant):
    """Drifts down with the wind. On land it turns into its cargo; at sea that is lost."""

    def begin(self, world: World) -> None:
        super().begin(world)
        self.y = self.placement.height_or(world.terrain.surface(self.x) + 200.0)
        if self.side == NEUTRAL:
            self.domain = 0  # One who has baled out is out of the fight, and nothing harms them.

    def move(self, world: World) -> None:
        self.vx += (world.weather.air_mps - self.vx) * 1.5 * TICK_S
        self.vy += (-self.model.speed_mps - self.vy) * 1.5 * TICK_S
        self.x += self.vx * TICK_S
        self.y += self.vy * TICK_S
        self.angle = movers.leaning(
            self, clamp((self.vx - world.weather.air_mps) / 80.0, -1.0, 1.0)
        )
        if world.terrain.covers(self.x, self.y - self.model.height_m / 2.0):
            if world.terrain.height(self.x) > 0.0:
                self.unload(world, self.x, None)
            world.withdraw(self)
