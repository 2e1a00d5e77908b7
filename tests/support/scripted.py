"""A made-up flight, for cameras and statistics: things go by formula, and events are given."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import ceil
from types import SimpleNamespace

from flight.session.history import SAMPLE_TICKS, History
from flight.session.moment import Moment
from sim.events import Event, Kind
from sim.scene import ThingView
from sim.setup.reader import read_setup
from sim.units import BLUE, RULESET, TICK_RATE


@cache
def sea_setup():
    catalogue = tomllib.loads((files("flight") / "data/catalogue.toml").read_text("utf-8"))
    seats = [{"model": "kestrel", "x": 100, "y": 300}]
    data = {"catalogue": catalogue, "heights": [-800] + [0] * 5000, "seat": seats}
    return read_setup(data, 1, RULESET)


def index_of(model):
    return sea_setup().catalogue.by_name[model].index


@dataclass
class Actor:
    """`place` gives x and y for a time in seconds. It lives from `born_s` until `ends_s`."""

    id: int
    model: str
    place: Callable
    born_s: float = 0.0
    ends_s: float = 1e9
    side: int = BLUE
    seat: int = -1

    def at(self, tick):
        return tuple(map(float, self.place(tick / TICK_RATE)))

    def lives(self, tick):
        return self.born_s * TICK_RATE <= tick <= self.ends_s * TICK_RATE

    def event(self, kind, at_s, *, by=None, weapon=None, **fields):
        """It is first seen in the state at `at_s`."""
        tick = max(round(at_s * TICK_RATE) - 1, 0)
        event = Event(tick, kind, *self.at(tick + 1))
        event.thing, event.model, event.side = self.id, index_of(self.model), self.side
        event.other = by.id if by else event.other
        event.weapon = index_of(weapon) if weapon else event.weapon
        for name, value in fields.items():
            setattr(event, name, value)
        return event

    def view(self, tick):
        view = ThingView(self.id, sea_setup().catalogue.by_name[self.model], self.side)
        (view.x, view.y), (view.previous_x, view.previous_y) = self.at(tick), self.at(tick - 1)
        view.vx = (view.x - view.previous_x) * TICK_RATE
        view.vy = (view.y - view.previous_y) * TICK_RATE
        view.born_tick = round(self.born_s * TICK_RATE)
        return view


class Scripted:
    """Stands in for a Playback. Its history grows only as far as it is asked."""

    def __init__(self, seconds, actors, events=(), goals=()):
        self.setup, self.history, self.ticks = sea_setup(), History(), seconds * TICK_RATE
        self._actors, self.goals = actors, {actor.id for actor in goals}
        spawns = [
            actor.event(Kind.SPAWN, actor.born_s, value=float(actor.seat)) for actor in actors
        ]
        self._events = {}
        for event in [*spawns, *events]:
            self._events.setdefault(event.tick, []).append(event)

    def index_to(self, last):
        for tick in range(self.history.ticks + 1, min(last, self.ticks) + 1):
            sampled = self._actors if tick % SAMPLE_TICKS == 0 else ()
            samples = [
                (tick, actor.id, index_of(actor.model), actor.side, *actor.at(tick), 0, 0, 1)
                for actor in sampled
                if actor.lives(tick) and actor.at(tick) != actor.at(tick - 1)
            ]
            self.history.append(self._events.get(tick - 1, ()), samples)

    def moment(self, time):
        tick = ceil(time)
        self.index_to(tick)
        things = {actor.id: actor.view(tick) for actor in self._actors if actor.lives(tick)}
        jets = [
            each.id for each in self._actors if each.seat == 0 and each.born_s * TICK_RATE <= tick
        ]
        seats = [SimpleNamespace(jet=jets[-1])]
        scene = SimpleNamespace(
            tick=tick, setup=self.setup, terrain=self.setup.terrain, seats=seats, find=things.get
        )
        return Moment(time, scene, self.history)
