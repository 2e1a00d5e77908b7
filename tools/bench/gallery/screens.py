"""Every screen, and the HUD at the telling moments of a flight by the autopilot."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from pygame import Surface

from flight.autopilot import Autopilot
from flight.missions.mission import load_mission
from flight.session.live import Flight
from flight.session.moment import Moment
from sim import commands
from sim.events import Kind
from sim.phases import Phase
from viewer.camera.follow import FollowCamera
from viewer.flat.renderer import Renderer
from viewer.hud import Hud
from viewer.launch import open_app
from viewer.screens.app import App
from viewer.screens.briefing import Briefing
from viewer.screens.flight_options import FlightOptions
from viewer.screens.missions import MissionSelect
from viewer.screens.play import PlayScreen
from viewer.screens.settings import SettingsScreen
from viewer.screens.title import Title
from viewer.ui.widgets import Button, Form

Sheets = Iterator[tuple[str, Surface]]

SIZES = (1280, 720), (1920, 1080)
UPRIGHT = 1080, 1920

_LONGEST_TICKS = 40_000


def sheets() -> Sheets:
    options = FlightOptions(load_mission("first-strike"), seed=1)
    yield from hud_sheets(options)
    for size in SIZES:
        with TemporaryDirectory() as folder:
            private = {
                "SDL_VIDEODRIVER": "dummy",
                "SDL_AUDIODRIVER": "dummy",
                "A22_RECORDINGS": folder,
                "A22_SETTINGS": f"{folder}/settings.toml",
            }
            with patch.dict(os.environ, private), open_app(size=size) as app:
                for name in _tour(app, options, Path(folder)):
                    app.window.redraw()
                    app.window.frame(0)
                    yield f"screen-{name}-{size[0]}x{size[1]}", app.window.surface.copy()


def hud_sheets(options: FlightOptions) -> Sheets:
    renderer = Renderer()
    hud = Hud(renderer)
    with options.flight(None) as flight:
        for name, reached in _MOMENTS.items():
            moment = _fly_until(flight, reached)
            for width, height in (*SIZES, UPRIGHT):
                surface = Surface((width, height), 0, 32)
                view = renderer.draw(surface, moment, FollowCamera().at(moment, width / height))
                hud.draw(surface, view, moment, 0)
                yield f"hud-{name}-{width}x{height}", surface


def _tour(app: App, options: FlightOptions, folder: Path) -> Iterator[str]:
    """Brings up each screen in turn, and names it."""
    window = app.window
    app.settings.adapt_quality = False
    window.push(title := Title(app))
    title.update(6.0)
    yield "title"
    window.push(SettingsScreen(app, title.backdrop))
    yield "settings"
    window.push(MissionSelect(app, title.backdrop))
    yield "missions"
    window.push(briefing := Briefing(app, options))
    yield "briefing"
    _press(briefing, "Loadout")
    yield "loadout"

    # Taken past its ending, first-strike goes on to the hangar.
    script = str(options.mission.data["script"]).replace("win ", "say Tower ")
    endless = replace(options.mission, data={**options.mission.data, "script": script})
    flight = replace(options, mission=endless).flight(folder / "first-strike.a22")
    for name, reached in (
        ("launch", lambda moment: moment.time > 100),
        ("approach", _MOMENTS["approach"]),
        ("hangar", _in(Phase.DIALOG)),
    ):
        _fly_until(flight, reached, hands_off=name == "launch")
        window.push(play := PlayScreen(app, flight, options=options))
        yield name
    flight.step([commands.LOADOUT])
    play.update(2 / 60)
    yield "weapons"
    play.interrupt()
    yield "pause"

    flight = options.flight(folder / "won.a22")
    _fly_until(flight, lambda _: flight.over)
    window.push(PlayScreen(app, flight, options=options))
    yield "debriefing"


def _press(form: Form, label: str) -> None:
    next(
        each for each in form.widgets if isinstance(each, Button) and each.label == label
    ).on_press()


def _fly_until(
    flight: Flight, reached: Callable[[Moment], bool], hands_off: bool = False
) -> Moment:
    autopilot = Autopilot(0)
    while not reached(moment := flight.moment(flight.tick)) and flight.tick < _LONGEST_TICKS:
        flight.step([0 if hands_off else autopilot.command(moment.scene)])
    return moment


def _in(phase: Phase, ticks: int = 0) -> Callable[[Moment], bool]:
    def reached(moment: Moment) -> bool:
        jet = moment.scene.jet(0)
        airplane = jet.airplane if jet else None
        return airplane is not None and airplane.phase is phase and airplane.phase_ticks >= ticks

    return reached


def _just_after(kind: Kind) -> Callable[[Moment], bool]:
    return lambda moment: (
        len(moment.history.events(moment.scene.tick - 30, moment.scene.tick - 29, kind)) > 0
    )


_MOMENTS = {
    "launch": _in(Phase.CLIMB_OUT, 20),
    "strike": _just_after(Kind.KILL),
    "approach": _in(Phase.APPROACH, 780),
    "trap": _just_after(Kind.TRAP),
    "hangar": _in(Phase.DIALOG),
}
