"""What the sources of effects share while one picture is built."""

from functools import cached_property

from flight.session.history import Rows
from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.picture.detail import Detail
from viewer.picture.effects.models import model_effects
from viewer.picture.ground import profile_of
from viewer.picture.light import Light
from viewer.picture.region import Region
from viewer.picture.swings import ship_swings

# Smoke or a wake may reach into the picture from this far outside it.
NEAR_M = 150.0

# Only the latest so many events or samples make effects, which bounds the memory of a picture.
MAX_ROWS = 30_000

_HIT_TICKS = 4 * TICK_RATE  # The smoke from a hit has risen in full by then.


class EffectContext:
    def __init__(
        self, moment: Moment, region: Region, detail: Detail, light: Light, flashes: float
    ) -> None:
        self.moment, self.region, self.detail, self.flashes = moment, region, detail, flashes
        self.daylight = sum(light.ambient.tolist()) / 3
        self.ground = profile_of(moment.scene.terrain)
        self.models = model_effects(moment.scene.setup.catalogue)
        self.ship_swings = ship_swings(moment, region)
        self.left, self.right = left, right = region.span(NEAR_M)
        self.things = [t for t in moment.scene.things if left < t.x < right and not t.gone]

    @cached_property
    def recent_hits(self) -> Rows:
        return self.moment.recent_events(_HIT_TICKS, Kind.HIT)
