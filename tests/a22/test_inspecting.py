"""`a22 info` and `a22 list`."""

import pytest

from tests.support.command import a22
from tests.support.games import Tally, fly, key_presses


@pytest.fixture
def flight(tmp_path):
    return fly(tmp_path / "b.a22", key_presses(150), seed=3, title="first-strike").path


def test_info_gives_the_promised_keys(flight):
    (fields,) = a22("info", flight, "--json").objects
    promised = {
        "file": str(flight),
        "ticks": 150,
        "tick_rate": 60,
        "seed": 3,
        "mission": "first-strike",
        "format": 1,
        "ruleset": 1,
        "complete": True,
        "outcome": "won",
    }
    assert fields.items() >= promised.items()
    assert "0:02.5 (150 ticks" in a22("info", flight).out


def test_the_quick_way_in_says_what_the_parser_would(flight):
    assert a22("info", "--json", flight) == a22("info", "--json", "--", flight)
    assert a22("list", flight.parent) == a22("list", "--", flight.parent)


def test_info_on_a_cut_file_says_where_it_ends(flight):
    flight.write_bytes(flight.read_bytes()[:-3])
    (fields,) = a22("info", flight, "--json").objects
    assert (fields["mission"], fields["complete"], fields["outcome"]) == (
        "first-strike",
        False,
        None,
    )
    assert "good up to 0:02.5" in a22("info", flight).out


def test_info_on_a_bad_file_gives_an_error_object(flight):
    flight.write_text("hello")
    result = a22("info", flight, "--json")
    assert (result.code, result.objects) == (2, [{"file": str(flight), "error": "not a recording"}])


def test_one_bad_file_is_one_bad_row(flight, monkeypatch):
    flight.with_name("a.a22").touch()
    monkeypatch.setenv("A22_RECORDINGS", str(flight.parent))
    bad, good = a22("list", "--json").objects
    assert (bad["error"], good["outcome"]) == ("the file is empty", "won")
    code, out, _ = a22("list")
    assert code == 0
    assert ["unreadable" in row for row in out.splitlines()] == [False, True, False]


def test_text_from_a_recording_cannot_command_the_terminal(tmp_path):
    nasty = "\x1b]0;x\x07\x9b\x7f\r"
    game = Tally()
    game.name, game.summary = nasty, lambda: {"outcome": nasty, nasty: nasty}
    path = fly(tmp_path / "a.a22", [(0,)], game=game, title=nasty).path
    verify = ["verify", path, "--game", "tests.support.games:Tally"]
    for arguments in (["info", path], ["list", tmp_path], verify):
        for result in (a22(*arguments), a22(*arguments, "--json")):
            assert "]0;x" in result.out
            assert (result.out + result.err).replace("\n", "").isprintable()
