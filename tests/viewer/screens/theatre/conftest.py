import shutil
from functools import cache

import pytest

from tests.support.driving import Driver
from tests.support.flights import playback_of, record
from viewer.flat.renderer import Renderer
from viewer.launch import open_app
from viewer.screens.theatre import theatre_for

warm_renderer = cache(Renderer)  # Making textures afresh would be most of a test's work.


@pytest.fixture(scope="package")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    record(folder / "battle.a22", "battle", seconds=15)
    record(folder / "sortie.a22", "first-strike", seconds=7)
    return folder


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "recordings").mkdir(exist_ok=True)
    return tmp_path / "recordings"


@pytest.fixture
def battle(originals, folder):
    return shutil.copy(originals / "battle.a22", folder / "battle.a22")


@pytest.fixture
def sortie(originals, folder):
    return shutil.copy(originals / "sortie.a22", folder / "sortie.a22")


@pytest.fixture
def app(tmp_path, folder, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("A22_RECORDINGS", str(folder))
    monkeypatch.setenv("A22_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.setattr("viewer.screens.library.thumbnails.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("viewer.screens.app.Renderer", warm_renderer)
    with open_app(size=(480, 270)) as app:
        yield app


@pytest.fixture
def driver(app):
    return Driver(app.window)


@pytest.fixture
def watch(app, driver):
    """Opens a recording in the theatre, paused and all indexed."""

    def watch(path, at_s=0.0):
        theatre = theatre_for(app, playback_of(path), at_s)
        theatre.playback.index_to(theatre.playback.ticks)
        theatre.transport.pause()
        app.window.push(theatre)
        driver.picture()
        return theatre

    return watch
