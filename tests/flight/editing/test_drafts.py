from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flight.editing import entities, ground
from flight.editing.areas import areas_in, with_area, with_new_area
from flight.editing.draft import Role, draft_from
from flight.editing.ground import Brush
from flight.editing.live_edits import LiveEdits
from flight.editing.mission_writer import mission_text
from flight.editing.preview import Preview
from flight.files.tomlfile import parse_toml
from flight.missions.mission import builtin_missions, mission_path
from flight.session.live import Flight
from flight.undo import UndoStack
from replay import ReplayError
from sim.setup.models import CLIMATES, Weapon
from tests.support.command import a22

TABLES = """\
# Made on a wet Sunday.
Title = "Raid"  # A working title.
script = '''
area bay from 100 to 300  # The way in.
when convoy destroyed: win "Done."
'''

[terrain]
length_m = 1400
land = [{ from = 400, to = 1300, height_m = 60 }]  # One island.

[[seat]]
model = "kestrel"
x = 100
y = 250

# The target.
[[thing]]
model = "Supply Truck"
group = "convoy"
x = 700  # By the shore.
count = 2

# Its guard.
[[thing]]
model = "light_flak"
x = 900
"""
INLINE = """\
seat = { model = "kestrel", x = 100, y = 250 }  # Alone.
terrain = { length_m = 1400, heights_m = [-30, 20, 40] }
weather.hour = 8
thing = [
    { model = "supply_truck", group = "convoy", x = 700 },  # The target.
    { model = "light_flak", x = 900 },
]
"""
PROPERTY = settings(
    max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
MODELS = [m for m in builtin_missions()[0].outline.catalogue.models if not isinstance(m, Weapon)]


def opened(text):
    return draft_from(parse_toml(text, Path("raid.toml")))


def some(draft, rng):
    tables = [*draft.keys(Role.SEAT), *draft.keys(Role.THING)]
    return {rng.choice(tables), rng.choice(list(draft.entities))}


def place(draft, rng, text):
    at = rng.uniform(-50, 1500), rng.uniform(0, 400)
    entity = entities.new_entity(draft, rng.choice(MODELS), at, "red", rng.random() < 0.7)
    return entities.added(draft, [entity])


def move(draft, rng, text):
    shown = dict.fromkeys(some(draft, rng), (500.0, 50.0))
    return entities.moved(draft, shown, (rng.uniform(-99, 99), 30), rng.random() < 0.7)


MAP_CHANGES = (
    place,
    move,
    lambda draft, rng, text: entities.removed(draft, some(draft, rng)),
    lambda draft, rng, text: entities.pasted(
        draft, [draft.entities[k] for k in some(draft, rng)], 40
    ),
    lambda draft, rng, text: ground.brushed(draft, rng.choice(list(Brush)), 800, 150, 0.2, 9),
    lambda draft, rng, text: ground.scattered(draft, MODELS[-3:], 900, 200, 5, rng),
    lambda draft, rng, text: ground.cleared(draft, 600, 900),
    lambda draft, rng, text: ground.with_sea_raised(draft, rng.randint(-20, 20)),
    lambda draft, rng, text: draft.with_setting("weather", "fog", value=rng.random()),
)
CHANGES = (
    *MAP_CHANGES,
    lambda draft, rng, text: entities.with_fields(draft, some(draft, rng), name=text[:20] or None),
    lambda draft, rng, text: ground.generated(draft, rng.randrange(99)),
    lambda draft, rng, text: ground.from_picture(draft, np.array([0.0, 90.0, 20.0]), print),
    lambda draft, rng, text: ground.with_length(draft, draft.length_m + 200),
    lambda draft, rng, text: ground.with_climate(draft, rng.choice(CLIMATES)),
    lambda draft, rng, text: draft.with_setting("briefing", value=f"{text}\n{text}"),
    lambda draft, rng, text: draft.with_setting("script", value=text),
    lambda draft, rng, text: draft.with_setting("debriefing", "won", value=text or None),
    lambda draft, rng, text: draft.with_setting("objective", value=[{"name": "a", "text": text}]),
)
TEXTS = st.text(st.sampled_from("\"'\\#\n\r\t\0 aé=\xa0😀"), max_size=12)


def series(changes):
    steps = st.tuples(st.sampled_from(changes), st.integers(0, 999).map(Random), TEXTS)
    return st.lists(steps, min_size=2, max_size=8)


def picture(scene):
    things = [*scene.things, *scene.inactive(-1e6, 1e6)]
    heights = [scene.terrain.point(at) for at in range(scene.terrain.points)]
    poses = ((it.model.name, it.side, it.x, it.y, it.angle * bool(it.domain)) for it in things)
    return sorted(poses), heights


@PROPERTY
@given(series(CHANGES))
def test_any_series_of_changes_all_undone_restores_the_mission(steps):
    undo_stack = UndoStack(opened(TABLES))
    preview = Preview(undo_stack.current)
    first = picture(preview.scene())
    for change, rng, text in steps:
        undo_stack.change(change(undo_stack.current, rng, text), "change")
        undo_stack.settle()
        preview.show(undo_stack.current)
        preview.scene()
    last = undo_stack.current.data()
    assert picture(preview.scene()) == picture(Preview(undo_stack.current).scene())
    while undo_stack.undo():
        preview.show(undo_stack.current)
    assert mission_text(TABLES, undo_stack.current.data()) == TABLES
    assert picture(preview.scene()) == first
    while undo_stack.redo():
        pass
    assert undo_stack.current.data() == last


LINKED = """\
terrain = { length_m = 3000, land = [{ from = 900, to = 2900, height_m = 60 }] }
seat = { model = "kestrel", on = "ship" }
thing = [
    { model = "supercarrier", name = "ship", side = "blue", x = 400 },
    { model = "truss_bridge", x = 1500, y = 90 },
    { model = "supply_truck", x = 1530 },
    { model = "diesel_train", x = 2255 },
    { model = "light_flak", x = 2040 },
    { model = "light_flak", x = 2700 },
    { model = "supply_truck", x = 2800 },
]
"""


def moving(key, x):
    return lambda draft: entities.with_fields(draft, [key], x=x)


@pytest.mark.parametrize(
    "change",
    [
        moving(1, 600),
        moving(2, 1200),
        moving(3, 1490),
        moving(5, 1950),
        lambda draft: entities.removed(draft, [2]),
        lambda draft: ground.brushed(draft, Brush.RAISE, 2340, 30, 0.5),
    ],
    ids=["carrier", "bridge", "onto the bridge", "pad", "no bridge", "ground under wagons"],
)
def test_a_change_moves_what_stands_on_it_and_leaves_far_things_alone(change):
    draft = opened(LINKED)
    draft = draft.with_heights(draft.heights)  # Rounding them moves all of the ground a little.
    preview = Preview(draft)
    far_truck = preview.scene().things[-1]
    preview.show(draft := change(draft))
    with Flight(draft.mission(Path("a")), 1, None) as flight:
        assert picture(preview.scene()) == picture(flight.scene())
    assert preview.scene().things[-1] is far_truck


@PROPERTY
@given(st.sampled_from([TABLES, INLINE]), series(CHANGES))
def test_saving_then_loading_changes_nothing_and_loses_no_comment(old_text, steps):
    draft = opened(old_text)
    for change, rng, text in steps:
        draft = change(draft, rng, text)
    text = mission_text(old_text, draft.data())
    loaded = opened(text)
    assert loaded.data() == draft.data()
    assert picture(Preview(loaded).scene()) == picture(Preview(draft).scene())
    assert mission_text(text, loaded.data()) == text
    for line in old_text.splitlines():
        if "#" in line and "area" not in line:
            assert line[line.index("#") :] in text


@settings(PROPERTY, max_examples=15)
@given(series(MAP_CHANGES))
def test_tweaks_and_their_undoing_show_in_flight_and_replay_exactly(tmp_path_factory, steps):
    def still(scene):
        things, heights = picture(scene)
        return [(name, x) for name, _, x, *_ in things if name != "kestrel"], heights

    path = tmp_path_factory.mktemp("flight") / "a.a22"
    undo_stack = UndoStack(opened(INLINE))
    with Flight(undo_stack.current.mission(path), 1, path) as flight:
        tweaks = LiveEdits(flight, preview := Preview(undo_stack.current), pytest.fail)
        first = still(tweaks.scene())
        for change, rng, text in steps:
            undo_stack.change(change(undo_stack.current, rng, text), "change")
            undo_stack.settle()
            tweaks.follow(undo_stack.current)
        assert still(tweaks.scene())[1] == still(preview.scene())[1]
        if flight.tick == 0:
            assert still(tweaks.scene()) == still(preview.scene())
        while undo_stack.undo():
            tweaks.follow(undo_stack.current)
        tweaks.step(0)
        assert still(flight.scene()) == first
    assert a22("verify", path).code == 0


def test_a_thing_removed_during_a_pause_is_gone_at_once():
    draft = opened(INLINE)
    with Flight(draft.mission(Path("a")), 1, None) as flight:
        tweaks = LiveEdits(flight, Preview(draft), pytest.fail)
        tweaks.follow(entities.removed(draft, draft.keys(Role.THING)))
        assert [each.model.name for each in tweaks.scene().things] == ["kestrel"]


def test_more_tweaks_than_a_tick_takes_are_spread_over_several(tmp_path):
    draft = opened(INLINE)
    with Flight(draft.mission(tmp_path), 1, tmp_path / "a.a22") as flight:
        tweaks = LiveEdits(flight, Preview(draft), pytest.fail)
        oaks = [entities.new_entity(draft, MODELS[-1], (x, 0), None, True) for x in range(700)]
        before = len(flight.scene().inactive(0, 1400))
        tweaks.follow(entities.added(draft, oaks))
        tweaks.step(0)
        assert len(flight.scene().inactive(0, 1400)) == before + 700
        tweaks.follow(draft)
        tweaks.step(0)
        assert len(flight.scene().inactive(0, 1400)) == before
        assert not flight.recorder.warnings
    assert a22("verify", tmp_path / "a.a22").code == 0


def test_every_built_in_mission_opens_without_a_fault_and_saves_as_it_was():
    for mission in builtin_missions():
        text = mission_path(mission.name).read_text(encoding="utf-8")
        draft = opened(text)
        assert Preview(draft).faults() == []
        assert mission_text(text, draft.data()) == text
        assert draft.mission(Path(mission.name)).setup(1)[:99] == mission.setup(1)[:99]


def test_the_preview_shows_what_a_flight_starts_from():
    draft = ground.brushed(opened(TABLES), Brush.RAISE, 800, 200, 0.3)
    with Flight(draft.mission(Path("a")), 77, None) as flight:
        assert picture(flight.scene()) == picture(Preview(draft).scene())


def test_a_comment_stays_with_its_line_when_things_come_and_go():
    draft = opened(TABLES)
    truck, _ = draft.keys(Role.THING)
    text = mission_text(TABLES, entities.with_fields(draft, [truck], x=750).data())
    assert "x = 750  # By the shore." in text
    text = mission_text(TABLES, entities.removed(draft, [truck]).data())
    assert '# Its guard.\n[[thing]]\nmodel = "light_flak"' in text
    assert 'Title = "Raid"  # A working title.' in text


def test_brushes_change_only_the_ground_under_them():
    draft = opened(INLINE).with_heights(np.tile([10.0, 30.0], 351)[:701])
    dabbed = {brush: ground.brushed(draft, brush, 700, 100, 0.1, 55).heights for brush in Brush}
    for heights in dabbed.values():
        assert (np.delete(heights - draft.heights, range(300, 401)) == 0).all()
    assert [dabbed[brush][350] for brush in Brush] == pytest.approx([20, 0, 20, 55], abs=0.1)


def test_faults_that_the_editor_can_mend_open_and_are_placed():
    draft = opened(TABLES.replace('group = "convoy"', 'orders = "guard nobody"'))
    faults = Preview(draft).faults()
    assert [(fault.entity, fault.line) for fault in faults] == [(1, 0), (None, 2)]
    with pytest.raises(ReplayError, match=r"raid.toml:\d+: .*light_flak"):
        opened(TABLES.replace("light_flak", "ligth_flak"))


def test_a_row_that_runs_off_the_map_is_a_fault_and_still_opens():
    draft = opened(TABLES)
    text = mission_text(TABLES, entities.with_fields(draft, [1], x=1400).data())
    assert [fault.entity for fault in Preview(opened(text)).faults()] == [1]


def test_a_jet_follows_its_carrier_to_a_new_name_and_flies_once_it_is_gone():
    draft = opened("""seat = { model = "kestrel", on = "Home" }
        thing = { model = "fleet_carrier", name = "home", x = 700 }""")
    assert entities.renamed(draft, 1, "Ark").entities[0].fields["on"] == "Ark"
    for changed in (entities.removed(draft, [1]), entities.renamed(draft, 1, "")):
        assert changed.entities[0].fields == {"model": "kestrel", "x": 700}
        assert Preview(changed).faults() == []


def test_new_tables_stand_one_line_apart():
    text = 'seat = { model = "kestrel", x = 9 }\n'
    things = [{"model": "light_tank", "x": x} for x in (1, 2, 3)]
    assert "\n\n\n" not in mission_text(text, opened(text).data() | {"thing": things})


def test_limits_hold_and_the_last_seat_stays():
    draft = opened(TABLES)
    assert list(entities.removed(draft, draft.entities).entities) == [0]
    with pytest.raises(ReplayError, match="8 seats"):
        entities.pasted(draft, [draft.entities[0]] * 8, 10)
    with pytest.raises(ReplayError, match="900 m"):
        ground.with_length(draft, 800)


def test_an_area_is_rewritten_in_place():
    script = '# Top.\n  Area "Red Bay" from 9 to 3 below 50  # Here.\narea broken from\n'
    (area,) = areas_in(script)
    assert (area.name, area.left, area.right, area.top) == ("Red Bay", 3, 9, 50)
    assert with_area(script, area) == script.replace("9 to 3", "3 to 9")
    assert with_new_area(script, 1, 2)[0].split("\n")[2] == "area zone1 from 1 to 2"


def test_woods_that_reach_the_east_end_are_saved_on_the_map():
    places = set()
    for seed in range(30):
        text = INLINE.replace("[-30, 20, 40]", f"[20], trees_per_km = 400, seed = {seed}")
        draft = opened(mission_text(text, opened(text).pin().data()))
        places |= {draft.entities[key].fields["x"] for key in draft.keys(Role.SCENERY)}
    assert max(places) == 1400


@pytest.mark.parametrize("woods", ["", ", seed = 1, trees_per_km = 0"])
def test_a_tree_at_the_end_of_a_map_of_odd_length_opens_again(woods):
    text = INLINE.replace("1400", f"1403{woods}")
    draft = opened(text)
    assert mission_text(text, draft.data()) == text
    draft = entities.added(draft, [entities.new_entity(draft, MODELS[-1], (9999, 0), None, True)])
    assert opened(mission_text(text, draft.data())).data() == draft.data()
