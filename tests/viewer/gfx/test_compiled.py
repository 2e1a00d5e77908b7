"""The compiled brushes against their twins in Python, and against numbers that make no sense."""

import re
from pathlib import Path

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.flat.sprites.texture import SpriteTexture
from viewer.gfx import compiled
from viewer.gfx.bands import CLEAR, paint_bands
from viewer.gfx.colours import pack
from viewer.gfx.maths import interpolated
from viewer.gfx.noise import smooth_noise
from viewer.gfx.pixels import surface_of
from viewer.gfx.scaled import MARGIN, blit_enlarged, blit_scaled
from viewer.gfx.stamps import Stamps
from viewer.gfx.strokes import paint_strokes
from viewer.gfx.textures import Textures

pytestmark = pytest.mark.usefixtures("compiled_brushes")

WIDTH, HEIGHT, BORDER = 151, 60, 9


def words(rng, *shape):
    return pack(rng.uniform(0, 245, (*shape, 3)), rng.uniform(0.2, 1.5, shape).clip(0, 1))


def blob():
    """It is smooth, so that a fraction of a pixel changes little."""
    hump = np.sin(np.linspace(0, np.pi, 40))
    return np.pad(pack(np.array([240, 140, 40]), hump[:, None] * hump), MARGIN)


def bands(surface, rng):
    x, salts = np.arange(WIDTH - 7), rng.integers(999, size=5).tolist()
    edges = [30 + 50 * smooth_noise(x / 40, salt) for salt in salts]
    colours = [words(rng, 1), words(rng, len(x)), words(rng, 1), CLEAR]
    paint_bands(surface, list(zip(edges[:4], colours, strict=True)), 7, edges[4] + 20)


def strokes(surface, rng):
    widths, alphas = rng.uniform(0.3, 6, 20), rng.random(20)
    paint_strokes(surface, rng.uniform(-40, 190, (4, 20)), widths, words(rng, 20), alphas)


def stamps(surface, rng):
    # The low alpha makes them glow, so that channels reach 255.
    shapes = [surface_of(words(rng, n, n) & 0x7FFFFFFF | 1 << 24) for n in (3, 16, 29)]
    family = Stamps(Textures(), "test", shapes.__getitem__)
    surface.set_clip(4, 2, 130, 50)
    corners, opacities = rng.integers(-30, 150, (2, 90)), rng.integers(256, size=90)
    family.paint(surface, rng.integers(3, size=90), corners, opacities)


def scaled(surface, rng):
    surface.set_clip(4, 2, 130, 50)
    wide, tall = rng.uniform(0.7, 3, 2)
    x, y = rng.uniform(0, WIDTH) - 32 * wide, rng.uniform(0, HEIGHT) - 32 * tall
    blit_scaled(surface, surface_of(blob()), x, y, wide, tall)


def enlarged(surface, rng):
    left, top = rng.integers(-60, 10, 2).tolist()
    blit_enlarged(surface, surface_of(blob()), left, top, int(rng.integers(2, 5)))


def turned(surface, rng):
    surface.set_clip(4, 2, 130, 50)
    texture = SpriteTexture(blob()[..., None].view(np.uint8), placed(-32, -32))
    place = rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT), *rng.uniform(0.4, 1.2, 2)
    texture.blit_turned(surface, placed(*place, rng.integers(12) * np.pi / 6))


def painted(paint, *arguments):
    """The pixels of a patterned surface, whose border must stay as it was."""
    whole = surface_of(words(np.random.default_rng(0), HEIGHT + 2 * BORDER, WIDTH + 2 * BORDER))
    before = pygame.surfarray.array3d(whole).astype(int)
    opaque = pygame.Surface(whole.size, 0, 32)
    pygame.surfarray.blit_array(opaque, before)
    paint(opaque.subsurface(BORDER, BORDER, WIDTH, HEIGHT), *arguments)
    change = pygame.surfarray.array3d(opaque) - before
    assert np.abs(change).sum() == np.abs(change[BORDER:-BORDER, BORDER:-BORDER]).sum()
    return change


@pytest.mark.parametrize(
    ("paint", "levels"),
    [(bands, 1), (strokes, 1), (stamps, 2), (scaled, 14), (enlarged, 4), (turned, 6)],
)
def test_a_compiled_brush_paints_what_its_twin_does(paint, levels, monkeypatch):
    quick = np.array([painted(paint, np.random.default_rng(seed)) for seed in range(12)])
    monkeypatch.setattr(compiled, "brushes", None)
    slow = np.array([painted(paint, np.random.default_rng(seed)) for seed in range(12)])
    assert np.abs(slow).max() > 100
    assert np.abs(quick - slow).max() <= levels


def test_compiled_curves_match_their_twins(monkeypatch):
    rng = np.random.default_rng(0)
    table, x = rng.random((50, 3), np.float32).T, rng.uniform(-60, 260, (40, 7)).T

    def curves():
        rows = interpolated(table, x, 4.0, -9.0)
        return np.array([*rows, interpolated(table[1], x, 0.5), smooth_noise(x * 999, 10**8)])

    quick = curves()
    monkeypatch.setattr(compiled, "brushes", None)
    assert quick == pytest.approx(curves(), abs=1e-5)
    assert quick[0] == pytest.approx(np.interp(x, np.arange(50) * 4 - 9, table[0]), abs=2e-3)


@pytest.mark.parametrize("scale", [0.2, 0.7, 0.98, 1.03, 2.6])
def test_a_scaled_texture_lands_exactly_and_keeps_its_colour(scale):
    for x in np.arange(10, 11, 0.13):
        surface = pygame.Surface((200, 200), 0, 32)
        blit_scaled(surface, surface_of(blob()), x, 3, scale, scale)
        ink = pygame.surfarray.array_red(surface).sum(axis=1)
        assert ink @ (np.arange(200) + 0.5) / ink.sum() == pytest.approx(x + 32 * scale, abs=0.03)
        assert ink.sum() == pytest.approx((blob() >> 16 & 255).sum() * scale**2, rel=0.01)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.floats(-200, 200, width=32) | st.floats(width=32), min_size=6, max_size=6))
def test_no_number_makes_a_brush_paint_outside_its_surface(numbers):
    texture = SpriteTexture(blob()[..., None].view(np.uint8), IDENTITY)
    edges = [np.resize(np.roll(numbers, n), 2 * WIDTH) for n in range(3)]
    white = np.array([0xFFFFFFFF], np.uint32)
    painted(paint_bands, [(edges[0], white), (edges[1], CLEAR)], 3, edges[2])
    painted(paint_strokes, np.array(numbers[:4])[:, None], numbers[4], white, numbers[5])
    painted(blit_scaled, texture.surface, *numbers[:4])
    painted(texture.blit_turned, tuple(numbers))
    assert (interpolated(np.ones(9), np.array(numbers), *numbers[:2]) == 1).all()
    assert not (np.abs(smooth_noise(np.array(numbers), 1)) > 1).any()


def test_a_brush_refuses_shapes_that_disagree(compiled_brushes):
    surface, edges = pygame.Surface((8, 8), 0, 32), np.zeros((3, 8), np.float32)
    with pytest.raises(ValueError, match="do not agree"):
        compiled_brushes.bands(surface.get_view(), 0, edges, np.zeros((2, 5), np.uint32))
    with pytest.raises(ValueError, match="4-byte items"):
        compiled_brushes.bands(surface.get_view(), 0, edges, np.zeros((2, 8), np.uint8))
    assert not surface.get_locked()


def test_no_brush_uses_the_keyword_that_microsofts_compiler_lacks():
    sources = list(Path(compiled.__file__).with_name("brushes").glob("*.[ch]"))
    assert sources
    assert not [path.name for path in sources if re.search(r"\brestrict\b", path.read_text())]
