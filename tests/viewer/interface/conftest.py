import pytest

from tests.support.driving import Driver
from viewer.window import Window


@pytest.fixture(autouse=True)
def private_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("A22_RECORDINGS", str(tmp_path / "recordings"))
    monkeypatch.setenv("A22_SETTINGS", str(tmp_path / "settings.toml"))


@pytest.fixture
def window():
    with Window("test", (480, 270)) as window:
        yield window


@pytest.fixture
def user(window):
    return Driver(window)
