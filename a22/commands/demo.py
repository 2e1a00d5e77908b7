from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from a22.export_progress import export_with_progress
from a22.headless import say_outcome
from a22.output import ExitCode, note, say, warn
from flight.files.folders import new_recording_path
from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight
from replay import verify
from sim.units import TICK_RATE
from viewer.film.request import ExportRequest

_MISSION, _SEED = "first-strike", 1
_MAX_TICKS = 600 * TICK_RATE
_FILM_S, _FILM_SIZE, _FILM_FPS = 25, (1280, 720), Fraction(30)


def run(
    folder: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="By default, the recordings folder."),
    ] = None,
) -> ExitCode:
    """Let the autopilot fly a mission, verify the recording, and film its highlights.

    It needs no display, and gives its files new names each time.

    Example: a22 demo -o films
    """
    mission = load_mission(_MISSION)
    path = new_recording_path(_MISSION, folder)
    note(f"The autopilot is flying {mission.title}")
    with Flight(mission, _SEED, path, on_warning=warn) as flight:
        fly_headless(flight, _MAX_TICKS)
        say_outcome(flight)

    path = flight.recorder.path
    verdict = verify(path, Angels22())
    if verdict.status != "ok":
        say(f"{path}: {verdict.status}: {verdict.message}")
        return ExitCode.DIFFERENT
    say(f"{path}: verified, digest {verdict.digest}")

    note("Filming the highlights")
    film = path.with_suffix(".mp4")
    return export_with_progress(
        ExportRequest(path, film, size=_FILM_SIZE, fps=_FILM_FPS, highlights_s=_FILM_S)
    )
