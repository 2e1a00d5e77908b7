"""Each climate in 3D by day and by night, just after a flight's first crater."""

from collections.abc import Iterator

import numpy as np
from pygame import Surface

from flight.autopilot import Autopilot
from flight.missions.mission import load_mission
from flight.session.live import Flight
from flight.session.moment import Moment
from sim.events import Event, Kind
from sim.weather import steady_weather
from tools.bench.gallery._solid import solid_picture
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.perspective import CameraPose, looking_at
from viewer.gfx.maths import Array

_SIZE = (640, 360)
_MISSIONS = ("first-strike", "iron-road", "blind-the-ridge", "beachhead")
_TICKS_AFTER, _LONGEST_TICKS = 50, 20_000


def sheets() -> Iterator[tuple[str, Surface]]:
    moments = [_after_first_crater(name) for name in _MISSIONS]
    pictures = []
    for hour in (9.5, 22.0):
        for moment, x, y in moments:
            scene = moment.scene
            scene.weather = steady_weather(
                scene.setup.weather | {"hour": hour, "cloud": 0.4, "fog": 0.0}
            )
            jet = scene.find(scene.seats[0].jet)
            assert jet is not None
            pose = _past_jet(np.array([jet.x, jet.y, 0.0]), np.array([x, y + 30, 0.0]))
            caption = scene.setup.climate if hour < 12 else ""
            pictures.append((caption, solid_picture(moment, pose, _SIZE)))
    yield "solid-climates", contact_sheet(pictures, len(_MISSIONS))


def _past_jet(jet: Array, blast: Array) -> CameraPose:
    """Looks at the blast from beside the jet, with both in the picture."""
    way = np.sign(blast[0] - jet[0])
    eye = jet + np.array([-46 * way, 10.0, 30.0])
    ahead = sum((point - eye) / np.linalg.norm(point - eye) for point in (jet, blast))
    return looking_at(tuple(eye), tuple(eye + ahead + (0.0, 0.12, 0.0)), 48)


def _after_first_crater(mission: str) -> tuple[Moment, float, float]:
    """The moment, and the crater's x and y."""
    pilot = Autopilot(0)
    craters: list[Event] = []
    with Flight(load_mission(mission), 1, None) as flight:
        while flight.tick < (craters[0].tick + _TICKS_AFTER if craters else _LONGEST_TICKS):
            events = flight.step([pilot.command(flight.scene())])
            craters += [event for event in events if event.kind is Kind.CRATER]
        return flight.moment(flight.tick), craters[0].x, craters[0].y
