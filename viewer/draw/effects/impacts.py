"""The effects that events set off: explosions, muzzle flashes, splashes, steam and tyre smoke."""

import numpy as np

from flight.history import CODE, Rows
from sim.events import ON_WATER, Kind
from sim.units import TICK_RATE
from viewer.draw.effects.models import NO_RECIPE, SURFACES, Models, explosion
from viewer.draw.effects.particles import UP, Outbursts
from viewer.draw.frame import Frame
from viewer.draw.paint.noise import Array

# How long the smoke of any explosion hangs, and that of a shot.
_EXPLOSION_TICKS = 9 * TICK_RATE
_SHOT_TICKS = 2 * TICK_RATE

_CATAPULT_M = 75.0
_CATAPULT_TICKS = 66
_KINDS = (Kind.BLAST, Kind.KILL, Kind.CRASH, Kind.BURST, Kind.LAUNCH, Kind.TOUCHDOWN, Kind.PICKUP)


def add_impacts(frame: Frame, models: Models, outbursts: Outbursts) -> None:
    def add(
        recipe: str | Array, rows: Rows, size_m: Array | float, angle: Array | float = UP
    ) -> None:
        if not isinstance(recipe, str):
            size_m = np.where(recipe == NO_RECIPE, 0.0, size_m)
        places = rows["tick"], rows["thing"], rows["x"], rows["y"]
        outbursts.add(recipe, *places, size_m, vx=rows["vx"], vy=rows["vy"], angle=angle)

    events = frame.moment.recent_events(_EXPLOSION_TICKS, *_KINDS)
    for kind in _KINDS:
        rows = events[events["kind"] == CODE[kind]]
        if not len(rows):
            continue
        model, bulk_m = rows["model"], models.bulk_m[rows["model"]]
        match kind:
            case Kind.BLAST:
                add(models.blast[model, _surfaces(frame, rows)], rows, bulk_m)
            case Kind.KILL:
                add(models.kill[model], rows, bulk_m)
            case Kind.CRASH:
                add(_by_surface("crash")[_surfaces(frame, rows)], rows, bulk_m)
            case Kind.BURST:
                aloft = rows["y"] > np.maximum(frame.ground.heights_at(rows["x"]), 0) + 30
                add(_by_surface("burst")[np.where(aloft, 0, 1)], rows, rows["value"])
            case Kind.LAUNCH:
                _add_catapult_steam(frame, outbursts, rows)
            case Kind.TOUCHDOWN:
                wheels = rows.copy()
                wheels["y"] -= 0.55 * models.height_m[model]
                add("tyre_smoke", wheels, 0.3 * models.length_m[model])
            case _:
                add("sparkle", rows, 12.0)

    shots = frame.moment.recent_events(_SHOT_TICKS, Kind.SHOT)
    size_m = np.minimum(models.length_m[shots["model"]], 6.0)
    add(models.muzzle[shots["model"]], shots, size_m, shots["angle"])

    bounces = frame.moment.recent_events(_SHOT_TICKS, Kind.BOUNCE)
    if len(bounces):
        surfaces = _surfaces(frame, bounces)
        size_m = models.length_m[bounces["model"]] * np.clip(bounces["value"] / 25, 0.4, 1.6)
        size_m *= np.where(surfaces == SURFACES.index(ON_WATER), 1.4, 1.0)
        add(_by_surface("bounce")[surfaces], bounces, size_m)


def _by_surface(name: str) -> Array:
    return np.array([explosion(name, surface) for surface in SURFACES])


def _surfaces(frame: Frame, rows: Rows) -> Array:
    """What each event struck, as a place in SURFACES."""
    labels, which = np.unique(rows["label"], return_inverse=True)
    texts = map(frame.moment.history.text, labels.tolist())
    return np.array([SURFACES.index(text) if text in SURFACES else 0 for text in texts])[which]


def _add_catapult_steam(frame: Frame, outbursts: Outbursts, launches: Rows) -> None:
    """It escapes from the slot as the shuttle passes."""
    stroke = np.linspace(0, 1, 26)
    for launch in launches:
        carrier = frame.moment.scene.find(int(launch["other"]))
        if carrier is None or carrier.airfield is None or not carrier.airfield.catapults_x:
            continue
        ticks = launch["tick"] + np.rint(np.sqrt(stroke) * _CATAPULT_TICKS)
        sailed_m = carrier.vx * (frame.moment.time - launch["tick"]) / TICK_RATE
        x = launch["x"] + sailed_m + carrier.facing * (stroke * _CATAPULT_M - 4)
        outbursts.add("catapult_steam", ticks, launch["thing"], x, carrier.airfield.deck_y, 5.0)
