import random
import tracemalloc
from hashlib import sha256
from itertools import chain

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import ReplayError, UnsupportedError, limits, open_recording, verify
from tests.support.forge import body, contents, forge, frames, header, number, record
from tests.support.games import Tally, fly, key_presses

CHECK = record("D", bytes(4))

commands = st.integers(0, 0xFFF) | st.integers(-(2**300), 2**300)
holds = st.integers(1, 8).flatmap(
    lambda seats: st.lists(
        st.tuples(st.tuples(*[commands] * seats), st.sampled_from([1, 2, 255, 256, 257, 1900])),
        max_size=5,
    )
)


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(holds, st.dictionaries(st.integers(0, 300), st.lists(st.binary(max_size=2), max_size=3)))
def test_any_commands_and_edits_come_back_exactly(tmp_path_factory, holds, edits):
    flown = [held for held, ticks in holds for _ in range(ticks)]
    path = fly(tmp_path_factory.mktemp("any") / "a.a22", flown, edits).path
    recording = open_recording(path)
    assert [recording.commands_at(tick) for tick in range(recording.ticks)] == flown
    for tick in range(min(301, len(flown))):
        assert recording.edits_at(tick) == tuple(edits.get(tick, ()))
    assert verify(recording, Tally()).ok


def test_changes_lists_each_seat_only_when_it_changes(path):
    fly(path, [(0, 1), (0, 1), (5, 1), (5, 0)])
    assert list(open_recording(path).changes()) == [(0, 1, 1), (2, 0, 5), (3, 1, 0)]


def test_the_header_comes_back(path):
    fly(path, [(0, 0)], setup=b"\0map", seed=2**64 - 1, title="Ünter 雲")
    header = open_recording(path).header
    assert (header.setup, header.seed, header.title) == (b"\0map", 2**64 - 1, "Ünter 雲")
    assert (header.game, header.seats, header.format) == ("tally", 2, 1)


def test_the_bytes_are_those_of_the_specification(path):
    fly(path, [(0,), (0x0801,), (0x0801,), (-2,)], {1: [b"e"]})
    _, ticks, end = contents(path.read_bytes())
    check = bytes(sha256(digest).digest()[0] for digest in (b"0", b"0", b"0", b"1"))
    assert ticks == body(
        0,
        4,
        record("C", bytes([0, 0, 3, 1])),
        record("C", bytes([0, 1, 1, 1])),
        record("C", bytes([0, 2, 1, 1, 8, 8])),
        record("E", b"\x01e"),
        record("D", check),
    )
    assert end.startswith(body(4, 0) + b"Z")
    assert all(zstandard.get_frame_parameters(f).has_checksum for f in frames(path.read_bytes()))


def with_stick(keys, changes_per_s):
    rng, stick = random.Random(2), 0
    for (held,) in keys:
        if rng.random() < changes_per_s / 60:
            stick = rng.randrange(32)
        yield (held | stick << 11,)


@pytest.mark.parametrize(
    ("keys", "stick_changes_per_s", "most_bytes"), [(8, 0, 900), (11, 0, 900), (8, 8, 1500)]
)
def test_a_minute_of_play_stays_within_its_bytes(tmp_path, keys, stick_changes_per_s, most_bytes):
    def size(minutes):
        flown = with_stick(key_presses(minutes * 3600, keys=keys), stick_changes_per_s)
        return fly(tmp_path / f"{minutes}.a22", flown).path.stat().st_size

    assert (size(10) - size(0)) / 10 <= most_bytes


def test_an_unknown_optional_record_or_key_is_skipped(small_file):
    head, *bodies = contents(small_file.read_bytes())
    bodies[1] += record("x", b"later")
    small_file.write_bytes(forge(head + record("y", b"later"), *bodies))
    assert verify(small_file, Tally()).ok
    small_file.write_bytes(forge(header(colour="red")))
    assert open_recording(small_file).header.game == "tally"


def a_day_and_a_tick():
    hours = (body(h * 3600, 3600, record("D", bytes(4 * 3600))) for h in range(24))
    return forge(header(tick_rate=1), *hours, body(86400, 1, CHECK))


def repeated(records, frames):
    return forge(header(), *[body(0, 0, records)] * frames)


REFUSED = {
    "newer version .format 2": lambda: forge(header(version=2)),
    "newer version .it has a record": lambda: forge(header(), body(0, 1, record("X", b""))),
    "seats must be": lambda: forge(header(seats=9)),
    "tick_rate must be": lambda: forge(header(tick_rate=0)),
    "seed must be": lambda: forge(header(seed=10**400)),
    "ruleset must be": lambda: forge(header(ruleset=True)),
    "not finite": lambda: forge(header(tick_rate=float("nan"))),
    "date is not": lambda: forge(header(date="9999-12-31T23:59:59Z")),
    "levels of JSON": lambda: forge(header(deep=[[[[[[[[[[[[[[[[[0]]]]]]]]]]]]]]]]])),
    "bytes of JSON": lambda: forge(header(title="x" * 70_000)),
    "limit of 16,777,216 unpacked": lambda: forge(header(setup=bytes(17 << 20))),
    "24 hours": a_day_and_a_tick,
    "ticks in a frame": lambda: forge(header(), body(0, 3601)),
    "bytes in a command": lambda: forge(header(), body(0, 1, record("C", b"\0" + number(1025)))),
    "edits in a tick": lambda: forge(header(), body(0, 1, CHECK, record("E", b"\0") * 257)),
    "records in a frame": lambda: repeated(record("x", b"") * 4_000_000, 1),
    "unpacked bytes in a file": lambda: repeated(record("x", bytes(15 << 20)), 8),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_too_new_or_past_a_limit_is_refused_by_name(path, message):
    path.write_bytes(REFUSED[message]())
    with pytest.raises(ReplayError, match=f"flight.a22: .*{message}"):
        open_recording(path)


def test_a_swarm_of_empty_records_is_refused(path):
    path.write_bytes(repeated(record("x", b"") * limits.MAX_FRAME_RECORDS, 400))
    with pytest.raises(UnsupportedError, match="unpacked bytes in a file"):
        open_recording(path)


@pytest.mark.parametrize("declared", [-1, 100, 2**30])
def test_a_bomb_is_never_unpacked_whatever_size_it_claims(path, declared):
    size = b"\x04\x50" if declared < 0 else b"\x84\x50" + declared.to_bytes(4, "little")
    block = (128 << 10 << 3 | 2).to_bytes(3, "little") + b"\0"
    bomb = b"\x28\xb5\x2f\xfd" + size + block * 8192 + b"\x01\0\0" + bytes(4)
    tracemalloc.start()
    try:
        path.write_bytes(bomb)
        assert verify(path, Tally()).status == "unreadable"
        path.write_bytes(forge(header()) + bomb)
        assert verify(path, Tally()).status == "incomplete"
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (b"GIF89a", "not a recording"), (forge(b"other"), "not a recording")],
)
def test_a_foreign_file_says_so(path, data, message):
    path.write_bytes(data)
    with pytest.raises(ReplayError, match=message):
        open_recording(path)


def test_a_missing_file_and_a_folder_say_so(path):
    assert "no such file" in verify(path, Tally()).message
    assert "a folder" in verify(path.parent, Tally()).message


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "chess"}, "a recording of 'chess', not of 'tally'"),
        ({"ruleset": 2}, "needs a newer version (ruleset 2"),
        ({"tick_rate": 30}, "tick rate"),
        ({"setup": b"bad"}, "flight.a22: the setup is bad"),
    ],
)
def test_a_recording_that_the_game_cannot_play_says_why(path, changes, message):
    path.write_bytes(forge(header(**changes)))
    verdict = verify(path, Tally())
    assert verdict.status == "unreadable"
    assert message in verdict.message


def test_fuzzed_contents_with_good_checksums_get_a_verdict(small_file):
    rng, original, seen = random.Random(22), contents(small_file.read_bytes()), set()
    for _ in range(1500):
        parts = [bytearray(part) for part in original]
        part = rng.choice(parts)
        at = rng.randrange(len(part))
        noise = rng.choice([rng.randbytes(1), b"\xff" * 6, b"", b"9" * 30, b"[", b"\0"])
        part[at : at + rng.choice([0, 1, 1, 1, 5])] = noise
        small_file.unlink()  # Some file systems sync a file that is overwritten.
        small_file.write_bytes(forge(*map(bytes, parts)))
        verdict = verify(small_file, Tally())
        assert verdict.status != "failed", verdict
        seen.add(verdict.status)
    assert seen == {"ok", "diverged", "incomplete", "unreadable"}


def test_hours_of_play_open_and_seek(path):
    flown = chain(key_presses(100), [(3,)] * (3 * 3600 * 2), [(9,)])
    slow = Tally()
    slow.tick_rate = 2
    fly(path, flown, game=slow)
    recording = open_recording(path)
    assert recording.commands_at(recording.ticks - 1) == (9,)
    assert verify(recording, slow).ok
