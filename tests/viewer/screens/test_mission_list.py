import shutil
from pathlib import Path

import pytest

from tests.support.driving import Driver
from viewer.launch import open_app
from viewer.screens.backdrop import DemoBattle
from viewer.screens.missions import MissionSelect

pytestmark = pytest.mark.usefixtures("private_machine")

WON = Path(__file__).parents[3] / "recordings/samples/first-strike.a22"


def test_a_sample_flight_ticks_off_no_mission_but_the_players_own_does(tmp_path):
    (samples := tmp_path / "recordings/samples").mkdir(parents=True)
    with open_app(size=(480, 270)) as app:
        user = Driver(app.window)
        app.window.push(screen := MissionSelect(app, DemoBattle(app)))
        unticked = user.picture()
        for folder, ticked in ((samples, False), (samples.parent, True)):
            shutil.copy(WON, folder)
            screen.uncover()
            assert (user.picture() != unticked) == ticked
