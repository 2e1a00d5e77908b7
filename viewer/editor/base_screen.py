"""The screen that the editor and its playtest share: layout, keys and mouse."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

import pygame
from pygame import Event, Surface

from flight.session.moment import Moment
from viewer.camera.free import panned, zoomed
from viewer.camera.view import Camera, View
from viewer.editor import overlay
from viewer.editor.layout import EditorLayout, ToolPicker, draw_frame, draw_status
from viewer.editor.overview import MapOverview
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools import Tool
from viewer.editor.tools.base import BrushTool
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.devices import is_click, wheel_turns
from viewer.ui.keyboard import CTRL, chord_of, localise_keys
from viewer.ui.widgets import Panel, ToolButton
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts, press
from viewer.ui.window import Screen

_ZOOM_STEP = 1.25
_WHILE_TYPING = ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+S", "Ctrl+Shift+S", "Ctrl+Q")


class Gesture(Enum):
    NONE = auto()
    TOOL = auto()
    PAN = auto()


class BaseEditor(Screen):
    """A subclass gives the moment to show, the buttons along the top, and more shortcuts."""

    def __init__(self, state: EditorState, tools: Sequence[Tool], tool: Tool) -> None:
        self.state, self.tools, self.tool = state, tools, tool
        state.shortcuts = self.shortcuts
        self.panel, self.bar = Panel(), Panel()
        self._picker = Panel(ToolPicker(tools, lambda: self.tool, self.select_tool))
        self._overview = Panel(MapOverview(state, self._look_at))
        self._panels = self.bar, self._picker, self._overview, self.panel
        self._gesture = Gesture.NONE
        self._pixel = 0.0, 0.0  # The mouse, from the map's corner.
        self._world = Surface((1, 1), 0, 32)

    def moment(self) -> Moment:
        raise NotImplementedError

    def caption(self) -> tuple[str, str]:
        """A title, and a note to follow it."""
        raise NotImplementedError

    def shortcuts(self) -> Shortcuts:
        state, steps = self.state, (1 / _ZOOM_STEP, _ZOOM_STEP)
        clipboard = state.copy, state.cut, self._paste
        zooms = [partial(self._zoom, by) for by in steps]
        lines = [
            Shortcut("Right drag", "Pan"),
            Shortcut("- =", "Zoom", *zooms, shown="Wheel", repeats=True),
            Shortcut("Shift+click", "Add to the selection"),
            Shortcut("Ctrl+drag", "Box the trees as well"),
            Shortcut("Ctrl+C Ctrl+X Ctrl+V", "Copy, cut, paste", *clipboard, shown="Ctrl+C X V"),
            Shortcut("Ctrl+D", "Duplicate", state.duplicate),
            Shortcut("Delete|Backspace", "Delete", state.delete, shown="Del"),
            Shortcut("Ctrl+A", "", state.select_all),
            Shortcut("Ctrl+Z Ctrl+Y|Ctrl+Shift+Z", "", self.undo, self.redo, repeats=True),
            Shortcut("[ ]", "", *(partial(self._resize_brush, by) for by in steps)),
            *(
                Shortcut(str(n), "", partial(self.select_tool, it))
                for n, it in enumerate(self.tools, 1)
            ),
        ]
        return {"Map": lines}

    def typing(self) -> bool:
        return self.panel.typing()

    def handle_other(self, event: Event) -> None:
        """Handles each event that the editor does not use."""

    def draw_world(self, canvas: Canvas) -> None:
        self.state.app.draw_world(canvas, self.moment(), self.state.view.camera)

    def draw_over_map(self, canvas: Canvas) -> None:
        """Draws over the world and under the tool's overlay."""

    def set_camera(self, camera: Camera) -> None:
        """Called when the user moves the camera."""
        self.state.set_camera(camera)

    @property
    def layout(self) -> EditorLayout:
        return EditorLayout(self.window.canvas.rect, self.tool.panel_width)

    @property
    def gesturing(self) -> bool:
        return self._gesture is not Gesture.NONE or bool(self.panel.pressed)

    def undo_buttons(self) -> list[ToolButton]:
        stack = self.state.undo_stack
        return [
            ToolButton("Undo", self.undo, "Ctrl+Z", lambda: stack.can_undo),
            ToolButton("Redo", self.redo, "Ctrl+Y", lambda: stack.can_redo),
        ]

    def select_tool(self, tool: Tool) -> None:
        self.tool, self.panel.focus, self.state.panel_is_stale = tool, None, True

    def undo(self) -> None:
        self._after_undo(self.state.undo_stack.undo(), "Undid")

    def redo(self) -> None:
        self._after_undo(self.state.undo_stack.redo(), "Redid")

    def enter(self) -> None:
        self.uncover()

    def uncover(self) -> None:
        self.state.panel_is_stale = True
        self._lay_out()

    def cover(self) -> None:
        self._end_gesture()

    def interrupt(self) -> None:
        self._end_gesture()

    def animating(self) -> bool:
        return self._gesture is Gesture.TOOL

    def handle(self, event: Event) -> None:
        with self.state.error_notice():
            if hasattr(event, "point"):
                self._handle_mouse(event)
            elif not self._handle_key(event):
                self.handle_other(event)
        self._lay_out()

    def update(self, elapsed_s: float) -> None:
        if self._gesture is Gesture.TOOL:
            with self.state.error_notice():
                self.tool.hold(self._pointer(), elapsed_s)

    def draw(self, canvas: Canvas) -> None:
        self._lay_out()
        state, layout = self.state, self.layout
        area = canvas.pixels(layout.map).clip(canvas.surface.get_rect())
        if self._world.size != area.size:
            self._world = Surface(area.size, 0, 32)
        self.draw_world(Canvas(self._world, canvas.unit, canvas.cache))
        canvas.surface.blit(self._world, area)
        over = Canvas(canvas.surface.subsurface(area), canvas.unit, canvas.cache)
        if state.pointer:
            state.pointer = self._pointer()
        overlay.draw_map_ends(over, state)
        self.draw_over_map(over)
        overlay.draw_selection(over, state)
        self.tool.draw(over)
        draw_frame(canvas, layout, *self.caption())
        canvas.text(self.tool.title, layout.heading, theme.HEADING.sized(30))
        draw_status(canvas, layout, state, localise_keys(self.tool.hint))
        for panel in self._panels:
            panel.draw(canvas)

    def _lay_out(self) -> None:
        state, layout = self.state, self.layout
        state.view = View(state.view.camera, *self.window.canvas.pixels(layout.map).size)
        if state.panel_is_stale and not self.panel.pressed:
            state.panel_is_stale = False
            self.panel.fill(self.tool.rows())
        self.panel.layout(layout.widgets)
        self.bar.layout(layout.buttons(len(self.bar.widgets)))
        self._picker.layout(layout.picker)
        self._overview.layout(layout.overview)

    def _handle_key(self, event: Event) -> bool:
        chord = chord_of(event)
        if self.gesturing:
            return False
        for_panel = chord not in _WHILE_TYPING and (self.panel.focus or not self.state.in_flight)
        if for_panel and self.panel.offer_key(event):
            if not self.panel.typing() or chord in ("Space", "Enter"):
                self.state.undo_stack.settle()
            return True
        return bool(chord) and press(self.shortcuts(), event, before=self.state.undo_stack.settle)

    def _handle_mouse(self, event: Event) -> None:
        state, layout, last = self.state, self.layout, self._pixel
        corner = self.window.canvas.pixels(layout.map).topleft
        self._pixel = event.pos[0] - corner[0], event.pos[1] - corner[1]
        on_map = layout.uncovered_map.collidepoint(event.point) and not self.panel.pressed
        state.pointer = self._pointer() if on_map or self._gesture is Gesture.TOOL else None
        if self._gesture is not Gesture.NONE:
            self._continue_gesture(event, self._pixel[0] - last[0], self._pixel[1] - last[1])
            return
        if is_click(event):
            state.undo_stack.settle()
        taken = [each.offer_mouse(event) for each in self._panels]
        if any(taken) or not on_map:
            return
        if is_click(event):
            self._gesture = Gesture.TOOL
            self.tool.press(self._pointer())
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._gesture = Gesture.PAN
        elif event.type == pygame.MOUSEWHEEL:
            self._zoom(_ZOOM_STEP ** wheel_turns(event))

    def _continue_gesture(self, event: Event, right_px: float, down_px: float) -> None:
        if event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._end_gesture()
        elif event.type == pygame.MOUSEMOTION and self._gesture is Gesture.PAN:
            self.set_camera(panned(self.state.view, right_px, down_px, self.state.draft.length_m))
        elif event.type == pygame.MOUSEMOTION:
            self.tool.drag(self._pointer())

    def _end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, Gesture.NONE
        if gesture is Gesture.TOOL:
            self.tool.release(self._pointer())
        for panel in self._panels:
            panel.release_mouse()
        self.state.undo_stack.settle()

    def _pointer(self) -> Pointer:
        mods = pygame.key.get_mods()
        shift, ctrl = mods & pygame.KMOD_SHIFT, mods & CTRL
        return Pointer(*self.state.view.to_world(*self._pixel), bool(shift), bool(ctrl))

    def _after_undo(self, label: str | None, verb: str) -> None:
        if label:
            self.state.refresh()
            self.state.panel_is_stale = True
            self.state.notify(f"{verb}: {label}")

    def _paste(self) -> None:
        self.state.paste((self.state.pointer or self.state.view.camera).x)

    def _zoom(self, factor: float) -> None:
        view = self.state.view
        pivot = self._pixel if self.state.pointer else (view.width / 2, view.height / 2)
        self.set_camera(zoomed(view, factor, pivot, self.state.draft.length_m))

    def _look_at(self, x: float) -> None:
        """Moves the camera to x, with the ground a little below the middle of the picture."""
        _, bottom, _, top = self.state.view.bounds
        y = self.state.source.scene().terrain.surface(x) + 0.18 * (top - bottom)
        self.set_camera(Camera(x, y, self.state.view.camera.zoom))

    def _resize_brush(self, factor: float) -> None:
        if isinstance(self.tool, BrushTool):
            self.tool.resize(self.tool.radius_m * factor)
            self.state.panel_is_stale = True
