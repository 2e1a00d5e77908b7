"""All that the painters of one picture share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pygame import Surface

from flight.session.moment import Moment
from sim.scene import ThingView
from sim.units import TICK_S
from viewer.camera.view import View
from viewer.flat.climates import Climate
from viewer.flat.detail import Detail
from viewer.flat.ground.profile import Profile
from viewer.flat.light import Light
from viewer.gfx.maths import Array
from viewer.gfx.textures import Texture, Textures

NEAR_M = 150.0

# Of the events or samples that a kind of effect is made from, only the latest so many count.
MAX_ROWS = 30_000


@dataclass(frozen=True)
class Frame:
    surface: Surface
    view: View
    moment: Moment
    textures: Textures
    climate: Climate
    light: Light
    detail: Detail
    flashes: float

    def under_this_light(self, make: Callable[..., Texture], *details: Hashable) -> Texture:
        """`make(light, climate, *details)`, kept for as long as the light stays the same."""
        key = (make, self.light.key, details)
        return self.textures.get(key, lambda: make(self.light, self.climate, *details))

    @cached_property
    def seconds(self) -> float:
        return self.moment.time * TICK_S

    @cached_property
    def seed(self) -> int:
        """Gives each flight its own mountains, clouds and rock."""
        return self.moment.scene.setup.seed % 1_000_003 * 101

    @cached_property
    def wind_mps(self) -> float:
        """Without gusts, which would swing a whole column of smoke at once."""
        return self.moment.scene.weather.level("wind_mps")

    @cached_property
    def drift_m(self) -> float:
        """How far the wind has carried the air."""
        weather = self.moment.scene.weather
        return weather.drift_m - weather.air_mps * (1 - self.moment.blend) * TICK_S

    @cached_property
    def near_things(self) -> list[ThingView]:
        """Those whose smoke or wake may reach into the picture."""
        left, right = self.view.bounds[0] - NEAR_M, self.view.bounds[2] + NEAR_M
        return [
            each for each in self.moment.scene.things if left < each.x < right and not each.gone
        ]

    @cached_property
    def columns_x(self) -> Array:
        """The world's x under the middle of each column of pixels."""
        return self.columns_at(self.view.scale)

    def columns_at(self, scale: float) -> Array:
        """The same for something farther off, which is seen at a smaller scale."""
        return self._columns_from_middle / scale + self.view.camera.x

    @cached_property
    def _columns_from_middle(self) -> Array:
        return np.arange(self.view.width) + (0.5 - self.view.width / 2)

    def rows_of(self, y: Array) -> Array:
        return (self.view.camera.y - y) * self.view.scale + self.view.height / 2

    @cached_property
    def sea_row(self) -> float:
        return self.view.to_screen(0.0, 0.0)[1]

    @cached_property
    def ground(self) -> Profile:
        return Profile.of(self.moment.scene.terrain, self.textures)

    @cached_property
    def first_ground(self) -> Profile:
        """The ground as it was before any crater."""
        return Profile.of(self.moment.scene.setup.terrain, self.textures)

    @cached_property
    def ground_y(self) -> Array:
        """The ground's height in each column."""
        return self.ground.heights_at(self.columns_x)

    @cached_property
    def ground_rows(self) -> Array:
        return self.rows_of(self.ground_y)

    @cached_property
    def hidden_rows(self) -> Array:
        """In each column, from this row down the ground or the sea hides all that lies behind."""
        lowest = min(self.sea_row + 4 * self.view.scale, self.view.height)
        rows: Array = np.minimum(self.ground_rows + 1, lowest, dtype=np.float32)
        return rows
