"""A film that was saved in format 1 opens whole for ever."""

import pytest

from flight.files.cut import CameraKey, KeyPose
from tools.portability import GOLDEN
from viewer.camera.perspective import ViewKind
from viewer.film.film import Aspect, Clip, ClipTransition, Film
from viewer.film.film_check import checked_film
from viewer.film.film_reader import load_film
from viewer.film.film_writer import save_film
from viewer.film.timeline import FilmTimeline

FOLDER = GOLDEN.resolve()
STRIKE, RANGE = FOLDER / "first-strike-r1.a22", FOLDER / "proving-ground-r1.a22"
POSE = KeyPose((2400, 120, 300), (2450, 100, 0), 5, 30)
CLIPS = (
    Clip(
        STRIKE,
        1380,
        1650,
        hud=False,
        overlays=("trails", "labels"),
        ghost=STRIKE,
        caption="The fuel dump",
        detail="One pass",
        caption_at=1524,
        chapter="Strike",
        slow_at=1524,
        slow_speed=0.25,
        recording_id="b23e18a7",
    ),
    Clip(
        STRIKE,
        1500,
        1560,
        0.5,
        "follow",
        follow=9,
        transition=ClipTransition.DISSOLVE,
        transition_s=0.3,
    ),
    Clip(
        RANGE,
        60,
        240,
        view=ViewKind.SOLID,
        seat=1,
        keys=(
            CameraKey(60, (2400, 120), zoom=5),
            CameraKey(120, speed=0.5, ease=False, pose=POSE),
            CameraKey(180, follow=1, camera="chase"),
        ),
        results_at=180,
        transition=ClipTransition.FADE,
    ),
)
FILM = Film(
    CLIPS,
    "Two passes",
    "Flown by the autopilot",
    title_s=2,
    aspect=Aspect.UPRIGHT,
    music=FOLDER / "two-passes.ogg",
    music_from_s=0.25,
    music_volume=0.8,
    loudness_lufs=-16,
    fade_out_s=0.5,
)


def test_the_golden_film_opens_whole_and_keeps_its_timing(monkeypatch):
    monkeypatch.setattr("viewer.film.footage.require_opengl", lambda: None)
    assert checked_film(FOLDER / "two-passes.film.toml", pytest.fail) == FILM
    assert FilmTimeline(CLIPS).starts == pytest.approx([0, 377.9, 497.9, 705.2], abs=0.1)


def test_every_key_of_the_golden_film_is_saved_again(tmp_path):
    save_film(tmp_path / "copy.film.toml", FILM)
    assert load_film(tmp_path / "copy.film.toml") == FILM
