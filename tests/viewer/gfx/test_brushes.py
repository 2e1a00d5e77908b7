import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from viewer.gfx.bands import CLEAR, paint_bands
from viewer.gfx.colours import pack, rgb
from viewer.gfx.maths import polyline
from viewer.gfx.noise import hashes, jagged_noise, smooth_noise
from viewer.gfx.pixels import surface_of
from viewer.gfx.scaled import MARGIN, blit_scaled
from viewer.gfx.strokes import paint_strokes

WHITE = pack(rgb("f0f0f0"))
FULL = 0xF0


def black(width=400, height=60):
    return pygame.Surface((width, height), 0, 32)


def red_of(surface):
    return pygame.surfarray.array_red(surface).T.astype(float)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10_000), st.integers(1, 6))
def test_bands_cover_each_pixel_by_the_area_between_their_edges(salt, count):
    x = np.arange(400)
    edges = [30 + 50 * smooth_noise(x / 70, salt + n) for n in range(count + 1)]
    reds = np.linspace(240, 40, count)
    surface = black()
    words = [*pack(reds[:, None] * np.ones(3)), CLEAR]
    paint_bands(surface, list(zip(edges, words, strict=True)))

    below = (np.arange(60)[:, None] + 1 - np.maximum.accumulate(edges)[:, None]).clip(0, 1)
    expected = np.tensordot(reds, below[:-1] - below[1:], 1)
    assert np.abs(red_of(surface) - expected).max() <= 2 + count


def test_bands_leave_alone_what_is_hidden():
    surface = black()
    bands = [(np.full(400, 10.0), WHITE), (np.full(400, 50.0), CLEAR)]
    paint_bands(surface, bands, hidden_rows=np.where(np.arange(400) < 100, 5.0, 20.0))
    assert not red_of(surface)[:, :100].any()
    assert np.flatnonzero(red_of(surface)[:, 200]).tolist() == list(range(10, 20))


def test_a_polyline_has_no_gap_at_its_joints():
    surface = black()
    ends = polyline(np.array([10.3, 90.7, 200.5, 390.2]), np.array([30.0, 20.0, 41.0, 30.0]))
    paint_strokes(surface, ends, 2.0, WHITE, 1.0)
    assert red_of(surface).max(axis=0)[11:389].min() > 0.7 * FULL


def test_strokes_are_clipped_to_a_subsurface():
    whole = black()
    ends = [[-500, 150, 1e5], [30, -90, 1e5], [900, 160, 2e5], [31, 200, 1e5]]
    paint_strokes(whole.subsurface(100, 20, 200, 20), ends, 3.0, WHITE, 1.0)
    painted = red_of(whole)
    assert painted[20:40, 100:300].any()
    painted[20:40, 100:300] = 0
    assert not painted.any()


@pytest.mark.parametrize("scale", [0.37, 0.8, 1.17, 1.43, 2.6])
def test_a_scaled_texture_drifts_by_fractions_of_a_pixel(scale):
    texture = surface_of(np.pad(np.full((10, 40), WHITE), MARGIN))
    errors = []
    for x in np.arange(200, 202, 0.1):
        surface = black()
        blit_scaled(surface, texture, x, 0, scale, scale)
        ink = red_of(surface).sum(axis=0)
        errors.append(ink @ np.arange(400) / ink.sum() - x)
    assert np.ptp(errors) < 0.35


def test_chances_are_even_and_unrelated():
    rows = hashes(np.arange(20_000), 3)
    assert np.abs(rows.mean(axis=1) - 0.5).max() < 0.01
    assert np.abs(np.corrcoef([*rows, np.roll(rows[0], 1)]) - np.eye(4)).max() < 0.03


@pytest.mark.parametrize("line", [smooth_noise, jagged_noise])
def test_a_line_is_the_same_whichever_part_is_asked_for(line):
    x = np.arange(-40, 40, 0.125)
    assert (line(x, 5)[200:300] == line(x[200:300], 5)).all()
