"""What an airplane fires by hand: fixed guns, stores on pylons, and flares."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.scene import AirplaneView, MountView
from sim.setup.models import Airframe, Weapon
from sim.things import sensors
from sim.trig import HALF_PI, cos, sin
from sim.units import NOBODY
from sim.weapons.mount import Mount
from sim.weapons.projectiles import launch

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World


@final
@mypyc_attr(acyclic=True)
class Stores:
    def __init__(self, airframe: Airframe) -> None:
        self.airframe = airframe
        self.guns: list[Mount] = []
        self.pylons: list[Mount | None] = []
        self.selected: i64 = 0
        self.release_tick: i64 = 0  # One wait for all pylons, so that twins do not fire as one.
        self.flares = airframe.flares
        self.flare_tick: i64 = 0
        self.mass_kg = 0.0

    def load(self, loadout: list[Weapon | None]) -> None:
        self.guns = [Mount(weapon) for weapon in self.airframe.weapons if not weapon.turret]
        self.pylons = [None if weapon is None else Mount(weapon) for weapon in loadout]
        self.refill()

    def refill(self) -> None:
        for mount in [*self.guns, *self.pylons]:
            if mount is not None:
                mount.rounds = mount.weapon.rounds
        self.flares = self.airframe.flares
        self._weigh()
        if self.armed() is None:
            self.select_next()

    def fit(self, pylon: i64, store: i64) -> None:
        """Both count from 1, and store 0 is none. What the jet does not have is ignored."""
        choices = self.airframe.stores
        if 1 <= pylon <= len(self.pylons) and store <= len(choices):
            self.pylons[pylon - 1] = Mount(choices[store - 1]) if store else None
            self.refill()

    def armed(self) -> Mount | None:
        """The selected pylon, if it has anything left."""
        mount = self.pylons[self.selected] if self.pylons else None
        return mount if mount is not None and mount.loaded() else None

    def select(self, domain: i64) -> Mount | None:
        """Selects the first pylon with something for a target there."""
        for number, mount in enumerate(self.pylons):
            if mount is not None and mount.loaded() and mount.weapon.targets & domain:
                self.selected = number
                return mount
        return None

    def select_next(self) -> None:
        """Moves on to the next sort of store that is not used up."""
        seen: list[Weapon] = []
        firsts: list[int] = []
        for number, mount in enumerate(self.pylons):
            if mount is not None and mount.loaded() and mount.weapon not in seen:
                seen.append(mount.weapon)
                firsts.append(number)
        present = self.armed()
        if present is not None:
            self.selected = firsts[(seen.index(present.weapon) + 1) % len(seen)]
        elif firsts:
            self.selected = firsts[0]

    def reach(self) -> i64:
        """The domains that it can still attack."""
        domains = self.reach_of_pylons()
        for gun in self.guns:
            if gun.loaded():
                domains |= gun.weapon.targets
        return domains

    def reach_of_pylons(self) -> i64:
        domains: i64 = 0
        for mount in self.pylons:
            if mount is not None and mount.loaded():
                domains |= mount.weapon.targets
        return domains

    def fire_guns(self, world: World, owner: Combatant) -> None:
        for gun in self.guns:
            if gun.ready(world.tick):
                nose_m = owner.model.half_length_m
                x, y = owner.x + cos(owner.angle) * nose_m, owner.y + sin(owner.angle) * nose_m
                gun.fire(world, owner, x, y, owner.angle, NOBODY)

    def release(self, world: World, owner: Combatant) -> None:
        mount = self.armed()
        if mount is None or world.tick < self.release_tick:
            return
        weapon = mount.weapon
        locked = (
            sensors.lock_on(world, owner, weapon.range_m, weapon.targets) if weapon.guided else None
        )
        belly_m = owner.facing * owner.model.height_m * 0.3
        x, y = owner.x + sin(owner.angle) * belly_m, owner.y - cos(owner.angle) * belly_m
        mount.fire(world, owner, x, y, owner.angle, sensors.id_of(locked))
        self.release_tick = mount.ready_tick
        self._weigh()
        if not mount.loaded():
            self._replace_empty(world, weapon)

    def drop_flare(self, world: World, owner: Combatant) -> None:
        flare = world.setup.catalogue.flare
        if isinstance(flare, Weapon) and self.flares > 0 and world.tick >= self.flare_tick:
            self.flares -= 1
            self.flare_tick = world.tick + flare.reload_ticks
            launch(
                world, flare, owner, owner.x, owner.y, owner.angle - owner.facing * HALF_PI, NOBODY
            )

    def _replace_empty(self, world: World, weapon: Weapon) -> None:
        for number, mount in enumerate(self.pylons):
            if mount is not None and mount.weapon is weapon and mount.loaded():
                self.selected = number
                return
        self.select_next()
        # A button still held should not run straight on into another sort of store.
        self.release_tick = max(self.release_tick, world.tick + world.tuning.weapons.switch_ticks)

    def _weigh(self) -> None:
        self.mass_kg = 0.0
        for mount in self.pylons:
            if mount is not None:
                self.mass_kg += mount.weapon.mass_kg * float(mount.rounds)

    def copy(self, source: Stores) -> None:
        self.guns = [gun.clone() for gun in source.guns]
        self.pylons = [None if mount is None else mount.clone() for mount in source.pylons]
        self.selected = source.selected
        self.release_tick = source.release_tick
        self.flares = source.flares
        self.flare_tick = source.flare_tick
        self.mass_kg = source.mass_kg

    def fields(self, out: Fields) -> None:
        for number, gun in enumerate(self.guns):
            gun.fields(out, "gun", number)
        for number, mount in enumerate(self.pylons):
            out.flag("pylon in use", mount is not None)
            if mount is not None:
                mount.fields(out, "pylon", number)
        out.whole("selected", self.selected)
        out.whole("release_tick", self.release_tick)
        out.whole("flares", self.flares)
        out.whole("flare_tick", self.flare_tick)
        out.real("stores_kg", self.mass_kg)

    def show(self, view: AirplaneView) -> None:
        view.guns = [gun.view() for gun in self.guns]
        view.pylons = [MountView(None, 0) if it is None else it.view() for it in self.pylons]
        view.selected = self.selected
        view.flares = self.flares
