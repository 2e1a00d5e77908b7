"""How often the autopilot wins each campaign mission, and that an idle player never does."""

from flight.files.input_table import InputTable
from flight.missions.mission import Mission, builtin_missions
from flight.session.headless import fly_headless
from flight.session.live import Flight
from sim.events import Kind
from sim.units import TICK_RATE
from tools.bench._table import Row

SEEDS = range(1, 11)
_TICKS = 600 * TICK_RATE


def measure() -> list[Row]:
    rows = []
    idle_wins = 0
    for mission in builtin_missions():
        if mission.campaign:
            flights = [_flown(mission, seed, None) for seed in SEEDS]
            rows.append(Row(f"{mission.name}: autopilot wins", [_wins(flights)], "of 10", 7))
            if mission.name == "first-strike":
                traps = sum(len(it.history.events(0, it.tick, Kind.TRAP)) > 0 for it in flights)
                rows.append(Row("first-strike: autopilot traps", [traps], "of 10", 9))
            idle_wins += _wins([_flown(mission, seed, InputTable({})) for seed in SEEDS])
    return [*rows, Row("wins by an idle player, on all missions and seeds", [idle_wins], at_most=0)]


def _flown(mission: Mission, seed: int, table: InputTable | None) -> Flight:
    with Flight(mission, seed, None) as flight:
        fly_headless(flight, _TICKS, table)
    return flight


def _wins(flights: list[Flight]) -> int:
    return sum(flight.scene().outcome == "won" for flight in flights)
