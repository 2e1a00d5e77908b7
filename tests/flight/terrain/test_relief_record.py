import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from flight.editing import ground
from flight.editing.document import Document
from flight.files.tomlfile import read_toml
from flight.missions.mission import load_mission
from flight.missions.terrain_fitting import heights_from_row, relief_of
from flight.session.live import Flight
from flight.terrain.images import read_height_image
from flight.terrain.relief import Relief
from replay import ReplayError, open_recording
from tests.support.command import a22
from tests.support.flights import playback_of, record

RAMP = np.repeat(np.arange(0, 240, 4, dtype=np.uint8)[:, None], 90, axis=1)
SMALL = Relief(np.array([[0.0, 7.0], [-20.0, 2999.0]]), 0.5, 0.25, 4000.0)


@pytest.fixture
def flown(tmp_path):
    Image.fromarray(RAMP).save(image := tmp_path / "ramp.png")
    path = tmp_path / "ramp.a22"
    assert a22("record", "free-flight", "--terrain", image, "--seconds", 2, "-o", path).code == 0
    return path


def test_a_recording_carries_its_image_and_others_carry_nothing(flown, tmp_path):
    relief = playback_of(flown).moment(30).relief
    assert relief.heights_m == pytest.approx(RAMP / 255 * 400, abs=1)
    assert (relief.aspect, relief.line) == pytest.approx((59 / 89, 30 / 59))
    assert relief.length_m == load_mission("free-flight").plan.length_m
    assert open_recording(record(tmp_path / "plain.a22", seconds=1)).header.attachment == b""


def test_a_branch_and_a_recovery_keep_it(flown, tmp_path):
    playback = playback_of(flown)
    with Flight.branch(playback, 60, tmp_path / "branch.a22") as branch:
        assert branch.moment(60).relief is not None
    (cut_short := tmp_path / "short.a22").write_bytes(flown.read_bytes()[:-5])
    assert a22("recover", cut_short, "-o", tmp_path / "recovered.a22").code == 0
    for name in ("branch.a22", "recovered.a22"):
        assert open_recording(tmp_path / name).header.attachment == playback.relief.to_bytes()


def test_high_ground_is_lowered_just_as_the_flight_line_is(tmp_path):
    np.save(tmp_path / "alps.npy", np.add.outer([-900.0, 0.0, 300.0], np.linspace(1500, 2500, 50)))
    image = read_height_image(tmp_path / "alps.npy")
    heights_m = relief_of(image, 1, None).heights_m
    assert heights_m[1] == pytest.approx(heights_from_row(image.line(1), 50, lambda _: None))
    assert heights_m.min() > 0


def test_a_saved_mission_keeps_it_until_the_ground_is_generated_again(tmp_path):
    (path := tmp_path / "own.toml").write_text('seat = { model = "shrike", x = 200, y = 900 }')
    document = Document(path, tmp_path, tmp_path / "autosaves")
    draft = ground.from_picture(document.draft, np.full(9, 50.0), print, SMALL)
    document.undo_stack.change(draft := ground.with_sea_raised(draft, 2), "ground")
    document.save(path)
    assert load_mission(path).plan.relief.heights_m.tolist() == [[0, 5], [-20, 2997]]
    path.write_text(path.read_text().replace(read_toml(path).data["terrain"]["relief"], "abc"))
    with pytest.raises(ReplayError, match=r"relief.* is damaged"):
        load_mission(path)
    assert ground.generated(draft, 4).mission(path).plan.relief is None


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 28), st.integers(0, 28), st.binary(max_size=4))
def test_damaged_bytes_give_a_usable_relief_or_none(start, end, junk):
    data = SMALL.to_bytes()
    assert Relief.from_bytes(data).heights_m.tolist() == SMALL.heights_m.tolist()
    if relief := Relief.from_bytes(data[:start] + junk + data[end:]):
        assert np.isfinite([relief.aspect, relief.line, relief.length_m]).all()
        assert -150 <= relief.heights_m.min() <= relief.heights_m.max() <= 3000
