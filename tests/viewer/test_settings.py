import pygame
import pytest

from replay import ReplayError
from viewer.settings import Settings, SettingsFile

pytestmark = pytest.mark.usefixtures("private_machine")

CLEAN = 'volume = 0.25  # The baby sleeps, café\ninvert_pitch = true\n\n[keys]\ngun = ["lshift"]\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def load(path):
    return SettingsFile(path).load(pytest.fail)


def test_settings_come_back_as_they_were_saved(tmp_path):
    path = tmp_path / "new folder" / "settings.toml"
    settings = Settings(volume=0.3, shake=0.0, fullscreen=True)
    settings.bind("gun", pygame.KSCAN_G)
    SettingsFile(path).save(settings)
    assert load(path) == settings
    assert settings.keys["gear"] == ()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(" true", "\u00a0True").encode(),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("invert_pitch", "Invert-Pitch").replace('["lshift"]', '" LShift"').encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one_and_keeps_its_comments(path, saved):
    path.write_bytes(saved)
    file = SettingsFile(path)
    settings = file.load((notices := []).append)
    assert ["Windows-1252" in notice for notice in notices] == [True] * (b"caf\xe9\r" in saved)
    assert (settings.volume, settings.invert_pitch) == (0.25, True)
    assert settings.keys["gun"] == (pygame.KSCAN_LSHIFT,)
    settings.volume, settings.invert_pitch, settings.shake = 0.5, False, 0.1
    file.save(settings)
    assert load(path) == settings
    assert "# The baby sleeps, café" in path.read_text("utf-8")


def test_an_edit_made_while_the_game_runs_is_kept(path):
    file = SettingsFile(path)
    settings = file.load(pytest.fail)
    path.write_text("shake = 0.5\n")
    settings.volume = 0.1
    file.save(settings)
    assert load(path) == Settings(volume=0.1, shake=0.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nvolum = 1", "did you mean 'volume'"),
        ("\nvolume = 11", "from 0 to 1"),
        ('[keys]\ngun = "spcae"', "did you mean 'space'"),
        ('keys.gun = "k"\nkeys.gear = "K"', "already for 'gun'"),
        ("\nvolume = = 1", "settings.toml"),
    ],
)
def test_a_faulty_file_is_reported_with_its_line_and_never_overwritten(path, text, cause):
    path.write_text(text)
    file, faults = SettingsFile(path), []
    assert file.load(faults.append) == Settings()
    (fault,) = faults
    assert cause in fault
    assert "2" in fault.replace(str(path), "")
    with pytest.raises(ReplayError):
        file.save(Settings(volume=0.1))
    assert path.read_text() == text
