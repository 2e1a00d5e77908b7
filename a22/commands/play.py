from pathlib import Path

from a22.options import (
    DifficultyName,
    Force,
    JetName,
    MissionName,
    Output,
    RandomSeed,
    check_output,
)
from a22.output import say, warn
from a22.terrain_options import MaxHeight, TerrainImage, TileEncoding, with_terrain
from flight.files.folders import new_recording_path
from flight.missions.mission import DEFAULT_MISSION, load_mission
from replay import ReplayError
from viewer.launch import open_app
from viewer.screens.flight_options import FlightOptions
from viewer.screens.play import PlayScreen
from viewer.ui.window import NoDisplayError


def run(
    mission: MissionName = DEFAULT_MISSION,
    seed: RandomSeed = None,
    jet: JetName = None,
    difficulty: DifficultyName = None,
    output: Output = None,
    terrain: TerrainImage = None,
    max_height: MaxHeight = None,
    encoding: TileEncoding = None,
    force: Force = False,
) -> None:
    """Fly a mission in a window. Every flight is recorded, and its file is printed.

    Up and Down pitch, Right and Left move the throttle, Space fires the gun, X releases a store
    and Escape pauses and shows every key.

    Example: a22 play first-strike --seed 7
    """
    chosen = with_terrain(load_mission(mission), terrain, max_height, encoding)
    if output:
        check_output(output, force, *(Path(each) for each in (mission, terrain) if each))
    path = output or new_recording_path(chosen.name)
    try:
        with open_app(warn, on_recorded=lambda path: say(str(path))) as app:
            chosen = chosen.at(difficulty or app.settings.difficulty)
            options = FlightOptions(chosen, chosen.choose_seed(seed), jet)
            flight = options.flight(path, force)
            app.window.run(PlayScreen(app, flight, options=options))
    except NoDisplayError as error:
        raise ReplayError(f"{error}; `a22 record` and `a22 demo` fly without one") from None
