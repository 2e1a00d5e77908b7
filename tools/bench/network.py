"""Four autopilots fly a dogfight, each guest over its own slow connection.

The clock is simulated, so the figures are those of the protocol and not of this machine's load.
"""

import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.multiplayer import MatchOptions
from replay import verify
from sim.commands import UP
from sim.units import TICK_RATE
from tools.bench._local_match import TURN_S, LocalMatch
from tools.bench._relay import NetworkConditions
from tools.bench._table import Row

_SEATS = 4
_SECONDS = 60
_SEEDS = (1, 2, 3)
_PRESS_TICK = 90


def measure() -> list[Row]:
    runs = [figures(seed, _SECONDS) for seed in _SEEDS]
    return [
        Row(rows[0].measure, [row.median for row in rows], rows[0].unit, None, rows[0].at_most)
        for rows in zip(*runs, strict=True)
    ]


def figures(seed: int, seconds: int) -> list[Row]:
    options = MatchOptions(load_mission("dogfight"), seed, seconds * TICK_RATE)
    with TemporaryDirectory() as folder:
        with LocalMatch(Path(folder)) as local_match:
            local_match.start_match(options, _SEATS, NetworkConditions())
            flights = local_match.flights
            before = [flight.match.payload_bytes for flight in flights]
            started_s = time.process_time()
            local_match.until(lambda: all(it.over for it in flights), local_match.fly, 2 * seconds)
            cpu_s, flown_s = time.process_time() - started_s, flights[0].tick / TICK_RATE
        verdicts = [verify(flight.recorder.path, Angels22()) for flight in flights]
    matches = [flight.match for flight in flights]
    depths = sorted(sum((match.rollbacks for match in matches), Counter[int]()).elements())
    payloads = [it.payload_bytes - setup for it, setup in zip(matches, before, strict=True)][1:]
    differing = sum(it.status != "ok" or it.digest != verdicts[0].digest for it in verdicts)
    return [
        Row("a guest's payload, both ways", [max(payloads) / flown_s / 1000], "KB/s", at_most=5),
        Row("a guest's own jet answers in", [_input_lag_ticks(options)], "ticks", at_most=3),
        Row("rollbacks on each machine", [len(depths) / _SEATS / flown_s], "a second"),
        Row("rollback depth, median", [depths[len(depths) // 2]], "ticks"),
        Row("rollback depth, deepest", [depths[-1]], "ticks"),
        Row("half-second stalls on the lines", [sum(relay.stalls for relay in local_match.relays)]),
        Row("time that a picture stood still", [max(it.stalled_s for it in matches)], "s"),
        Row("each machine's share of a core", [100 * cpu_s / _SEATS / flown_s], "%"),
        Row("guests dropped", [len(matches[0].absent)], at_most=0),
        Row("recordings unlike the host's", [differing], at_most=0),
    ]


def _input_lag_ticks(options: MatchOptions) -> int:
    """Ticks from a guest's key press until its jet differs from one with no input."""
    with TemporaryDirectory() as folder, LocalMatch(Path(folder)) as local_match:
        local_match.start_match(options, 2, NetworkConditions())
        guest, untouched = local_match.flights[1], Angels22()
        header = guest.recorder.recording.header
        untouched.start(header.setup, header.seed, header.seats, header.ruleset)
        responded_ticks: list[int] = []

        def fly() -> None:
            for flight in local_match.flights:
                due = flight.pace(TURN_S)
                while flight.tick < due:
                    flight.step([0, UP if flight.tick >= _PRESS_TICK else 0])
                    if flight is guest:
                        untouched.step([0, 0])
                        shown, twin = guest.scene().jet(1), untouched.scene().jet(1)
                        if shown and twin and shown.angle != twin.angle:
                            responded_ticks.append(guest.tick)

        local_match.until(lambda: responded_ticks, fly)
    return responded_ticks[0] - _PRESS_TICK
