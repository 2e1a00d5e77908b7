from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from a22.options import Json
from a22.output import note, say, say_json, say_table, warn
from flight.files.folders import list_recordings, recordings_folder
from flight.scores.ranking import Ranking
from flight.scores.tables import Category, Entry, score_tables
from replay import ReplayError, clock
from sim.units import TICK_RATE

_PROGRESS_PERIOD_S = 5.0


def run(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="DIR", help="Or one recording. By default, where your flights are recorded."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Rank the flights in a folder and the folders below it, by simulating each one once.

    Flights that were rewound, edited, on a changed mission or by the autopilot are marked, and
    ranked apart. So is a file whose summary is false.

    Example: a22 scores recordings/samples
    """
    one_file = [folder] if folder and folder.is_file() else []
    ranking = Ranking(one_file or list_recordings(folder)).finish(_progress_notes())
    if one_file and not ranking.entries:
        raise ReplayError(*ranking.problems or [f"{folder}: not a flight, so it has no score"])
    for problem in sorted(ranking.problems):
        warn(problem)
    if not ranking.entries:
        note(f"No flights in {folder or recordings_folder()}")
    for index, (category, entries) in enumerate(score_tables(ranking.entries).items()):
        if as_json:
            for rank, entry in enumerate(entries, 1):
                say_json(_fields(None if one_file else rank, entry))
            continue
        if index:
            say()
        _say_table(category, entries)


def _progress_notes() -> Callable[[int], None]:
    due = monotonic() + _PROGRESS_PERIOD_S

    def on_progress(remaining: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _PROGRESS_PERIOD_S
            note(f"Simulating {remaining} more")

    return on_progress


def _fields(rank: int | None, entry: Entry) -> dict[str, object]:
    card = entry.card
    return {
        "file": entry.path,
        "mission": card.mission,
        "difficulty": card.difficulty,
        "score": card.score,
        "medal": card.medal,
        "ticks": card.ticks,
        "verified": card.verified,
        "marks": card.marks,
        "rank": rank,
        "best": None if rank is None else rank == 1 and not card.marks,
        "outcome": card.outcome,
        "seed": card.seed,
        "ruleset": card.ruleset,
    }


def _say_table(category: Category, entries: list[Entry]) -> None:
    say(f"{category.mission}: {category.description()}")
    rows = [
        (
            rank,
            card.score,
            card.medal or "-",
            clock(card.end_tick, TICK_RATE),
            card.outcome or "-",
            path,
        )
        for rank, (path, card) in enumerate(entries, 1)
    ]
    say_table([("RANK", "SCORE", "MEDAL", "TIME", "OUTCOME", "FILE"), *rows])
