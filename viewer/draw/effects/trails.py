"""What moving things leave behind them, laid along their paths in the history."""

from dataclasses import dataclass

import numpy as np

from flight.history import SAMPLE, SAMPLE_TICKS, Rows
from sim.events import Kind
from sim.units import TICK_RATE, TICK_S
from viewer.draw.effects.models import Models
from viewer.draw.effects.particles import Outbursts
from viewer.draw.frame import Frame
from viewer.draw.paint.noise import Array, runs, smoothstep
from viewer.draw.paint.strokes import paint_strokes

_TRAIL_TICKS = 4 * TICK_RATE
_MARGIN_M = 160.0
_SMOKES_BELOW_HEALTH = 0.6
_CONTRAIL_HEIGHTS_M = (480.0, 800.0)
_WIDEST_RIBBON = 9.0  # In 1080p pixels.

# A sample, with room for the fraction of a tick.
_POINT = np.dtype(
    [("tick", "f8"), *((name, "i4") for name in ("thing", "model"))]
    + [(name, "f4") for name in ("x", "y", "angle", "power", "health")]
)


@dataclass(frozen=True)
class Legs:
    """The straight pieces of every path near the view, each from a `start` to an `end`."""

    start: Rows
    end: Rows

    def where(self, chosen: Array) -> "Legs":
        return Legs(self.start[chosen], self.end[chosen])


def recent_legs(frame: Frame) -> Legs:
    """From sample to sample, and on to where each thing is now or where it ended."""
    moment = frame.moment
    left, _, right, _ = frame.view.bounds
    left, right = left - _MARGIN_M, right + _MARGIN_M
    now = [
        (moment.time, thing.id, thing.model.index, *moment.pose(thing), 0.0, 0.0)
        for thing in moment.scene.things
        if left < thing.x < right and not thing.gone and thing.model.type != "cannon"
    ]
    parts = [np.array(now, _POINT)]
    samples = moment.recent_samples(_TRAIL_TICKS)
    ends = moment.recent_events(_TRAIL_TICKS, Kind.BLAST, Kind.CRASH)
    for rows in (samples, ends):
        rows = rows[(rows["x"] > left) & (rows["x"] < right)]
        points = np.zeros(len(rows), _POINT)
        for name in set(_POINT.names or ()) & set(rows.dtype.names or ()):
            points[name] = rows[name]
        points["tick"] += rows.dtype != SAMPLE  # An event is over by the end of its tick.
        parts.append(points)
    points = np.concatenate(parts)
    points = points[np.lexsort((points["tick"], points["thing"]))]
    ticks = np.diff(points["tick"])
    joined = (np.diff(points["thing"]) == 0) & (ticks > 0) & (ticks <= SAMPLE_TICKS)
    return Legs(points[:-1][joined], points[1:][joined])


def add_trails(frame: Frame, models: Models, legs: Legs, outbursts: Outbursts) -> None:
    start = legs.start
    model, health = start["model"], start["health"]
    types, length_m = models.type[model], models.length_m[model]
    age_s = (frame.moment.time - start["tick"]) * TICK_S

    # From afar, puffs a tick apart would fall on the same pixel.
    sparse = 1 if frame.view.camera.zoom > 1.2 else 2 if frame.view.camera.zoom > 0.5 else 3
    sparse = max(sparse, round(1 / frame.detail.particles))

    def shed(
        recipe: str, chosen: Array, every: int, size_m: Array, opacity: Array | None = None
    ) -> None:
        """Sets a recipe off every few ticks along the chosen legs, from the thing's tail."""
        chosen = np.flatnonzero(chosen)
        if not len(chosen):
            return
        every = min(every * sparse, SAMPLE_TICKS)
        first, last = start[chosen], legs.end[chosen]
        ticks = last["tick"] - first["tick"]
        leg, step = runs(np.zeros(len(chosen), int), np.ceil(ticks / every).astype(int))
        vx, vy = (((last[axis] - first[axis]) / ticks)[leg] for axis in "xy")
        first, chosen, later = first[leg], chosen[leg], step * every
        tail_m = 0.4 * length_m[chosen]
        outbursts.add(
            recipe,
            first["tick"] + later,
            first["thing"],
            first["x"] + vx * later - tail_m * np.cos(first["angle"]),
            first["y"] + vy * later - tail_m * np.sin(first["angle"]),
            size_m[chosen],
            vx=vx * TICK_RATE,
            vy=vy * TICK_RATE,
            opacity=1.0 if opacity is None else opacity[chosen],
        )

    flies, dry = models.flies[model], start["y"] > 0
    motor = (start["power"] > 0) & ~flies & dry
    shed("motor_smoke", motor & _is_missile(types), 1, 1.6 + 0.28 * length_m)
    shed("rocket_smoke", motor & (types == "rocket"), 1, 0.5 * length_m)
    shed("flare_smoke", (types == "flare") & dry, 2, 1.6 * length_m)
    shed("bubbles", (types == "torpedo") & ~dry, 3, 0.3 * length_m)
    shed("cinders", models.fiery[model] & dry & (age_s < 1.2), 2, np.minimum(length_m, 3.4))

    girth_m = 2.2 + 0.09 * length_m
    hurt = 1 - health / _SMOKES_BELOW_HEALTH
    shed("damage_smoke", flies & (hurt > 0) & (health > 0), 2, girth_m, 0.35 + 0.65 * hurt)
    shed("wreck_smoke", flies & (health <= 0) & dry, 2, girth_m * 1.2)
    shed(
        "wreck_fire", flies & (health < 0.22) & dry & (age_s < 0.6), 1, girth_m * (0.3 + 0.7 * hurt)
    )

    # A low, fast pass tears spray from the sea.
    low = np.flatnonzero(models.winged[model] & dry & (start["y"] < 20) & (age_s < 1.5))
    if len(low):
        x, height = start["x"][low, None], start["y"][low, None]
        run_m = legs.end["x"][low, None] - x
        size_m = 7 * (1 - height / 20) * (frame.ground.heights_at(x) < 0) * (np.abs(run_m) > 4)
        later = np.arange(0, SAMPLE_TICKS, 2)
        ticks, thing = start["tick"][low, None] + later, start["thing"][low, None]
        outbursts.add("skim", ticks, thing, x + run_m * later / SAMPLE_TICKS, 0.0, size_m)


def draw_ribbons(frame: Frame, models: Models, legs: Legs) -> None:
    """Contrails high up, vapour in a hard turn, and the thin core of a missile's smoke."""
    model = legs.start["model"]
    motor = (legs.start["power"] > 0) & _is_missile(models.type[model])
    chosen = (models.winged[model] & (legs.start["health"] > 0)) | motor
    if not chosen.any():
        return
    legs, motor, view = legs.where(chosen), motor[chosen], frame.view
    start, end = legs.start, legs.end
    seconds = (end["tick"] - start["tick"]) * TICK_S
    age_s = (frame.moment.time - (start["tick"] + end["tick"]) / 2) * TICK_S
    speed_mps = np.hypot(end["x"] - start["x"], end["y"] - start["y"]) / seconds
    turn_radps = np.abs((end["angle"] - start["angle"] + np.pi) % (2 * np.pi) - np.pi) / seconds

    def lasting(life_s: float) -> Array:
        left: Array = np.maximum(1 - age_s / life_s, 0) ** 1.5
        return left

    high = 0.7 * smoothstep(*_CONTRAIL_HEIGHTS_M, start["y"]) * lasting(_TRAIL_TICKS * TICK_S)
    pulling = 0.6 * smoothstep(0.5, 1.2, turn_radps) * lasting(2.2)
    exhaust = 0.24 * start["power"] * lasting(1.5)
    alphas = np.maximum(np.maximum(high, pulling), exhaust) * smoothstep(55.0, 90.0, speed_mps)
    alphas = np.where(motor, 0.8 * lasting(2.5), alphas * smoothstep(0.0, 0.15, age_s))

    tail_m = 0.5 * models.length_m[start["model"]]
    ends: list[Array] = []
    for point in (start, end):
        x, y = (
            point["x"] - tail_m * np.cos(point["angle"]),
            point["y"] - tail_m * np.sin(point["angle"]),
        )
        ends += view.to_screen(x, y)
    widths = np.clip((0.7 + 0.55 * age_s) * view.camera.zoom, 1.0, _WIDEST_RIBBON) * view.unit
    shown = alphas > 0.02
    paint_strokes(frame.surface, np.array(ends)[:, shown], widths[shown], 0xFFFAFCFF, alphas[shown])


def _is_missile(types: Array) -> Array:
    guided: Array = (types == "heat_seeker") | (types == "radar_missile")
    return guided
