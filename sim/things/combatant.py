"""Things that can be attacked, and that decide for themselves what to do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from sim.events import NO_MODEL, Kind
from sim.fields import Fields
from sim.orders import Order, Verb
from sim.scene import ThingView
from sim.setup.models import Model
from sim.setup.placements import Placement
from sim.things import sensors, wrecks
from sim.things.thing import Thing
from sim.trig import atan2, length, sign, wrap
from sim.units import NEVER, NOBODY
from sim.weapons.mount import Mount

if TYPE_CHECKING:
    from sim.world import World

# Each thinks on its own beat, so that the work is spread evenly over the ticks.
THINK_TICKS: Final = 16

_NOWHERE: Final = Placement(Model(NO_MODEL, "", ""), 0, 0.0, 1.0)


@mypyc_attr(acyclic=True)
class Combatant(Thing):
    """Subclasses fill in `begin`, `think` (a few times a second) and `move` (every tick)."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        # What every tick reads comes first, so that it shares a line of the processor's cache.
        self.wrecked_tick: i64 = NEVER
        self.domain = model.domain
        self.aiming: Mount | None = None  # The first of a chain of all turrets with a target.
        self.settled = False  # It is at rest, and the ground has not moved here since it looked.
        self.filed_from_x = 0.0  # Between these, the grid need not file it afresh.
        self.filed_to_x = 0.0
        self.turrets: Final[list[Mount]] = []
        self.placement = _NOWHERE
        self.order = _NOWHERE.order
        self.leg: i64 = 0
        self.health = model.health
        self.killer: i64 = NOBODY
        self.target: i64 = NOBODY
        self.ward: i64 = NOBODY  # Whom it was sent to attack, guard or follow.
        self.cued_m = 0.0  # How far a radar or a tower lets it see, until `cued_tick`.
        self.cued_tick: i64 = NEVER
        self.threat_tick: i64 = NEVER  # When a missile last homed on it.
        self.cargo_left = model.cargo_count
        self.cargo_tick: i64 = 0
        self.first_cell: i64 = 0
        self.last_cell: i64 = 0
        self.filed_kinds: i64 = 0

    def begin(self, world: World) -> None:
        """Takes its place. `x`, `facing` and `placement` are set; `y` is for it to find."""
        self.turrets.extend([Mount(weapon) for weapon in self.model.weapons])

    def update(self, world: World) -> None:
        if self.wrecked_tick != NEVER:
            wrecks.decay(self, world)
            return
        beat = (world.tick + self.id) & (THINK_TICKS - 1)
        if beat == 0:
            self._take_stock(world)
            if not self.alive():
                return
        self.move(world)
        if self.alive():
            if self.x != self.previous_x:
                world.grid.refile(self)
            if self.aiming is not None:
                self.aiming.track(world, self, beat & 3 == 0)

    def _take_stock(self, world: World) -> None:
        for mount in self.turrets:
            mount.choose_target(world, self)
        self.think(world)
        self._chain_turrets()

    def _chain_turrets(self) -> None:
        self.aiming = None
        for number in range(i64(len(self.turrets)) - 1, -1, -1):
            mount = self.turrets[number]
            if mount.target != NOBODY:
                mount.number, mount.next_aiming = number, self.aiming
                self.aiming = mount

    def think(self, world: World) -> None:
        pass

    def move(self, world: World) -> None:
        pass

    def alive(self) -> bool:
        return self.wrecked_tick == NEVER and not self.gone

    def disturbed(self, world: World) -> bool:
        """Whether the ground under it may not be where it last looked."""
        return not self.settled and world.tick - max(world.reshaped_tick, self.born_tick) <= 1

    def forget_ground(self) -> None:
        """It has been moved, or the ground near it has."""
        self.settled = False

    def possible_domains(self) -> i64:
        """All that `domain` can ever be."""
        return self.model.domain

    def seat_number(self) -> i64:
        return -1

    def uses(self, airfield: Combatant) -> bool:
        return False

    def is_parked(self) -> bool:
        return False

    def belongs_to(self, group: i64) -> bool:
        return any(number == group for number in self.placement.groups)

    def obey(self, order: Order) -> None:
        self.order = order
        self.leg = 0
        self.ward = NOBODY

    def find_ward(self, world: World, domains: i64) -> Combatant | None:
        """The member of the order's group that it attends to, kept for as long as that lives."""
        ward = world.combatant(self.ward)
        if ward is None and (self.order.verb is Verb.ATTACK or self.order.verb is Verb.GUARD):
            reachable = domains if self.order.verb is Verb.ATTACK else i64(0)
            ward = sensors.nearest_member(world, self, self.order.group, reachable)
            self.ward = sensors.id_of(ward)
        return ward

    def waypoint(self, near_m: float) -> float | None:
        """Where its route leads just now, moving on to the next leg within `near_m` of one."""
        route = self.order.route
        if self.leg < len(route) and abs(route[self.leg] - self.x) < near_m:
            self.leg += 1
            if self.order.verb is Verb.PATROL and self.leg == len(route):
                self.leg = 0
        return route[self.leg] if self.leg < len(route) else None

    def course(self, world: World, near_m: float, stand_off_m: float) -> float:
        """Which way its orders take it over land or sea: 1, -1, or 0 to stay."""
        ward = self.find_ward(world, 0)
        if ward is not None:
            return sign(ward.x - self.x) if abs(ward.x - self.x) > stand_off_m else 0.0
        goal_x = self.waypoint(near_m)
        return 0.0 if goal_x is None else sign(goal_x - self.x)

    def sight_m(self, world: World) -> float:
        own_m = self.model.sight_m * world.visibility
        return max(own_m, self.cued_m) if world.tick <= self.cued_tick else own_m

    def centre_y(self) -> float:
        return self.y + self.model.centre_m

    def distance_to(self, other: Thing) -> float:
        return length(other.x - self.x, other.y - self.y)

    def gap_to(self, x: float, y: float) -> float:
        """The distance from its box to a point, or 0 for a point inside."""
        across = max(abs(x - self.x) - self.model.half_length_m, 0.0)
        return length(across, max(abs(y - self.centre_y()) - self.model.half_height_m, 0.0))

    def off_the_nose(self, x: float, y: float) -> float:
        return wrap(atan2(y - self.y, x - self.x) - self.angle)

    def hurt(self, world: World, damage: float, attacker: i64, weapon: i64, cause: str) -> None:
        """Armour is taken off each blow, so a weak weapon never gets through."""
        if self.domain == 0 or not self.alive():
            return
        taken = max(damage - self.model.armour, 0.0)
        event = world.report(Kind.HIT, self)
        event.other, event.weapon, event.value = attacker, weapon, min(taken, self.health)
        self.health -= taken
        if self.health <= 0.0:
            self.destroy(world, attacker, weapon, cause)

    def perish(self, world: World, cause: str) -> None:
        self.destroy(world, NOBODY, NO_MODEL, cause)

    def destroy(self, world: World, killer: i64, weapon: i64, cause: str) -> None:
        event = world.report(Kind.KILL, self)
        event.other, event.weapon, event.label = killer, weapon, cause
        event.value = float(self.seat_number())
        world.count_loss(self, killer)
        world.discharge(self)
        self.health = 0.0
        self.wrecked_tick = world.tick
        self.killer = killer
        wrecks.break_up(self, world)

    def mend(self, share: float) -> None:
        self.health = min(self.health + self.model.health * share, self.model.health)

    def unload(self, world: World, x: float, y: float | None) -> Thing | None:
        """Sets down one of its cargo, if there is any and `period_ticks` have passed."""
        cargo = self.model.cargo
        if cargo is None or self.cargo_left == 0 or world.tick < self.cargo_tick:
            return None
        self.cargo_left -= 1
        self.cargo_tick = world.tick + self.model.period_ticks
        return world.place(self.placement.for_cargo(cargo, self.side, x, y, self.facing))

    def health_fraction(self) -> float:
        return self.health / self.model.health

    def copy(self, source: Thing) -> None:
        super().copy(source)
        assert isinstance(source, Combatant)
        self.placement = source.placement
        self.order = source.order
        self.leg = source.leg
        self.domain = source.domain
        self.health = source.health
        self.wrecked_tick = source.wrecked_tick
        self.killer = source.killer
        self.target = source.target
        self.ward = source.ward
        self.cued_m = source.cued_m
        self.cued_tick = source.cued_tick
        self.threat_tick = source.threat_tick
        self.cargo_left = source.cargo_left
        self.cargo_tick = source.cargo_tick
        self.turrets.extend([mount.clone() for mount in source.turrets])
        self._chain_turrets()

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.whole("placement", self.placement.number)
        if out.ruleset.digests_cover_home:
            out.real("home_x", self.placement.x)
        self.order.fields(out)
        out.whole("leg", self.leg)
        out.whole("domain", self.domain)
        out.real("health", self.health)
        out.whole("wrecked_tick", self.wrecked_tick)
        out.whole("killer", self.killer)
        out.whole("target", self.target)
        out.whole("ward", self.ward)
        out.real("cued_m", self.cued_m)
        out.whole("cued_tick", self.cued_tick)
        out.whole("threat_tick", self.threat_tick)
        out.whole("cargo_left", self.cargo_left)
        out.whole("cargo_tick", self.cargo_tick)
        for number, mount in enumerate(self.turrets):
            mount.fields(out, "turret", number)

    def view(self) -> ThingView:
        view = super().view()
        view.name = self.placement.name
        view.group = self.placement.group
        view.wrecked_tick = self.wrecked_tick
        view.domain = self.domain
        view.target = self.target
        for mount in self.turrets:
            view.aims.append(mount.aim)
            view.target = view.target or mount.target
        return view
