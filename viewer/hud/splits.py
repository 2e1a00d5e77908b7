"""The panel that times a race: each objective against the ghost's."""

from typing import NamedTuple

from pygame import FRect

from replay import clock
from sim.units import TICK_RATE
from viewer.gfx import theme
from viewer.gfx.text import Colour, Style, Weight
from viewer.hud.context import CAPTION, GLASS, RADIUS, HudContext
from viewer.hud.medals import time_gap

_WIDTH, _HEAD, _ROW = 400, 52, 34
_PASSED_SHOWN = 3
_NAME = Style(21, theme.WHITE, Weight.MEDIUM)
_FIGURE = theme.NUMBER.sized(23)


class _Split(NamedTuple):
    name: str
    passed: bool
    figure: str
    colour: Colour


def splits_height(hud: HudContext) -> float:
    count = len(_splits(hud))
    return _HEAD + _ROW * count if count else 0


def draw_splits(hud: HudContext, top: float) -> float:
    """Returns the top of whatever goes below it."""
    if not (height := splits_height(hud)):
        return top
    canvas, panel = hud.canvas, FRect(hud.area.right - _WIDTH, top, _WIDTH, height)
    canvas.box(panel, GLASS, RADIUS)
    canvas.text("Against the ghost", (panel.left + 22, panel.top + 24), CAPTION)
    for index, (name, passed, figure, colour) in enumerate(_splits(hud)):
        y = panel.top + 58 + _ROW * index
        style = _NAME if passed else _NAME.coloured(theme.MUTED)
        canvas.text(name, (panel.left + 22, y), style, max_width=_WIDTH - 140)
        canvas.text(figure, (panel.right - 22, y), _FIGURE.coloured(colour), "right")
    return panel.bottom + 8


def _splits(hud: HudContext) -> list[_Split]:
    """The last few that were passed, and the ghost's next one while the mission is undecided."""
    if hud.race is None:
        return []
    (_, own, ghosts), scene = hud.race, hud.moment.scene
    passed = list(own.items())[-_PASSED_SHOWN:]
    rows = [_Split(name, True, *_compared(tick, ghosts.get(name))) for name, tick in passed]
    coming = next((name for name in ghosts if name not in own), None)
    if coming is not None and not scene.outcome:
        # The gap counts in tenths while it grows, which is as fast as it can be read.
        late = (scene.tick - ghosts[coming]) // 6 * 6
        figure = time_gap(late) if late > 0 else _compared(ghosts[coming], None)
        rows.append(_Split(coming, False, *figure))
    return rows


def _compared(tick: int, ghosts_tick: int | None) -> tuple[str, Colour]:
    if ghosts_tick is None:
        return clock(tick, TICK_RATE), theme.MUTED
    return time_gap(tick - ghosts_tick)
