"""Landing cues: the gates to fly through, the flight-path line and a word of advice."""

from math import dist, hypot

from pygame import FRect

from sim.phases import Phase
from sim.scene import AirplaneView, ApproachView, ThingView
from sim.setup.models import Airframe
from viewer.gfx import theme
from viewer.gfx.canvas import Point
from viewer.gfx.text import Colour
from viewer.hud.context import OUTLINE, HudContext, draw_stroke, draw_tag

_DOT_PITCH = 22
_MAX_DOTS = 90
_CROWDED_ROWS = 260  # If the jet is nearer the top than this, the advice goes under it.
_ON_AIM_M = 22.0
_SPEED_BAND = 0.92, 1.18  # Shares of the approach speed.


def draw_landing(hud: HudContext, jet: ThingView, airplane: AirplaneView) -> None:
    approach = hud.seat.approach
    if approach is None or not (airplane.gear_wanted or is_inbound(jet, approach)):
        return
    x, y, _ = hud.moment.pose(jet)
    y -= jet.model.wheels_m if isinstance(jet.model, Airframe) else 0.0
    # The approach is for the later tick, but the deck is drawn between two ticks.
    field = hud.moment.scene.find(airplane.airfield)
    lag_m = hud.moment.pose(field)[0] - field.x if field else 0.0
    above_m = y - approach.deck_y - (approach.aim_x - x) * approach.direction * approach.slope
    landing = airplane.phase is Phase.APPROACH
    on_slope = landing and abs(above_m) < approach.gate_half_height_m

    for gate_x, gate_y in approach.gates:
        ahead_m = (gate_x - x) * approach.direction
        opacity = min(1.0, 1.0 + ahead_m / 60) * (1.0 if landing else 0.75)
        if opacity > 0:
            colour = theme.GOOD if on_slope else theme.WHITE
            _draw_gate(hud, gate_x + lag_m, gate_y, approach, colour, opacity)
    if not landing:
        return
    aim_x, aim_y = hud.place(approach.aim_x + lag_m, approach.deck_y)
    chevron = [(aim_x - 9, aim_y - 22), (aim_x, aim_y - 11), (aim_x + 9, aim_y - 22)]
    draw_stroke(hud.canvas, chevron, theme.WHITE)
    if approach.touchdown_x is not None:
        good = abs(approach.touchdown_x - approach.aim_x) < _ON_AIM_M
        end = hud.place(approach.touchdown_x + lag_m, approach.deck_y)
        _draw_path(hud, hud.place(x, y), end, theme.GOOD if good else theme.ACCENT)

    advice = _advice(above_m / approach.gate_half_height_m, jet, airplane)
    column, row = hud.place(x, y)
    colour = theme.ACCENT if advice else theme.GOOD
    row += -84 if row > _CROWDED_ROWS else 56
    draw_tag(hud.canvas, advice or "On the ball", (column, row), "centre", colour)


def is_inbound(jet: ThingView, approach: ApproachView) -> bool:
    """Whether the jet is heading for the airfield in its landing direction."""
    return jet.vx * approach.direction > 0 and (approach.aim_x - jet.x) * approach.direction > 0


def _advice(gates_high: float, jet: ThingView, airplane: AirplaneView) -> str:
    pace = hypot(jet.vx, jet.vy) / (airplane.approach_mps or 1.0)
    faults = {
        "High": gates_high > 1,
        "Low": gates_high < -1,
        "Slow": pace < _SPEED_BAND[0],
        "Fast": pace > _SPEED_BAND[1],
    }
    return " · ".join(word for word, present in faults.items() if present)


def _draw_gate(
    hud: HudContext, x: float, y: float, approach: ApproachView, colour: Colour, opacity: float
) -> None:
    half = approach.gate_half_height_m * hud.view.zoom_at(x, y)
    if not 0 < half < hud.canvas.rect.height:  # The camera has passed it, or is passing.
        return
    hoop = FRect(0, 0, half * 0.56, 2 * half)
    hoop.center = hud.place(x, y)
    hud.canvas.box(hoop.inflate(3, 3), theme.faded(OUTLINE, opacity), half, outline=7)
    hud.canvas.box(hoop, theme.faded(colour, opacity), half, outline=4)


def _draw_path(hud: HudContext, start: Point, end: Point, colour: Colour) -> None:
    length = dist(start, end)
    for dot in range(2, min(_MAX_DOTS, int(length / _DOT_PITCH))):
        share = dot * _DOT_PITCH / length
        at = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
        hud.canvas.circle(at, 4.5, OUTLINE)
        hud.canvas.circle(at, 3.5, colour)
    hud.canvas.circle(end, 9, OUTLINE, outline=5)
    hud.canvas.circle(end, 8, colour, outline=3)
