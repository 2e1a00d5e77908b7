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
_INLAND = looking_at((SHORE_X - 130, 90, 150), (SHORE_X + 110, 82, -60), 48)
_SEAWARD = looking_at((SHORE_X + 70, 158, -14), (SHORE_X - 400, 130, 170), 45)


def sheets() -> Iterator[tuple[str, Surface]]:
    staging = CoastScene()
    crash = staging.event(Kind.CRASH, "viper", LAND_X - 180, 14.0, ON_GROUND)
    days = [(name, staging.landscape(name, hour=8.0)) for name in CLIMATES]
    nights = [("", after(staging.landscape(name, hour=22.0), crash, 5.0)) for name in CLIMATES]
    pictures = [(name, solid_picture(each, _INLAND, _SIZE)) for name, each in days + nights]
    yield "solid-climates", contact_sheet(pictures, len(CLIMATES))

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
