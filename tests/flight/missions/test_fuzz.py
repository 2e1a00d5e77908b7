"""Seeded fuzzing of missions, and of the setups and edits in a stranger's recording.

Whatever comes in is refused with a ReplayError, or else it plays. A22_FUZZ_ROUNDS runs longer.
"""

import copy
import json
import math
import os
import random
import re
from pathlib import Path

import pytest

import flight
from flight import edits
from flight.files.tomlfile import parse_toml
from flight.game import Angels22
from flight.missions.mission import mission_from
from replay import ReplayError
from sim.commands import COMMAND_MASK
from sim.limits import MAX_INACTIVE
from sim.rulesets import RULESETS
from sim.setup.catalogue import read_catalogue
from sim.setup.table import Table
from sim.units import RULESET
from tests.support.worlds import catalogue_data, setup_data

ROUNDS = int(os.environ.get("A22_FUZZ_ROUNDS", 60))
MISSIONS = sorted((Path(flight.__file__).parent / "data/missions").glob("*.toml"))

ABSURD = [
    *(0, -1, 1, 2**31, 2**63, -(2**64), 10**400, 0.5, -0.0, 5e-324, 1e308, 199_999),
    *(math.nan, math.inf, -math.inf, True, None, "", "player", "\x1b[2J", "\ud800", "x" * 5000),
    *([], {}, [[]], [None], [math.nan], ["none"] * 9, {"": {}}),
]
ABSURD_TOML = [
    *("0", "-1", "0.5", "1e-320", "1e308", "199999", "nan", "-inf", "9" * 30, "0x" + "f" * 4000),
    *("true", '""', '"player"', '"\\u001b"', "[]", "{}", "[[]]", "[{}]", "1979-05-27", "07:32:00"),
    *("[" * 300 + "]" * 300, "(" * 50, "not " * 50, '"""', "\n", "#", "=", "\\"),
]


def play(game, rng, ticks):
    """Plays at random. Every number stays finite, and the state can be saved and shown."""
    for tick in range(ticks):
        if tick % 20 == 0:
            held = [rng.getrandbits(32) & COMMAND_MASK for _ in game.world.seats]
        game.step(held)
    digests = game.digests()
    game.restore(game.save())
    assert game.digests() == digests
    assert all(math.isfinite(thing.x + thing.y) for thing in game.scene().things)


def started(data):
    game = Angels22()
    game.start(json.dumps(data).encode(), 1, 1, RULESET)
    return game


def spoiled(data, rng):
    """A copy with one value, at any depth, replaced by an absurd one or taken away."""
    data = copy.copy(data)
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and rng.random() < 0.9:
        data[key] = spoiled(data[key], rng)
    elif rng.random() < 0.1:
        del data[key]
    else:
        data[key] = rng.choice(ABSURD)
    return data


def one_of_everything(rng):
    catalogue = read_catalogue(Table(catalogue_data(), (), []), RULESETS[RULESET])
    names = [model.name for model in catalogue.models if model.name not in catalogue.weapons]
    return [
        {"model": name, "x": rng.uniform(0, 2400), "side": rng.choice(["red", "blue"])}
        for name in names
    ]


def crowded_setup(rng):
    return setup_data(
        *one_of_everything(rng),
        ground=lambda x: 40 * math.sin(x / 300),
        length_m=2400,
        seat={"model": "kestrel", "x": 900, "y": 300, "lives": "unlimited"},
        weather={"storm": 1, "wind_mps": 10},
        scatter={"oak": [300, 10, 10]},
        objective=[{"name": "live", "text": "Stay alive."}],
        script="when player destroyed: objective live failed",
    )


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda path: path.stem)
def test_a_mangled_mission_is_refused_with_a_line_or_flies(mission):
    words = re.findall(r'"[^"\n]+"|[\w.-]+|\s+|.', mission.read_text("utf-8"))
    places = [at for at, word in enumerate(words) if not word.isspace()]
    for seed in range(ROUNDS // 3):
        rng, mangled = random.Random(seed), words.copy()
        for at in rng.sample(places, rng.choice([1, 1, 3])):
            mangled[at] = rng.choice([*ABSURD_TOML, *rng.sample(words, 20)])
        try:
            checked = mission_from(parse_toml("".join(mangled), Path("m.toml")))
        except ReplayError as error:
            assert re.fullmatch(r"m\.toml:\d+: .+", str(error)), seed
        else:
            play(started(json.loads(checked.setup(seed))), rng, 30)


def test_a_spoiled_setup_is_refused_or_flies():
    sound, refused = crowded_setup(random.Random(0)), 0
    for seed in range(ROUNDS * 3):
        rng = random.Random(seed)
        try:
            game = started(spoiled(sound, rng))
        except ReplayError:
            refused += 1
        else:
            play(game, rng, 30)
    assert 0 < refused < ROUNDS * 3


def test_a_spoiled_edit_is_refused_with_nothing_changed_or_applies():
    rng = random.Random(0)
    game, things = started(crowded_setup(rng)), one_of_everything(rng)
    for _ in range(ROUNDS * 10):
        thing, x, y = rng.randint(1, 150), rng.uniform(-500, 3000), rng.uniform(-150, 900)
        sound = [
            edits.add(rng.choice(things) | {"y": y, "route": [x], "count": 1, "orders": "patrol"}),
            edits.chunks(x, y, 10, 10, 3),
            edits.ground(rng.randrange(500), [-150, 600, 0.1]),
            edits.move(thing, x, y),
            edits.remove(thing),
            edits.weather("wind_mps", 30),
        ]
        edit, before = json.loads(rng.choice(sound)), game.digests()
        try:
            game.apply(json.dumps(spoiled(edit, rng) if rng.random() < 0.7 else edit).encode())
        except ReplayError:
            assert game.digests() == before
        play(game, rng, 2)


def test_thousands_of_faulty_names_and_a_line_of_quotes_are_refused():
    things = [{"model": "kestrel", "name": f"jet {n}", "on": f"deck {n}"} for n in range(21_000)]
    for setup in (setup_data(*things), setup_data(script="“" * 60_000)):
        with pytest.raises(ReplayError, match=r"unknown airfield|never closed"):
            started(setup)


def test_a_script_stops_spawning_once_the_world_is_full():
    wood = [{"model": "oak", "group": "wood", "x": 9, "count": 200, "spacing_m": 9}] * 99
    game = started(setup_data(*wood, script="every 0:\n" + "spawn wood\n" * 20))
    play(game, random.Random(0), 20)
    assert game.world.inactive.count == MAX_INACTIVE
    assert game.world.last_id < 2 * MAX_INACTIVE


def test_a_catalogue_with_its_numbers_at_their_limits_flies():
    ranges = allowed_ranges()
    for seed in range(ROUNDS // 6):
        rng, catalogue = random.Random(seed), copy.deepcopy(catalogue_data())
        for (type, name, key), ends in rng.sample(ranges, len(ranges) // rng.choice([2, 5, 20])):
            catalogue[type][name][key] = rng.choice(ends)
        play(started(crowded_setup(rng) | {"catalogue": catalogue}), rng, 240)


def allowed_ranges():
    """The least and the most for each number of the catalogue, as the rules' refusals give them."""
    ranges = {}
    for type, models in catalogue_data().items():
        for name, keys in models.items():
            faults = []
            numbers = [key for key, value in keys.items() if isinstance(value, int | float)]
            read_catalogue(
                Table({type: {name: dict.fromkeys(numbers, math.nan)}}, (), faults),
                RULESETS[RULESET],
            )
            for fault in faults:
                if ends := re.search(r"from (\S+) to (\S+),", fault.message):
                    ranges[fault.place] = float(ends[1]), float(ends[2])
    assert len(ranges) > 300
    return list(ranges.items())
