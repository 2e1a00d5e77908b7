"""The scrubbing window, on a game that it has never heard of."""

import itertools

import pygame
import pytest

from replay import PlainGame, Recorder, ReplayError, open_recording
from tests.support.driving import Driver
from viewer.launch import open_app
from viewer.screens.theatre.game_screen import GameTheatre
from viewer.source.game import GameSource
from viewer.source.protocol import FrameTime
from viewer.ui.widgets.shortcuts import HelpPage

RATE = 20


class Counter(PlainGame):
    tick_rate = RATE
    size = 40, 30

    def start(self, setup, seed, seats, ruleset):
        self.count = 0

    def step(self, commands):
        self.count += commands[0]
        return ()

    def draw(self, surface):
        surface.fill((self.count % 256, 0, 200))


def record(path, ticks=10 * RATE):
    with Recorder(Counter(), path) as recorder:
        for _ in range(ticks):
            recorder.step([1])
    return path


@pytest.fixture
def watch(private_machine):
    with open_app(size=(640, 360)) as app:
        window = app.window

        def watch(recording, game=None):
            scrubber = GameTheatre(app, GameSource(recording, game or Counter()), "")
            scrubber.playhead.index(60)
            window.push(scrubber)
            window.frame(0.0)
            return scrubber, Driver(window)

        yield watch


@pytest.fixture
def counter(watch, tmp_path):
    return watch(open_recording(record(tmp_path / "count.a22")))


def shown_count(driver):
    return pytest.approx(driver.window.surface.get_at((320, 100)).r, abs=1.01)


def on_ruler(scrubber, tick):
    return scrubber.bar.ruler.x_of(tick), scrubber.bar.ruler.track_y


def test_it_plays_at_the_games_own_rate_and_in_reverse(counter):
    _, driver = counter
    driver.run(3)
    assert shown_count(driver) == 3 * RATE
    driver.press("j", "j")
    driver.run(1)
    assert shown_count(driver) == RATE


def test_the_keys_of_a_video_player_move_the_playhead(counter):
    scrubber, driver = counter
    driver.press("k")
    moves = {"7": 140, "left": 40, "shift+right": 60, "period": 61, "comma": 60, "end": 200, "0": 0}
    for key, tick in moves.items():
        driver.press(key)
        assert (key, scrubber.playhead.game.count) == (key, tick)


def test_the_picture_follows_a_drag_before_the_button_is_let_go(counter):
    scrubber, driver = counter
    driver.send(pygame.MOUSEBUTTONDOWN, pos=(100, 331), button=1)
    driver.move(on_ruler(scrubber, 150), held=True)
    driver.run(1)
    assert shown_count(driver) == 150


def test_hovering_previews_another_time_without_going_there(counter):
    scrubber, driver = counter
    driver.press("k", "1")
    x, y = on_ruler(scrubber, 160)
    driver.move((x, y))
    unit = driver.window.unit
    assert driver.window.surface.get_at((x * unit, (y - 200) * unit)).r == pytest.approx(160, abs=2)
    assert shown_count(driver) == 20


def test_magnifying_the_timeline_keeps_the_time_under_the_pointer(counter):
    scrubber, driver = counter
    driver.press("k")
    point = on_ruler(scrubber, 120)
    driver.wheel(point, 3)
    assert scrubber.bar.ruler.span < 100
    assert scrubber.bar.ruler.tick_at(point[0]) == 120


def test_it_loops_between_the_in_and_out_marks_until_told_not_to(counter):
    scrubber, driver = counter
    driver.press("k", "2", "i", "4", "o", "l")
    driver.run(5)
    assert scrubber.time == pytest.approx(60)
    driver.press("r")
    driver.run(2)
    assert scrubber.time == pytest.approx(100)


def test_the_question_mark_lists_the_keys_and_any_key_closes_the_list(counter):
    scrubber, driver = counter
    driver.press("shift+slash")
    assert isinstance(driver.window.screens[-1], HelpPage)
    driver.press("a")
    assert driver.window.screens == [scrubber]


def test_a_paused_replay_draws_nothing_new(counter):
    _, driver = counter
    driver.press("k")
    driver.run(0.1)
    assert not driver.window.frame(0.1)


def test_it_follows_a_recording_as_it_grows(watch):
    with Recorder(Counter(), None) as recorder:
        for _ in range(RATE):
            recorder.step([1])
        scrubber, driver = watch(recorder.recording)
        driver.run(1.5)
        for _ in range(2 * RATE):
            recorder.step([1])
        driver.run(1.5)
        assert scrubber.time > 2 * RATE
        assert scrubber.troubles() == []
        driver.run(2)
        assert "never finished" in scrubber.troubles()[0]


def test_a_divergence_is_told_and_marked(watch, tmp_path):
    class Miscounter(Counter):
        name = "counter"

        def step(self, commands):
            self.count += 1 + (self.count > 50)
            return ()

    scrubber, _ = watch(open_recording(record(tmp_path / "count.a22")), Miscounter())
    assert "diverged between 0:02 and 0:03" in scrubber.troubles()[0]
    assert [mark.tick for mark in scrubber.marks()[0]] == [3 * RATE]


def test_a_game_that_cannot_be_saved_is_replayed_a_slice_at_a_time(watch, tmp_path, monkeypatch):
    class Uncopyable(Counter):
        name, copyable = "counter", False

    _, driver = watch(open_recording(record(tmp_path / "count.a22")), Uncopyable())
    driver.press("k", "end")
    monkeypatch.setattr("viewer.source.game.perf_counter", itertools.count(0, 0.02).__next__)
    driver.press("5")
    assert shown_count(driver) == 200
    driver.run(2)
    assert shown_count(driver) == 100


def test_bookmarks_are_kept_in_seconds_at_the_games_own_rate(counter, tmp_path):
    counter[1].press("k", "3", "b")
    assert "at = 3" in (tmp_path / "count.cut.toml").read_text("utf-8")


def test_a_damaged_tail_is_told(watch, tmp_path):
    path = record(tmp_path / "count.a22", 200 * RATE)
    path.write_bytes(path.read_bytes()[:-9])
    scrubber, driver = watch(open_recording(path))
    driver.run(2.5)
    assert "only good up to" in scrubber.troubles()[0]


def test_a_game_that_never_clears_its_surface_shows_nothing_of_an_earlier_frame(tmp_path):
    class Dot(Counter):
        name = "counter"

        def draw(self, surface):
            surface.set_at((self.count, 0), "white")

    source = GameSource(open_recording(record(tmp_path / "count.a22")), Dot())
    surface = pygame.Surface(Dot.size, 0, 32)
    for tick in (3, 9):
        source.draw(surface, FrameTime(tick, tick + 1))
    assert [x for x in range(surface.width) if surface.get_at((x, 0)).r] == [9]


def test_a_game_that_cannot_draw_is_refused(tmp_path):
    class Blind(Counter):
        name, draw = "counter", None

    with pytest.raises(ReplayError, match="no draw"):
        GameSource(open_recording(record(tmp_path / "count.a22")), Blind())
