"""Every solid model, and its moving parts and states of damage."""

from collections.abc import Callable, Iterator, Sequence
from math import cos, pi, sin

from pygame import Surface

from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES, WEAPON_TYPES, Model
from sim.units import BLUE, NEUTRAL, RED
from tools.bench.gallery._solid import solid_picture
from tools.bench.gallery._studio import LAND_Y, MIDDLE_X, TICK, Studio, land, sea
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.perspective import looking_at

Tile = tuple[str, Surface]

_FLYING = (*AIRPLANE_TYPES, "helicopter", "balloon", "parachutist")
_SHIPS = ("carrier", "warship", "cargo_ship", "submarine")
_SMALL = (*WEAPON_TYPES, "pickup", "chunk")
_WIDTH, _FOV_DEG, _SKY_Y = 1600, 22.0, 500.0

# Each sheet's types and its columns.
PORTRAITS = {
    "aircraft": (_FLYING, 5),
    "ships": (_SHIPS, 4),
    "vehicles": (("tank", "truck", "train", "infantry", "flak", "missile_site"), 6),
    "structures": (("radar", "tower", "building", "fuel_depot", "bridge", "runway"), 6),
    "nature": (("tree", "rock"), 8),
    "weapons": (_SMALL, 8),
}


def valley(east_m: float) -> float:
    return LAND_Y - 18 * (1 + cos(min(abs(east_m) / 90, 1) * pi))


def cratered(east_m: float) -> float:
    return LAND_Y - 2 * (1 + cos(min(abs(east_m) / 22, 1) * pi))


def sheets() -> Iterator[Tile]:
    gallery = ModelGallery()
    for name in PORTRAITS:
        yield f"models-{name}", gallery.portraits(name)
    yield "models-states", contact_sheet(list(gallery.states()), 4)


class ModelGallery:
    def __init__(self) -> None:
        self._studio = Studio()
        self._thing = self._studio.thing

    def portraits(self, name: str) -> Surface:
        types, columns = PORTRAITS[name]
        models = [model for model in self._studio.catalogue.models if model.type in types]
        size = _WIDTH // columns, 240 if name == "nature" else _WIDTH // columns * 2 // 3
        return contact_sheet(
            [(model.title, self._portrait(model, size)) for model in models], columns
        )

    def _portrait(self, model: Model, size: tuple[int, int]) -> Surface:
        type, span_m = model.type, 1.35 * max(model.length_m, 1.8 * model.height_m)
        side = NEUTRAL if type in ("tree", "rock") else RED if model.index % 3 == 1 else BLUE
        ground: Callable[[float], float] = land
        y, east_m = LAND_Y, 0.0
        aim_y = y + model.height_m / 2
        if type in (*_FLYING, *_SMALL):
            y = aim_y = _SKY_Y
            ground, span_m = sea, max(0.85 * span_m, 9.0 if type in ("cannon", "flare") else 5.0)
        elif type in _SHIPS:
            ground, y, aim_y, span_m = sea, 0.0, model.height_m / 2, model.length_m
        elif type == "bridge":
            ground, aim_y, span_m = valley, y, model.length_m
        elif type == "runway":
            east_m, aim_y, span_m = -0.1 * model.length_m, y + 8, 130.0
        elif side == NEUTRAL:
            span_m = 1.2 * max(model.length_m, model.height_m)
        thing = self._thing(model.name, 0, y, side)
        return self.shot([thing], east_m, aim_y, span_m, ground, size=size)

    def states(self) -> Iterator[Tile]:
        thing, shot = self._thing, self.shot
        jet = thing("kestrel", 0, _SKY_Y, roll=1.0, angle=0.2, afterburner=True)
        yield "Rolling", shot([jet], -3, _SKY_Y, 42, turn=-0.7)
        jet = thing("viper", 0, _SKY_Y, RED, facing=-1.0, gear=0.7, airbrake=True)
        yield "Gear and airbrake", shot([jet], 0, _SKY_Y, 32, turn=-0.5, rise=0.02)
        for caption, facing, east_m, down_m, state in (
            ("The catapult", 1.0, 36, 0, {"deflectors": [1.0, 0.0]}),
            ("The wire", 1.0, -60, 0, {"caught_wire": 1, "hook_x": MIDDLE_X - 70.4}),
            ("The elevator", -1.0, 39, 6, {"elevator": 0.5}),
        ):
            ship = thing("fleet_carrier", 0, 0, BLUE, facing=facing, **state)
            jet = thing(
                "kestrel", east_m, 27.5 - down_m, facing=facing, gear=1.0, folded=down_m / 6
            )
            yield caption, shot([ship, jet], east_m - 6 * facing, 26, 70, sea, rise=0.4)
        jet = thing("buffalo", -40, LAND_Y + 4, gear=1.0)
        yield "A cratered runway", shot([thing("airstrip"), jet], -35, LAND_Y + 5, 110, cratered)
        fallen = thing("truss_bridge", health=0.0, wrecked_tick=0)
        yield "A fallen bridge", shot([fallen], 0, LAND_Y - 8, 170, valley)
        town = [thing("house", 50, valley(50)), thing("lighthouse", 85, valley(85))]
        yield "On a slope", shot(town, 62, 48, 100, valley)
        for health in (0.6, 0.2, 0.0):
            state = {"health": health} | ({} if health else {"wrecked_tick": 0})
            names = (("battle_tank", -28, 0), ("house", -6, 0), ("viper", 22, 2))
            row = [
                thing(name, east_m, LAND_Y + up_m, BLUE, **state) for name, east_m, up_m in names
            ]
            yield f"Health {health}", shot(row, 0, LAND_Y + 5, 72, turn=0.3, tick=90_000)
        trees = [thing("oak", -20, burnt_tick=0), thing("spruce", 25, wrecked_tick=0)]
        yield "Burnt and felled", shot(trees, 0, LAND_Y + 8, 100, tick=90_000)
        fleet = [thing("frigate", 0, 0, RED), thing("barrage_balloon", 70, 40)]
        fleet += [thing("hunter_sub", 110, -24), thing("mantis", -30, 45)]
        yield "At sea", shot(fleet, 40, 15, 200, sea)
        yield "At night", shot([thing("supercarrier", 0, 0)], 0, 25, 300, sea, hour=23.0)
        yield "At night", shot(town, 62, 48, 100, valley, hour=23.0)
        yield "Woods", shot([], 0, LAND_Y, 900, rise=0.2)

    def shot(
        self,
        things: Sequence[ThingView],
        east_m: float,
        y: float,
        span_m: float,
        ground: Callable[[float], float] = land,
        *,
        size: tuple[int, int] = (400, 250),
        turn: float = 0.6,
        rise: float = 0.3,
        tick: int = TICK,
        hour: float = 13.5,
    ) -> Surface:
        """A picture about `span_m` across, from `turn` radians round towards the east."""
        x, away_m = MIDDLE_X + east_m, 1.93 * span_m * (size[1] / size[0]) ** 0.5
        eye = x + away_m * sin(turn), y + away_m * rise, away_m * cos(turn)
        moment = self._studio.moment(things, ground, tick, hour=hour, cloud=0.0)
        return solid_picture(moment, looking_at(eye, (x, y, 0.0), _FOV_DEG), size)
