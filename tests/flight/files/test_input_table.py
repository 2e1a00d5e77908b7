import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flight.files.input_table import read_input_table, table_lines
from flight.files.notices import showing_notices
from replay import ReplayError
from sim import commands
from sim.commands import DOWN, GUN, UP, stick
from sim.limits import MAX_PYLONS, MAX_STORES
from tests.support.command import a22
from tests.support.flights import record
from tests.support.games import fly

CLEAN = "tick,seat,buttons,stick\n1,0,up gun,0.4\n2,1,down,-1\n3,0,,0\n"
HELD = [[0, 0], [UP | GUN | stick(0.4), 0], [UP | GUN | stick(0.4), DOWN | stick(-1)]]
HELD += [[0, DOWN | stick(-1)]] * 2

any_command = st.builds(
    lambda *parts: sum(parts),
    st.sets(st.sampled_from(list(commands.BUTTONS.values()))).map(sum),
    st.floats(-1, 1).map(stick),
    st.just(0) | st.builds(commands.fit, st.integers(1, MAX_PYLONS), st.integers(0, MAX_STORES)),
)
any_flight = st.integers(1, 3).flatmap(
    lambda seats: st.lists(st.tuples(*[st.just(0) | any_command] * seats), min_size=1, max_size=9)
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "keys.csv"

    def read(text, ticks=5):
        path.write_bytes(text.encode())
        table = read_input_table(path)
        return [table.commands_at(tick) for tick in range(ticks)]

    return read


@settings(derandomize=True, deadline=None, max_examples=60)
@given(any_flight)
def test_a_printed_table_reads_back_as_the_same_commands(read, held):
    recording = fly(None, held).recording
    assert read("\n".join(table_lines(recording)), len(held)) == [*map(list, held)]


def test_a_flight_flown_from_its_own_table_is_the_same_flight(tmp_path):
    first, table, second = (tmp_path / name for name in ("a.a22", "a.csv", "b.a22"))
    table.write_text(a22("inputs", record(first, "battle", seconds=4)).out)
    assert a22("record", "battle", "--inputs", table, "--seconds", 4, "-o", second).code == 0
    assert a22("diff", first, second).out == "no difference\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n").upper(),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " ,\xa0").replace("\n", " \n\n,,,\n"),
        "My best run,,\n\n# columns: x,tick,seat\n" + CLEAN + "# the end\n",
        'stick,Buttons,seat,tick,\n0,,0,3,\n"0,4","gun, up",0,1.0,\n−1,down,1,2,\n',
        CLEAN + CLEAN,
    ],
    ids=["clean", "windows", "tabs", "german", "padded", "titled", "shuffled", "joined"],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, text):
    assert read(text) == HELD


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,0,gnu", "did you mean 'gun'"),
        ("1.200,0,up", "tick must be a whole number"),
        ("-4,0,up", "tick must be a whole number"),
        ("#REF!,0,up", "tick must be a whole number"),
        ("4,,up", "seat must be a whole number"),
        ("4,8,up", "past the limit"),
        ("4,0,up,nan", "stick must be a number"),
        ("4,0,up,0,5", "under no column"),
        ("3,0,up", "already has another row"),
        ("4,0,pylon9=1", "pylons run to"),
        ('4,0,"up', "quote"),
        ('# a note,"that would hide the next row', "quote"),
    ],
)
def test_a_bad_row_is_told_with_its_line_and_cause(read, row, cause):
    with pytest.raises(ReplayError, match=rf"keys\.csv:6: .*{cause}"):
        read(f"A title\n{CLEAN}{row}\n9,0,up\n")


@pytest.mark.parametrize(
    ("heading", "cause"),
    [
        ("tick,seat,buttons,stik", "1: unknown column 'stik'; did you mean 'stick'"),
        ("tick,seat,buttons,Seat", "1: the column 'seat' is there twice"),
        ("tick,buttons", "1: the column 'seat' is missing"),
        ("tick,seat,buton", "1: unknown column 'buton'; did you mean 'buttons'"),
        ("0,0,up", " no line names the columns"),
    ],
)
def test_a_bad_heading_is_told(read, heading, cause):
    with pytest.raises(ReplayError, match=rf"keys\.csv:{cause}"):
        read(f"{heading}\n")


@pytest.mark.parametrize(
    "text",
    [
        'tick,seat,buttons,stick,notes\n1,0,up gun,0.4,"up, then fire"\n2,1,down,-1\n3,0,,0,\n',
        "Notes,tick,seat,buttons,stick,notes\n#1,1,0,up gun,0.4\nlater\n,2,1,down,-1,x\n,3,0\n",
        'tick,seat,buttons,stick,ticket\n1,0,up gun,0.4,"two\nlines"\n2,1,down,-1\n3,0,,0,\n',
    ],
    ids=["last", "first and twice", "over two lines"],
)
def test_a_column_of_notes_is_ignored_with_a_notice(read, text):
    with showing_notices((notices := []).append):
        assert read(text) == HELD
    [notice] = notices
    assert "keys.csv: ignored the column" in notice


def test_an_open_quote_in_a_note_cannot_hide_rows(read):
    with pytest.raises(ReplayError, match=r"keys\.csv:2: a quote"):
        read('tick,seat,buttons,notes\n1,0,up,"climb\n2,0,down,\n')
