import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import ReplayError, capture
from replay.capture.hook.values import decode, encode
from replay.capture.log import CaptureSetup
from replay.capture.stream import Answer, Note, StreamReader, StreamWriter
from replay.capture.writer import CaptureWriter

quick = settings(max_examples=60, deadline=None, derandomize=True)

pairs = st.lists(st.integers(-3000, 3000), min_size=2, max_size=2)
motions = st.fixed_dictionaries({"pos": pairs}, optional={"rel": pairs})
# With a list of letters, hypothesis need not build its table of Unicode first.
words = st.text([*'a"\\\n\0é\ud800🛩'], max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | words | st.binary(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner, inner)
        | st.dictionaries(words, inner, max_size=4)
    ),
    max_leaves=5,
)
answers = st.one_of(
    st.builds(Answer, st.just("event.get"), st.just(0), st.lists(motions.map(lambda m: [1024, m]))),
    st.builds(Answer, st.sampled_from(["mouse.get_pos", "mouse.get_rel"]), st.just(0), pairs),
    st.builds(Answer, st.just("input"), st.integers(0, 9), values.map(encode)),
)


def new_writer(path):
    options = {"seed": 1, "title": "", "parent": None, "overwrite": False, "renumber": False}
    return CaptureWriter(path, setup=CaptureSetup([], ".", 0, 0), on_warning=pytest.fail, **options)


@quick
@given(values)
def test_a_value_keeps_its_types(value):
    assert repr(decode(encode(value))) == repr(value)


@quick
@given(st.lists(st.lists(answers, max_size=3), max_size=5), st.integers(0, 400))
def test_entries_read_back_and_a_cut_stream_gives_the_first_of_them(frames, cut):
    writer = StreamWriter()
    data = b"".join(writer.encode(frame, ends_frame=True) for frame in frames)
    written = [entry for frame in frames for entry in [*frame, None]]
    assert list(StreamReader(data).entries()) == written
    first = list(StreamReader(data[:cut]).entries())
    assert first == written[: len(first)]


@quick
@given(st.binary(max_size=40))
def test_any_bytes_are_read_or_refused_in_one_line(data):
    with suppress(ReplayError):
        list(StreamReader(data).entries())


def test_a_save_larger_than_a_tick_may_hold_is_spread_over_more(tmp_path):
    writer, content = new_writer(tmp_path / "big.a22"), encode(b"save" * 700_000)
    writer.end_frame(b"12345678")
    writer.add_note(Note("save", "world", content))
    writer.close(capture.CaptureEnding("quit"))
    log = capture.open_capture(writer.path)
    assert (log.frames, log.recording.ticks, log.notes["save"]) == (1, 3, {"world": content})


def test_a_minute_of_busy_play_takes_under_8_kb(tmp_path, monkeypatch):
    """Every picture is new, a key changes 6 times a second, and the mouse moves 10 times."""
    monkeypatch.setattr("replay.capture.writer.MAX_BATCH_FRAMES", 12)
    chance, writer, x = random.Random(1), new_writer(tmp_path / "minute.a22"), 0
    for frame in range(3600):
        if frame % 10 == 0:
            key, kind = chance.choice([32, 97, 100, 119]), 768 + frame // 10 % 2
            writer.add_answer(Answer("event.get", 0, [[kind, {"key": key, "mod": 0}]]))
            writer.add_answer(Answer("key.get_pressed", 0, [[key] * (kind == 768), []]))
        elif chance.random() < 1 / 6:
            x += (move := chance.randint(-20, 20))
            writer.add_answer(Answer("event.get", 0, [[1024, {"pos": [x, x], "rel": [move] * 2}]]))
        writer.add_answer(Answer("clock.wait", 0, chance.choice([16, 17, 17])))
        writer.end_frame(chance.randbytes(8))
        writer.flush_if_due()
    writer.close(capture.CaptureEnding("quit"))
    assert writer.path.stat().st_size < 7000
