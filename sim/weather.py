"""Wind, rain, snow, fog, storms and the time of day."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.fields import Fields
from sim.rng import Rng
from sim.setup.tuning import WeatherTuning
from sim.trig import clamp, toward
from sim.units import TICK_RATE, TICK_S

# What a mission or a script can set, with the least, the most and the usual value of each.
DIALS: Final = {
    "hour": (0.0, 24.0, 11.0),
    "wind_mps": (-30.0, 30.0, 0.0),
    "gust_mps": (0.0, 20.0, 0.0),
    "cloud": (0.0, 1.0, 0.3),
    "rain": (0.0, 1.0, 0.0),
    "snow": (0.0, 1.0, 0.0),
    "fog": (0.0, 1.0, 0.0),
    "storm": (0.0, 1.0, 0.0),
}

_GUST_TICKS: Final = 90
_GUST_CHANGE_PER_TICK: Final = 0.02


@final
class Dial:
    """A value that moves evenly from `start` to `goal` over a span of ticks. It never changes."""

    def __init__(self, start: float, goal: float, start_tick: i64, ticks: i64) -> None:
        self.start = start
        self.goal = goal
        self.start_tick = start_tick
        self.ticks = ticks

    def at(self, tick: i64) -> float:
        done = tick - self.start_tick
        if done >= self.ticks or self.ticks == 0:
            return self.goal
        return self.start + (self.goal - self.start) * float(done) / float(self.ticks)


@final
class Weather:
    """`level(name)` reads any of DIALS; `air_mps` is the wind just now, gusts included."""

    def __init__(self, dials: dict[str, Dial]) -> None:
        self._dials = dials
        self._wind = dials["wind_mps"]
        self._gust = dials["gust_mps"]
        self._tick: i64 = 0
        self._gusting = 0.0
        self._gusting_goal = 0.0
        self.air_mps = self._wind.at(0)
        self.drift_m = 0.0  # How far the wind has carried the clouds since the start.

    def clone(self) -> Weather:
        twin = Weather(self._dials)
        twin._tick = self._tick
        twin._gusting = self._gusting
        twin._gusting_goal = self._gusting_goal
        twin.air_mps = self.air_mps
        twin.drift_m = self.drift_m
        return twin

    def fields(self, out: Fields) -> None:
        for name, dial in self._dials.items():
            out.real(name, dial.at(self._tick))
            out.real(name + " goal", dial.goal)
            out.whole(name + " goal tick", dial.start_tick + dial.ticks)
        out.real("gusting", self._gusting)
        out.real("gusting_goal", self._gusting_goal)
        out.real("air_mps", self.air_mps)
        out.real("drift_m", self.drift_m)

    def level(self, name: str) -> float:
        return self._dials[name].at(self._tick)

    def turn(self, name: str, goal: float, ticks: i64) -> None:
        dials = self._dials.copy()
        dials[name] = Dial(self.level(name), goal, self._tick, ticks)
        self._dials = dials
        self._wind = dials["wind_mps"]
        self._gust = dials["gust_mps"]

    def update(self, rng: Rng) -> None:
        if self._tick % _GUST_TICKS == 0:
            self._gusting_goal = rng.between(-1.0, 1.0)
        self._tick += 1
        self._gusting = toward(self._gusting, self._gusting_goal, _GUST_CHANGE_PER_TICK)
        self.air_mps = self._wind.at(self._tick) + self._gust.at(self._tick) * self._gusting
        self.drift_m += self.air_mps * TICK_S

    def visibility(self, tuning: WeatherTuning) -> float:
        """The share of its usual distance that an eye can see. Radar does not care."""
        night = clamp((abs(self.level("hour") - 12.0) - 6.0) / 2.0, 0.0, 1.0)
        falling = self.level("rain") + self.level("snow")
        murk = tuning.fog_murk * self.level("fog") + tuning.rain_murk * falling
        return max(tuning.least_visibility, 1.0 - murk - tuning.night_murk * night)

    def strikes(self, rng: Rng) -> bool:
        """Whether lightning strikes on this tick: every four seconds or so in a full storm."""
        if self._tick % (TICK_RATE // 2) != 0:
            return False
        return rng.chance(self.level("storm") / 8.0)


def steady_weather(levels: dict[str, float]) -> Weather:
    return Weather({name: Dial(levels[name], levels[name], 0, 0) for name in DIALS})
