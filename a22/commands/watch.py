from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a22.captures import game_for
from a22.options import CAMERA_HELP, GameName, PythonPath, ViewName, time_option
from a22.output import say_path, warn
from replay import Recording, ReplayError, clock, open_recording

if TYPE_CHECKING:
    from viewer.source.opening import GameChoice


def run(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A recording or a film. With none, the library opens."),
    ] = None,
    at_s: Annotated[float | None, time_option("--at", "Where to start.")] = None,
    ghost: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Another flight of the same mission, to lay over it."),
    ] = None,
    view: ViewName = "flat",
    camera: Annotated[str | None, typer.Option(metavar="NAME", help=CAMERA_HELP)] = None,
    game: GameName = None,
    python: PythonPath = None,
) -> None:
    """Watch a recording: scrub, reverse, move the camera, cut a film or take the controls.

    In the window, ? lists the keys.

    Example: a22 watch flight.a22 --at 1:30
    """
    from viewer.ui.display import NoDisplayError

    if (view != "flat" or camera) and (file is None or game):
        raise ReplayError("--view 3d and --camera need a FILE that is a flight of Angels 22")
    try:
        _open(file, at_s, ghost, game, python, view, camera)
    except NoDisplayError as error:
        raise ReplayError(f"{error}; `a22 export` makes a video without one") from None


def _open(
    file: Path | None,
    at_s: float | None,
    ghost: Path | None,
    name: str | None,
    python: Path | None,
    view: str,
    camera: str | None,
) -> None:
    from viewer.film.film_reader import is_film

    if file is None:
        if at_s is not None or ghost or name or python:
            raise ReplayError("--at, --ghost, --game and --python need a FILE to watch")
        _browse()
        return
    if is_film(file):
        if ghost or name or python or camera or view != "flat":
            raise ReplayError(f"{file}: a film takes only --at; its clips choose the rest")
        _edit_film(file, at_s or 0.0)
        return
    recording = open_recording(file)
    ticks, game = recording.ticks, game_for("watch", file, name, python)
    if game is None:
        _check_start(recording.name, at_s or 0.0, ticks, recording.header.tick_rate)
        _watch_flight(recording, at_s or 0.0, ghost, view, camera)
        problem = recording.problem
    elif ghost:
        raise ReplayError("--ghost is for flights of Angels 22, and cannot go with --game")
    else:
        problem = _watch_game(recording, at_s or 0.0, game)
    if problem and recording.ticks == ticks:  # A file that grew was only unfinished.
        warn(f"{file}: {problem}")


def _check_start(name: str, at_s: float, ticks: int, rate: int) -> None:
    if round(at_s * rate) > ticks:
        raise ReplayError(f"{name}: --at lies past its end, which is at {clock(ticks, rate)}")


def _browse() -> None:
    from viewer.launch import open_app
    from viewer.screens.library.screen import LibraryScreen

    with open_app(warn, say_path) as app:
        app.window.run(LibraryScreen(app))


def _edit_film(file: Path, at_s: float) -> None:
    from sim.units import TICK_RATE
    from viewer.film.film_reader import load_film
    from viewer.launch import open_app
    from viewer.screens.film_editor.screen import FilmEditor

    ticks = round(sum(clip.length for clip in load_film(file).clips))
    _check_start(str(file), at_s, ticks, TICK_RATE)
    with open_app(warn, say_path) as app:
        app.window.run(FilmEditor(app, file, at_s))


def _watch_flight(
    recording: Recording, at_s: float, ghost_file: Path | None, view: str, camera: str | None
) -> None:
    from flight.session.playback import Playback
    from viewer.camera.perspective import ViewKind
    from viewer.gfx.opengl import require_opengl
    from viewer.launch import open_app
    from viewer.screens.theatre import theatre_for

    playback = Playback(recording)
    ghost = Playback(open_recording(ghost_file)) if ghost_file else None
    if ghost and ghost.setup.name != playback.setup.name:
        missions = f"{ghost.setup.name!r}, not of {playback.setup.name!r}"
        raise ReplayError(f"{ghost_file}: cannot be the ghost: it is a flight of {missions}")
    if ViewKind(view) is ViewKind.SOLID:
        require_opengl()
    with open_app(warn, say_path) as app:
        theatre = theatre_for(app, playback, at_s, ghost)
        theatre.rig.start_with(ViewKind(view), camera and camera.lower())
        if theatre.cut_store.error:
            warn(theatre.cut_store.error)
        app.window.run(theatre)


def _watch_game(recording: Recording, at_s: float, game: "GameChoice") -> str | None:
    """Returns what is wrong with the recording, if anything."""
    from viewer.launch import open_app
    from viewer.screens.theatre.game_screen import game_theatre
    from viewer.source.opening import open_to_watch
    from viewer.ui.display import NoDisplayError, start_video

    with suppress(NoDisplayError):  # A wrong --game is the first thing to be told of.
        start_video()
    with closing(open_to_watch(recording, game)) as source:
        _check_start(recording.name, at_s, source.playhead.length, source.tick_rate)
        with open_app(warn, say_path) as app:
            app.window.run(game_theatre(app, source, game, at_s))
        return source.problem
