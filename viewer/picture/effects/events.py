"""The effects that events set off: explosions, muzzle flashes, splashes, steam and tyre smoke."""

from collections.abc import Iterator

import numpy as np

from flight.session.history import CODE, Rows
from flight.session.moment import Moment
from sim.events import IN_AIR, Kind
from sim.units import TICK_RATE
from viewer.gfx.maths import Array
from viewer.picture.effects.context import MAX_ROWS, EffectContext
from viewer.picture.effects.models import SURFACES
from viewer.picture.effects.particles import UP, effects

# No effect of an event lasts longer.
_LONGEST_TICKS = 6 * TICK_RATE

_CATAPULT_M = 70.0
_CATAPULT_TICKS = 96


def event_effects(ctx: EffectContext) -> Iterator[Array]:
    rows, models = ctx.moment.recent_events(_LONGEST_TICKS)[-MAX_ROWS:], ctx.models
    kind, model, surface = rows["kind"], rows["model"], _surfaces(ctx.moment, rows)
    aloft = surface == SURFACES.index(IN_AIR)
    wheels_m = 0.5 * models.height_m[model] * (kind == CODE[Kind.TOUCHDOWN])
    place = rows["x"], np.maximum(rows["y"], 0) - wheels_m  # What is under water shows above it.
    speed = rows["vx"] * np.where(aloft, 1.0, 0.7), rows["vy"] * aloft
    angle = np.where(kind == CODE[Kind.SHOT], rows["angle"], UP)
    recipe, size_m = models.recipe[model, kind, surface], models.size_m[model, kind]
    yield effects(recipe, rows["tick"], rows["thing"], *place, size_m, *speed, angle)
    for launch in np.flatnonzero(kind == CODE[Kind.LAUNCH]):
        yield from _catapult_steam(ctx.moment, rows[launch])


def _surfaces(moment: Moment, rows: Rows) -> Array:
    """What each event struck, as an index into SURFACES. Any other label counts as the air."""
    labels, surfaces = rows["label"], np.zeros(len(rows), np.intp)
    for label in set(labels.tolist()):
        if (text := moment.history.text(label)) in SURFACES:
            surfaces[labels == label] = SURFACES.index(text)
    return surfaces


def _catapult_steam(moment: Moment, launch: Rows) -> Iterator[Array]:
    """Steam escapes from the slot behind the shuttle."""
    carrier = moment.scene.find(int(launch["other"]))
    if carrier and carrier.airfield and carrier.model.type == "carrier":
        stroke = np.linspace(0, 1, 26)
        ticks = launch["tick"] + np.rint(np.sqrt(stroke) * _CATAPULT_TICKS) + 14
        sailed_m = carrier.vx * (moment.time - launch["tick"]) / TICK_RATE
        x = launch["x"] + sailed_m + carrier.facing * (stroke * _CATAPULT_M - 8)
        yield effects("catapult_steam", ticks, launch["thing"], x, carrier.airfield.deck_y, 5.0)
