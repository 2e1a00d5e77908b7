import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flight.files.cut import CameraKey
from flight.files.tomlfile import parse_toml
from replay import ReplayError
from viewer.film.film import OVERLAYS, Aspect, Clip, ClipTransition, Film
from viewer.film.film_reader import load_film, read_film
from viewer.film.film_writer import FilmFile, FilmRewrite, save_film

BY_HAND = """\
# For the club.
title = "Two passes"   # short
music = "songs/song.mp3"

# The first pass.
[[clips]]
recording = "monday.a22"
from = "0:41"
to = 45.5  # just after the hit

# The same, slowly.
[[clips]]
recording = 'monday.a22'
from = "0:41"
to = "0:45.5"
speed = 0.50
view = "3D"
caption = \"""Again,
#slowly\"""
[[clips.keys]]
at = 42  # the bridge
x = 100
y = 50

[[clips]]
recording = "tuesday.a22"
from = 1
to = 2
keys = [{at = 1, follow = 7}]  # inline
"""
COMMENTS = ("For the club", "short", "first pass", "after the hit", "The same", "bridge", "inline")
FOLDER = Path("films").resolve()
FILE = parse_toml(BY_HAND, FOLDER / "club.film.toml")
FILM = read_film(FILE)


def film_text(film, file):
    return FilmRewrite(file, file.path.parent).text(film)


def reread(text):
    return read_film(parse_toml(text, FILE.path))


def test_a_film_written_by_hand_is_read():
    first, second, third = FILM.clips
    assert (FILM.title, FILM.music) == ("Two passes", FOLDER / "songs" / "song.mp3")
    assert first == Clip(FOLDER / "monday.a22", 2460, 2730)
    assert (second.length, second.view) == (540, "3d")
    assert second.keys == (CameraKey(2520, (100, 50)),)
    assert third.keys == (CameraKey(60, follow=7),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_film_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    clean, windows = tmp_path / "a.film.toml", tmp_path / "b.film.toml"
    clean.write_text(BY_HAND)
    text = BY_HAND.replace('"songs/song.mp3"', r"'songs\song.mp3'").replace("title", "Title")
    windows.write_text(text, encoding, newline="\r\n")
    assert load_film(windows) == load_film(clean)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("to = 45.5", "to = 40", ":9: clips.to: must come after from"),
        ("to = 45.5", 'to = "soon"', ":9: clips.to: must be a time"),
        ("to = 45.5", "", ":6: clips: needs the key 'to'"),
        ("speed", "sped", ":16: clips.sped: unknown key 'sped'; did you mean 'speed'"),
        ('"3D"', '"4d"', ":17: clips.view: unknown name '4d'"),
        (
            '"tuesday.a22"',
            r'"flights\tuesday.a22"',
            ":26: clips.recording: .* write folders with /",
        ),
        ('view = "3D"', 'view = "flat"\ncamera = "chase"', ':18: clips.camera: .* view = "3d"'),
        ('view = "3D"', 'camera = "overview"\nfollow = 7', ":18: clips.follow: cannot go with"),
        ('view = "3D"', 'music = "a.mp3"', ":17: clips.music: .* above the first"),
        ('view = "3D"', "slow_at = 0:42", ":17: not valid TOML: .* a time needs quotes"),
        ('title = "Two passes"', "format = 2\nnovel = 1", ":2: format: 2 is from a newer"),
    ],
)
def test_a_fault_names_its_line_and_cause(old, new, message):
    with pytest.raises(ReplayError, match="club.film.toml" + message) as caught:
        reread(BY_HAND.replace(old, new))
    assert len(caught.value.messages) == 1


def test_a_time_of_day_without_quotes_is_a_time_and_is_left_as_written():
    text = BY_HAND.replace("to = 45.5", "to = 00:00:45.5")
    file = parse_toml(text, FILE.path)
    assert read_film(file) == FILM
    assert "to = 00:00:45.5" in film_text(FILM.trim(0, start=2400), file)


def test_an_edit_changes_only_its_own_line():
    assert film_text(FILM.trim(0, end=2761), FILE) == BY_HAND.replace("45.5  #", '"0:46.017"  #')


def test_a_moved_clip_takes_its_comments_and_keys_along():
    head, first, second, third = BY_HAND.split("\n\n")
    assert film_text(FILM.move(1, 0), FILE) == "\n\n".join([head, second, first, third])


def test_a_clip_can_be_added_to_a_file_whose_headings_have_capitals():
    file = parse_toml(BY_HAND.replace("[[clips", "[[Clips").replace(".keys", ".Keys"), FILE.path)
    film = FILM.duplicate(1)
    assert reread(film_text(film, file)) == film


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_paths_are_right_in_a_linked_folder(tmp_path):
    (videos := tmp_path / "disk/big/videos").mkdir(parents=True)
    (tmp_path / "link").symlink_to(videos)
    film = Film((Clip(videos.resolve() / "monday.a22", 0, 60),))
    save_film(path := tmp_path / "link/a.film.toml", film)
    assert 'recording = "monday.a22"' in path.read_text()
    assert load_film(path) == film


def test_a_faulty_file_is_not_overwritten(tmp_path):
    path = tmp_path / "a.film.toml"
    path.write_text("titel = 'mine'\n")
    with pytest.raises(ReplayError, match="did you mean 'title'"):
        save_film(path, FILM)
    assert path.read_text() == "titel = 'mine'\n"


def test_a_second_spare_copy_is_still_named_as_a_film(tmp_path):
    file = FilmFile(tmp_path / "a.film.toml")
    names = [file.write_elsewhere(Film()).name for _ in range(2)]
    assert names == ["a-unsaved.film.toml", "a-unsaved_2.film.toml"]


def test_the_halves_of_a_split_clip_play_as_the_whole_did():
    keys = (CameraKey(100, speed=0.2), CameraKey(300, speed=2))
    clip = Clip(Path("a"), 50, 400, 0.5, keys=keys, slow_at=190, transition=ClipTransition.FADE)
    first, second = Film((clip,)).split(0, 200).clips
    assert first.length + second.length == pytest.approx(clip.length)
    assert second.time_at(30) == pytest.approx(clip.time_at(first.length + 30))
    assert (first.transition, second.transition) == (ClipTransition.FADE, ClipTransition.CUT)


def test_trimming_stops_at_the_other_end_and_at_zero():
    film = Film((Clip(Path("a"), 50, 400),))
    trimmed = [film.trim(0, 900), film.trim(0, -5), film.trim(0, end=0), film.trim(0, 500, 600)]
    ends = [(it.clips[0].start, it.clips[0].end) for it in trimmed]
    assert ends == [(399, 400), (0, 400), (50, 51), (500, 600)]


ticks, words = st.integers(0, 500_000), st.text(max_size=12)
paths = st.sampled_from([FOLDER / "monday.a22", FOLDER.parent / 'a "b" #ü.a22'])
clips = st.builds(
    lambda start, length, keys, **rest: Clip(
        start=start, end=start + length, keys=tuple(map(CameraKey, sorted(keys))), **rest
    ),
    ticks | ticks.map(lambda tick: tick + 0.25),
    st.integers(1, 9000),
    st.sets(ticks, max_size=2),
    recording=paths,
    speed=st.floats(0.02, 100),
    seat=st.none() | st.integers(0, 1),
    hud=st.booleans(),
    overlays=st.lists(st.sampled_from(OVERLAYS), max_size=2).map(tuple),
    ghost=st.none() | paths,
    caption=words,
    slow_at=st.none() | ticks,
    transition=st.sampled_from(ClipTransition),
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.data(), words, st.sampled_from(Aspect), st.sampled_from([None, -14.0, -20.0]))
def test_any_edits_are_saved_whole_and_lose_no_comment(data, title, aspect, loudness):
    film = replace(FILM, title=title, aspect=aspect, loudness_lufs=loudness)
    for _ in range(3):
        index, clip = data.draw(st.integers(0, len(film.clips) - 1)), data.draw(clips)
        edits = [
            film.add(clip, index),
            film.with_clip(index, clip),
            film.remove(index),
            film.move(index, 1),
            film.duplicate(index),
            film.split(index, 2500),
        ]
        film = edits[data.draw(st.integers(0, len(edits) - 1))]
    text = film_text(film, FILE)
    assert reread(text) == film
    assert [comment for comment in COMMENTS if comment not in text] == []
