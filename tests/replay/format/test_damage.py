"""However a file is harmed, it plays a true beginning of its flight and says where that ends."""

from itertools import combinations

import pytest

from replay import ReplayError, open_recording, recover, verify
from tests.support.forge import frames
from tests.support.games import CRASH, Nudged, Tally, fly, key_presses


@pytest.fixture
def good_part(small_file):
    """Opens harmed bytes, checks that they are the same flight, and returns the recording."""
    original = open_recording(small_file)
    flown = list(original.inputs())

    def good_part(data):
        harmed = small_file.with_name("harmed.a22")
        harmed.unlink(missing_ok=True)  # Some file systems sync a file that is overwritten.
        harmed.write_bytes(data)
        try:
            recording = open_recording(harmed)
        except ReplayError:
            assert not data.startswith(frames(small_file.read_bytes())[0])
            return None
        assert recording.header == original.header
        assert list(recording.inputs()) == flown[: recording.ticks]
        if recording.complete:
            assert (recording.ticks, recording.end) == (original.ticks, original.end)
        else:
            assert f"(tick {recording.ticks})" in recording.problem
        return recording

    return good_part


def test_every_cut_plays_the_frames_before_it(small_file, good_part):
    data = small_file.read_bytes()
    recordings = list(filter(None, (good_part(data[:size]) for size in range(len(data)))))
    assert not any(recording.complete for recording in recordings)
    ticks = [recording.ticks for recording in recordings]
    assert ticks == sorted(ticks)
    assert set(ticks) == {0, 40, 80, 120, 130}


def test_every_flipped_bit_is_noticed_or_harmless_and_costs_no_earlier_frame(small_file, good_part):
    data, start = small_file.read_bytes(), 0
    for frame, ticks_before in zip(frames(data), [0, 0, 40, 80, 120, 130], strict=True):
        for bit in range(8 * start, 8 * (start + len(frame))):
            harmed = bytearray(data)
            harmed[bit // 8] ^= 1 << bit % 8
            recording = good_part(bytes(harmed))
            assert recording is None or recording.complete or recording.ticks == ticks_before
        start += len(frame)


def test_a_tail_of_zeros_ends_the_good_part(small_file, good_part):
    data = small_file.read_bytes()
    for size in range(len(frames(data)[0]), len(data) + 1, 7):
        assert not good_part(data[:size] + bytes(4096)).complete


def test_a_dropped_repeated_or_swapped_frame_is_noticed(small_file, good_part):
    parts = frames(small_file.read_bytes())
    harmed = [parts[:n] + parts[n + 1 :] for n in range(len(parts))]
    harmed += [parts[: n + 1] + parts[n:] for n in range(len(parts))]
    for a, b in combinations(range(len(parts)), 2):
        swapped = parts[:]
        swapped[a], swapped[b] = parts[b], parts[a]
        harmed.append(swapped)
    for row in harmed:
        recording = good_part(b"".join(row))
        assert recording is None or not recording.complete


def test_frames_of_a_twin_flight_are_not_taken_for_its_own(small_file, good_part, tmp_path):
    twin = fly(tmp_path / "twin.a22", key_presses(130, seed=2), setup=b"hills").path.read_bytes()
    ours = small_file.read_bytes()
    spliced = good_part(b"".join(frames(ours)[:1] + frames(twin)[1:]))
    assert spliced.ticks == 0
    assert "another recording" in spliced.problem
    assert "follows the end" in good_part(ours + twin).problem


def test_recover_finishes_the_good_part(small_file, tmp_path):
    small_file.write_bytes(b"".join(frames(small_file.read_bytes())[:4]) + b"\x28\xb5")
    cut_short = verify(small_file, Tally())
    assert (cut_short.status, cut_short.ticks) == ("incomplete", 120)
    verdict = recover(small_file, Tally(), tmp_path / "whole.a22")
    assert verdict == verify(tmp_path / "whole.a22", Tally())
    assert (verdict.status, verdict.ticks, verdict.digest) == ("ok", 120, cut_short.digest)
    whole = open_recording(tmp_path / "whole.a22")
    assert (whole.digest, whole.summary) == (verdict.digest, {"outcome": "won"})
    with pytest.raises(ReplayError, match="already exists"):
        recover(small_file, Tally(), tmp_path / "whole.a22")


def test_recover_does_not_make_a_diverging_flight_pass(path, tmp_path):
    fly(path, key_presses(400))
    path.write_bytes(path.read_bytes()[:-5])
    assert recover(path, Nudged(), tmp_path / "whole.a22").status == "diverged"
    assert verify(tmp_path / "whole.a22", Nudged()).status == "diverged"
    assert verify(tmp_path / "whole.a22", Tally()).ok


def test_recover_keeps_the_tick_that_crashes(path, tmp_path):
    with pytest.raises(ZeroDivisionError):
        fly(path, [(0,), (CRASH,)])
    path.write_bytes(path.read_bytes()[:-5])
    assert recover(path, Tally(), tmp_path / "whole.a22").status == "failed"
    assert open_recording(tmp_path / "whole.a22").ticks == 2
