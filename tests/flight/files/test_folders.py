import os
import re
from pathlib import Path

import pytest

from flight.files.folders import list_recordings, new_recording_path, recordings_folder
from flight.missions.mission import load_mission
from flight.session.live import Flight
from flight.session.playback import Playback
from replay import ReplayError, open_recording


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


def test_two_instances_that_chose_one_name_get_two_files(tmp_path):
    path, mission = new_recording_path("free-flight", tmp_path), load_mission("free-flight")
    with Flight(mission, 1, path) as first, Flight(mission, 2, path) as second:
        Flight.branch(Playback(first.recorder.recording), 0, path).close()
    assert [open_recording(each).header.seed for each in list_recordings(tmp_path)] == [1, 2, 1]
    assert open_recording(second.recorder.path).header.seed == 2


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_linked_folders_are_listed_once_and_loops_end(tmp_path):
    top, outside = tmp_path / "top", tmp_path / "outside"
    for file in (top / "real/a.a22", outside / "b.a22", tmp_path / "stray.a22"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    links = {"alias": top / "real", "linked": outside, "up": tmp_path, "knot": top / "knot"}
    for name, target in links.items():
        (top / name).symlink_to(target)
    (outside / "back").symlink_to(top)
    assert list_recordings(top) == [top / "linked/b.a22", top / "real/a.a22"]
