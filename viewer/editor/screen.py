"""The editor's main screen, in which a document is edited, saved and test flown."""

import gc
from functools import partial
from pathlib import Path
from typing import TypeVar

from flight.editing.document import Document
from flight.editing.draft import Draft, Role
from flight.editing.preview import DraftFault
from flight.files.folders import SUFFIX
from flight.session.history import History
from flight.session.moment import Moment
from sim.scene import Scene
from viewer.camera.free import panned
from viewer.camera.view import Camera
from viewer.editor import overlay
from viewer.editor.base_screen import BaseEditor
from viewer.editor.playtest import Playtest
from viewer.editor.saving import SaveFlow
from viewer.editor.state import EditorState
from viewer.editor.tools import TOOLS, Tool
from viewer.editor.tools.ground import GroundTool
from viewer.editor.tools.mission import MissionTool
from viewer.editor.tools.script import ScriptTool
from viewer.editor.tools.select import SelectTool
from viewer.gfx.canvas import Canvas
from viewer.screens.app import NAME, App
from viewer.ui.widgets import Dialog, ToolButton
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts

AnyTool = TypeVar("AnyTool", bound=Tool)

_FIRST_ZOOM = 1.8
_PAN_PIXELS = 60
_MIN_START_HEIGHT_M = 90.0
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class Editor(BaseEditor):
    def __init__(self, app: App, document: Document) -> None:
        state = EditorState(app, document.undo_stack, Camera(0.0, 0.0))
        tools = [tool(state) for tool in TOOLS]
        super().__init__(state, tools, tools[0])
        self.document = document
        self.save_flow = SaveFlow(state, document)
        self.last_flight: Path | None = None
        self._history = History()
        self._drawn: tuple[Scene, Camera, tuple[int, int]] | None = None
        self._title = ""
        self._look_at_start()
        if len(document.draft.entities) == 1:  # A new map has only the player, and needs land.
            self.select_tool(self._tool(GroundTool))
        buttons = [
            *self.undo_buttons(),
            ToolButton("Save", self.save_flow.save, key="Ctrl+S"),
            ToolButton("Save as", self.save_flow.save_as),
            ToolButton("Watch", self._watch, key="F7", usable=lambda: self.last_flight is not None),
            ToolButton("Fly here", partial(self.fly, True), key="F5", main=True),
            ToolButton("Close", self._close, key="Esc"),
        ]
        self.bar.fill([buttons])

    def moment(self) -> Moment:
        return Moment(0.0, self.state.preview.scene(), self._history)

    def caption(self) -> tuple[str, str]:
        return self.document.path.name, "unsaved" * self.document.unsaved

    def shortcuts(self) -> Shortcuts:
        arrows = {
            shift + name: partial(self._arrow, *way, steps)
            for shift, steps in (("", 1), ("Shift+", 10))
            for name, way in _ARROWS.items()
        }
        lines = [
            Shortcut(
                " ".join(arrows), "Nudge, or pan", *arrows.values(), shown="Arrows", repeats=True
            ),
            Shortcut("Home", "Go to the player", self._look_at_start),
            Shortcut("F5", "Fly from here", partial(self.fly, True)),
            Shortcut("Shift+F5", "Fly from the start", partial(self.fly, False)),
            Shortcut("Ctrl+S Ctrl+Shift+S", "", self.save_flow.save, self.save_flow.save_as),
            Shortcut("F7 Esc Ctrl+Q", "", self._watch, self._back, self._close),
        ]
        return super().shortcuts() | {"Mission": lines}

    def enter(self) -> None:
        super().enter()
        self.save_flow.offer_autosave()
        gc.freeze()  # Otherwise each full collection is a visible hitch in a large mission.

    def leave(self) -> None:
        gc.unfreeze()
        self.window.set_title(NAME)
        self.save_flow.leave()

    def blocks_close(self) -> bool:
        """A playtest is ended first, so that the question covers its edits too."""
        while self.window.screens[-1] is not self:
            self.window.pop()
        self.save_flow.close(self.window.quit)
        return True

    def take_file(self, path: Path) -> bool:
        """A recording is watched, as anywhere else. Any other file is taken for a height image."""
        if taken := self.window.screens[-1] is self and path.suffix.lower() != SUFFIX:
            self._tool(GroundTool).choose_picture(path)
        return taken

    def cover(self) -> None:
        super().cover()
        self._title = ""
        self.save_flow.autosave(self.state.draft)

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        self.save_flow.update(elapsed_s, self.gesturing)
        title = f"{NAME} – editing {self.document.path.name}{' (unsaved)' * self.document.unsaved}"
        if title != self._title:
            self._title = title
            self.window.set_title(title)

    def draw_world(self, canvas: Canvas) -> None:
        """Nothing is animated here, so the last picture is reused until something changes."""
        wanted = self.state.preview.scene(), self.state.view.camera, canvas.surface.size
        if wanted != self._drawn:
            self._drawn = wanted
            simplified = Moment(
                0.0, self.state.preview.simplified(1 / self.state.view.scale), self._history
            )
            self.state.app.renderer.draw(canvas.surface, simplified, wanted[1], shake=0.0)

    def draw_over_map(self, canvas: Canvas) -> None:
        overlay.draw_pins(canvas, self.state)
        overlay.draw_names(canvas, self.state)

    def fly(self, from_here: bool) -> None:
        """Starts a playtest from the middle of the view, or from the mission's own start."""
        state, start = self.state, None
        if faults := state.preview.faults():
            buttons = ("Show me", partial(self._show, faults[0])), ("Back", None)
            self.window.push(
                Dialog("The mission has a fault", faults[0].describe(state.draft), buttons)
            )
            return
        if from_here:
            x, y = state.view.camera.x, state.view.camera.y
            terrain = state.preview.scene().terrain
            highest_y = max(terrain.surface(x + by_m) for by_m in range(-500, 501, 20))
            start = x, max(y, highest_y + _MIN_START_HEIGHT_M)
        with state.app.error_dialog("The flight cannot start"):
            self.window.push(Playtest(self, self.save_flow, start, self._return_from))

    def _return_from(self, recording: Path, edited: Draft | None) -> None:
        self.last_flight = recording
        if edited:
            self.state.change(edited, "keep the tweaks made in flight")
            self.state.undo_stack.settle()

    def _watch(self) -> None:
        if self.last_flight:
            self.state.app.navigator.theatre(self.last_flight, 0.0, 0)

    def _back(self) -> None:
        if self.state.selection:
            self.state.select(frozenset())
        else:
            self._close()

    def _close(self) -> None:
        self.save_flow.close(self.window.pop)

    def _show(self, fault: DraftFault) -> None:
        """Selects the tool that can fix the fault."""
        if fault.entity is not None:
            self.select_tool(self._tool(SelectTool))
            self.state.select(frozenset({fault.entity}))
            self._look_at_entity(fault.entity)
        elif fault.objective is not None:
            self.select_tool(mission := self._tool(MissionTool))
            mission.choose(fault.objective)
        else:
            self.select_tool(script := self._tool(ScriptTool))
            script.go_to(fault.line)

    def _tool(self, kind: type[AnyTool]) -> AnyTool:
        return next(tool for tool in self.tools if isinstance(tool, kind))

    def _arrow(self, right: int, up: int, steps: int) -> None:
        """Nudges the selection or, with none, pans."""
        state = self.state
        if state.selection:
            state.nudge(right * steps, up * steps)
        else:
            by = _PAN_PIXELS * steps
            self.set_camera(panned(state.view, -right * by, up * by, state.draft.length_m))

    def _look_at_start(self) -> None:
        self._look_at_entity(self.state.draft.keys(Role.SEAT)[0], ahead_m=250.0)

    def _look_at_entity(self, key: int, ahead_m: float = 0.0) -> None:
        """Moves the camera to an entity, with the ground in view too if both fit."""
        preview, x = self.state.preview, self.state.draft.entities[key].fields.get("x", 0.0)
        places = ((it.x, it.y) for it in preview.scene().things if preview.key_of(it.id) == key)
        x, y = next(places, (x, 0.0))
        eye_y = max(preview.scene().terrain.surface(x) + 130.0, y - 220.0)
        self.set_camera(Camera(x + ahead_m, eye_y, _FIRST_ZOOM))
