"""Simulates a recording and fills in its scorecard. Nothing that the file claims is believed."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any

from flight.game import Angels22
from flight.missions.difficulty import difficulty_of
from flight.scores.autopilot_check import (
    SAMPLE_PERIOD_TICKS,
    AutopilotCheck,
    opens_as_the_autopilot,
)
from flight.scores.courses import check_course
from flight.scores.scorecard import MARKS, Scorecard, is_verified
from flight.session.history import History
from flight.session.history_writer import seat_jets
from flight.session.score import score_of, score_summary
from replay import Recording
from replay.check.verdict import verdict_of
from replay.play.runner import Runner
from sim.events import Event


def judge(recording: Recording) -> Generator[None, None, Scorecard]:
    """Yields often, so that a window can draw. Raises ReplayError if the flight cannot start."""
    game, history, autopilot = Angels22(), History(), AutopilotCheck()

    def note(tick: int, events: Sequence[Event]) -> None:
        history.append(events, (), seat_jets(game) if events else ())

    run = Runner(recording, game, note)
    header, setup = recording.header, game.world.setup
    yield
    course = check_course(header, setup.name)
    while run.tick < recording.ticks and not run.failure:
        yield
        autopilot.sample(game, recording.commands_at(run.tick)[0])
        run.advance(run.tick + SAMPLE_PERIOD_TICKS)
    status, score = verdict_of(run).status, score_of(history, setup)
    summary = {**game.summary(), **score_summary(history, setup, header.setup)}
    false_summary = status == "ok" and _contradicts(recording.summary, summary)
    found = {
        "autopilot": autopilot.detected or (yield from opens_as_the_autopilot(recording)),
        "rewound": header.parent is not None,
        "edited": any(edits for _, _, edits in recording.inputs()),
        "shared": header.seats > 1,
        "custom": course.mark == "custom",
        "changed": course.mark == "changed",
        "incomplete": not recording.complete,
        "diverged": status in ("diverged", "failed"),
        "forged": false_summary or header.title != setup.name,
    }
    marks = tuple(mark for mark in MARKS if found[mark])
    return Scorecard(
        mission=setup.name,
        title=setup.title,
        difficulty=difficulty_of(header.setup),
        ruleset=header.ruleset,
        seed=header.seed,
        course=course.course,
        date=header.date.isoformat(),
        ticks=recording.ticks,
        end_tick=score.end_tick,
        outcome=score.outcome,
        parts=score.parts,
        medal=score.medal(course.thresholds) if is_verified(marks) else None,
        thresholds=course.thresholds,
        marks=marks,
    )


def _contradicts(claimed: Mapping[str, Any], simulated: Mapping[str, Any]) -> bool:
    """A summary may lack a key, as those of the first release lack the score."""
    return any(claimed.get(key, value) != value for key, value in simulated.items())
