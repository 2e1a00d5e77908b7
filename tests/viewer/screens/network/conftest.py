import pytest

from viewer.launch import open_app


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("A22_RECORDINGS", str(tmp_path / "recordings"))
    monkeypatch.setenv("A22_SETTINGS", str(tmp_path / "settings.toml"))
    with open_app(size=(480, 270)) as app:
        yield app
