"""Rewinds a flight that has ended in a crash, from its debriefing."""

from pathlib import Path

from flight.session.live import Flight
from flight.session.moment import Moment
from flight.session.playback import Playback
from flight.session.rewind import recent_crash
from replay import open_recording
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.app import App
from viewer.screens.race import FlightStart


def rewind(app: App, last: Moment, path: Path, seat: int, options: FlightStart | None) -> None:
    """The branch takes the place of the debriefing, which must be the window's top screen."""

    def fly_on(flight: Flight, ghost: Ghost) -> None:
        app.window.pop()
        app.navigator.take_over(flight, seat, [ghost], options)

    if (crash := recent_crash(last, seat)) is not None:
        with app.error_dialog("This flight cannot be rewound"):
            app.navigator.rewind(Playback(open_recording(path)), last, crash, seat, fly_on)
