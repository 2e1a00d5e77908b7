"""The script: its text with the faults as they are typed, and its areas on the map."""

from dataclasses import replace

from flight.editing import areas
from flight.editing.areas import TriggerArea, with_area, with_new_area
from flight.editing.preview import DraftFault
from viewer.editor import overlay
from viewer.editor.script_text import ScriptText
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools.base import Rows, Tool
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.widgets import Widget

_PHRASES = {
    "Rules": ("when …:", "whenever …:", "every 30 seconds:"),
    "Conditions": ("GROUP destroyed", "GROUP in AREA", "player landed", "time >= 90"),
    "Reactions": ('say NAME "…"', "spawn GROUP", "objective NAME done", "win", "lose"),
}
_FAULT_HEIGHT, _FAULTS_SHOWN = 32, 3


class _FaultList(Widget):
    """The script's faults. A click on one goes to its line."""

    height = _FAULT_HEIGHT * _FAULTS_SHOWN + 4.0

    def __init__(self, tool: "ScriptTool") -> None:
        super().__init__()
        self._tool = tool

    def press(self, point: Point) -> None:
        for fault in self._tool.faults()[int((point[1] - self.rect.top) / _FAULT_HEIGHT) :][:1]:
            self._tool.go_to(fault.line)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        faults = self._tool.faults()
        lines = [f"Line {fault.line}: {fault.message}" for fault in faults] or ["No faults"]
        style = theme.SMALL.coloured(theme.BAD if faults else theme.GOOD)
        for index, line in enumerate(lines[:_FAULTS_SHOWN]):
            at = self.rect.left + 4, self.rect.top + _FAULT_HEIGHT * (index + 0.6)
            canvas.text(canvas.shortened(line, style, self.rect.width - 8), at, style)


class _ScriptHelp(Widget):
    """A summary of the script language, and the groups that this mission has."""

    height = 28.0 * (len(_PHRASES) + 1)

    def __init__(self, state: EditorState) -> None:
        super().__init__()
        self._state, self.enabled = state, False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        style = theme.SMALL.sized(19)
        lines = {**_PHRASES, "Groups": tuple(self._state.preview.groups)}
        for index, (title, phrases) in enumerate(lines.items()):
            x, y = self.rect.left + 4, self.rect.top + 28 * (index + 0.5)
            canvas.text(title, (x, y), theme.LABEL.sized(16).coloured(theme.DIM))
            words = canvas.shortened("  ·  ".join(phrases), style, self.rect.width - 132)
            canvas.text(words, (x + 124, y), style)


class ScriptTool(Tool):
    title = "Script"
    hint = (
        "Drag on the map for a new area (Shift gives it a floor and a ceiling), or drag an old one."
    )
    icon = (((-6, -10), (-15, 0), (-6, 10)), ((6, -10), (15, 0), (6, 10)))
    panel_width = 760
    works_in_flight = False

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.text = ScriptText(self._set_script, lambda: {fault.line for fault in self.faults()})
        self.text.text = self._script
        self._start = Pointer(0.0, 0.0)
        self._held: tuple[TriggerArea, list[str]] | None = None  # With the edges that move.

    @property
    def _script(self) -> str:
        return str(self.state.draft.get("script", default=""))

    def faults(self) -> list[DraftFault]:
        return [fault for fault in self.state.preview.faults() if fault.line]

    def go_to(self, line: int) -> None:
        self.text.set_text(self._script)
        self.text.go_to_line(line)

    def rows(self) -> Rows:
        self.text.set_text(self._script)
        return [self.text, _FaultList(self), _ScriptHelp(self.state)]

    def press(self, pointer: Pointer) -> None:
        self._start = pointer
        self._held = areas.pick_area(self._script, *pointer.place, self.state.pick_radius_m)
        if self._held:
            self.go_to(self._held[0].line + 1)

    def drag(self, pointer: Pointer) -> None:
        label, start, draft = "drag an area", self._start, self.state.draft
        script = self.state.undo_stack.before(label).get("script", default="")
        if self._held:
            area = areas.with_edges_moved(*self._held, pointer.x - start.x, pointer.y - start.y)
        elif abs(pointer.x - start.x) > self.state.pick_radius_m:
            script, area = with_new_area(script, start.x, pointer.x)
            area = replace(area, bottom=start.y, top=pointer.y) if pointer.shift else area
        else:
            return
        self._set_script(with_area(script, areas.clamped(area, draft)), label)
        self.text.set_text(self._script)

    def draw(self, canvas: Canvas) -> None:
        overlay.draw_areas(canvas, self.state)

    def _set_script(self, script: str, label: str = "edit the script") -> None:
        self.state.change(self.state.draft.with_setting("script", value=script or None), label)
