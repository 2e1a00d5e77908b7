import json

import numpy as np
import pytest

from flight.files.tomlfile import FaultyFileError
from flight.missions.daily import daily_name, today
from flight.missions.mission import builtin_mission, builtin_missions, load_mission
from replay import ReplayError
from tests.support.command import a22

SHORE = """
terrain = { length_m = 3000, land = [{ from = 1500, to = 3000 }] }
seat = [{ model = "kestrel", x = 500 }]
thing = [
    { model = "light_tank", x = 1700, route = [1750, 2900] },
    { model = "fuel_truck", x = 1760 },
    { model = "light_flak", x = 2600 },
]
[variation]
"""


@pytest.fixture
def setups(tmp_path):
    def make(variation):
        (path := tmp_path / "shore.toml").write_text(SHORE + variation)
        mission = load_mission(path)
        return [json.loads(mission.setup(seed)) for seed in range(12)]

    return make


def test_a_shift_moves_its_things_together_and_never_into_the_sea(setups):
    moves = set()
    for setup in setups("shift = [{ from = 1600, to = 1800, by_m = 600 }]"):
        tank, truck, flak = setup["thing"]
        moves.add(move := tank["x"] - 1700)
        assert (tank["route"], truck["x"], flak["x"]) == ([1750 + move, 2900], 1760 + move, 2600)
        assert np.cumsum(setup["heights"])[tank["x"] // 2] >= 0
    assert len(moves) > 8 and max(map(abs, moves)) <= 600


def test_weather_is_drawn_from_between_neighbours_in_its_list(setups):
    weathers = [each["weather"] for each in setups("hour = [6, 9]\nrain = [0, 0, 1]")]
    hours = {each["hour"] for each in weathers}
    assert len(hours) > 8 and 6 <= min(hours) <= max(hours) <= 9
    assert {each["rain"] > 0 for each in weathers} == {True, False}


@pytest.mark.parametrize("slip", ["hour = [6]", "hour = [6, 25]", "shift = [{ from = 1, to = 2 }]"])
def test_a_fault_in_a_variation_is_reported_on_its_line(setups, slip):
    with pytest.raises(FaultyFileError, match=r"shore\.toml:10: variation\."):
        setups(slip)


def test_a_seed_moves_things_and_changes_the_weather_in_every_campaign_mission():
    for mission in (each for each in builtin_missions() if each.campaign):
        one, two = (json.loads(mission.setup(seed)) for seed in (1, 2))
        assert one["thing"] != two["thing"] and one["weather"] != two["weather"], mission.name


def test_each_day_has_one_mission_on_one_seed():
    days = [load_mission(f"daily-2031-05-{day}") for day in range(10, 16)]
    assert len({each.briefing for each in days}) == len(days)
    assert days[0].setup(days[0].choose_seed()) == builtin_mission("daily-2031-05-10").setup(1)
    with pytest.raises(ReplayError, match="unknown mission"):
        load_mission("daily-2031-02-30")


def test_daily_means_today_and_is_listed():
    before = daily_name(today())
    named, listed = load_mission("daily").name, a22("missions", "--json").objects
    either = {before, daily_name(today())}  # Midnight may pass.
    assert named in either and either & {each["name"] for each in listed}
