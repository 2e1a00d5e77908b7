"""The script: its text with the faults as they are typed, and its areas on the map."""

from dataclasses import replace

from flight.editing.areas import TriggerArea, areas_in, with_area, with_new_area
from flight.editing.entities import clamp_x
from flight.editing.preview import DraftFault
from sim.limits import HIGHEST_PLACE_M, LOWEST_GROUND_M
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
_EDGES = ("left", "right", "bottom", "top")
_FAULT_HEIGHT, _FAULTS_SHOWN = 32, 3


class _FaultList(Widget):
    """A click on one goes to its line."""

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
    """Enough of the language to start with, and the names that this mission has."""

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
        self._held: TriggerArea | None = None
        self._held_edges: list[str] = []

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
        self._start, self._held, self._held_edges = pointer, None, []
        pick_radius_m = self.state.pick_radius_m
        for area in sorted(areas_in(self._script), key=lambda area: area.right - area.left):
            gaps_m = _gaps_m(area, pointer)
            if min(gaps_m.values()) > -pick_radius_m:
                near = [
                    edge
                    for edge in sorted(gaps_m, key=gaps_m.__getitem__)
                    if gaps_m[edge] < pick_radius_m
                ]
                self._held, self._held_edges = area, near[:1] or list(gaps_m)
                self.go_to(area.line + 1)
                return

    def drag(self, pointer: Pointer) -> None:
        label, start, draft = "drag an area", self._start, self.state.draft
        script = self.state.undo_stack.before(label).get("script", default="")
        if self._held:
            by_m = dict(
                zip(_EDGES, [pointer.x - start.x] * 2 + [pointer.y - start.y] * 2, strict=True)
            )
            moves = {edge: getattr(self._held, edge) + by_m[edge] for edge in self._held_edges}
            area = replace(self._held, **moves)
        elif abs(pointer.x - start.x) > self.state.pick_radius_m:
            script, area = with_new_area(script, start.x, pointer.x)
            area = replace(area, bottom=start.y, top=pointer.y) if pointer.shift else area
        else:
            return
        left, right = sorted(clamp_x(draft, x) for x in (area.left, area.right))
        self._set_script(with_area(script, _upright(replace(area, left=left, right=right))), label)
        self.text.set_text(self._script)

    def draw(self, canvas: Canvas) -> None:
        overlay.draw_areas(canvas, self.state)

    def _set_script(self, script: str, label: str = "edit the script") -> None:
        self.state.change(self.state.draft.with_setting("script", value=script or None), label)


def _gaps_m(area: TriggerArea, pointer: Pointer) -> dict[str, float]:
    """How far the pointer is inside each edge that the area has."""
    gaps_m = {"left": pointer.x - area.left, "right": area.right - pointer.x}
    if area.bottom is not None:
        gaps_m["bottom"] = pointer.y - area.bottom
    if area.top is not None:
        gaps_m["top"] = area.top - pointer.y
    return gaps_m


def _upright(area: TriggerArea) -> TriggerArea:
    if area.bottom is None or area.top is None:
        return area
    low, high = sorted(
        min(max(y, LOWEST_GROUND_M), HIGHEST_PLACE_M) for y in (area.bottom, area.top)
    )
    return replace(area, bottom=low, top=max(high, low + 2))
