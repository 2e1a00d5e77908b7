"""Staged moments of the landscape: a coast in any climate, and any event at any age."""

from dataclasses import replace

import numpy as np
from pygame import Surface

from flight.session.history import History
from flight.session.moment import Moment
from sim.events import Event, Kind
from sim.units import NEUTRAL, RED, TICK_RATE
from tools.bench.gallery._studio import MIDDLE_X, Studio
from viewer.camera.view import Camera
from viewer.flat.renderer import Renderer
from viewer.gfx.noise import hashes

SEA_X, SHORE_X, LAND_X = MIDDLE_X - 600, MIDDLE_X - 170, MIDDLE_X + 100

_COAST = (
    (-1000, -420, -170, -60, 40, 170, 330, 620, 1000),
    (-90, -60, 0, 16, 30, 32, 85, 380, 200),
)


def coast(east_m: float) -> float:
    """Open sea, a beach, a level shelf and a mountain."""
    smooth = np.interp(east_m + np.linspace(-40, 40, 9), *_COAST).mean()
    return float(smooth + np.sin(east_m / 23) * min(abs(smooth) / 25, 4))


class CoastScene:
    def __init__(self) -> None:
        self.studio = Studio()
        self.renderer = Renderer()

    def landscape(self, climate: str = "temperate", **weather: float) -> Moment:
        """The coast with its own trees, a few targets and a jet."""
        thing, models = self.studio.thing, self.studio.catalogue.models
        trees = [model.name for model in models if climate in model.climates]
        things = [
            thing("kestrel", -150, 150, afterburner=True),
            thing("patrol_boat", -380, 0, RED, vx=12.0),
            thing("heavy_flak", 20, coast(20), RED),
            thing("house", -15, coast(-15), RED),
        ]
        for number, (place, pick) in enumerate(hashes(np.arange(30), 2).T.tolist()):
            east_m = -110 + 70 * place if number < 5 else 200 + 350 * place
            things.append(thing(trees[int(pick * len(trees))], east_m, coast(east_m), NEUTRAL))
        moment = self.studio.moment(things, coast, 600, **weather)
        moment.scene.setup.climate = climate
        return moment

    def event(self, kind: Kind, model: str, x: float, y: float, surface: str = "") -> Event:
        event, entry = Event(0, kind, x, y), self.studio.catalogue.by_name[model]
        event.thing, event.model, event.label = 7, entry.index, surface
        event.value = entry.burst_m if kind is Kind.BURST else getattr(entry, "blast_m", 0.0)
        return event

    def picture(self, moment: Moment, camera: Camera, size: tuple[int, int]) -> Surface:
        surface = Surface(size, 0, 32)
        self.renderer.draw(surface, moment, camera, shake=0.0)
        return surface


def after(moment: Moment, event: Event, age_s: float) -> Moment:
    """The same scene, with the event that long ago."""
    history = History()
    history.ticks = event.tick = moment.scene.tick - max(1, round(age_s * TICK_RATE))
    history.append([event])
    return replace(moment, history=history)
