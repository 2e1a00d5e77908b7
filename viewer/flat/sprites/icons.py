"""What stands for a combatant when it is too far away to make out."""

from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES
from viewer.flat.palette import INK
from viewer.flat.sprites.materials import Look
from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.flat.sprites.stage import Stage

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

_PIN_PIXELS = 12

# Further out they shrink again as they crowd together, down to this share of their size.
_MIN_SHARE = 0.6


def draw_icon(stage: Stage, thing: ThingView) -> None:
    """An airplane is a pointer. The rest are badges: round for blue, a diamond for red."""
    view = stage.view
    grown = min((FIRST_ZOOM - view.camera.zoom) / (FIRST_ZOOM - FULL_ZOOM), 1.0)
    crowded = min(max(view.camera.zoom / FULL_ZOOM, _MIN_SHARE**3), 1.0) ** (1 / 3)
    size = view.unit * round(grown * crowded * 16) / 16
    if size <= 0 or (thing.model.type == "parachutist" and thing.model.cargo is None):
        return
    x, y, angle = stage.moment.pose(thing)
    look = Look(thing.side, outline=(INK, 0.9))
    if thing.model.type in AIRPLANE_TYPES:
        flown = thing.airplane is not None and thing.airplane.seat >= 0
        metres = size * (1.0 if thing.model.type == "airplane" else 1.3) / view.scale
        matrix = stage.matrix(x, y, metres * 10, metres * 10, angle)
        stage.part("icon_player" if flown else "icon_airplane", look, matrix)
        return
    glyph = stage.library.part(_GLYPHS.get(thing.model.type, "glyph_structure"))
    badge = ((stage.library.part("badge"), IDENTITY), (glyph, placed(0, 0, 0.9, 0.9)))
    column, row = view.to_screen(x, y + thing.model.centre_m + thing.model.half_height_m)
    stage.press.print_small(stage.surface, badge, look, column, row - _PIN_PIXELS * size, size * 9)
