"""The film editor's screen: its layout, its keys and its buttons."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, FRect

from flight.files.folders import SUFFIX
from sim.units import TICK_RATE
from viewer.film.film_reader import film_name, is_film
from viewer.film.flight_source import FlightPainters
from viewer.film.footage import Footage
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.film_editor.actions import SHAPE_NAMES, FilmActions
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.inspector import FilmInspector, InspectorPage
from viewer.screens.film_editor.music_dialog import MusicDialog
from viewer.screens.film_editor.preview import FilmPreview
from viewer.screens.film_editor.session import FilmSession
from viewer.screens.film_editor.strip import CLIPS_HEIGHT, MUSIC_HEIGHT, ClipStrip
from viewer.ui.devices import is_click
from viewer.ui.keyboard import chord_of
from viewer.ui.timeline.bar import BAR_HEIGHT
from viewer.ui.timeline.ruler import Layers, Mark
from viewer.ui.timeline.screen import TimelineScreen
from viewer.ui.widgets.chips import Chip, draw_hint
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts, press

_MARGIN, _HEADER, _PANEL_WIDTH = 28, 68, 500
_BACKGROUND = 4, 7, 12
_HEADROOM = 0.06
_PLAYING_S, _PAUSED_S = 0.003, 0.02  # The seconds of each frame that go to replaying flights.
_QUIET_S = 0.15  # Thumbnails wait this long after any input, so that they never delay it.
_LOOK_AGAIN_S = 2.0
# A text field would swallow these.
_WHILE_TYPING = "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+S", "Ctrl+E"


class FilmEditor(TimelineScreen):
    def __init__(self, app: App, path: Path, at_s: float = 0.0) -> None:
        super().__init__(TICK_RATE, 0, 0.0)
        self.app, self.path = app, path.absolute()
        footage = Footage(FlightPainters(app.renderer, app.renderers))
        self.session = session = FilmSession(app.film.store(path), footage, self.transport)
        self.flights = flights = FilmFlights(footage)
        self.preview = FilmPreview(app, session, flights)
        self.strip = ClipStrip(session, flights, self.bar.ruler)
        self.actions = FilmActions(app, self.path, session, flights, self._show_film_page)
        self.inspector = FilmInspector(session, flights, self.actions)
        self.bar.ruler.headroom = _HEADROOM
        self.transport.seek(at_s * TICK_RATE)
        self.transport.pause()
        self._marks: tuple[Hashable, list[Mark]] = None, []
        self._quiet_s = self._looked_s = 0.0
        self._clips_on_cover = len(session.film.clips)

    def shortcuts(self) -> Shortcuts:
        session, inspector, actions = self.session, self.inspector, self.actions
        step, move = (
            [partial(action, way) for way in (-1, 1)] for action in (session.step, session.move_by)
        )
        return super().shortcuts() | {
            "The clip at the playhead": [
                Shortcut("Pageup Pagedown", "The one before, the next", *step, shown="PgUp PgDn"),
                Shortcut(
                    "Ctrl+Left Ctrl+Right", "Move it, or drag it", *move, shown="Ctrl+Left Right"
                ),
                Shortcut("I O", "Start here, end here", session.start_here, session.end_here),
                Shortcut("S", "Split", session.split),
                Shortcut("D|Ctrl+D", "Duplicate", session.duplicate),
                Shortcut("Delete|Backspace", "Remove", session.remove),
                Shortcut("C", "Type its caption", partial(inspector.type_in, InspectorPage.CLIP)),
                Shortcut("Enter", "Aim its camera", actions.aim),
            ],
            "The film": [
                Shortcut("A|Ctrl+A", "Add a clip from a flight", actions.add_clip),
                Shortcut("T", "Type the title", partial(inspector.type_in, InspectorPage.FILM)),
                Shortcut("M", "Choose the music", actions.choose_music),
                Shortcut("V", "Wide, upright or square", actions.next_shape),
                Shortcut("N", "Snap to events", self.toggle_snapping),
                Shortcut("Ctrl+Z", "Undo", actions.undo, repeats=True),
                Shortcut("Ctrl+Y|Ctrl+Shift+Z", "Redo", partial(actions.undo, True), repeats=True),
                Shortcut("Ctrl+S", "Say where it is saved", actions.tell_saved),
                Shortcut("Ctrl+E", "Export", actions.export),
            ],
        }

    def tools(self) -> list[Chip]:
        actions, aspect = self.actions, self.session.film.aspect
        snapping = self.strip.gestures.snapping
        return [
            Chip("Undo", "Ctrl+Z", actions.undo),
            Chip("Redo", "Ctrl+Y", partial(actions.undo, True), gap=0),
            Chip("Snap", "Trims snap to events  (N)", self.toggle_snapping, snapping, 20),
            *(
                Chip(it.value, f"{name}  (V)", partial(actions.set_shape, it), it is aspect, gap)
                for (it, name), gap in zip(SHAPE_NAMES.items(), (20, 0, 0), strict=True)
            ),
            Chip("+ Clip", "Add a clip from a flight  (A)", actions.add_clip, gap=20),
            Chip("Export", "Make the video  (Ctrl+E)", actions.export, gap=0),
            *super().tools(),
        ]

    def marks(self) -> Layers:
        source = self.session.source
        if (key := (source, self.flights.version)) != self._marks[0]:
            self._marks = key, self.flights.film_events(source.timeline)
        return [self._marks[1]]

    def toggle_snapping(self) -> None:
        self.strip.gestures.snapping ^= True

    def enter(self) -> None:
        self.app.speakers.prepare()
        self._lay_out()

    def leave(self) -> None:
        self.session.store.settle()

    def cover(self) -> None:
        super().cover()
        self.strip.gestures.pointer = None
        self.interrupt()
        self.transport.pause()
        self._clips_on_cover = len(self.session.film.clips)

    def uncover(self) -> None:
        """Clips may have been added meanwhile, or another film opened."""
        super().uncover()
        self.session.store = self.app.film.store(self.path)
        self._lay_out()
        if len(self.session.film.clips) > self._clips_on_cover:
            self.session.select(self._clips_on_cover)

    def interrupt(self) -> None:
        self.strip.gestures.cancel()
        self.inspector.panel.release_mouse()
        self.session.store.settle()

    def typing(self) -> bool:
        return self.inspector.panel.typing()

    def animating(self) -> bool:
        moving = self.transport.playing or self.strip.gestures.drag is not None
        return moving or self.preview.progress() < 1

    def handle(self, event: Event) -> None:
        self._quiet_s, panel, gestures = 0.0, self.inspector.panel, self.strip.gestures
        if panel.focus and chord_of(event) in _WHILE_TYPING:
            panel.focus = None
        if hasattr(event, "point"):
            self._handle_mouse(event)
        elif event.type == pygame.WINDOWLEAVE:
            self.bar.pointer = gestures.pointer = None
        elif gestures.drag:
            if chord_of(event) == "Esc":
                gestures.cancel()
        elif not (panel.focus and panel.offer_key(event)) and chord_of(event):
            press(self.shortcuts(), event)
        if panel.pressed or panel.typing():
            self.bar.shown = True
            self.transport.pause()  # Or the clip in hand would change under the user's hands.
        self._lay_out()

    def take_file(self, path: Path) -> bool:
        """Any file that is neither a recording nor a film is tried as music."""
        if is_film(path) or path.suffix.lower() == SUFFIX:
            return False
        if isinstance(self.window.screens[-1], MusicDialog):
            self.window.pop()
        if taken := self.window.screens[-1] is self:
            self.actions.set_music(path)
        return taken

    def update(self, elapsed_s: float) -> None:
        session, transport, flights = self.session, self.transport, self.flights
        before, drag = (session.source, flights.version), self.strip.gestures.drag
        self._quiet_s += elapsed_s
        if not drag:
            self._watch_files(elapsed_s)
        self.strip.gestures.update(elapsed_s)
        ready = self.preview.progress() == 1
        if transport.playing and ready and not self.bar.scrubbing:
            start = transport.time
            transport.advance(elapsed_s)
            if self.preview.progress() == 1:
                self.preview.play(start)
        idle = self._quiet_s >= _QUIET_S and not (transport.playing or drag or self.bar.scrubbing)
        if idle and ready and self.strip.thumbnails.work():
            self.window.redraw()
        else:
            flights.work(
                session.film.clips, session.index, _PAUSED_S if idle or not ready else _PLAYING_S
            )
        if before != (session.source, flights.version):
            self.window.redraw()

    def draw(self, canvas: Canvas) -> None:
        session, area = self.session, self._lay_out()
        self.retitle(film_name(self.path))
        moving = self.transport.playing or self.bar.scrubbing or bool(self.strip.gestures.drag)
        margin = 2 * _MARGIN * self.bar.shown
        box = area.inflate(-margin, -margin / 2)
        # This comes first, so that the wait for 3D is announced over a whole screen.
        self.preview.render(canvas.pixels(box).size, moving)
        canvas.surface.fill(theme.NIGHT)
        canvas.box(area, _BACKGROUND)
        self.preview.draw(canvas, box)
        if not session.film.clips:
            words = "A film is clips from your flights, in any order."
            canvas.text(words, area.center, theme.BODY.coloured(theme.MUTED), "centre")
        if self.bar.shown:
            self._draw_header(canvas, area)
            self.inspector.panel.draw(canvas)
            self.strip.draw(canvas)
            self.bar.draw(canvas, canvas.rect.bottom - BAR_HEIGHT)
        for trouble in session.store.troubles():
            draw_hint(canvas, trouble, (area.centerx, area.bottom - 40), theme.BAD)

    def _draw_header(self, canvas: Canvas, area: FRect) -> None:
        store, count, y = self.session.store, len(self.session.film.clips), _HEADER / 2
        width = canvas.text(
            film_name(self.path), (_MARGIN, y), theme.HEADING.sized(30), max_width=area.width / 2
        )
        seconds = self.session.source.timeline.end / TICK_RATE
        length = f"{count} clip{'s' * (count != 1)} · {seconds:.1f} s"
        canvas.text(length, (_MARGIN + width + 20, y + 3), theme.SMALL)
        if store.error or count:
            words, colour = ("Not saved", theme.BAD) if store.error else ("Saved", theme.DIM)
            canvas.text(words, (area.right, y + 3), theme.SMALL.coloured(colour), "right")

    def _lay_out(self) -> FRect:
        """Returns the area of the picture."""
        whole = self.window.canvas.rect
        self.session.refresh()
        self.inspector.refresh()
        self.bar.layout(whole.width, whole.bottom - BAR_HEIGHT)
        if not self.strip.gestures.drag:
            self.bar.ruler.scroll(0)
        top = whole.bottom - BAR_HEIGHT - CLIPS_HEIGHT - MUSIC_HEIGHT - 8
        self.strip.layout(top)
        left = whole.right - _MARGIN - _PANEL_WIDTH
        self.inspector.panel.layout(FRect(left, 14, _PANEL_WIDTH, top - 36))
        return FRect(0, _HEADER, left - _MARGIN, top - _HEADER - 22) if self.bar.shown else whole

    def _handle_mouse(self, event: Event) -> None:
        strip, panel = self.strip, self.inspector.panel
        if not self.bar.shown:
            return
        if not (strip.gestures.drag or self.bar.scrubbing) and panel.offer_mouse(event):
            self.bar.pointer = strip.gestures.pointer = None
        elif self.bar.scrubbing or not strip.gestures.handle(event):
            if self.bar.handle(event) or not is_click(event):
                return
            if strip.add_box().collidepoint(event.point):
                self.actions.add_clip()
            elif strip.music_rect.collidepoint(event.point):
                self._show_film_page()
                if not self.session.source.music:
                    self.actions.choose_music()
        elif is_click(event):
            self.inspector.turn_to(InspectorPage.CLIP)

    def _watch_files(self, elapsed_s: float) -> None:
        """Saves, loads what another program has changed, and looks for missing files."""
        session, back = self.session, False
        if session.store.update(elapsed_s):
            self.window.redraw()
        self._looked_s += elapsed_s
        if self._looked_s >= _LOOK_AGAIN_S:
            self._looked_s, film = 0.0, session.film
            silent = film.music is not None and session.source.music is None
            back = self.flights.look_again(film.clips)
            back |= silent and not session.footage.music_problem(film)
        session.refresh(back)

    def _show_film_page(self) -> None:
        self.inspector.turn_to(InspectorPage.FILM)


def open_film_editor(app: App, path: Path) -> None:
    """Goes back to the film's editor if that is the screen beneath."""
    screens, path = app.window.screens, path.absolute()
    editors = [it for it in screens[-2:] if isinstance(it, FilmEditor) and it.path == path]
    if not editors:
        app.window.push(FilmEditor(app, path))
    elif editors[-1] is not screens[-1]:
        app.window.pop()
