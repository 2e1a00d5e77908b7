"""Four autopilots fly a dogfight, each guest over a bad line of its own.

Sockets and peers are real, but share one process and one simulated clock, so the figures are those
of the protocol and not of this machine's load.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.relay import Line, Relay
from bench.table import Row
from flight.crew import offer_of
from flight.game import Angels22
from flight.missions import load_mission
from flight.together import Arrangements, SharedFlight, fly_a_turn
from replay import verify
from replay.net import Address, GuestLobby, HostLobby, Lobby
from sim.units import TICK_RATE, TICK_S

_SEATS = 4
_SECONDS = 60
_SEEDS = (1, 2, 3)
_TURN_S = TICK_S / 2


def measure() -> list[Row]:
    runs = [figures(seed, _SECONDS) for seed in _SEEDS]
    return [
        Row(rows[0].measure, [row.median for row in rows], rows[0].unit, None, rows[0].at_most)
        for rows in zip(*runs, strict=True)
    ]


def figures(seed: int, seconds: int) -> list[Row]:
    with TemporaryDirectory() as folder, ExitStack() as closing:
        flights, relays = _begin(closing, Path(folder), seed, seconds)
        before = [flight.match.payload_bytes for flight in flights]
        started_s = time.process_time()

        def fly() -> None:
            for flight in flights:
                fly_a_turn(flight, _TURN_S)

        _turn_until(lambda: all(it.over for it in flights), fly, relays, 2 * seconds)
        cpu_s, flown_s = time.process_time() - started_s, flights[0].tick / TICK_RATE
        for flight in flights:
            flight.match.close(linger_s=0)
        verdicts = [verify(flight.recorder.path, Angels22()) for flight in flights]
    matches = [flight.match for flight in flights]
    depths = sorted(sum((match.rollbacks for match in matches), Counter[int]()).elements())
    payloads = [it.payload_bytes - setup for it, setup in zip(matches, before, strict=True)][1:]
    unlike = sum(it.status != "ok" or it.digest != verdicts[0].digest for it in verdicts)
    return [
        Row("a guest's payload, both ways", [max(payloads) / flown_s / 1000], "KB/s", at_most=5),
        Row("rollbacks on each machine", [len(depths) / _SEATS / flown_s], "a second"),
        Row("rollback depth, median", [depths[len(depths) // 2]], "ticks"),
        Row("rollback depth, deepest", [depths[-1]], "ticks"),
        Row("half-second stalls on the lines", [sum(relay.stalls for relay in relays)]),
        Row("time that a picture stood still", [max(it.stalled_s for it in matches)], "s"),
        Row("each machine's share of a core", [100 * cpu_s / _SEATS / flown_s], "%"),
        Row("guests dropped", [len(matches[0].absent)], at_most=0),
        Row("recordings unlike the host's", [unlike], at_most=0),
    ]


def _begin(
    closing: ExitStack, folder: Path, seed: int, seconds: int
) -> tuple[list[SharedFlight], list[Relay]]:
    mission, enter = load_mission("dogfight"), closing.enter_context
    host = enter(HostLobby(Angels22(), offer_of(mission, _SEATS), Address(port=0)))
    relays = [enter(Relay(host.address.port, Line(), seed * _SEATS + n)) for n in range(1, _SEATS)]
    guests = [enter(GuestLobby(Angels22(), relay.address)) for relay in relays]

    def poll(lobbies: Sequence[Lobby]) -> None:
        for lobby in lobbies:
            lobby.poll(_TURN_S)

    def begin(lobby: Lobby) -> SharedFlight:
        plans = Arrangements(mission, seed, seconds * TICK_RATE, folder / f"{lobby.seat}.a22")
        return enter(plans.flight(lobby, print))

    _turn_until(lambda: len(host.players) == _SEATS, lambda: poll([host, *guests]), relays, 10)
    flights = [begin(host)]

    def send_setup() -> None:
        fly_a_turn(flights[0], _TURN_S)
        poll(guests)

    _turn_until(lambda: all(guest.start for guest in guests), send_setup, relays, 10)
    return flights + [begin(guest) for guest in guests], relays


def _turn_until(
    done: Callable[[], bool], turn: Callable[[], None], relays: Sequence[Relay], most_s: float
) -> None:
    for _ in range(round(most_s / _TURN_S)):
        if done():
            return
        turn()
        for relay in relays:
            relay.turn(_TURN_S)
    raise RuntimeError(f"the peers got no further in {most_s} s")
