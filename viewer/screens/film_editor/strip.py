"""Draws the strip: the clips with their pictures, and under them the music's waveform."""

from collections.abc import Hashable
from math import ceil
from pathlib import Path

import numpy as np
import pygame
from pygame import FRect, Surface

from replay import clock
from sim.units import TICK_RATE
from viewer.film.film import Clip, ClipTransition
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import Colour
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.gestures import HANDLE, ClipDrag, ClipPart, StripGestures
from viewer.screens.film_editor.session import FilmSession
from viewer.screens.film_editor.thumbnails import ClipThumbnails
from viewer.ui.timeline.ruler import Ruler
from viewer.ui.widgets.chips import draw_hint

CLIPS_HEIGHT, MUSIC_HEIGHT = 132, 50

_LABEL_HEIGHT = 34
_TILE = FRect(0, 0, 174, CLIPS_HEIGHT - _LABEL_HEIGHT)
_MIN_PICTURED, _MIN_LABELLED = 24, 70
_FLIGHT_COLOURS = (38, 78, 124), (34, 102, 92), (96, 66, 128), (122, 84, 40), (70, 84, 104)
_FAULT_COLOUR, _BLANK = (118, 40, 38), (24, 33, 47)
_LABEL = theme.CONTROL.sized(19)
_NOTE = theme.SMALL.sized(18)


class ClipStrip:
    def __init__(self, session: FilmSession, flights: FilmFlights, ruler: Ruler) -> None:
        self.gestures = StripGestures(session, flights, ruler)
        self.thumbnails = ClipThumbnails(session.footage, flights)
        self.music_rect = FRect()
        self._session, self._flights, self._ruler = session, flights, ruler
        self._colours: dict[Path, Colour] = {}
        self._waveform: tuple[Hashable, Surface] | None = None

    def layout(self, top: float) -> None:
        left, width = self._ruler.rect.left, self._ruler.rect.width
        self.gestures.rect = FRect(left, top, width, CLIPS_HEIGHT)
        self.music_rect = FRect(left, top + CLIPS_HEIGHT + 8, width, MUSIC_HEIGHT)

    def add_box(self) -> FRect:
        """The tile after the last clip, which adds another."""
        row = self.gestures.rect
        left = self._ruler.x_of(self._session.source.timeline.end) + 12
        if not self._session.film.clips:
            return row
        return FRect(left, row.top, max(row.right - left, 0), row.height)

    def draw(self, canvas: Canvas) -> None:
        session, gestures, row = self._session, self.gestures, self.gestures.rect
        timeline, drag = session.source.timeline, gestures.drag
        self.thumbnails.wanted = []
        with canvas.clipped(row.union(self.music_rect).inflate(6, 24)):
            self._draw_music(canvas)
            if not drag:
                self._draw_add_tile(canvas)
            if not timeline.clips:
                return
            first, last = (timeline.index_at(gestures.time_at(x)) for x in (row.left, row.right))
            for index in range(first, last + 1):
                self._draw_clip(canvas, index)
            hovered = None if drag else gestures.part_at(gestures.pointer)
            if hovered and hovered[0] != session.index:
                self._draw_frame(canvas, hovered[0], (*theme.WHITE, 130))
            self._draw_frame(canvas, session.index, theme.ACCENT)
            x = self._ruler.x_of(session.transport.time)
            canvas.box((x - 1, row.top - 8, 2, self.music_rect.bottom - row.top + 20), theme.WHITE)
            canvas.polygon(
                [(x - 8, row.top - 11), (x + 8, row.top - 11), (x, row.top)], theme.WHITE
            )
        if drag and drag.moved:
            (self._draw_carried if drag.part is ClipPart.BODY else self._draw_trim)(canvas, drag)
        elif hovered and (problem := self._flights.known_problem(timeline.clips[hovered[0]])):
            draw_hint(canvas, problem, self._seen(hovered[0]).move(0, -14).midtop, theme.BAD)

    def _seen(self, index: int) -> FRect:
        """A magnified clip may be a million units wide, so only the part in sight is drawn."""
        box = self.gestures.box_of(index)
        return box.inflate(-min(4, box.width / 4), 0).clip(self.gestures.rect.inflate(60, 0))

    def _draw_clip(self, canvas: Canvas, index: int) -> None:
        clip, box = self._session.film.clips[index], self._seen(index)
        problem = self._flights.known_problem(clip)
        colour = _FAULT_COLOUR if problem else self._colour_of(clip)
        canvas.box(box, colour)
        if box.width < _MIN_PICTURED:
            return
        pictures = FRect(box.topleft, (box.width, _TILE.height))
        canvas.box(pictures, _BLANK)
        with canvas.clipped(pictures):
            if problem:
                words = pictures.clip(self.gestures.rect).inflate(-36, -16)
                canvas.paragraph(problem, words, _NOTE.coloured(theme.BAD))
            else:
                self._draw_pictures(canvas, index, pictures)
            self._draw_transition(canvas, index)
        if box.width >= _MIN_LABELLED:
            box = box.clip(self.gestures.rect).inflate(-2 * HANDLE - 8, 0)
            y, room = box.bottom - _LABEL_HEIGHT / 2 - 1, box.width
            if room > 2 * _MIN_LABELLED:
                style = _NOTE.coloured((*theme.WHITE, 190))
                room -= canvas.text(_summary(clip), (box.right, y), style, "right") + 12
            canvas.text(clip.caption or clip.recording.stem, (box.left, y), _LABEL, max_width=room)

    def _draw_pictures(self, canvas: Canvas, index: int, seen: FRect) -> None:
        timeline, whole = self._session.source.timeline, self.gestures.box_of(index)
        count, size = ceil(whole.width / _TILE.width), canvas.pixels(_TILE).size
        width = whole.width / count
        first = int((seen.left - whole.left) / width)
        for tile in range(first, min(ceil((seen.right - whole.left) / width), count)):
            box = FRect(whole.left + tile * width, seen.top, width, seen.height)
            start, end = (
                timeline.clip_time(index, self.gestures.time_at(x)) for x in (box.left, box.right)
            )
            reach = max((end - start) / 2, 1)
            if picture := self.thumbnails.near(timeline.clips[index], start + reach, reach, size):
                with canvas.clipped(box.inflate(2, 0)):
                    canvas.picture(picture, box.center)

    def _draw_transition(self, canvas: Canvas, index: int) -> None:
        """A dissolve is a pale wedge, and a fade a dark one on each side of the join."""
        timeline, box = self._session.source.timeline, self.gestures.box_of(index)
        per_tick, (top, bottom) = box.width / timeline.clips[index].length, (box.top, _TILE.height)
        dissolves = timeline.clips[index].transition is ClipTransition.DISSOLVE
        colour = (*theme.WHITE, 200) if dissolves else (0, 0, 0, 255)
        opening = timeline.dissolve_ticks(index) or timeline.fade_ticks(index)
        if width := min(opening * per_tick, _TILE.width):
            canvas.fade((box.left, top, width, bottom), colour, "right")
        if width := min(timeline.fade_ticks(index + 1) * per_tick, _TILE.width):
            canvas.fade((box.right - width, top, width, bottom), (0, 0, 0, 255), "left")

    def _draw_frame(self, canvas: Canvas, index: int, colour: Colour) -> None:
        box = self._seen(index)
        if not box:
            return
        for top in (box.top - 1, box.bottom - 2):
            canvas.box((box.left, top, box.width, 3), colour)
        width = HANDLE - 2 if box.width >= 3 * HANDLE - 4 else 2
        for left in (box.left, box.right - width):
            canvas.box((left, box.top, width, box.height), colour)
            if width > 2:
                canvas.box((left + width / 2 - 1, box.centery - 16, 2, 32), theme.NIGHT)

    def _draw_add_tile(self, canvas: Canvas) -> None:
        box, pointer = self.add_box(), self.gestures.pointer
        if box.width > 2 * HANDLE:
            lit = pointer is not None and box.collidepoint(pointer)
            canvas.box(box, theme.LIT if lit else theme.WELL, theme.RADIUS)
            words = "+" if self._session.film.clips else "+  Add a clip from a flight"
            canvas.text(words, box.center, theme.BODY.sized(34).coloured(theme.MUTED), "centre")

    def _draw_music(self, canvas: Canvas) -> None:
        source, box, music = self._session.source, self.music_rect, self._session.film.music
        canvas.box(box, theme.WELL, theme.RADIUS)
        if source.music and source.film.clips:
            canvas.surface.blit(self._waveform_picture(canvas), canvas.pixels(box))
        words, style = music.name if music else "No music. Click here, or drop a song.", _NOTE
        if music and not source.music:
            words, style = f"{music.name} cannot be played", _NOTE.coloured(theme.BAD)
        words = canvas.shortened(words, style, 500)
        tag = FRect(box.left + 6, box.centery - 14, canvas.text_width(words, style) + 20, 28)
        if source.music:
            canvas.box(tag, theme.PANEL, 6)
        canvas.text(words, tag.center, style, "centre")

    def _waveform_picture(self, canvas: Canvas) -> Surface:
        source, ruler, size = self._session.source, self._ruler, canvas.pixels(self.music_rect).size
        key = source, ruler.first, ruler.span, size
        if self._waveform is None or self._waveform[0] != key:
            peaks = source.waveform(ruler.first, ruler.first + ruler.span, size[0])
            away = np.abs(np.arange(size[1]) + 0.5 - size[1] / 2)
            picture = Surface(size, pygame.SRCALPHA)
            picture.fill(theme.GOOD)
            cover = (0.46 * size[1] * peaks[:, None] - away + 0.5).clip(0, 1) * (peaks[:, None] > 0)
            pygame.surfarray.pixels_alpha(picture)[:] = 190 * cover
            self._waveform = key, picture
        return self._waveform[1]

    def _draw_carried(self, canvas: Canvas, drag: ClipDrag) -> None:
        gestures, clip = self.gestures, drag.film.clips[drag.index]
        x, row = (gestures.pointer or (drag.x, 0))[0], gestures.rect
        if box := self._seen(drag.index):
            canvas.box(box, theme.SHADE)
        gap_x = self._ruler.x_of(self._session.source.timeline.starts[gestures.gap_at(x)])
        canvas.box((gap_x - 3, row.top - 10, 6, row.height + 20), theme.ACCENT, 3)
        tile, size = _TILE.move_to(center=(x, row.top - 20)), canvas.pixels(_TILE).size
        canvas.box(tile.inflate(8, 8), theme.ACCENT, 4)
        canvas.box(tile, _BLANK)
        middle = (clip.start + clip.end) / 2
        if picture := self.thumbnails.near(clip, middle, clip.end - clip.start, size):
            canvas.picture(picture, tile.center)

    def _draw_trim(self, canvas: Canvas, drag: ClipDrag) -> None:
        clip, box = self._session.film.clips[drag.index], self.gestures.box_of(drag.index)
        x, tick = (box.left, clip.start) if drag.part is ClipPart.START else (box.right, clip.end)
        words = [clock(round(tick), TICK_RATE), _summary(clip)]
        if drag.snapped and drag.snapped.tick == tick:
            words.append(drag.snapped.text)
        draw_hint(canvas, "   ".join(words), (x, box.top - 16))

    def _colour_of(self, clip: Clip) -> Colour:
        """Clips of one flight share a colour."""
        unused = _FLIGHT_COLOURS[len(self._colours) % len(_FLIGHT_COLOURS)]
        return self._colours.setdefault(clip.recording, unused)


def _summary(clip: Clip) -> str:
    return f"{clip.speed:g}× · " * (clip.speed != 1) + f"{clip.length / TICK_RATE:.1f} s"
