import shutil
import sys

import pytest

from replay import open_recording
from tests.support.flights import record
from tools.portability import CHECKOUT, GOLDEN
from tools.portability.__main__ import report
from tools.portability.check import Result, check
from tools.portability.legs import Leg
from tools.portability.make_golden import make_golden

HERE = Leg("here", (sys.executable, "-S"), {"engine": "interpreted"})


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    path = tmp_path_factory.mktemp("flights") / "short.a22"
    return [open_recording(record(path, "battle", seconds=1.5))]


def rules_with(folder, module, addition):
    rules = shutil.copytree(CHECKOUT / "sim", folder / "sim")
    with (rules / module).open("a") as file:
        file.write(addition)
    return rules


def test_the_interpreted_rules_give_the_recorded_digests(recordings):
    (result,) = check(recordings, [HERE])
    assert (result.status, result.notes) == ("same", [])


def test_a_sine_that_is_off_in_its_last_bit_is_caught(recordings, tmp_path):
    nudge = "\nimport math\nsin = lambda x, exact=sin: math.nextafter(exact(x), 2.0)\n"
    (result,) = check(recordings, [HERE], rules_with(tmp_path, "trig.py", nudge))
    assert result.status == "diverged"
    assert result.notes[0].startswith("short.a22: diverged") and "things" in result.notes[0]


def test_a_rule_that_only_one_landing_meets_fails_a_golden_recording_when_nudged(tmp_path):
    golden = open_recording(GOLDEN / "proving-ground-r1.a22")
    nudge = """
def nudged(self, table, exact=DeckTuning.__init__):
    exact(self, table)
    self.brake_mps2 += 1e-9
DeckTuning.__init__ = nudged
"""
    nudged = rules_with(tmp_path, "setup/tuning.py", nudge)
    (result,) = check([golden], [HERE], nudged)
    assert result.status == "diverged"
    assert "between 0:08 and 0:09" in result.notes[0]


def test_a_leg_that_crashes_says_why(recordings, tmp_path):
    (result,) = check(recordings, [HERE], rules_with(tmp_path, "trig.py", "\nimport numpy\n"))
    assert result.status == "failed"
    assert "numpy" in result.notes[-1]


def test_a_leg_that_is_absent_or_not_what_it_claims_is_missing(recordings, tmp_path):
    absent = Leg("absent", (tmp_path / "python",), {})
    impostor = Leg("impostor", HERE.command, {"machine": "wasm32"})
    results = list(check(recordings, [absent, impostor]))
    assert [result.status for result in results] == ["missing", "missing"]
    assert "install.sh" in results[0].notes[0] and "not wasm32" in results[1].notes[0]


def test_installed_rules_that_are_not_the_source_do_not_count(recordings, tmp_path):
    installed = Leg("installed", (sys.executable, "-P"), {})
    (result,) = check(recordings, [installed], rules_with(tmp_path, "trig.py", "\n"))
    assert result.status == "missing" and "stale" in result.notes[0]


@pytest.mark.parametrize(
    ("statuses", "passes", "passes_in_ci"),
    [
        (["same", "same"], True, True),
        (["same", "missing"], True, False),
        (["missing"], False, False),
        (["same", "diverged"], False, False),
        (["same", "failed"], False, False),
    ],
)
def test_a_missing_leg_is_named_and_fails_only_in_ci(statuses, passes, passes_in_ci, capsys):
    results = [Result(f"leg {number}", status) for number, status in enumerate(statuses)]
    assert report(results, missing_fails=False) is passes
    assert report(results, missing_fails=True) is passes_in_ci
    assert f"leg {len(statuses) - 1}" in capsys.readouterr().out


def test_a_golden_recording_is_never_replaced_unasked(tmp_path):
    first = next(make_golden(tmp_path))
    before = first.read_bytes()
    assert next(make_golden(tmp_path)) != first
    assert first.read_bytes() == before
