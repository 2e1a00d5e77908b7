import subprocess
import sys
from dataclasses import replace

import pytest

from flight.missions.mission import load_mission
from tests.support.driving import Driver
from viewer.launch import open_app
from viewer.screens.briefing import Briefing
from viewer.screens.flight_options import FlightOptions
from viewer.screens.play import PlayScreen

pytestmark = pytest.mark.usefixtures("private_machine")


def test_opening_the_game_imports_neither_the_editor_nor_the_lobby():
    code = "import sys, viewer.launch, viewer.screens.title; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert "viewer.screens.play" in loaded
    assert not {"viewer.editor", "viewer.screens.network"} & set(loaded)


@pytest.mark.parametrize(("label", "opened"), [("Fly again", PlayScreen), ("Next", Briefing)])
def test_the_debriefing_of_a_won_mission_gives_way_to_the_next_screen(label, opened):
    mission = load_mission("first-strike")
    won_at_once = replace(mission, data={**mission.data, "script": 'when time >= 0: win "Won."'})
    with open_app(size=(480, 270)) as app:
        user = Driver(app.window)
        app.navigator.fly(FlightOptions(won_at_once, seed=3))
        user.run(0.2, frames=1)
        app.window.screens[-1].debrief()
        user.picture()
        button = next(it for it in app.window.screens[-1].widgets if it.label == label)
        user.click(button.rect.center)
        assert [*map(type, app.window.screens)] == [opened]
