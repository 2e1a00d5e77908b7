import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from replay import ReplayError
from tests.support.films import BARS, SIZE, SMALL, Watcher, card_film, decode
from viewer.source.protocol import SAMPLE_RATE
from viewer.video.budget import SizeBudget
from viewer.video.formats import GIF, MP4
from viewer.video.plan import VideoQuality, VideoSettings
from viewer.video.writer import CancelledError, write_video

FULL = VideoSettings((1920, 1080), Fraction(60))


def write(path, film=None, spec=SMALL, listener=None, **options):
    return write_video(film or card_film(), path, spec, listener or Watcher(), **options)


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
@pytest.mark.parametrize(("fps", "step"), [(20, 3), (24, 2.5), (25, 2.4)])
def test_every_frame_is_there_to_the_last(tmp_path, suffix, fps, step):
    film = decode(write(tmp_path / f"a{suffix}", spec=replace(SMALL, fps=Fraction(fps))).path)
    assert film.ticks == [int(round(frame * step, 6)) for frame in range(fps)]
    assert film.times_s == pytest.approx([frame / fps for frame in range(fps)], abs=0.006)
    assert film.pictures[0].shape == (72, 128, 3)


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920), (3840, 2160), (18, 16)])
def test_any_even_size_comes_out_exactly(tmp_path, size):
    written = write(tmp_path / "a.mp4", card_film(0, 1), replace(SMALL, size=size))
    with av.open(str(written.path)) as file:
        assert [(frame.width, frame.height) for frame in file.decode(video=0)] == [size]


@pytest.mark.parametrize("quality", [VideoQuality.SHARE, VideoQuality.BEST])
@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif", ".png"])
def test_flat_colours_come_back_within_3_of_255(tmp_path, suffix, quality):
    spec = replace(SMALL, size=(384, 216), quality=quality)
    picture = decode(write(tmp_path / f"a{suffix}", card_film(0, 1), spec).path).pictures[0]
    assert np.abs(picture[50, 32::64] - BARS).max() <= 3


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_sound_keeps_time_with_the_picture_at_both_ends(tmp_path, suffix):
    beeps, fps = (6, 230), Fraction(60000, 1001)
    card = card_film(0, 240, beeps=beeps)
    film = decode(write(tmp_path / f"a{suffix}", card, replace(SMALL, fps=fps)).path)
    loud = np.flatnonzero(np.abs(film.sound[0]) > 0.2) / SAMPLE_RATE
    heard_s = loud[0], loud[loud > 1][0]
    seen_s = [film.times_s[np.searchsorted(film.ticks, tick)] for tick in beeps]
    assert heard_s == pytest.approx(seen_s, abs=0.25 / fps)
    assert film.sound.shape[1] / SAMPLE_RATE == pytest.approx(len(film.ticks) / fps, abs=0.025)


def probed(path):
    if not shutil.which("ffprobe"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs ffprobe")
    shown = ("-show_streams", "-show_format", "-show_chapters", "-count_frames")
    command = ["ffprobe", "-v", "error", "-of", "json", *shown, path]
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_ffprobe_finds_the_title_and_the_chapters(tmp_path, suffix):
    film = card_film(chapters=[(30, "Über = 1; #2"), (99, "No")])
    facts = probed(write(tmp_path / f"a{suffix}", film).path)
    assert facts["format"]["tags"]["title"] == "Test card"
    chapters = [(float(it["start_time"]), it["tags"]["title"]) for it in facts["chapters"]]
    assert chapters == [(0, "Test card"), (0.5, "Über = 1; #2")]


def test_ffprobe_finds_an_mp4_ready_to_post(tmp_path):
    path = write(tmp_path / "a.mp4", card_film(chapters=[(30, "Half")])).path
    facts = probed(path)
    video, audio = facts["streams"][:2]
    colour = dict.fromkeys(("color_space", "color_transfer", "color_primaries"), "bt709")
    picture = {"codec_name": "h264", "pix_fmt": "yuv420p", "color_range": "tv", **colour}
    assert video.items() >= {**picture, "nb_read_frames": "30", "r_frame_rate": "30/1"}.items()
    assert audio.items() >= {"codec_name": "aac", "channels": 2, "duration": "1.000000"}.items()
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_a_gif_loops_for_ever(tmp_path):
    with Image.open(write(tmp_path / "a.gif").path) as gif:
        assert (gif.info["loop"], gif.n_frames) == (0, 30)


@pytest.mark.parametrize("name", ["with space.mp4", "-dash.mp4", "飛行 é.MP4", "pipe:1%d.png"])
def test_odd_names_are_only_names(tmp_path, name):
    write(tmp_path / name, card_film(0, 2))
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("suffix", "ticks", "cap"),
    [(".mp4", 24, 60_000), (".webm", 24, 60_000), (".gif", 4, 200_000), (".png", 2, 250_000)],
)
def test_noise_stays_under_its_cap(tmp_path, suffix, ticks, cap):
    film, spec = card_film(0, ticks, noisy=True), replace(SMALL, size=(480, 270))
    written = write(tmp_path / f"a{suffix}", film, spec, cap_bytes=cap)
    assert written.whole
    assert cap / 4 < written.path.stat().st_size <= cap


def test_a_cap_lowers_the_bit_rate_then_the_frame_rate_then_the_size():
    plans = [SizeBudget(FULL, MP4, 60, mb * 10**6).plan() for mb in (50, 25, 10, 4)]
    assert [(plan.size[1], plan.fps) for plan in plans] == [
        (1080, 60),
        (1080, 60),
        (1080, 30),
        (720, 30),
    ]
    assert plans[0].video_bps > plans[1].video_bps


@pytest.mark.parametrize(("format", "spec"), [(MP4, FULL), (GIF, replace(FULL, audio_bps=0))])
def test_a_hopeless_cap_names_a_length_that_fits(format, spec):
    with pytest.raises(ReplayError, match=r"600\.0 s of film cannot fit in 1\.0 MB") as refusal:
        SizeBudget(spec, format, 600, 10**6).plan()
    fitting_s = float(re.search(r"about ([\d.]+) s", str(refusal.value))[1])
    assert SizeBudget(spec, format, fitting_s, 10**6).plan().size == (320, 180)
    with pytest.raises(ReplayError):
        SizeBudget(spec, format, fitting_s + 0.2, 10**6).plan()


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".gif"])
def test_a_cancel_keeps_a_playable_file_of_what_was_done(tmp_path, suffix):
    film = card_film(chapters=[(4, "Early"), (50, "Late")])
    written = write(tmp_path / f"a{suffix}", film, listener=Watcher(cancel_after=5))
    assert not written.whole
    assert decode(written.path).ticks == [0, 2, 4, 6, 8]


def test_a_cancel_before_the_first_frame_leaves_nothing(tmp_path):
    with pytest.raises(CancelledError):
        write(tmp_path / "a.mp4", listener=Watcher(cancel_after=0))
    assert not any(tmp_path.iterdir())


@pytest.fixture
def precious(tmp_path):
    """A file that the test tries to overwrite, and that must come through alone and unharmed."""
    path = tmp_path / "a.mp4"
    path.write_text("precious")
    yield path
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "precious")


def test_a_fault_in_drawing_harms_no_file(precious):
    with pytest.raises(ZeroDivisionError):
        write(precious, card_film(fail_at=20), overwrite=True)


def test_an_encoder_error_is_one_message(precious):
    with pytest.raises(ReplayError, match=r"a\.mp4: cannot write: "):
        write(precious, spec=replace(SMALL, size=(SIZE[0] + 1, SIZE[1])), overwrite=True)


def test_a_full_disk_is_one_message(precious):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(ReplayError, match=r"a\.mp4: cannot write: file too large"):
            write(precious, card_film(noisy=True), overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
