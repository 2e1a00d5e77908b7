import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, DrawCache

pytestmark = pytest.mark.usefixtures("private_machine")

CACHE = DrawCache()


def blank(unit=1.0):
    return Canvas(pygame.Surface((400, 100), 0, 32), unit, CACHE)


def written(text):
    canvas = blank()
    canvas.text(text, (10, 50), theme.BODY)
    return pygame.image.tobytes(canvas.surface, "RGB")


@pytest.mark.parametrize("letters", ["eéèêë", "LŁ", "жщ", "λξ"])
def test_accented_and_foreign_letters_each_have_their_own_shape(letters):
    assert len({written(letter) for letter in letters}) == len(letters)


def test_an_accent_looks_the_same_composed_or_not():
    assert written("e\u0301") == written("é")


def test_tabular_digits_hold_still():
    assert blank().text_width("111", theme.NUMBER) == blank().text_width("808", theme.NUMBER)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters(codec=None), max_size=80), st.sampled_from([0.2, 0.67, 2.0]))
def test_any_text_can_be_set_and_wraps_without_loss(text, unit):
    canvas = blank(unit)
    lines = canvas.wrapped(text, theme.BODY, 150)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(canvas.text_width(line, theme.BODY) <= 150 or len(line) == 1 for line in lines)
    canvas.paragraph(text, canvas.rect, theme.LABEL)


def test_a_rounded_box_has_smooth_corners_and_a_translucent_body():
    canvas = blank()
    canvas.box((0, 0, 100, 60), (200, 200, 200, 128), radius=20)
    assert canvas.surface.get_at((0, 0)).r == 0
    assert canvas.surface.get_at((50, 30)).r == pytest.approx(100, abs=1)
    assert any(5 < canvas.surface.get_at((x, 3)).r < 95 for x in range(20))
