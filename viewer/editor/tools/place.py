"""Placing things, from a palette of every model."""

from flight.editing import ground, pieces
from sim.setup.models import INACTIVE_TYPES, Model, Weapon
from sim.setup.placements import Placement
from sim.units import AIR, NEUTRAL, SEA, SIDES
from viewer.editor import marks
from viewer.editor.palette import Palette
from viewer.editor.panel import Chips
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools.base import Rows, Tool
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.widgets import Toggle

_SHELVES = ("Air", "Sea", "Land", "Defences", "Buildings", "Nature", "Other")
_TYPE_SHELVES = {
    **dict.fromkeys(("tank", "truck", "train", "infantry"), "Land"),
    **dict.fromkeys(("flak", "missile_site", "radar"), "Defences"),
    **dict.fromkeys(("tower", "building", "bridge", "fuel_depot", "runway"), "Buildings"),
    **dict.fromkeys(INACTIVE_TYPES, "Nature"),
}
_LARGEST_GHOST_PIXELS = 900


class PlaceTool(Tool):
    title = "Place"
    hint = "Click the map to place the chosen thing. Shift turns snapping the other way."
    icon = (
        ((-14, -14), (14, -14), (14, 14), (-14, 14), (-14, -14)),
        ((-7, 0), (7, 0)),
        ((0, -7), (0, 7)),
    )

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self.shelf, self.side = "Land", "red"
        models = self._models_on(self.shelf)
        self.model = models[0]
        self.palette = Palette(desk.app, models, lambda model: model is self.model, self._set_model)
        self._set_side(self.side)

    def rows(self) -> Rows:
        return [
            Chips([(shelf, shelf) for shelf in _SHELVES], self.shelf, self._set_shelf, columns=4),
            self.palette,
            Chips([(side.title(), side) for side in SIDES], self.side, self._set_side),
            snap_toggle(self.desk),
        ]

    def press(self, pointer: Pointer) -> None:
        desk, draft, model = self.desk, self.desk.draft, self.model
        piece = pieces.new_piece(draft, model, pointer.place, self.side, desk.snap != pointer.shift)
        if "y" not in piece.fields:
            draft = ground.cleared_under(draft, [Placement(model, NEUTRAL, pointer.x, 1.0)])
        desk.change(pieces.added(draft, [piece]), f"place the {model.title}")
        desk.selection = frozenset({draft.next_key})

    def draw(self, canvas: Canvas) -> None:
        desk, model = self.desk, self.model
        if not (pointer := desk.pointer):
            return
        y = pointer.y
        if desk.snap != pointer.shift and not pieces.flies(model):
            terrain = desk.showing.scene().terrain
            y = terrain.surface(pointer.x) if model.domain == SEA else terrain.height(pointer.x)
            marks.trace(canvas, [desk.point(*pointer.place), desk.point(pointer.x, y)], theme.WHITE)
        width = min(max(round(model.length_m * desk.view.scale * 1.06), 16), _LARGEST_GHOST_PIXELS)
        height = max(round(width * model.height_m * 1.6 / model.length_m), 16)
        ghost = desk.app.renderer.things.portrait(model, self.palette.side, (width, height)).copy()
        ghost.set_alpha(190)
        canvas.picture(ghost, desk.point(pointer.x, y + model.centre_m))

    def _models_on(self, shelf: str) -> list[Model]:
        models = self.desk.draft.catalogue.models
        return [
            each for each in models if not isinstance(each, Weapon) and _shelf_of(each) == shelf
        ]

    def _set_shelf(self, shelf: str) -> None:
        self.shelf = shelf
        self.palette.show(self._models_on(shelf))
        self.model = self.palette.models[0]

    def _set_model(self, model: Model) -> None:
        self.model = model

    def _set_side(self, side: str) -> None:
        self.side, self.palette.side = side, SIDES.index(side)


def snap_toggle(desk: EditorState) -> Toggle:
    def set_snap(snap: bool) -> None:
        desk.snap = snap

    return Toggle("Snap to ground or sea", desk.snap, set_snap)


def _shelf_of(model: Model) -> str:
    return _TYPE_SHELVES.get(model.type) or {AIR: "Air", SEA: "Sea"}.get(model.domain, "Other")
