import pytest

from flight.game import Angels22
from flight.missions.mission import load_mission
from sim import commands
from sim.units import NEVER
from viewer.hud import cues
from viewer.hud.context import goals_of

RANGE = """
terrain = { length_m = 9000, land = [] }
objective = { name = "go", text = "Go", mark = "goal" }
"""
FREIGHTER = 'thing = { model = "freighter", name = "goal", x = 4000 }'
CARRIER = 'thing = { model = "fleet_carrier", side = "blue", name = "goal", x = 4000 }'


def started(folder, seat, goal=FREIGHTER):
    (path := folder / "range.toml").write_text(f"{RANGE}seat = {{ {seat} }}\n{goal}")
    game = Angels22()
    game.start(load_mission(path).setup(1), 1, 1, game.ruleset)
    return game


def fly(game, command, ticks):
    for _ in range(ticks):
        game.step([command])
    return game.scene().jet(0)


@pytest.mark.parametrize("model", ["kestrel", "shrike", "buffalo"])
@pytest.mark.parametrize("push_ticks", [20, 55])
def test_a_pilot_who_obeys_pull_up_after_half_a_second_lives(tmp_path, model, push_ticks):
    game = started(tmp_path, f'model = "{model}", x = 600, y = 600')
    jet, terrain = fly(game, commands.DOWN, push_ticks), game.scene().terrain
    while not cues.must_pull_up(jet, jet.airplane, terrain):
        jet = fly(game, 0, 2)
    assert jet.y < 300 and cues.way_up(jet) == "up"
    fly(game, 0, 30)
    warned = game.save()
    assert fly(game, commands.UP, 130).wrecked_tick == NEVER
    game.restore(warned)
    fly(game, 0, 240)
    assert game.world.seats[0].deaths == 1


def test_level_flight_just_over_the_sea_is_not_warned(tmp_path):
    game = started(tmp_path, 'model = "kestrel", x = 600, y = 15')
    jet = fly(game, 0, 30)
    assert not cues.must_pull_up(jet, jet.airplane, game.scene().terrain)


def test_upside_down_the_way_up_is_a_push(tmp_path):
    game = started(tmp_path, 'model = "kestrel", x = 600, y = 300')
    while (jet := fly(game, commands.UP, 1)).vx > 0 or jet.vy > 0:
        pass
    assert cues.way_up(jet) == "down"


@pytest.mark.parametrize(
    ("goal", "x", "facing", "told"),
    [
        (FREIGHTER, 2000, "east", False),
        (FREIGHTER, 4500, "east", False),
        (FREIGHTER, 5200, "east", True),
        (FREIGHTER, 5200, "west", False),
        ("", 8700, "east", True),
        ("", 8700, "west", False),
        (CARRIER, 3000, "west", False),  # It is still on its way round to the first gate.
        (CARRIER, 2650, "west", True),
        (CARRIER, 2650, "east", False),
        (CARRIER, 4450, "east", True),
    ],
)
def test_turn_back_shows_only_when_flying_the_wrong_way(tmp_path, goal, x, facing, told):
    seat = f'model = "kestrel", x = {x}, y = 200, facing = "{facing}"'
    game = started(tmp_path, seat + ("" if goal else ', name = "goal"'), goal)
    fly(game, 0, 20)
    scene = game.scene()
    assert (
        cues.must_turn_back(scene, scene.jet(0), goals_of(scene), scene.seats[0].approach) == told
    )
