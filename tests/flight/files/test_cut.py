import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flight.files.cut import KEY_CAMERAS, Bookmark, CameraKey, Cut, KeyPose
from flight.files.cutfile import add_bookmark, cut_path, load_cut, save_cut
from replay import ReplayError

BY_HAND = """\
# My film.
in = "0:02"  # after the launch

# The establishing shot.
[[key]]
at = 2
x = 100  # the carrier
y = 50

# The chase.
[[key]]
at = 5.0
follow = 7
zoom = 4.50

[[bookmark]]
at = "1:30.5"
name = "kill #1"
"""
AS_READ = Cut(
    (CameraKey(120, (100.0, 50.0)), CameraKey(300, follow=7, zoom=4.5)),
    (Bookmark(5430, "kill #1"),),
    in_tick=120,
)
COMMENTS = ("My film", "after the launch", "establishing shot", "the carrier", "The chase")


@pytest.fixture
def recording(tmp_path):
    path = tmp_path / "flight.v2.a22"
    (tmp_path / "flight.v2.cut.toml").write_text(BY_HAND)
    return path


ticks = st.integers(0, 24 * 3600 * 60) | st.sampled_from([120, 300, 5430])
pacing = {"speed": st.floats(0.02, 100), "ease": st.booleans()}
metres, zooms = st.floats(-1e5, 1e5), st.floats(0.01, 40)
points, things = st.tuples(metres, metres, metres), st.none() | st.integers(1, 9999)
poses = st.builds(KeyPose, points, points, st.floats(-180, 180), st.floats(5, 110))
keys = st.one_of(
    st.builds(CameraKey, ticks, follow=things, pose=poses.filter(lambda it: it.eye != it.look_at)),
    st.builds(CameraKey, ticks, follow=things, camera=st.sampled_from(KEY_CAMERAS), **pacing),
    st.builds(CameraKey, ticks, **pacing),
    st.builds(CameraKey, ticks, st.tuples(metres, metres), zoom=zooms, **pacing),
    st.builds(CameraKey, ticks, follow=st.integers(1, 9999), zoom=zooms, **pacing),
)


def in_order(entries):
    unique = st.lists(entries, max_size=3, unique_by=lambda entry: entry.tick)
    return unique.map(lambda found: tuple(sorted(found, key=lambda entry: entry.tick)))


cuts = st.builds(
    Cut,
    in_order(keys),
    in_order(st.builds(Bookmark, ticks, st.text(max_size=12))),
    st.none() | st.integers(0, 99),
    st.none() | st.integers(100, 9999),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(series=st.lists(cuts, min_size=1, max_size=3), start=st.sampled_from([BY_HAND, ""]))
def test_any_series_of_saves_reads_back_with_every_comment_once(tmp_path_factory, series, start):
    recording = tmp_path_factory.mktemp("cut") / "flight.a22"
    cut_path(recording).write_text(start)
    for cut in series:
        save_cut(recording, cut)
        assert load_cut(recording) == cut
    text = cut_path(recording).read_text()
    assert [text.count(comment) for comment in COMMENTS] == [1 if start else 0] * len(COMMENTS)


@pytest.mark.parametrize(
    "saved",
    [
        BY_HAND.encode(),
        BY_HAND.replace("\n", "\r\n").encode("utf-8-sig"),
        BY_HAND.encode("utf-16"),
        BY_HAND.replace("at = 5.0", 'at = "5.0"').encode(),
        BY_HAND.replace("x = ", "x\xa0= ").encode("cp1252"),
        BY_HAND.replace("[[key]]", "[[Key]]").replace("zoom", "  ZOOM").encode(),
    ],
)
def test_a_file_reads_and_saves_however_it_was_written(recording, saved):
    cut_path(recording).write_bytes(saved)
    assert load_cut(recording) == AS_READ
    changed = AS_READ.with_key(CameraKey(300, follow=7, zoom=2.0)).with_key(CameraKey(777))
    save_cut(recording, changed)
    assert load_cut(recording) == changed


def test_a_save_touches_only_what_changed(recording):
    save_cut(recording, AS_READ.with_key(CameraKey(120, (250.0, 50.0))))
    assert cut_path(recording).read_text() == BY_HAND.replace("x = 100", "x = 250.0")


def test_a_comment_stays_above_its_key_when_the_key_before_is_removed(recording):
    save_cut(recording, AS_READ.without_key(120))
    assert "# The chase.\n[[key]]\nat = 5.0" in cut_path(recording).read_text()


def test_a_new_file_names_its_format(tmp_path):
    save_cut(tmp_path / "flight.a22", AS_READ)
    assert tomllib.loads((tmp_path / "flight.cut.toml").read_text())["format"] == 1


def test_only_a_key_set_in_3d_raises_the_format(recording):
    solid = AS_READ.with_key(CameraKey(9, camera="chase"))
    for cut, format in ((solid, 2), (AS_READ, 1)):
        save_cut(recording, cut)
        assert tomllib.loads(cut_path(recording).read_text())["format"] == format


def test_nothing_is_written_for_an_empty_cut(tmp_path):
    save_cut(tmp_path / "flight.a22", Cut())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("zoom", "zom", 14, "did you mean 'zoom'"),
        ("4.50", "-1", 14, "must be a number"),
        ("4.50", "nan", 14, "must be a number"),
        ("y = 50", "y = 50\nfollow = 3", 9, "cannot go with x and y"),
        ("zoom = 4.50", "eye = [1, 2]\nlook_at = [0, 0, 0]", 14, "must be x, y and z"),
        ("zoom = 4.50", "eye = [1, 2, 3]\nlook_at = [1, 2, 3]", 15, "must differ from eye"),
        ("4.50", '4.5\ncamera = "chase"', 14, "is for a flat key"),
        ("at = 5.0", "at = 2.0", 12, "same as that of an earlier one"),
        ('"0:02"', '"soon"', 2, "must be a time"),
        ('"0:02"', '"1:75"', 2, "must be a time"),
        ("# My film.", "out = 1", 1, "after the in mark"),
        ("# My film.", "format = 0", 1, "must be a whole number"),
        ("# My film.", "format = 3\nmusic = 1", 1, "from a newer Angels 22; this one reads 2$"),
        ("[[bookmark]]", "[[bookmark]", 16, ""),
    ],
)
def test_a_fault_is_named_with_its_line_and_the_file_is_left_alone(
    recording, old, new, line, cause
):
    mistyped = BY_HAND.replace(old, new)
    cut_path(recording).write_text(mistyped)
    for attempt in (
        load_cut,
        lambda path: save_cut(path, Cut()),
        lambda path: add_bookmark(path, 1),
    ):
        with pytest.raises(ReplayError, match=rf"flight\.v2\.cut\.toml\D+{line}\b.*{cause}"):
            attempt(recording)
    assert cut_path(recording).read_text() == mistyped


def test_a_failed_save_leaves_the_old_file(recording, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ReplayError, match="no space left"):
        add_bookmark(recording, 60)
    assert [path.read_text() for path in recording.parent.iterdir()] == [BY_HAND]


def test_speed_ramps_into_an_eased_key_and_steps_at_a_cut():
    cut = Cut((CameraKey(100), CameraKey(200, speed=0.25), CameraKey(300, speed=2, ease=False)))
    speeds = [cut.speed_at(time) for time in (0, 150, 200, 299.9, 300, 999)]
    assert speeds == pytest.approx([1, 0.5, 0.25, 0.25, 2, 2])


def test_the_manuals_example_reads(recording):
    manual = (Path(__file__).parents[3] / "docs/watching.md").read_text("utf-8")
    cut_path(recording).write_text(manual.split("```toml")[1].split("```")[0])
    cut = load_cut(recording)
    assert (cut.out_tick, [key.speed for key in cut.keys]) == (48 * 60, [1, 0.25])
