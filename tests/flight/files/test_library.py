import pytest

from flight.files.library import delete_recording, read_listing, rename_recording
from replay import PlainGame, Recorder, ReplayError
from tests.support.disk import forbid_hard_links


class Idle(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        pass

    def step(self, commands):
        return ()

    def summary(self):
        return {"outcome": "won"}


@pytest.fixture
def recording(tmp_path):
    with Recorder(Idle(), tmp_path / "Été_one.a22", title="first-strike") as recorder:
        for _ in range(90):
            recorder.step([0])
    (tmp_path / "Été_one.cut.toml").write_text("in = 1")
    return recorder.path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_listing_is_found_by_any_of_its_words(recording):
    listing = read_listing(recording)
    assert (listing.mission, listing.seconds, listing.outcome) == ("first-strike", 1.5, "won")
    assert listing.matches("WON first strike ete")
    assert not listing.matches("won battle")


def test_a_bad_file_is_a_listing_with_its_cause(tmp_path):
    (tmp_path / "bad.a22").write_text("a shopping list")
    assert "not a" in read_listing(tmp_path / "bad.a22").error


def test_the_cut_goes_with_its_recording(recording):
    renamed = rename_recording(recording, " best v1.2.A22 ")
    assert names(recording.parent) == ["best v1.2.a22", "best v1.2.cut.toml"]
    delete_recording(renamed)
    assert names(recording.parent) == []


@pytest.mark.parametrize("name", ["", "../up", ".hidden", "a\nb", "taken", "orphan", "x" * 250])
def test_a_bad_or_taken_name_changes_nothing(recording, name):
    (recording.parent / "taken.a22").touch()
    (recording.parent / "orphan.cut.toml").touch()
    before = names(recording.parent)
    with pytest.raises(ReplayError):
        rename_recording(recording, name)
    assert names(recording.parent) == before


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_rename_spares_a_file_that_appears_after_the_check(recording, monkeypatch, hard_links):
    if not hard_links:
        forbid_hard_links(monkeypatch)
    rival, exists = recording.with_name("new.a22"), type(recording).exists

    def appear_once_checked(path):
        if path.name == "new.cut.toml":
            rival.write_text("precious")
        return exists(path)

    monkeypatch.setattr(type(recording), "exists", appear_once_checked)
    with pytest.raises(ReplayError, match="exists"):
        rename_recording(recording, "new")
    assert rival.read_text() == "precious"
    rename_recording(recording, "other")
    assert names(recording.parent) == ["new.a22", "other.a22", "other.cut.toml"]
