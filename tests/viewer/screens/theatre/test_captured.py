"""The theatre on a captured program."""

import sys
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from flight.files.cutfile import load_cut
from flight.files.library import read_listing
from replay import open_recording
from replay.capture import Program, open_capture, verify
from tests.support import blinker
from tests.support.driving import Driver
from tests.support.films import decode
from tests.support.xvfb import wait_for
from viewer.launch import open_app
from viewer.screens.theatre import open_theatre, take_over
from viewer.screens.theatre.game_screen import game_theatre
from viewer.source.opening import open_to_watch


class Viewer(Driver):
    def __init__(self, app, path, script=blinker.__file__):
        super().__init__(app.window)
        game = Program(script)
        self.theatre = game_theatre(app, open_to_watch(open_recording(path), game), game, 0.0)
        self.log = open_capture(path)
        app.window.push(self.theatre)

    def until(self, condition):
        wait_for(lambda: (self.window.frame(0.0), condition())[1], "the theatre")

    def go(self, *keys):
        self.press(*keys)
        self.until(lambda: not self.theatre.animating())

    def pause_at(self, frame):
        self.theatre.transport.seek(self.theatre.source.frame_times[frame])
        self.go("k")

    def frame_shown(self):
        self.picture()
        return round(self.window.surface.get_at((420, 200)).r / 4)


@pytest.fixture
def app(private_machine):
    with open_app(size=(640, 360)) as app:
        yield app


@pytest.fixture
def viewer(app, blinks):
    return Viewer(app, blinks)


def test_it_steps_by_frames_whatever_they_lasted(viewer):
    viewer.pause_at(22)
    shown = []
    for key in ("period", "period", "comma", "comma", "comma"):
        viewer.go(key)
        shown.append(viewer.frame_shown())
    assert shown == [23, 24, 23, 22, 21]
    viewer.go("end")
    assert viewer.frame_shown() == viewer.theatre.frame == blinker.FRAMES - 1


def test_it_plays_at_the_pace_of_play_with_its_sound(viewer, app, monkeypatch):
    heard = []
    monkeypatch.setattr(app.speakers, "play_samples", lambda block, _: heard.append(block))
    # The steps below take no real time, so they could outrun the thread that finds the sounds.
    soundtrack, beep_s = viewer.theatre.source.soundtrack, viewer.log.time_at(10)
    viewer.until(lambda: soundtrack.mix(0, beep_s + 0.05, 4800).any())
    for _ in range(round(viewer.log.time_at(35) / 0.05)):
        viewer.until(lambda: viewer.theatre.running)
        viewer.run(0.05)
    viewer.go("k")
    sound = np.hstack(heard)[0]
    assert viewer.frame_shown() == viewer.log.tick_at(len(sound) / 48000)
    assert np.argmax(abs(sound) > 0.1) / 48000 == pytest.approx(beep_s, abs=0.017)


def test_the_window_goes_on_while_a_seek_replays(viewer, monkeypatch):
    viewer.pause_at(30)
    player, free = viewer.theatre.source.player, Event()
    seek = player.seek
    monkeypatch.setattr(player, "seek", lambda *arguments: free.wait(60) and seek(*arguments))
    viewer.press("comma", "f5")
    viewer.run(1)
    assert (viewer.frame_shown(), viewer.theatre.inputs.shown) == (30, False)
    free.set()
    viewer.go()
    assert viewer.frame_shown() == 29


def test_the_input_display_lights_what_was_held(viewer):
    def left_arrow():
        viewer.picture()
        return viewer.window.surface.get_at((13, 300))

    viewer.pause_at(6)
    assert left_arrow() == (255, 190, 70)
    viewer.pause_at(9)
    assert left_arrow().r < 100


def test_zooming_keeps_the_pixel_under_the_pointer_and_v_shows_all_again(viewer):
    viewer.pause_at(3)
    above_bar = 3 * 640 * 300
    whole = viewer.picture()[:above_bar]
    viewer.wheel((60, 20), 8)
    assert viewer.window.surface.get_at((60, 60)) == (0, 255, 0)
    viewer.drag((900, 600), (800, 500), (300, 100))
    assert viewer.window.surface.get_at((60, 60)) == (12, 0, blinker.BLUE)
    viewer.press("v")
    assert viewer.picture()[:above_bar] == whole


def test_bookmarks_and_marks_are_kept_as_seconds_and_ctrl_e_films_the_range(viewer, blinks):
    for frame, key in ((26, "i"), (30, "b"), (39, "o")):
        viewer.pause_at(frame)
        viewer.press(key)
    cut, log = load_cut(blinks, 1000), viewer.log
    ticks = cut.in_tick, cut.bookmarks[0].tick, cut.out_tick
    assert [log.tick_at(tick / 1000) for tick in ticks] == [26, 30, 39]
    viewer.press("ctrl+e", "return")
    viewer.until(lambda: viewer.window.screens[-1].title != "Exporting")
    assert viewer.window.screens[-1].title == "Export finished"
    pictures = decode(next(blinks.parent.glob("*.mp4"))).pictures
    assert [round(pictures[at][8, 16, 0] / 4) for at in (0, -1)] == pytest.approx([26, 38], abs=1)


def test_taking_the_controls_records_a_branch_that_can_be_watched(viewer, app, monkeypatch):
    recorded = []
    app.on_recorded = recorded.append
    monkeypatch.setattr(take_over, "COUNT_S", 0.0)
    viewer.pause_at(41)
    viewer.press("t")
    viewer.until(lambda: recorded)
    assert open_recording(recorded[0]).header.parent.tick == 42
    assert verify(recorded[0], blinker.__file__).status == "ok"
    viewer.press("return")
    assert [screen.playhead.recording.path for screen in viewer.window.screens] == recorded


def test_a_divergence_is_told_and_marked(app, blinks):
    changed = blinks.with_name("changed.py")
    source = Path(blinker.__file__).read_text("utf-8")
    changed.write_text(source.replace("(4 * frame,", "(4 * frame + (frame > 30),"), "utf-8")
    viewer = Viewer(app, blinks, changed)
    viewer.go("k", "end")
    assert "diverged at" in viewer.theatre.troubles()[0]
    assert viewer.log.tick_at(viewer.theatre.marks()[0][0].tick / 1000) in (31, 32)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_process_of_the_game_outlives_the_theatre(app, blinks, monkeypatch):
    def processes():
        found = []
        for file in Path("/proc").glob("[0-9]*/environ"):
            try:
                found += [file] * (f"WATCHED={blinks}".encode() in file.read_bytes())
            except OSError:
                continue
        return found

    monkeypatch.setenv("WATCHED", str(blinks))
    viewer = Viewer(app, blinks)
    viewer.go("k", "end")
    viewer.pause_at(5)
    assert len(processes()) >= 3
    viewer.press("escape")
    wait_for(lambda: not processes(), "the game's processes to end")


def test_the_library_has_its_length_as_played_and_says_what_to_type(app, blinks):
    assert read_listing(blinks).seconds == pytest.approx(open_capture(blinks).seconds)
    open_theatre(app, blinks)
    assert "type: a22 watch " in app.window.screens[-1].message
