"""Chunks: what explosions throw. They bounce by the slope that they hit, and some burn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.events import NO_MODEL, ON_GROUND, ON_WATER, Kind
from sim.fields import Fields
from sim.setup.models import Model
from sim.terrain.ground import CLEAR
from sim.things.thing import Thing
from sim.trig import length, wrap
from sim.units import GRAVITY_MPS2, NEUTRAL, NOBODY, TICK_S
from sim.weapons import blasts

if TYPE_CHECKING:
    from sim.world import World

_LIFT_OFF_M: Final = 0.05
_BURN_TICKS: Final = 16
_LOOK_TICKS: Final = 16
_LOOK_S: Final = _LOOK_TICKS * (1.0 / 60.0)  # mypyc folds no constant of another module.


@final
@mypyc_attr(acyclic=True)
class Chunk(Thing):
    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.owner: i64 = NOBODY
        self.resting = False
        self.clear_tick: i64 = 0  # It cannot meet the ground before this.

    def update(self, world: World) -> None:
        if self.resting:
            self.y = world.terrain.height(self.x)
        else:
            self._fly(world)
        if self.gone:
            return
        age = world.tick - self.born_tick
        if self.y < 0.0:
            world.report(Kind.BOUNCE, self).label = ON_WATER
            world.remove(self)
        elif age >= self.model.life_ticks:
            world.remove(self)
        elif self.model.reach_m > 0.0 and (world.tick + self.id) % _BURN_TICKS == 0:
            self._burn(world)

    def _fly(self, world: World) -> None:
        self.vy -= GRAVITY_MPS2 * TICK_S
        dx, dy = self.vx * TICK_S, self.vy * TICK_S
        if (world.tick - self.born_tick) & (_LOOK_TICKS - 1) == 1 and self._is_aloft(world):
            self.clear_tick = world.tick + _LOOK_TICKS
        share = CLEAR
        if world.tick >= self.clear_tick:
            share = world.terrain.sweep(self.x, self.y, self.x + dx, self.y + dy)
        if share == CLEAR:
            self.x += dx
            self.y += dy
            self.angle = wrap(self.angle - dx * 0.3)
            return
        tuning = world.tuning.debris
        self.x += dx * share
        self.y = world.terrain.height(self.x) + _LIFT_OFF_M
        normal_x, normal_y = world.terrain.normal(self.x)
        into = min(self.vx * normal_x + self.vy * normal_y, 0.0)
        along = (self.vx * normal_y - self.vy * normal_x) * tuning.skid
        out = -into * self.model.bounce
        self.vx = along * normal_y + out * normal_x
        self.vy = out * normal_y - along * normal_x
        if length(self.vx, self.vy) < tuning.resting_mps:
            self.resting = True
            self.vx = self.vy = 0.0
        elif into < -2.0 * tuning.resting_mps:
            event = world.report(Kind.BOUNCE, self)
            event.label, event.value = ON_GROUND, -into

    def _is_aloft(self, world: World) -> bool:
        dx = self.vx * _LOOK_S
        lowest_y = self.y + min((self.vy - GRAVITY_MPS2 * _LOOK_S / 2.0) * _LOOK_S, 0.0)
        return world.terrain.lies_below(lowest_y, self.x + min(dx, 0.0), self.x + max(dx, 0.0))

    def _burn(self, world: World) -> None:
        weapon = NO_MODEL if self.owner == NOBODY else self.model.index
        blow = blasts.Blow(self.side, self.owner, weapon, "fire")
        blasts.shock(world, self.x, self.y, self.model.reach_m, self.model.damage, blow)
        if self.resting:
            blasts.scorch(world, self.x, self.y, self.model.reach_m)

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Chunk)
        self.owner = source.owner
        self.resting = source.resting
        self.clear_tick = source.clear_tick

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.whole("owner", self.owner)
        out.flag("resting", self.resting)
        out.whole("clear_tick", self.clear_tick)


def throw(world: World, model: Model, x: float, y: float, vx: float, vy: float) -> Chunk:
    chunk = Chunk(world.new_id(), model, NEUTRAL)
    chunk.x, chunk.y, chunk.vx, chunk.vy = x, y, vx, vy
    world.add(chunk)
    return chunk


def scatter(
    world: World, model: Model | None, count: int, source: Thing, y: float, speed_mps: float
) -> None:
    """Throws chunks up and out from a thing, with some of its own speed."""
    if model is not None:
        for _ in range(count):
            vx = source.vx * 0.4 + world.debris_rng.spread(speed_mps)
            vy = max(source.vy, 0.0) * 0.4 + world.debris_rng.between(0.3, 1.0) * speed_mps
            throw(world, model, source.x, y, vx, vy)
