"""Draws the things of a moment."""

from math import sin

from pygame import SRCALPHA, Surface

from flight.moment import Moment
from sim.scene import AirplaneView, MountView, ThingView
from sim.setup.models import AIRPLANE_TYPES, INACTIVE_TYPES, Airframe, Model, Weapon
from sim.units import AIR, NEVER, TICK_S
from viewer.camera.view import View
from viewer.draw.palette import INK
from viewer.draw.sprites import icons
from viewer.draw.sprites.airfields import draw_deck, draw_runway
from viewer.draw.sprites.groundworks import draw_footing, draw_piers, draw_tether
from viewer.draw.sprites.library import Library
from viewer.draw.sprites.materials import Look, Wear
from viewer.draw.sprites.matrix import IDENTITY, bounds, compose, placed, union
from viewer.draw.sprites.motions import Situation
from viewer.draw.sprites.pose import pose
from viewer.draw.sprites.press import Press
from viewer.draw.sprites.scenery import draw_scenery
from viewer.draw.sprites.shapes import Drawing, sprite_box
from viewer.draw.sprites.stage import Stage
from viewer.draw.sprites.stamp import straightened
from viewer.draw.textures import Textures

_STRUCTURES = ("building", "tower", "radar", "fuel_depot")
_EMPLACEMENTS = ("flak", "missile_site")

# From the back to the front. Projectiles come after all of these.
_ORDER = (
    *("runway", "bridge", *_STRUCTURES, *_EMPLACEMENTS),
    *("carrier", "cargo_ship", "warship", "submarine", "train", "truck", "tank", "infantry"),
    *("pickup", "balloon", "parachutist", "transport", "bomber", "helicopter", "airplane"),
)
_DEPTHS = {name: depth for depth, name in enumerate(_ORDER)}

_FLYING_OUTLINE, _STANDING_OUTLINE = (INK, 0.75), (INK, 0.4)

# How much of its daylight colour an aircraft keeps at night, so as not to be lost.
_MOONLIGHT = 0.5

# No art reaches further than this beyond its model's own length: flames, beams and masts.
_OVERHANG_M = 70.0

# Below this zoom, projectiles and chunks are left out.
_FAR_ZOOM = 0.3


class ThingPainter:
    """Paints in daylight colours. Smoke, fire and water are other painters' work."""

    def __init__(self, textures: Textures) -> None:
        self._library = Library()
        self._press = Press(textures, self._library.materials)

    def draw_inactive(self, surface: Surface, view: View, moment: Moment) -> None:
        """Trees, rocks and the wrecks that have come to rest."""
        stage = Stage(surface, view, moment, self._library, self._press)
        left, _, right, _ = view.bounds
        for thing in moment.scene.inactive(left - 2 * _OVERHANG_M, right + 2 * _OVERHANG_M):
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
        """Over a picture that `night` (0 to 1) has darkened: windows, lamps, moonlit aircraft."""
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
                moonlight = lamplight * _MOONLIGHT if thing.model.domain == AIR else 0.0
                _draw(stage, thing, Look(thing.side, _wear(thing), None, lamplight, moonlight))

    def portrait(self, model: Model, side: int, size: tuple[int, int]) -> Surface:
        """A model at rest, as large as fits, on a clear surface that any plain blit can draw."""
        thing = ThingView(0, model, side)
        if isinstance(model, Airframe):
            thing.airplane = AirplaneView()
            thing.airplane.pylons = [MountView(weapon, 1) for weapon in model.loadout]
        drawing = self._library.drawing(model)
        sprites = pose(drawing, Situation(thing, 0.0, 0.0, 0.0, 0.0, False, self._library.drawing))
        if isinstance(model, Weapon):
            sprites = [(((drawing.carried, IDENTITY),), IDENTITY)]
        elif model.type == "runway":
            sprites = [(((drawing.layers[-1].part, IDENTITY),), IDENTITY)]
        solid = [entry for entry in sprites if not all(part.glows for part, _ in entry[0])]
        boxes = [bounds(inner, sprite_box(sprite)) for sprite, inner in solid or sprites]
        left, bottom, right, top = union(boxes)
        scale = 0.94 * min(size[0] / (right - left), size[1] / (top - bottom))
        x, y = size[0] - (left + right) * scale, size[1] + (bottom + top) * scale
        picture = Surface(size, SRCALPHA)
        for sprite, inner in sprites:
            matrix = compose(placed(x / 2, y / 2, scale, -scale), inner)
            self._press.print(picture, sprite, _look(thing), matrix)
        return straightened(picture)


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
    if model.type == "runway":
        draw_runway(stage, thing, drawing, look)
        return
    if not look.lamplight:
        if model.type == "bridge":
            draw_piers(stage, thing, drawing, look)
        elif model.type in _STRUCTURES or model.type in _EMPLACEMENTS:
            draw_footing(stage, thing, look)
        elif model.type == "balloon" and thing.wrecked_tick == NEVER:
            draw_tether(stage, thing, look)
    if model.type == "bridge" and look.wear.burnt:
        _draw_fallen_spans(stage, thing, drawing, look)
    else:
        _draw_body(stage, thing, drawing, look)
    if thing.airfield:
        draw_deck(stage, thing, thing.airfield, look)
    if look.wear is Wear.RUINED and model.type in _STRUCTURES:
        heap = (stage.library.part("rubble"), placed(0, 0, model.length_m / 20, 1.0))
        stage.sprite((heap,), Look(thing.side), stage.matrix(thing.x, thing.y))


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
    elif model.type == "chunk" and model.bounce:
        angle = -x / model.length_m * 0.6

    wide = model.length_m / drawing.length_m
    tall = wide if isinstance(model, Weapon) else model.height_m / drawing.height_m
    if model.type == "cannon":  # A tracer's tail must not reach back through the gun.
        wide *= min((moment.time - thing.born_tick + 0.5) / 3, 1.0)
    matrix = stage.matrix(x, y, wide, tall * thing.facing, angle)
    wrecked = thing.wrecked_tick != NEVER
    now = Situation(thing, seconds, x, angle, roll, wrecked, stage.library.drawing)
    for sprite, inner in pose(drawing, now):
        stage.sprite(sprite, look, matrix, inner)


def _draw_fallen_spans(stage: Stage, bridge: ThingView, drawing: Drawing, look: Look) -> None:
    """A wrecked bridge breaks in the middle, and each half sags from its bank."""
    half_m = bridge.model.length_m / 2
    size = bridge.model.length_m / drawing.length_m
    spans = tuple((layer.part, IDENTITY) for layer in drawing.layers if layer.motion == "still")
    sag = 0.2 * min(max(stage.moment.time - bridge.wrecked_tick, 0.0) * TICK_S, 1.0) ** 2
    for hand in (-1, 1):
        bank_x = bridge.x + hand * half_m
        hinged = stage.matrix(bank_x, bridge.y, size, size, hand * sag)
        edges = sorted((bank_x + hand * half_m, bridge.x + hand * half_m * sag))
        with stage.within(edges[0], bridge.y - 2 * half_m, edges[1], bridge.y + half_m):
            stage.sprite(spans, look, hinged, placed(-hand * drawing.length_m / 2, 0))
