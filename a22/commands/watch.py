from pathlib import Path
from typing import Annotated

import typer

from a22.options import GameName, game_class, time_option
from a22.output import say, warn
from replay import Playhead, Recording, ReplayError, clock, open_recording


def run(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A recording. With none, the library opens."),
    ] = None,
    at_s: Annotated[float | None, time_option("--at", "Where to start.")] = None,
    ghost: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Another flight of the same mission, to lay over it."),
    ] = None,
    game: GameName = None,
) -> None:
    """Watch a recording: scrub, reverse, move the camera, cut a film or take the controls.

    In the window, ? lists the keys.

    Example: a22 watch flight.a22 --at 1:30
    """
    from viewer.ui.window import NoDisplayError

    try:
        _open(file, at_s, ghost, game)
    except NoDisplayError as error:
        raise ReplayError(f"{error}; `a22 export` makes a video without one") from None


def _open(file: Path | None, at_s: float | None, ghost: Path | None, game: str | None) -> None:
    if file is None:
        if at_s is not None or ghost or game:
            raise ReplayError("--at, --ghost and --game need a FILE to watch")
        _browse()
        return
    recording = open_recording(file)
    _check_start(recording, at_s or 0.0)
    ticks = recording.ticks
    if game is None:
        _watch_flight(recording, at_s or 0.0, ghost)
    elif ghost:
        raise ReplayError("--ghost is for flights of Angels 22, and cannot go with --game")
    else:
        _watch_game(recording, at_s or 0.0, game)
    if recording.problem and recording.ticks == ticks:  # A file that grew was only unfinished.
        warn(f"{file}: {recording.problem}")


def _check_start(recording: Recording, at_s: float) -> None:
    rate = recording.header.tick_rate
    if round(at_s * rate) > recording.ticks:
        length = clock(recording.ticks, rate)
        raise ReplayError(f"{recording.name}: --at lies past its end, which is at {length}")


def _browse() -> None:
    from viewer.launch import open_app
    from viewer.screens.library.screen import LibraryScreen

    with open_app(warn, _say_path) as app:
        app.window.run(LibraryScreen(app))


def _watch_flight(recording: Recording, at_s: float, ghost_file: Path | None) -> None:
    from flight.session.playback import Playback
    from viewer.launch import open_app
    from viewer.screens.theatre import theatre_for

    playback = Playback(recording)
    ghost = Playback(open_recording(ghost_file)) if ghost_file else None
    if ghost and ghost.setup.name != playback.setup.name:
        missions = f"{ghost.setup.name!r}, not of {playback.setup.name!r}"
        raise ReplayError(f"{ghost_file}: cannot be the ghost: it is a flight of {missions}")
    with open_app(warn, _say_path) as app:
        theatre = theatre_for(app, playback, at_s, ghost)
        if theatre.cut_store.error:
            warn(theatre.cut_store.error)
        app.window.run(theatre)


def _watch_game(recording: Recording, at_s: float, game: str) -> None:
    from viewer.source.game import GameSource
    from viewer.ui.timeline.source_scrubber import SourceScrubber
    from viewer.ui.window import Window

    scrubber = SourceScrubber(GameSource(Playhead(recording, game_class(game)())), at_s)
    with Window("Angels 22") as window:
        window.run(scrubber)


def _say_path(branch: Path) -> None:
    say(str(branch))
