import pytest

from flight.textfile import read_text
from replay import ReplayError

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
    assert len(read(b"#" * (1 << 20), most_bytes=1 << 20)) == 1 << 20
    with pytest.raises(ReplayError, match="limit of 1 MB"):
        read(b"#" * (1 << 20) + b"#", most_bytes=1 << 20)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(ReplayError, match=path.name):
            read_text(path)
