import gzip

import pytest

from replay import ReplayError, diff, write_trace
from tests.support.games import Nudged, Tally, fly, key_presses

FLOWN = list(key_presses(300))


def changed(**bits_by_tick):
    bits = {int(name[1:]): bit for name, bit in bits_by_tick.items()}
    return [(held ^ bits.get(tick, 0),) for tick, (held,) in enumerate(FLOWN)]


def against(commands=FLOWN, **options):
    return diff(fly(None, FLOWN).recording, fly(None, commands, **options).recording, Tally)


def test_the_same_flight_twice_has_no_difference():
    assert against(title="again") is None


def test_it_names_the_tick_the_command_and_the_field_with_both_values():
    commands = changed(t100=0x100)
    difference = against(commands)
    assert (difference.tick, difference.state_tick) == (100, 101)
    assert f"seat 0 is {FLOWN[100][0]} in A and {commands[100][0]} in B" in difference.cause
    ((name, a, b),) = difference.fields
    assert (name, int(b) - int(a)) == ("things/total", 0x100)


def test_a_command_that_changes_nothing_is_told_from_the_one_that_does():
    idle = against(changed(t20=0x80))
    assert (idle.tick, idle.kind, idle.state_tick, idle.fields) == (20, "commands", None, ())
    difference = against(changed(t20=0x80, t200=1))
    assert (difference.tick, difference.state_tick) == (20, 201)


@pytest.mark.parametrize(
    ("options", "tick", "kind", "cause"),
    [
        ({"seed": 4}, 0, "start", "seed is 0 in A and 4 in B"),
        ({"setup": b"sea"}, 0, "start", "the setups differ"),
        ({"edits": {9: [b"dig"]}}, 9, "edits", "A has none and B has 'dig'"),
        ({"commands": FLOWN[:250]}, 250, "length", "A has 300 ticks and B has 250"),
        ({"game": Nudged()}, 180, "state", "recorded digests of things"),
    ],
)
def test_it_names_other_causes(options, tick, kind, cause):
    difference = against(**options)
    assert (difference.tick, difference.kind) == (tick, kind)
    assert cause in difference.cause


def test_traces_from_two_machines_name_the_very_tick_and_field(path, tmp_path):
    fly(path, FLOWN)
    here, there = tmp_path / "here.trace", tmp_path / "there.trace"
    assert write_trace(path, Tally(), here) == range(301)
    assert write_trace(path, Nudged(), there, start=120, stop=180) == range(120, 181)
    assert diff(here, path, Tally) is None
    for ours in (here, path):
        difference = diff(ours, there, Tally)
        assert (difference.tick, difference.fields[0].name) == (151, "things/total")


def test_a_trace_tells_an_int_from_a_float_and_sees_a_field_go(path, tmp_path):
    class Fleeting(Tally):
        value = 1

        def describe(self):
            return {"x": self.value} if self.tick < 5 else {}

    class Floating(Fleeting):
        value = 1.0

    write_trace(fly(path, FLOWN).path, Fleeting(), tmp_path / "trace")
    assert diff(tmp_path / "trace", path, Fleeting) is None
    assert diff(tmp_path / "trace", path, Floating).fields == (("x", "1", "1.0"),)


def test_a_trace_shows_a_game_that_fails_on_one_machine_only(path, tmp_path):
    class Failing(Tally):
        def step(self, commands):
            return super().step(commands) if self.tick < 9 else 1 / 0

    write_trace(fly(path, FLOWN).path, Failing(), tmp_path / "trace")
    difference = diff(tmp_path / "trace", path, Tally)
    assert (difference.tick, difference.fields[0].name) == (10, "failure")


def test_a_bad_trace_is_one_error(path, tmp_path):
    trace = tmp_path / "trace"
    with pytest.raises(ReplayError, match="no state to trace"):
        write_trace(fly(path, FLOWN).path, Tally(), trace, start=999)
    write_trace(path, Tally(), trace)
    lines = gzip.decompress(trace.read_bytes()).splitlines(keepends=True)
    for data in (
        trace.read_bytes()[:900],
        gzip.compress(b"[]"),
        gzip.compress(lines[0] + lines[2]),
    ):
        trace.write_bytes(data)
        with pytest.raises(ReplayError, match="trace"):
            diff(trace, path, Tally)
