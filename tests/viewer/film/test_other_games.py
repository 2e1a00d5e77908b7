"""Exporting captured programs, and games on the explicit API that use art and sound."""

import os
import subprocess
import sys
import wave
from pathlib import Path

import av
import numpy as np
import pygame
import pytest

from replay.capture import Program, open_capture
from tests.support import blinker
from tests.support.command import a22
from tests.support.films import Watcher, decode
from viewer.film.job import export
from viewer.film.request import ExportRequest
from viewer.source.protocol import SAMPLE_RATE

GAME = "--game", blinker.__file__
FRAME_S = 1 / 60


def onsets_s(loud, rate, gap_s=0.03):
    times = np.flatnonzero(loud) / rate
    return times[np.diff(times, prepend=-1) > gap_s]


def flashes_and_beeps(path):
    film = decode(path)
    flashes = onsets_s([picture[8, 16].min() > 230 for picture in film.pictures], 60)
    return flashes, onsets_s(abs(film.sound[0]) > 0.1, SAMPLE_RATE)


@pytest.mark.parametrize(("suffix", "speed"), [(".mp4", 1), (".webm", 0.5)])
def test_it_keeps_the_pace_of_play_and_each_sound_is_within_a_frame_of_its_picture(
    blinks, suffix, speed
):
    log, out = open_capture(blinks), blinks.with_suffix(suffix)
    from_s = log.time_at(5)
    result = a22("export", blinks, *GAME, "-o", out, "--from", f"{from_s:.3f}", "--speed", speed)
    assert (result.code, "warning" in result.err) == (0, False)
    flashes, beeps = flashes_and_beeps(out)
    played = [(log.time_at(frame) - from_s) / speed for frame in blinker.FLASHES]
    assert flashes == pytest.approx(played, abs=FRAME_S + 0.001)
    assert beeps == pytest.approx(flashes, abs=FRAME_S + 0.001)


def test_an_odd_size_is_kept_or_padded_and_never_stretched(blinks):
    at = "--from", f"{open_capture(blinks).time_at(30):.3f}"
    sizes = {}
    for suffix in (".mp4", ".gif", ".png"):
        assert a22("export", blinks, *GAME, *at, "-o", blinks.with_suffix(suffix)).code == 0
        with av.open(str(blinks.with_suffix(suffix))) as file:
            video = file.streams.video[0].codec_context
            sizes[suffix] = video.width, video.height
    assert sizes == {".mp4": (34, 18), ".gif": blinker.SIZE, ".png": blinker.SIZE}
    still = pygame.image.load(blinks.with_suffix(".png"))
    assert [still.get_at((x, 0))[:3] for x in (0, 1)] == [(0, 255, 0), (120, 0, blinker.BLUE)]


def test_a_changed_game_is_filmed_with_a_warning_and_exit_code_1(blinks):
    changed = blinks.with_name("changed.py")
    source = Path(blinker.__file__).read_text("utf-8")
    changed.write_text(source.replace("(4 * frame,", "(4 * frame + (frame > 30),"), "utf-8")
    result = a22("export", blinks, "--game", changed)
    assert (result.code, "diverged at" in result.err) == (1, True)
    assert decode(blinks.with_suffix(".mp4")).pictures


def test_a_cancel_keeps_the_frames_so_far(blinks):
    request = ExportRequest(blinks, blinks.with_suffix(".mp4"), game=Program(blinker.__file__))
    result = export(request, Watcher(cancel_after=5))
    assert (result.whole, len(decode(result.path).pictures)) == (False, 5)


@pytest.mark.parametrize("command", ["watch", "export"])
def test_without_the_game_it_says_what_to_type(blinks, command):
    result = a22(command, blinks)
    assert (result.code, f"a22 {command} " in result.err) == (2, True)
    assert result.err.endswith(" --game PROGRAM\n")


def test_a_range_past_the_end_is_refused_in_time_as_played(blinks):
    result = a22("export", blinks, *GAME, "--from", open_capture(blinks).seconds + 0.1)
    assert (result.code, "nothing to export" in result.err) == (2, True)


ARTFUL = """
import pygame
import replay

if __name__ == "__main__":
    pygame.init()
    pygame.display.set_mode((40, 30))
LIGHT = pygame.Surface((40, 30)).convert()
LIGHT.fill("white")


class Artful(replay.PlainGame):
    tick_rate = 20
    size = 40, 30

    def start(self, setup, seed, seats, ruleset):
        self.beep, self.font = pygame.mixer.Sound("beep.wav"), pygame.font.Font(None, 9)
        self.dark, self.lit = pygame.Surface((40, 30)).convert_alpha(), False

    def step(self, commands):
        self.lit = bool(commands[0])
        return ["flash"] * self.lit + ["tick"]

    def draw(self, surface):
        surface.blit(LIGHT if self.lit else self.dark)

    def sound_for(self, event):
        return "beep.wav" if event == "flash" else None


if __name__ == "__main__":
    with replay.Recorder(Artful(), "art.a22") as recorder:
        for tick in range(20):
            recorder.step([tick in (4, 13)])
"""


def test_a_game_that_converts_art_and_loads_sounds_verifies_and_exports_with_them(tmp_path):
    def python(*arguments, **variables):
        bare = {name: value for name, value in os.environ.items() if not name.startswith("SDL_")}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=bare | variables, capture_output=True
        )
        assert (done.returncode, done.stderr) == (0, b"")

    (tmp_path / "artful.py").write_text(ARTFUL, "utf-8")
    with wave.open(str(tmp_path / "beep.wav"), "wb") as beep:
        beep.setparams((1, 2, 8000, 0, "NONE", ""))
        beep.writeframes((np.sin(np.arange(400)) * 12000).astype("<i2").tobytes())
    python("artful.py", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for command in ("verify", "export"):
        python("-m", "a22", command, "art.a22", "--game", "artful:Artful")
    assert decode(tmp_path / "art.mp4").pictures[0].shape == (30, 40, 3)
    flashes, beeps = flashes_and_beeps(tmp_path / "art.mp4")
    assert flashes == pytest.approx([0.25, 0.7])
    assert beeps == pytest.approx(flashes, abs=0.002)
