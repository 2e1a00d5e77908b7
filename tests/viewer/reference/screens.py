"""The reference frames of the screens. A tour visits several in one window, and names each."""

import os
import shutil
from contextlib import chdir, closing
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from flight.autopilot import Autopilot
from flight.editing.document import Document
from flight.files.library import read_listing
from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.live import Flight
from flight.session.lobby_choices import offer_of
from flight.session.multiplayer import MatchOptions
from replay import PlainGame, Recorder, open_recording
from replay.net import Address, HostLobby
from sim.phases import Phase
from tests.support.driving import Driver
from tests.viewer.reference.world import GOLDEN, playback, staging
from viewer.editor.saving import autosave_folder
from viewer.editor.screen import Editor
from viewer.film.film import Clip, ClipTransition, Film
from viewer.film.film_writer import save_film
from viewer.gfx.opengl import NoOpenGLError
from viewer.launch import open_app
from viewer.screens.debriefing import Debriefing
from viewer.screens.film_editor.screen import FilmEditor
from viewer.screens.flight_options import FlightOptions
from viewer.screens.library.screen import LibraryScreen
from viewer.screens.network.lobby import LobbyScreen
from viewer.screens.play import PlayScreen
from viewer.screens.theatre import open_theatre
from viewer.screens.theatre.game_screen import GameTheatre
from viewer.screens.title import Title
from viewer.source.game import GameSource

SIZE = 480, 270
ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "A22_RECORDINGS": "recordings",  # Relative, since some screens show it.
    "A22_SETTINGS": "settings.toml",
}
ON_APPROACH = """
terrain = { length_m = 4000, heights_m = [-60] }
seat = { model = "kestrel", x = 600, y = 170 }
thing = { model = "fleet_carrier", name = "home", side = "blue", x = 2200 }
objective = { name = "land", text = "Land", mark = "home" }
"""
TOOLS = "select", "place", "ground", "trees", "weather", "script", "mission"


class Visitor(Driver):
    @property
    def top(self):
        return self.window.screens[-1]

    def choose(self, *labels):
        for label in labels:
            self.picture()
            widget = next(it for it in self.top.widgets if getattr(it, "label", "") == label)
            self.click(widget.rect.center)

    def send(self, kind, **fields):
        """Draws nothing, which is most of the cost of a frame."""
        with patch.object(self.window, "_draw"):
            super().send(kind, **fields)

    def wait(self):
        """Until the screen has done the work that it spreads over frames."""
        self.picture()
        while self.top.animating():
            self.top.update(0.0)


class Bouncer(PlainGame):
    tick_rate, size = 20, (160, 90)

    def start(self, setup, seed, seats, ruleset):
        self.x = 0

    def step(self, commands):
        self.x += commands[0]
        return ()

    def draw(self, surface):
        surface.fill("navy")
        surface.fill("orange", (self.x, 40, 10, 10))


def copy_golden(name):
    return Path(shutil.copy(GOLDEN / f"{name}-r1.a22", f"recordings/{name}.a22"))


def menus(app, user):
    app.window.push(Title(app))
    yield "title"
    user.press("escape")
    yield "dialog"
    user.choose("Stay", "Settings")
    yield "settings"
    user.choose("Done", "Editor")
    yield "editor-chooser"
    user.press("escape")
    user.choose("Fly together")
    yield "network"
    user.choose("Host")
    yield "host"
    user.press("escape")
    user.choose("Join")
    yield "join"
    user.press("escape", "escape")
    user.choose("Fly")
    yield "missions"
    # The 3D view has frames of its own, and these must be drawn on any machine.
    with patch("viewer.editor.relief.view.open_renderer", side_effect=NoOpenGLError):
        user.choose("Ground")
    yield "relief"
    user.choose("Back", "Seed")
    user.type("22")
    user.choose("Briefing")
    yield "briefing"
    user.choose("Loadout")
    yield "loadout"
    user.choose("Done", "Fly")
    user.run(1.0, frames=4)
    yield "play"
    user.press("escape")
    yield "pause"


def lobby(app, user):
    mission = load_mission("dogfight")
    host = HostLobby(Angels22(), offer_of(mission, 3), Address(port=0), code="ANGELS")
    with closing(host), patch.object(HostLobby, "address_for_guests", Address()):
        app.window.push(LobbyScreen(app, host, MatchOptions(mission)))
        user.picture()
        user.choose("Name")
        user.type("Viper")
        yield "lobby"


def ending(app, user):
    Path("approach.toml").write_text(ON_APPROACH)
    flight, autopilot = Flight(load_mission("approach.toml"), 1, Path("approach.a22")), Autopilot(0)
    while flight.scene().jet(0).airplane.phase is not Phase.DIALOG:
        flight.step([autopilot.command(flight.scene())])
        assert flight.tick < 6000
    app.window.push(PlayScreen(app, flight))
    yield "hangar"
    flown, path = playback("first-strike"), copy_golden("first-strike")
    options = FlightOptions(load_mission("first-strike"), 1)
    app.window.replace(Debriefing(app, flown.moment(flown.ticks), path, 0, options))
    user.wait()
    yield "debriefing"
    user.choose("Scores")
    user.wait()
    yield "scores"
    user.press("escape")
    user.choose("Export")
    user.wait()
    yield "export-clips"
    user.choose("Highlight reel")
    yield "export-options"


def replays(app, user):
    path = copy_golden("battle")
    Path("recordings/broken.a22").write_bytes(b"not a recording")

    def undated(path):
        return replace(read_listing(path), date=datetime(2020, 2, 2, 2, 22))

    with patch("viewer.screens.library.screen.read_listing", undated):
        app.window.push(LibraryScreen(app))
        user.wait()
        user.wait()
        yield "library"
    open_theatre(app, path, 15.0)
    user.top.playback.index(60.0)
    user.press("k", "f", "b", "i")
    user.run(3.0, frames=6)
    yield "theatre"
    user.press("e", "f2", "f3", "f5", "f6", "m", "h")
    yield "theatre-panels"
    user.press("f1")
    yield "theatre-help"
    user.press("escape", "p")
    user.wait()
    yield "theatre-statistics"
    user.press("p", "t")
    yield "theatre-countdown"


def film(app, user):
    shutil.copy(GOLDEN / "two-passes.ogg", "recordings")
    flight = copy_golden("battle")
    clips = (
        Clip(flight, 660, 900, hud=False),
        Clip(flight, 780, 900, 0.5, "follow", caption="Again", transition=ClipTransition.DISSOLVE),
        Clip(flight.with_stem("lost"), 0, 150),
    )
    path = Path("recordings/battle.film.toml")
    save_film(path, Film(clips, "Battle", music=Path("recordings/two-passes.ogg")))
    app.window.push(screen := FilmEditor(app, path, 6.0))
    while screen.flights.busy(screen.session.film.clips, screen.session.index):
        screen.flights.work(screen.session.film.clips, screen.session.index, 60.0)
    user.picture()
    while screen.strip.thumbnails.work():
        pass
    yield "film-editor"


def editor(app, user):
    app.window.push(Editor(app, Document("first-strike", Path(), autosave_folder())))
    for number, tool in enumerate(TOOLS, 1):
        user.press(str(number))
        yield f"editor-{tool}"
        user.top.select_tool(user.top.tools[0])
    user.press("shift+f5")
    user.run(0.5, frames=2)
    yield "editor-playtest"


def another_game(app, user):
    with Recorder(Bouncer(), Path("bouncer.a22")) as recorder:
        for _ in range(140):
            recorder.step([1])
    app.window.push(GameTheatre(app, GameSource(open_recording("bouncer.a22"), Bouncer()), ""))
    user.top.playhead.index(60.0)
    user.press("k", "3", "i", "8", "o", "5")
    yield "another-game"


@cache
def frames_of(tour):
    frames = {}
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(os.environ, ENVIRONMENT),
        patch("platformdirs.user_data_path", return_value=Path("data")),
        patch("viewer.screens.library.thumbnails.cache_folder", return_value=Path("cache")),
        patch("flight.scores.cache.cache_folder", return_value=Path("cache")),
        patch("flight.missions.daily.datetime", **{"now.return_value": datetime(2031, 5, 17)}),
        patch("viewer.screens.backdrop.fresh_seed", return_value=22),
        patch("viewer.screens.app.Renderer", return_value=staging().renderer),
        open_app(size=SIZE) as app,
    ):
        Path("recordings").mkdir(exist_ok=True)
        user = Visitor(app.window)
        for name in tour(app, user):
            user.picture()
            frames[name] = app.window.surface.copy()
    return frames


def frame(tour, name):
    return frames_of(tour)[name]


TOURS = {
    menus: (
        *("title", "dialog", "settings", "editor-chooser", "network", "host", "join"),
        *("missions", "relief", "briefing", "loadout", "play", "pause"),
    ),
    lobby: ("lobby",),
    ending: ("hangar", "debriefing", "scores", "export-clips", "export-options"),
    replays: (
        *("library", "theatre", "theatre-panels", "theatre-help"),
        *("theatre-statistics", "theatre-countdown"),
    ),
    film: ("film-editor",),
    editor: (*(f"editor-{tool}" for tool in TOOLS), "editor-playtest"),
    another_game: ("another-game",),
}
FRAMES = {
    f"screen-{name}": partial(frame, tour, name) for tour, names in TOURS.items() for name in names
}
