"""Offers a flight's best moments as clips."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect, Surface

from flight.files.cut import Cut
from flight.files.cutfile import load_cut
from flight.reports.highlights import Highlight, find_highlights
from flight.session.playback import Playback
from replay import ReplayError, clock, open_recording
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.director import Director
from viewer.film.chapters import best_clips
from viewer.film.request import ExportRequest, clip_request
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.export.dialog import ExportDialog
from viewer.ui.widgets import Button, Form, row
from viewer.ui.widgets.form import draw_panel

_CLIPS = 3
_REEL_S = 45
_INDEX_BUDGET_S = 0.1  # Spent on each frame until the flight is indexed.
_THUMBNAIL_TICKS = 12  # After the event, so that its explosion shows.
_PANEL_WIDTH, _PADDING = 1480, 40
_PICTURE_HEIGHT, _CAPTION_HEIGHT = 256, 96


class _ClipButton(Button):
    def __init__(
        self,
        highlight: Highlight,
        ticks: range,
        paint: Callable[[Surface], object],
        on_press: Callable[[], object],
    ) -> None:
        start, length_s = clock(ticks.start // TICK_RATE, 1), len(ticks) / TICK_RATE
        detail = " · ".join(filter(None, (start, f"{length_s:.0f} s", highlight.detail)))
        super().__init__(highlight.caption, on_press, detail)
        self._paint = paint
        self._picture = Surface((0, 0))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        box = self.rect
        canvas.box(box, theme.LIT if focused else theme.WELL, theme.RADIUS)
        area = canvas.pixels((box.left + 6, box.top + 6, box.width - 12, _PICTURE_HEIGHT - 6))
        if self._picture.size != area.size:
            self._picture = Surface(area.size, 0, 32)
            self._paint(self._picture)
        canvas.surface.blit(self._picture, area)
        for words, style, up in ((self.label, theme.CONTROL, 62), (self.detail, theme.SMALL, 28)):
            canvas.text(words, (box.left + 20, box.bottom - up), style, max_width=box.width - 40)
        if focused:
            canvas.box(box, theme.ACCENT, theme.RADIUS, outline=3)


class ClipChooser(Form):
    """It has no widgets until it has played the flight through."""

    opaque = False

    def __init__(self, app: App, recording: Path, seat: int) -> None:
        super().__init__()
        self._app, self._path, self._seat = app, recording, seat
        self._playback = Playback(open_recording(recording))
        self._clips: list[_ClipButton] = []
        self._buttons: list[Button] = []
        self._panel = FRect()
        try:
            self._cut = load_cut(recording)
        except ReplayError as error:
            app.warn(f"ignoring the cut: {error}")
            self._cut = Cut()

    def animating(self) -> bool:
        return not self.widgets

    def enter(self) -> None:
        self.update(0.0)

    def update(self, elapsed_s: float) -> None:
        if not self.widgets and self._playback.index(_INDEX_BUDGET_S):
            self._add_clips()

    def layout(self, canvas: Canvas) -> None:
        clip_height = _PICTURE_HEIGHT + _CAPTION_HEIGHT
        self._panel = FRect(0, 0, _PANEL_WIDTH, 128 + clip_height + Button.height + _PADDING)
        self._panel.center = canvas.rect.center
        left, width = self._panel.left + _PADDING, _PANEL_WIDTH - 2 * _PADDING
        top = self._panel.top + 104
        row(self._clips, FRect(left, top, width * len(self._clips) / _CLIPS, clip_height))
        row(self._buttons, FRect(left, top + clip_height + 24, width, Button.height))

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, theme.SHADE)
        draw_panel(canvas, self._panel)
        at = self._panel.left + _PADDING, self._panel.top + 58
        canvas.text("Export a clip", at, theme.HEADING)
        if not self._clips:
            words = "No moment stands out." if self.widgets else "Looking for the best moments…"
            canvas.text(words, self._panel.center, theme.BODY.coloured(theme.MUTED), "centre")

    def _add_clips(self) -> None:
        playback, path, cut, seat = self._playback, self._path, self._cut, self._seat
        highlights = find_highlights(
            playback.history, playback.setup.catalogue, seat, cut.bookmarks
        )
        for highlight, ticks in best_clips(highlights, playback.ticks, _CLIPS):
            request = replace(clip_request(path, ticks, cut, seat), camera="director")
            ask = partial(self._open_options, highlight.caption, request)
            paint = partial(self._paint_thumbnail, highlight.tick + _THUMBNAIL_TICKS)
            self._clips.append(_ClipButton(highlight, ticks, paint, ask))
        whole = clip_request(path, range(playback.ticks), cut, seat)
        whole = replace(whole, out=path.with_name(f"{path.stem}.mp4"))
        reel_path = path.with_name(f"{path.stem}_highlights.mp4")
        reel = replace(whole, out=reel_path, highlights_s=_REEL_S, camera="director")
        self._buttons = [
            Button(title, partial(self._open_options, title, request))
            for title, request in (("Highlight reel", reel), ("Whole flight", whole))
        ]
        self._buttons.append(Button("Back", self.back))
        self.widgets = [*self._clips, *self._buttons]

    def _open_options(self, title: str, request: ExportRequest) -> None:
        request = replace(request, opened=Snapshot(self._playback.recording))
        self.window.push(ExportDialog(title, request))

    def _paint_thumbnail(self, tick: int, surface: Surface) -> None:
        moment = self._playback.moment(min(tick, self._playback.ticks))
        camera = Director(self._playback, self._seat).at(moment, surface.width / surface.height)
        self._app.renderer.draw(surface, moment, camera)


def open_clips(app: App, recording: Path, seat: int = 0) -> None:
    """Offers the three best moments of a flight, a reel of them, or the whole."""
    with app.error_dialog("This flight cannot be exported"):
        app.window.push(ClipChooser(app, recording, seat))
