"""The whole state of a flight, and the step that moves it on by one tick."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64

from sim.commands import COMMAND_MASK
from sim.events import NO_MODEL, Event, Kind
from sim.intrinsics import prefetch
from sim.limits import MAX_ACTIVE, MAX_COMBATANTS, MAX_INACTIVE
from sim.orders import NO_GROUP
from sim.rng import Rng, seeded
from sim.script.rules import LOOK_TICKS, Progress
from sim.seat import Seat
from sim.setup.placements import Placement
from sim.setup.reader import Setup
from sim.terrain.ground import Terrain
from sim.terrain.scenery import Scenery, bare_scenery
from sim.things.airplane import NO_SEAT, Airplane
from sim.things.combatant import Combatant
from sim.things.factory import CLASSES
from sim.things.grid import Grid
from sim.things.prop import Prop
from sim.things.sensors import hostile
from sim.things.thing import Thing
from sim.things.vehicles import Train
from sim.units import NEUTRAL, NEVER, NOBODY
from sim.weapons import blasts
from sim.weather import Weather, steady_weather

_KNOWN_COMBATANTS: Final = 1024
_CACHED_THINGS: Final = 500  # More than this, with their ground, outgrow a core's own cache.


@final
class World:
    """Things are in three lists: `inactive`, `active`, and among the active, `combatants`.

    The last two are always in id order. Make a world with `start`, and save one with `clone`.
    """

    def __init__(
        self,
        setup: Setup,
        inactive: Scenery,
        weather: Weather,
        progress: Progress,
        rng: list[Rng],
    ) -> None:
        self.setup: Final = setup
        self.ruleset: Final = setup.ruleset
        self.tuning: Final = setup.catalogue.tuning
        self.tick: i64 = 0
        self.last_id: i64 = NOBODY
        self.terrain = setup.terrain
        self.reshaped_tick: i64 = NEVER  # What stands still need only look down just after this.
        self.inactive = inactive
        self.active: Final[list[Thing]] = []
        self.combatants: Final[list[Combatant]] = []
        self.seats: list[Seat] = []
        self.weather: Final = weather
        self.visibility = 1.0
        self.progress = progress
        self.rng = rng
        self.weapon_rng, self.mind_rng = rng[0], rng[1]
        self.debris_rng, self.weather_rng = rng[2], rng[3]
        self.events: list[Event] = []
        self.grid: Final = Grid(setup.terrain.length_m)
        self._known: Final[list[Combatant | None]] = []
        self._gone: Final[list[Thing]] = []  # Each stays in `active` until the next tick.

    def step(self, commands: Sequence[int]) -> list[Event]:
        """Takes one command for each seat, and returns all that happened since the last step."""
        self.prepare()
        self._clear_away()
        for number, seat in enumerate(self.seats):
            seat.update(self, commands[number] & COMMAND_MASK)
        self._update_weather()
        self._update_things()
        if self.tick % LOOK_TICKS == 0:
            self._judge()
        self.tick += 1
        events, self.events = self.events, []
        return events

    def prepare(self) -> None:
        """Builds the grid, which a clone leaves out so that saving stays cheap."""
        if not self.grid.cells:
            self.grid.rebuild(self.combatants)

    def _clear_away(self) -> None:
        while self._gone:
            index = _place_among(self.active, self._gone.pop().id)
            if index >= 0:
                self.active.pop(index)

    def _update_weather(self) -> None:
        self.weather.update(self.weather_rng)
        if self.tick % 64 == 0:
            self.visibility = self.weather.visibility(self.tuning.weather)
        if self.weather.strikes(self.weather_rng):
            self._strike_lightning()

    def _update_things(self) -> None:
        """What is born during a tick first moves on the next."""
        crowded = len(self.active) > _CACHED_THINGS
        for index in range(i64(len(self.active))):
            if crowded:
                prefetch(self.active, index + 4)
            thing = self.active[index]
            thing.remember_pose()
            if not thing.gone:
                thing.update(self)

    def _judge(self) -> None:
        self.progress.run(self.setup.script, self)
        if all(seat.lives == 0 for seat in self.seats):
            homeward = any(seat.is_homeward(self) for seat in self.seats)
            self.decide("lost", "Nobody made it home." if homeward else "No aircraft left.")

    def _strike_lightning(self) -> None:
        """Near one of the seats, where somebody will see it."""
        tuning = self.tuning.weather
        seat = self.seats[int(self.weather_rng.fraction() * float(len(self.seats)))]
        jet = self.thing(seat.jet)
        x = seat.placement.x if jet is None else jet.x
        x += self.weather_rng.between(-tuning.lightning_reach_m, tuning.lightning_reach_m)
        y = self.terrain.surface(x)
        self.events.append(Event(self.tick, Kind.LIGHTNING, x, y))
        blow = blasts.Blow(NEUTRAL, NOBODY, NO_MODEL, "lightning")
        blasts.shock(self, x, y, tuning.lightning_blast_m, tuning.lightning_damage, blow)
        blasts.scorch(self, x, y, tuning.lightning_blast_m)

    def thing(self, id: i64) -> Thing | None:
        """An active thing by its id, wreck or not, unless it is gone."""
        index = _place_among(self.active, id)
        return None if index < 0 or self.active[index].gone else self.active[index]

    def combatant(self, id: i64) -> Combatant | None:
        """A living combatant by its id."""
        return None if id == NOBODY else self._living(id)

    def _living(self, id: i64) -> Combatant | None:
        """Most are asked for again and again, so each is remembered under its id's last bits."""
        if not self._known:  # A saved world that is never asked stays small.
            self._known.extend([None] * _KNOWN_COMBATANTS)
        known = self._known[id & (_KNOWN_COMBATANTS - 1)]
        if known is None or known.id != id:
            thing = self.thing(id)
            if not isinstance(thing, Combatant):
                return None
            known = self._known[id & (_KNOWN_COMBATANTS - 1)] = thing
        return known if known.alive() else None

    def new_id(self) -> i64:
        self.last_id += 1
        return self.last_id

    def add(self, thing: Thing) -> None:
        """Takes in a new projectile, chunk or pickup, unless the world is full."""
        thing.born_tick = self.tick
        thing.remember_pose()
        if len(self.active) < MAX_ACTIVE:
            self.active.append(thing)

    def place(self, placement: Placement, seat: i64 = NO_SEAT) -> Thing | None:
        """Makes the thing that a placement describes, unless the world is full."""
        thing = self.make(placement)
        if isinstance(thing, Prop):
            if self.inactive.count >= MAX_INACTIVE:
                return None
            self.inactive = self.inactive.with_all([thing])
        elif isinstance(thing, Combatant):
            full = len(self.combatants) >= MAX_COMBATANTS or len(self.active) >= MAX_ACTIVE
            if full and seat == NO_SEAT:
                return None
            self._enlist(thing, placement, seat)
        else:
            self.add(thing)
        return thing

    def make(self, placement: Placement) -> Thing:
        thing = CLASSES[placement.model.type](self.new_id(), placement.model, placement.side)
        thing.born_tick = self.tick
        thing.x = placement.x
        thing.y = placement.height_or(self.terrain.height(placement.x))
        thing.face(placement.facing)
        thing.remember_pose()
        if isinstance(thing, Prop):
            thing.anchored = placement.y is not None
        return thing

    def _enlist(self, thing: Combatant, placement: Placement, seat: i64) -> None:
        thing.placement, thing.order = placement, placement.order
        if isinstance(thing, Airplane):
            thing.seat = seat
        thing.begin(self)
        thing.remember_pose()
        for mount in thing.turrets:
            mount.stow(thing)
        self.active.append(thing)
        self.combatants.append(thing)
        self.grid.add(thing)
        for group in placement.groups:
            self.progress.alive[group] += 1
        event = self.report(Kind.SPAWN, thing)
        event.text, event.value = placement.name, float(seat)
        if isinstance(thing, Train) and not placement.is_cargo:
            thing.couple_wagons(self)

    def remove(self, thing: Thing) -> None:
        if not thing.gone:
            thing.gone = True
            self._gone.append(thing)

    def discharge(self, thing: Combatant) -> None:
        """It is a combatant no longer, though it may stay active as a wreck."""
        self.combatants.pop(_place_among(self.combatants, thing.id))
        self.grid.remove(thing)
        thing.domain = 0
        for group in thing.placement.groups:
            self.progress.alive[group] -= 1

    def withdraw(self, thing: Combatant) -> None:
        """It leaves unharmed."""
        self.discharge(thing)
        self.remove(thing)

    def count_loss(self, victim: Combatant, killer: i64) -> None:
        for group in victim.placement.groups:
            self.progress.lost[group] += 1
        for seat in self.seats:
            if seat.jet == killer and hostile(seat.placement.side, victim.side):
                seat.kills += 1

    def capture(self, prize: Combatant, captor: Combatant) -> None:
        self.grid.remove(prize)
        prize.side = captor.side
        self.grid.add(prize)
        prize.face(captor.facing)
        for group in prize.placement.groups:
            self.progress.captured[group] += 1
        self.report(Kind.CAPTURE, prize).other = captor.id

    def reshape(self, terrain: Terrain) -> None:
        self.replace_ground(terrain)
        self.reshaped_tick = self.tick

    def replace_ground(self, terrain: Terrain) -> None:
        self.terrain = terrain
        first, last = self.grid.cell(terrain.changed_from_x), self.grid.cell(terrain.changed_to_x)
        for number in range(first, last + 1):
            for thing in self.grid.cells[number].things:
                thing.forget_ground()

    def decide(self, outcome: str, reason: str) -> None:
        if not self.progress.outcome:
            self.progress.outcome = outcome
            self.announce(Kind.OUTCOME, outcome, reason)

    def report(self, kind: Kind, thing: Thing) -> Event:
        event = Event(self.tick, kind, thing.x, thing.y)
        event.thing, event.model, event.side = thing.id, thing.model.index, thing.side
        event.vx, event.vy, event.angle = thing.vx, thing.vy, thing.heading()
        self.events.append(event)
        return event

    def announce(self, kind: Kind, label: str, text: str) -> None:
        event = Event(self.tick, kind, 0.0, 0.0)
        event.label, event.text = label, text
        self.events.append(event)

    def clone(self) -> World:
        rng = [stream.clone() for stream in self.rng]
        twin = World(self.setup, self.inactive, self.weather.clone(), self.progress.clone(), rng)
        twin.tick = self.tick
        twin.last_id = self.last_id
        twin.terrain = self.terrain
        twin.reshaped_tick = self.reshaped_tick
        twin.visibility = self.visibility
        twin.seats = [seat.clone() for seat in self.seats]
        twin.events = self.events.copy()
        for thing in self.active:
            copy = thing.clone()
            twin.active.append(copy)
            if copy.gone:
                twin._gone.append(copy)
            elif isinstance(copy, Combatant) and copy.alive():
                twin.combatants.append(copy)
        return twin


def _place_among(things: list[Thing] | list[Combatant], id: i64) -> i64:
    """Where a thing is in a list that is in id order, or -1."""
    low: i64 = 0
    high: i64 = len(things)
    while low < high:
        middle = (low + high) >> 1
        found = things[middle].id
        if found == id:
            return middle
        if found < id:
            low = middle + 1
        else:
            high = middle
    return -1


def start(setup: Setup) -> World:
    """The world at tick 0. Airfields come before the seats, and the seats before their wingmen."""
    progress = Progress()
    progress.begin(setup.script, [each.status for each in setup.objectives], len(setup.groups))
    rng = [seeded(setup.seed, stream) for stream in range(4)]
    bare = bare_scenery(len(setup.terrain.blocks))
    world = World(setup, bare, steady_weather(setup.weather), progress, rng)
    world.prepare()

    present = [placement for placement in setup.placements if not placement.reserve]
    props: list[Prop] = []
    for placement in present:
        if CLASSES[placement.model.type] is Prop:
            prop = world.make(placement)
            assert isinstance(prop, Prop)
            props.append(prop)
        elif placement.airfield == NO_GROUP:
            world.place(placement)
    world.inactive = world.inactive.with_all(props)
    for number, placement in enumerate(setup.seats):
        world.seats.append(Seat(number, placement))
        world.seats[-1].take_a_jet(world)
    for placement in present:
        if placement.airfield != NO_GROUP:
            world.place(placement)
    return world
