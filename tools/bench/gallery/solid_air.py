"""The 3D view's sky, sea and weather: each climate by day and night, each hour and each weather."""

from collections.abc import Iterator

from pygame import Surface

from sim.events import ON_GROUND, Event, Kind
from sim.setup.models import CLIMATES
from tools.bench.gallery._coast import LAND_X, SHORE_X, CoastScene, after
from tools.bench.gallery._solid import solid_picture
from tools.bench.gallery.landscapes import WEATHERS
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.perspective import looking_at

_SIZE = (640, 360)
_INLAND = looking_at((SHORE_X - 330, 120, 260), (SHORE_X + 90, 100, -60), 45)
_SEAWARD = looking_at((SHORE_X + 200, 130, -90), (SHORE_X - 400, 150, 130), 45)


def sheets() -> Iterator[tuple[str, Surface]]:
    staging = CoastScene()
    crash = staging.event(Kind.CRASH, "viper", LAND_X - 180, 14.0, ON_GROUND)
    pictures = []
    for name in CLIMATES:
        day, night = staging.landscape(name, hour=9.0), staging.landscape(name, hour=23.0)
        pictures.append((name, solid_picture(day, _INLAND, _SIZE)))
        pictures.append(("", solid_picture(after(night, crash, 5.0), _INLAND, _SIZE)))
    yield "solid-climates", contact_sheet(pictures, 2)

    pictures = [
        (f"{hour} h", solid_picture(staging.landscape(hour=hour), _SEAWARD, _SIZE))
        for hour in (5.4, 6.1, 7.5, 15.0, 18.2, 19.8)
    ]
    yield "solid-hours", contact_sheet(pictures, 2)

    moments = {
        name: staging.landscape("arctic" if name == "snow" else "temperate", **dials)
        for name, dials in WEATHERS.items()
    }
    moments["storm"] = after(moments["storm"], Event(0, Kind.LIGHTNING, LAND_X, 30.0), 0.1)
    pictures = [(name, solid_picture(each, _INLAND, _SIZE)) for name, each in moments.items()]
    yield "solid-weather", contact_sheet(pictures, 2)
