import shutil
from pathlib import Path

import pytest

from flight.files.folders import missions_folder
from flight.missions.mission import load_mission
from flight.session.live import Flight
from tests.support.driving import Driver
from tests.support.sorties import DIVE, WAVES, relabel, sprint, use_private_folders
from viewer.launch import open_app
from viewer.screens.backdrop import DemoBattle
from viewer.screens.mission_progress import MissionProgress
from viewer.screens.missions import MissionSelect

pytestmark = pytest.mark.usefixtures("private_machine")

AUTOPILOTS_WIN = Path(__file__).parents[3] / "recordings/samples/first-strike.a22"


def test_only_the_players_own_win_marks_a_mission(tmp_path, monkeypatch):
    folder = use_private_folders(monkeypatch, tmp_path)
    (folder / "samples").mkdir()
    shutil.copy(AUTOPILOTS_WIN, folder)
    relabel(sprint(folder / "liar.a22", DIVE), summary={"outcome": "won"})
    sample = sprint(folder / "samples/sprint.a22")
    with open_app(size=(480, 270)) as app:
        user = Driver(app.window)
        app.window.push(screen := MissionSelect(app, DemoBattle(app)))
        user.press("end")
        progress, pictures = screen._progress, []
        for won in (set(), {"sprint"}):
            screen.uncover()
            while progress.working:
                progress.work()
            assert progress.won == won
            pictures.append(user.picture())
            shutil.copy(sample, folder)
        assert pictures[0] != pictures[1]
        assert progress.best("sprint", "normal").medal == "silver"
        assert progress.best("sprint", "hard") is None


def test_a_flight_of_waves_that_the_pilot_ended_shows_its_medal(tmp_path, monkeypatch):
    folder = use_private_folders(monkeypatch, tmp_path)
    (missions_folder() / "waves.toml").write_text(WAVES)
    with Flight(load_mission("waves"), 1, folder / "a.a22") as flight:
        for _ in range(150):
            flight.step([0])
    assert flight.scene().outcome is None
    progress = MissionProgress()
    progress.read_folder()
    while progress.working:
        progress.work()
    assert progress.best("waves", "normal").medal
