import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flight.files.tomlfile import FaultyFileError, parse_toml, read_toml
from replay import ReplayError
from sim.setup.table import Fault

PATH = Path("raid.toml")


def refusal(text, read=lambda table: None):
    with pytest.raises(FaultyFileError) as caught:
        parse_toml(text, PATH).check(read)
    return caught.value.messages


class Writer:
    """Writes TOML in a style that `draw` chooses, and notes the line of everything in it."""

    DECOYS = ("1", "-2.5e3", "true", "1979-05-27 07:32:00", '"a = [ # \\" {"', "'[x]'", '""')
    LONG_DECOYS = ('"""\n[[k0]]\nk1 = \\"""\n""""', "'''\nk0 = '' ]\n'''", '""""""')

    def __init__(self, draw):
        self.pick = lambda *options: draw(st.sampled_from(options))
        self.text, self.lines = "", {}

    def note(self, place):
        self.lines.setdefault(place, self.text.count("\n") + 1)

    def end_line(self):
        self.text += self.pick("\n", "\n\n", ' # [k0] = """ \n', "\t\n  ")

    def spelling(self, key):
        return self.pick(key, f'"{key}"', f"'{key}'", f'"\\u006b{key[1:]}"')

    def pair(self, table, key):
        keys = self.pick([key], [key], [key, "k9"])
        for count in range(1, len(keys) + 1):
            self.note((*table, *keys[:count]))
        self.text += self.pick(".", " . ").join(map(self.spelling, keys)) + self.pick("=", " = ")
        self.value((*table, *keys))

    def value(self, place):
        self.note(place)
        shape = self.pick("plain", "list", "table") if len(place) < 5 else "plain"
        if shape == "plain":
            self.text += self.pick(*self.DECOYS, *self.LONG_DECOYS)
            return
        self.text += "[" if shape == "list" else "{"
        for index in range(self.pick(0, 1, 2)):
            self.text += ", " * bool(index)
            if shape == "table":
                self.pair(place, f"k{index}")
                continue
            if self.pick(True, False):
                self.end_line()
            self.value((*place, index))
        self.text += "]" if shape == "list" else "}"

    def table(self, place, path):
        for index in range(self.pick(0, 1, 2)):
            self.pair(place, f"k{index}")
            self.end_line()
        for key in self.pick([], ["k5"], ["k5", "k6"]) if len(path) < 2 else []:
            heading = ".".join(map(self.spelling, [*path, key]))
            for steps in self.pick([(key,)], [(key, 0), (key, 1)]):
                self.note((*place, key))
                self.note((*place, *steps))
                self.text += f"[[{heading}]]" if len(steps) == 2 else f"[ {heading} ]"
                self.end_line()
                self.table((*place, *steps), [*path, key])


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.data())
def test_every_value_is_found_on_its_line_however_the_file_is_written(data):
    writer = Writer(data.draw)
    writer.table((), [])
    file = parse_toml(writer.text, PATH)
    assert {place: file.line_of(Fault(place, "")) for place in writer.lines} == writer.lines


@pytest.mark.parametrize(
    "script",
    [
        '"""\none\ntwo\nFAULT\n"""',
        '"""one\nFAULT"""',
        '"""  \none\n\nFAULT"""',
        '"""\none \\\n   goes on\nFAULT"""',
        '"""\none\\ntwo \\\\\nFAULT"""',
        "'''\none\\n \\\nFAULT'''",
        '"one\\nFAULT"',
    ],
)
def test_a_line_of_a_script_is_found_in_the_file(script):
    file = parse_toml(f"title = 'x'\nscript = {script}\n", PATH)
    in_script = file.data["script"].split("\n").index("FAULT") + 1
    line = file.line_of(Fault(("script",), "", in_script))
    assert "FAULT" in file.text.split("\n")[line - 1]


def test_every_fault_is_told_in_the_order_of_the_file_and_no_key_is_ignored():
    def read(table):
        weather = table.table("weather")
        weather.number("rain", 0, 1)
        weather.number("hour", 0, 24)
        table.text("title", "")

    assert refusal("Titel = 'x'\n\n[Weather]\nHOUR = 25\n", read) == [
        "raid.toml:1: Titel: unknown key 'Titel'; did you mean 'title'?",
        "raid.toml:3: Weather: needs the key 'rain'",
        "raid.toml:4: Weather.HOUR: must be a number from 0 to 24, not 25",
    ]


def test_capital_flags_and_odd_spaces_are_forgiven_outside_quotes_alone():
    file = parse_toml('a\xa0=\u202fTRUE\u200b\nb = [False, "True\xa0"]\n', PATH)
    assert file.data == {"a": True, "b": [False, "True\xa0"]}
    assert tomllib.loads(file.text) == file.data


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("title = “Raid”", "straight quotes"),
        (r'recording = "..\flights\monday.a22"', "write folders with /"),
        ("hour = 16,5", "with a point"),
        ("wind = −3", "hyphen"),
        ("model = kestrel", "needs quotes"),
        ("My own raid", "put # before a title"),
        ("```toml", "put # before a title"),
        ("volume 0.5", "write key = value"),
        ('script = """never closed', "Unterminated"),
        ("first = 2", "overwrite"),
        ("x = " + "9" * 5000, "too many digits"),
        ("x = 0x" + "f" * 5000, "too many digits"),
        ("x = " + "[" * 5000, "too deeply"),
        ("x" + ".x" * 100_000 + " = 1", "at most 32 parts"),
        ("x = " + '"\\' * 200_000 + "q", "not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_toml_is_told_with_its_line_and_cause(line, cause):
    (message,) = refusal(f"first = 1\n{line}\n\nlast = 3\n")
    assert message.startswith("raid.toml:2: ") and cause in message


def test_the_largest_map_fits_and_a_far_larger_file_is_refused_unread(tmp_path):
    path = tmp_path / "map.toml"
    path.write_text(f"heights_m = {json.dumps([-149.9375] * 100_000)}", "utf-16")
    assert len(read_toml(path).data["heights_m"]) == 100_000
    path.write_text(f"heights_m = {[0] * 600_000}")
    with pytest.raises(ReplayError, match="more lines and values"):
        read_toml(path)
    path.write_text("#" * (5 << 20))
    with pytest.raises(ReplayError, match="limit of 4 MB"):
        read_toml(path)
