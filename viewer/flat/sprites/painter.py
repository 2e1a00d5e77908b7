"""Draws the things of a moment."""

from collections.abc import Sequence

from pygame import Surface

from flight.session.moment import Moment
from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES, INACTIVE_TYPES, Airframe, Model, Weapon
from sim.units import NEVER
from viewer.camera.view import View
from viewer.flat.sprites import icons
from viewer.flat.sprites.bodies import OVERHANG_M, STRUCTURES, draw_thing, look_of
from viewer.flat.sprites.groundworks import draw_bridge, draw_footing
from viewer.flat.sprites.library import Library
from viewer.flat.sprites.materials import Look
from viewer.flat.sprites.portrait import draw_portrait
from viewer.flat.sprites.press import Press
from viewer.flat.sprites.scenery import draw_scenery
from viewer.flat.sprites.stage import Stage
from viewer.flat.sprites.swarms import SWARMING_TYPES, draw_swarms
from viewer.gfx.textures import Textures

_BUILT = ("bridge", *STRUCTURES, "flak", "missile_site")
_AIRCRAFT = frozenset((*AIRPLANE_TYPES, "helicopter"))

# From the back to the front. Projectiles come after all of these.
_ORDER = (
    *("runway", *_BUILT),
    *("carrier", "cargo_ship", "warship", "submarine", "train", "truck", "tank", "infantry"),
    *("pickup", "balloon", "parachutist", "transport", "bomber", "helicopter", "airplane"),
)
_DEPTHS = {name: depth for depth, name in enumerate(_ORDER)}

# How much of their daylight colours things keep at night, so as not to be lost.
_MOONLIGHT = {
    **dict.fromkeys((*_AIRCRAFT, "balloon", "parachutist"), 0.65),
    **dict.fromkeys(("tank", "truck", "train", "infantry", "flak", "missile_site"), 0.35),
}

# Below this zoom, projectiles and chunks are left out.
_FAR_ZOOM = 0.3


class ThingPainter:
    """Paints in daylight colours. Smoke, fire and water are other painters' work."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._library = Library()
        self._press = Press(textures, self._library.materials)

    def draw_buried(self, surface: Surface, view: View, moment: Moment) -> None:
        """Bridges and footings, which the ground must then be drawn over."""
        stage = self._stage(surface, view, moment)
        left, _, right, _ = view.bounds
        inactive = moment.scene.inactive(left - 2 * OVERHANG_M, right + 2 * OVERHANG_M)
        built = [thing for thing in (*inactive, *moment.scene.things) if thing.model.type in _BUILT]
        for thing in _in_view(view, built):
            draw = draw_bridge if thing.model.type == "bridge" else draw_footing
            draw(stage, thing, look_of(thing))

    def draw_inactive(self, surface: Surface, view: View, moment: Moment) -> None:
        """Trees, rocks and the wrecks that have come to rest."""
        stage = self._stage(surface, view, moment)
        for wreck in _in_view(view, draw_scenery(stage)):
            draw_thing(stage, wreck, look_of(wreck))

    def draw_active(
        self, surface: Surface, view: View, moment: Moment, *, aircraft: bool = True
    ) -> None:
        """Combatants, projectiles and chunks. Aircraft may be left for `draw_aircraft`."""
        stage = self._stage(surface, view, moment)
        swarming = []
        for thing in _active(view, moment.scene.things):
            if thing.model.type in SWARMING_TYPES:
                swarming.append(thing)
            elif aircraft or not _flies(thing):
                draw_thing(stage, thing, look_of(thing))
        draw_swarms(stage, swarming)

    def draw_aircraft(self, surface: Surface, view: View, moment: Moment) -> None:
        """Those that are still whole. They pass in front of smoke, so as never to be lost in it."""
        stage = self._stage(surface, view, moment)
        for thing in _active(view, list(filter(_flies, moment.scene.things))):
            draw_thing(stage, thing, look_of(thing))

    def draw_lights(self, surface: Surface, view: View, moment: Moment, night: float) -> None:
        """What neither smoke nor `night` (0 to 1) may dim: lamps, moonlight and far icons."""
        lamplight, far = round(night * 8) / 8, view.camera.zoom < icons.FIRST_ZOOM
        if not (lamplight or far):
            return
        stage = self._stage(surface, view, moment)
        whole = [each for each in moment.scene.things if each.domain and each.wrecked_tick == NEVER]
        for thing in _active(view, whole):
            if far:
                icons.draw_icon(stage, thing)
            elif thing.y > -1.0:
                moonlight = lamplight * _MOONLIGHT.get(thing.model.type, 0.0)
                look = Look(thing.side, look_of(thing).wear, None, lamplight, moonlight)
                draw_thing(stage, thing, look)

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
        look = Look(side) if model.type in INACTIVE_TYPES else look_of(ThingView(0, model, side))
        return self._textures.get(
            ("portrait", model, side, size, tuple(stores)),
            lambda: draw_portrait(self._library, self._press, model, stores, look, size),
        )

    def _stage(self, surface: Surface, view: View, moment: Moment) -> Stage:
        return Stage(surface, view, moment, self._library, self._press, self._textures)


def _flies(thing: ThingView) -> bool:
    return thing.model.type in _AIRCRAFT and thing.wrecked_tick == NEVER


def _active(view: View, things: list[ThingView]) -> list[ThingView]:
    things = _in_view(view, things)
    if view.camera.zoom < _FAR_ZOOM:
        things = [thing for thing in things if thing.model.type in _DEPTHS]
    return sorted(things, key=lambda thing: _DEPTHS.get(thing.model.type, len(_DEPTHS)))


def _in_view(view: View, things: list[ThingView]) -> list[ThingView]:
    """Errs on the safe side. A tether or a pier may hang from far above the picture."""
    left, bottom, right, top = view.bounds
    return [
        thing
        for thing in things
        if left - (reach_m := thing.model.length_m / 2 + OVERHANG_M) < thing.x < right + reach_m
        and bottom - reach_m < thing.y
        and (thing.y < top + reach_m or thing.model.type in ("balloon", "bridge"))
    ]
