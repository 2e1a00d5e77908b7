"""What travels over land: tanks, trucks, trains and infantry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.intrinsics import as_float
from sim.orders import Order, Verb
from sim.setup.models import Model, Weapon
from sim.terrain.ground import SPACING_M, Terrain
from sim.things import movers
from sim.things.combatant import Combatant
from sim.things.sensors import hostile
from sim.things.structures import Bridge, Building
from sim.things.thing import Thing
from sim.trig import atan2, clamp, sign, toward, wrap
from sim.units import AIR, GROUND, NEUTRAL, NOBODY, TICK_S

if TYPE_CHECKING:
    from sim.world import World

_ROCK_TICKS: Final = 8
_COUPLING_M: Final = 1.5
_NO_FOOTING_X: Final = -1000.0


@mypyc_attr(acyclic=True)
class Vehicle(Combatant):
    """Follows the slope, slower uphill. It stops short of water, cliffs and the friend ahead."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.wanted_mps = 0.0
        self.bridge: i64 = NOBODY
        self.rocking_rad = 0.0  # How far it tilts on each tick, on its way to the slope under it.
        self.footing_x = _NO_FOOTING_X  # Where the segment of ground under it starts.
        self.footing_y = 0.0
        self.footing_rise_m = 0.0

    def begin(self, world: World) -> None:
        super().begin(world)
        self._look_around(world, self.facing)
        self.y = self.placement.height_or(self.road(world, self.x))
        self._lean(world)

    def think(self, world: World) -> None:
        direction = self.choose_course(world)
        self.wanted_mps = 0.0
        if direction == 0.0:
            return
        if direction != self.facing:
            self.face(direction)
            self._lean(world)
            self.previous_angle = self.angle
        queueing = self._look_around(world, direction)
        ahead_m = self.model.half_length_m + 12.0
        ahead_y = self.road(world, self.x + direction * ahead_m)
        grade = (ahead_y - self.y) / ahead_m
        if not queueing and self.can_go(world, ahead_y, grade):
            self.wanted_mps = direction * self.model.speed_mps * clamp(1.0 - grade * 1.5, 0.3, 1.2)

    def choose_course(self, world: World) -> float:
        return self.course(world, 10.0, world.tuning.vehicles.stand_off_m)

    def can_go(self, world: World, ahead_y: float, grade: float) -> bool:
        return ahead_y > -1.0 and abs(grade) < world.tuning.vehicles.steepest_grade

    def move(self, world: World) -> None:
        tuning = world.tuning.vehicles
        rate_mps2 = tuning.braking_mps2 if self.wanted_mps == 0.0 else tuning.acceleration_mps2
        self.vx = toward(self.vx, self.wanted_mps, rate_mps2 * TICK_S)
        self.roll(world, self.x + self.vx * TICK_S)

    def roll(self, world: World, x: float) -> None:
        self.x = clamp(x, 0.0, world.terrain.length_m)
        self.settled = self.settled and self.vx == 0.0
        moving = self.x != self.previous_x or self.vy != 0.0
        if moving or self.bridge != NOBODY or self.disturbed(world):
            movers.stand(self, world, self._road_over(world, self.x, self._ground_y(world)))
            if self.vx == 0.0:
                self._lean(world)
            else:
                self._rock(world)
            self.settled = self.vx == 0.0 and self.vy == 0.0 and self.bridge == NOBODY

    def _ground_y(self, world: World) -> float:
        """The height under it, to the bit. It takes many ticks to cross one segment."""
        share = (self.x - self.footing_x) / SPACING_M
        if 0.0 < share < 1.0:
            return self.footing_y + self.footing_rise_m * share
        return self._find_footing(world.terrain)

    def _find_footing(self, terrain: Terrain) -> float:
        index = terrain.segment(self.x)
        self.footing_x, self.footing_y = as_float(index) * SPACING_M, terrain.point(index)
        self.footing_rise_m = terrain.point(index + 1) - self.footing_y
        return terrain.height(self.x)

    def forget_ground(self) -> None:
        super().forget_ground()
        self.footing_x = _NO_FOOTING_X

    def road(self, world: World, x: float) -> float:
        """The ground, or the roadway of a bridge above it."""
        return self._road_over(world, x, world.terrain.height(x))

    def _road_over(self, world: World, x: float, ground_y: float) -> float:
        bridge = world.combatant(self.bridge)
        if bridge is None or abs(x - bridge.x) > bridge.model.half_length_m:
            return ground_y
        return max(ground_y, bridge.y)

    def _lean(self, world: World) -> None:
        self.angle = self._slope(world, self.x)
        self.rocking_rad = 0.0

    def _rock(self, world: World) -> None:
        """Now and then it feels for the slope a little way ahead, and eases over to meet it."""
        if (world.tick + self.id) & (_ROCK_TICKS - 1) == 0:
            ahead = self._slope(world, self.x + self.vx * TICK_S * (_ROCK_TICKS - 1.0))
            self.rocking_rad = wrap(ahead - self.angle) / _ROCK_TICKS
        self.angle = wrap(self.angle + self.rocking_rad)

    def _slope(self, world: World, x: float) -> float:
        half_m = self.model.half_length_m * 0.7
        rise_m = self.road(world, x + half_m) - self.road(world, x - half_m)
        return movers.leaning(self, atan2(rise_m, 2.0 * half_m))

    def _look_around(self, world: World, direction: float) -> bool:
        """Notes any bridge near by, and returns whether a friend is driving just ahead."""
        self.bridge = NOBODY
        queueing = False
        grid, reach_m = world.grid, self.model.half_length_m + 24.0
        for number in range(grid.cell(self.x - reach_m), grid.cell(self.x + reach_m) + 1):
            for thing in grid.cells[number].things:
                if abs(thing.x - self.x) > reach_m + thing.model.half_length_m:
                    continue
                if isinstance(thing, Bridge):
                    self.bridge = max(self.bridge, thing.id)
                elif thing.facing == direction and self._in_convoy_with(thing):
                    gap_m = (thing.x - self.x) * direction
                    queueing = queueing or 0.0 < gap_m < self.model.length_m * 1.6
        return queueing

    def _in_convoy_with(self, other: Combatant) -> bool:
        """One that is parked, or at the end of another errand, is driven past."""
        if other.model is not self.model or other.side != self.side:
            return False
        verb = other.order.verb
        arrived = verb is Verb.MOVE and other.leg >= len(other.order.route)
        return other.order is self.order or not (arrived or verb is Verb.ROAM or verb is Verb.HOLD)

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Vehicle)
        self.wanted_mps = source.wanted_mps
        self.bridge = source.bridge
        self.rocking_rad = source.rocking_rad

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.real("wanted_mps", self.wanted_mps)
        out.whole("bridge", self.bridge)
        out.real("rocking_rad", self.rocking_rad)


@final
@mypyc_attr(acyclic=True)
class Tank(Vehicle):
    """Halts to shoot it out with whatever its main gun bears on and can hurt."""

    def choose_course(self, world: World) -> float:
        direction = super().choose_course(world)
        self.target = self.ward if self.order.verb is Verb.ATTACK else i64(NOBODY)
        enemy = world.combatant(self.turrets[0].target) if self.turrets else None
        if enemy is None or enemy.domain == AIR:
            return direction
        return 0.0 if self.turrets[0].weapon.damage > enemy.model.armour else direction


@final
@mypyc_attr(acyclic=True)
class Truck(Vehicle):
    """Repairs the friends around it."""

    def think(self, world: World) -> None:
        super().think(world)
        if self.model.repair > 0.0:
            for friend in world.grid.around(self.x, self.model.reach_m):
                if friend.side == self.side and friend.domain == GROUND and friend is not self:
                    friend.mend(self.model.repair)


@final
@mypyc_attr(acyclic=True)
class Infantry(Vehicle):
    """Makes for any building near by that is not its own, and captures it."""

    def think(self, world: World) -> None:
        super().think(world)
        for mount in self.turrets:
            if isinstance(world.combatant(mount.target), Building):
                mount.target = self._defender(world, mount.weapon)

    def _defender(self, world: World, weapon: Weapon) -> i64:
        """Something to shoot at other than the prize, which is wanted whole."""
        for thing in world.grid.near(self.x, min(weapon.range_m, self.sight_m(world))):
            enemy = hostile(self.side, thing.side) and thing.domain & weapon.targets == GROUND
            if enemy and not isinstance(thing, Building):
                return thing.id
        return NOBODY

    def choose_course(self, world: World) -> float:
        idle = self.side == NEUTRAL or self.order.verb is Verb.HOLD
        prize = None if idle else self._nearest_prize(world)
        if prize is None:
            return super().choose_course(world)
        if abs(prize.x - self.x) < prize.model.half_length_m:
            world.capture(prize, self)
        return sign(prize.x - self.x)

    def _nearest_prize(self, world: World) -> Building | None:
        prize: Building | None = None
        least_m = 0.0
        grid, reach_m = world.grid, world.tuning.vehicles.capture_reach_m
        for number in range(grid.cell(self.x - reach_m), grid.cell(self.x + reach_m) + 1):
            cell = grid.cells[number]
            for index in range(cell.first_foe(self.side), cell.end_of_foes(self.side)):
                thing = cell.things[index]
                if not isinstance(thing, Building) or thing.side == NEUTRAL:
                    continue
                if abs(thing.x - self.x) <= reach_m + thing.model.half_length_m:
                    gap_m = self.distance_to(thing)
                    if (
                        prize is None
                        or gap_m < least_m
                        or (gap_m == least_m and thing.id < prize.id)
                    ):
                        prize, least_m = thing, gap_m
        return prize

    def can_go(self, world: World, ahead_y: float, grade: float) -> bool:
        return ahead_y > -1.0


@final
@mypyc_attr(acyclic=True)
class Train(Vehicle):
    """A locomotive brings its wagons, each following the car ahead. It stops for nothing."""

    def think(self, world: World) -> None:
        if self.model.speed_mps > 0.0:
            self.wanted_mps = self.choose_course(world) * self.model.speed_mps
        self._look_around(world, self.facing)

    def couple_wagons(self, world: World) -> None:
        ahead: Thing = self
        wagon = self.model.cargo
        while wagon is not None and self.cargo_left > 0:
            self.cargo_left -= 1
            x = ahead.x - self.facing * _coupled_m(ahead.model, wagon)
            placement = self.placement.for_cargo(wagon, self.side, x, None, self.facing)
            if not placement.groups:
                placement.groups, placement.group = self.placement.groups, self.placement.group
            car = world.place(placement)
            if not isinstance(car, Train):
                return
            car.ward, car.cargo_left = ahead.id, 0
            ahead = car

    def move(self, world: World) -> None:
        ahead = world.combatant(self.ward) if self.model.speed_mps == 0.0 else None
        if ahead is None:
            step_mps = world.tuning.vehicles.acceleration_mps2 * TICK_S
            self.vx = toward(self.vx, self.wanted_mps, step_mps)
            self.roll(world, self.x + self.vx * TICK_S)
        else:
            self.vx = ahead.vx
            self.roll(world, ahead.x - self.facing * _coupled_m(ahead.model, self.model))
        if self.alive() and self.vx != 0.0 and self._track_is_broken(world):
            self.perish(world, "derailed")

    def obey(self, order: Order) -> None:
        if self.model.speed_mps > 0.0:  # A wagon only follows.
            super().obey(order)

    def _track_is_broken(self, world: World) -> bool:
        if self.vy < -world.tuning.vehicles.derailing_drop_mps:
            return True
        if not world.terrain.is_burnt(world.terrain.segment(self.x)) or self.bridge != NOBODY:
            return False
        moved_m = world.terrain.height(self.x) - world.setup.terrain.height(self.x)
        return abs(moved_m) > world.tuning.vehicles.derailing_dip_m


def _coupled_m(first: Model, second: Model) -> float:
    return first.half_length_m + second.half_length_m + _COUPLING_M
