"""Two real windows, each on an X server of its own, with real keys."""

from contextlib import ExitStack

from replay import ReplayError, open_recording
from sim.commands import DOWN, GUN, UP
from tests.support.command import a22
from tests.support.driving import Driver
from tests.support.xvfb import desktop, wait_for
from viewer.screens.theatre import open_theatre


def seen_by(screen, seat):
    """Every button that this machine has recorded for a seat so far."""
    try:
        recording = open_recording(next(screen.recordings.glob("*.a22")))
    except (ReplayError, StopIteration):
        return set()
    held = {recording.commands_at(tick)[seat] for tick in range(recording.ticks)}
    return {button for button in (UP, DOWN, GUN) for command in held if command & button}


def test_two_windows_play_each_other_and_the_theatre_follows_either_seat(tmp_path, app):
    with ExitStack() as closing:
        screens = []
        for name in "host", "guest":
            (tmp_path / name).mkdir()
            screens.append(closing.enter_context(desktop(tmp_path / name, size=(480, 270))))
        left, right = screens
        host = left.start("host", "dogfight", "--port", 0, "--code", "tomcat")
        guest = right.start("join", host.stdout.readline().split()[-1], "--code", "tomcat")
        for screen in screens:
            screen.wait_for_title("Lobby (2 of 2)")
            screen.press("Return")
        for screen in screens:
            screen.wait_for_title("Dogfight")
        left.press("Up")
        right.press("Down", "space")
        wait_for(
            lambda: (seen_by(right, 0), seen_by(left, 1)) == ({UP}, {DOWN, GUN}),
            "each machine to record the other's keys",
        )
        left.press("Escape", "Right", "Return")
        for screen, process in (left, host), (right, guest):
            screen.wait_for_title("Debriefing")
            screen.press("Escape")
            code, _, errors = screen.finish(process)
            assert code == 0 and "a22: " not in errors, errors

    paths = [next(screen.recordings.glob("*.a22")) for screen in screens]
    verdicts = a22("verify", *paths, "--json").objects
    assert [(it["status"], it["digest"]) for it in verdicts] == [("ok", verdicts[0]["digest"])] * 2

    open_theatre(app, paths[1])
    theatre, user, nearest = app.window.screens[-1], Driver(app.window), set()
    for _ in range(3):
        user.press("f")
        user.run(1, frames=2)
        scene, x = theatre.moment().scene, theatre.rig.view.camera.x
        nearest.add(min((0, 1), key=lambda seat: abs(scene.jet(seat).x - x)))
    assert nearest == {0, 1}
