"""The scrubbing window with the whole world of a flight in it."""

from collections.abc import Sequence
from math import inf
from pathlib import Path

from pygame import Event, FRect, Surface

from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.scene import ThingView
from sim.units import NOBODY, TICK_RATE
from viewer.camera.perspective import ViewKind
from viewer.camera.rig import CameraMode, CameraRig
from viewer.camera.view import FOLLOW_ZOOM, Camera, View
from viewer.film.film import OVERLAYS, Clip
from viewer.film.footage import short_id
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.textures import DEFAULT_BUDGET_BYTES
from viewer.hud.overlays import minimap
from viewer.hud.overlays.ghost import Ghost
from viewer.hud.overlays.labels import draw_brackets
from viewer.hud.overlays.layout import Overlay, Overlays
from viewer.hud.places import thing_at
from viewer.picture.detail import LOW
from viewer.screens.app import App
from viewer.screens.event_log import EventLog, LogEntry
from viewer.screens.theatre import event_list
from viewer.screens.theatre.camera_input import CameraInput
from viewer.screens.theatre.cut_scrubber import CutScrubber
from viewer.ui.timeline import ruler

_LEAD_IN_TICKS = 2 * TICK_RATE

# The history and the textures share this budget, so a long flight gets fewer textures.
_MEMORY_BYTES, _MIN_TEXTURE_BYTES = 220 << 20, 64 << 20


class FlightScrubber(CutScrubber):
    def __init__(
        self, app: App, playback: Playback, at_s: float = 0.0, ghosts: Sequence[Ghost] = ()
    ) -> None:
        super().__init__(app, playback.playhead, TICK_RATE, at_s)
        self.playback, self.ghosts = playback, ghosts
        self.rig = CameraRig(playback, self.cut_store.value)
        self.overlays = Overlays()
        self.event_log = EventLog(playback.history, playback.setup.catalogue)
        self.events = event_list.EventList(self.event_log, self._visit_entry)
        self._camera_input = CameraInput(self.rig, self._pick, self._press_minimap, self.rig.fly)
        self._moment = playback.moment(0)

    def moment(self) -> Moment:
        if self._moment.time != self.time:
            self._moment = self.playback.moment(self.time)
        return self._moment

    def clip(self, path: Path, ticks: tuple[int, int] | None = None) -> Clip:
        """These ticks, or else the marked range or the whole, as the window shows it."""
        rig, shown = self.rig, self.overlays.shown
        first, last = ticks or self.marked or (0, self.transport.length)
        keys = rig.cut.keys_for(first, last) if rig.mode is CameraMode.CUT else ()
        if rig.by_hand:
            keys = (rig.key(self.moment(), first, 1.0),)
        return Clip(
            path,
            first,
            last,
            camera="cut" if keys else rig.mode.camera,
            view=None if rig.kind is ViewKind.FLAT else rig.kind,
            follow=None if keys else rig.followed,
            seat=rig.seat or None,
            keys=keys,
            hud=Overlay.HUD in shown,
            overlays=tuple(name for name in OVERLAYS if Overlay[name.upper()] in shown),
            ghost=next((ghost.playback.recording.path for ghost in self.ghosts), None),
            recording_id=short_id(self.playhead.recording),
        )

    def draw_picture(self, canvas: Canvas, time: float) -> None:
        if self.events.shown:
            panel = canvas.rect.move_to(left=canvas.rect.right - event_list.WIDTH)
            self.events.draw(
                canvas, panel.clip(canvas.rect), time, self.cut_editor.bookmark_marks()
            )
        canvas = self._world_canvas(canvas)
        moment, rig, overlays = self.moment(), self.rig, self.overlays
        camera = rig.aim(moment, *canvas.surface.size)
        ghosts = () if isinstance(camera, Camera) else self.ghosts
        figures = [figure for ghost in ghosts for figure in ghost.figures(moment.time)]
        view = self.app.draw_world(canvas, moment, camera, figures)
        overlays.draw_on_world(canvas, view, moment, rig.seat)
        if isinstance(view, View):
            for ghost in self.ghosts:
                ghost.draw(canvas, view, moment.time)
        if Overlay.HUD in overlays.shown:
            app, bottom = self.app, round(overlays.panels_height * canvas.unit)
            app.hud.draw(
                canvas.surface, view, moment, rig.seat, bottom=bottom, flashes=app.settings.flashes
            )

        selected = self._selected(moment)
        if selected and Overlay.TELEMETRY in overlays.shown:
            draw_brackets(canvas, view, moment, selected, theme.ACCENT)
        if hovered := self._hovered(canvas):
            draw_brackets(canvas, view, moment, hovered, theme.WHITE)
        overlays.draw_panels(canvas, moment, rig.seat, selected)
        overlays.draw_minimap(
            canvas, view, moment, rig.seat, needed=rig.mode is CameraMode.OVERVIEW
        )

    def draw_preview(self, surface: Surface, tick: int) -> None:
        moment = self.playback.moment(tick)
        camera = self.rig.preview(moment, surface.width / surface.height)
        self.app.renderer.draw(surface, moment, camera, detail=LOW, shake=0.0, flashes=0.0)

    def handle_picture(self, event: Event) -> None:
        if not self.events.handle(event):
            self._camera_input.handle(event)

    def pace(self) -> float:
        """The director's slow motion is off when the user has chosen another speed."""
        if self.rig.mode is CameraMode.DIRECTOR and self.transport.velocity != 1:
            return 1.0
        return self.rig.pace(self.time)

    def marks(self) -> ruler.Layers:
        own = self.cut_editor.bookmark_marks(), self.cut_editor.key_marks()
        return [self.event_log.minor, self.event_log.major, *super().marks(), *own]

    def visit_neighbour(self, direction: int) -> None:
        if self.events.shown:
            self.events.step(direction)
        else:
            super().visit_neighbour(direction)

    def status(self) -> str:
        view = " in 3D" if self.rig.kind is ViewKind.SOLID else ""
        return f"{super().status()} – {self.rig.mode.value}{view}"

    def animating(self) -> bool:
        catching_up = any(ghost.lags(self.time) for ghost in self.ghosts)
        return super().animating() or self.rig.moving or self._camera_input.moving or catching_up

    def update(self, elapsed_s: float) -> None:
        rig, transport = self.rig, self.transport
        self._camera_input.update(elapsed_s)
        rig.update(elapsed_s)
        rig.set_cut(self.cut_store.value)
        super().update(elapsed_s)
        rig.set_lookahead(transport.length - self.time if transport.growing else inf)
        rig.director.prepare()
        self.event_log.update()
        spare_bytes = _MEMORY_BYTES - self.playback.history.nbytes
        self._budget_textures(min(max(spare_bytes, _MIN_TEXTURE_BYTES), DEFAULT_BUDGET_BYTES))
        speed = transport.velocity * self.pace() if self.running else 0.0
        self.app.sound(self.moment(), rig.camera, speed=speed, seat=rig.seat)

    def interrupt(self) -> None:
        self._camera_input.let_go()

    def cover(self) -> None:
        super().cover()
        self._camera_input.let_go()
        self.app.speakers.fade_out()

    def leave(self) -> None:
        super().leave()
        self._budget_textures(DEFAULT_BUDGET_BYTES)
        self.app.speakers.fade_out()

    def _budget_textures(self, budget_bytes: int) -> None:
        self.app.renderer.textures.budget_bytes = budget_bytes

    def _world_canvas(self, picture: Canvas) -> Canvas:
        """The part of the picture's canvas that the event list leaves to the world."""
        box = FRect(picture.rect)
        box.width -= event_list.WIDTH * self.events.shown
        return Canvas(picture.surface.subsurface(picture.pixels(box)), picture.unit, picture.cache)

    def _selected(self, moment: Moment) -> ThingView | None:
        thing = self.rig.thing
        return moment.scene.jet(self.rig.seat) if thing is None else moment.scene.find(thing)

    def _hovered(self, canvas: Canvas) -> ThingView | None:
        pointer = self.bar.pointer
        if pointer is None or self.transport.playing or not canvas.rect.collidepoint(pointer):
            return None
        return thing_at(canvas, self.rig.view, self.moment(), pointer)

    def _pick(self, point: Point) -> None:
        canvas = self._world_canvas(self.picture_canvas(self.window.canvas))
        if canvas.rect.collidepoint(point) and (
            thing := thing_at(canvas, self.rig.view, self.moment(), point)
        ):
            if thing.airplane and thing.airplane.seat >= 0:
                self.rig.set_seat(thing.airplane.seat)
            self.rig.pick(thing.id)

    def _press_minimap(self, point: Point, dragged: bool) -> bool:
        box, rig = self.overlays.minimap, self.rig
        if not box or not (dragged or box.collidepoint(point)):
            return False
        self.overlays.shown.add(Overlay.MINIMAP)
        x, y = minimap.place_at(box, self.playback.setup.terrain, point)
        zoom = FOLLOW_ZOOM / 3 if rig.mode is CameraMode.OVERVIEW else rig.view.camera.zoom
        rig.place(Camera(x, y, zoom))
        return True

    def _visit_entry(self, entry: LogEntry) -> None:
        self._visit(entry.mark.tick, entry.thing)

    def _visit(self, tick: int, thing: int) -> None:
        """While playing, seeks to just before the event so that the user sees it happen."""
        self.transport.seek(tick - _LEAD_IN_TICKS * (self.transport.velocity > 0))
        if thing != NOBODY:
            self.rig.follow(thing)
