import pytest

from replay import limits
from replay.record import journal
from tests.support.games import fly, key_presses


@pytest.fixture
def path(tmp_path):
    return tmp_path / "flight.a22"


@pytest.fixture
def quick_sync(monkeypatch):
    monkeypatch.setattr(journal, "SYNC_PERIOD_S", 0.005)


@pytest.fixture
def small_file(path, monkeypatch):
    """130 ticks with an edit, in a header, four frames of ticks and an end."""
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_FRAME_TICKS", 40)
        fly(path, key_presses(130), {50: [b"dig"]}, setup=b"hills")
    return path
