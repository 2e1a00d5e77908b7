"""record, inputs, events, missions and check."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import a22
from tests.support.xvfb import PATIENCE_S, wait_for

CHECKOUT = Path(__file__).parents[2]


def digest(path):
    (verdict,) = a22("verify", path, "--json").objects
    assert verdict["status"] == "ok"
    return verdict["digest"]


@pytest.fixture(scope="module")
def flown(tmp_path_factory):
    path = tmp_path_factory.mktemp("flown") / "flown.a22"
    assert a22("record", "first-strike", "--seed", 3, "-o", path).code == 0
    return path


def test_the_autopilot_flies_until_the_mission_ends(flown):
    (info,) = a22("info", flown, "--json").objects
    assert (info["mission"], info["seed"], info["outcome"]) == ("first-strike", 3, "won")
    assert info["ticks"] < 600 * 60


def test_a_recordings_inputs_fly_the_same_flight_again(flown, tmp_path):
    table = tmp_path / "inputs.csv"
    table.write_text(a22("inputs", flown).out)
    for seed, same in ((3, True), (4, False)):
        again = tmp_path / f"{seed}.a22"
        a22("record", "first-strike", "--seed", seed, "--inputs", table, "-o", again)
        assert (digest(again) == digest(flown)) == same


def test_a_table_holds_each_row_until_that_seats_next(tmp_path):
    table, path = tmp_path / "two.csv", tmp_path / "two.a22"
    rows = "tick,seat,buttons\n0,0,\n0,1,gun\n10,0,up faster\n30,0,\n50,1,pylon2=3\n"
    table.write_text(rows)
    assert a22("record", "free-flight", "--inputs", table, "--seconds", 1.5, "-o", path).code == 0
    assert a22("inputs", path).out == rows
    assert a22("info", path, "--json").objects[0]["ticks"] == 90


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_flight_ends_on_a_whole_tick_with_its_file_finished(tmp_path, stop):
    path = tmp_path / "a.a22"
    line = [sys.executable, "-P", "-m", "a22", "record", "battle", "--seconds", "9000", "-o", path]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)
    ) as process:
        try:
            wait_for(path.exists, "the recording to begin")
            process.send_signal(stop)
            assert process.wait(PATIENCE_S) == 130
        finally:
            process.kill()
        assert b"undecided after" in process.stdout.read()
    assert digest(path) == a22("info", path, "--json").objects[0]["digest"]


def test_events_tell_the_story_in_order(flown):
    events = a22("events", flown, "--json").objects
    assert [event["tick"] for event in events] == sorted(event["tick"] for event in events)
    assert {"launch", "crater", "kill", "trap"} <= {event["kind"] for event in events}
    (line,) = a22("events", flown, "--kind", "trap").out.splitlines()
    assert "blue kestrel" in line


def test_a_kill_with_no_weapon_is_by_its_killer(flown):
    bursts = [it for it in a22("events", flown, "--kind", "kill").out.splitlines() if "burst" in it]
    assert bursts
    assert all(" by #" in line for line in bursts)


def test_a_rule_nudged_on_purpose_makes_verify_say_diverged(tmp_path):
    shutil.copytree(CHECKOUT / "sim", tmp_path / "sim")
    assert a22("record", "free-flight", "--seconds", 2, "-o", tmp_path / "a.a22").code == 0
    command = [sys.executable, "-m", "a22", "verify", "a.a22", "--json"]
    results = []
    for nudge in ("0.0", "1e-7"):
        with (tmp_path / "sim/things/aerodynamics.py").open("a") as rules:
            rules.write(f"GRAVITY_MPS2 += {nudge}\n")
        results.append(subprocess.run(command, cwd=tmp_path, capture_output=True, text=True))
    assert [result.returncode for result in results] == [0, 1]
    assert '"status": "diverged"' in results[1].stdout


def test_the_sample_flight_verifies_and_is_won():
    sample = CHECKOUT / "recordings/samples/first-strike.a22"
    assert digest(sample)
    assert a22("info", sample, "--json").objects[0]["outcome"] == "won"


def test_missions_lists_the_three_fixed_names():
    listed = {each["name"]: each["campaign"] for each in a22("missions", "--json").objects}
    assert (listed["first-strike"], listed["free-flight"], listed["battle"]) == (True, False, False)


def test_check_passes_a_good_mission_and_gives_a_line_for_each_fault(tmp_path):
    assert a22("check", "battle").code == 0
    path = tmp_path / "raid.toml"
    path.write_text('titel = "Raid"\n[[seat]]\nmodel = "kestral"\n')
    result = a22("check", path)
    assert result.code == 2
    assert [line.split(":")[2] for line in result.err.splitlines()] == ["1", "3"]


def test_a_missions_file_named_without_its_extension_is_suggested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "raid.toml" not in a22("check", "raid").err
    Path("raid.toml").touch()
    assert "did you mean 'raid.toml'?" in a22("check", "raid").err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["record", "batle", "-o", "{new}"], "did you mean 'battle'"),
        (["record", "{missing}.toml", "-o", "{new}"], "missing.toml"),
        (["record", "battle", "-o", "{missing}/a.a22"], "missing"),
        (["record", "battle", "-o", "{text}"], "already exists"),
        (["record", "battle", "-o", "{new}", "--seconds", "0"], "--seconds"),
        (["record", "battle", "-o", "{new}", "--jet", "kestral"], "did you mean 'kestrel'"),
        (["record", "battle", "-o", "{new}", "--inputs", "{text}"], "no line names the columns"),
        (["events", "{missing}"], "missing"),
        (["events", "{empty}"], "empty"),
        (["inputs", "{text}"], "text"),
        (["check", "{text}"], "not valid TOML"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(tmp_path, arguments, complaint):
    paths = {name: tmp_path / name for name in ("new", "missing", "empty", "text")}
    paths["empty"].touch()
    paths["text"].write_text("some notes\n")
    result = a22(*(argument.format(**paths) for argument in arguments))
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert complaint in result.err
    assert not paths["new"].exists()
    assert paths["text"].read_text() == "some notes\n"
