"""Each climate, hour and weather, and the ground from close by to far off."""

from collections.abc import Iterator

from pygame import Surface

from sim.events import Event, Kind
from sim.setup.models import CLIMATES
from tools.bench.gallery._coast import LAND_X, SHORE_X, CoastScene, after
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.view import Camera

_SIZE = (960, 540)
_CAMERA = Camera(SHORE_X + 90, 110, 2.6)
WEATHERS: dict[str, dict[str, float]] = {
    "clear": {"cloud": 0.0},
    "overcast": {"cloud": 1.0},
    "rain": {"rain": 1.0, "cloud": 0.9, "wind_mps": 8.0},
    "snow": {"snow": 1.0, "cloud": 0.8},
    "fog": {"fog": 1.0},
    "storm": {"storm": 1.0, "rain": 1.0, "cloud": 1.0, "wind_mps": -20.0},
}


def sheets() -> Iterator[tuple[str, Surface]]:
    staging = CoastScene()
    moments = {name: staging.landscape(name) for name in CLIMATES}
    hours = {
        f"{hour} h": staging.landscape(hour=hour) for hour in (5.4, 6.5, 15.0, 17.9, 19.0, 23.0)
    }
    weathers = {
        name: staging.landscape("arctic" if name == "snow" else "temperate", **dials)
        for name, dials in WEATHERS.items()
    }
    weathers["storm"] = after(weathers["storm"], Event(0, Kind.LIGHTNING, SHORE_X - 90, 0.0), 0.1)
    for stem, group in (("climates", moments), ("hours", hours), ("weather", weathers)):
        pictures = [(name, staging.picture(each, _CAMERA, _SIZE)) for name, each in group.items()]
        yield stem, contact_sheet(pictures, 2)

    moment = staging.landscape()
    for x, radius_m, half_m in (
        (LAND_X - 20, 22, -4),
        (LAND_X + 50, 30, 7),
        (SHORE_X + 50, 18, -8),
    ):
        moment.scene.terrain = moment.scene.terrain.cratered(x, float(radius_m), float(half_m))
    views = [Camera(LAND_X - 30, 35, zoom) for zoom in (20.0, 5.0, 0.8, 0.08)]
    pictures = [(f"{view.zoom} px/m", staging.picture(moment, view, _SIZE)) for view in views]
    yield "zooms", contact_sheet(pictures, 2)
