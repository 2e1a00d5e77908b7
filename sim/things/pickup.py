"""Pickups: fly a seat's jet through one to be repaired, refuelled or rearmed."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.events import Kind
from sim.fields import Fields
from sim.setup.models import Model
from sim.things.airplane import Airplane
from sim.things.thing import Thing

if TYPE_CHECKING:
    from sim.world import World


@final
@mypyc_attr(acyclic=True)
class Pickup(Thing):
    """Hangs where it is put; one that lies on the ground or the sea goes where that goes."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.resting = False

    def update(self, world: World) -> None:
        if 0 < self.model.life_ticks <= world.tick - self.born_tick:
            world.remove(self)
            return
        floor_y = world.terrain.surface(self.x) + self.model.half_height_m
        self.resting = self.y <= floor_y or (self.resting and world.tick - world.reshaped_tick <= 1)
        if self.resting:
            self.y = floor_y
        reach_m = world.tuning.flight.pickup_reach_m
        for seat in world.seats:
            jet = world.combatant(seat.jet)
            if isinstance(jet, Airplane) and jet.distance_to(self) < reach_m:
                jet.mend(self.model.repair)
                jet.fuel = min(jet.fuel + self.model.refuel, 1.0)
                if self.model.rearm:
                    jet.stores.refill()
                world.report(Kind.PICKUP, self).other = jet.id
                world.remove(self)
                return

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Pickup)
        self.resting = source.resting

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.flag("resting", self.resting)
