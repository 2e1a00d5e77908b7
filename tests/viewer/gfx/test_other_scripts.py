import subprocess
import sys

import numpy as np
import pygame
import pytest
from bidi import get_display
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.command import a22
from viewer.gfx import system_fonts, theme
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.gfx.text import Style
from viewer.gfx.text_runs import split_runs
from viewer.ui.widgets.base import PADDING
from viewer.ui.widgets.field import TextField

pytestmark = pytest.mark.usefixtures("private_machine")

STYLE = Style(40)
CACHE = DrawCache()

needs_fonts = pytest.mark.skipif(
    CACHE.text_renderer.notice("中بक") is not None, reason="needs Chinese, Arabic and Hindi fonts"
)


def blank(ink=CACHE):
    return Canvas(pygame.Surface((400, 120), 0, 32), 1.0, ink)


def written(text, style=STYLE):
    canvas = blank()
    canvas.text(text, (10, 60), style)
    return pygame.surfarray.array_red(canvas.surface)


@pytest.fixture
def no_fonts(monkeypatch):
    monkeypatch.setattr(system_fonts, "_installed", list)
    system_fonts.font_for.cache_clear()
    yield
    system_fonts.font_for.cache_clear()


@needs_fonts
@pytest.mark.parametrize("letters", ["黎明突袭", "غفجر", "भरकह"])
def test_each_letter_has_its_own_shape(letters):
    assert len({written(f"A1 {letter}").tobytes() for letter in letters}) == len(letters)


@needs_fonts
@pytest.mark.parametrize("style", [STYLE, theme.TITLE, theme.LABEL])
def test_arabic_letters_join(style):
    joined = written("سلم", style)
    assert np.diff(np.flatnonzero(joined.any(axis=1))).max() == 1
    assert not np.array_equal(written("س\N{ZWNJ}لم", style), joined)


@needs_fonts
def test_hindi_consonants_fuse():
    assert blank().text_width("क्ष", STYLE) < 0.75 * blank().text_width("कष", STYLE)


@needs_fonts
@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("Raid 2: غارة الفجر at dawn", ["Raid 2: ", "الفجر", " ", "غارة", " at dawn"]),
        ("غارة Raid 22!", ["!", "Raid 22", " ", "غارة"]),
        ("رقم 17", ["17", " ", "رقم"]),
        ("突袭 2 हमला", ["突袭", " 2 ", "हमला"]),
    ],
)
def test_mixed_text_stands_in_reading_order(line, from_the_left):
    assert [run.text for run in split_runs(line, 400, str.isascii)] == from_the_left


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("abאבج12٣ ().,-", min_size=1, max_size=14))
@example("ج (a 2). b")
def test_the_order_is_that_of_a_second_implementation(line):
    runs = split_runs(line, 400, lambda char: True)
    shown = "".join(run.text[::-1] if run.right_to_left else run.text for run in runs)
    assert shown.replace(")", "(") == get_display(line).replace(")", "(")


@needs_fonts
def test_the_caret_moves_leftward_through_arabic():
    line, canvas = "غارة جو", blank()
    places = [canvas.caret_x(line, index, STYLE) for index in range(len(line) + 1)]
    assert places == sorted(places, reverse=True)
    assert (places[0], places[-1]) == (canvas.text_width(line, STYLE), 0)


@needs_fonts
def test_chinese_fills_its_lines_and_starts_none_with_a_comma():
    lines = blank().wrapped("1 敌军舰队\N{FULLWIDTH COMMA}正在接近", STYLE, 195)
    assert lines[0] == "1 敌军舰"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("aé1(. ب٢א中क्ि\u064e\u200c\u200d\u200f\u202e\u2067\n\U00013000", max_size=12))
def test_any_mixture_is_set_with_the_caret_inside_it(line):
    canvas = blank()
    width = canvas.text(line, (0, 60), theme.LABEL)
    for index in range(len(line) + 1):
        assert 0 <= canvas.caret_x(line, index, theme.LABEL) <= width + 1


@needs_fonts
def test_a_field_takes_persian_and_shows_its_caret_at_the_left():
    field, canvas = TextField(""), blank()
    field.rect = canvas.rect
    field.insert("\u0645\u06cc\N{ZWNJ}\u0631\u0648\u0645")
    field.draw(canvas, focused=True)
    assert "\N{ZWNJ}" in field.text
    assert canvas.surface.get_at((PADDING, 60))[:3] == theme.ACCENT[:3]


def test_a_missing_letter_is_named_once(no_fonts, monkeypatch):
    told = []
    monkeypatch.setattr(DrawCache, "on_missing_letter", told.append)
    for text in ("Café · Рейд", "Raid 中", "文"):
        blank(DrawCache()).text(text, (0, 60), STYLE)
    assert len(told) == 1 and "U+4E2D" in told[0]


def test_an_export_names_a_missing_letter_and_says_what_it_leaves_out(no_fonts, tmp_path):
    script = 'script = """\nwhen time >= 0:\n' + 'say Tower "Hello"\n' * 40 + '"""\n'
    seat = '[terrain]\nlength_m = 3000\n[[seat]]\nmodel = "kestrel"\nx = 500\n'
    (tmp_path / "raid.toml").write_text(f'title = "中"\n{script}{seat}', encoding="utf-8")
    a22("record", tmp_path / "raid.toml", "-o", tmp_path / "raid.a22", "--seconds", 1)
    still = "-o", tmp_path / "raid.png", "--size", "320x180", "--from", 0.5
    result = a22("export", tmp_path / "raid.a22", *still)
    assert result.code == 0
    assert "U+4E2D" in result.err and "a22 events lists every event" in result.err


def test_latin_greek_and_cyrillic_load_no_font_library():
    program = (
        "import sys; from viewer.gfx.text import Style, TextRenderer;"
        "TextRenderer().render('Caf\\xe9 \\u03bb \\u0416', Style());"
        "sys.exit('uharfbuzz' in sys.modules or 'bidi' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-P", "-c", program], timeout=60).returncode == 0
