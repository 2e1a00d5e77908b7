"""The theatre for another game: one that was captured, or one on the explicit API."""

from dataclasses import replace
from math import floor
from pathlib import Path

from pygame import Event, Surface

from replay import open_recording
from replay.recording import Snapshot
from viewer.camera.picture_zoom import PictureZoom
from viewer.film.request import clip_request
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.theatre.camera_input import CameraInput
from viewer.screens.theatre.cut_scrubber import CutScrubber
from viewer.screens.theatre.input_display import InputDisplay
from viewer.screens.theatre.take_over import TakeOverDialog
from viewer.source.capture import CaptureSource
from viewer.source.opening import GameChoice, open_to_watch
from viewer.source.pictures import PictureSource
from viewer.source.protocol import SAMPLE_RATE
from viewer.source.scaling import draw_scaled, fitted
from viewer.ui.timeline.ruler import Layers
from viewer.ui.widgets.chips import Chip, draw_hint
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts

# While playing, pictures are taken from a grid of times, so that the next ones can be foreseen.
_GRID_PER_S, _GRID_AHEAD = 120, 16
_MAX_LAG_S = 0.25  # A slow replay skips pictures, until they are this far behind the time.
_PATIENCE_S = 0.4  # A seek that takes longer is announced.


class GameTheatre(CutScrubber):
    """It closes its source when it leaves. After a seek, time waits for the picture."""

    def __init__(
        self, app: App, source: PictureSource, game: GameChoice, at_s: float = 0.0
    ) -> None:
        super().__init__(app, source.playhead, source.tick_rate, at_s)
        self.source, self.zoom = source, PictureZoom()
        self.transport.frame_times = source.frame_times
        self._game = game
        self._camera_input = CameraInput(self.zoom, lambda _: None, lambda *_: False)
        self._picture, self._picture_time = source.picture(0), 0.0
        self._late_s: float | None = 0.0  # None while the picture is that of the playhead.
        self._awaited_time = 0.0
        self._preview_tick: int | None = None
        self._told = 0

    def shortcuts(self) -> Shortcuts:
        return super().shortcuts() | {
            "Picture": [
                Shortcut("Wheel + −", "Zoom"),
                Shortcut("W A S D", "Move, or drag"),
                Shortcut("V", "The whole picture", self.zoom.reset),
            ],
            "Cut": self.cut_shortcuts("bookmark", self.export),
        }

    def tools(self) -> list[Chip]:
        times = self.zoom.magnification
        zoom = Chip(f"Zoom {times:.1f}×", "The whole picture  (V)", self.zoom.reset, lit=True)
        return [
            *[zoom][: times > 1],
            *self.game_tools(),
            Chip("Bookmark", "Bookmark this frame  (B)", self.cut_editor.toggle_bookmark),
            Chip("Export", "Make a film from in to out  (Ctrl+E)", self.export),
            *super().tools(),
        ]

    def game_tools(self) -> list[Chip]:
        return []

    def marks(self) -> Layers:
        return [*super().marks(), self.cut_editor.bookmark_marks()]

    def problem(self) -> str | None:
        return self.source.problem

    def export(self) -> None:
        recording, cut = self.playhead.recording, self.cut_store.value
        ticks = range(*self.marked or (0, self.transport.length))
        if recording.path:
            request = clip_request(recording.path, ticks, cut, tick_rate=self.source.tick_rate)
            request = replace(request, game=self._game, opened=Snapshot(recording))
            self.app.navigator.export("Export", request, "")

    @property
    def running(self) -> bool:
        transport = self.transport
        lag_s = abs(transport.time - self._picture_time) / transport.tick_rate / transport.speed
        return super().running and (self._late_s is None or lag_s < _MAX_LAG_S)

    def animating(self) -> bool:
        waiting = self._late_s is not None or self._preview_tick is not None
        return super().animating() or self._camera_input.moving or waiting

    def update(self, elapsed_s: float) -> None:
        self._camera_input.update(elapsed_s)
        before, velocity = self.transport.time, self.transport.velocity if self.running else 0.0
        super().update(elapsed_s)
        self._fetch_picture(elapsed_s)
        played_s = (self.transport.time - before) / self.source.tick_rate
        if velocity and 0 < played_s / velocity <= 2 * elapsed_s:  # A loop's jump is silent.
            start_s, count = before / self.source.tick_rate, played_s / velocity * SAMPLE_RATE
            sound = self.source.soundtrack.mix(start_s, start_s + played_s, round(count))
            self.app.speakers.play_samples(sound, self.app.settings.volume)
        for warning in self.source.warnings[self._told :]:
            self._told += 1
            self.app.warn(warning)

    def handle_picture(self, event: Event) -> None:
        self._camera_input.handle(event)

    def draw_picture(self, canvas: Canvas, time: float) -> None:
        area = self.zoom.place(self._picture.size, canvas.surface.size)
        draw_scaled(canvas.surface, self._picture, area)
        self._preview_tick = None  # The bar asks again if it still waits for one.
        indexing = time < self.transport.time  # The scrubber tells of that itself.
        if self._late_s is not None and self._late_s > _PATIENCE_S and not indexing:
            draw_hint(canvas, "Replaying up to there…", (canvas.rect.centerx, 64), theme.WHITE)

    def can_preview(self, tick: int) -> bool:
        return self.source.seeks_quickly and super().can_preview(tick)

    def preview_ready(self, tick: int) -> bool:
        self._preview_tick = tick
        return self.source.picture_if_ready(tick) is not None

    def draw_preview(self, surface: Surface, tick: int) -> None:
        picture = self.source.picture(tick)
        draw_scaled(surface, picture, fitted(picture.size, surface.size))

    def interrupt(self) -> None:
        self._camera_input.let_go()

    def cover(self) -> None:
        super().cover()
        self._camera_input.let_go()

    def leave(self) -> None:
        self.source.close()
        super().leave()

    def _fetch_picture(self, elapsed_s: float) -> None:
        transport = self.transport
        times = [transport.time]
        if transport.playing and not self.bar.scrubbing and self.source.frame_times:
            step = transport.velocity * transport.tick_rate / _GRID_PER_S
            first = floor(transport.time / step)
            times = [(first + ahead) * step for ahead in range(_GRID_AHEAD)]
            if self.running and self._late_s is not None:
                times.insert(0, self._awaited_time)  # Or each would be given up for the next.
        self._awaited_time = times[0]
        previews = [] if self._preview_tick is None else [self._preview_tick]
        self.source.prefetch([*times, *previews])
        picture = self.source.picture_if_ready(times[0])
        if picture is None:
            self._late_s = (self._late_s or 0.0) + elapsed_s
            return
        if picture is not self._picture or self._late_s is not None:
            self.window.redraw()
        self._picture, self._picture_time, self._late_s = picture, times[0], None


class CaptureTheatre(GameTheatre):
    """A capture also has the player's input, and can be played on from any frame."""

    source: CaptureSource

    def __init__(self, app: App, source: CaptureSource, at_s: float = 0.0) -> None:
        super().__init__(app, source, source.player.program, at_s)
        self.inputs = InputDisplay(source.player)

    @property
    def frame(self) -> int:
        """The number of the frame on the screen."""
        return self.source.playhead.frame_at(self._picture_time)

    def shortcuts(self) -> Shortcuts:
        return super().shortcuts() | {
            "The game": [
                Shortcut("F5", "Inputs", self.inputs.toggle),
                Shortcut("T|Pad_X", "Take the controls", self.take_controls),
            ]
        }

    def game_tools(self) -> list[Chip]:
        return [
            Chip("Inputs", "Keys and mouse  (F5)", self.inputs.toggle, self.inputs.shown),
            Chip("Take over", "Take the controls from here  (T)", self.take_controls),
        ]

    def status(self) -> str:
        return super().status() + ("" if self.transport.playing else f" – frame {self.frame}")

    def troubles(self) -> list[str]:
        log, found = self.source.player.log, super().troubles()
        if log.ending and log.ending.failed and self.frame == log.frames - 1:
            found.append(f"After this frame the game {log.ending}")
        return found

    def draw_picture(self, canvas: Canvas, time: float) -> None:
        super().draw_picture(canvas, time)
        if self.inputs.shown:
            area = self.zoom.place(self._picture.size, canvas.surface.size)
            self.inputs.draw(canvas, self.frame, area, self._picture.width)

    def take_controls(self) -> None:
        self.transport.pause()
        frame = self.source.playhead.frame_at(self.transport.time)
        self.window.push(TakeOverDialog(self.app, self.source.player, frame, self._watch_branch))

    def _watch_branch(self, path: Path) -> None:
        with self.app.error_dialog("This file cannot be watched"):
            source = open_to_watch(open_recording(path), self._game)
            at_s = self.transport.time / self.source.tick_rate
            self.window.replace(game_theatre(self.app, source, self._game, at_s))


def game_theatre(app: App, source: PictureSource, game: GameChoice, at_s: float) -> GameTheatre:
    if isinstance(source, CaptureSource):
        return CaptureTheatre(app, source, at_s)
    return GameTheatre(app, source, game, at_s)
