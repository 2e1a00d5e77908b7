"""Draws the things of a moment."""

from collections.abc import Sequence
from math import sin

from pygame import Surface

from flight.moment import Moment
from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES, INACTIVE_TYPES, Airframe, Model, Weapon
from sim.units import AIR, NEVER, TICK_S
from viewer.camera.view import View
from viewer.draw.palette import INK
from viewer.draw.sprites import icons
from viewer.draw.sprites.airfields import draw_deck, draw_runway
from viewer.draw.sprites.groundworks import draw_bridge, draw_footing, draw_tether
from viewer.draw.sprites.library import Library
from viewer.draw.sprites.materials import Look, Wear
from viewer.draw.sprites.matrix import IDENTITY, placed
from viewer.draw.sprites.motions import Situation
from viewer.draw.sprites.portrait import draw_portrait
from viewer.draw.sprites.pose import pose
from viewer.draw.sprites.press import Press
from viewer.draw.sprites.scenery import draw_scenery
from viewer.draw.sprites.shapes import Drawing
from viewer.draw.sprites.stage import Stage
from viewer.draw.textures import Textures

_STRUCTURES = ("building", "tower", "radar", "fuel_depot")
_FOUNDED = (*_STRUCTURES, "flak", "missile_site")

# From the back to the front. Projectiles come after all of these.
_ORDER = (
    *("runway", "bridge", *_FOUNDED),
    *("carrier", "cargo_ship", "warship", "submarine", "train", "truck", "tank", "infantry"),
    *("pickup", "balloon", "parachutist", "transport", "bomber", "helicopter", "airplane"),
)
_DEPTHS = {name: depth for depth, name in enumerate(_ORDER)}

_FLYING_OUTLINE, _STANDING_OUTLINE = (INK, 0.75), (INK, 0.4)

# How much of their daylight colours things keep at night, so as not to be lost.
_MOONLIGHT = {
    **dict.fromkeys((*AIRPLANE_TYPES, "helicopter", "balloon", "parachutist"), 0.55),
    **dict.fromkeys(("tank", "truck", "train", "infantry", "flak", "missile_site"), 0.35),
}

# No art reaches further than this beyond its model's own length: flames, beams and masts.
_OVERHANG_M = 70.0

# Below this zoom, projectiles and chunks are left out.
_FAR_ZOOM = 0.3

# Past this many pixels to the metre, even a tracer is drawn exactly.
_CLOSE_SCALE = 8.0


class ThingPainter:
    """Paints in daylight colours. Smoke, fire and water are other painters' work."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._library = Library()
        self._press = Press(textures, self._library.materials)

    def draw_buried(self, surface: Surface, view: View, moment: Moment) -> None:
        """Bridges and footings, which the ground must then be drawn over."""
        stage = Stage(surface, view, moment, self._library, self._press)
        for thing in (*_inactive(view, moment), *moment.scene.things):
            if thing.model.type == "bridge" and _in_view(view, thing):
                draw_bridge(stage, thing, _look(thing))
            elif thing.model.type in _FOUNDED and _in_view(view, thing):
                draw_footing(stage, thing, _look(thing))

    def draw_inactive(self, surface: Surface, view: View, moment: Moment) -> None:
        """Trees, rocks and the wrecks that have come to rest."""
        stage = Stage(surface, view, moment, self._library, self._press)
        for thing in _inactive(view, moment):
            if thing.model.type in INACTIVE_TYPES:
                draw_scenery(stage, thing)
            elif _in_view(view, thing):
                _draw(stage, thing, _look(thing))

    def draw_active(self, surface: Surface, view: View, moment: Moment) -> None:
        """Combatants, projectiles and chunks; from far away, icons as well."""
        stage = Stage(surface, view, moment, self._library, self._press)
        things = _active(view, moment)
        for thing in things:
            _draw(stage, thing, _look(thing))
        if view.camera.zoom < icons.FIRST_ZOOM:
            for thing in things:
                if thing.domain and thing.wrecked_tick == NEVER:
                    icons.draw_icon(stage, thing)

    def draw_lights(self, surface: Surface, view: View, moment: Moment, night: float) -> None:
        """Over a picture that `night` (0 to 1) has darkened: windows, lamps, moonlight."""
        lamplight = round(night * 4) / 4
        if not lamplight:
            return
        stage = Stage(surface, view, moment, self._library, self._press)
        for thing in _active(view, moment):
            if not thing.domain or thing.wrecked_tick != NEVER:
                continue
            if view.camera.zoom < icons.FIRST_ZOOM:
                icons.draw_icon(stage, thing)
            elif thing.y > -1.0:
                moonlight = lamplight * _MOONLIGHT.get(thing.model.type, 0.0)
                _draw(stage, thing, Look(thing.side, _wear(thing), None, lamplight, moonlight))

    def portrait(
        self,
        model: Model,
        side: int,
        size: tuple[int, int],
        stores: Sequence[Weapon | None] | None = None,
    ) -> Surface:
        """A model at rest, as large as fits, on a clear surface that any plain blit can draw.

        An airplane carries `stores`, or else its usual loadout. The surface is shared: copy it
        before drawing on it.
        """
        if stores is None:
            stores = model.loadout if isinstance(model, Airframe) else []
        look = _look(ThingView(0, model, side))
        return self._textures.get(
            ("portrait", model, side, size, tuple(stores)),
            lambda: draw_portrait(self._library, self._press, model, stores, look, size),
        )


def _inactive(view: View, moment: Moment) -> list[ThingView]:
    left, _, right, _ = view.bounds
    return moment.scene.inactive(left - 2 * _OVERHANG_M, right + 2 * _OVERHANG_M)


def _active(view: View, moment: Moment) -> list[ThingView]:
    things = [thing for thing in moment.scene.things if _in_view(view, thing)]
    if view.camera.zoom < _FAR_ZOOM:
        things = [thing for thing in things if thing.model.type in _DEPTHS]
    return sorted(things, key=lambda thing: _DEPTHS.get(thing.model.type, len(_DEPTHS)))


def _in_view(view: View, thing: ThingView) -> bool:
    left, _, right, _ = view.bounds
    reach_m = thing.model.length_m / 2 + _OVERHANG_M
    return left - reach_m < thing.x < right + reach_m


def _look(thing: ThingView) -> Look:
    if thing.model.type in INACTIVE_TYPES:
        return Look(thing.side)
    flying = thing.model.domain in (0, AIR)
    return Look(thing.side, _wear(thing), _FLYING_OUTLINE if flying else _STANDING_OUTLINE)


def _wear(thing: ThingView) -> Wear:
    if thing.wrecked_tick == NEVER:
        if thing.health > 0.7:
            return Wear.CLEAN
        return Wear.SCARRED if thing.health > 0.35 else Wear.BATTERED
    if thing.model.type in (*AIRPLANE_TYPES, "helicopter"):
        return Wear.BROKEN
    return Wear.RUINED if thing.model.type in (*_STRUCTURES, "infantry", "runway") else Wear.CHARRED


def _draw(stage: Stage, thing: ThingView, look: Look) -> None:
    model = thing.model
    drawing = stage.library.drawing(model)
    if model.type in ("cannon", "chunk"):
        _draw_fleeting(stage, thing, drawing, look)
        return
    if model.type == "runway":
        draw_runway(stage, thing, drawing, look)
        return
    if model.type == "bridge" and not look.lamplight:
        return
    if model.type == "balloon" and thing.wrecked_tick == NEVER and not look.lamplight:
        draw_tether(stage, thing, look)
    _draw_body(stage, thing, drawing, look)
    if thing.airfield:
        draw_deck(stage, thing, thing.airfield, look)
    if look.wear is Wear.RUINED and model.type in _STRUCTURES:
        heap = (stage.library.part("rubble"), placed(0, 0, model.length_m / 20, 1.0))
        stage.sprite((heap,), Look(thing.side), stage.matrix(thing.x, thing.y))


def _draw_fleeting(stage: Stage, thing: ThingView, drawing: Drawing, look: Look) -> None:
    """Tracers and chunks, of which there may be hundreds."""
    x, y, angle = stage.moment.pose(thing)
    _, bottom, _, top = stage.view.bounds
    if not bottom - _OVERHANG_M < y < top + _OVERHANG_M:
        return
    wide = tall = thing.model.length_m / drawing.length_m
    if thing.model.type == "cannon":  # A tracer's tail must not reach back through the gun.
        wide *= min(max((stage.moment.time - thing.born_tick) / 2, 0.25), 1.0)
    else:
        angle = -x / thing.model.length_m * thing.model.bounce
    sprite, matrix = ((drawing.carried, IDENTITY),), stage.matrix(x, y, wide, tall, angle)
    if stage.view.scale > _CLOSE_SCALE:
        stage.sprite(sprite, look, matrix)
    else:
        stage.press.print_fleeting(stage.surface, sprite, look, matrix)


def _draw_body(stage: Stage, thing: ThingView, drawing: Drawing, look: Look) -> None:
    moment, model = stage.moment, thing.model
    x, y, angle = moment.pose(thing)
    seconds = moment.time * TICK_S + thing.id * 0.37
    roll = 0.0
    if thing.airplane and (thing.airplane.roll or thing.airplane.previous_roll):
        # A roll starts with a jump to pi, as `facing` flips: there is nothing to blend from.
        before = max(thing.airplane.previous_roll, thing.airplane.roll)
        roll = before + (thing.airplane.roll - before) * moment.blend
    if model.type == "parachutist":
        angle += 0.1 * sin(seconds * 1.7)

    wide = model.length_m / drawing.length_m
    tall = wide if isinstance(model, Weapon) else model.height_m / drawing.height_m
    matrix = stage.matrix(x, y, wide, tall * thing.facing, angle)
    wrecked = thing.wrecked_tick != NEVER
    now = Situation(thing, seconds, x, angle, roll, wrecked, stage.library.drawing)
    for sprite, inner in pose(drawing, now):
        stage.sprite(sprite, look, matrix, inner)
