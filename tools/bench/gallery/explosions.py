"""Every explosion over time, in the air, on the ground and on water."""

from collections.abc import Iterator

from pygame import Surface

from sim.events import IN_AIR, ON_GROUND, ON_WATER, Event, Kind
from sim.setup.models import WEAPON_TYPES
from tools.bench.gallery._coast import LAND_X, SEA_X, CoastScene, after, coast
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.view import Camera, View

_AGES_S = (0.05, 0.15, 0.3, 0.55, 0.9, 1.4, 2.2, 3.2)
_SIZE = (236, 200)

# For each surface: where it is, what is killed there, and what bursts.
PLACES = {
    IN_AIR: (LAND_X, 300.0, "viper", "mine_balloon"),
    ON_GROUND: (LAND_X, 31.0, "battle_tank", "fuel_tank"),
    ON_WATER: (SEA_X, 0.0, "patrol_boat", "oil_tanker"),
}


def explosions_on(staging: CoastScene, surface: str) -> Iterator[tuple[str, Event, float]]:
    """The name and event of each, and the height of a picture that holds it, in metres."""
    x, y, victim, depot = PLACES[surface]
    weapons = {model.type: model.name for model in reversed(staging.studio.catalogue.models)}
    rows = [(type, Kind.BLAST, weapons[type]) for type in WEAPON_TYPES]
    rows += [
        ("kill", Kind.KILL, victim),
        ("crash", Kind.CRASH, "viper"),
        ("burst", Kind.BURST, depot),
    ]
    for name, kind, model in rows:
        event = staging.event(kind, model, x, y, surface)
        yield (
            name.replace("_", " "),
            event,
            4.6 * max(event.value, 6.0 if kind is Kind.BLAST else 24.0),
        )


def sheets() -> Iterator[tuple[str, Surface]]:
    staging = CoastScene()
    empty = staging.studio.moment([], coast, hour=8.5, cloud=0.0)
    for surface in PLACES:
        pictures = []
        for name, event, tall_m in explosions_on(staging, surface):
            zoom = _SIZE[1] / tall_m / View(Camera(0, 0), *_SIZE).unit
            camera = Camera(event.x, event.y + (0.0 if surface == IN_AIR else 0.3 * tall_m), zoom)
            for age_s in _AGES_S:
                picture = staging.picture(after(empty, event, age_s), camera, _SIZE)
                pictures.append((name if age_s == _AGES_S[0] else f"{age_s} s", picture))
        yield f"explosions-{surface}", contact_sheet(pictures, len(_AGES_S))
