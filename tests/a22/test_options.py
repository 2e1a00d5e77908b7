import pytest
import typer

from a22.options import parse_time
from a22.output import safe


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90", 90),
        ("90.5", 90.5),
        ("1:30.5", 90.5),
        (" .5 ", 0.5),
        ("90:00", 5400),
        ("1:00:01", 3601),
    ],
)
def test_times_are_seconds_or_a_clock(text, seconds):
    assert parse_time(text) == seconds


@pytest.mark.parametrize("text", ["", "-1", "nan", "inf", "1e3", "1:60", "1:60:00", "1:", "1,5"])
def test_anything_else_is_no_time(text):
    with pytest.raises(typer.BadParameter):
        parse_time(text)


def test_safe_text_shows_control_codes_and_keeps_every_script():
    assert safe("a\x1b[2J\n\x9b\u202e\ud800") == r"a\x1b[2J\n\x9b\u202e\ud800"
    assert safe("Ünter\u00a0雲 [b]") == "Ünter\u00a0雲 [b]"
