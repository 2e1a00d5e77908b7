"""How often the autopilot wins each mission at each difficulty, and that an idle player never does.

`python -m tools.bench.campaign MISSION...` prints every flight of those missions, for tuning one.
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple

from flight.autopilot.pilot import DECISION_TICKS, Autopilot
from flight.game import Angels22
from flight.missions.difficulty import DIFFICULTIES
from flight.missions.mission import Mission, builtin_missions, load_mission
from sim.events import Kind
from sim.units import TICK_RATE
from tools.bench._table import Row

SEEDS = range(1, 11)
_TICKS = 600 * TICK_RATE
_SURVIVAL_TICKS = 3600 * TICK_RATE
_NOT_TO_BE_WON = "battle", "free-flight", "survival"


class FlownMission(NamedTuple):
    outcome: str  # Empty if the time ran out.
    reason: str
    seconds: float
    homeward_s: float  # From the last new objective to the end.
    traps: int
    deaths: int


def flown(mission: Mission, seed: int, idle: bool = False, ticks: int = _TICKS) -> FlownMission:
    """One flight, with no recording and no history."""
    game, pilot = Angels22(), Autopilot()
    game.start(mission.setup(seed), seed, 1, game.ruleset)
    world, command, reason, ordered_tick, traps = game.world, 0, "", 0, 0
    while world.tick < ticks and not world.progress.outcome:
        if not idle and world.tick % DECISION_TICKS == 0:
            command = pilot.command(game.scene())
        for event in game.step([command]):
            traps += event.kind is Kind.TRAP
            if event.kind is Kind.OBJECTIVE and event.label == "active":
                ordered_tick = world.tick
            elif event.kind is Kind.OUTCOME:
                reason = event.text
    seconds, homeward_s = world.tick / TICK_RATE, (world.tick - ordered_tick) / TICK_RATE
    return FlownMission(
        world.progress.outcome, reason, seconds, homeward_s, traps, world.seats[0].deaths
    )


def measure() -> Iterator[Row]:
    # A daily mission has one seed, so ten days stand in for ten seeds.
    days = [(load_mission(f"daily-2031-01-{day:02}"), 1) for day in SEEDS]
    winnable = [each for each in builtin_missions() if each.name not in _NOT_TO_BE_WON]
    starts = {each.name: [(each, seed) for seed in SEEDS] for each in winnable} | {"daily": days}
    idle_wins, homeward = 0, list[float]()
    for name, pairs in starts.items():
        easy, normal, hard = (_flights(pairs, difficulty) for difficulty in DIFFICULTIES)
        yield Row(f"{name}: autopilot wins on easy", [_wins(easy)], "of 10", at_least=9)
        yield Row(f"{name}: on normal", [_wins(normal)], "of 10", at_least=7)
        yield Row(f"{name}: on hard", [_wins(hard)], "of 10", at_most=6)
        if name == "first-strike":
            yield Row("first-strike: traps", [sum(it.traps > 0 for it in normal)], "of 10", 9)
        if pairs[0][0].outline.script.final_landings:
            homeward += [it.homeward_s for it in normal if it.outcome == "won"]
        idle_wins += sum(_wins(_flights(pairs, each, idle=True)) for each in DIFFICULTIES)
    yield Row("wins by an idle player, in all of those", [idle_wins], at_most=0)
    yield Row("the flight home, on normal", homeward, "s")
    yield from _survival()


def _survival() -> Iterator[Row]:
    endless = 0
    for difficulty in DIFFICULTIES:
        mission = load_mission("survival").at(difficulty)
        piloted = [flown(mission, seed, False, _SURVIVAL_TICKS) for seed in SEEDS]
        idle = [flown(mission, seed, True, _SURVIVAL_TICKS) for seed in SEEDS]
        endless += sum(not each.outcome for each in piloted + idle)
        yield Row(
            f"survival: autopilot lasts, on {difficulty}", [it.seconds for it in piloted], "s"
        )
    yield Row("survival: flights of 60 that do not end, idle ones included", [endless], at_most=0)


def _flights(
    starts: list[tuple[Mission, int]], level: str, idle: bool = False
) -> list[FlownMission]:
    return [flown(mission.at(level), seed, idle) for mission, seed in starts]


def _wins(results: list[FlownMission]) -> int:
    return sum(each.outcome == "won" for each in results)


if __name__ == "__main__":
    for chosen in map(load_mission, sys.argv[1:]):
        for level in DIFFICULTIES:
            for number in SEEDS:
                print(chosen.name, level, number, flown(chosen.at(level), number))
