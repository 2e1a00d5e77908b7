import pytest

from flight.editing import ground
from flight.editing.document import Document, autosaves_of
from flight.editing.ground import Brush
from replay import ReplayError
from tests.support.command import a22

TABLES = """\
[terrain]
length_m = 1400

[[seat]]  # The only one.
model = "kestrel"
x = 100
"""


def test_a_built_in_opens_as_a_copy_outside_the_campaign(tmp_path):
    document = Document("first-strike", tmp_path, tmp_path / "unsaved")
    assert (document.named, document.path) == (False, tmp_path / "first-strike-copy.toml")
    document.save(document.path)
    assert a22("check", document.path).code == 0
    assert "campaign" not in document.path.read_text()


def test_unsaved_work_is_found_after_a_crash_and_forgotten_once_saved(tmp_path):
    (path := tmp_path / "raid.toml").write_text(TABLES)
    crashed = Document(path, tmp_path, tmp_path / "unsaved")
    changed = ground.brushed(crashed.draft, Brush.RAISE, 800, 200, 0.3)
    crashed.write_autosave(changed)
    document = Document(path, tmp_path, tmp_path / "unsaved")
    assert [each.read().data() for each in document.old_autosaves] == [changed.data()]
    assert path.read_text() == TABLES
    crashed.save(path)
    crashed.write_autosave(crashed.draft)
    assert not list((tmp_path / "unsaved").iterdir())


def test_two_unnamed_maps_keep_a_copy_each_even_if_one_is_taken_away(tmp_path):
    def titles():
        return sorted(each.read().get("title") for each in autosaves_of(None, tmp_path))

    one, other = Document(None, tmp_path, tmp_path), Document(None, tmp_path, tmp_path)
    one.write_autosave(draft := one.draft.with_setting("title", value="A"))
    other.write_autosave(other.draft.with_setting("title", value="B"))
    assert titles() == ["A", "B"]
    other.discard()
    assert titles() == ["A"]
    Document(None, tmp_path, tmp_path).old_autosaves[0].drop()
    one.write_autosave(draft)
    assert titles() == ["A"]


def test_a_blank_file_opens_as_an_empty_map(tmp_path):
    (path := tmp_path / "raid.toml").write_bytes("\r\n".encode("utf-8-sig"))
    document = Document(path, tmp_path, tmp_path / "unsaved")
    assert not document.would_overwrite(path)
    document.save(path)
    assert a22("check", path).code == 0


def test_a_bare_name_that_is_not_built_in_is_told_its_suffix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, _, errors = a22("edit", "raid")
    assert code == 2
    assert errors.endswith("write raid.toml\n")
    (tmp_path / "raid.toml").touch()
    assert a22("edit", "raid").err.count("raid.toml") == 1


def test_a_failed_save_harms_nothing_and_a_changed_file_is_noticed(tmp_path, monkeypatch):
    (path := tmp_path / "raid.toml").write_bytes(TABLES.replace("\n", "\r\n").encode("utf-8-sig"))
    document, before = Document(path, tmp_path, tmp_path / "unsaved"), path.read_bytes()
    document.undo_stack.change(document.draft.with_setting("title", value="New"), "title")
    assert not document.would_overwrite(path)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ReplayError, match="cannot write"):
        document.save(path)
    assert (path.read_bytes(), document.unsaved) == (before, True)
    path.write_text(TABLES + "y = 300")
    assert document.would_overwrite(path)


def test_a_damaged_autosave_is_named_and_never_written_over(tmp_path):
    document = Document(None, tmp_path, tmp_path)
    document.autosave.path.write_text('{"seat": ')
    with pytest.raises(ReplayError, match=r"untitled-.*damaged: holds unsaved work"):
        document.autosave.read()
    document.write_autosave(document.draft.with_setting("title", value="New"))
    assert document.autosave.path.with_suffix(".damaged").read_text() == '{"seat": '
