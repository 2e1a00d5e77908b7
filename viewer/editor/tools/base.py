"""The base classes of the tools. A tool has a panel, and handles the mouse on the map."""

from collections.abc import Sequence

import numpy as np

from viewer.editor import overlay
from viewer.editor.state import EditorState, Pointer
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour
from viewer.ui.widgets import Row, Slider

Rows = Sequence[Row]

PANEL_WIDTH = 470

_DAB_S = 1 / 20  # One click of a brush counts as holding it this long.


class Tool:
    title = ""
    hint = ""
    icon: Sequence[Sequence[Point]] = ()  # Polylines around the centre of a 32-unit square.
    panel_width = PANEL_WIDTH
    works_in_flight = True

    def __init__(self, state: EditorState) -> None:
        self.state = state

    def rows(self) -> Rows:
        """The rows of its panel. It is called again when something else changes the draft."""
        return ()

    def press(self, pointer: Pointer) -> None:
        """The left button went down on the map."""

    def drag(self, pointer: Pointer) -> None:
        """The mouse has moved, with the button still down."""

    def hold(self, pointer: Pointer, elapsed_s: float) -> None:
        """Time has passed, with the button still down."""

    def release(self, pointer: Pointer) -> None:
        """The button was released. All changes since the press are one undo step."""

    def draw(self, canvas: Canvas) -> None:
        """Draws the tool's overlay on the map."""


class BrushTool(Tool):
    """A tool that keeps applying itself while the button is down."""

    radius_m = 160.0
    strength = 0.5

    def dab(self, pointer: Pointer, amount: float) -> None:
        raise NotImplementedError

    def sliders(self) -> Rows:
        return [
            Slider("Size", self.radius_m, self.resize, low=10, high=900, step=10, show=_across),
            Slider("Strength", self.strength, self._set_strength, low=0.05),
        ]

    def resize(self, radius_m: float) -> None:
        self.radius_m = min(max(radius_m, 10.0), 900.0)

    def press(self, pointer: Pointer) -> None:
        self.dab(pointer, self.strength * _DAB_S)

    def hold(self, pointer: Pointer, elapsed_s: float) -> None:
        if elapsed_s:
            self.dab(pointer, self.strength * min(elapsed_s, 2 * _DAB_S))

    def draw_brush(self, canvas: Canvas, colour: Colour = theme.ACCENT) -> None:
        if not (pointer := self.state.pointer):
            return
        terrain = self.state.source.scene().terrain
        places = np.linspace(pointer.x - self.radius_m, pointer.x + self.radius_m, 81).tolist()
        points = [self.state.point(x, terrain.height(x)) for x in places]
        overlay.draw_line(canvas, points, colour)
        for x, y in (points[0], points[-1]):
            canvas.box((x - 1.5, y - 16, 3, 32), colour)
        canvas.circle(points[len(points) // 2], 6, colour)

    def _set_strength(self, strength: float) -> None:
        self.strength = strength


def _across(radius_m: float) -> str:
    return f"{2 * radius_m:.0f} m"
