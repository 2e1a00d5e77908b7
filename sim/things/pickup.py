"""Pickups: fly a seat's jet through one to be repaired, refuelled or rearmed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from sim.events import Kind
from sim.things.airplane import Airplane
from sim.things.thing import Thing

if TYPE_CHECKING:
    from sim.world import World

# Generous, so that one on the ground can be taken in a low pass.
_REACH_M: Final = 32.0


@final
@mypyc_attr(acyclic=True)
class Pickup(Thing):
    def update(self, world: World) -> None:
        self.y = max(self.y, world.terrain.surface(self.x) + self.model.half_height_m)
        for seat in world.seats:
            jet = world.combatant(seat.jet)
            if isinstance(jet, Airplane) and jet.distance_to(self) < _REACH_M:
                jet.mend(self.model.repair)
                jet.fuel = min(jet.fuel + self.model.refuel, 1.0)
                if self.model.rearm:
                    jet.stores.refill()
                world.report(Kind.PICKUP, self).other = jet.id
                world.remove(self)
                return
