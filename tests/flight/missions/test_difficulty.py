import json

import pytest

from flight.files.tomlfile import FaultyFileError
from flight.game import Angels22
from flight.missions.difficulty import DIFFICULTIES, difficulty_of
from flight.missions.mission import builtin_mission, builtin_missions, load_mission
from replay import open_recording
from sim.setup.placements import UNLIMITED
from sim.units import RULESET
from tests.support.command import a22

RAID = """
terrain = { length_m = 3000, land = [{ from = 1000, to = 3000 }] }
seat = [{ model = "kestrel", x = 500, lives = 2 }]
thing = [
    { model = "light_flak", x = 2000 },
    { model = "wasp", x = 2500 },
    { model = "mantis", x = 2600 },
    { model = "fleet_carrier", side = "blue", x = 400 },
]
"""


@pytest.fixture
def raid(tmp_path):
    def load(text=RAID):
        (tmp_path / "raid.toml").write_text(text)
        return load_mission(tmp_path / "raid.toml")

    return load


def started(mission, difficulty):
    game = Angels22()
    game.start(mission.at(difficulty).setup(1), 1, 1, RULESET)
    return game.world.setup


def test_a_players_own_mission_grows_harder_with_each_difficulty(raid):
    setups = [started(raid(), difficulty) for difficulty in DIFFICULTIES]
    easy, normal, hard = (setup.catalogue.by_name for setup in setups)
    assert [setup.seats[0].lives for setup in setups] == [4, 2, 1]
    assert easy["kestrel"].health > normal["kestrel"].health > hard["kestrel"].health
    assert easy["autocannon"].damage < normal["autocannon"].damage < hard["autocannon"].damage
    assert easy["wasp"].skill < normal["wasp"].skill < hard["wasp"].skill


def test_the_weapons_of_the_player_and_of_friends_are_the_same_on_every_difficulty(raid):
    catalogues = [started(raid(), difficulty).catalogue.by_name for difficulty in DIFFICULTIES]
    for weapon in ("rocket_pod", "cannon_20", "gatling"):
        assert len({catalogue[weapon].damage for catalogue in catalogues}) == 1


def test_normal_is_the_mission_as_it_is_written(raid):
    setup = json.loads(raid().setup(1))
    assert "difficulty" not in setup
    assert setup["catalogue"] == raid().data["catalogue"]
    assert (setup["seat"], setup["thing"]) == (raid().data["seat"], raid().data["thing"])


def test_numbers_at_their_limits_and_endless_lives_stay_valid(raid):
    limits = "catalogue.airplane.kestrel = { health = 100000, flares = 1000 }\n"
    limits += "catalogue.cannon.autocannon = { damage = 10000, spread_rad = 1, reload_ticks = 1 }\n"
    mission = raid(RAID.replace("lives = 2", 'lives = "unlimited"') + limits)
    assert {started(mission, each).seats[0].lives for each in DIFFICULTIES} == {UNLIMITED}


def test_a_mission_can_say_what_a_difficulty_means_for_it(raid):
    mission = raid(
        RAID + "[difficulty.Hard]\nextra_lives = 5\ncatalogue.flak.light_flak.health = 7"
    )
    hard = started(mission, "hard")
    assert (hard.seats[0].lives, hard.catalogue.by_name["light_flak"].health) == (7, 7)
    assert hard.catalogue.by_name["kestrel"].health < 200
    assert started(mission, "normal").catalogue.by_name["light_flak"].health == 40


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[difficulty.hrad]", ":10: difficulty.hrad: unknown key 'hrad'; did you mean 'hard'?"),
        ("[difficulty.easy]\njet_health = -1", ":11: difficulty.easy.jet_health: must be a number"),
        (
            "[difficulty.hard.catalogue.flak.light_flak]\nhealth = 0",
            ":11: difficulty.hard.catalogue.flak.light_flak.health: must be a number from 1",
        ),
    ],
)
def test_a_fault_in_a_difficulty_is_reported_on_its_line(raid, text, message):
    with pytest.raises(FaultyFileError) as refusal:
        raid(RAID + text)
    assert len(refusal.value.messages) == 1 and message in refusal.value.messages[0]


@pytest.mark.parametrize("flag", [(), ("--difficulty", "easy"), ("--difficulty", "HARD")])
def test_a_recording_says_its_difficulty_and_matches_the_missions_setup(tmp_path, flag):
    path, wanted = tmp_path / "a.a22", flag[1].lower() if flag else "normal"
    assert a22("record", "iron-road", "--seed", 7, "--seconds", 0.1, "-o", path, *flag).code == 0
    setup = open_recording(path).header.setup
    assert difficulty_of(setup) == wanted
    mission = builtin_mission("iron-road")
    assert [it for it in DIFFICULTIES if mission.at(it).setup(7) == setup] == [wanted]


def test_an_unknown_difficulty_is_refused(tmp_path):
    result = a22("record", "battle", "--difficulty", "brutal", "-o", tmp_path / "a.a22")
    assert result.code == 2 and "easy, normal, hard" in result.err


def test_no_file_is_taken_for_a_built_in_mission(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "battle").write_text(RAID)
    (tmp_path / "raid.toml").write_text(RAID)
    assert builtin_mission("battle").title == "Battle"
    assert [builtin_mission(name) for name in ("raid.toml", "daily", "")] == [None] * 3


def test_every_built_in_mission_starts_on_easy_and_on_hard():
    for mission in builtin_missions():
        assert started(mission, "easy").title == started(mission, "hard").title == mission.title
