from pathlib import Path
from typing import Annotated

import typer

from a22.ghosts import BEST, race_against_best, race_against_file
from a22.options import (
    DifficultyName,
    Force,
    JetName,
    OptionalMission,
    Output,
    RandomSeed,
    check_output,
)
from a22.output import say_path, warn
from a22.terrain_options import MaxHeight, TerrainImage, TileEncoding, with_terrain
from flight.files.folders import new_recording_path
from flight.missions.mission import DEFAULT_MISSION, load_mission
from replay import ReplayError
from viewer.launch import open_app
from viewer.screens.flight_options import FlightOptions
from viewer.screens.play import PlayScreen
from viewer.ui.display import NoDisplayError


def run(
    mission: OptionalMission = None,
    seed: RandomSeed = None,
    jet: JetName = None,
    difficulty: DifficultyName = None,
    ghost: Annotated[
        str | None,
        typer.Option(
            metavar="best|FILE",
            help="Race your best flight of the mission, or a recording, on its seed.",
        ),
    ] = None,
    output: Output = None,
    terrain: TerrainImage = None,
    max_height: MaxHeight = None,
    encoding: TileEncoding = None,
    force: Force = False,
) -> None:
    """Fly a mission in a window. Every flight is recorded, and its file is printed.

    The mission is first-strike unless you name another, or race a file.

    Up and Down pitch, Right and Left move the throttle, Space fires the gun, X releases a store
    and Escape pauses and shows every key.

    Example: a22 play first-strike --seed 7
    """
    if ghost is None:
        race = None
        chosen = with_terrain(
            load_mission(mission or DEFAULT_MISSION), terrain, max_height, encoding
        )
    elif (terrain, max_height, encoding) != (None, None, None):
        raise ReplayError("--ghost cannot go with --terrain: a race is over the ghost's own ground")
    elif ghost.lower() == BEST:
        race = race_against_best(load_mission(mission or DEFAULT_MISSION), seed, difficulty, jet)
    else:
        race = race_against_file(Path(ghost), mission, seed, difficulty, jet)
    if output:
        sources = mission, terrain, race and race.ghost.recording.path
        check_output(output, force, *(Path(each) for each in sources if each))
    try:
        with open_app(warn, say_path) as app:
            options = race or FlightOptions(
                chosen.at(difficulty or app.settings.difficulty), chosen.choose_seed(seed), jet
            )
            flight = options.flight(output or new_recording_path(options.name), force)
            app.window.run(PlayScreen(app, flight, options=options))
    except NoDisplayError as error:
        raise ReplayError(f"{error}; `a22 record` and `a22 demo` fly without one") from None
