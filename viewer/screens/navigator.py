"""The table of screens. A screen opens another through it, and so need not import it.

Each entry puts its screen on the window's stack. `viewer/launch.py` fills the table in.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from flight.session.live import Flight
from flight.session.moment import Moment
from flight.session.playback import Playback
from flight.terrain.landscape import Heights
from flight.terrain.relief import Relief
from sim.setup.models import Airframe, Weapon
from viewer.film.film import Clip, Film
from viewer.film.request import ExportRequest
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.flight_options import FlightOptions
from viewer.screens.race import FlightStart
from viewer.ui.window import Screen

Backdrop = Screen  # A menu draws and updates its backdrop, which is never on the stack itself.
Callback = Callable[[], object]
Seat = int
Side = int
Seconds = float
Tick = int
OnBranch = Callable[[Flight, Ghost], object]  # The new flight, and the one that it left.


class PauseActions(NamedTuple):
    replay: Callback
    restart: Callback | None
    end: Callback
    quit: Callback


class Navigator(NamedTuple):
    missions: Callable[[Backdrop], None]
    multiplayer: Callable[[Backdrop], None]
    editor: Callable[[Backdrop], None]
    settings: Callable[[Backdrop], None]
    library: Callable[[], None]
    scores: Callable[[Path | None], None]
    choose_flight: Callable[[Sequence[Path], Callable[[Path], object]], None]
    briefing: Callable[[FlightOptions], None]
    loadout: Callable[[Backdrop, Airframe, Side, list[Weapon | None]], None]
    fly: Callable[[FlightStart], None]
    race: Callable[[Path], None]
    rewind: Callable[[Playback, Moment, Tick, Seat, OnBranch], None]
    take_over: Callable[[Flight, Seat, Sequence[Ghost], FlightStart | None], None]
    pause: Callable[[Moment, Seat, PauseActions], None]
    debriefing: Callable[[Moment, Path, Seat, FlightStart | None], None]
    theatre: Callable[[Path, Seconds, Seat], None]
    film: Callable[[Path], None]
    clip_theatre: Callable[[Clip, Seconds, Callable[[Clip], object]], None]
    instant_replay: Callable[[Flight, Seat], None]
    clips: Callable[[Path, Seat], None]
    export: Callable[[str, ExportRequest, str], None]
    export_film: Callable[[ExportRequest, Film], None]
    # This one is returned, not opened, since its owner shows the same screen each time.
    new_relief_screen: Callable[[Callable[[str, Heights, Relief], object], Callback], Screen]
