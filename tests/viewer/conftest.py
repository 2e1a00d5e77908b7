import os
import shutil
import threading
from contextlib import ExitStack

import pytest

from flight.autopilot import Autopilot
from flight.missions.mission import load_mission
from flight.session.live import Flight
from replay import capture
from sim.phases import Phase
from tests.support import blinker
from tests.support.driving import Driver
from tests.support.flights import record
from tests.support.solid import warm_solid_renderer
from viewer.gfx import compiled
from viewer.gfx.opengl import NoOpenGLError, require_opengl
from viewer.ui.window import Window

OPEN_SEA = """
terrain = { length_m = 4000 }
seat = { model = "kestrel", SEAT }
thing = { model = "fleet_carrier", name = "home", side = "blue", x = 2200 }
objective = { name = "land", text = "Land", mark = "home" }
"""


@pytest.fixture
def private_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("A22_RECORDINGS", str(tmp_path / "recordings"))
    monkeypatch.setenv("A22_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def opengl():
    """Skips the test on a machine with no OpenGL, unless that machine is CI's."""
    try:
        require_opengl()
    except NoOpenGLError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def compiled_brushes():
    """Skips the test where they were not compiled, unless that machine is CI's."""
    if not compiled.brushes:
        if os.environ.get("A22_REQUIRE_COMPILED"):
            pytest.fail("CI must test the compiled brushes")
        pytest.skip("the brushes are not compiled here")
    return compiled.brushes


@pytest.fixture
def shared_solid_renderer(opengl, monkeypatch):
    monkeypatch.setattr("viewer.renderers.open_renderer", warm_solid_renderer)


@pytest.fixture
def no_opengl(monkeypatch):
    """A machine on which no context can be made."""

    def refuse(*_, **__):
        raise Exception("no driver")

    monkeypatch.setattr("moderngl.create_context", refuse)
    monkeypatch.setattr("viewer.gfx.opengl._thread", threading.local())


@pytest.fixture
def window():
    with Window("test", (480, 270)) as window:
        yield window


@pytest.fixture
def user(window):
    return Driver(window)


@pytest.fixture
def open_flight(tmp_path):
    """Starts a flight near a carrier, given the keys of its seat."""

    def open_flight(seat):
        (path := tmp_path / "sea.toml").write_text(OPEN_SEA.replace("SEAT", seat))
        return closing.enter_context(Flight(load_mission(path), 1, tmp_path / "sea.a22"))

    with ExitStack() as closing:
        yield open_flight


@pytest.fixture
def landed(open_flight):
    """A flight whose jet has trapped and waits in the hangar."""
    flight, autopilot = open_flight("x = 600, y = 170"), Autopilot(0)
    while flight.scene().jet(0).airplane.phase is not Phase.DIALOG:
        flight.step([autopilot.command(flight.scene())])
        assert flight.tick < 6000
    return flight


@pytest.fixture(scope="session")
def battle_master(tmp_path_factory):
    return record(tmp_path_factory.mktemp("master") / "battle.a22", "battle", 20)


@pytest.fixture
def battle(battle_master, tmp_path):
    """Twenty seconds of `battle`, alone in the test's folder."""
    return shutil.copy(battle_master, tmp_path / "battle.a22")


@pytest.fixture(scope="session")
def blinks_master(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        patch.setenv("PLAYER", "1")
        return capture.record(blinker.__file__, tmp_path_factory.mktemp("master") / "b.a22").path


@pytest.fixture
def blinks(blinks_master, tmp_path):
    """A capture of the blinker, alone in the test's folder."""
    return shutil.copy(blinks_master, tmp_path / "blinks.a22")
