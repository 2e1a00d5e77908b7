"""Each small game depends on something that differs from run to run, and must replay."""

import pickle
import sys

import pytest

from replay import capture, open_recording
from tests.support.xvfb import desktop, wait_for


@pytest.mark.parametrize("name", ["clocks", "chance", "timers"])
def test_a_game_that_never_plays_the_same_twice_replays(games, name):
    games.record(name)
    first = open_recording(games.file).digest
    assert games.record(name).ending == capture.CaptureEnding("quit")
    verdict = games.verify(name)
    assert verdict, verdict.message
    assert verdict.digest == open_recording(games.file).digest != first
    assert games.warnings == []


@pytest.mark.parametrize("name", ["aliens", "chimp"])
def test_pygames_own_examples_replay(games, name):
    def half_a_second_is_saved():
        return games.file.exists() and open_recording(games.file).ticks > 20

    stops = []
    result = games.record(
        f"pygame.examples.{name}",
        stopped=lambda: bool(stops or (half_a_second_is_saved() and not stops.append(1))),
    )
    verdict = games.verify(f"pygame.examples.{name}")
    assert (verdict.status, verdict.ticks) == ("ok", result.frames)


def test_errors_replay_as_they_were_up_to_the_use_of_pygame_after_it_has_quit(games):
    assert games.record("quirks").ending.cause == "pygame.error: font not initialized"
    assert games.verify("quirks").message.endswith("as it did when recorded")


def test_saves_come_from_the_log_and_a_replay_changes_no_file(games):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in games.folder.rglob("*")}

    for _ in range(3):
        assert games.record("saver").ending == capture.CaptureEnding("quit")
    (games.folder / "top.txt").write_text("999")
    before = files()
    verdict = games.verify("saver")
    assert verdict, verdict.message
    assert files() == before
    assert games.warnings == []


def test_a_pickle_in_a_recording_cannot_call_what_it_likes(games):
    class Call:
        def __reduce__(self):
            return print, ("called",)

    (games.folder / "hero.pickle").write_bytes(pickle.dumps(Call()))
    games.record("saver")
    assert "a pickle of builtins.print" in games.warnings[0]
    assert "the recording holds a pickle of builtins.print" in games.verify("saver").message


def test_a_thread_that_is_joined_replays_and_one_that_runs_on_gets_a_warning(games):
    games.record("threads")
    assert games.warnings == []
    assert games.verify("threads")
    games.record("threads", "free")
    assert games.warnings == capture.open_capture(games.file).warnings
    assert games.warnings[0].startswith("a thread runs beside the game's frames (threads.py:12)")


def test_a_loading_screen_replays_though_its_thread_is_never_joined(games):
    games.record("loader")
    assert games.warnings == []
    assert games.verify("loader")


def test_a_socket_gets_a_warning_and_a_replay_never_opens_it(games):
    games.record("online")
    assert games.warnings[0].startswith("the game uses a network socket (online.py:8)")
    verdict = games.verify("online")
    assert verdict.status == "failed"
    assert "which a replay does not allow" in verdict.message


def test_the_games_own_modules_win_over_ours_and_over_those_that_the_hook_imports(games):
    names = ["replay", "sim", "files", "session", "json", "socket", "random"]
    for name in names:
        (games.folder / f"{name}.py").write_text("OWN = True\n")
    checks = "".join(f"import {name}\nassert {name}.OWN\n" for name in names)
    (games.folder / "lib/viewer").mkdir(parents=True)  # Last on the path, with no __init__.py.
    (games.folder / "lib/viewer/own.py").touch()
    checks += "import sys\nsys.path.append('lib')\nimport viewer.own\n"
    (games.folder / "own.py").write_text(checks)
    assert games.record("own").ending == capture.CaptureEnding("quit")
    assert games.verify("own")
    assert "showed no frame" in games.warnings[0]


def test_a_renderers_pictures_are_checked_and_a_difference_blames_the_driver(games):
    assert games.record("windowed", 0).frames == 5
    assert games.verify("windowed")
    games.change("windowed.py", "256", "128")
    assert "matches only on the same driver" in games.verify("windowed").message


@pytest.mark.skipif(sys.platform == "win32", reason="needs X11")
def test_real_keys_a_real_mouse_and_a_resized_window_replay_without_a_screen(games, tmp_path):
    script = games.folder / "polled.py"
    with desktop(tmp_path) as screen:
        screen.environment["SDL_VIDEO_WINDOW_POS"] = "0,0"
        process = screen.launch("capture", script, "-o", games.file, *games.flags)

        def titled_window():  # SDL replaces its first window before the game gives a title.
            search = "search", "--onlyvisible", "--maxdepth", 1, "--class", "."
            window = screen.xdotool(*search, check=False)
            title = window and screen.xdotool("getwindowname", window, check=False)
            return "polled" in title and window

        screen.window = wait_for(titled_window, "the window")
        screen.move(40, 50)
        for action, title in [
            (("keydown", "a"), "polled a"),
            (("mousedown", 1), "click"),
            (("windowsize", screen.window, 400, 300), "400"),
        ]:
            screen.xdotool(*action)
            screen.wait_for_title(title)
        screen.xdotool("keydown", "Escape")
        assert screen.finish(process)[0] == 0
    assert games.verify("polled")
    with capture.CapturePlayer(games.file, games.program("polled")) as player:
        player.seek(player.length)
        assert player.frame.size == (400, 300)
        assert player.held_at(player.tick) == capture.HeldInput(("escape", "a"), (1,), (40, 50))
