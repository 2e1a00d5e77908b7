"""A shot in flight. By its numbers alone this is a cannon round, a shell, a rocket or a bomb."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from sim.events import IN_AIR, ON_GROUND, ON_THING, ON_WATER, Kind
from sim.fields import Fields
from sim.scene import ThingView
from sim.setup.models import Model, Weapon
from sim.terrain.ground import CLEAR
from sim.things import chunk
from sim.things.grid import Grid
from sim.things.thing import Thing
from sim.trig import atan2, length
from sim.units import NOBODY, TICK_S
from sim.weapons import blasts

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World

# A shot is far from anything for most of its flight. It looks this far ahead, and until its next
# look tests only for what it saw. The margin is for its own curve and a foe's swerve.
_LOOK_TICKS: Final = 8
_LOOK_S: Final = _LOOK_TICKS * (1.0 / 60.0)  # mypyc folds no constant of another module.
_MARGIN_M: Final = 4.0
_FARTHEST_DASH_M: Final = 50.0


@mypyc_attr(acyclic=True)
class Projectile(Thing):
    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        assert isinstance(model, Weapon)
        self.weapon: Final = model
        self.owner: i64 = NOBODY
        self.target: i64 = NOBODY
        self.end_tick: i64 = 0
        self.burning = model.burn_ticks > 0
        self.near_surface = True  # What its last look ahead found.
        self.near_foe = True
        self.immersed = False  # A torpedo in the water, or a bunker buster in the ground.

    def update(self, world: World) -> None:
        self._accelerate(world)
        self.travel(world)

    def time_fuse(self, world: World, seconds: float) -> None:
        """A turret says how long it expects the flight to be."""

    def _accelerate(self, world: World) -> None:
        drag = self.weapon.drag
        if drag > 0.0:
            self.vx -= (self.vx - world.weather.air_mps) * drag * TICK_S
        if self.burning:
            gain = self.weapon.thrust_mps2 * TICK_S / max(length(self.vx, self.vy), 1.0)
            self.vx += self.vx * gain
            self.vy += self.vy * (gain - drag * TICK_S)
            self.burning = world.tick - self.born_tick < self.weapon.burn_ticks
        else:
            self.vy -= (self.vy * drag + self.weapon.gravity_mps2) * TICK_S

    def travel(self, world: World) -> None:
        if (world.tick - self.born_tick) & (_LOOK_TICKS - 1) == 1:
            self.look_ahead(world)
        if self.near_surface or self.near_foe:
            self._feel_the_way(world)
        else:
            self.x += self.vx * TICK_S
            self.y += self.vy * TICK_S
        if world.tick >= self.end_tick and not self.gone:
            self.expire(world)

    def look_ahead(self, world: World) -> None:
        x, y, dx, dy = self.x, self.y, self.vx * _LOOK_S, self.vy * _LOOK_S
        lowest_y = y + min(dy, 0.0) - _MARGIN_M
        left_x, right_x = x + min(dx, 0.0) - _MARGIN_M, x + max(dx, 0.0) + _MARGIN_M
        clear = lowest_y >= 0.0 and world.terrain.lies_below(lowest_y, left_x, right_x)
        self.near_surface, self.near_foe = not clear, False
        grid = world.grid
        first, last = grid.cell(left_x - _FARTHEST_DASH_M), grid.cell(right_x + _FARTHEST_DASH_M)
        for number in range(first, last + 1):
            cell = grid.cells[number]
            for index in range(cell.first_foe(self.side), cell.end_of_foes(self.side)):
                thing = cell.things[index]
                if thing.side != self.side and _may_meet(thing, x, y, dx, dy):
                    self.near_foe = True
                    return

    def _feel_the_way(self, world: World) -> None:
        """Moves one tick, as far as the first thing, ground or water in the way."""
        dx, dy = self.vx * TICK_S, self.vy * TICK_S
        share, surface = CLEAR, ON_GROUND
        if self.near_surface:
            share = world.terrain.sweep(self.x, self.y, self.x + dx, self.y + dy)
        if self.y + dy < 0.0 and not self.immersed:
            splash = self.y / -dy if self.y > 0.0 else 0.0
            if splash < share:
                share, surface = splash, ON_WATER

        victim: Combatant | None = None
        if self.near_foe:
            victim = self._first_in_the_way(world.grid, dx, dy, share)
        if victim is not None:
            share, surface = _entry(victim, self.x, self.y, dx, dy), ON_THING

        self.x += dx * min(share, 1.0)
        self.y += dy * min(share, 1.0)
        if share != CLEAR:
            self.strike(world, surface, victim)

    def _first_in_the_way(self, grid: Grid, dx: float, dy: float, share: float) -> Combatant | None:
        """Within that share of the move."""
        victim: Combatant | None = None
        victim_id: i64 = NOBODY
        for number in range(grid.cell(self.x + min(dx, 0.0)), grid.cell(self.x + max(dx, 0.0)) + 1):
            cell = grid.cells[number]
            for index in range(cell.first_foe(self.side), cell.end_of_foes(self.side)):
                thing = cell.things[index]
                if thing.side != self.side:
                    entry = _entry(thing, self.x, self.y, dx, dy)
                    sooner = entry < share or (entry == share and thing.id < victim_id)
                    if sooner and self.can_strike(thing):
                        share, victim, victim_id = entry, thing, thing.id
        return victim

    def can_strike(self, thing: Combatant) -> bool:
        return thing.domain != 0

    def strike(self, world: World, surface: str, victim: Combatant | None) -> None:
        self.explode(world, surface)
        if victim is not None and self.weapon.blast_m == 0.0:
            victim.hurt(world, self.weapon.damage, self.owner, self.weapon.index, "shot")

    def expire(self, world: World) -> None:
        if self.weapon.blast_m > 0.0:
            self.explode(world, ON_WATER if self.y < 0.0 else IN_AIR)
        else:
            world.remove(self)

    def explode(self, world: World, surface: str) -> None:
        weapon = self.weapon
        event = world.report(Kind.BLAST, self)
        event.other, event.weapon = self.owner, weapon.index
        event.value, event.label = weapon.blast_m, surface
        world.remove(self)
        if weapon.blast_m > 0.0 and weapon.damage > 0.0:
            blow = blasts.Blow(self.side, self.owner, weapon.index, "shot")
            blasts.shock(world, self.x, self.y, weapon.blast_m, weapon.damage, blow)
        if weapon.crater_m > 0.0 and self.y - world.terrain.height(self.x) < weapon.crater_m:
            self._make_crater(world)

    def _make_crater(self, world: World) -> None:
        weapon, tuning = self.weapon, world.tuning.debris
        blasts.dig(world, self.x, weapon.crater_m, weapon.displacement_m, weapon.index)
        if weapon.crater_m < tuning.big_crater_m:
            return
        catalogue = world.setup.catalogue
        y = max(self.y, world.terrain.surface(self.x)) + 1.0
        if weapon.displacement_m > 0.0:
            chunk.scatter(world, catalogue.rubble, tuning.mound_chunks, self, y, tuning.crater_mps)
        else:
            blasts.scorch(world, self.x, self.y, max(weapon.blast_m * 0.7, 1.0))
            chunk.scatter(world, catalogue.scrap, tuning.hole_chunks, self, y, tuning.crater_mps)

    def heading(self) -> float:
        return atan2(self.vy, self.vx)

    def power(self) -> float:
        return 1.0 if self.burning else 0.0

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Projectile)
        self.owner = source.owner
        self.target = source.target
        self.end_tick = source.end_tick
        self.burning = source.burning
        self.near_surface = source.near_surface
        self.near_foe = source.near_foe
        self.immersed = source.immersed

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.whole("owner", self.owner)
        out.whole("target", self.target)
        out.whole("end_tick", self.end_tick)
        out.flag("burning", self.burning)
        out.flag("near_surface", self.near_surface)
        out.flag("near_foe", self.near_foe)
        out.flag("immersed", self.immersed)

    def view(self) -> ThingView:
        view = super().view()
        view.owner = self.owner
        view.target = self.target
        view.thrusting = self.burning
        return view


def _may_meet(thing: Combatant, x: float, y: float, dx: float, dy: float) -> bool:
    """Whether a look's worth of travel passes close to a thing that holds its course."""
    model = thing.model
    half_dy = (dy - thing.vy * _LOOK_S) / 2.0
    up_m = model.half_height_m + abs(half_dy) + abs(thing.vy) * TICK_S + _MARGIN_M
    if abs(thing.y + model.centre_m - y - half_dy) > up_m:
        return False
    half_dx = (dx - thing.vx * _LOOK_S) / 2.0
    across_m = model.half_length_m + abs(half_dx) + abs(thing.vx) * TICK_S + _MARGIN_M
    return abs(thing.x - x - half_dx) <= across_m


def _entry(thing: Combatant, x: float, y: float, dx: float, dy: float) -> float:
    """The fraction of a straight move at which it enters a thing's box, or CLEAR."""
    model = thing.model
    across, up = thing.x - x, thing.y + model.centre_m - y
    if abs(up) > model.half_height_m + abs(dy) or abs(across) > model.half_length_m + abs(dx):
        return CLEAR
    enter, leave = 0.0, 1.0
    if dx != 0.0:
        first, second = (across - model.half_length_m) / dx, (across + model.half_length_m) / dx
        enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    if dy != 0.0:
        first, second = (up - model.half_height_m) / dy, (up + model.half_height_m) / dy
        enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    return enter if enter <= leave else CLEAR
