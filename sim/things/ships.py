"""Warships, cargo ships and submarines."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.orders import Verb
from sim.setup.models import Model
from sim.things import movers
from sim.things.combatant import Combatant
from sim.things.thing import Thing
from sim.trig import toward
from sim.units import NOBODY, SEA, TICK_S, UNDERSEA

if TYPE_CHECKING:
    from sim.world import World

_BEACH_SEARCH_M: Final = 400
_KEEL_M: Final = 5.0


@mypyc_attr(acyclic=True)
class Ship(Combatant):
    """Keeps to deep water, and stops before it goes about. As it stands, this is a warship."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.wanted_mps = 0.0

    def begin(self, world: World) -> None:
        super().begin(world)
        self.y = self.placement.height_or(world.terrain.surface(self.x))

    def think(self, world: World) -> None:
        attacking = self.order.verb is Verb.ATTACK
        tuning = world.tuning.ships
        stand_off_m = tuning.attack_stand_off_m if attacking else tuning.guard_stand_off_m
        direction = self.course(world, 40.0, stand_off_m)
        self.target = self.ward if attacking else NOBODY
        self.wanted_mps = 0.0
        if direction == -self.facing and self.vx == 0.0:
            self.face(direction)
        if direction == self.facing:
            if movers.sea_room(self, world, direction):
                self.wanted_mps = direction * self.model.speed_mps
            elif self.vx == 0.0:
                self.aground(world)

    def aground(self, world: World) -> None:
        """It can go no farther this way."""
        if self.order.verb is Verb.PATROL:
            self.leg = (self.leg + 1) % len(self.order.route)

    def move(self, world: World) -> None:
        movers.sail(self, world, self.wanted_mps)

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Ship)
        self.wanted_mps = source.wanted_mps

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.real("wanted_mps", self.wanted_mps)


@final
@mypyc_attr(acyclic=True)
class CargoShip(Ship):
    """Runs up to a shore and puts its cargo on the beach."""

    def aground(self, world: World) -> None:
        if self.cargo_left > 0:
            bow_x = self.x + self.facing * self.model.half_length_m
            for distance_m in range(0, _BEACH_SEARCH_M, 10):
                x = bow_x + self.facing * float(distance_m)
                if world.terrain.height(x) > 0.5:
                    self.unload(world, x, None)
                    return
        super().aground(world)


@final
@mypyc_attr(acyclic=True)
class Submarine(Ship):
    """Spends two periods under water, out of reach of guns, for each one on the surface."""

    def possible_domains(self) -> i64:
        return SEA | UNDERSEA

    def move(self, world: World) -> None:
        super().move(world)
        surfacing = (world.tick - self.born_tick) // self.model.period_ticks % 3 == 2
        bed_y = world.terrain.height(self.x)
        deepest_y = min(bed_y + _KEEL_M, max(bed_y, 0.0))
        wanted_y = 0.0 if surfacing else -(self.model.height_m + world.tuning.ships.periscope_m)
        self.y = toward(self.y, max(wanted_y, deepest_y), world.tuning.ships.dive_mps * TICK_S)
        self.domain = UNDERSEA if self.y < -self.model.height_m else SEA
        if self.domain == UNDERSEA:
            for mount in self.turrets:
                if mount.weapon.run_mps == 0.0:
                    mount.target = NOBODY
