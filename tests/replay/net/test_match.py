from itertools import groupby

import pytest

from replay import diff, open_recording, verify
from replay.net import Ending, Mismatch, limits
from tests.support.games import Nudged, Tally
from tests.support.peers import STAND_IN
from tools.bench._relay import NetworkConditions

STEADY = NetworkConditions(round_trip_s=0.15, jitter_s=0.0, stall_s=0.0)


def begin(table, *guests, last_tick=None):
    host = table.host(seats=len(guests) + 1)
    for options in guests:
        table.join(**options)
    host.begin()
    host.match.last_tick = last_tick
    table.until(lambda: all(peer.match and peer.match.tick for peer in table.peers))
    return table.peers


def finish(table, peers):
    table.until(lambda: all(peer.match.ending for peer in peers))
    table.run(1)
    for peer in peers:
        peer.close()
    return [verify(peer.path, Tally()) for peer in peers]


def lane(peer, seat):
    recording = open_recording(peer.path)
    return [recording.commands_at(tick)[seat] for tick in range(recording.ticks)]


def changes(commands):
    return [command for command, _ in groupby(commands) if command]


@pytest.mark.parametrize("line", [None, NetworkConditions()], ids=["direct", "bad line"])
def test_four_recordings_hold_every_press_at_its_tick_and_share_a_digest(table, line):
    peers = begin(table, *[{"line": line}] * 3, last_tick=600)
    verdicts = finish(table, peers)
    assert {(it.status, it.ticks, it.digest) for it in verdicts} == {
        ("ok", 600, verdicts[0].digest)
    }
    for keeper in peers:
        for seat, player in enumerate(peers):
            assert lane(keeper, seat) == ([0] * limits.INPUT_DELAY_TICKS + player.pressed)[:600]
    assert {peer.match.ending for peer in peers} == {Ending.FINISHED}
    assert not any(peer.match.stalled_s for peer in peers)


def test_a_rollback_doubles_no_event_and_leaves_the_recorded_state_on_show(table):
    peers = begin(table, {"line": NetworkConditions()}, last_tick=400)
    finish(table, peers)
    for peer in peers:
        assert max(peer.match.rollbacks) > 20
        assert peer.shown == peer.recorded == list(range(1, 401))
        assert peer.game.digests() == peer.match.recorder.game.digests()
        assert peer.match.recorder.game.steps == 400 < peer.game.steps


def test_a_guests_own_press_shows_within_three_ticks_at_a_150_ms_round_trip(table):
    class Watched(Tally):
        def start(self, *arguments):
            super().start(*arguments)
            self.first_shown = {}

        def step(self, commands):
            self.first_shown.setdefault(commands[1], self.tick + 1)
            return super().step(commands)

    _, guest = begin(table, {"line": STEADY, "game_class": Watched})
    table.run(3)
    pressed = guest.pressed[:-3]
    assert {guest.game.first_shown[it] - pressed.index(it) for it in pressed} == {3}
    assert guest.match.tick - guest.match.recorder.tick >= 7


def test_a_guest_draws_level_with_the_hosts_clock(table):
    host, guest = begin(table, {"line": NetworkConditions(0.3, 0.0, 0.0)})
    assert host.match.tick - guest.match.tick >= 8
    table.run(8)
    assert abs(host.match.tick - guest.match.tick) <= 2


def test_presses_that_come_too_late_are_kept_in_order_and_hold_nobody_up(table):
    peers = host, prompt, late = begin(
        table, {}, {"line": NetworkConditions(stall_s=2.0)}, last_tick=900
    )
    table.run(10)
    assert host.match.tick >= 600
    assert late.match.stalled_s > 0 == prompt.match.stalled_s
    assert len({it.digest for it in finish(table, peers)}) == 1
    kept = changes(lane(host, 2))
    assert len(kept) > 90
    assert kept == changes(late.pressed)[: len(kept)]
    assert lane(host, 2)[2:] != late.pressed[:898]


def test_a_guest_that_leaves_keeps_a_recording_and_the_host_takes_its_seat(table):
    host, stays, leaves = begin(table, {}, {"name": "Ada"}, last_tick=240)
    table.run(1)
    leaves.frozen = True
    leaves.close()
    assert len({it.digest for it in finish(table, [host, stays])}) == 1
    assert set(lane(stays, 2)[90:]) == {STAND_IN}
    assert [*host.match.notices, *stays.match.notices] == [
        "Ada left; the autopilot has that seat"
    ] * 2
    assert verify(leaves.path, Tally()).status == "ok"
    assert diff(leaves.path, host.path, Tally).cause.endswith("B has 240")


def test_a_silent_guest_is_dropped_without_stalling_the_others_and_is_told_why(table):
    host, other, silent = begin(table, {}, {})
    silent.frozen = True
    table.run(6)
    assert host.match.absent == other.match.absent == {2}
    assert min(host.match.tick, other.match.tick) >= 358
    assert other.match.stalled_s == 0
    silent.frozen = False
    table.until(lambda: silent.match.ending)
    assert silent.match.ending is Ending.CUT_OFF
    assert "fell too far behind" in silent.match.notices[-1]


def test_a_guest_that_is_silent_at_the_very_end_does_not_put_it_off(table):
    host, guest = begin(table, {}, last_tick=60)
    table.run(0.7)
    guest.frozen = True
    table.until(lambda: host.match.ending, most_s=1.5)
    assert host.match.recorder.tick == 60


def test_a_silent_host_leaves_its_guest_a_whole_recording(table):
    host, guest = begin(table, {})
    table.run(2)
    host.frozen = True
    (verdict,) = finish(table, [guest])
    assert (guest.match.ending, verdict.status) == (Ending.CUT_OFF, "ok")
    assert 110 < verdict.ticks == guest.match.tick <= host.match.tick
    assert list(guest.match.notices) == ["the host went silent"]


def test_a_fast_game_is_not_taken_for_a_flood(table):
    class Fast(Tally):
        tick_rate = 1000

    host, guest = table.host(game_class=Fast), table.join(Fast)
    host.begin()
    table.run(6)
    assert (host.match.absent, guest.match.ending) == (set(), None)
    assert guest.match.recorder.tick > 5000


def test_a_guest_that_diverges_stops_everyone_and_the_traces_name_the_field(table, tmp_path):
    peers = host, _, faulty = begin(table, {}, {"game_class": Nudged})
    verdicts = finish(table, peers)
    assert {peer.match.ending for peer in peers} == {Ending.DIVERGED}
    assert {peer.match.mismatch for peer in peers} == {Mismatch(2, 180, ("things",))}
    assert [it.status for it in verdicts] == ["ok", "ok", "diverged"]
    assert diff(host.path, faulty.path, Tally).tick == 180
    host.match.write_trace(tmp_path / "host.gz")
    faulty.match.write_trace(tmp_path / "guest.gz")
    difference = diff(tmp_path / "host.gz", tmp_path / "guest.gz", Tally)
    assert (difference.tick, difference.fields[0].name) == (151, "things/total")


def test_a_difference_in_the_last_part_of_a_second_is_noticed_too(table):
    peers = begin(table, {"game_class": Nudged}, last_tick=170)
    finish(table, peers)
    assert {peer.match.mismatch for peer in peers} == {Mismatch(1, 170, ("things",))}
