import json
from collections import Counter

import numpy as np
import pytest

from flight.files import folders
from flight.files.input_table import InputTable
from flight.files.tomlfile import FaultyFileError
from flight.missions.mission import builtin_missions, load_mission, mission_path
from flight.session.headless import fly_headless
from flight.session.live import Flight
from replay import ReplayError
from sim.events import Kind
from sim.setup.models import THING_TYPES, WEAPON_TYPES, Weapon
from tests.support.chaos import started
from tests.support.flights import fly
from tools.bench.campaign import flown

CAMPAIGN = [mission.name for mission in builtin_missions() if mission.campaign]

FAULTY = '''title = "Raid"
script = """
when tanks destroyed:
    wim
"""

[terrain]
length_m = 6000
climate = "artic"

[[seat]]
model = "kestrel"
x = 500
livs = 3

[[thing]]
model = "light_tank"
group = "tanks"
x = 9000

[[thing]]
model = "ligth_flak"
x = 100
'''


def heights(mission, seed):
    return np.cumsum(json.loads(load_mission(mission).setup(seed))["heights"]) / 16


def test_the_campaign_has_eight_missions_and_starts_with_the_lesson():
    assert len(CAMPAIGN) >= 8
    assert CAMPAIGN[:2] == ["carrier-lesson", "first-strike"]
    for name in CAMPAIGN:
        outline = load_mission(name).outline
        assert outline.briefing and outline.objectives and all(outline.debriefing.values())


def test_the_campaign_uses_every_type_of_thing():
    used = {"tree", "rock", "chunk"}  # Every map is wooded, and every explosion throws chunks.
    for name in CAMPAIGN:
        for placement in load_mission(name).outline.placements:
            used |= {it.type for it in (placement.model, placement.model.cargo) if it}
    assert used == set(THING_TYPES)


def test_the_catalogue_has_three_or_more_different_models_of_every_type():
    models = load_mission("free-flight").outline.catalogue.models
    counts = Counter(model.type for model in models)
    assert len(THING_TYPES) >= 24
    assert min(counts[type] for type in THING_TYPES) >= 3
    assert counts["tree"] > 20
    assert all(counts[type] for type in WEAPON_TYPES)
    things = [it for it in models if not isinstance(it, Weapon)]
    assert len({(it.type, it.length_m, it.height_m, it.health) for it in things}) == len(things)


@pytest.mark.parametrize("mission", CAMPAIGN)
def test_the_autopilot_wins_and_an_idle_player_does_not(mission):
    mission = load_mission(mission)
    assert any(flown(mission, seed).outcome == "won" for seed in (1, 2))
    assert flown(mission.at("easy"), 1, idle=True).outcome != "won"


def test_first_strike_is_launch_strike_dogfight_trap():
    flight = fly("first-strike", 600)
    models = flight.setup.catalogue.models
    rows = flight.history.events(0, flight.tick, Kind.LAUNCH, Kind.KILL, Kind.TRAP)
    story = [(it.kind.value, models[it.model].name) for it in flight.history.unpack(rows)]
    beats = [("launch", "kestrel"), ("kill", "fuel_tank"), ("kill", "wasp"), ("trap", "kestrel")]
    assert [beat for beat in dict.fromkeys(story) if beat in beats] == beats


def test_first_strike_is_lost_by_flying_into_the_sea():
    with Flight(load_mission("first-strike"), 1, None) as flight:
        fly_headless(flight, 3600, InputTable({(0, 0): 1, (120, 0): 2}))
    assert flight.over
    assert flight.scene().outcome == "lost"


def test_the_long_range_missiles_see_through_the_radar_and_are_blind_without_it(tmp_path):
    def shooters(radar):
        text = mission_path("blind-the-ridge").read_text().replace('on = "Resolute"', "x = 4400")
        text = text.replace("lives = 2", 'lives = "unlimited"\ny = 420')
        (path := tmp_path / "ridge.toml").write_text(text.replace('"search_radar"', radar))
        game, found = started(path, 1), set()
        for _ in range(2400):
            game.step([0])
            found |= {it.owner for it in game.world.active if it.model.name == "sam_long"}
        return len(found)

    assert (shooters('"search_radar"'), shooters('"house"')) == (2, 0)


@pytest.mark.parametrize("mission", ["carrier-lesson", "first-strike"])
def test_the_flight_home_is_straight_in(mission):
    assert flown(load_mission(mission), 1).homeward_s < 40


def test_the_weapons_lesson_takes_missiles_flares_and_a_rearming():
    flight = fly("weapons-lesson", 600)
    models = flight.setup.catalogue.models
    rows = flight.history.events(0, flight.tick, Kind.SHOT, Kind.DECOY, Kind.TRAP)
    story = [(it.kind.value, models[it.model].name) for it in flight.history.unpack(rows)]
    beats = [("shot", "needle"), ("decoy", "sam_short"), ("trap", "kestrel")]
    assert [beat for beat in dict.fromkeys(story) if beat in beats] == beats
    assert ("shot", "needle") in story[story.index(beats[-1]) :]


def test_a_mission_saved_in_the_editor_is_known_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "data_folder", lambda: tmp_path)
    folders.missions_folder().mkdir()
    for name in ("my-raid", "battle"):
        (folders.missions_folder() / f"{name}.toml").write_text(
            'seat = { model = "kestrel", x = 9 }'
        )
    assert load_mission("My Raid").name == "my-raid"
    assert load_mission("battle").title == "Battle"
    with pytest.raises(ReplayError, match="did you mean 'my-raid'"):
        load_mission("my-riad")


def test_battle_keeps_up_its_load():
    game, counts = started("battle", 1), []
    for tick in range(3 * 3600):
        game.step([0])
        if tick % 30 == 0:
            shots = sum(isinstance(it.model, Weapon) and not it.gone for it in game.world.active)
            counts.append((len(game.world.combatants), shots, game.world.inactive.count))
    assert all(np.mean(counts, axis=0) >= (40, 60, 300))
    assert game.scene().outcome is None


def test_a_seed_gives_one_map_and_another_seed_another():
    assert np.array_equal(heights("free-flight", 1), heights("free-flight", 1))
    assert not np.array_equal(heights("free-flight", 1), heights("free-flight", 2))


@pytest.mark.parametrize("seed", range(4))
def test_generated_ground_has_sea_beaches_a_range_and_a_level_runway(seed):
    ground = heights("free-flight", seed)
    assert ground[:1400].max() < -20
    assert 0 < ground[1610:1640].min() <= ground[1610:1640].max() < 6
    assert ground[5600:].max() > 180
    assert np.ptp(ground[(10100 - 270) // 2 : (10100 + 270) // 2]) == 0


def test_every_fault_in_a_file_is_reported_with_its_line(tmp_path):
    path = tmp_path / "raid.toml"
    path.write_text(FAULTY)
    with pytest.raises(FaultyFileError) as refusal:
        load_mission(path)
    assert [message.removeprefix(f"{path}:") for message in refusal.value.messages] == [
        "4: script: unknown word 'wim'; did you mean 'win'?",
        "9: terrain.climate: unknown name 'artic'; did you mean 'arctic'?",
        "14: seat.livs: unknown key 'livs'; did you mean 'lives'?",
        "19: thing.x: 9000 is off the map, which runs from 0 to 6000",
        "22: thing.model: unknown name 'ligth_flak'; did you mean 'light_flak'?",
    ]


def test_a_mission_can_change_the_catalogue_without_touching_the_next(tmp_path):
    path = tmp_path / "tough.toml"
    path.write_text(
        '[[seat]]\nmodel = "kestrel"\nx = 9\n[catalogue.airplane.kestrel]\nhealth = 999'
    )
    assert load_mission(path).outline.seats[0].model.health == 999
    assert load_mission("free-flight").outline.seats[0].model.health < 999


def test_an_unknown_mission_suggests_the_nearest():
    with pytest.raises(ReplayError, match="did you mean 'first-strike'"):
        load_mission("frist-strike")


@pytest.mark.parametrize("slip", ['x = "500"', "", "x = nan"])
def test_one_slip_gets_one_message(tmp_path, slip):
    path = tmp_path / "raid.toml"
    path.write_text(f'[[seat]]\nmodel = "kestrel"\n{slip}\n')
    with pytest.raises(FaultyFileError) as refusal:
        load_mission(path)
    assert len(refusal.value.messages) == 1
