"""Scattering trees and rocks with a brush."""

from math import ceil
from random import Random

from flight.editing import ground
from sim.setup.models import INACTIVE_TYPES, Model
from viewer.editor.palette import ModelPalette
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools.base import BrushTool, Rows
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.widgets import Heading, RadioGroup, ToolButton

_TREES_PER_METRE_SECOND = 0.35


class TreeTool(BrushTool):
    title = "Trees"
    hint = "Hold the button over land to scatter. Shift clears; [ and ] size the brush."
    icon = (((0, -15), (11, 6), (-11, 6), (0, -15)), ((0, 6), (0, 15)))
    radius_m = 100.0

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._clearing = False
        self._rng = Random()
        self._climate = ""
        models = [each for each in state.draft.catalogue.models if each.type in INACTIVE_TYPES]
        models.sort(key=lambda model: model.type != "tree")
        self._mix: set[Model] = set()
        self._palette = ModelPalette(
            state.app, models, lambda model: model in self._mix, self._toggle
        )
        self._match_climate()

    def rows(self) -> Rows:
        self._match_climate()
        return [
            RadioGroup([("Scatter", False), ("Clear", True)], self._clearing, self._set_clearing),
            *self.sliders(),
            Heading("The mix"),
            self._palette,
            ToolButton("Regrow the whole map", self._regrow),
        ]

    def dab(self, pointer: Pointer, amount: float) -> None:
        draft, x, radius_m = self.state.draft, pointer.x, self.radius_m
        if self._clearing != pointer.shift:
            self.state.change(ground.cleared(draft, x - radius_m, x + radius_m), "clear trees")
        else:
            mix = [model for model in self._palette.items if model in self._mix]
            tries = ceil(amount * 2 * radius_m * _TREES_PER_METRE_SECOND)
            self.state.change(
                ground.scattered(draft, mix, x, radius_m, tries, self._rng), "scatter trees"
            )

    def draw(self, canvas: Canvas) -> None:
        shift = bool(self.state.pointer and self.state.pointer.shift)
        self.draw_brush(canvas, theme.BAD if self._clearing != shift else theme.GOOD)

    def _match_climate(self) -> None:
        if self._climate != self.state.draft.climate:
            self._climate = self.state.draft.climate
            trees = [model for model in self._palette.items if model.type == "tree"]
            self._mix = {tree for tree in trees if self._climate in tree.climates} or {trees[0]}

    def _toggle(self, model: Model) -> None:
        self._mix = self._mix ^ {model} or self._mix

    def _set_clearing(self, clearing: bool) -> None:
        self._clearing = clearing

    def _regrow(self) -> None:
        self.state.change(ground.regrown(self.state.draft), "regrow the woods")
