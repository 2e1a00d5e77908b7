"""The replay theatre, and the ways into it."""

from pathlib import Path

from flight.session.live import Flight
from flight.session.playback import Playback
from replay import Recording, ReplayError, open_recording
from sim.units import TICK_RATE
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.app import App
from viewer.screens.theatre.screen import Theatre
from viewer.ui.widgets import Dialog

__all__ = ["Theatre", "instant_replay", "open_theatre", "theatre_for"]

_INSTANT_REPLAY_S = 10


def theatre_for(
    app: App, playback: Playback, at_s: float = 0.0, ghost: Playback | None = None
) -> Theatre:
    """With no other ghost, a branch has its parent for one, if that still lies beside it."""
    painter, recording = app.renderer.things, playback.playhead.recording
    ghosts = [Ghost(ghost, painter)] if ghost else []
    if not ghost and recording.header.parent and (parent := _parent_of(recording)):
        ghosts.append(Ghost(parent, painter, recording.header.parent.tick))
    return Theatre(app, playback, at_s, ghosts)


def open_theatre(app: App, path: Path, at_s: float = 0.0, seat: int = 0) -> None:
    """Takes the place of a theatre that is open already. A bad file gets a dialog."""
    try:
        theatre = theatre_for(app, Playback(open_recording(path)), at_s)
    except ReplayError as error:
        app.window.push(Dialog("This file cannot be watched", str(error)))
        return
    theatre.rig.set_seat(seat)
    top = app.window.screens[-1] if app.window.screens else None
    (app.window.replace if isinstance(top, Theatre) else app.window.push)(theatre)


def instant_replay(app: App, flight: Flight, seat: int = 0) -> None:
    """Shows the last seconds of a flight that waits beneath. All of it can be scrubbed."""
    theatre = Theatre(
        app, Playback(flight.recorder.recording), flight.tick / TICK_RATE - _INSTANT_REPLAY_S
    )
    theatre.held_open = True
    theatre.rig.set_seat(seat)
    app.window.push(theatre)
    app.window.notify("Instant replay. Esc goes back to the flight.")


def _parent_of(recording: Recording) -> Playback | None:
    parent = recording.header.parent
    if parent is None or recording.path is None:
        return None
    try:
        found = open_recording(recording.path.parent / Path(parent.file).name)
        return Playback(found) if found.header.id == parent.id else None
    except ReplayError:
        return None
