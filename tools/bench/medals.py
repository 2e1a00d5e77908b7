"""What the autopilot scores, which the built-in missions' medals are set by."""

from collections.abc import Iterator

from flight.autopilot.pilot import DECISION_TICKS, Autopilot
from flight.game import Angels22
from flight.missions.mission import Mission, builtin_missions, load_mission
from flight.session.history import History
from flight.session.history_writer import seat_jets
from flight.session.score import Score, score_of
from sim.units import TICK_RATE
from tools.bench._table import Row

SEEDS = range(1, 6)
_TICKS = 15 * 60 * TICK_RATE


def measure() -> Iterator[Row]:
    starts = {it.name: [(it, seed) for seed in SEEDS] for it in builtin_missions() if it.medals}
    starts["daily"] = [(load_mission(f"daily-2031-01-{day:02}"), 1) for day in SEEDS]
    for name, pairs in starts.items():
        scores = [_score(mission, seed) for mission, seed in pairs]
        points = [score.points for score in scores if score.earns_medals]
        silver = pairs[0][0].medals["normal"][1]
        yield Row(name, points, "points", at_least=silver)


def _score(mission: Mission, seed: int) -> Score:
    """It records nothing and keeps no positions, for speed."""
    game, pilot, history, command = Angels22(), Autopilot(), History(), 0
    game.start(mission.setup(seed), seed, 1, game.ruleset)
    while game.world.tick < _TICKS and not game.world.progress.outcome:
        if game.world.tick % DECISION_TICKS == 0:
            command = pilot.command(game.scene())
        events = game.step([command])
        history.append(events, (), seat_jets(game) if events else ())
    return score_of(history, game.world.setup)
