"""Placing things, from a palette of every model."""

from flight.editing import entities, ground
from flight.editing.categories import CATEGORIES, models_in
from sim.setup.models import Model
from sim.setup.placements import Placement
from sim.units import NEUTRAL, SEA, SIDES
from viewer.editor import overlay
from viewer.editor.palette import ModelPalette
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools.base import Rows, Tool
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.widgets import RadioGroup, Toggle

_MAX_GHOST_PIXELS = 900


class PlaceTool(Tool):
    title = "Place"
    hint = "Click the map to place the chosen thing. Shift turns snapping the other way."
    icon = (
        ((-14, -14), (14, -14), (14, 14), (-14, 14), (-14, -14)),
        ((-7, 0), (7, 0)),
        ((0, -7), (0, 7)),
    )

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.category, self.side = "Land", "red"
        models = models_in(self.state.draft, self.category)
        self.model = models[0]
        self.palette = ModelPalette(
            state.app, models, lambda model: model is self.model, self._set_model
        )
        self._set_side(self.side)

    def rows(self) -> Rows:
        return [
            RadioGroup(
                [(category, category) for category in CATEGORIES],
                self.category,
                self._set_category,
                columns=4,
            ),
            self.palette,
            RadioGroup([(side.title(), side) for side in SIDES], self.side, self._set_side),
            snap_toggle(self.state),
        ]

    def press(self, pointer: Pointer) -> None:
        state, draft, model = self.state, self.state.draft, self.model
        entity = entities.new_entity(
            draft, model, pointer.place, self.side, state.snap != pointer.shift
        )
        if "y" not in entity.fields:
            draft = ground.cleared_under(draft, [Placement(model, NEUTRAL, pointer.x, 1.0)])
        state.change(entities.added(draft, [entity]), f"place the {model.title}")
        state.selection = frozenset({draft.next_key})

    def draw(self, canvas: Canvas) -> None:
        state, model = self.state, self.model
        if not (pointer := state.pointer):
            return
        y = pointer.y
        if state.snap != pointer.shift and not entities.flies(model):
            terrain = state.source.scene().terrain
            y = terrain.surface(pointer.x) if model.domain == SEA else terrain.height(pointer.x)
            overlay.draw_line(
                canvas, [state.point(*pointer.place), state.point(pointer.x, y)], theme.WHITE
            )
        width = min(max(round(model.length_m * state.view.scale * 1.06), 16), _MAX_GHOST_PIXELS)
        height = max(round(width * model.height_m * 1.6 / model.length_m), 16)
        ghost = state.app.renderer.things.portrait(model, self.palette.side, (width, height)).copy()
        ghost.set_alpha(190)
        canvas.picture(ghost, state.point(pointer.x, y + model.centre_m))

    def _set_category(self, category: str) -> None:
        self.category = category
        self.palette.items = models_in(self.state.draft, category)
        self.palette.select(0)
        self.model = self.palette.items[0]

    def _set_model(self, model: Model) -> None:
        self.model = model

    def _set_side(self, side: str) -> None:
        self.side, self.palette.side = side, SIDES.index(side)


def snap_toggle(state: EditorState) -> Toggle:
    def set_snap(snap: bool) -> None:
        state.snap = snap

    return Toggle("Snap to ground or sea", state.snap, set_snap)
