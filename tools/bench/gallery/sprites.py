"""Every model for both sides, and each animation and state of damage."""

from collections.abc import Callable, Iterator, Sequence
from math import cos, pi

from pygame import Surface

from sim.phases import Phase
from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES, WEAPON_TYPES
from sim.units import BLUE, NEUTRAL, RED
from tools.bench.gallery._studio import LAND_Y, MIDDLE_X, TICK, Studio, land, sea
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.view import Camera, View
from viewer.flat.renderer import Renderer

Picture = tuple[str, Surface]

_BACKDROP = (132, 180, 226)
_BOTH = (BLUE, RED)

# For each sheet of portraits: its types, the sides shown, the columns, and a picture's height.
_PORTRAITS = {
    "aircraft": ((*AIRPLANE_TYPES, "helicopter", "balloon", "parachutist"), _BOTH, 6, 160),
    "ships": (("carrier", "warship", "cargo_ship", "submarine"), _BOTH, 4, 150),
    "vehicles": (("tank", "truck", "train", "infantry", "flak", "missile_site"), _BOTH, 8, 160),
    "structures": (("radar", "tower", "building", "fuel_depot", "bridge", "runway"), _BOTH, 8, 190),
    "nature": (("tree", "rock"), (NEUTRAL,), 10, 280),
    "weapons": ((*WEAPON_TYPES, "pickup", "chunk"), (BLUE,), 8, 120),
}


def sheets() -> Iterator[Picture]:
    gallery = _Gallery()
    for name, (types, sides, columns, height) in _PORTRAITS.items():
        pictures = gallery.portraits(types, sides, (1900 // columns, height))
        yield f"sprites-{name}", contact_sheet(list(pictures), columns)
    for poses in (gallery.flying, gallery.deck, gallery.damage, gallery.works):
        yield f"sprites-{poses.__name__}", contact_sheet(list(poses()), 4)


class _Gallery:
    def __init__(self) -> None:
        self._studio = Studio()
        self._thing = self._studio.thing
        self._renderer = Renderer()

    def portraits(
        self, types: Sequence[str], sides: Sequence[int], size: tuple[int, int]
    ) -> Iterator[Picture]:
        for model in self._studio.catalogue.models:
            for side in sides if model.type in types else ():
                picture = Surface(size, 0, 32)
                picture.fill(_BACKDROP)
                art = self._renderer.things.portrait(model, side, (size[0], size[1] - 24))
                picture.blit(art, (0, 24))
                yield model.title, picture

    def flying(self) -> Iterator[Picture]:
        for eighth in (7, 6, 5, 4, 3, 2, 1, 0):
            jet = self._thing("kestrel", 0, 400, roll=eighth * pi / 8, afterburner=True)
            yield f"Roll, {eighth}/8 to go", self._shot([jet], -5, 400, 50)
        for name, side in (("shrike", BLUE), ("buffalo", BLUE), ("viper", RED), ("condor", RED)):
            jet = self._thing(name, 0, 400, side, roll=1.2, angle=0.3, afterburner=True)
            yield "Rolling", self._shot([jet], -3, 400, 2 * jet.model.length_m)
        for gear, folded in ((0.5, 0.0), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0)):
            jet = self._thing("kestrel", 0, 400, gear=gear, folded=folded, airbrake=not folded)
            yield f"Gear {gear}, wings folded {folded}", self._shot([jet], 0, 400, 34)

    def deck(self) -> Iterator[Picture]:
        for name, facing in (("fleet_carrier", 1), ("supercarrier", 1), ("escort_carrier", -1)):
            ship = self._thing(name, 0, 0, facing=float(facing))
            length_m, wheels_y = ship.model.length_m * facing, ship.model.height_m + 3.5
            hook_x = MIDDLE_X - 0.2 * length_m - 10.4 * facing
            states: list[tuple[str, float, float, dict[str, object]]] = [
                ("The wire", -0.2, 0.0, {"caught_wire": 1, "hook_x": hook_x}),
                ("The elevator", -0.13, 6.0, {"elevator": 0.5}),
                ("The hangar", -0.13, 12.0, {"elevator": 1.0}),
                ("The catapult", 0.12, 0.0, {"deflectors": [1.0, 0.0]}),
            ]
            for caption, share, down_m, state in states:
                ship = self._thing(name, 0, 0, BLUE, facing=float(facing), **state)
                jet = self._thing(
                    "kestrel",
                    share * length_m,
                    wheels_y - down_m,
                    facing=float(facing),
                    gear=1.0,
                    folded=float(down_m > 0),
                    afterburner="deflectors" in state,
                    phase=Phase.READY,
                )
                yield caption, self._shot([ship, jet], share * length_m - 8 * facing, 24, 90, sea)

    def damage(self) -> Iterator[Picture]:
        for names in (("viper", "mantis"), ("battle_tank", "heavy_flak"), ("factory", "house")):
            for health in (0.6, 0.2, 0.0):
                first, second = (self._studio.catalogue.by_name[name] for name in names)
                span_m = 1.3 * (first.length_m + second.length_m)
                y = LAND_Y + (12 if first.type == "airplane" else 0)
                wrecked = {} if health else {"wrecked_tick": 0}
                things = [
                    self._thing(name, east_m * span_m, y, side, health=health, **wrecked)
                    for name, east_m, side in zip(names, (-0.17, 0.3), (RED, BLUE), strict=True)
                ]
                yield f"Health {health}", self._shot(things, 0, y + span_m / 7, span_m)
        ship = self._thing("cruiser", 0, -8, RED, angle=0.22, health=0.0, wrecked_tick=0)
        yield "Sinking", self._shot([ship], 0, 10, 200, sea)
        trees = ("oak", "spruce", "coconut_palm", "acacia")
        for caption, fate in (("Burnt", "burnt_tick"), ("Felled", "wrecked_tick")):
            row = [self._thing(name, 24 * n - 36, **{fate: 0}) for n, name in enumerate(trees)]
            yield caption, self._shot(row, 0, LAND_Y + 14, 110, tick=9000)

    def works(self) -> Iterator[Picture]:
        def valley(east_m: float) -> float:
            return LAND_Y - 26 * (1 + cos(min(abs(east_m) / 90, 1) * pi))

        def cratered(east_m: float) -> float:
            return LAND_Y - 4 * (1 + cos(min(abs(east_m) / 22, 1) * pi))

        for name in ("trestle_bridge", "truss_bridge", "arch_bridge"):
            bridge = self._thing(name)
            yield bridge.model.title, self._shot([bridge], 0, 25, 220, valley)
        fallen = self._thing("truss_bridge", health=0.0, wrecked_tick=0)
        yield "Fallen", self._shot([fallen], 0, 25, 220, valley)
        for name in ("dirt_strip", "airstrip", "air_base"):
            jet = self._thing("buffalo", -60, LAND_Y + 4, gear=1.0)
            runway = self._thing(name)
            yield runway.model.title, self._shot([runway, jet], -45, 55, 150, cratered)
        town = [self._thing("house", 50, valley(50)), self._thing("lighthouse", 85, valley(85))]
        yield "On a slope", self._shot(town, 60, 48, 130, valley)
        fleet = [self._thing("frigate", 0, 0, RED), self._thing("hunter_sub", 20, -24)]
        fleet += [self._thing("barrage_balloon", 70, 40), self._thing("viper", -40, 45, RED)]
        yield "At sea", self._shot(fleet, 0, 10, 180, sea)
        yield "At night", self._shot(fleet, 0, 10, 180, sea, hour=23.0)
        yield "At night", self._shot(town, 60, 48, 130, valley, hour=23.0)
        names = ("kestrel", "condor", "gnat", "light_tank", "light_flak", "house")
        far = [
            self._thing(name, 130 * n - 800 + 60 * side, 400 if n < 3 else LAND_Y, side)
            for n, name in enumerate(names)
            for side in (BLUE, RED)
        ]
        yield "From far away", self._shot(far, -400, 200, 2000)

    def _shot(
        self,
        things: Sequence[ThingView],
        east_m: float,
        y: float,
        span_m: float,
        ground: Callable[[float], float] = land,
        tick: int = TICK,
        hour: float = 11.0,
    ) -> Surface:
        """A picture `span_m` across, cut from the middle of a 720p frame."""
        frame = Surface((1280, 720), 0, 32)
        picture = frame.subsurface((400, 225, 480, 270))
        zoom = picture.width / span_m / View(Camera(0, 0), *frame.size).unit
        moment = self._studio.moment(things, ground, tick, hour=hour)
        self._renderer.draw(frame, moment, Camera(MIDDLE_X + east_m, y, zoom))
        return picture.copy()
