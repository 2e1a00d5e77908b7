"""Shaping the ground: by brush, from a seed or from a picture."""

from pathlib import Path

from flight.editing import ground
from flight.editing.ground import Brush
from flight.missions.mission import fresh_seed
from flight.terrain.landscape import Heights
from flight.terrain.relief import Relief
from viewer.editor.relief.screen import ReliefScreen
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools.base import BrushTool, Rows
from viewer.gfx.canvas import Canvas
from viewer.ui.widgets import Heading, RadioGroup, Slider, TextField, ToolButton

_OPPOSITES = {Brush.RAISE: Brush.LOWER, Brush.LOWER: Brush.RAISE}


class GroundTool(BrushTool):
    title = "Ground"
    hint = "Hold the button to shape the ground. Shift reverses; [ and ] size the brush."
    icon = (((-15, 11), (-5, -10), (2, 3), (7, -3), (15, 11), (-15, 11)),)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.brush = Brush.RAISE
        self._level_m = 0.0
        self._pictures: ReliefScreen | None = None

    def rows(self) -> Rows:
        draft = self.state.draft

        def generate(_: str = "") -> None:
            self._generate(int(seed.text or 0))

        digit = "0123456789".__contains__
        seed = TextField("Seed", str(draft.seed), on_submit=generate, limit=18, allow=digit)
        length = Slider(
            "Length",
            draft.length_m,
            self._set_length,
            low=min(2000, draft.length_m),
            high=max(40_000, draft.length_m),
            step=500,
            show=lambda length_m: f"{length_m / 1000:.3g} km",
        )
        return [
            RadioGroup(
                [(brush.value.title(), brush) for brush in Brush], self.brush, self._set_brush
            ),
            *self.sliders(),
            Heading("The whole map"),
            Slider(
                "Sea level",
                0,
                self._set_sea_level,
                low=-100,
                high=100,
                step=1,
                show="{:+.0f} m".format,
            ),
            *([] if self.state.in_flight else [length]),
            Heading("New ground"),
            seed,
            [
                ToolButton("Generate", generate),
                ToolButton("Surprise me", lambda: self._generate(fresh_seed())),
            ],
            ToolButton("From a picture…", self.choose_picture),
        ]

    def press(self, pointer: Pointer) -> None:
        self._level_m = self.state.preview.scene().terrain.height(pointer.x)
        super().press(pointer)

    def dab(self, pointer: Pointer, amount: float) -> None:
        brush = _OPPOSITES.get(self.brush, self.brush) if pointer.shift else self.brush
        draft = self.state.draft
        draft = ground.brushed(draft, brush, pointer.x, self.radius_m, amount, self._level_m)
        self.state.change(draft, "shape the ground")

    def release(self, pointer: Pointer) -> None:
        self.state.change(ground.without_drowned_trees(self.state.draft), "shape the ground")

    def draw(self, canvas: Canvas) -> None:
        self.draw_brush(canvas)

    def choose_picture(self, path: Path | None = None) -> None:
        self._pictures = self._pictures or ReliefScreen(self._use_picture)
        self.state.app.window.push(self._pictures)
        if path:
            self._pictures.open(path)

    def _set_brush(self, brush: Brush) -> None:
        self.brush = brush

    def _set_sea_level(self, rise_m: float) -> None:
        label = "set the sea level"
        self.state.change(
            ground.with_sea_raised(self.state.undo_stack.before(label), rise_m), label
        )
        self.state.panel_is_stale = True  # The slider returns to 0 when it is released.

    def _set_length(self, length_m: float) -> None:
        label = "set the length"
        self.state.change(ground.with_length(self.state.undo_stack.before(label), length_m), label)

    def _generate(self, seed: int) -> None:
        self.state.change(ground.generated(self.state.draft, seed), "generate the ground")
        self.state.panel_is_stale = True

    def _use_picture(self, name: str, line: Heights, relief: Relief) -> None:
        draft = ground.from_picture(self.state.draft, line, self.state.notify, relief)
        self.state.change(draft, f"take the ground from {name}")
        self.state.undo_stack.settle()
