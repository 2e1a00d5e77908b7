"""`a22 watch` as a person meets it: a real window, real keys, a real mouse."""

import re

import pytest

from flight.files.cutfile import cut_path, load_cut
from replay import ReplayError, open_recording
from tests.support.command import a22
from tests.support.xvfb import desktop, wait_for

WIDTH, HEIGHT = 640, 360
TRACK_Y = HEIGHT - 29


@pytest.fixture
def screen(tmp_path):
    with desktop(tmp_path, size=(WIDTH, HEIGHT)) as started:
        yield started


def paused_at(screen):
    found = re.search(r"paused at 0:([\d.]+)", screen.title())
    return float(found[1]) if found else -1


def flown_past(path, tick):
    try:
        return open_recording(path).ticks > tick
    except ReplayError:
        return False


def test_shortcuts_on_german_french_and_russian_keys_and_with_esc_moved(screen, battle):
    """Numbers are X's key codes, which are places: 29 is where a US keyboard has Y."""

    def bookmarks():
        return len(load_cut(battle).bookmarks)

    viewer = screen.start("watch", battle)
    screen.wait_for_title("playing")
    screen.press("k")
    for layout, undo in (("de", 29), ("fr", 25), ("ru", 52)):
        screen.use_layout(layout)
        screen.press(56)
        wait_for(lambda: bookmarks() == 1, f"a bookmark on {layout}")
        screen.press(f"ctrl+{undo}")
        wait_for(lambda: bookmarks() == 0, f"Ctrl+Z on {layout}")
    screen.use_layout("us", "-option", "caps:escape")
    screen.press(66)
    assert screen.finish(viewer)[0] == 0


def test_scrub_reverse_free_camera_a_key_and_taking_the_controls(screen, battle):
    viewer = screen.start("watch", battle)
    screen.wait_for_title("playing")
    screen.press("k")
    screen.drag((WIDTH * 0.1, TRACK_Y), (WIDTH * 0.5, TRACK_Y))
    wait_for(lambda: paused_at(screen) == pytest.approx(7.5, abs=0.1), "the middle")

    screen.press("j")
    screen.wait_for_title("reversing")
    screen.press("k")
    wait_for(lambda: 0 <= paused_at(screen) < 7.5, "an earlier time")

    screen.press("2")
    screen.drag((300, 150), (200, 100))
    screen.wait_for_title("paused at 0:03 – Free")
    screen.press("n")
    [key] = wait_for(lambda: load_cut(battle).keys, "the camera key")
    assert (key.tick, key.place is None) == (180, False)

    screen.press("t")
    branch = wait_for(lambda: next(screen.recordings.glob("*_battle.a22"), None), "the branch")
    wait_for(lambda: flown_past(branch, 185), "the new flight")
    screen.hold("Up", 0.3)
    screen.press("Escape")
    screen.wait_for_title("(paused)")
    screen.press("q")
    assert screen.finish(viewer) == (0, f"{branch}\n", "")

    battle.unlink()
    assert a22("verify", branch).code == 0
    assert open_recording(branch).header.parent.tick == 180
    assert re.search(r"^\d+,0,up\b", a22("inputs", branch).out, re.MULTILINE)


def test_a_damaged_cut_gets_a_message_and_is_not_overwritten(screen, sortie):
    text = b"[[key]]\nat = 1\nzo\0\0\0\0"
    cut_path(sortie).write_bytes(text)
    viewer = screen.start("watch", sortie)
    screen.wait_for_title("playing")
    screen.press("n", "b", "i", "Escape")
    code, _, errors = screen.finish(viewer)
    damage, rescue = errors.splitlines()
    assert code == 0
    assert "sortie.cut.toml" in damage
    assert str(spare := sortie.with_name("sortie-unsaved.cut.toml")) in rescue
    assert spare.exists()
    assert cut_path(sortie).read_bytes() == text


def test_what_cannot_be_watched_gets_one_line(battle, sortie, folder, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    (film := folder / "a.film.toml").write_text("[[clips]]\nrecording = 'x'\nfrom = 1\nto = 2\n")
    refusals = {
        (folder / "gone.film.toml",): "gone.film.toml",
        (film, "--at", "5"): "past its end, which is at 0:01",
        (film, "--view", "3d"): "a film takes only --at",
        (folder / "gone.a22",): "gone.a22",
        (battle, "--at", "9:00"): "past its end, which is at 0:15",
        (battle, "--ghost", sortie): "it is a flight of 'first-strike'",
        ("--at", "5"): "need a FILE",
        (battle,): "no display",
    }
    for arguments, words in refusals.items():
        code, out, errors = a22("watch", *arguments)
        assert (code, out, errors.count("\n")) == (2, "", 1)
        assert words in errors
