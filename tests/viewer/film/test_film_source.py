"""A film of stand-in clips, each one plain colour and one steady level of sound."""

import wave
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from pygame import Surface
from pygame.surfarray import array_green

from tests.support.films import SMALL, Card, Watcher, decode
from viewer.film.film import Clip, ClipTransition, Film
from viewer.film.film_source import FilmSource
from viewer.film.music import FilmMusic
from viewer.source.protocol import SAMPLE_RATE, FrameTime
from viewer.video.plan import VideoPlan
from viewer.video.writer import write_video

DARK, LIGHT = Clip(Path("100"), 0, 120), Clip(Path("200"), 600, 720)


class Plain:
    def __init__(self, clip):
        self._shade = int(clip.recording.name)

    def draw(self, surface, frame):
        surface.fill([self._shade] * 3)

    def sound(self, size, frame, samples):
        return np.full((2, samples), self._shade / 1000, np.float32)


def picture(film, time, size=(8, 8)):
    surface = Surface(size, 0, 32)
    FilmSource(film, Plain).draw(surface, FrameTime(time, time + 1))
    return surface


def seen_and_heard(film, time):
    sound = FilmSource(film, Plain).sound((8, 8), FrameTime(time, time + 1), 800)
    return picture(film, time).get_at((4, 4)).g, 1000 * sound[0, 0]


@pytest.mark.parametrize(
    ("transition", "levels"),
    [
        (ClipTransition.CUT, {119: 100, 122: 200}),
        (ClipTransition.DISSOLVE, {119: 100, 150: 150, 180: 200}),
        (ClipTransition.FADE, {90: 100, 105: 50, 120: 0, 135: 100, 150: 200}),
    ],
)
def test_picture_and_sound_join_as_the_clip_asks(transition, levels):
    film = Film((DARK, replace(LIGHT, transition=transition, transition_s=1)))
    for time, level in levels.items():
        assert seen_and_heard(film, time) == pytest.approx((level, level), abs=2)


def test_the_title_and_a_caption_show_only_in_their_time():
    film = Film(
        (DARK, replace(LIGHT, caption="Again", caption_at=660), DARK), "Two passes", title_s=1
    )
    plain = [
        len({*picture(film, at, (160, 90)).get_buffer().raw[1::4]}) == 1
        for at in (0, 60, 170, 210, 250)
    ]
    assert plain == [False, True, True, False, True]


def test_upright_a_caption_keeps_clear_of_the_title():
    titled = Film((DARK,), "Two passes", "Over the island")
    both = replace(titled, clips=(replace(DARK, caption="The fuel dump"),))
    title, together = (array_green(picture(it, 30, (180, 320))) for it in (titled, both))
    caption_rows = np.flatnonzero((title != together).any(axis=0))
    assert caption_rows.min() > np.flatnonzero((title > 150).any(axis=0)).max()


@pytest.mark.parametrize("field", ["title", "caption"])
def test_the_last_word_of_a_long_text_is_shown(field):
    words = "The day that I finally sank the whole fleet with "

    def drawn(last):
        captioned = Film((replace(DARK, caption=2 * words + last),))
        film = Film((DARK,), words + last) if field == "title" else captioned
        return array_green(picture(film, 30, (180, 320)))

    assert (drawn("one") != drawn("two")).any()


def test_a_caption_without_the_hud_keeps_below_the_ground_line():
    clip = replace(DARK, hud=False, caption="Frigate sunk", detail="Objective complete: Sink it")
    surface = picture(Film((clip,)), 60, (320, 180))
    rows = np.flatnonzero((array_green(surface) != 100).any(axis=0))
    assert rows.min() > 0.88 * 180


def test_the_hud_waits_for_the_title():
    source = FilmSource(
        Film((DARK,), "Title", title_s=1), lambda it: Plain(DARK if it.hud else LIGHT)
    )
    surface, shades = Surface((160, 90), 0, 32), []
    for time in (59, 60):
        source.draw(surface, FrameTime(time, time + 1))
        shades.append(surface.get_at((80, 89)).g)
    assert shades == [200, 100]


def test_a_caption_stays_up_over_a_replay_but_waits_again_for_another_kill():
    kill = replace(DARK, caption="Down", caption_at=60)
    film = Film((kill, kill, replace(LIGHT, caption="Down", caption_at=660)))
    plain = [
        len({*picture(film, at, (160, 90)).get_buffer().raw[1::4]}) == 1
        for at in (30, 90, 120, 270, 330)
    ]
    assert plain == [True, False, False, True, False]


def test_two_hundred_odd_clips_keep_frames_and_sound_in_step(tmp_path):
    clips = [Clip(Path(), 10, 13.7, speed=0.7), Clip(Path(), 100, 109.1, speed=1.3)] * 100
    clips.append(Clip(Path(), 200, 230))
    source = partial(FilmSource, Film(tuple(clips)), lambda clip: Card(beeps=range(199, 230)))
    last_s, fps = 100 * (3.7 / 0.7 + 9.1 / 1.3) / 60, 10
    plan = VideoPlan("", 60, 0, source().timeline.end, source, parallel=False)
    write_video(plan, tmp_path / "a.mp4", replace(SMALL, fps=Fraction(fps)), Watcher())
    film = decode(tmp_path / "a.mp4")
    assert len(film.pictures) == pytest.approx((last_s + 0.5) * fps, abs=1)
    seen_s = film.times_s[np.argmax(np.array(film.ticks) >= 200)]
    heard_s = np.argmax(np.abs(film.sound[0]) > 0.2) / SAMPLE_RATE
    assert (seen_s, heard_s) == (
        pytest.approx(last_s, abs=1 / fps),
        pytest.approx(last_s, abs=0.03),
    )


def test_music_repeats_and_fades_and_its_waveform_shows_that(tmp_path):
    tone = 9000 * np.sin(np.arange(22050) * 0.2) * (np.arange(22050) < 11025)
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(tone.astype("<i2").tobytes())
    source = FilmSource(Film((Clip(Path("0"), 0, 600),)), Plain, FilmMusic(tmp_path / "a.wav"))
    first, gap, again, last = (
        source.sound((8, 8), FrameTime(at, at + 6), 4800).std() for at in (10, 40, 70, 560)
    )
    assert (gap, again) == (0, pytest.approx(first, rel=0.01))
    assert 0 < last < 0.2 * first
    peaks = source.waveform(0, 600, 40)
    assert peaks[[1, 3, 5, 37]] == pytest.approx([1, 0, 1, 0.06], abs=0.05)
