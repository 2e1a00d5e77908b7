"""The replay theatre, and the ways into it."""

from pathlib import Path

from flight.session.live import Flight
from flight.session.playback import Playback
from replay import Recording, ReplayError, open_recording
from replay.capture import is_capture
from replay.capture.program import ask_for_program
from sim.units import TICK_RATE
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.app import App
from viewer.screens.theatre.screen import Theatre

__all__ = ["Theatre", "instant_replay", "open_theatre", "theatre_for"]

_INSTANT_REPLAY_S = 10


def theatre_for(
    app: App, playback: Playback, at_s: float = 0.0, ghost: Playback | None = None
) -> Theatre:
    """Unless a ghost is given, a branch shows its parent as one, if that file is beside it."""
    painter, recording = app.renderer.things, playback.playhead.recording
    ghosts = [Ghost(ghost, painter)] if ghost else []
    if not ghost and recording.header.parent and (parent := _parent_of(recording)):
        ghosts.append(Ghost(parent, painter, recording.header.parent.tick))
    return Theatre(app, playback, at_s, ghosts)


def open_theatre(app: App, path: Path, at_s: float = 0.0, seat: int = 0) -> None:
    """Replaces a theatre that is already open. A bad file gets a dialog."""
    with app.error_dialog("This file cannot be watched"):
        theatre = theatre_for(app, Playback(_open_flight(path)), at_s)
        theatre.rig.set_seat(seat)
        top = app.window.screens[-1] if app.window.screens else None
        (app.window.replace if isinstance(top, Theatre) else app.window.push)(theatre)


def instant_replay(app: App, flight: Flight, seat: int = 0) -> None:
    """Opens the theatre over a paused flight, at its last seconds."""
    at_s = flight.tick / TICK_RATE - _INSTANT_REPLAY_S
    theatre = Theatre(app, Playback(flight.recorder.recording), at_s)
    theatre.held_open = True
    theatre.rig.set_seat(seat)
    app.window.push(theatre)
    app.window.notify("Instant replay. Esc goes back to the flight.")


def _open_flight(path: Path) -> Recording:
    recording = open_recording(path)
    if is_capture(recording):
        raise ReplayError(ask_for_program(recording, "watch"))
    return recording


def _parent_of(recording: Recording) -> Playback | None:
    parent = recording.header.parent
    if parent is None or recording.path is None:
        return None
    try:
        found = open_recording(recording.path.parent / Path(parent.file).name)
        return Playback(found) if found.header.id == parent.id else None
    except ReplayError:
        return None
