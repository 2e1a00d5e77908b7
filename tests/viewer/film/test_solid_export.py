"""`a22 export --view 3d`."""

import numpy as np
import pytest

from tests.support.command import a22
from tests.support.films import decode, psnr_db

OPTIONS = "--view", "3d", "--size", "128x72", "--fps", 10


def exported(recording, name, *options):
    result = a22("export", recording, "-o", out := recording.with_name(name), *OPTIONS, *options)
    assert result.code == 0, result.err
    return decode(out)


def test_a_frame_is_the_same_from_any_range(shared_solid_renderer, battle, monkeypatch):
    from viewer.solid.renderer import SolidRenderer

    draw, drawn = SolidRenderer.draw, []

    def watched(self, surface, moment, *more, **options):
        view = draw(self, surface, moment, *more, **options)
        drawn[-1][moment.time] = surface.get_buffer().raw
        return view

    monkeypatch.setattr(SolidRenderer, "draw", watched)
    for name, start, end in (("a.mp4", 9, 9.4), ("b.webm", 9.15, 9.6), ("c.png", 9.3, 9.4)):
        drawn.append({})
        exported(battle, name, "--from", start, "--to", end, "--no-audio")
    early, late, still = drawn
    assert len(set(early.values())) == 4
    assert [*early.items()][2:] == [*late.items()][:2]
    assert [*early.items()][3:] == [*still.items()]


def test_each_camera_and_option_changes_the_picture(shared_solid_renderer, battle):
    cameras = "chase", "cockpit", "flyby", "orbit", "overview"
    choices = [("--camera", name) for name in cameras]
    choices += [(*choices[0], *more) for more in (["--no-hud"], ["--blur", 2], ["--follow", 1])]
    stills = [exported(battle, "a.png", "--from", 9, "--force", *each) for each in choices]
    assert len({np.array(still.pictures[0]).tobytes() for still in stills}) == len(choices)


def test_a_capped_slow_film_has_its_sound_and_its_frames(shared_solid_renderer, battle):
    options = "--from", 9, "--to", 9.2, "--speed", 0.5, "--max-size", "90KB", "--quality", "draft"
    film = exported(battle, "a.mp4", "--camera", "weapon", *options)
    assert (len(film.pictures), film.sound is None) == (4, False)
    assert psnr_db(film.pictures[0], film.pictures[3]) < 35


@pytest.mark.parametrize("command", ["export", "watch"])
def test_with_no_opengl_3d_names_what_to_install(no_opengl, private_machine, battle, command):
    result = a22(command, battle, "--view", "3d")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "OpenGL 3.3: install" in result.err
    assert not battle.with_suffix(".mp4").exists()


def test_with_no_opengl_the_flat_view_is_exported_as_ever(no_opengl, battle):
    assert a22("export", battle, "-o", battle.with_name("a.png"), "--size", "64x36").code == 0
