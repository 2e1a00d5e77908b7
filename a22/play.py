"""a22 play"""

from pathlib import Path
from typing import Annotated

import typer

from a22.ground import TerrainImage, with_terrain
from a22.options import Force, MissionName, check_output
from a22.output import say, warn
from flight.folders import new_recording_path
from flight.missions import DEFAULT_MISSION, load_mission
from replay import ReplayError
from viewer.screens.app import open_app
from viewer.screens.play import PlayScreen
from viewer.screens.sortie import Sortie, fresh_seed
from viewer.window import NoDisplayError


def run(
    mission: MissionName = DEFAULT_MISSION,
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=2**64 - 1,
            metavar="N",
            show_default="random",
            help="The seed of the map and of chance.",
        ),
    ] = None,
    jet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fly another jet than the mission's.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to record the flight."),
    ] = None,
    terrain: TerrainImage = None,
    force: Force = False,
) -> None:
    """Fly a mission in a window. Every flight is recorded, and its file is printed.

    Up and Down pitch, Right and Left move the throttle, Space fires the gun, X releases a store
    and Escape pauses and shows every key.

    Example: a22 play first-strike --seed 7
    """
    sortie = Sortie(
        with_terrain(load_mission(mission), terrain), fresh_seed() if seed is None else seed, jet
    )
    if output:
        check_output(output, force, *(Path(each) for each in (mission, terrain) if each))
    path = output or new_recording_path(sortie.mission.name)
    try:
        with open_app(warn, on_recorded=lambda path: say(str(path))) as app:
            flight = sortie.flight(path, force)
            app.window.run(PlayScreen(app, flight, sortie=sortie))
    except NoDisplayError as error:
        raise ReplayError(f"{error}; `a22 record` and `a22 demo` fly without one") from None
