"""Old recordings play for ever, and docs/format.md is enough to read them."""

import pytest

import replay
from flight.game import Angels22
from flight.missions.mission import builtin_missions
from flight.session.headless import fly_headless
from flight.session.live import Flight
from flight.session.playback import Playback
from sim.units import RULESET
from tests.replay import second_reader
from tests.support import forge
from tests.support.games import fly
from tools.portability import GOLDEN

FILES = sorted(GOLDEN.glob("*.a22"))
each_file = pytest.mark.parametrize("golden", FILES, ids=lambda path: path.stem)


class Witnessed(Angels22):
    """Keeps the digests that it was asked for, by tick."""

    def __init__(self):
        self.seen = {}

    def digests(self):
        self.seen[self.world.tick] = super().digests()
        return self.seen[self.world.tick]


def test_every_mission_and_every_ruleset_has_a_golden_recording():
    headers = [replay.open_recording(path).header for path in FILES]
    assert {header.ruleset for header in headers} == set(range(1, RULESET + 1))
    assert {header.title for header in headers} >= {each.name for each in builtin_missions()}


def test_they_hold_edits_several_seats_and_a_branch():
    recordings = [replay.open_recording(path) for path in FILES]
    assert any(edits for each in recordings for _, _, edits in each.inputs())
    assert any(each.header.seats > 1 for each in recordings)
    assert any(each.header.parent for each in recordings)


@each_file
def test_it_still_plays_as_it_was_flown_and_the_second_reader_finds_the_same_digests(golden):
    contents, game = second_reader.read(golden.read_bytes()), Witnessed()
    verdict = replay.verify(golden, game)
    assert (verdict.status, verdict.message) == ("ok", "")
    rate = contents.header["tick_rate"]
    seconds = [game.seen[tick] for tick in range(0, len(contents.commands), rate)]
    assert second_reader.check_bytes(seconds) == contents.check_bytes
    assert second_reader.printed_digest(contents.end) == verdict.digest


def test_a_flight_of_ruleset_1_branches_under_its_own_rules(tmp_path):
    # Under ruleset 2 the digests would differ from the first second.
    parent = replay.open_recording(GOLDEN / "first-strike-r1.a22")
    with Flight.branch(Playback(parent), 300, tmp_path / "branch.a22") as flight:
        fly_headless(flight, ticks=420)
    branch = replay.open_recording(flight.recorder.path)
    assert (branch.header.ruleset, branch.ticks) == (1, 420)
    assert branch.check_at(240) == parent.check_at(240)
    assert replay.verify(branch, Angels22()).ok


@each_file
def test_its_header_takes_at_most_16_kb(golden):
    assert len(forge.frames(golden.read_bytes())[0]) <= 16_000


def assert_both_readers_agree(path):
    ours, theirs = replay.open_recording(path), second_reader.read(path.read_bytes())
    inputs = list(ours.inputs())
    for key in ("game", "ruleset", "tick_rate", "seed", "seats", "title", "id"):
        assert theirs.header[key] == getattr(ours.header, key)
    assert theirs.setup == ours.header.setup
    assert theirs.commands == [commands for _, commands, _ in inputs]
    assert theirs.edits == [(tick, edit) for tick, _, edits in inputs for edit in edits or ()]
    assert theirs.complete == ours.complete


@each_file
def test_the_second_reader_reads_the_same_inputs(golden):
    assert_both_readers_agree(golden)


def test_the_second_reader_takes_negative_and_huge_commands_and_long_gaps(path):
    held = [(0, 5), (-2, 5), (-(2**70), 2**90 + 1), (0x0801, -1)]
    fly(path, [commands for commands in held for _ in range(300)], {299: [b"b", b"", b"a"]})
    assert_both_readers_agree(path)


def test_the_second_reader_finds_the_same_good_part(small_file):
    whole = small_file.read_bytes()
    head, first, second, *rest = forge.frames(whole)
    cuts = [whole[:size] for size in range(len(head), len(whole), 7)]
    for damaged in [*cuts, whole + bytes(9), b"".join([head, first, first, second, *rest])]:
        small_file.write_bytes(damaged)
        assert_both_readers_agree(small_file)
