from dataclasses import replace

import pytest
import tomlkit

from flight.missions.mission import builtin_missions, load_mission
from flight.missions.winning import why_unwinnable
from sim.limits import MAX_INACTIVE
from tests.support.command import a22

MAP = "[terrain]\nlength_m = 3000\n"
DRY_MAP = MAP + "heights_m = [9, 9]\n"
SEAT = '[[seat]]\nmodel = "kestrel"\nx = 500\n'


def tanks(count):
    return f'[[thing]]\nmodel = "light_tank"\nx = 100\ncount = {count}\nspacing_m = 2\n'


def written(folder, text):
    path = folder / "raid.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "seats", "line", "cause"),
    [
        (DRY_MAP + SEAT + tanks(200) * 4 + tanks(197), 4, 7, "limit of 1,000 combatants"),
        (MAP + SEAT + "y = 1900\n", 3, 3, "2020"),
    ],
    ids=["a full count of things", "seats stacked too high"],
)
def test_check_says_what_a_host_would_refuse(tmp_path, text, seats, line, cause):
    path = written(tmp_path, text)
    checked = a22("check", path)
    assert checked.code == 0 and checked.err.count("warning") == 1
    assert f"raid.toml:{line}: " in checked.err and cause in checked.err
    assert f"`a22 host --seats {seats}` would refuse it" in checked.err
    hosted = a22("host", path, "--seats", seats, "--autopilot", "--port", 0)
    assert hosted.code == 2 and cause in hosted.err and "listening" not in hosted.out


def test_check_says_that_a_setup_is_too_large_to_record(tmp_path):
    name = "𝄞" * 60  # Four bytes each in the file, and twelve in the setup.
    things = f'[[thing]]\nmodel = "oak"\nx = 9\nname = "{name}"\ngroup = "{name}"\n' * 3000
    path = written(tmp_path, MAP + SEAT + things)
    for command in (["check", path], ["record", path, "-o", tmp_path / "raid.a22"]):
        result = a22(*command)
        assert result.code == 2 and "past the limit of 4 MB" in result.err


@pytest.mark.parametrize(("height_m", "code"), [(600, 0), (601, 2)])
@pytest.mark.parametrize(
    "ground", ["heights_m = [0, H, H, 0]", "land = [{ from = 900, to = 2900, height_m = H }]"]
)
def test_check_and_record_agree_on_the_highest_ground(tmp_path, ground, height_m, code):
    path = written(tmp_path, MAP + ground.replace("H", str(height_m)) + "\n" + SEAT + "y = 900\n")
    record = "record", path, "--seconds", 0.1, "-o", tmp_path / "raid.a22"
    for result in (a22("check", path), a22(*record)):
        assert (result.code, "raid.toml:3: " in result.err) == (code, code == 2)


def test_a_mission_that_needs_two_players_passes_with_a_warning(tmp_path):
    script = 'script = "when wingman destroyed: lose"\n'
    result = a22("check", written(tmp_path, script + MAP + SEAT + SEAT + 'name = "wingman"\n'))
    assert result.code == 0 and "a22 host" not in result.err
    assert "raid.toml:1: " in result.err and "`a22 record` would refuse it" in result.err


RAID = """
objective = [{ name = "home", text = "Land", status = "hidden" }]
terrain = { length_m = 3000, land = [{ from = 1500, to = 3000 }] }
seat = [{ model = "kestrel", x = 500 }]
thing = [{ model = "wasp", name = "bandit", x = 900, reserve = true }]
"""


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("when time > 9: lose", "no rule says `win`"),
        ("when bandit destroyed: win", "'bandit', which is in reserve and is never spawned"),
        ("when home done: win", "the objective 'home', which never becomes done"),
        ("when player landed: win", "no carrier or runway"),
        ("when ready: win\nwhen bandit damaged: set ready", "'bandit', which is in reserve"),
        ("when a: set b\nwhen b: set a\nwhen a and time > 1: win", "which is never set"),
        ("when bandit destroyed: win\nwhen time > 1: spawn bandit", None),
        ("when bandit destroyed or time > 60: win", None),
        ("when not home done and alive bandit = 0: win", None),
    ],
)
def test_check_says_why_a_mission_cannot_be_won(tmp_path, script, reason):
    mission = load_mission(written(tmp_path, f'script = """{script}"""{RAID}'))
    found = why_unwinnable(mission.outline)
    assert reason in found if reason else found is None


def test_check_warns_on_the_line_of_a_tank_at_sea_a_ship_ashore_and_a_lost_cause(tmp_path):
    things = (("light_tank", 2200), ("light_tank", 300), ("frigate", 300), ("frigate", 2200))
    text = 'script = "when player landed: win"\n' + MAP + "land = [{ from = 1500, to = 3000 }]\n"
    text += SEAT + "".join(f'[[thing]]\nmodel = "{name}"\nx = {x}\n' for name, x in things)
    result = a22("check", written(tmp_path, text))
    assert result.code == 0
    assert [line.partition("raid.toml:")[2] for line in result.err.splitlines()] == [
        "1: script: the mission cannot be won: `win` waits for a landing, and that side has no "
        "carrier or runway",
        "13: thing.x: the light_tank at 300 is in the sea",
        "19: thing.x: the frigate at 2200 is aground",
    ]


def test_every_built_in_mission_can_be_recorded_and_hosted():
    for mission in builtin_missions():
        result = a22("check", mission.name)
        assert (result.code, result.err) == (0, "")


def test_no_seed_sows_more_trees_than_a_nearly_full_map_has_room_for(tmp_path):
    land = "land = [{ from = 0, to = 3000 }]\n"
    mission = load_mission(written(tmp_path, MAP + land + SEAT))
    nearly_full = replace(mission.plan, scenery={"oak": [9] * (MAX_INACTIVE - 2)})
    for seed in range(40):
        ground = nearly_full.setup_fields(seed, "temperate", mission.outline.catalogue, [])
        assert sum(map(len, ground["scatter"].values())) <= MAX_INACTIVE


def test_check_says_that_there_are_too_many_jets_for_a_lobby(tmp_path):
    kestrel = load_mission("free-flight").data["catalogue"]["airplane"]["kestrel"]
    jet = tomlkit.dumps(kestrel | {"title": "𝄞" * 60})
    jets = "".join(f"[catalogue.airplane.jet_{number}]\n{jet}" for number in range(280))
    result = a22("check", written(tmp_path, MAP + SEAT + jets))
    assert result.code == 0 and "past the lobby's limit" in result.err
