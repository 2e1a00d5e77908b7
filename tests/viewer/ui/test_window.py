import signal
import time
from pathlib import Path

import pygame
import pytest

from viewer.ui.clock import MAX_FRAME_S, SLEEP_S
from viewer.ui.display import NoDisplayError
from viewer.ui.window import Screen, Window

pytestmark = pytest.mark.usefixtures("private_machine")


class Probe(Screen):
    def __init__(self, name, log, opaque=True, moving=False):
        self.name, self.log, self.opaque, self.moving = name, log, opaque, moving
        self.elapsed_s = []
        for hook in ("enter", "leave", "cover", "uncover", "interrupt", "draw"):
            setattr(self, hook, lambda *_, hook=hook: log.append(f"{name} {hook}"))

    def animating(self):
        return self.moving

    def update(self, elapsed_s):
        self.elapsed_s.append(elapsed_s)


def test_screens_hear_of_each_change_to_the_stack(window):
    log = []
    window.push(Probe("a", log))
    window.push(Probe("b", log))
    window.replace(Probe("c", log))
    window.pop()
    assert log == ["a enter", "a cover", "b enter", "b leave", "c enter", "c leave", "a uncover"]


def test_drawing_starts_at_the_topmost_opaque_screen(window):
    log = []
    for name, opaque in (("a", True), ("b", True), ("c", False)):
        window.push(Probe(name, log, opaque))
    window.frame(0)
    assert [entry for entry in log if "draw" in entry] == ["b draw", "c draw"]


def test_closing_lets_every_screen_leave_even_if_one_fails(window):
    log = []
    window.push(Probe("flight", log))
    window.push(broken := Probe("menu", log))
    broken.leave = lambda: 1 / 0
    pygame.event.post(pygame.Event(pygame.QUIT))
    with pytest.raises(ZeroDivisionError):
        window.frame(0)
    assert log[-1] == "flight leave"


@pytest.mark.parametrize("closing", [pygame.WINDOWCLOSE, pygame.QUIT], ids=["button", "Cmd-Q"])
def test_a_screen_may_object_to_closing_but_not_to_a_signal(window, user, closing):
    window.push(editor := Probe("editor", []))
    window.push(Probe("menu", []))
    editor.blocks_close = lambda: True
    user.send(closing)
    assert len(window.screens) == 2
    user.kill()
    assert not window.screens
    window.push(Probe("menu", []))
    user.send(closing)
    assert not window.screens


def test_a_still_screen_is_drawn_only_after_an_event(window, user):
    window.push(screen := Probe("a", log := []))
    assert [window.frame(0.1) for _ in range(3)] == [True, False, False]
    user.press("a")
    assert log.count("a draw") == 2
    screen.moving = True
    assert window.frame(0.1)


def test_a_notice_comes_and_goes_on_a_still_screen(window, user):
    window.push(screen := Screen())
    screen.draw = lambda canvas: canvas.surface.fill("blue")
    bare = user.picture()
    window.notify("Saved")
    assert user.picture() != bare
    user.run(6)
    assert pygame.image.tobytes(window.surface, "RGB") == bare


@pytest.mark.parametrize(
    ("clock", "gap_s", "interrupts"), [("time", 3600, 1), ("perf_counter", 1.5, 0)]
)
def test_a_sleep_interrupts_and_neither_it_nor_a_stall_brings_a_burst(
    window, monkeypatch, clock, gap_s, interrupts
):
    screen, real = Probe("a", log := []), getattr(time, clock)

    def update(elapsed_s):
        screen.elapsed_s.append(elapsed_s)
        if len(screen.elapsed_s) == 2:
            monkeypatch.setattr(time, clock, lambda: real() + gap_s)
        if len(screen.elapsed_s) == 4:
            window.quit()

    screen.update = update
    window.run(screen)
    assert log.count("a interrupt") == interrupts
    assert max(screen.elapsed_s) <= MAX_FRAME_S < SLEEP_S


def test_ctrl_c_waits_for_the_end_of_the_frame(window):
    screen = Probe("a", log := [])
    screen.update = lambda _: signal.raise_signal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        window.run(screen)
    assert log == ["a enter", "a draw"]


def test_a_dropped_file_interrupts_the_screen_and_is_handed_on(window, user):
    window.push(Probe("a", log := []))
    window.on_drop = log.append
    user.send(pygame.DROPFILE, file="flüg.a22")
    assert log[1:3] == ["a interrupt", Path("flüg.a22")]


def test_the_mouse_is_reported_in_pixels_on_a_dense_display(window, user, monkeypatch):
    dense = pygame.transform.scale2x(window.surface)
    monkeypatch.setattr(Window, "surface", dense)
    window.push(screen := Screen())
    screen.handle = (events := []).append
    user.send(pygame.MOUSEBUTTONDOWN, pos=(240, 135), button=1)
    assert (events[-1].pos, events[-1].point) == ((480, 270), (960, 540))


def test_a_driver_that_cannot_make_a_window_is_no_display(monkeypatch):
    def refuse(*_, **__):
        raise pygame.error("Couldn't create window")

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame, "Window", refuse)
    with pytest.raises(NoDisplayError):
        Window("test")


def test_a_driver_that_shows_nothing_is_no_display_unless_it_was_asked_for(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(NoDisplayError):
        Window("test")
