import pygame
import pytest

from flight.files.cut import Cut
from tests.support.driving import Driver
from tests.support.films import decode
from tests.support.xvfb import desktop, wait_for
from viewer.film.request import clip_request
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.launch import open_app
from viewer.screens.export.clips import open_clips
from viewer.screens.export.dialog import ExportDialog
from viewer.screens.theatre import open_theatre
from viewer.ui.window import MIN_HEIGHT, Screen

# The jet starts under the surface, so it is soon lost.
DOOMED = """
title = "Doomed"
[[seat]]
model = "kestrel"
x = 2000
y = -100
"""


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("A22_SETTINGS", str(tmp_path / "settings.toml"))
    with open_app(size=(480, 270)) as app:
        app.window.push(Screen())
        yield app


def wait_for_screen(app, is_it):
    def shown():
        app.window.frame(0.0)
        return is_it(app.window.screens[-1]) and app.window.screens[-1]

    return wait_for(shown, "a screen")


def open_export(app, recording, first_tick, end_tick):
    app.window.push(ExportDialog("", clip_request(recording, range(first_tick, end_tick), Cut())))


def report_of(app):
    return wait_for_screen(app, lambda screen: screen.title != "Exporting")


def test_the_chooser_offers_clips_then_a_reel_and_the_whole(app, battle):
    open_clips(app, battle)
    labels = [it.label for it in wait_for_screen(app, lambda screen: screen.widgets).widgets]
    assert labels[-3:] == ["Highlight reel", "Whole flight", "Back"]
    Driver(app.window).press("return")
    assert app.window.screens[-1].title == labels[0]


def test_a_range_is_exported_in_the_chosen_shape_beside_what_is_there(app, battle):
    battle.with_name("battle_0m01s.mp4").write_text("precious")
    open_export(app, battle, 60, 62)
    Driver(app.window).press("down", "right", "right", "up", "up", "down", "return")
    made = battle.with_name("battle_0m01s_2.mp4")
    assert report_of(app).message.startswith(str(made))
    assert [picture.shape for picture in decode(made).pictures] == [(1920, 1080, 3)] * 2


def test_cancel_stops_an_export(app, battle):
    open_export(app, battle, 0, 1200)
    Driver(app.window).press("return", "right", "return")
    assert report_of(app).title.startswith("Export cancelled")
    assert not list(battle.parent.glob(".*"))


def test_a_hidden_export_goes_on_and_ends_with_a_notice(app, battle, monkeypatch):
    notices = []
    monkeypatch.setattr(app.window, "notify", notices.append)
    open_export(app, battle, 0, 1)
    Driver(app.window).press("down", "left", "up", "return", "escape")  # A GIF is quickest.
    assert len(app.window.screens) == 1
    [notice] = wait_for(lambda: notices, "the notice")
    assert notice.startswith(f"Export finished: {battle.with_name('battle_0m00s.gif')}")


def test_a_failed_export_says_why(app, tmp_path):
    open_export(app, tmp_path / "gone.a22", 0, 60)
    Driver(app.window).press("return")
    report = report_of(app)
    assert (report.title, "gone.a22" in report.message) == ("The export failed", True)


def test_four_real_inputs_lead_from_the_debriefing_to_a_finished_clip(tmp_path):
    (tmp_path / "doomed.toml").write_text(DOOMED)
    dialog, unit = ExportDialog("", clip_request(tmp_path / "a", range(1), Cut())), 360 / MIN_HEIGHT
    dialog.layout(Canvas(pygame.Surface((640, 360)), unit, DrawCache()))
    shape, export = dialog.body[0].rect, dialog.buttons[0].rect
    with desktop(tmp_path, (640, 360)) as screen:
        screen.start("play", "doomed.toml")
        screen.wait_for_title("Debriefing")
        screen.press("e")
        screen.press("Return")
        screen.click((shape.centerx - 30) * unit, shape.centery * unit)  # Back one, to a GIF.
        screen.click(export.centerx * unit, export.centery * unit)
        [clip] = wait_for(lambda: list(screen.recordings.glob("*.gif")), "the clip")
    assert len(decode(clip).pictures) > 25


def test_the_theatre_exports_the_flight_on_screen_even_if_its_file_is_gone(app, battle):
    open_theatre(app, battle)
    app.window.screens[-1].set_in_out(0, 1)
    battle.write_text("something else")
    app.window.screens[-1].export()
    Driver(app.window).press("down", "left", "up", "return")
    assert report_of(app).title == "Export finished"
