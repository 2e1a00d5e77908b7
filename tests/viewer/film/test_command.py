import signal
import subprocess
import sys
from fractions import Fraction
from functools import cache

import av
import numpy as np
import pytest

from flight.files.cut import CameraKey, Cut
from flight.files.cutfile import cut_path, save_cut
from flight.game import Angels22
from replay import PlainGame, Recorder, verify
from tests.support.command import a22
from tests.support.films import Watcher, decode, psnr_db
from tests.support.flights import record
from tests.support.xvfb import wait_for
from viewer.film.job import ExportJob
from viewer.film.request import ExportRequest
from viewer.flat.renderer import Renderer
from viewer.sound.mixer import CEILING

TINY = "--size", "192x108"
warm_renderer = cache(Renderer)


@pytest.fixture(autouse=True)
def shared_textures(monkeypatch):
    """Making them afresh would be most of a tiny export's work."""
    monkeypatch.setattr("viewer.film.flight_source.Renderer", warm_renderer)


def exported(recording, name, *options):
    out = recording.with_name(name)
    result = a22("export", recording, "-o", out, *TINY, *options)
    assert result.code == 0, result.err
    return decode(out)


def test_the_default_is_1080p60_with_sound_beside_the_recording(battle):
    result = a22("export", battle, "--to", "0.05")
    assert result.out.startswith(f"{battle.with_suffix('.mp4')}: 0:00.05, 1920x1080 at 60 fps")
    with av.open(str(battle.with_suffix(".mp4"))) as file:
        video, audio = file.streams.video[0], file.streams.audio[0]
        assert (video.codec_context.width, video.codec_context.height) == (1920, 1080)
        assert (video.frames, audio.codec_context.channels) == (3, 2)


def test_a_still_and_two_adjoining_ranges_hold_the_frames_of_the_whole(battle, monkeypatch):
    monkeypatch.undo()  # Each starts cold, as it would for a user.
    options = "--fps", 24, "--quality", "best", "--no-audio"
    whole, first, second = (
        exported(battle, f"{start}-{end}.mp4", "--from", start, "--to", end, *options)
        for start, end in ((1, 1.5), (1, 1.21), (1.21, 1.5))
    )
    still = exported(battle, "still.png", "--from", 1.25, "--fps", 24).pictures[0]

    def nearest(picture):
        return np.argmax([psnr_db(picture, frame) for frame in whole.pictures])

    assert [*map(nearest, first.pictures + second.pictures)] == [*range(12)]
    assert nearest(still) == 6
    assert psnr_db(still, whole.pictures[6]) > 30
    assert whole.sound is None


def test_a_still_of_the_end_as_it_is_shown_says_only_where_it_went(battle, monkeypatch):
    monkeypatch.setattr("a22.export_progress._LOG_PERIOD_S", 0)
    result = a22("export", battle, "-o", battle.with_name("a.png"), "--from", 20.005, *TINY)
    assert (result.code, result.out.count("\n"), result.err) == (0, 1, "")


def test_slow_motion_draws_between_ticks(battle):
    stills = [
        exported(battle, f"{n}.png", "--from", 1 + n / 240, "--speed", 0.25).pictures[0].tobytes()
        for n in (0, 1, 2)
    ]
    assert len(set(stills)) == 3


def test_blur_the_hud_and_the_camera_each_change_the_picture(battle):
    choices = [(), ("--blur", 3), ("--no-hud",), ("--camera", "overview")]
    stills = [exported(battle, f"{n}.png", "--from", 3, *it) for n, it in enumerate(choices)]
    assert len({still.pictures[0].tobytes() for still in stills}) == len(choices)


def test_a_cut_with_keys_brings_its_marks_and_its_speed(battle):
    key = CameraKey(0, place=(3000.0, 200.0), speed=0.5)
    save_cut(battle, Cut((key,), in_tick=60, out_tick=90))
    assert len(exported(battle, "cut.mp4", "--fps", 5).pictures) == 5
    plain = exported(battle, "plain.mp4", "--fps", 5, "--to", 0.4, "--camera", "director")
    assert len(plain.pictures) == 2


def test_a_reel_is_as_long_as_asked_whatever_the_cut_marks(battle):
    save_cut(battle, Cut((CameraKey(0, place=(3000.0, 200.0)),), in_tick=60, out_tick=90))
    film = exported(battle, "reel.mp4", "--highlights", 10, "--fps", 1)
    assert len(film.pictures) == pytest.approx(10, abs=1)


def test_a_stormy_battle_stays_under_its_cap(tmp_path):
    storm = {"rain": 1.0, "storm": 1.0, "cloud": 1.0, "wind_mps": 20.0}
    recording = record(tmp_path / "storm.a22", "battle", 4, weather=storm)
    request = "export", recording, "--from", 2, "--size", "480x270", "--fps", 15
    assert a22(*request, "--max-size", "30KB").code == 0
    assert 15_000 < (tmp_path / "storm.mp4").stat().st_size <= 30_000
    assert len(decode(tmp_path / "storm.mp4").pictures) == 30


def test_the_mix_of_a_battle_is_loud_and_does_not_clip(battle):
    film = ExportJob(ExportRequest(battle, battle.with_suffix(".mp4"), from_s=8), Watcher()).plan()
    footage, schedule = film.open_source(), film.schedule(Fraction(15))
    sound = np.hstack(
        [footage.sound((16, 9), schedule[n], schedule.samples(n)) for n in range(len(schedule))]
    )
    assert 0.03 < sound.std() < 0.3
    assert np.abs(sound).max() < CEILING


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--size", "641x360"), "is odd; both sides must be even, as in 642x360"),
        (("--size", "big"), "not a size"),
        (("--size", "0x0"), "each side must be from 16"),
        (("--from", 5, "--to", 5), "empty or reversed"),
        (("--from", 5, "--to", 2), "empty or reversed"),
        (("--from", 99), "it ends at 0:20"),
        (("--from", 0.01, "--to", 0.02, "--fps", 1), "holds no frame"),
        (("-o", "a.avi"), "must end in one of .mp4, .webm"),
        (("-o", "nowhere/a.mp4"), "there is no folder"),
        (("-o", "a.csv", "--blur", 2), "--blur does not apply to .csv"),
        (("-o", "a.gif", "--fps", 60), "--fps must be from 0.1 to 50"),
        (("--speed", "nan"), "--speed must be from"),
        (("--max-size", "20KB"), "cannot fit in 20 KB; about"),
        (("--max-size", "small"), "not a file size"),
        (("--quality", "top"), ": 'top' is not one of draft, share, best"),
        (("--camera", "cut"), "has no camera keys"),
        (("--follow", 999_999, "--to", 1), "no such thing"),
        (("--seat", 3), "has no seat 3"),
    ],
)
def test_a_bad_order_gets_one_line_and_leaves_nothing(battle, monkeypatch, options, words):
    monkeypatch.chdir(battle.parent)
    result = a22("export", battle, *options)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err
    assert list(battle.parent.iterdir()) == [battle]


def test_nothing_is_overwritten_without_force(battle):
    out = battle.with_name("a.png")
    out.write_text("precious")
    assert (a22("export", battle, "-o", out).code, out.read_text()) == (2, "precious")
    assert exported(battle, "a.png", "--force").pictures


def test_a_bad_cut_is_refused_unless_another_camera_is_asked_for(battle):
    cut_path(battle).write_text("[[key]]\nzom = 3\n")
    request = "export", battle, "-o", battle.with_name("a.png"), *TINY
    assert a22(*request).code == 2
    result = a22(*request, "--camera", "follow")
    assert (result.code, "ignoring the cut" in result.err) == (0, True)


def test_a_diverged_replay_says_so_in_the_picture_too(battle, monkeypatch):
    faithful = exported(battle, "faithful.png", "--from", 2).pictures[0]
    digests = Angels22.digests
    monkeypatch.setattr(Angels22, "digests", lambda game: [b"!" + it for it in digests(game)])
    result = a22("export", battle, "-o", battle.with_name("a.png"), "--from", 2, *TINY)
    assert result.code == 1
    assert "diverged" in result.err
    picture = decode(battle.with_name("a.png")).pictures[0]
    assert (170, 30, 24) in {*map(tuple, picture[(picture != faithful).any(axis=2)])}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_a_kill_leaves_a_playable_file_and_exits_130(battle, stop):
    def writing():
        return any(it.stat().st_size for it in battle.parent.glob(".*"))

    endless = "--speed", "0.02", "--to", "9", "--quality", "draft"
    command = [sys.executable, "-P", "-m", "a22", "export", battle, *TINY, *endless]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            wait_for(lambda: process.poll() is not None or writing(), "a frame")
            process.send_signal(stop)
            assert process.wait(60) == 130, process.stderr.read()
        finally:
            process.kill()
    assert decode(battle.with_suffix(".mp4")).pictures
    assert len(list(battle.parent.iterdir())) == 2


class Lamp(PlainGame):
    """Another game: it brightens on each tick."""

    tick_rate = 20
    size = 40, 40

    def start(self, setup, seed, seats, ruleset):
        self.level = 0

    def step(self, commands):
        self.level += 4
        return ()

    def draw(self, surface):
        surface.fill([self.level % 256] * 3)


@pytest.fixture
def lamp(tmp_path):
    with Recorder(Lamp(), tmp_path / "lamp.a22") as recorder:
        for _ in range(40):
            recorder.step([0])
    return tmp_path / "lamp.a22"


def test_another_game_is_filmed_at_its_own_rate_and_shape(lamp):
    film = exported(lamp, "lamp.mp4", "--game", f"{__name__}:Lamp", "--fps", 5)
    middles, edges = zip(*((it[54, 96, 1], it[54, 5, 1]) for it in film.pictures), strict=True)
    assert middles == pytest.approx(range(0, 160, 16), abs=3)
    assert max(edges) <= 3


def test_a_recording_cut_short_exports_its_good_part_with_a_warning(lamp):
    lamp.write_bytes(lamp.read_bytes()[:-3])
    result = a22("export", lamp, "--game", f"{__name__}:Lamp", "--fps", 5, *TINY)
    assert (result.code, "warning" in result.err) == (0, True)
    assert len(decode(lamp.with_suffix(".mp4")).pictures) == 10


def test_the_demo_can_be_run_twice_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("a22.commands.demo._FILM_SIZE", (96, 54))
    monkeypatch.setattr("a22.commands.demo._FILM_FPS", Fraction(1, 2))
    monkeypatch.setattr("a22.commands.demo._MAX_TICKS", 600)
    assert [a22("demo", "-o", tmp_path / "new").code for _ in range(2)] == [0, 0]
    recordings = list((tmp_path / "new").glob("*.a22"))
    assert [verify(path, Angels22()).status for path in recordings] == ["ok", "ok"]
    assert all(decode(path.with_suffix(".mp4")).pictures for path in recordings)
