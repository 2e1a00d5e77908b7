"""The climate, the time of day and the weather."""

from collections.abc import Callable
from functools import partial

from flight.editing import ground
from sim.setup.models import CLIMATES
from sim.weather import DIALS
from viewer.editor.tools.base import Rows, Tool
from viewer.ui.widgets import Heading, RadioGroup, Slider


def _clock(hour: float) -> str:
    return f"{int(hour):02}:{round(hour % 1 * 60):02}"


# The weather values that are not fractions: a title, a step and a formatter for each.
_SCALES: dict[str, tuple[str, float, Callable[[float], str]]] = {
    "hour": ("Time of day", 0.25, _clock),
    "wind_mps": ("Wind", 1.0, "{:+.0f} m/s".format),
    "gust_mps": ("Gusts", 1.0, "{:.0f} m/s".format),
}


class WeatherTool(Tool):
    title = "Weather"
    hint = "A script can change all of these but the climate during a flight."
    icon = (
        ((0, -7), (5, -5), (7, 0), (5, 5), (0, 7), (-5, 5), (-7, 0), (-5, -5), (0, -7)),
        *(((11 * x, 11 * y), (15 * x, 15 * y)) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))),
        *(((8 * x, 8 * y), (11 * x, 11 * y)) for x in (1, -1) for y in (1, -1)),
    )

    def rows(self) -> Rows:
        climates = [(name.title(), name) for name in CLIMATES]
        climate = [
            RadioGroup(climates, self.state.draft.climate, self._set_climate),
            Heading("Sky"),
        ]
        return [*([] if self.state.in_flight else climate), *map(self._slider, DIALS)]

    def _slider(self, dial: str) -> Slider:
        low, high, default = DIALS[dial]
        title, step, show = _SCALES.get(dial, (dial.title(), 0.05, "{:.0%}".format))
        level = self.state.draft.get("weather", dial, default=default)
        turn = partial(self._turn, dial, title)
        return Slider(title, level, turn, low=low, high=high, step=step, show=show)

    def _turn(self, dial: str, title: str, level: float) -> None:
        draft = self.state.draft.with_setting("weather", dial, value=level)
        self.state.change(draft, f"set the {title.lower()}")

    def _set_climate(self, climate: str) -> None:
        self.state.change(ground.with_climate(self.state.draft, climate), "set the climate")
