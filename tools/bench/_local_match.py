"""A host and its guests in one process, on one simulated clock. The sockets and peers are real."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from flight.game import Angels22
from flight.session.lobby_choices import offer_of
from flight.session.multiplayer import MatchOptions, SharedFlight, run_autopilot_frame
from replay.net import Address, GuestLobby, HostLobby, Lobby
from sim.units import TICK_S
from tools.bench._relay import NetworkConditions, Relay

TURN_S = TICK_S / 2


class LocalMatch(ExitStack):
    """Each guest has its own relay to the host. `flights` are in seat order."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.flights: list[SharedFlight] = []
        self.relays: list[Relay] = []
        self._folder = folder

    def start_match(self, options: MatchOptions, seats: int, conditions: NetworkConditions) -> None:
        assert options.mission
        enter = self.enter_context
        host = enter(HostLobby(Angels22(), offer_of(options.mission, seats), Address(port=0)))
        for seat in range(1, seats):
            self.relays.append(
                enter(Relay(host.address.port, conditions, (options.seed or 0) * 8 + seat))
            )
        guests = [enter(GuestLobby(Angels22(), relay.address)) for relay in self.relays]

        def begin(lobby: Lobby) -> None:
            flight = replace(options, path=self._folder / f"{lobby.seat}.a22").flight(lobby, print)
            self.callback(flight.match.close, linger_s=0)
            self.flights.append(flight)

        def send_setup() -> None:
            self.fly()
            _poll(guests)

        self.until(lambda: host.full, lambda: _poll([host, *guests]))
        begin(host)
        self.until(lambda: all(guest.start for guest in guests), send_setup)
        for guest in sorted(guests, key=lambda it: it.seat):
            begin(guest)

    def fly(self) -> None:
        """One turn of every machine's loop, with the autopilot at the controls."""
        for flight in self.flights:
            run_autopilot_frame(flight, TURN_S)

    def until(
        self, done: Callable[[], object], turn: Callable[[], None], timeout_s: float = 20
    ) -> None:
        for _ in range(round(timeout_s / TURN_S)):
            if done():
                return
            turn()
            for relay in self.relays:
                relay.turn(TURN_S)
        raise RuntimeError(f"the peers got no further in {timeout_s} s")


def _poll(lobbies: Sequence[Lobby]) -> None:
    for lobby in lobbies:
        lobby.poll(TURN_S)
