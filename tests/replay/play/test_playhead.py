import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import Playhead, Recorder, ReplayError, open_recording, recover, verify
from tests.support.forge import frames
from tests.support.games import CRASH, Nudged, Tally, fly, good_ticks, key_presses, straight_states

TICKS = 4000
EDITS = {0: [b"first"], 31: [b"a"], 32: [b"b", b"c"], 3600: [b"d"]}


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("playhead") / "flight.a22"
    return open_recording(fly(path, key_presses(TICKS), EDITS).path)


@pytest.fixture(scope="module")
def states(recording):
    return straight_states(recording)


moves = st.one_of(
    st.tuples(st.just("seek"), st.integers(-5, TICKS + 5)),
    st.tuples(st.just("nudge"), st.integers(-40, 40)),
    st.tuples(st.sampled_from(["step", "index"]), st.integers(1, 40)),
)


@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(st.lists(moves, max_size=25), st.sampled_from([0, 1_500_000, 10**9]))
def test_seeking_equals_playing_and_each_tick_is_reported_once(recording, states, moves, budget):
    game, seen = Tally(), []

    def on_tick(tick, events):
        assert (events, game.save()) == ([tick], states[tick])
        seen.append(tick)

    playhead = Playhead(recording, game, on_tick=on_tick, budget_bytes=budget)
    expected = 0
    for move, amount in moves:
        if move == "step":
            for _ in range(amount):
                assert list(playhead.step()) == ([expected + 1] if expected < TICKS else [])
                expected = min(expected + 1, TICKS)
        elif move == "index":
            for _ in range(amount):
                playhead.index(0)
        else:
            target = amount + (expected if move == "nudge" else 0)
            playhead.seek(target)
            expected = max(0, min(target, TICKS))
        assert (playhead.tick, game.save()) == (expected, states[expected])
    assert seen == list(range(1, playhead.indexed + 1))
    assert playhead.divergence is None


def test_opening_simulates_nothing_and_indexing_goes_in_slices(recording):
    playhead = Playhead(recording, Tally())
    assert playhead.game.steps == 0
    assert not playhead.index(0)
    assert playhead.indexed == 1
    assert playhead.index(60)
    assert (playhead.tick, playhead.indexed, playhead.game.steps) == (0, TICKS, TICKS)


@pytest.mark.parametrize(("budget_bytes", "most_steps"), [(10**9, 3), (1_600_000, 6)])
def test_stepping_backwards_takes_a_few_steps_a_tick(recording, budget_bytes, most_steps):
    playhead = Playhead(recording, Tally(), budget_bytes=budget_bytes)
    playhead.seek(TICKS)
    playhead.game.steps = 0
    for tick in reversed(range(TICKS)):
        playhead.seek(tick)
    assert playhead.game.steps <= most_steps * TICKS


def test_keyframes_stay_within_their_budget_and_evenly_spread(recording):
    class Saved:
        def __init__(self, state):
            self.state = state
            alive.add(self)

    class Weighed(Tally):
        saved_bytes = 1000

        def save(self):
            return Saved(super().save())

        def restore(self, saved):
            super().restore(saved.state)

    alive = weakref.WeakSet()
    playhead = Playhead(recording, Weighed(), budget_bytes=50_000)
    playhead.index(60)
    for tick in range(TICKS, 0, -37):
        playhead.game.steps = 0
        playhead.seek(tick)
        assert playhead.game.steps < 256
        assert len(alive) <= 51


def test_a_divergence_is_reported_with_its_second_and_subsystem_and_play_goes_on(recording):
    playhead = Playhead(recording, Nudged())
    playhead.seek(TICKS)
    assert playhead.tick == TICKS
    assert str(playhead.divergence) == "diverged between 0:02 and 0:03 (tick 180), in things"
    assert verify(recording, Nudged()).divergence == playhead.divergence


def test_a_divergence_after_the_last_whole_second_is_caught_by_the_final_digest(path):
    verdict = verify(fly(path, key_presses(160)).path, Nudged())
    assert (verdict.status, verdict.divergence.tick) == ("diverged", 160)
    assert verdict.digest != open_recording(path).digest


def test_a_game_that_raises_plays_up_to_that_tick(path):
    with pytest.raises(ZeroDivisionError):
        fly(path, [*key_presses(70), (CRASH,)])
    playhead = Playhead(open_recording(path), Tally())
    assert playhead.index(60)
    playhead.seek(1000)
    assert playhead.step() == ()
    assert playhead.tick == playhead.length == playhead.game.tick == playhead.failure.tick == 70


def test_it_follows_a_flight_in_memory():
    with Recorder(Tally(), None) as recorder:
        playhead = Playhead(recorder.recording, Tally())
        for commands in key_presses(3700):
            recorder.step(commands)
            playhead.step()
            assert playhead.game.save() == recorder.game.save()
    assert playhead.index(1)
    assert playhead.divergence is None


def test_it_follows_a_file_as_it_grows_and_is_repacked(small_file):
    data = small_file.read_bytes()
    states = straight_states(open_recording(small_file))
    small_file.write_bytes(frames(data)[0])
    recording = open_recording(small_file)
    playhead = Playhead(recording, Tally())
    for size in range(len(frames(data)[0]), sum(map(len, frames(data)[:3])) + 9):
        small_file.write_bytes(data[:size])
        recording.refresh()
        playhead.seek(1000)
    assert playhead.tick == 80
    whole = small_file.with_name("whole.a22")
    whole.write_bytes(data)
    recover(whole, Tally(), small_file, overwrite=True)
    assert len(frames(small_file.read_bytes())) == 3
    assert playhead.index(60)
    playhead.seek(1000)
    assert recording.complete
    assert (playhead.game.save(), playhead.divergence) == (states[130], None)


def test_it_does_not_follow_another_flight_saved_under_the_same_name(small_file):
    small_file.write_bytes(b"".join(frames(small_file.read_bytes())[:2]))
    recording = open_recording(small_file)
    fly(small_file, key_presses(300, seed=5), setup=b"hills", overwrite=True)
    assert not recording.refresh()
    small_file.unlink()
    assert not recording.refresh()
    assert recording.ticks == 40


@pytest.mark.parametrize("from_playhead", [False, True])
@pytest.mark.parametrize("tick", [0, 1, 32, 60, 3600, 3601, TICKS])
def test_a_branch_stands_alone_and_matches_its_parent_up_to_the_fork(
    recording, states, path, tick, from_playhead
):
    source = recording
    if from_playhead:
        source = Playhead(recording, Tally())
        source.index(60)
    with Recorder.branch(source, Tally(), path, tick=tick) as recorder:
        assert (recorder.tick, recorder.game.save()) == (tick, states[tick])
        for _ in range(130):
            recorder.step([0x4000])
    branch = open_recording(path)
    assert good_ticks(branch) == tick + 130
    assert branch.header.parent == (recording.header.id, "flight.a22", tick)
    assert all(branch.check_at(t) == recording.check_at(t) for t in range(0, tick, 60))


def test_a_branch_past_the_end_is_refused(recording, path):
    with pytest.raises(ReplayError, match="no tick 4001"):
        Recorder.branch(recording, Tally(), path, tick=TICKS + 1)


def test_an_old_recording_and_its_branches_keep_their_ruleset_in_a_newer_game(recording, path):
    game = Tally()
    game.ruleset = 2
    assert verify(recording, game).ok
    with Recorder.branch(recording, game, path, tick=10) as recorder:
        recorder.step([1])
    assert verify(path, Tally()).ok


def test_nothing_leaks_from_one_replay_into_the_next(recording):
    game, other = Tally(), fly(None, key_presses(100, seed=2), seed=5).recording
    first, between, again = (verify(played, game) for played in (recording, other, recording))
    assert first == again != between
    assert first.ok
