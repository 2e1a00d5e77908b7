import pytest

from flight.files.notices import showing_notices
from flight.files.textfile import read_text
from replay import ReplayError
from tests.support.command import a22

TEXT = 'title = "Café – l’été, 5 €"\n\nhour = 6\n'


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "notes.txt").write_bytes(data)
        return read_text(tmp_path / "notes.txt", **options)

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_reads_like_a_clean_file(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_marks_at_either_end_are_dropped(read):
    assert read(f"\ufeff\ufeff{TEXT}\x1a".encode("utf-16-be")) == TEXT
    assert read(b"") == ""


def test_utf_16_with_no_mark_is_known_even_if_it_opens_in_another_script(read):
    text = f"# {'Налёт' * 30}\n{TEXT * 5}"
    assert read(text.encode("utf-16-le")) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"one\r\ntw\0o\n", "notes.txt:2: has a zero byte"),
        (b"one\ntwo\n" + bytes(4096), "notes.txt:3: has a zero byte"),
        (b"\x81\x8d\x90", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "not a text file"),
    ],
    ids=["a stray zero", "a power cut", "binary", "half a character"],
)
def test_what_is_not_text_is_refused(read, data, message):
    with pytest.raises(ReplayError, match=message):
        read(data)


def test_a_file_past_the_limit_is_refused(read):
    assert len(read(b"#" * (1 << 20), max_bytes=1 << 20)) == 1 << 20
    with pytest.raises(ReplayError, match="limit of 1 MB"):
        read(b"#" * (1 << 20) + b"#", max_bytes=1 << 20)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(ReplayError, match=path.name):
            read_text(path)


@pytest.mark.parametrize("form", ["# {}\nvolume = 0.5\n", 'name = "{}"', "{}\ntick,seat,buttons\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_text_that_is_not_prose_is_still_read_rightly(read, form, encoding):
    for words in ("Ü", "ÅÄÖ", "“x”", "±5° ×2 ½", "ÉÈÊ éèêë", "aÉbÇ", "غارة", "空袭", "🔥", "→←↑"):
        data = form.format(words).encode(encoding, "ignore")
        assert read(data) == data.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_known_even_if_letters_hold_line_end_bytes(read, encoding):
    text = 'name = "上下不 上下不 “x” हमला Налёт"\n'
    assert read(text.encode(encoding)) == text


def test_text_that_is_not_unicode_gets_one_notice(read):
    with showing_notices((notices := []).append):
        read(TEXT.encode())
        read(b"plain = true\n")
        assert not notices
        assert read(TEXT.encode("cp1252")) == read(TEXT.encode("cp1252")) == TEXT
    [notice] = notices
    assert "notes.txt: is not Unicode, so it is read as Windows-1252" in notice


def test_a_command_shows_the_notice(tmp_path):
    text = 'title = "Café"\nseat = [{ model = "kestrel", x = 9 }]\n'
    (tmp_path / "a.toml").write_bytes(text.encode("cp1252"))
    code, _, err = a22("check", tmp_path / "a.toml")
    assert (code, err.count("Windows-1252")) == (0, 1)
