import pytest

from tests.support.command import a22
from tests.support.games import fly

GAME = ("--game", "tests.support.games:Tally")


@pytest.fixture
def flight(tmp_path):
    return fly(tmp_path / "a.a22", [(0,)] * 90).path


def test_diff_of_the_same_flight_exits_0(flight):
    result = a22("diff", flight, flight, "--json", *GAME)
    assert (result.code, result.objects[0]["tick"]) == (0, None)


def test_diff_names_the_tick_the_command_and_the_field(flight):
    other = fly(flight.with_name("b.a22"), [(0,)] * 60 + [(4,)] * 30).path
    code, out, _ = a22("diff", flight, other, *GAME)
    assert code == 1
    assert "0:01 (tick 60): the command of seat 0 is 0 in A and 4 in B" in out
    assert out.splitlines()[-1].split() == ["things/total", "0", "4"]


def test_recover_writes_a_recording_that_verifies(flight):
    flight.write_bytes(flight.read_bytes()[:-1])
    out = flight.with_name("out.a22")
    assert a22("recover", flight, "-o", out, *GAME).code == 0
    assert a22("verify", out, *GAME).code == 0


def test_recover_overwrites_only_by_force_and_never_its_input(flight):
    out = flight.with_name("out.a22")
    out.write_text("precious")
    assert "--force" in a22("recover", flight, "-o", out, *GAME).err
    assert out.read_text() == "precious"
    assert a22("recover", flight, "-o", out, "--force", *GAME).code == 0
    assert a22("recover", flight, "-o", flight, "--force", *GAME).code == 2


def test_diff_warns_of_a_damaged_file_even_if_its_good_part_is_the_same(flight):
    cut = flight.with_name("cut.a22")
    cut.write_bytes(flight.read_bytes()[:-1])
    code, out, err = a22("diff", flight, cut, *GAME)
    assert (code, out) == (0, "no difference\n")
    assert f"{cut}: good up to 0:01.5" in err


def test_recover_with_the_wrong_game_names_the_input_and_writes_nothing(flight):
    code, _, err = a22("recover", flight, "-o", flight.with_name("out.a22"))
    assert code == 2 and f"a22: {flight}: a recording of 'tally'" in err
    assert list(flight.parent.iterdir()) == [flight]
