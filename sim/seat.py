"""A seat: one player's place in the world, through however many jets."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from sim.fields import Fields
from sim.scene import SeatView
from sim.setup.placements import UNLIMITED, Placement
from sim.things.airfield import Airfield
from sim.things.airplane import Airplane
from sim.things.landing import approach_view
from sim.units import NEVER, NOBODY

if TYPE_CHECKING:
    from sim.world import World


@final
class Seat:
    def __init__(self, number: i64, placement: Placement) -> None:
        self.number = number
        self.placement = placement
        self.jet: i64 = NOBODY
        self.command: i64 = 0
        self.lives = placement.lives
        self.respawn_tick: i64 = NEVER
        self.kills: i64 = 0
        self.deaths: i64 = 0

    def take_a_jet(self, world: World) -> None:
        jet = world.place(self.placement, self.number)
        if jet is not None:
            self.jet, self.respawn_tick = jet.id, NEVER

    def update(self, world: World, command: i64) -> None:
        self.command = command
        jet = world.combatant(self.jet)
        if isinstance(jet, Airplane):
            jet.give(command)
        elif self.respawn_tick == NEVER and self.lives != 0:
            self.deaths += 1
            self.lives -= 0 if self.lives == UNLIMITED else 1
            if self.lives != 0:
                self.respawn_tick = world.tick + world.tuning.flight.respawn_ticks
        elif self.lives != 0 and world.tick >= self.respawn_tick:
            self.take_a_jet(world)

    def note_loss(self, world: World, jet: Airplane) -> None:
        """Nobody is sent up only to land, or else a crash would be the quickest way home."""
        landing = jet.gear_wanted and jet.airfield != NOBODY
        if self.lives != UNLIMITED and not landing and self.is_homeward(world):
            self.lives = 1

    def is_homeward(self, world: World) -> bool:
        """Whether the targets are down, and its landing is all that a win still waits for."""
        if not world.ruleset.last_jet_flies_home or all(seat.kills == 0 for seat in world.seats):
            return False
        return any(
            group in self.placement.groups and rest.holds(world)
            for group, rest in world.setup.script.final_landings
        )

    def clone(self) -> Seat:
        twin = Seat(self.number, self.placement)
        twin.jet = self.jet
        twin.command = self.command
        twin.lives = self.lives
        twin.respawn_tick = self.respawn_tick
        twin.kills = self.kills
        twin.deaths = self.deaths
        return twin

    def fields(self, out: Fields) -> None:
        outer = out.enter("seat", self.number)
        out.whole("jet", self.jet)
        out.whole("command", self.command)
        out.whole("lives", self.lives)
        out.whole("respawn_tick", self.respawn_tick)
        out.whole("kills", self.kills)
        out.whole("deaths", self.deaths)
        out.prefix = outer

    def view(self, world: World) -> SeatView:
        view = SeatView(self.placement.name, self.placement.side)
        view.jet = self.jet
        view.command = self.command
        view.lives = self.lives
        view.kills = self.kills
        view.deaths = self.deaths
        jet = world.combatant(self.jet)
        if isinstance(jet, Airplane) and jet.in_control():
            field = world.combatant(jet.airfield)
            if isinstance(field, Airfield):
                view.approach = approach_view(jet, field, world.tuning.deck)
        return view
