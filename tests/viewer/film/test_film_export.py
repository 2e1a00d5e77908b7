import json
import wave
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import av
import numpy as np
import pytest
from pygame import Surface

from flight.files.cut import Bookmark, CameraKey, Cut
from flight.files.cutfile import save_cut
from flight.reports.highlights import find_highlights
from sim.events import Kind
from tests.support.command import a22
from tests.support.films import Watcher, decode
from tests.support.flights import record
from tools.portability import GOLDEN
from viewer.film.film import Clip, Film
from viewer.film.film_plan import film_range, usable_film
from viewer.film.film_reader import load_film
from viewer.film.film_source import FilmSource
from viewer.film.footage import Footage
from viewer.film.reel import edit_reel
from viewer.film.reel_flight import ReelFlight
from viewer.film.request import ExportRequest
from viewer.flat.renderer import Renderer
from viewer.source.protocol import FrameTime
from viewer.video.loudness import loudness_lufs

TINY = "--size", "96x54"
warm_renderer = cache(lambda *budget: Renderer())


@pytest.fixture(autouse=True)
def shared_textures(monkeypatch):
    monkeypatch.setattr("viewer.film.flight_source.Renderer", warm_renderer)


@pytest.fixture
def song(tmp_path):
    with wave.open(str(tmp_path / "song.wav"), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((300 * np.sin(np.arange(44100) * 0.1)).astype("<i2").tobytes())
    return tmp_path / "song.wav"


def film_file(folder, *clips, top=""):
    tables = [f'[[clips]]\nrecording = "{name}.a22"\n{keys}\n' for name, keys in clips]
    (folder / "my.film.toml").write_text(top + "\n" + "".join(tables).replace("; ", "\n"))
    return folder / "my.film.toml"


def chapters(path):
    with av.open(str(path)) as file:
        return [(it["start"] * it["time_base"], it["metadata"]["title"]) for it in file.chapters()]


def test_a_film_of_two_flights_is_as_long_as_its_clips_and_levelled(battle, song):
    record(battle.with_name("other.a22"), seconds=2)
    save_cut(battle, Cut(bookmarks=(Bookmark(330, "Look left"),)))
    path = film_file(
        battle.parent,
        ("battle", 'from = "0:05"; to = 6'),
        ("other", 'from = 1; to = 2; transition = "dissolve"; chapter = "Deck"'),
        ("battle", 'from = 5; to = 6; speed = 0.5; camera = "follow"; caption = "Again"'),
        top='title = "Two passes"\nmusic = "song.wav"',
    )
    assert json.loads(a22("check", path, "--json").out)["seconds"] == 4
    result = a22("export", path, *TINY, "--fps", 2)
    assert (result.code, "warning" in result.err) == (0, False)
    film = decode(path.with_name("my.mp4"))
    assert len(film.pictures) == 8
    assert loudness_lufs([film.sound]) == pytest.approx(-14, abs=0.7)
    assert np.abs(film.sound).max() < 0.95
    named = [(0, "Two passes"), (0.5, "Look left"), (1, "Deck"), (2, "Again")]
    assert chapters(path.with_name("my.mp4")) == named


def test_each_key_of_a_clip_changes_its_picture(battle):
    record(battle.with_name("other.a22"), "battle", 1, seed=2)
    keys = [
        "",
        "hud = false",
        'overlays = ["minimap"]',
        'ghost = "other.a22"',
        'camera = "overview"',
        "results_at = 0",
        "keys = [{at = 0, x = 3000, y = 200}]",
    ]
    path = film_file(battle.parent, *(("battle", f"from = 0.5; to = 1.5; {it}") for it in keys))
    source, pictures = Footage().film_source(load_film(path)), set()
    for time in source.timeline.starts[:-1]:
        surface = Surface((160, 90), 0, 32)
        source.draw(surface, FrameTime(time, time + 1))
        pictures.add(surface.get_buffer().raw)
    assert len(pictures) == len(keys)


def test_a_plain_export_is_the_film_that_it_saves(battle):
    saved, options = battle.with_name("a.film.toml"), (*TINY, "--fps", 2, "--no-audio")
    flags = "--from", 1, "--to", 2, "--speed", 0.5, "--save-film", saved
    a22("export", battle, *flags, *options, "-o", battle.with_name("battle.gif"))
    assert a22("export", saved, *options, "-o", battle.with_name("a.gif")).code == 0
    plain, again = (decode(battle.with_name(it)).pictures for it in ("battle.gif", "a.gif"))
    assert len(plain) == 4
    assert np.array_equal(plain, again)


def test_a_missing_or_different_recording_is_named_and_the_rest_is_kept(battle):
    path = film_file(
        battle.parent,
        ("gone", "from = 0; to = 1"),
        ("battle", "from = 0; to = 1"),
        ("battle", 'from = 0; to = 1; id = "another"'),
        top='music = "battle.a22"',
    )
    result = a22("export", path, *TINY, "--fps", 2)
    assert (result.code, len(decode(path.with_name("my.mp4")).pictures)) == (1, 2)
    checked = a22("check", path)
    assert checked.code == 2
    causes = (
        "gone.a22: ",
        "battle.a22: is a different recording",
        "battle.a22: is not an audio file",
    )
    assert all(cause in result.err and cause in checked.err for cause in causes)
    assert all(f"my.film.toml:{line}: " in checked.err for line in (1, 2, 10))


def test_clips_that_share_a_fault_are_named_together(battle):
    gone = Clip(battle.with_name("gone.a22"), 0, 60)
    lost = Clip(battle, 0, 60, keys=(CameraKey(0, follow=99999),))
    request = ExportRequest(battle, battle.with_suffix(".mp4"))
    _, faults = usable_film(Film((gone, lost, gone)), request, Footage(), Watcher())
    assert [it.split(":")[0] for it in faults] == ["clips 1, 3 are left out", "clip 2"]
    assert "has no thing 99999" in faults[1]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("slow_at = 1", ":6: clips.slow_at: lies outside the clip; times count from"),
        ("keys = [{at = 0}, {at = 1}]", ":6: clips.keys: all lie before the clip"),
        ('camera = "follow"; keys = [{at = 2}]', ":6: clips.camera: takes the place of"),
    ],
)
def test_check_warns_of_a_key_that_changes_nothing(battle, keys, words):
    result = a22("check", film_file(battle.parent, ("battle", f"from = 2; to = 3; {keys}")))
    assert (result.code, words in result.err) == (0, True)


@pytest.mark.parametrize("command", ["check", "export"])
def test_a_film_under_another_name_is_told_what_to_call_itself(tmp_path, command):
    path = film_file(tmp_path, ("battle", "from = 0; to = 1")).rename(tmp_path / "film.toml")
    assert "must end in .film.toml" in a22(command, path).err


def test_an_empty_file_is_not_music(tmp_path):
    (tmp_path / "song.mp3").touch()
    problem = Footage().music_problem(Film(music=tmp_path / "song.mp3"))
    assert "song.mp3: is not an audio file" in problem


def test_music_dips_under_an_explosion(battle, song):
    footage = Footage()
    playback = footage.playback(battle)
    playback.index_to(playback.ticks)
    blasts = playback.history.events(60, 1100, Kind.BLAST, Kind.BURST)
    blast = blasts[np.argmax(blasts["value"])]
    tick = int(blast["tick"])

    def music_level(x):
        key = CameraKey(0, (x, float(blast["y"])))
        film = Film((Clip(battle, tick - 30, tick + 300, keys=(key,)),), music=song)
        loud, quiet = (
            footage.film_source(it).sound((16, 9), FrameTime(30, 36), 4800)
            for it in (film, replace(film, music=None))
        )
        return (loud - quiet).std()

    assert music_level(float(blast["x"])) < 0.5 * music_level(-50_000.0)


def test_a_reel_of_two_flights_is_saved_as_a_film(battle):
    other, saved = record(battle.with_name("b.a22"), seconds=8), battle.with_name("r.film.toml")
    options = "--highlights", 10, "--save-film", saved, "--size", "54x96", "--fps", 0.5
    assert a22("export", battle, other, *options, "--no-audio").code == 0
    film = load_film(saved)
    assert {clip.recording.name for clip in film.clips} == {"battle.a22", "b.a22"}
    assert film.aspect == "9:16"
    assert a22("check", saved).code == 0
    assert "already exists" in a22("export", battle, *options, "-o", saved.with_name("2.mp4")).err


def test_flags_choose_for_the_clips_that_do_not(battle):
    clips = Clip(battle, 0, 60), Clip(battle, 0, 60, camera="overview"), Clip(battle, 0, 60, 0.5)
    out = battle.with_suffix(".mp4")
    request = ExportRequest(battle, out, from_s=1, to_s=3, speed=2, follow=1, hud=False)
    film, _ = usable_film(Film(clips), request, Footage(), Watcher())
    chosen = [(clip.follow, clip.speed, clip.hud) for clip in film.clips]
    assert chosen == [(1, 2, False), (None, 2, False), (1, 1, False)]
    assert film_range(film, request) == (30, 90)
    assert Clip(battle, 0, 60, camera="chase").shown_view == "3d"


def test_a_clip_that_names_the_first_seat_keeps_it_against_the_flag(battle):
    clips = Clip(battle, 0, 60), Clip(battle, 0, 60, seat=0)
    request = ExportRequest(battle, battle.with_suffix(".mp4"), seat=1)
    film, faults = usable_film(Film(clips), request, Footage(), Watcher())
    assert film.clips == clips[1:]
    assert "clip 1 is left out" in faults[0]


def test_not_even_force_overwrites_the_music(battle):
    battle.with_name("my.mp4").write_bytes(b"a song")
    path = film_file(battle.parent, ("battle", "from = 0; to = 1"), top='music = "my.mp4"')
    assert "is the film's music as well" in a22("export", path, "--force").err
    assert battle.with_name("my.mp4").read_bytes() == b"a song"


def test_a_reel_of_night_raid_ends_on_the_touchdown_and_no_join_goes_dark():
    path, footage = GOLDEN / "night-raid-r1.a22", Footage()
    playback = footage.playback(path)
    playback.index_to(playback.ticks)
    history, whole = playback.history, Clip(path, 0, playback.ticks)
    highlights = find_highlights(history, playback.setup.catalogue, 0)
    film = edit_reel([ReelFlight(whole, "", highlights)], 20)
    touchdown = history.events(0, playback.ticks, Kind.TOUCHDOWN)[-1]["tick"]
    assert film.clips[-1].start + 30 < touchdown < film.clips[-1].end - 30

    white = SimpleNamespace(draw=lambda surface, frame: surface.fill("white"))
    bare = Film(tuple(replace(clip, caption="", detail="") for clip in film.clips))
    source, surface = FilmSource(bare, lambda clip: white), Surface((1, 1), 0, 32)
    for time in range(int(source.timeline.end)):
        source.draw(surface, FrameTime(time, time + 1))
        assert surface.get_at((0, 0)).g > 250


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--highlights", 20), "--highlights does not apply to a film"),
        (("--from", 3), "it ends at 0:01"),
        (("--save-film", "a.toml"), "must end in .film.toml"),
        (("another.a22",), "several recordings need --highlights"),
    ],
)
def test_flags_that_do_not_suit_a_film_are_refused(battle, options, words):
    result = a22("export", film_file(battle.parent, ("battle", "from = 0; to = 1")), *options)
    assert (result.code, words in result.err) == (2, True)
