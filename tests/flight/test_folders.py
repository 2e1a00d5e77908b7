import re
from pathlib import Path

import pytest

from flight.folders import list_recordings, new_recording_path, recordings_folder
from replay import ReplayError


def test_recordings_go_to_the_variable_else_the_local_folder_else_user_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("A22_RECORDINGS", raising=False)
    assert recordings_folder().parts[-2:] == ("angels22", "recordings")
    Path("recordings").mkdir()
    assert recordings_folder() == Path("recordings")
    monkeypatch.setenv("A22_RECORDINGS", "chosen")
    assert recordings_folder() == Path("chosen")
    assert list_recordings() == []


def test_new_names_are_free_safe_and_sorted_by_time(tmp_path):
    paths = []
    for _ in range(3):
        paths.append(new_recording_path("../First Strike!", tmp_path / "new"))
        paths[-1].touch(exist_ok=False)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d_\d{6}_first-strike\.a22", paths[0].name)
    assert list_recordings(tmp_path) == paths


def test_a_folder_that_cannot_be_made_is_one_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ReplayError, match="cannot keep recordings here"):
        new_recording_path("battle", tmp_path / "file" / "below")


def test_listing_takes_any_letter_case_and_passes_over_other_files(tmp_path):
    for name in ("A.A22", "a.cut.toml", "._a.a22"):
        (tmp_path / name).touch()
    assert list_recordings(tmp_path) == [tmp_path / "A.A22"]


def test_a_checkouts_golden_recordings_are_not_the_players(tmp_path, monkeypatch):
    monkeypatch.delenv("A22_RECORDINGS", raising=False)
    monkeypatch.chdir(tmp_path)
    golden, own = Path("recordings/golden/a.a22"), Path("recordings/own.a22")
    golden.parent.mkdir(parents=True)
    golden.touch()
    own.touch()
    assert list_recordings() == [own]
    assert list_recordings(Path("recordings")) == [golden, own]
