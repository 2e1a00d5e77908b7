import csv
import json
import re
from math import degrees
from zipfile import ZipFile

import pytest
from pyacmi import Acmi

from flight import edits
from flight.missions.mission import load_mission
from flight.reports.acmi import METRES_PER_DEGREE
from flight.session.live import Flight
from sim.events import Kind
from tests.support.command import a22
from tests.support.flights import playback_of, record

NAMES = ["Smith, J.", "two\nlines", "=1+1", "a|b\\"]
MISSION = """
title = "Names, odd"
briefing = "One line,\\nand another."
[[seat]]
model = "kestrel"
x = 2000
y = 700
""" + "".join(
    f'[[thing]]\nmodel = "barrage_balloon"\nx = {5000 + 100 * place}\nname = {json.dumps(name)}\n'
    for place, name in enumerate(NAMES)
)


def export(recording, suffix, *options):
    out = recording.with_suffix(suffix)
    assert a22("export", recording, "-o", out, *options).code == 0
    return out


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def odd_names(tmp_path):
    (tmp_path / "odd.toml").write_text(MISSION)
    return record(tmp_path / "odd.a22", str(tmp_path / "odd.toml"), 1)


def test_pyacmi_finds_every_combatant_where_it_was(battle):
    acmi = Acmi()
    acmi.load_acmi(str(export(battle, ".acmi", "--from", 14, "--to", 16, "--fps", 2)))
    things = playback_of(battle).moment(15 * 60).scene.things
    combatants = [thing for thing in things if thing.model.domain and not thing.gone]
    assert len(combatants) > 20
    for thing in combatants:
        found = acmi.objects[f"{thing.id:x}"]
        assert found.name == thing.model.title
        place = found.longitude(15) * METRES_PER_DEGREE, found.altitude(15)
        assert place == pytest.approx((thing.x, thing.y), abs=0.01)
    ended = {f"{thing.id:x}" for thing in things} - {
        key for key, found in acmi.objects.items() if found.removed_at is None
    }
    assert any(acmi.objects[key].removed_at > 15 for key in ended & acmi.objects.keys())


def test_an_acmi_that_is_named_as_zipped_is_zipped(odd_names):
    with ZipFile(export(odd_names, ".ZIP.acmi")) as archive:
        assert archive.read("flight.txt.acmi") == export(odd_names, ".txt.acmi").read_bytes()


def test_acmi_tells_of_each_kill_and_removes_only_what_it_wrote(battle):
    lines = export(battle, ".acmi", "--fps", 2).read_text("utf-8").splitlines()
    assert lines[:2] == ["FileType=text/acmi/tacview", "FileVersion=2.2"]
    alive, destroyed = set(), set()
    for line in lines:
        if line.startswith("-"):
            alive.remove(line[1:])
        elif line.startswith("0,Event=Destroyed|"):
            destroyed.add(int(line.split("|")[1], 16))
        elif ",T=" in line:
            alive.add(line.split(",")[0])
    playback = playback_of(battle)
    playback.index_to(playback.ticks)
    assert destroyed == set(playback.history.events(0, playback.ticks, Kind.KILL)["thing"]) != set()


def test_telemetry_follows_one_thing_to_the_last_instant(battle):
    jet = playback_of(battle).moment(120).scene.jet(0)
    rows = rows_of(export(battle, ".csv", "--to", 2, "--follow", jet.id))
    assert [int(row["tick"]) for row in rows] == [*range(0, 121, 6)]
    last = [float(rows[-1][column]) for column in ("x_m", "y_m", "vx_mps", "angle_deg", "seat")]
    assert last == pytest.approx([jet.x, jet.y, jet.vx, degrees(jet.angle), 0], abs=0.01)


def test_names_stay_text_in_a_table(odd_names):
    names = {row["name"] for row in rows_of(export(odd_names, ".csv"))}
    assert names >= {"Smith, J.", "two\nlines", "'=1+1", "a|b\\"}


def test_names_stay_text_in_acmi(odd_names):
    text = export(odd_names, ".acmi").read_text("utf-8")
    escaped = ["Smith\\, J.", "two\\\nlines", "=1+1", "a\N{BROKEN BAR}b\N{SET MINUS}"]
    assert all(f",Pilot={name}," in text for name in escaped)
    assert "\n0,Briefing=One line\\,\\\nand another.\n" in text


def test_acmi_has_no_control_codes_and_gives_specific_types(tmp_path):
    (mission := tmp_path / "codes.toml").write_text(
        r"""title = "a\u0000b\u001Bc\u007F"
        seat = { model = "kestrel", x = 300, y = 700 }
        terrain = { length_m = 2000, heights_m = [20] }
        thing = [{ model = "light_tank", x = 500 }, { model = "supply_truck", x = 700 }]"""
    )
    text = export(record(tmp_path / "a.a22", str(mission), 0.1), ".acmi").read_text("utf-8")
    assert "\n0,Title=a b c \n" in text
    assert "Type=Ground+Heavy+Armor+Vehicle+Tank," in text and "Type=Ground+Vehicle," in text


def test_acmi_says_left_area_of_what_goes_unharmed_and_of_nothing_else(odd_names, battle):
    def left(recording, *options):
        text = export(recording, ".acmi", *options).read_text("utf-8")
        return re.findall(r"\n0,Event=LeftArea\|(\w+)\|\n-\1\n", text)

    path = odd_names.with_name("edited.a22")
    with Flight(load_mission(odd_names.with_suffix(".toml")), 1, path) as flight:
        balloon = next(it.id for it in flight.scene().things if it.name == NAMES[0])
        flight.step([0], [edits.remove(balloon)])
        flight.step([0])
    assert left(path) == [f"{balloon:x}"]
    playback = playback_of(battle)
    playback.index_to(playback.ticks)
    killed = {f"{it:x}" for it in playback.history.events(0, playback.ticks, Kind.KILL)["thing"]}
    assert not killed.intersection(left(battle, "--fps", 0.2))
