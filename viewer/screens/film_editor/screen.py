"""The film editor's screen: its layout, its keys and its buttons."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, FRect

from flight.files.folders import SUFFIX
from flight.files.paths import shown_path
from replay import ReplayError
from sim.units import TICK_RATE
from viewer.film.film import Aspect, Clip
from viewer.film.film_reader import film_name, is_film, real_path
from viewer.film.flight_source import FlightPainters
from viewer.film.footage import Footage, short_id
from viewer.film.request import ExportRequest
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.inspector import FilmInspector, InspectorActions, InspectorPage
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
_STAGE_COLOUR = 4, 7, 12
_HEADROOM = 0.06
_PLAYING_S, _PAUSED_S = 0.003, 0.02  # The seconds of each frame that go to replaying flights.
_QUIET_S = 0.15  # Thumbnails wait this long after any input, so that they never delay it.
_LOOK_AGAIN_S = 2.0
_WHILE_TYPING = (
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+Shift+Z",
    "Ctrl+S",
    "Ctrl+E",
)  # A field would swallow these.
_SHAPE_NAMES = {Aspect.WIDE: "Wide", Aspect.UPRIGHT: "Upright", Aspect.SQUARE: "Square"}


class FilmEditor(TimelineScreen):
    def __init__(self, app: App, path: Path, at_s: float = 0.0) -> None:
        super().__init__(TICK_RATE, 0, 0.0)
        self.app, self.path = app, path.absolute()
        footage = Footage(FlightPainters(app.renderer, app.renderers))
        self.session = session = FilmSession(app.film.store(path), footage, self.transport)
        self.flights = flights = FilmFlights(footage)
        self.preview = FilmPreview(app, session, flights)
        self.strip = ClipStrip(session, flights, self.bar.ruler)
        actions = InspectorActions(self.aim, self.find_recording, self.choose_music)
        self.inspector = FilmInspector(session, flights, actions)
        self.bar.ruler.headroom = _HEADROOM
        self.transport.seek(at_s * TICK_RATE)
        self.transport.pause()
        self._marks: tuple[Hashable, list[Mark]] = None, []
        self._quiet_s = self._looked_s = 0.0
        self._clips_on_cover = len(session.film.clips)

    def shortcuts(self) -> Shortcuts:
        session, inspector = self.session, self.inspector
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
                Shortcut("Enter", "Aim its camera", self.aim),
            ],
            "The film": [
                Shortcut("A|Ctrl+A", "Add a clip from a flight", self.add_clip),
                Shortcut("T", "Type the title", partial(inspector.type_in, InspectorPage.FILM)),
                Shortcut("M", "Choose the music", self.choose_music),
                Shortcut("V", "Wide, upright or square", self.next_shape),
                Shortcut("N", "Snap to events", self.toggle_snapping),
                Shortcut("Ctrl+Z", "Undo", self.undo, repeats=True),
                Shortcut("Ctrl+Y|Ctrl+Shift+Z", "Redo", partial(self.undo, True), repeats=True),
                Shortcut("Ctrl+S", "Say where it is saved", self.tell_saved),
                Shortcut("Ctrl+E", "Export", self.export),
            ],
        }

    def tools(self) -> list[Chip]:
        aspect, snapping = self.session.film.aspect, self.strip.gestures.snapping
        return [
            Chip("Undo", "Ctrl+Z", self.undo),
            Chip("Redo", "Ctrl+Y", partial(self.undo, True), gap=0),
            Chip("Snap", "Trims snap to events  (N)", self.toggle_snapping, snapping, 20),
            *(
                Chip(it.value, f"{name}  (V)", partial(self.set_shape, it), it is aspect, gap)
                for (it, name), gap in zip(_SHAPE_NAMES.items(), (20, 0, 0), strict=True)
            ),
            Chip("+ Clip", "Add a clip from a flight  (A)", self.add_clip, gap=20),
            Chip("Export", "Make the video  (Ctrl+E)", self.export, gap=0),
            *super().tools(),
        ]

    def marks(self) -> Layers:
        source = self.session.source
        if (key := (source, self.flights.version)) != self._marks[0]:
            self._marks = key, self.flights.film_events(source.timeline)
        return [self._marks[1]]

    def undo(self, redo: bool = False) -> None:
        done, nothing = ("Redid", "redo") if redo else ("Undid", "undo")
        label = self.session.undo(redo)
        self.window.notify(f"{done}: {label}" if label else f"There is nothing to {nothing}.")

    def toggle_snapping(self) -> None:
        self.strip.gestures.snapping ^= True

    def set_shape(self, aspect: Aspect) -> None:
        self.session.change(replace(self.session.film, aspect=aspect), "change the shape")

    def next_shape(self) -> None:
        shapes = [*Aspect]
        self.set_shape(shapes[(shapes.index(self.session.film.aspect) + 1) % len(shapes)])

    def tell_saved(self) -> None:
        self.session.store.sync()
        saved = f"Every change is saved at once, in {shown_path(self.path)}"
        self.window.notify(next(iter(self.session.store.troubles()), saved))

    def add_clip(self) -> None:
        def watch(path: Path) -> None:
            self.app.navigator.theatre(path, 0.0, 0)
            self.window.notify("Mark a range with I and O, and add it with + Clip.")

        self.app.navigator.choose_flight(self._flights_at_hand(), watch)

    def aim(self) -> None:
        session, index, opened = self.session, self.session.index, self.session.clip
        if opened is None:
            return
        if problem := self.flights.problem(opened):
            self.window.notify(problem)
            return
        clip = session.footage.resolved(opened)

        def keep(aimed: Clip) -> None:
            session.refresh()
            if aimed != clip and session.film.clips[index : index + 1] == (opened,):
                session.change(session.film.with_clip(index, aimed), "aim a clip")
                session.select(index)

        self.app.navigator.clip_theatre(clip, session.clip_time / TICK_RATE, keep)

    def find_recording(self) -> None:
        """Every clip of the lost recording gets the one that is chosen."""
        session, lost = self.session, self.session.clip

        def use(path: Path) -> None:
            with self.app.error_dialog("This file cannot be used"):
                found = real_path(path)
                found_id = short_id(session.footage.recording(found))
                clips = [
                    replace(it, recording=found, recording_id=found_id)
                    if lost
                    and (it.recording, it.recording_id) == (lost.recording, lost.recording_id)
                    else it
                    for it in session.film.clips
                ]
                session.change(replace(session.film, clips=tuple(clips)), "change a recording")

        self.app.navigator.choose_flight(self._flights_at_hand(), use)

    def choose_music(self) -> None:
        self.window.push(MusicDialog(self.path.parent, self.set_music))

    def set_music(self, path: Path | None) -> None:
        film = replace(self.session.film, music=path and real_path(path), music_from_s=0.0)
        with self.app.error_dialog("This cannot be the music"):
            if problem := self.session.footage.music_problem(film):
                raise ReplayError(problem)
            self.session.change(film, "change the music")
            self.inspector.turn_to(InspectorPage.FILM)

    def export(self) -> None:
        film = self.session.film
        if not film.clips:
            self.window.notify("This film has no clips yet.")
            return
        shape = "" if film.aspect is Aspect.WIDE else f"_{_SHAPE_NAMES[film.aspect].lower()}"
        out = self.path.with_name(f"{film_name(self.path)}{shape}.mp4")
        self.app.navigator.export_film(ExportRequest(self.path, out), film)

    def enter(self) -> None:
        self.app.speakers.prepare()
        self._on_drop, self.window.on_drop = self.window.on_drop, self._take_dropped
        self._lay_out()

    def leave(self) -> None:
        self.window.on_drop = self._on_drop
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
        session, stage = self.session, self._lay_out()
        self.retitle(film_name(self.path))
        moving = self.transport.playing or self.bar.scrubbing or bool(self.strip.gestures.drag)
        margin = 2 * _MARGIN * self.bar.shown
        box = stage.inflate(-margin, -margin / 2)
        # This comes first, so that the wait for 3D is announced over a whole screen.
        self.preview.render(canvas.pixels(box).size, moving)
        canvas.surface.fill(theme.NIGHT)
        canvas.box(stage, _STAGE_COLOUR)
        self.preview.draw(canvas, box)
        if not session.film.clips:
            words = "A film is clips from your flights, in any order."
            canvas.text(words, stage.center, theme.BODY.coloured(theme.MUTED), "centre")
        if self.bar.shown:
            self._draw_header(canvas, stage)
            self.inspector.panel.draw(canvas)
            self.strip.draw(canvas)
            self.bar.draw(canvas, canvas.rect.bottom - BAR_HEIGHT)
        for trouble in session.store.troubles():
            draw_hint(canvas, trouble, (stage.centerx, stage.bottom - 40), theme.BAD)

    def _draw_header(self, canvas: Canvas, stage: FRect) -> None:
        store, count, y = self.session.store, len(self.session.film.clips), _HEADER / 2
        width = canvas.text(
            film_name(self.path), (_MARGIN, y), theme.HEADING.sized(30), max_width=stage.width / 2
        )
        seconds = self.session.source.timeline.end / TICK_RATE
        length = f"{count} clip{'s' * (count != 1)} · {seconds:.1f} s"
        canvas.text(length, (_MARGIN + width + 20, y + 3), theme.SMALL)
        if store.error or count:
            words, colour = ("Not saved", theme.BAD) if store.error else ("Saved", theme.DIM)
            canvas.text(words, (stage.right, y + 3), theme.SMALL.coloured(colour), "right")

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
                self.add_clip()
            elif strip.music_rect.collidepoint(event.point):
                self.inspector.turn_to(InspectorPage.FILM)
                if not self.session.source.music:
                    self.choose_music()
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

    def _flights_at_hand(self) -> list[Path]:
        """The film's own recordings and those beside it, which the library may not have."""
        own = {clip.recording for clip in self.session.film.clips}
        return [it for it in own.union(self.path.parent.glob(f"*{SUFFIX}")) if it.is_file()]

    def _take_dropped(self, path: Path) -> None:
        """Any file that is neither a recording nor a film is tried as music."""
        other = is_film(path) or path.suffix.lower() == SUFFIX
        if self.window.screens[-1] is self and not other:
            self.set_music(path)
        elif isinstance(self.window.screens[-1], MusicDialog) and not other:
            self.window.pop()
            self.set_music(path)
        elif self._on_drop:
            self._on_drop(path)


def open_film_editor(app: App, path: Path) -> None:
    """Goes back to the film's editor if that is the screen beneath."""
    screens, path = app.window.screens, path.absolute()
    editors = [it for it in screens[-2:] if isinstance(it, FilmEditor) and it.path == path]
    if not editors:
        app.window.push(FilmEditor(app, path))
    elif editors[-1] is not screens[-1]:
        app.window.pop()
