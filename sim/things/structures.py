"""What is built on land. Flak, missile sites and depots are plain structures with numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from sim.things import movers, sensors
from sim.things.combatant import THINK_TICKS, Combatant
from sim.units import AIR, GROUND, SEA

if TYPE_CHECKING:
    from sim.world import World

_SWEEP_TICKS: Final = 4 * THINK_TICKS


@mypyc_attr(acyclic=True)
class Structure(Combatant):
    """Stands on the ground and goes where that goes; given a `y`, it stays exactly there."""

    def begin(self, world: World) -> None:
        super().begin(world)
        self.y = self.placement.height_or(world.terrain.height(self.x))

    def move(self, world: World) -> None:
        looks_down = self.vy != 0.0 or self.disturbed(world)
        if looks_down and self.placement.y is None:
            movers.stand(self, world, world.terrain.height(self.x))
            self.settled = self.vy == 0.0


@final
@mypyc_attr(acyclic=True)
class Spotter(Structure):
    """Lends its sight to friends within reach: a radar to missile sites, a tower to guns."""

    def think(self, world: World) -> None:
        if (world.tick + self.id) % _SWEEP_TICKS != 0:
            return
        is_radar = self.model.type == "radar"
        sight_m = self.model.sight_m if is_radar else self.sight_m(world)
        for friend in world.grid.around(self.x, self.model.reach_m):
            suited = (friend.model.type == "missile_site") == is_radar and len(friend.turrets) > 0
            helps = sight_m >= friend.cued_m or world.tick >= friend.cued_tick
            if suited and helps and friend.side == self.side and friend.domain != AIR:
                friend.cued_m = sight_m
                friend.cued_tick = world.tick + _SWEEP_TICKS


@final
@mypyc_attr(acyclic=True)
class Building(Structure):
    """Turns out its garrison, one by one, when an enemy comes near. Infantry can capture it."""

    def think(self, world: World) -> None:
        if self.cargo_left > 0 and world.tick >= self.cargo_tick:
            alarm_m, reach = world.tuning.vehicles.alarm_m, AIR | GROUND | SEA
            if sensors.nearest_enemy(world, self.side, self.x, self.y, alarm_m, reach) is not None:
                self.unload(world, self.x + self.facing * self.model.half_length_m, None)


@final
@mypyc_attr(acyclic=True)
class Bridge(Combatant):
    """Carries vehicles on a level roadway, as high as the lower of its two banks."""

    def begin(self, world: World) -> None:
        super().begin(world)
        half_m = self.model.half_length_m
        banks_y = min(world.terrain.height(self.x - half_m), world.terrain.height(self.x + half_m))
        self.y = self.placement.height_or(max(banks_y, 4.0))
