"""The 3D view's sky, sea and weather: each hour and each weather."""

from collections.abc import Iterator

from pygame import Surface

from sim.events import Event, Kind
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
