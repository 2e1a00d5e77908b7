"""The editor's layout and its handling of keys and mouse, at rest and in flight alike."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

import pygame
from pygame import Event, Surface

from flight.session.moment import Moment
from viewer.camera.free import panned, zoomed
from viewer.camera.view import Camera, View
from viewer.editor import chrome, marks, selection
from viewer.editor.chrome import Layout, Rail
from viewer.editor.panel import Action, Panel
from viewer.editor.state import EditorState, Pointer
from viewer.editor.strip import Strip
from viewer.editor.tools import Tool
from viewer.editor.tools.base import BrushTool
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.devices import is_click
from viewer.ui.keyboard import CTRL, chord_of, localise_keys
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts, press
from viewer.ui.window import Screen

_ZOOM_STEP = 1.25
_WHILE_TYPING = ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+S", "Ctrl+Shift+S", "Ctrl+Q")


class Gesture(Enum):
    NONE = auto()
    TOOL = auto()
    PAN = auto()


class Workbench(Screen):
    """A subclass gives the moment to show, the buttons along the top, and more shortcuts."""

    def __init__(self, desk: EditorState, tools: Sequence[Tool], tool: Tool) -> None:
        self.desk, self.tools, self.tool = desk, tools, tool
        desk.shortcuts = self.shortcuts
        self.panel, self.bar, self._rail, self._strip = Panel(), Panel(), Panel(), Panel()
        self._rail.fill([Rail(tools, lambda: self.tool, self.take_up)])
        self._strip.fill([Strip(desk, self._look_at)])
        self._gesture = Gesture.NONE
        self._pixel = 0.0, 0.0  # The mouse, from the map's corner.
        self._world = Surface((1, 1), 0, 32)

    def moment(self) -> Moment:
        raise NotImplementedError

    def caption(self) -> tuple[str, str]:
        """A title, and a note to follow it."""
        raise NotImplementedError

    def shortcuts(self) -> Shortcuts:
        desk, steps = self.desk, (1 / _ZOOM_STEP, _ZOOM_STEP)
        clipboard = [partial(it, desk) for it in (selection.copy, selection.cut, selection.paste)]
        lines = [
            Shortcut("Right drag", "Pan"),
            Shortcut(
                "- =",
                "Zoom",
                *(partial(self._zoom, by) for by in steps),
                shown="Wheel",
                repeats=True,
            ),
            Shortcut("Shift+click", "Add to the selection"),
            Shortcut("Ctrl+drag", "Box the trees as well"),
            Shortcut("Ctrl+C Ctrl+X Ctrl+V", "Copy, cut, paste", *clipboard, shown="Ctrl+C X V"),
            Shortcut("Ctrl+D", "Duplicate", partial(selection.duplicate, desk)),
            Shortcut("Delete|Backspace", "Delete", partial(selection.delete, desk), shown="Del"),
            Shortcut("Ctrl+A", "", partial(selection.select_all, desk)),
            Shortcut("Ctrl+Z Ctrl+Y|Ctrl+Shift+Z", "", self.undo, self.redo, repeats=True),
            Shortcut("[ ]", "", *(partial(self._resize_brush, by) for by in steps)),
            *(
                Shortcut(str(n), "", partial(self.take_up, it))
                for n, it in enumerate(self.tools, 1)
            ),
        ]
        return {"Map": lines}

    def typing(self) -> bool:
        return self.panel.typing

    def take_other(self, event: Event) -> None:
        """Gets each event that is not the editor's."""

    def draw_world(self, canvas: Canvas) -> None:
        self.desk.app.draw_world(canvas, self.moment(), self.desk.view.camera)

    def draw_over_map(self, canvas: Canvas) -> None:
        """Under the tool's own marks."""

    def look_from(self, camera: Camera) -> None:
        """The person has moved the camera."""
        self.desk.look_from(camera)

    @property
    def layout(self) -> Layout:
        return Layout(self.window.canvas.rect, self.tool.panel_width)

    @property
    def gesturing(self) -> bool:
        return self._gesture is not Gesture.NONE or self.panel.busy

    def undo_actions(self) -> list[Action]:
        return [
            Action("Undo", self.undo, key="Ctrl+Z", usable=lambda: self.desk.revisions.can_undo),
            Action("Redo", self.redo, key="Ctrl+Y", usable=lambda: self.desk.revisions.can_redo),
        ]

    def take_up(self, tool: Tool) -> None:
        self.tool, self.panel.focus, self.desk.panel_is_stale = tool, None, True

    def undo(self) -> None:
        self._revisit(self.desk.revisions.undo(), "Undid")

    def redo(self) -> None:
        self._revisit(self.desk.revisions.redo(), "Redid")

    def enter(self) -> None:
        self.uncover()

    def uncover(self) -> None:
        self.desk.panel_is_stale = True
        self._arrange()

    def cover(self) -> None:
        self._let_go()

    def interrupt(self) -> None:
        self._let_go()

    def animating(self) -> bool:
        return self._gesture is Gesture.TOOL

    def handle(self, event: Event) -> None:
        with self.desk.refusing():
            if hasattr(event, "point"):
                self._handle_mouse(event)
            elif not self._handle_key(event):
                self.take_other(event)
        self._arrange()

    def update(self, elapsed_s: float) -> None:
        if self._gesture is Gesture.TOOL:
            with self.desk.refusing():
                self.tool.hold(self._pointer(), elapsed_s)

    def draw(self, canvas: Canvas) -> None:
        self._arrange()
        desk, layout = self.desk, self.layout
        area = canvas.pixels(layout.map).clip(canvas.surface.get_rect())
        if self._world.size != area.size:
            self._world = Surface(area.size, 0, 32)
        self.draw_world(Canvas(self._world, canvas.unit, canvas.cache))
        canvas.surface.blit(self._world, area)
        over = Canvas(canvas.surface.subsurface(area), canvas.unit, canvas.cache)
        if desk.pointer:
            desk.pointer = self._pointer()
        marks.draw_map_ends(over, desk)
        self.draw_over_map(over)
        marks.draw_selection(over, desk)
        self.tool.draw(over)
        chrome.draw_frame(canvas, layout, *self.caption())
        canvas.text(self.tool.title, layout.heading, theme.HEADING.sized(30))
        chrome.draw_status(canvas, layout, desk, localise_keys(self.tool.hint))
        for panel in (self.bar, self._rail, self._strip, self.panel):
            panel.draw(canvas)

    def _arrange(self) -> None:
        desk, layout = self.desk, self.layout
        desk.view = View(desk.view.camera, *self.window.canvas.pixels(layout.map).size)
        if desk.panel_is_stale and not self.panel.busy:
            desk.panel_is_stale = False
            self.panel.fill(self.tool.rows())
        self.panel.lay_out(layout.widgets)
        self.bar.lay_out(layout.buttons(len(self.bar.widgets)))
        self._rail.lay_out(layout.rail)
        self._strip.lay_out(layout.strip)

    def _handle_key(self, event: Event) -> bool:
        chord = chord_of(event)
        if self.gesturing:
            return False
        for_panel = chord not in _WHILE_TYPING and (self.panel.focus or not self.desk.in_flight)
        if for_panel and self.panel.take_key(event):
            if not self.panel.typing or chord in ("Space", "Enter"):
                self.desk.revisions.settle()
            return True
        return bool(chord) and press(self.shortcuts(), event, before=self.desk.revisions.settle)

    def _handle_mouse(self, event: Event) -> None:
        desk, layout, last = self.desk, self.layout, self._pixel
        corner = self.window.canvas.pixels(layout.map).topleft
        self._pixel = event.pos[0] - corner[0], event.pos[1] - corner[1]
        on_map = layout.uncovered_map.collidepoint(event.point) and not self.panel.busy
        desk.pointer = self._pointer() if on_map or self._gesture is Gesture.TOOL else None
        if self._gesture is not Gesture.NONE:
            self._go_on(event, self._pixel[0] - last[0], self._pixel[1] - last[1])
            return
        if is_click(event):
            desk.revisions.settle()
        taken = [each.take_mouse(event) for each in (self.panel, self.bar, self._rail, self._strip)]
        if any(taken) or not on_map:
            return
        if is_click(event):
            self._gesture = Gesture.TOOL
            self.tool.press(self._pointer())
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._gesture = Gesture.PAN
        elif event.type == pygame.MOUSEWHEEL:
            self._zoom(_ZOOM_STEP ** getattr(event, "precise_y", event.y))

    def _go_on(self, event: Event, right_px: float, down_px: float) -> None:
        if event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._let_go()
        elif event.type == pygame.MOUSEMOTION and self._gesture is Gesture.PAN:
            self.look_from(panned(self.desk.view, right_px, down_px, self.desk.draft.length_m))
        elif event.type == pygame.MOUSEMOTION:
            self.tool.drag(self._pointer())

    def _let_go(self) -> None:
        gesture, self._gesture = self._gesture, Gesture.NONE
        if gesture is Gesture.TOOL:
            self.tool.release(self._pointer())
        for panel in (self.panel, self.bar, self._rail, self._strip):
            panel.let_go()
        self.desk.revisions.settle()

    def _pointer(self) -> Pointer:
        mods = pygame.key.get_mods()
        shift, ctrl = mods & pygame.KMOD_SHIFT, mods & CTRL
        return Pointer(*self.desk.view.to_world(*self._pixel), bool(shift), bool(ctrl))

    def _revisit(self, label: str | None, verb: str) -> None:
        if label:
            self.desk.catch_up()
            self.desk.panel_is_stale = True
            self.desk.notify(f"{verb}: {label}")

    def _zoom(self, factor: float) -> None:
        view = self.desk.view
        pivot = self._pixel if self.desk.pointer else (view.width / 2, view.height / 2)
        self.look_from(zoomed(view, factor, pivot, self.desk.draft.length_m))

    def _look_at(self, x: float) -> None:
        """With the ground a little below the middle of the picture."""
        _, bottom, _, top = self.desk.view.bounds
        y = self.desk.showing.scene().terrain.surface(x) + 0.18 * (top - bottom)
        self.look_from(Camera(x, y, self.desk.view.camera.zoom))

    def _resize_brush(self, factor: float) -> None:
        if isinstance(self.tool, BrushTool):
            self.tool.resize(self.tool.radius_m * factor)
            self.desk.panel_is_stale = True
