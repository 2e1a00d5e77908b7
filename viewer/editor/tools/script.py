"""The script: its text with the faults as they are typed, and its areas on the map."""

from dataclasses import replace

from flight.editing.areas import Area, areas_in, with_area, with_new_area
from flight.editing.pieces import along
from flight.editing.preview import Flaw
from sim.limits import HIGHEST_PLACE_M, LOWEST_GROUND_M, MAX_SCRIPT_CHARS
from viewer.editor import marks
from viewer.editor.state import EditorState, Pointer
from viewer.editor.textarea import TextArea
from viewer.editor.tools.base import Rows, Tool
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.widgets import Widget

_EXAMPLE = """when player in zone1:
    say Overlord "Targets ahead."

when convoy destroyed:
    win "The road is closed."
"""
_PHRASES = {
    "Rules": ("when …:", "whenever …:", "every 30 seconds:"),
    "Conditions": ("GROUP destroyed", "GROUP in AREA", "player landed", "time >= 90"),
    "Reactions": ('say NAME "…"', "spawn GROUP", "objective NAME done", "win", "lose"),
}
_EDGES = ("left", "right", "bottom", "top")
_FAULT_HEIGHT, _FAULTS_SHOWN = 32, 3


class _Faults(Widget):
    """A click on one goes to its line."""

    height = _FAULT_HEIGHT * _FAULTS_SHOWN + 4.0

    def __init__(self, tool: "ScriptTool") -> None:
        super().__init__()
        self._tool = tool

    def press(self, point: Point) -> None:
        for flaw in self._tool.flaws()[int((point[1] - self.rect.top) / _FAULT_HEIGHT) :][:1]:
            self._tool.go_to(flaw.line)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        flaws = self._tool.flaws()
        lines = [f"Line {flaw.line}: {flaw.message}" for flaw in flaws] or ["No faults"]
        style = theme.SMALL.coloured(theme.BAD if flaws else theme.GOOD)
        for index, line in enumerate(lines[:_FAULTS_SHOWN]):
            at = self.rect.left + 4, self.rect.top + _FAULT_HEIGHT * (index + 0.6)
            canvas.text(canvas.shortened(line, style, self.rect.width - 8), at, style)


class _Phrases(Widget):
    """Enough of the language to start with, and the names that this mission has."""

    height = 28.0 * (len(_PHRASES) + 1)

    def __init__(self, desk: EditorState) -> None:
        super().__init__()
        self._desk, self.enabled = desk, False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        style = theme.SMALL.sized(19)
        lines = {**_PHRASES, "Groups": tuple(self._desk.stage.groups)}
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

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self.text = TextArea(
            self._script,
            lambda script: self._set_script(script, "edit the script"),
            limit=MAX_SCRIPT_CHARS,
            placeholder=_EXAMPLE,
            faulty_lines=lambda: {flaw.line for flaw in self.flaws()},
        )
        self._start = Pointer(0.0, 0.0)
        self._held: Area | None = None
        self._held_edges: list[str] = []

    @property
    def _script(self) -> str:
        return str(self.desk.draft.get("script", default=""))

    def flaws(self) -> list[Flaw]:
        return [flaw for flaw in self.desk.stage.flaws() if flaw.line]

    def go_to(self, line: int) -> None:
        self.text.set_text(self._script)
        self.text.go_to_line(line)

    def rows(self) -> Rows:
        self.text.set_text(self._script)
        return [self.text, _Faults(self), _Phrases(self.desk)]

    def press(self, pointer: Pointer) -> None:
        self._start, self._held, self._held_edges = pointer, None, []
        grip_m = self.desk.grip_m
        for area in sorted(areas_in(self._script), key=lambda area: area.right - area.left):
            gaps_m = _gaps_m(area, pointer)
            if min(gaps_m.values()) > -grip_m:
                near = [
                    edge for edge in sorted(gaps_m, key=gaps_m.__getitem__) if gaps_m[edge] < grip_m
                ]
                self._held, self._held_edges = area, near[:1] or list(gaps_m)
                self.go_to(area.line + 1)
                return

    def drag(self, pointer: Pointer) -> None:
        label, start, draft = "drag an area", self._start, self.desk.draft
        script = self.desk.revisions.before(label).get("script", default="")
        if self._held:
            by_m = dict(
                zip(_EDGES, [pointer.x - start.x] * 2 + [pointer.y - start.y] * 2, strict=True)
            )
            moves = {edge: getattr(self._held, edge) + by_m[edge] for edge in self._held_edges}
            area = replace(self._held, **moves)
        elif abs(pointer.x - start.x) > self.desk.grip_m:
            script, area = with_new_area(script, start.x, pointer.x)
            area = replace(area, bottom=start.y, top=pointer.y) if pointer.shift else area
        else:
            return
        left, right = sorted(along(draft, x) for x in (area.left, area.right))
        self._set_script(with_area(script, _upright(replace(area, left=left, right=right))), label)
        self.text.set_text(self._script)

    def draw(self, canvas: Canvas) -> None:
        marks.draw_areas(canvas, self.desk)

    def _set_script(self, script: str, label: str) -> None:
        self.desk.change(self.desk.draft.with_setting("script", value=script or None), label)


def _gaps_m(area: Area, pointer: Pointer) -> dict[str, float]:
    """How far the pointer is inside each edge that the area has."""
    gaps_m = {"left": pointer.x - area.left, "right": area.right - pointer.x}
    if area.bottom is not None:
        gaps_m["bottom"] = pointer.y - area.bottom
    if area.top is not None:
        gaps_m["top"] = area.top - pointer.y
    return gaps_m


def _upright(area: Area) -> Area:
    if area.bottom is None or area.top is None:
        return area
    low, high = sorted(
        min(max(y, LOWEST_GROUND_M), HIGHEST_PLACE_M) for y in (area.bottom, area.top)
    )
    return replace(area, bottom=low, top=max(high, low + 2))
