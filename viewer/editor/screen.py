"""The editor at rest: a document on the stage, to change, save and try out."""

import gc
from functools import partial
from pathlib import Path
from typing import TypeVar

from flight.editing.document import Document
from flight.editing.draft import Draft, Role
from flight.editing.preview import Flaw
from flight.files.folders import SUFFIX
from flight.session.history import History
from flight.session.moment import Moment
from sim.scene import Scene
from viewer.camera.free import panned
from viewer.camera.view import Camera
from viewer.editor import marks, selection
from viewer.editor.chrome import describe
from viewer.editor.panel import Action
from viewer.editor.playtest import Playtest
from viewer.editor.saving import SaveFlow
from viewer.editor.state import EditorState
from viewer.editor.tools import TOOLS, Tool
from viewer.editor.tools.ground import GroundTool
from viewer.editor.tools.mission import MissionTool
from viewer.editor.tools.script import ScriptTool
from viewer.editor.tools.select import SelectTool
from viewer.editor.workbench import Workbench
from viewer.gfx.canvas import Canvas
from viewer.screens.app import NAME, App
from viewer.ui.widgets import Dialog
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts

AnyTool = TypeVar("AnyTool", bound=Tool)

_FIRST_ZOOM = 1.8
_PAN_PIXELS = 60
_LOWEST_START_M = 90.0
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class Editor(Workbench):
    def __init__(self, app: App, document: Document) -> None:
        desk = EditorState(app, document.revisions, Camera(0.0, 0.0))
        tools = [tool(desk) for tool in TOOLS]
        super().__init__(desk, tools, tools[0])
        self.document = document
        self.filing = SaveFlow(desk, document)
        self.last_flight: Path | None = None
        self._history = History()
        self._drawn: tuple[Scene, Camera, tuple[int, int]] | None = None
        self._title = ""
        self._look_at_start()
        if len(document.draft.pieces) == 1:  # Nothing to select yet, and nowhere to put it.
            self.take_up(self._tool(GroundTool))
        actions = [
            *self.undo_actions(),
            Action("Save", self.filing.save, key="Ctrl+S"),
            Action("Save as", self.filing.save_as),
            Action("Watch", self._watch, key="F7", usable=lambda: self.last_flight is not None),
            Action("Fly here", partial(self.fly, True), key="F5", main=True),
            Action("Close", self._close, key="Esc"),
        ]
        self.bar.fill([actions])

    def moment(self) -> Moment:
        return Moment(0.0, self.desk.stage.scene(), self._history)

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
            Shortcut("Ctrl+S Ctrl+Shift+S", "", self.filing.save, self.filing.save_as),
            Shortcut("F7 Esc Ctrl+Q", "", self._watch, self._back, self._close),
        ]
        return super().shortcuts() | {"Mission": lines}

    def enter(self) -> None:
        self._on_drop = self.window.on_drop
        self.window.on_drop = self._take_dropped
        super().enter()
        self.filing.offer_rescue()
        gc.freeze()  # Or a large mission makes each full collection a visible hitch.

    def leave(self) -> None:
        gc.unfreeze()
        self.window.on_drop = self._on_drop
        self.window.set_title(NAME)
        self.filing.leave()

    def blocks_close(self) -> bool:
        """A trial flight is ended first, so that the question covers its tweaks too."""
        while self.window.screens[-1] is not self:
            self.window.pop()
        self.filing.close(self.window.quit)
        return True

    def cover(self) -> None:
        super().cover()
        self._title = ""
        self.filing.rescue(self.desk.draft)

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        self.filing.update(elapsed_s, self.gesturing)
        title = f"{NAME} – editing {self.document.path.name}{' (unsaved)' * self.document.unsaved}"
        if title != self._title:
            self._title = title
            self.window.set_title(title)

    def draw_world(self, canvas: Canvas) -> None:
        """Nothing moves by itself here, so the last picture serves until something changes."""
        wanted = self.desk.stage.scene(), self.desk.view.camera, canvas.surface.size
        if wanted != self._drawn:
            self._drawn = wanted
            sketch = Moment(0.0, self.desk.stage.sketch(1 / self.desk.view.scale), self._history)
            self.desk.app.renderer.draw(canvas.surface, sketch, wanted[1], shake=0.0)

    def draw_over_map(self, canvas: Canvas) -> None:
        marks.draw_pins(canvas, self.desk)
        marks.draw_names(canvas, self.desk)

    def fly(self, from_here: bool) -> None:
        """From the middle of the view, or from the mission's own start."""
        desk, start = self.desk, None
        if flaws := desk.stage.flaws():
            buttons = ("Show me", partial(self._show, flaws[0])), ("Back", None)
            self.window.push(Dialog("The mission has a fault", describe(desk, flaws[0]), buttons))
            return
        if from_here:
            x, y = desk.view.camera.x, desk.view.camera.y
            terrain = desk.stage.scene().terrain
            highest_y = max(terrain.surface(x + by_m) for by_m in range(-500, 501, 20))
            start = x, max(y, highest_y + _LOWEST_START_M)
        with desk.app.error_dialog("The flight cannot start"):
            self.window.push(Playtest(self, self.filing, start, self._return_from))

    def _return_from(self, recording: Path, tweaked: Draft | None) -> None:
        self.last_flight = recording
        if tweaked:
            self.desk.change(tweaked, "keep the tweaks made in flight")
            self.desk.revisions.settle()

    def _watch(self) -> None:
        if self.last_flight:
            self.desk.app.navigator.theatre(self.last_flight, 0.0, 0)

    def _take_dropped(self, path: Path) -> None:
        """A recording is watched, as anywhere else. Any other file is taken for a height image."""
        if self.window.screens[-1] is self and path.suffix.lower() != SUFFIX:
            self._tool(GroundTool).choose_picture(path)
        elif self._on_drop:
            self._on_drop(path)

    def _back(self) -> None:
        if self.desk.selection:
            self.desk.select(frozenset())
        else:
            self._close()

    def _close(self) -> None:
        self.filing.close(self.window.pop)

    def _show(self, flaw: Flaw) -> None:
        """Takes up the tool that mends it."""
        if flaw.piece is not None:
            self.take_up(self._tool(SelectTool))
            self.desk.select(frozenset({flaw.piece}))
            self._look_at_piece(flaw.piece)
        elif flaw.objective is not None:
            self.take_up(mission := self._tool(MissionTool))
            mission.choose(flaw.objective)
        else:
            self.take_up(script := self._tool(ScriptTool))
            script.go_to(flaw.line)

    def _tool(self, kind: type[AnyTool]) -> AnyTool:
        return next(tool for tool in self.tools if isinstance(tool, kind))

    def _arrow(self, right: int, up: int, steps: int) -> None:
        """Nudges the selection or, with none, pans."""
        desk = self.desk
        if desk.selection:
            selection.nudge(desk, right * steps, up * steps)
        else:
            by = _PAN_PIXELS * steps
            self.look_from(panned(desk.view, -right * by, up * by, desk.draft.length_m))

    def _look_at_start(self) -> None:
        self._look_at_piece(self.desk.draft.keys(Role.SEAT)[0], ahead_m=250.0)

    def _look_at_piece(self, key: int, ahead_m: float = 0.0) -> None:
        """With the ground in the picture too, if both fit."""
        stage, x = self.desk.stage, self.desk.draft.pieces[key].fields.get("x", 0.0)
        places = ((it.x, it.y) for it in stage.scene().things if stage.key_of(it.id) == key)
        x, y = next(places, (x, 0.0))
        eye_y = max(stage.scene().terrain.surface(x) + 130.0, y - 220.0)
        self.look_from(Camera(x + ahead_m, eye_y, _FIRST_ZOOM))
