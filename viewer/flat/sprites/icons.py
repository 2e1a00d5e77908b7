"""What stands for a combatant when it is too far away to make out."""

from functools import lru_cache

from sim.setup.models import AIRPLANE_TYPES
from sim.units import SIDES
from viewer.flat.palette import INK
from viewer.flat.sprites.canvas import SpriteCanvas
from viewer.flat.sprites.library import ArtLibrary
from viewer.flat.sprites.materials import SpriteStyle
from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.flat.sprites.shapes import Sprite
from viewer.picture.figure import Figure

# Icons grow from nothing to their full size between these zooms.
FIRST_ZOOM, FULL_ZOOM = 0.7, 0.5

# Every other type that can be attacked is a structure.
_GLYPHS = {
    "helicopter": "glyph_rotor",
    **dict.fromkeys(("balloon", "parachutist"), "glyph_canopy"),
    **dict.fromkeys(("carrier", "runway"), "glyph_airfield"),
    **dict.fromkeys(("warship", "cargo_ship", "submarine"), "glyph_ship"),
    **dict.fromkeys(("tank", "truck", "train", "infantry"), "glyph_vehicle"),
    **dict.fromkeys(("flak", "missile_site", "radar"), "glyph_gun"),
}

_STYLES = [SpriteStyle(side, outline=(INK, 0.9)) for side in range(len(SIDES))]
_PIN_PIXELS = 12

# Further out they shrink again as they crowd together, down to this share of their size.
_MIN_SHARE = 0.6


def draw_icon(canvas: SpriteCanvas, figure: Figure) -> None:
    """An airplane is a pointer. The rest are badges: round for blue, a diamond for red."""
    view, model = canvas.view, figure.model
    size = view.unit * _size_at(view.camera.zoom)
    if size <= 0 or (model.type == "parachutist" and model.cargo is None):
        return
    x, y, angle = figure.x, figure.y, figure.angle
    style = _STYLES[figure.side]
    if model.type in AIRPLANE_TYPES:
        metres = size * (1.0 if model.type == "airplane" else 1.3) / view.scale
        matrix = canvas.matrix(x, y, metres * 10, metres * 10, angle)
        canvas.part("icon_player" if figure.player else "icon_airplane", style, matrix)
        return
    badge = _badge(canvas.library, model.type)
    column, row = view.to_screen(x, y + model.centre_m + model.half_height_m)
    row -= _PIN_PIXELS * size
    canvas.blitter.draw_small(canvas.surface, badge, style, column, row, size * 9)


@lru_cache(1)
def _size_at(zoom: float) -> float:
    grown = min((FIRST_ZOOM - zoom) / (FIRST_ZOOM - FULL_ZOOM), 1.0)
    crowded: float = min(max(zoom / FULL_ZOOM, _MIN_SHARE**3), 1.0) ** (1 / 3)
    return round(grown * crowded * 16) / 16


@lru_cache(64)
def _badge(library: ArtLibrary, type: str) -> Sprite:
    glyph = library.part(_GLYPHS.get(type, "glyph_structure"))
    return (library.part("badge"), IDENTITY), (glyph, placed(0, 0, 0.9, 0.9))
