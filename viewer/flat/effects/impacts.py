"""The effects that events set off: explosions, muzzle flashes, splashes, steam and tyre smoke."""

import numpy as np

from flight.session.history import CODE, Rows
from sim.events import IN_AIR, Kind
from sim.units import TICK_RATE
from viewer.flat.effects.models import SURFACES, Models
from viewer.flat.effects.particles import UP, Outbursts
from viewer.flat.frame import MAX_ROWS, Frame
from viewer.gfx.maths import Array

# No smoke from an event hangs longer.
_LONGEST_TICKS = 6 * TICK_RATE

_CATAPULT_M = 70.0
_CATAPULT_TICKS = 96


def add_impacts(frame: Frame, models: Models, outbursts: Outbursts) -> None:
    rows = frame.moment.recent_events(_LONGEST_TICKS)[-MAX_ROWS:]
    kind, model, surface = rows["kind"], rows["model"], _surfaces(frame, rows)
    aloft = surface == SURFACES.index(IN_AIR)
    outbursts.add(  # What happens under water shows at the surface.
        models.recipe[model, kind, surface],
        rows["tick"],
        rows["thing"],
        rows["x"],
        np.maximum(rows["y"], 0) - 0.5 * models.height_m[model] * (kind == CODE[Kind.TOUCHDOWN]),
        models.size_m[model, kind],
        vx=rows["vx"] * np.where(aloft, 1.0, 0.7),
        vy=rows["vy"] * aloft,
        angle=np.where(kind == CODE[Kind.SHOT], rows["angle"], UP),
    )
    for launch in np.flatnonzero(kind == CODE[Kind.LAUNCH]):
        _add_catapult_steam(frame, outbursts, rows[launch])


def _surfaces(frame: Frame, rows: Rows) -> Array:
    """What each event struck, as a place in SURFACES. Any other label counts as the air."""
    labels, surfaces = rows["label"], np.zeros(len(rows), np.intp)
    for label in set(labels.tolist()):
        text = frame.moment.history.text(label)
        if text in SURFACES:
            surfaces[labels == label] = SURFACES.index(text)
    return surfaces


def _add_catapult_steam(frame: Frame, outbursts: Outbursts, launch: Rows) -> None:
    """It escapes from the slot behind the shuttle."""
    carrier = frame.moment.scene.find(int(launch["other"]))
    if carrier and carrier.airfield and carrier.model.type == "carrier":
        stroke = np.linspace(0, 1, 26)
        ticks = launch["tick"] + np.rint(np.sqrt(stroke) * _CATAPULT_TICKS) + 14
        sailed_m = carrier.vx * (frame.moment.time - launch["tick"]) / TICK_RATE
        x = launch["x"] + sailed_m + carrier.facing * (stroke * _CATAPULT_M - 8)
        outbursts.add("catapult_steam", ticks, launch["thing"], x, carrier.airfield.deck_y, 5.0)
